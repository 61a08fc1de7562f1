"""Times cardgen as people call it, and prints the tables of docs/performance.md."""
