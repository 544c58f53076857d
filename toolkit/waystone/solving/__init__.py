"""Exact answers: the best plan, the best endgame play, and perft."""
