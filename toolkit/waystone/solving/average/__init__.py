"""Plans on average: the best strategy when the draws are not known."""
