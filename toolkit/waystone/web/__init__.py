"""The board in a browser: a local server, and the page that it serves from `static/`."""
