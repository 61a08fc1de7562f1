"""Markdown, flowed into pages."""
