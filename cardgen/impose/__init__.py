"""Faces, placed on sheets."""
