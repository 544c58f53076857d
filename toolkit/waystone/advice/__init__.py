"""Ranking moves when cards are hidden, by sampling those cards."""
