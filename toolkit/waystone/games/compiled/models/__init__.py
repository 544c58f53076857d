"""What the games' CP-SAT models share."""
