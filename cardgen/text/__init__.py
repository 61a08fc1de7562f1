"""Fonts, markup, furigana and line breaking."""
