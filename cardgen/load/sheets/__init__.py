"""Turns each kind of table file into a grid of the text that a person sees in it."""
