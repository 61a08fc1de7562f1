"""Card printers that take one picture for each side of each card."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.export.cutout import cut_pngs
from cardgen.export.manifest import as_csv
from cardgen.export.names import file_stem
from cardgen.export.pack import DrawnDeck, Parcel, blank_backs
from cardgen.export.pixels import Shot
from cardgen.model.files import File
from cardgen.model.outline import is_shaped
from cardgen.model.units import EPSILON, Size
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.options import Option

TOLERANCE = 1.0
_ONE_BACK = "back.png"


class Stock(NamedTuple):
    """A product that a service cuts, and the picture that it takes for it, bleed included."""

    name: str
    trim: Size
    pixels: tuple[int, int]

    @property
    def described(self) -> str:
        return msg("{product} ({size})", product=self.name, size=self.trim)

    def takes(self, size: Size) -> bool:
        return max(abs(size.width - self.trim.width), abs(size.height - self.trim.height)) <= TOLERANCE + EPSILON


class Service(NamedTuple):
    name: str
    stocks: tuple[Stock, ...]
    dpi: int = 300

    def stock_for(self, card: Size, shape: str = "card") -> tuple[Stock, int]:
        """The nearest, with the angle that turns the card to fit it."""
        as_pictures = msg("export to png with {bleed}", bleed=Option("bleed"))
        if is_shaped(shape):
            message = msg("cardgen knows no {service} product for round or hexagonal pieces", service=self.name)
            raise Fault("service-size", message, as_pictures)
        for size, angle in (card, 0), (card.turned(), 90):
            distances = {stock: math.dist(stock.trim, size) for stock in self.stocks if stock.takes(size)}
            if distances:
                return min(distances, key=distances.__getitem__), angle
        if shape == "board":
            message = msg("cardgen knows no {service} product for a board of {size}", service=self.name, size=card)
            raise Fault("service-size", message, as_pictures)
        hint = msg(
            "set `card_size` within {tolerance:g} mm of {sizes}, either way up; or {otherwise}",
            tolerance=TOLERANCE,
            sizes=joined([stock.described for stock in self.stocks], msg(" or ")),
            otherwise=as_pictures,
        )
        message = msg("cardgen knows no {service} size for a card of {size}", service=self.name, size=card)
        raise Fault("service-size", message, hint)


SERVICES = {
    "mpc": Service(
        "MakePlayingCards",
        (
            Stock(msg("poker cards"), Size(63, 88), (816, 1110)),
            Stock(msg("square cards"), Size(63.5, 63.5), (822, 822)),
        ),
    ),
    "tgc": Service(
        "The Game Crafter",
        (
            Stock("Poker Deck", Size(63.5, 88.9), (825, 1125)),
            Stock("Euro Poker Deck", Size(63, 88), (825, 1125)),
            Stock("Small Square Deck", Size(63.5, 63.5), (825, 825)),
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
    notes += blank_backs(pack)
    if angle:
        notes.append(msg("The pictures are turned to fit the service's upright card. Do not turn them back."))
    return Parcel(_files(pack, Shot(pack.blank, stock.pixels, service.dpi, angle), one_back), notes)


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
    for files, png in zip(names.values(), cut_pngs(list(names)), strict=True):
        for file in files:
            yield File(file, png, how=msg("the back of every card") if file == _ONE_BACK else "")
