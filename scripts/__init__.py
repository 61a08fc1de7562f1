"""Tools for contributors: benchmarks, the site, pictures and tables for the manual."""
