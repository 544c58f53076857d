"""Limits on time, threads and memory, and the clocks and threads that keep them."""
