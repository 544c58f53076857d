"""The statistics of a deck or a position."""
