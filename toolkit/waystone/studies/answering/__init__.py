"""From the rows of games or batches to the points of a study's figure."""
