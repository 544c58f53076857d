"""A figure in words: the plain finding, or its author's template."""
