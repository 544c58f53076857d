"""Building blocks for numba kernels, and compiling and loading them."""
