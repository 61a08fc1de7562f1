from cardgen.elements.text_keys import TEXT

__all__ = ["TEXT"]
