"""A saved object for Tabletop Simulator, and its card sheets."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from cardgen.export.manifest import as_json
from cardgen.export.names import file_stem
from cardgen.export.pack import Kind, Pack, Parcel, blank_backs
from cardgen.export.piles import Pile, face_down, sort_piles
from cardgen.export.pixels import Shot, as_pngs, pixels_of, rasterise
from cardgen.export.request import DPI
from cardgen.model.diagnostics import abridged
from cardgen.model.files import File
from cardgen.model.frame import Frame
from cardgen.model.units import INCH, Size
from cardgen.picture.pixels import Pixels, tiled

MOST_COLUMNS, MOST_ROWS, LONGEST_SIDE = 10, 7, 4096
# The last slot is kept for the hidden image.
_FACES = MOST_COLUMNS * MOST_ROWS - 1
_THUMBNAIL = 256
# Tooltips read [b] and [ff0000] as formatting.
_NO_CODES = str.maketrans("[]", "［］")

_Object = dict[str, Any]


class _Sheet(NamedTuple):
    """Faces along the rows, except that the last face takes the last slot."""

    faces: tuple[Frame, ...]
    columns: int
    rows: int
    dpi: float


def export_tts(pack: Pack, base_url: str | None, folder: Path) -> Parcel:
    """With no `base_url`, the object names the sheets by their place in `folder`."""
    piles = sort_piles(pack)
    pairs: list[tuple[_Sheet, _Sheet]] = []
    card_ids: dict[str, int] = {}
    for pile in piles:
        slots = list(dict.fromkeys((kind.front, kind.back) for kind in pile.kinds))
        place = {sides: divmod(index, _FACES) for index, sides in enumerate(slots)}
        for kind in pile.kinds:
            sheet, slot = place[kind.front, kind.back]
            card_ids[kind.card.id] = 100 * (len(pairs) + sheet + 1) + slot
        pairs += [_sheets(slots[start : start + _FACES], pack.blank) for start in range(0, len(slots), _FACES)]

    thumbnail = _Sheet((pack.kinds[0].front,), 1, 1, _THUMBNAIL * INCH / max(pack.size))
    sheets = list(dict.fromkeys([thumbnail, *(sheet for pair in pairs for sheet in pair)]))
    pngs = dict(zip(sheets, as_pngs(_pictures(sheets, pack.size)), strict=True))
    names: dict[_Sheet, str] = {}
    for key, pair in enumerate(pairs, 1):
        for side, each in zip(("faces", "back"), pair, strict=True):
            # The simulator caches a picture by its address for ever, so a changed one needs a new name.
            names.setdefault(each, f"{side}-{key}-{hashlib.sha256(pngs[each]).hexdigest()[:12]}.png")
    base = quote(base_url, "%/:@!$&'()*+,;=[]") if base_url else "file:///" + folder.resolve().as_posix().lstrip("/")
    custom = {
        key: {
            "FaceURL": f"{base.rstrip('/')}/{names[faces]}",
            "BackURL": f"{base.rstrip('/')}/{names[backs]}",
            "NumWidth": faces.columns,
            "NumHeight": faces.rows,
            "BackIsHidden": True,
            "UniqueBack": backs.columns > 1,
        }
        for key, (faces, backs) in enumerate(pairs, 1)
    }
    spacing = 1 + 3 * max(1, pack.size.width / pack.size.height)
    decks = [_deck(pile, (n % 8 * spacing, n // 8 * -4.0), card_ids, custom) for n, pile in enumerate(piles)]
    stem = file_stem(pack.id)
    files = [
        File(
            f"{stem}.json", as_json({"SaveName": pack.title, "ObjectStates": decks}), how="copy to Saves/Saved Objects"
        ),
        File(f"{stem}.png", pngs[thumbnail], how="its icon: copy it there too"),
        *(File(name, pngs[sheet]) for sheet, name in names.items()),
    ]
    hosting = (
        f"Upload the faces- and back- pictures to {base}, with their names unchanged."
        if base_url
        else "Only this computer can see the pictures, and only in this folder. To play online, give --base-url."
    )
    listed = abridged([f"{pile.label} ({pile.total})" for pile in piles], 8, "; ")
    return Parcel(files, [*([f"Decks: {listed}."] if len(piles) > 1 else []), hosting, *blank_backs(pack)])


def _sheets(slots: Sequence[tuple[Frame, Frame | None]], blank: Frame) -> tuple[_Sheet, _Sheet]:
    """The faces, and their one back or a sheet of backs. A hidden card shows the back that all share, or nothing."""
    fronts, backs = [front for front, _ in slots], [back or blank for _, back in slots]
    # The sharpest grid, then the smallest. The simulator's own dialog goes no lower than 2×2.
    columns, rows = min(
        ((c, r) for c in range(2, MOST_COLUMNS + 1) for r in range(2, MOST_ROWS + 1) if c * r > len(slots)),
        key=lambda grid: (-_dpi(blank.size, *grid), math.prod(grid), abs(grid[0] - grid[1])),
    )
    grid = columns, rows, _dpi(blank.size, columns, rows)
    if len(set(backs)) == 1:
        return _Sheet((*fronts, backs[0]), *grid), _Sheet((backs[0],), 1, 1, _dpi(blank.size, 1, 1))
    return _Sheet((*fronts, blank), *grid), _Sheet((*backs, blank), *grid)


def _dpi(card: Size, columns: int, rows: int) -> float:
    return min(DPI, LONGEST_SIDE // columns * INCH / card.width, LONGEST_SIDE // rows * INCH / card.height)


def _pictures(sheets: Sequence[_Sheet], card: Size) -> Iterator[tuple[Pixels, float]]:
    cells = rasterise([Shot(face, pixels_of(card, sheet.dpi), sheet.dpi) for sheet in sheets for face in sheet.faces])
    for faces, columns, rows, dpi in sheets:
        slots = [*range(len(faces) - 1), columns * rows - 1]
        yield tiled(zip(slots, cells, strict=False), pixels_of(card, dpi), columns, rows), dpi
    # Lets the renderer close its document and end the progress line.
    next(cells, None)


def _deck(pile: Pile, at: tuple[float, float], card_ids: dict[str, int], custom: dict[int, _Object]) -> _Object:
    def thing(what: str, name: str, kind: Kind, ids: Sequence[int]) -> _Object:
        position = {"posX": at[0], "posY": 1.0, "posZ": at[1]}
        rotation = {"rotX": 0.0, "rotY": 180.0, "rotZ": 180.0 * face_down(kind)}
        return {
            "Name": what,
            "Nickname": name.translate(_NO_CODES),
            "Transform": position | rotation | {"scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0},
            "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0},
            "HideWhenFaceDown": face_down(kind),
            "Hands": what == "Card",
            "SidewaysCard": False,
            "CustomDeck": {key: custom[key] for key in sorted({number // 100 for number in ids})},
        }

    cards = []
    for kind in pile.kinds:
        number = card_ids[kind.card.id]
        cards += [thing("Card", kind.name, kind, [number]) | {"CardID": number}] * kind.card.count
    # In the simulator, a deck is two cards or more.
    if len(cards) == 1:
        return cards[0]
    ids = [card["CardID"] for card in cards]
    return thing("DeckCustom", pile.name, pile.kinds[0], ids) | {"DeckIDs": ids, "ContainedObjects": cards}
