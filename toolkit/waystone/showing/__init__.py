"""Results as text and as tables. Importing `text` and `frames` gives every result its `str` and its `to_frame`."""
