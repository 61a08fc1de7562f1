"""Names for drawings. An unchanged drawing keeps its name, so the browser never asks for its picture again."""

import secrets
import threading
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cardgen.model.frame import Frame
from cardgen.model.units import INCH
from cardgen.picture.pack import as_png

_PIXELS = 64, 2400


@dataclass(frozen=True, eq=False)
class Plate:
    name: str
    frame: Frame
    bleed: float


class Plates:
    """A plate is forgotten as soon as no proof holds it."""

    def __init__(self) -> None:
        self.rendering = threading.Lock()
        self._by_drawing: WeakValueDictionary[tuple[Frame, float], Plate] = WeakValueDictionary()
        self._by_name: WeakValueDictionary[str, Plate] = WeakValueDictionary()

    def of(self, frame: Frame, bleed: float = 0) -> Plate:
        if (plate := self._by_drawing.get((frame, bleed))) is None:
            plate = Plate(secrets.token_hex(8), frame, bleed)
            self._by_drawing[frame, bleed] = self._by_name[plate.name] = plate
        return plate

    def png(self, name: str, pixels: int) -> bytes | None:
        """`pixels` is the longer side."""
        from cardgen.export.render import render_faces

        if (plate := self._by_name.get(name)) is None:
            return None
        inches = max(plate.frame.box.grown(plate.bleed).size) / INCH
        with self.rendering:
            (image,) = render_faces([plate.frame], min(max(pixels, _PIXELS[0]), _PIXELS[1]) / inches, plate.bleed)
        return as_png(image, level=1)
