"""Each command and its options, declared once for every front end."""
