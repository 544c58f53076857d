"""What drives the Labyrinth kernels from Python, and the CP-SAT model."""
