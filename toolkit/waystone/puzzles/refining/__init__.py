"""Making a puzzle sound: the fewest edits that leave it one solution."""
