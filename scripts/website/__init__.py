"""Builds the page and its engine for a browser. The checkout and pins.toml go in; a static site and one file come out."""
