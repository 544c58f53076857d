"""Results and problems put into words. Importing `results` and `frames` gives results their `str` and `to_frame`."""
