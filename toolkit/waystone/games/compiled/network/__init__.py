"""The evaluator: a small neural network, how it learns, and its files."""
