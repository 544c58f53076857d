"""TOML, JSON and CSV, as people save them."""
