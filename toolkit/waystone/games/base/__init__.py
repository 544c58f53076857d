"""What a game provides: the interfaces that every analysis is written against."""
