"""Intervals and tests, and the exact statistics of decks."""
