"""Running a study: from its file, through games and sums, to its findings."""
