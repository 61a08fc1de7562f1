"""Builds the page for a browser alone. The checkout and pins.toml go in; a static site and one file come out."""
