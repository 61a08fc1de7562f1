"""What to make, and where to write it."""
