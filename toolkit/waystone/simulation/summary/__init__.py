"""What a simulation comes to: its figures, their intervals, and their text and charts."""
