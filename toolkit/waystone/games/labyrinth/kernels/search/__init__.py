"""The exact searches, with their bounds and pruning rules."""
