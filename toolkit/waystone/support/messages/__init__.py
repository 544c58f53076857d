"""Sentences for people: errors, notes, their language and their layout."""
