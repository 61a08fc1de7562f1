"""A deck of cards as the simulator's decks, and their sheets of pictures."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cardgen.export.pack import DrawnCard, DrawnDeck
from cardgen.export.piles import Pile, face_down
from cardgen.export.pixels import Shot, each_as_png, pixels_of, rasterise
from cardgen.export.request import DPI
from cardgen.export.tts.things import CARD_HEIGHT, LONGEST_SIDE, TablePosition, Thing, picture_name, thing
from cardgen.model.files import File
from cardgen.model.frame import Frame
from cardgen.model.units import INCH, Size
from cardgen.picture.pixels import Pixels, tiled

MOST_COLUMNS, MOST_ROWS = 10, 7
# The last slot is kept for the hidden image.
_FACES = MOST_COLUMNS * MOST_ROWS - 1


class _Sheet(NamedTuple):
    """Faces along the rows, except that the last face takes the last slot."""

    faces: tuple[Frame, ...]
    columns: int
    rows: int
    dpi: float


class Cards:
    """`pictures` must be read to its end before `thing` is called, since it names them.

    Sheets are numbered from `first_key`, because the simulator tells cards apart by number across the whole table.
    """

    def __init__(self, pack: DrawnDeck, piles: Sequence[Pile], first_key: int) -> None:
        self._size = pack.size
        # Among other decks, a card takes its size relative to theirs.
        self._scale = round(pack.size.height / CARD_HEIGHT, 3) if pack.deck else 1.0
        self.sheets: dict[int, tuple[_Sheet, _Sheet]] = {}
        self._numbers: dict[str, int] = {}
        self._names: dict[_Sheet, str] = {}
        for pile in piles:
            self._add(pile, first_key + len(self.sheets), pack.blank)

    def _add(self, pile: Pile, key: int, blank: Frame) -> None:
        slots = list(dict.fromkeys((kind.front, kind.back) for kind in pile.kinds))
        places = {sides: divmod(index, _FACES) for index, sides in enumerate(slots)}
        for kind in pile.kinds:
            sheet, slot = places[kind.front, kind.back]
            self._numbers[kind.card.id] = 100 * (key + sheet) + slot
        for sheet, start in enumerate(range(0, len(slots), _FACES)):
            self.sheets[key + sheet] = _sheets(slots[start : start + _FACES], blank)

    @property
    def pitch(self) -> tuple[float, float]:
        """From one pile to the next, across the table and down it."""
        widths = max(1, self._size.width / self._size.height)
        return 1 + 3 * widths * self._scale, 1 + 3 * self._scale

    def pictures(self) -> Iterator[File]:
        stems: dict[_Sheet, str] = {}
        for key, (faces, backs) in self.sheets.items():
            stems.setdefault(faces, f"faces-{key}")
            stems.setdefault(backs, f"back-{key}")
        for sheet, png in zip(stems, each_as_png(_rendered(list(stems), self._size)), strict=True):
            self._names[sheet] = picture_name(stems[sheet], png)
            yield File(self._names[sheet], png)

    def thing(self, pile: Pile, at: TablePosition, base: str) -> Thing:
        cards = []
        for kind in pile.kinds:
            number = self._numbers[kind.card.id]
            card = self._holding("Card", kind.name, kind, [number], at, base) | {"CardID": number}
            cards += [card] * kind.card.count
        # In the simulator, a deck is two cards or more.
        if len(cards) == 1:
            return cards[0]
        numbers = [card["CardID"] for card in cards]
        deck = self._holding("DeckCustom", pile.name, pile.kinds[0], numbers, at, base)
        return deck | {"DeckIDs": numbers, "ContainedObjects": cards}

    def _holding(
        self, what: str, name: str, top: DrawnCard, numbers: Sequence[int], at: TablePosition, base: str
    ) -> Thing:
        keys = sorted({number // 100 for number in numbers})
        return thing(what, name, at, face_down=face_down(top), scale=(self._scale, self._scale)) | {
            "HideWhenFaceDown": face_down(top),
            "Hands": what == "Card",
            "SidewaysCard": False,
            "CustomDeck": {key: self._described(key, base) for key in keys},
        }

    def _described(self, key: int, base: str) -> Thing:
        faces, backs = self.sheets[key]
        return {
            "FaceURL": base + self._names[faces],
            "BackURL": base + self._names[backs],
            "NumWidth": faces.columns,
            "NumHeight": faces.rows,
            "BackIsHidden": True,
            "UniqueBack": backs.columns > 1,
        }


def _sheets(slots: Sequence[tuple[Frame, Frame | None]], blank: Frame) -> tuple[_Sheet, _Sheet]:
    """The faces, and their one back or a sheet of backs. A hidden card shows the back that all share, or nothing."""
    fronts = [front for front, _ in slots]
    backs = [back or blank for _, back in slots]
    columns, rows = _grid(len(slots), blank.size)
    dpi = _dpi(blank.size, columns, rows)
    if len(set(backs)) == 1:
        return _Sheet((*fronts, backs[0]), columns, rows, dpi), _Sheet((backs[0],), 1, 1, _dpi(blank.size, 1, 1))
    return _Sheet((*fronts, blank), columns, rows, dpi), _Sheet((*backs, blank), columns, rows, dpi)


def _grid(faces: int, card: Size) -> tuple[int, int]:
    """The sharpest, then the smallest, then the squarest. The simulator's own dialog goes no lower than 2×2."""
    grids = product(range(2, MOST_COLUMNS + 1), range(2, MOST_ROWS + 1))
    roomy = [(columns, rows) for columns, rows in grids if columns * rows > faces]
    return min(roomy, key=lambda grid: (-_dpi(card, *grid), math.prod(grid), abs(grid[0] - grid[1])))


def _dpi(card: Size, columns: int, rows: int) -> float:
    return min(DPI, LONGEST_SIDE // columns * INCH / card.width, LONGEST_SIDE // rows * INCH / card.height)


def _rendered(sheets: Sequence[_Sheet], card: Size) -> Iterator[tuple[Pixels, float]]:
    shots = []
    for sheet in sheets:
        shots += [Shot(face, pixels_of(card, sheet.dpi), sheet.dpi) for face in sheet.faces]
    cells = rasterise(shots)
    for faces, columns, rows, dpi in sheets:
        slots = [*range(len(faces) - 1), columns * rows - 1]
        yield tiled(zip(slots, cells, strict=False), pixels_of(card, dpi), columns, rows), dpi
    # Lets the renderer close its document and end the progress line.
    next(cells, None)
