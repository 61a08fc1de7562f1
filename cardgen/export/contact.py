"""Every face in small, with a caption, to check an export at a glance."""

import math
from collections.abc import Iterator, Sequence
from contextvars import Context

from cardgen.export.pixels import Shot, each_as_png, pixels_of, rasterise
from cardgen.model.files import File
from cardgen.model.frame import WHITE, Frame, Group, Item, Shape
from cardgen.model.geometry import move
from cardgen.model.outline import outline
from cardgen.model.units import Size
from cardgen.picture.pixels import Pixels
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked
from cardgen.text.fonts import Fonts
from cardgen.text.label import label

_FACES = 120
_DPI = 150
_LONG_SIDE = 44.0
_GAP = 4.0
_CAPTION = 4.0


def contact_sheets(faces: Sequence[tuple[Frame, str]], shape: str, fonts: Fonts | None = None) -> Iterator[File]:
    starts = range(0, len(faces), _FACES)
    digits = len(str(len(starts)))
    pictures = _pictures(faces, shape, starts, fonts)
    for number, png in enumerate(each_as_png(pictures), 1):
        name = f"contact-sheet-{number:0{digits}}.png" if len(starts) > 1 else "contact-sheet.png"
        yield File(name, png, how=msg("the faces at a glance") if number == 1 else "")


def _pictures(
    faces: Sequence[tuple[Frame, str]], shape: str, starts: range, fonts: Fonts | None
) -> Iterator[tuple[Pixels, float]]:
    """Each sheet is rendered apart, since the renderer keeps all that one document holds."""
    for start in tracked(starts, msg("Rendering contact sheets"), len(starts)):
        sheet = _sheet(faces[start : start + _FACES], shape, fonts)
        # An empty context has no listener, so the renderer's progress does not interrupt ours.
        yield Context().run(_rendered, sheet), _DPI


def _rendered(sheet: Frame) -> Pixels:
    (picture,) = rasterise([Shot(sheet, pixels_of(sheet.size, _DPI), _DPI)])
    return picture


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
