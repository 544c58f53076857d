"""Judging each move of a game."""
