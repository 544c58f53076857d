"""Whole games, the other policies, and playouts."""
