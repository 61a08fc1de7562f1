"""Jinja, cut down to an allow-list and metered, so that a template cannot run code or run away."""
