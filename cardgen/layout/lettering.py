from cardgen.elements.text import _draw as draw_text
from cardgen.elements.text import _size as text_size

__all__ = ["draw_text", "text_size"]
