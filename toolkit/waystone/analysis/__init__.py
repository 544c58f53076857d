"""Analyses, each written once for any game."""
