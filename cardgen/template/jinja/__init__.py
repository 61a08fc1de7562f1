"""Jinja source and a scope go in. Plain data, or lines that know their source, or a located fault, comes out.

Jinja parses the source, and `evaluate.py` goes through the tree. No Python is made from a template, so it reaches only
what `lookups.py` and `library.py` give it, and the meter sees that it ends.
"""
