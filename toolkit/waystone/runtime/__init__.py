"""Clocks, cancelling, threads and Dask."""
