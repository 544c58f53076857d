"""Other processes: children, clusters and signals."""
