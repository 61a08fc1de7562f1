"""Names for drawings. An unchanged drawing keeps its name, so the page never asks for its picture again."""

import secrets
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cardgen.model.frame import Frame
from cardgen.model.units import INCH, Size
from cardgen.picture.pack import as_png

_LEAST_PIXELS = 64
_MOST_PIXELS = 2400


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """Of a frame with its bleed, or of a PDF's first page. `size` includes the bleed."""

    name: str
    drawing: Frame | bytes
    size: Size
    bleed: float


class Plates:
    """A plate is forgotten as soon as no proof holds it."""

    def __init__(self) -> None:
        self._by_drawing: WeakValueDictionary[tuple[Frame | bytes, float], Thumbnail] = WeakValueDictionary()
        self._by_name: WeakValueDictionary[str, Thumbnail] = WeakValueDictionary()

    def of(self, frame: Frame, bleed: float = 0) -> Thumbnail:
        return self._plate(frame, frame.box.grown(bleed).size, bleed)

    def of_pdf(self, pdf: bytes, paper: Size) -> Thumbnail:
        return self._plate(pdf, paper, 0)

    def _plate(self, drawing: Frame | bytes, size: Size, bleed: float) -> Thumbnail:
        plate = self._by_drawing.get((drawing, bleed))
        if plate is None:
            plate = Thumbnail(secrets.token_hex(8), drawing, size, bleed)
            self._by_drawing[drawing, bleed] = self._by_name[plate.name] = plate
        return plate

    def png(self, name: str, pixels: int) -> bytes | None:
        """`pixels` is the longer side."""
        from cardgen.export.render import render_faces, render_pages

        plate = self._by_name.get(name)
        if plate is None:
            return None
        dpi = min(max(pixels, _LEAST_PIXELS), _MOST_PIXELS) / (max(plate.size) / INCH)
        if isinstance(plate.drawing, bytes):
            (image,) = render_pages(plate.drawing, dpi, [0])
        else:
            (image,) = render_faces([plate.drawing], dpi, plate.bleed)
        return as_png(image, level=1)
