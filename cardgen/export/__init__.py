"""Frames, written as PDF, pictures and other programs' formats."""
