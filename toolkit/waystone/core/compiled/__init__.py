"""Building blocks for numba kernels. Importing anything in here loads numba."""
