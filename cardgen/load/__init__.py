"""A game folder, read into a Game."""
