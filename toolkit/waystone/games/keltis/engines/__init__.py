"""What drives the Keltis kernels from Python, and the CP-SAT model."""
