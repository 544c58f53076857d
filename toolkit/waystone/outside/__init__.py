"""Other people's players. Each runs as a process of its own, which is told only what its player can see."""
