"""Learning an evaluator by self-play."""
