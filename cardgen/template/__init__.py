"""Templates, evaluated into elements."""
