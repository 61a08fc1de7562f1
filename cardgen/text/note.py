from cardgen.text.label import note

__all__ = ["note"]
