"""Every face in small, with a caption, to check an export at a glance."""

import math
from collections.abc import Iterator, Sequence
from contextvars import Context

from cardgen.export.pack import DrawnDeck
from cardgen.export.pixels import Shot, cut_pngs, pixels_of
from cardgen.model.files import File
from cardgen.model.frame import WHITE, Frame, Group, Item, Picture, Shape
from cardgen.model.geometry import move
from cardgen.model.outline import outline
from cardgen.model.units import Size
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import pack
from cardgen.picture.pixels import Pixels
from cardgen.runtime.messages import msg
from cardgen.text.fitting import label
from cardgen.text.fonts import Fonts

_FACES = 120
_DPI = 150
_LONG_SIDE = 44.0
_GAP = 4.0
_CAPTION = 4.0


class ContactSheets:
    """Made of the export's own pictures, each of which is `seen` in turn. They have `bleed` mm round the cut."""

    def __init__(self, pack: DrawnDeck, captions: Sequence[str], bleed: float) -> None:
        self._pack, self._captions = pack, captions
        self._box = pack.blank.box.grown(bleed)
        self._small: list[Frame] = []
        self._done = 0

    def seen(self, picture: Pixels) -> None:
        size = pixels_of(self._box.size, _DPI * _LONG_SIDE / max(self._pack.size))
        self._small.append(Frame(self._pack.size, [Picture(pack(imaging().scaled(picture, size), level=0), self._box)]))

    def finished(self) -> Iterator[File]:
        """The sheets whose faces have all been seen since the last call."""
        count = math.ceil(len(self._captions) / _FACES)
        while captions := self._captions[self._done * _FACES : (self._done + 1) * _FACES]:
            if len(self._small) < len(captions):
                return
            sheet = _sheet(list(zip(self._small, captions, strict=False)), self._pack.shape, self._pack.fonts)
            del self._small[: len(captions)]
            self._done += 1
            # An empty context has no listener, so the renderer's progress does not interrupt ours.
            (png,) = Context().run(list, cut_pngs([Shot(sheet, pixels_of(sheet.size, _DPI), _DPI)]))
            name = f"contact-sheet-{self._done:0{len(str(count))}}.png" if count > 1 else "contact-sheet.png"
            yield File(name, png, how=msg("the faces at a glance") if self._done == 1 else "")


def _sheet(faces: Sequence[tuple[Frame, str]], shape: str, fonts: Fonts | None) -> Frame:
    card = faces[0][0].size
    zoom = _LONG_SIDE / max(card)
    width, height = card.width * zoom, card.height * zoom
    room = max(width, _LONG_SIDE / 2)
    step = Size(room + _GAP, height + _CAPTION + _GAP)
    columns = min(len(faces), math.ceil(math.sqrt(1.4 * len(faces) * step.height / step.width)))
    edge = outline(shape, card)
    ground = Shape(outline(shape, Size(width, height)), WHITE, (150, 150, 150), 0.5)
    items: list[Item] = []
    for index, (face, text) in enumerate(faces):
        row, column = divmod(index, columns)
        x, y = _GAP + column * step.width, _GAP + row * step.height
        caption = label(text, 7, fonts)
        items += [
            Group((ground,), move(x, y)),
            Group((face,), move(x, y, zoom), edge),
            Group((caption,), move(x, y + height + 1, min(1, room / caption.size.width))),
        ]
    rows = math.ceil(len(faces) / columns)
    return Frame(Size(_GAP + columns * step.width, _GAP + rows * step.height), items, (236, 236, 236))
