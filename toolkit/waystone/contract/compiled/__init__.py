"""What the games' kernels have in common. Importing anything in here loads numpy."""
