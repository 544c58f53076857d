"""Playing many whole games between policies, and summing them up."""
