"""Printing puzzles as a booklet."""
