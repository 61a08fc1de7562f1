"""Names for drawings. An unchanged drawing keeps its name, so the page never asks for its picture again."""

import secrets
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from cardgen.model.frame import Frame
from cardgen.model.units import INCH, Size
from cardgen.picture.pack import as_png
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import recording

_LEAST_PIXELS = 64
_MOST_PIXELS = 2400


@dataclass(frozen=True)
class LateFrame:
    """One that is made only if it comes in sight. Two that are `about` the same give the same."""

    about: Hashable
    make: Callable[[], Frame] = field(compare=False)


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """`size` includes the bleed."""

    name: str
    drawing: Frame | LateFrame
    size: Size
    bleed: float


class Thumbnails:
    """A thumbnail is forgotten as soon as no edition holds it."""

    def __init__(self) -> None:
        self._by_drawing: WeakValueDictionary[tuple[Frame | LateFrame, float], Thumbnail] = WeakValueDictionary()
        self._by_name: WeakValueDictionary[str, Thumbnail] = WeakValueDictionary()

    def of(self, frame: Frame, bleed: float = 0) -> Thumbnail:
        return self._named(frame, frame.box.grown(bleed).size, bleed)

    def of_late(self, frame: LateFrame, size: Size) -> Thumbnail:
        return self._named(frame, size, 0)

    def _named(self, drawing: Frame | LateFrame, size: Size, bleed: float) -> Thumbnail:
        thumbnail = self._by_drawing.get((drawing, bleed))
        if thumbnail is None:
            thumbnail = Thumbnail(secrets.token_hex(8), drawing, size, bleed)
            self._by_drawing[drawing, bleed] = self._by_name[thumbnail.name] = thumbnail
        return thumbnail

    def png(self, name: str, pixels: int, *, press: bool = False) -> bytes | None:
        """`pixels` is the longer side. With `press`, it has the colours that a press would give."""
        from cardgen.export.render import render_faces

        thumbnail = self._by_name.get(name)
        if thumbnail is None:
            return None
        drawing = thumbnail.drawing
        frame = drawing if isinstance(drawing, Frame) else Frame(thumbnail.size)
        if isinstance(drawing, LateFrame):
            # The list of pictures says what is wrong with one.
            with suppress(CardgenError), recording():
                frame = drawing.make()
        size = frame.box.grown(thumbnail.bleed).size
        dpi = min(max(pixels, _LEAST_PIXELS), _MOST_PIXELS) / (max(size) / INCH)
        if press:
            from cardgen.export.separation import Separation

            (frame,) = Separation(proof=True).frames([frame])
        (image,) = render_faces([frame], dpi, thumbnail.bleed)
        return as_png(image)
