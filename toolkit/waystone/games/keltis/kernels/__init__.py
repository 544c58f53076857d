"""Compiled Keltis: the table, the searches and whole games."""
