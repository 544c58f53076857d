"""From declared functions to machine code. This alone imports numba, and it runs in processes of its own."""
