"""Best play against best replies, with all cards known."""
