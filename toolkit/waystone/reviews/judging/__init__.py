"""Measuring what a move cost."""
