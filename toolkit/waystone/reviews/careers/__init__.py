"""Players over many games."""
