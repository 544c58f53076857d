"""Composing puzzles."""
