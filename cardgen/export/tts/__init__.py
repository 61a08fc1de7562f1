"""Tabletop Simulator: a game's decks go in, and one saved object with its pictures comes out."""

from cardgen.export.tts.save import export_tts

__all__ = ["export_tts"]
