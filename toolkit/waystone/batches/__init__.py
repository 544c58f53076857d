"""Many commands at once, in worker processes here or on a cluster."""
