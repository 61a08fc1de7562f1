"""Names for drawings. An unchanged drawing keeps its name, so the page never asks for its picture again."""

import secrets
from collections.abc import Callable, Hashable
from contextlib import suppress
from weakref import WeakValueDictionary

from cardgen.model.frame import Frame
from cardgen.model.units import INCH, Size
from cardgen.picture.pack import as_png
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import recording

_LEAST_PIXELS = 64
_MOST_PIXELS = 2400


class Thumbnail:
    """`size` includes the bleed."""

    def __init__(self, make: Callable[[], Frame], size: Size, bleed: float) -> None:
        self.name = secrets.token_hex(8)
        self.make = make
        self.size = size
        self.bleed = bleed


class Thumbnails:
    """A thumbnail is forgotten as soon as no edition holds it."""

    def __init__(self) -> None:
        # By its name, and by what it shows.
        self._known: WeakValueDictionary[Hashable, Thumbnail] = WeakValueDictionary()

    def of(self, frame: Frame, bleed: float = 0) -> Thumbnail:
        return self.later((frame, bleed), lambda: frame, frame.box.grown(bleed).size, bleed)

    def later(self, about: Hashable, make: Callable[[], Frame], size: Size, bleed: float = 0) -> Thumbnail:
        """One that is made only if it comes in sight. Two that are `about` the same give the same."""
        thumbnail = self._known.setdefault(about, Thumbnail(make, size, bleed))
        return self._known.setdefault(thumbnail.name, thumbnail)

    def png(self, name: str, pixels: int, *, press: bool = False) -> bytes | None:
        """`pixels` is the longer side. With `press`, it has the colours that a press would give."""
        from cardgen.export.render import render_faces

        if not (thumbnail := self._known.get(name)):
            return None
        frame = Frame(thumbnail.size)
        # The list of pictures says what is wrong with one.
        with suppress(CardgenError), recording():
            frame = thumbnail.make()
        dpi = min(max(pixels, _LEAST_PIXELS), _MOST_PIXELS) / (max(frame.box.grown(thumbnail.bleed).size) / INCH)
        if press:
            from cardgen.export.separation import Separation

            (frame,) = Separation(proof=True).frames([frame])
        (image,) = render_faces([frame], dpi, thumbnail.bleed)
        return as_png(image)
