"""Positions and records: reading, checking, changing and saving them."""
