"""Tabletop Simulator: a game's decks go in, and one saved object with its pictures comes out."""

import hashlib
import math
from collections.abc import Generator, Iterator, Sequence
from itertools import count, product
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote

from cardgen.export.decks import DrawnDeck, Parcel, Pile, sort_piles
from cardgen.export.files import as_json, file_stem
from cardgen.export.render import Shot, in_parallel, png_of, pngs_of, rasterise
from cardgen.export.request import DPI, local_folder
from cardgen.model.files import File
from cardgen.model.frame import Frame, Group
from cardgen.model.geometry import Matrix, move, turn
from cardgen.model.outline import cut_box
from cardgen.model.units import INCH, Size
from cardgen.picture.pack import as_png
from cardgen.picture.pixels import Pixels
from cardgen.runtime.diagnostics import abridged
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.progress import tracked

_Thing: TypeAlias = dict[str, Any]
# It gives a deck's pictures, and then returns a thing for each pile, since their names depend on their bytes.
_Pieces: TypeAlias = Generator[File, None, list[_Thing]]

_LONGEST_SIDE, _ICON_SIDE = 4096, 256
_MOST_COLUMNS, _MOST_ROWS = 10, 7
# A sheet's last slot is kept for the hidden image.
_FACES = _MOST_COLUMNS * _MOST_ROWS - 1
# At scale 1 every card is as tall as a poker card, whatever its picture, and that is about 3.06 units of the table.
_CARD_HEIGHT = 88.0
_UNIT = _CARD_HEIGHT / 3.06
_PILES_IN_A_ROW = 8
_TILE_TYPES = {"board": 0, "hexagon": 1, "circle": 2}
# Tooltips read [b] and [ff0000] as formatting.
_NO_CODES = str.maketrans("[]", "［］")


def export_tts(packs: Sequence[DrawnDeck], base_url: str | None, folder: Path | None) -> Parcel:
    """With no `base_url`, the object names the pictures by their place in `folder`, if they are to be saved."""
    piles = [sort_piles(pack) for pack in packs]
    notes: list[str] = []
    listed = [f"{pile.words} ({pile.total})" for own in piles for pile in own]
    if len(listed) > 1:
        notes.append(msg("Decks: {decks}.", decks=abridged(listed, 8, "; ")))
    base, hosting = _hosting(base_url, folder)
    notes.append(hosting)
    for pack in packs:
        notes += map(pack.about, pack.blank_backs())
    return Parcel(_files(packs, piles, base), notes)


def _hosting(base_url: str | None, folder: Path | None) -> tuple[str, str]:
    """What goes before each picture's name, and the note on it."""
    path = local_folder(base_url) if base_url else folder and folder.resolve().as_posix()
    if base_url and not path:
        base = quote(base_url, "%/:@!$&'()*+,;=[]")
        note = msg("Upload every picture but the icon to {url}, with their names unchanged.", url=base)
        return base.rstrip("/") + "/", note
    if not path:
        note = msg("The object cannot find its pictures until it knows where they will be: give {option}.")
        return "", note.given(option=Option("base_url"))
    note = msg(
        "The pictures must be in {folder}, where only this computer can see them. To play online, put the object on a"
        " table, press Upload All in the Cloud Manager to move them to Steam Cloud, and save.",
        folder=path,
    )
    return f"file:///{path.strip('/')}/", note


def _files(packs: Sequence[DrawnDeck], piles: Sequence[list[Pile]], base: str) -> Iterator[File]:
    things: list[_Thing] = []
    # The simulator tells cards apart by number across the whole table.
    sheet_numbers = count(1)
    z = last_depth = 0.0
    for pack, own in zip(packs, piles, strict=True):
        # `width` and `depth` lead from one pile to the next. A bag is about as wide as a card is tall.
        if pack.shape == "card":
            # Among other decks, a card takes its size relative to theirs.
            scale = round(pack.size.height / _CARD_HEIGHT, 3) if pack.deck else 1.0
            width, depth = 1 + 3 * scale * max(1, pack.size.width / pack.size.height), 1 + 3 * scale
            made = yield from _cards(pack, own, sheet_numbers, scale, base)
        else:
            width, depth = (round(1 + max(3, side / _UNIT), 2) for side in pack.size)
            made = yield from _tiles(pack, own, base)
        for index, thing in enumerate(made):
            column = index % _PILES_IN_A_ROW
            if column == 0 and things:
                z -= (last_depth + depth) / 2
            last_depth = depth
            thing["Transform"] |= {"posX": column * width, "posZ": z}
            things.append(thing)
    first = packs[0]
    saved = as_json({"SaveName": first.title, "ObjectStates": things})
    yield File(f"{file_stem(first.id)}.json", saved, how=msg("copy to Saves/Saved Objects"))
    icon = png_of(Shot.of(first.kinds[0].front, _ICON_SIDE * INCH / max(first.size)))
    yield File(f"{file_stem(first.id)}.png", icon, how=msg("its icon: copy it there too"))


def _thing(what: str, name: str, scale: Sequence[float] = (1.0, 1.0), angle: int = 0, face_up: bool = True) -> _Thing:
    transform = {"posX": 0.0, "posY": 1.0, "posZ": 0.0}
    transform |= {"rotX": 0.0, "rotY": 180.0 + angle, "rotZ": 0.0 if face_up else 180.0}
    transform |= {"scaleX": scale[0], "scaleY": 1.0, "scaleZ": scale[1]}
    white = {"r": 1.0, "g": 1.0, "b": 1.0}
    return {"Name": what, "Nickname": name.translate(_NO_CODES), "Transform": transform, "ColorDiffuse": white}


def _picture(stem: str, png: bytes) -> File:
    """The simulator caches a picture by its address for ever, so a changed one needs a new name."""
    return File(f"{stem}-{hashlib.sha256(png).hexdigest()[:12]}.png", png)


class _Sheet(NamedTuple):
    """Faces along the rows, except that the last face takes the last slot."""

    faces: tuple[Frame, ...]
    columns: int
    rows: int

    def png(self) -> bytes:
        dpi = _dpi(self.faces[0].size, self.columns, self.rows)
        shots = [Shot.of(face, dpi) for face in self.faces]
        width, height = shots[0].pixels
        stride = 3 * width * self.columns
        data = bytearray(b"\xff") * (stride * height * self.rows)
        slots = [*range(len(shots) - 1), self.columns * self.rows - 1]
        for slot, picture in zip(slots, rasterise(shots), strict=True):
            row, column = divmod(slot, self.columns)
            for y in range(height):
                start = (row * height + y) * stride + 3 * width * column
                data[start : start + 3 * width] = picture.row(y)
        return as_png(Pixels((width * self.columns, height * self.rows), "RGB", bytes(data)), dpi)


def _cards(pack: DrawnDeck, piles: Sequence[Pile], sheet_numbers: Iterator[int], scale: float, base: str) -> _Pieces:
    sheets: dict[int, tuple[_Sheet, _Sheet]] = {}
    # A card's number is its sheet's, in hundreds, and its slot.
    numbers: dict[str, int] = {}
    for pile in piles:
        slots = list(dict.fromkeys((kind.front, kind.back or pack.blank) for kind in pile.kinds))
        places: dict[tuple[Frame, Frame], int] = {}
        for start in range(0, len(slots), _FACES):
            key, some = next(sheet_numbers), slots[start : start + _FACES]
            sheets[key] = _sheets(some, pack.blank)
            places.update(zip(some, count(100 * key)))
        numbers |= {kind.card.id: places[kind.front, kind.back or pack.blank] for kind in pile.kinds}
    stems: dict[_Sheet, str] = {}
    for key, (faces, backs) in sheets.items():
        stems.setdefault(faces, f"faces-{key}")
        stems.setdefault(backs, f"back-{key}")
    addresses = {}
    pngs = tracked(in_parallel(_Sheet.png, list(stems), _LONGEST_SIDE**2), msg("Rendering sheets"), len(stems))
    for sheet, png in zip(stems, pngs, strict=True):
        file = _picture(stems[sheet], png)
        addresses[sheet] = base + file.name
        yield file

    def described(faces: _Sheet, backs: _Sheet) -> _Thing:
        pictures = {"FaceURL": addresses[faces], "BackURL": addresses[backs]}
        grid = {"NumWidth": faces.columns, "NumHeight": faces.rows}
        return {**pictures, **grid, "BackIsHidden": True, "UniqueBack": backs.columns > 1}

    def holding(what: str, name: str, face_up: bool, held: Sequence[int]) -> _Thing:
        return _thing(what, name, (scale, scale), face_up=face_up) | {
            "HideWhenFaceDown": not face_up,
            "Hands": what == "Card",
            "SidewaysCard": False,
            "CustomDeck": {key: described(*sheets[key]) for key in sorted({number // 100 for number in held})},
        }

    things = []
    for pile in piles:
        cards = []
        for card, name, _, _ in pile.kinds:
            number = numbers[card.id]
            cards += [holding("Card", name, card.two_sided, [number]) | {"CardID": number}] * card.count
        held = [card["CardID"] for card in cards]
        deck = holding("DeckCustom", pile.name, pile.kinds[0].card.two_sided, held)
        # In the simulator, a deck is two cards or more.
        things.append(deck | {"DeckIDs": held, "ContainedObjects": cards} if len(cards) > 1 else cards[0])
    return things


def _sheets(slots: Sequence[tuple[Frame, Frame]], blank: Frame) -> tuple[_Sheet, _Sheet]:
    """The faces, and their one back or a sheet of backs. A hidden card shows the back that all share, or nothing."""
    fronts, backs = zip(*slots, strict=True)
    # The sharpest grid, then the smallest, then the squarest. The simulator's own dialog goes no lower than 2×2.
    grids = product(range(2, _MOST_COLUMNS + 1), range(2, _MOST_ROWS + 1))
    roomy = [grid for grid in grids if math.prod(grid) > len(slots)]
    grid = min(roomy, key=lambda grid: (-_dpi(blank.size, *grid), math.prod(grid), abs(grid[0] - grid[1])))
    if len(set(backs)) == 1:
        return _Sheet((*fronts, backs[0]), *grid), _Sheet((backs[0],), 1, 1)
    return _Sheet((*fronts, blank), *grid), _Sheet((*backs, blank), *grid)


def _dpi(card: Size, columns: int, rows: int) -> float:
    return min(DPI, _LONGEST_SIDE // columns * INCH / card.width, _LONGEST_SIDE // rows * INCH / card.height)


def _tiles(pack: DrawnDeck, piles: Sequence[Pile], base: str) -> _Pieces:
    """Tokens, hexagons and boards are Custom Tiles, which unlike Custom Tokens have two sides.

    The simulator's shapes are a square, a circle and a regular flat-topped hexagon. So each face is stretched to that
    shape in a square picture, and the tile's scale stretches it back.
    """
    # `span` is the part of the face that the picture covers, once the face is turned by `angle`.
    span, angle = cut_box(pack.shape, pack.size).size, 0
    if pack.shape == "hexagon":
        if span.width <= span.height:
            span, angle = span.turned(), 90
        span = span._replace(height=span.height * 2 / math.sqrt(3))
    side = max(span)
    stretch = Matrix(side / span.width, 0, 0, side / span.height, side / 2, side / 2)

    def shot(face: Frame, degrees: int) -> Shot:
        x, y = face.box.centre
        stretched = Group((face,), move(-x, -y).then(turn(degrees)).then(stretch))
        return Shot.of(Frame(Size(side, side), [stretched], face.background), min(DPI, _LONGEST_SIDE * INCH / side))

    # Seen from behind, the edge that is the front's top lies on the other side.
    sides = {card.id: (shot(front, angle), shot(back or pack.blank, -angle)) for card, _, front, back in pack.kinds}
    shots = list(dict.fromkeys(each for both in sides.values() for each in both))
    addresses, made = {}, set()
    for each, png in zip(shots, pngs_of(shots), strict=True):
        file = _picture(f"tile-{pack.deck or pack.id}", png)
        addresses[each] = base + file.name
        if file.name not in made:
            made.add(file.name)
            yield file
    # A tile at scale 1 is two units across.
    scale = [round(length / (2 * _UNIT), 3) for length in span]
    solid = {"Type": _TILE_TYPES[pack.shape], "Thickness": 0.1, "Stackable": False, "Stretch": True}
    things = []
    for pile in piles:
        tiles = []
        for card, name, _, _ in pile.kinds:
            top, bottom = (addresses[each] for each in sides[card.id])
            image = {"ImageURL": top, "ImageSecondaryURL": bottom, "WidthScale": 0.0, "CustomTile": solid}
            tiles += [_thing("Custom_Tile", name, scale, -angle) | {"CustomImage": image}] * card.count
        # One piece lies on the table, and more come in a bag.
        things.append(_thing("Bag", pile.name) | {"ContainedObjects": tiles} if len(tiles) > 1 else tiles[0])
    return things
