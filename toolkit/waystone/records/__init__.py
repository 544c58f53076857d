"""Positions and records: playing typed moves, replaying, and saving."""
