"""Statistics of the deck: counted exactly, or measured in simulated games."""
