"""Plans on average: expectimax over the unknown draws."""
