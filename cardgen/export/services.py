"""Card printers that take one picture for each side of each card."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.export.decks import DrawnDeck, Parcel
from cardgen.export.files import as_csv, file_stem
from cardgen.export.render import Shot, pngs_of
from cardgen.model.files import File
from cardgen.model.outline import cut_box
from cardgen.model.units import EPSILON, INCH, Size
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

TOLERANCE = 1.0
_DPI = 300
_ONE_BACK = "back.png"


class Stock(NamedTuple):
    """A product that a service cuts, and the picture that it takes for it, bleed included.

    `shapes` are the decks' shapes that it suits. A hexagon is flat-topped.
    """

    name: str
    trim: Size
    pixels: tuple[int, int]
    shapes: tuple[str, ...] = ("card", "board")

    @property
    def described(self) -> str:
        return msg("{product} ({size})", product=self.name, size=Size(*(round(side, 2) for side in self.trim)))

    def misfit(self, size: Size) -> Size:
        """How much larger it is. A hexagon goes by its width, since its picture may have room to spare."""
        across, down = self.trim.width - size.width, self.trim.height - size.height
        if "hexagon" in self.shapes and abs(size.height - size.width * math.sqrt(3) / 2) <= TOLERANCE:
            down = across * math.sqrt(3) / 2
        return Size(across, down)


class Service(NamedTuple):
    name: str
    stocks: tuple[Stock, ...]

    def stock_for(self, face: Size, shape: str = "card") -> tuple[Stock, int]:
        """The nearest, with the angle that turns the piece to fit it."""
        as_pictures = msg("export to png with {bleed}", bleed=Option("bleed"))
        cut = cut_box(shape, face).size
        ways = [
            (stock, angle, stock.misfit(size))
            for size, angle in ((cut, 0), (cut.turned(), 90))
            for stock in self.stocks
            if shape in stock.shapes and (shape != "hexagon" or size.width > size.height)
        ]
        if not ways:
            message = msg("cardgen knows no {service} product for round or hexagonal pieces", service=self.name)
            raise Fault("service-size", message, as_pictures)
        # Of two products of one size, a deck's own shape is the first that each lists.
        stock, angle, misfit = min(ways, key=lambda way: (round(math.hypot(*way[2]), 3), way[0].shapes[0] != shape))
        if max(map(abs, misfit)) <= TOLERANCE + EPSILON:
            return stock, angle
        if angle:
            misfit = misfit.turned()
        nearest = Size(round(face.width + misfit.width, 2), round(face.height + misfit.height, 2))
        message = msg(
            "{service} has no product of {size}. The nearest is {product}: {across:+.1f} mm wide, {down:+.1f} mm high",
            service=self.name,
            size=face,
            product=stock.described,
            across=misfit.width,
            down=misfit.height,
        )
        if face.width == face.height and shape == "hexagon":
            nearest = Size(nearest.height, nearest.height)
        hint = msg(
            "write `card_size: {size}` and look over the layout; or {otherwise}",
            size=f"{nearest.width:g}x{nearest.height:g}mm",
            otherwise=as_pictures,
        )
        raise Fault("service-size", message, hint)


def _crafted(name: str, shapes: tuple[str, ...], *pictures: tuple[int, int]) -> Iterator[Stock]:
    """The Game Crafter cuts 75 px less each way."""
    for pixels in pictures:
        yield Stock(name, Size(*((side - 75) * INCH / _DPI for side in pixels)), pixels, shapes)


_CARD, _TILE = ("card", "board"), ("board", "card")
_CHITS = (225, 225), (300, 300), (375, 375)
SERVICES = {
    "mpc": Service(
        "MakePlayingCards",
        (
            Stock(msg("poker cards"), Size(63, 88), (816, 1110)),
            Stock(msg("poker cards"), Size(63.5, 88.9), (822, 1122)),
            Stock(msg("bridge cards"), Size(57, 89), (747, 1122)),
            Stock(msg("mini cards"), Size(41, 63), (555, 816)),
            Stock(msg("mini cards"), Size(44, 67), (591, 864)),
            Stock(msg("tarot cards"), Size(70, 121), (897, 1497)),
            Stock(msg("jumbo cards"), Size(89, 127), (1122, 1572)),
            Stock(msg("square cards"), Size(63.5, 63.5), (822, 822)),
            Stock(msg("square cards"), Size(70, 70), (897, 897)),
            Stock(msg("square cards"), Size(89, 89), (1122, 1122)),
        ),
    ),
    "tgc": Service(
        "The Game Crafter",
        (
            Stock("Euro Poker Deck", Size(63, 88), (825, 1125)),
            *_crafted("Poker Deck", _CARD, (825, 1125)),
            *_crafted("Bridge Deck", _CARD, (750, 1125)),
            *_crafted("Tarot Deck", _CARD, (900, 1500)),
            *_crafted("Mini Deck", _CARD, (600, 825)),
            *_crafted("Micro Deck", _CARD, (450, 600)),
            *_crafted("Jumbo Deck", _CARD, (1125, 1725)),
            *_crafted("Domino Deck", _CARD, (600, 1125)),
            *_crafted("Small Square Deck", _CARD, (825, 825)),
            *_crafted("Square Deck", _CARD, (1125, 1125)),
            *_crafted(msg("Hex Deck or hex tiles"), ("hexagon",), (1200, 1050)),
            *_crafted(msg("hex tiles"), ("hexagon",), (450, 450), (675, 600), (825, 750)),
            *_crafted(msg("square tiles"), _TILE, (450, 450), (675, 675), (825, 825), (1125, 1125)),
            *_crafted(msg("square chits"), _TILE, *_CHITS),
            *_crafted(msg("round chits"), ("circle",), *_CHITS),
        ),
    ),
}


def export_service(pack: DrawnDeck, service: Service) -> Parcel:
    """Every copy has its own numbered file, so that uploading a folder in order gives the right counts."""
    stock, angle = service.stock_for(pack.size, pack.shape)
    one_back = len({kind.back for kind in pack.kinds}) == 1
    choice = msg("At {service}, choose {product}, in a pack that holds {total}.")
    notes: list[str] = [choice.given(service=service.name, product=stock.described, total=pack.total)]
    if one_back:
        notes.append(msg("Upload fronts/, which has a file for every copy, then back.png as the one back."))
    else:
        notes.append(
            msg(
                "Upload fronts/, which has a file for every copy, then backs/ in the same order:"
                " the same number is the same card."
            )
        )
    notes += pack.blank_backs()
    if angle:
        notes.append(msg("The pictures are turned to fit the service's upright card. Do not turn them back."))
    return Parcel(_files(pack, Shot(pack.blank, stock.pixels, _DPI, angle), one_back), notes)


def _files(pack: DrawnDeck, blank: Shot, one_back: bool) -> Iterator[File]:
    digits = max(3, len(str(pack.total)))
    # Each picture is made once, and saved under all its names.
    names: dict[Shot, dict[str, None]] = {}
    rows = []
    for number, (card, name, front, back) in enumerate(pack.copies(), 1):
        stem = f"{number:0{digits}}-{file_stem(card.id)}"
        front_file = f"fronts/{stem}-front.png"
        back_file = _ONE_BACK if one_back else f"backs/{stem}-back.png"
        names.setdefault(blank._replace(face=front), {})[front_file] = None
        # Seen from behind, the edge that is the front's top lies on the other side.
        names.setdefault(blank._replace(face=back or blank.face, angle=-blank.angle), {})[back_file] = None
        rows.append({"number": number, "id": card.id, "name": name, "front": front_file, "back": back_file})
    yield File("manifest.csv", as_csv(rows), how=msg("each card's front and back, in order"))
    for files, png in zip(names.values(), pngs_of(list(names)), strict=True):
        for file in files:
            yield File(file, png, how=msg("the back of every card") if file == _ONE_BACK else "")
