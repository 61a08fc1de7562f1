"""Tokens, hexagons and boards as the simulator's Custom Tiles, which unlike its Custom Tokens have two sides.

The simulator's shapes are a square, a circle and a regular flat-topped hexagon. So each face is stretched to that shape
in a square picture, and the tile's scale stretches it back.
"""

import math
from collections.abc import Iterator

from cardgen.export.pack import DrawnCard, DrawnDeck
from cardgen.export.piles import Pile
from cardgen.export.pixels import Shot, cut_pngs, pixels_of
from cardgen.export.request import DPI
from cardgen.export.tts.things import LONGEST_SIDE, UNIT, TablePosition, Thing, picture_name, thing
from cardgen.model.files import File
from cardgen.model.frame import Frame, Group
from cardgen.model.geometry import Matrix, move, turn
from cardgen.model.outline import cut_box
from cardgen.model.units import INCH, Size

_TYPES = {"board": 0, "hexagon": 1, "circle": 2}
# A tile at scale 1 is two units across.
_TILE = 2 * UNIT
_THICKNESS = 0.1


class Tiles:
    """`pictures` must be read to its end before `thing` is called, since it names them."""

    def __init__(self, pack: DrawnDeck) -> None:
        self._pack = pack
        self._names: dict[tuple[Frame, int], str] = {}
        # `span` is the part of the face that the picture covers, once the face is turned by `angle`.
        self._span = cut_box(pack.shape, pack.size).size
        self._angle = 0
        if pack.shape == "hexagon":
            if self._span.width <= self._span.height:
                self._span, self._angle = self._span.turned(), 90
            self._span = self._span._replace(height=self._span.height * 2 / math.sqrt(3))

    @property
    def pitch(self) -> tuple[float, float]:
        """From one pile to the next, across the table and down it. A bag is about as wide as a card is tall."""
        width, height = self._pack.size
        return round(1 + max(3, width / UNIT), 2), round(1 + max(3, height / UNIT), 2)

    def pictures(self) -> Iterator[File]:
        sides = list(dict.fromkeys(side for kind in self._pack.kinds for side in self._sides(kind)))
        square = Size(max(self._span), max(self._span))
        dpi = min(DPI, LONGEST_SIDE * INCH / square.width)
        shots = [Shot(self._stretched(face, angle, square), pixels_of(square, dpi), dpi) for face, angle in sides]
        made = set()
        for side, png in zip(sides, cut_pngs(shots), strict=True):
            name = picture_name(f"tile-{self._pack.deck or self._pack.id}", png)
            self._names[side] = name
            if name not in made:
                made.add(name)
                yield File(name, png)

    def _sides(self, kind: DrawnCard) -> list[tuple[Frame, int]]:
        # Seen from behind, the edge that is the front's top lies on the other side.
        return [(kind.front, self._angle), (kind.back or self._pack.blank, -self._angle)]

    def _stretched(self, face: Frame, angle: int, square: Size) -> Frame:
        x, y = face.box.centre
        side = square.width
        stretch = Matrix(side / self._span.width, 0, 0, side / self._span.height, side / 2, side / 2)
        return Frame(square, [Group((face,), move(-x, -y).then(turn(angle)).then(stretch))], face.background)

    def thing(self, pile: Pile, at: TablePosition, base: str) -> Thing:
        """One piece lies on the table, and more come in a bag."""
        tiles = []
        for kind in pile.kinds:
            tiles += [self._tile(kind, at, base)] * kind.card.count
        if len(tiles) == 1:
            return tiles[0]
        return thing("Bag", pile.name, at) | {"ContainedObjects": tiles}

    def _tile(self, kind: DrawnCard, at: TablePosition, base: str) -> Thing:
        front, back = self._sides(kind)
        shape = self._pack.shape
        scale = round(self._span.width / _TILE, 3), round(self._span.height / _TILE, 3)
        image = {
            "ImageURL": base + self._names[front],
            "ImageSecondaryURL": base + self._names[back],
            "WidthScale": 0.0,
            "CustomTile": {"Type": _TYPES[shape], "Thickness": _THICKNESS, "Stackable": False, "Stretch": True},
        }
        return thing("Custom_Tile", kind.name, at, scale=scale, turn=-self._angle) | {"CustomImage": image}
