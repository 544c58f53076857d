"""What else can be asked about plans: the shortest, the conditions that clash, the reasons, and an attempt."""
