"""SVG pictures: exact vectors where they are flat, and drawn by resvg where they are not."""
