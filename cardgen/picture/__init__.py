"""Picture files, as artwork that can be drawn at any size."""
