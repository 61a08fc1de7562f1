"""Every face in small, with a caption, to check an export at a glance."""

import math
from collections.abc import Sequence

from cardgen.export.pixels import Shot, pixels_of, shoot
from cardgen.model.files import File
from cardgen.model.frame import WHITE, Frame, Group, Item, Shape, placed
from cardgen.model.geometry import move, rectangle
from cardgen.model.units import Box, Size
from cardgen.text.label import label

_FACES = 120
_DPI = 150
_LONG_SIDE = 44.0
_GAP = 4.0
_CAPTION = 4.0


def contact_sheets(faces: Sequence[tuple[Frame, str]]) -> list[File]:
    sheets = [_sheet(faces[start : start + _FACES]) for start in range(0, len(faces), _FACES)]
    shots = [Shot(sheet, pixels_of(sheet.size, _DPI), _DPI) for sheet in sheets]
    pngs = shoot(shots, "Rendering contact sheets")
    digits = len(str(len(shots)))
    return [
        File(
            f"contact-sheet-{number:0{digits}}.png" if len(shots) > 1 else "contact-sheet.png",
            pngs[shot],
            how="the faces at a glance" if number == 1 else "",
        )
        for number, shot in enumerate(shots, 1)
    ]


def _sheet(faces: Sequence[tuple[Frame, str]]) -> Frame:
    card = faces[0][0].size
    zoom = _LONG_SIDE / max(card)
    width, height = card.width * zoom, card.height * zoom
    room = max(width, _LONG_SIDE / 2)
    step = Size(room + _GAP, height + _CAPTION + _GAP)
    columns = min(len(faces), math.ceil(math.sqrt(1.4 * len(faces) * step.height / step.width)))
    items: list[Item] = []
    for index, (face, text) in enumerate(faces):
        x, y = _GAP + index % columns * step.width, _GAP + index // columns * step.height
        caption = label(text, 7)
        items += [
            Shape(rectangle(Box(x, y, width, height)), WHITE, (150, 150, 150), 0.5),
            placed(face, move(x, y, zoom)),
            Group((caption,), move(x, y + height + 1, min(1, room / caption.size.width))),
        ]
    rows = math.ceil(len(faces) / columns)
    return Frame(Size(_GAP + columns * step.width, _GAP + rows * step.height), items, (236, 236, 236))
