"""Drawing charts, and writing pages and sheets."""
