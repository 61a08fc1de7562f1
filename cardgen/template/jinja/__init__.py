"""Jinja source and a scope go in. Plain data, or lines that know their source, or a located fault, comes out.

Jinja's sandbox does the running. Its hooks lead to an allow-list and a meter, so a template runs no code, and ends.
"""
