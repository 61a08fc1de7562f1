"""An SVG file goes in, and `Artwork` comes out: exact vectors where it is flat, and resvg's pixels where it is not."""
