"""The checks that need a whole game."""
