"""Who plays a seat: the built-in policies by name, and other people's programs."""
