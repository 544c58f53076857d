"""Keltis for people: in the terminal, in pictures and on the page, and moves as they are typed."""
