"""What compiled games share: the transposition table, random numbers, the network and the match loop."""
