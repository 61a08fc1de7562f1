"""Card printers that take one picture for each side of each card."""

from typing import NamedTuple

from cardgen.export.manifest import as_csv
from cardgen.export.names import file_stem
from cardgen.export.pack import Pack, Parcel, blank_backs
from cardgen.export.pixels import Shot, shoot
from cardgen.model.diagnostics import Fault
from cardgen.model.files import File
from cardgen.model.units import EPSILON, Size

TOLERANCE = 1.0


class Stock(NamedTuple):
    """A size that a service cuts, and the picture that it takes for it, bleed included."""

    name: str
    trim: Size
    pixels: tuple[int, int]


class Service(NamedTuple):
    name: str
    stocks: tuple[Stock, ...]
    dpi: int = 300

    def stock_for(self, card: Size) -> tuple[Stock, int]:
        """With the angle that turns the card to fit it."""
        for size, angle in (card, 0), (card.turned(), 90):
            for stock in self.stocks:
                if all(abs(a - b) <= TOLERANCE + EPSILON for a, b in zip(size, stock.trim, strict=True)):
                    return stock, angle
        sizes = " or ".join(f"{stock.name} ({stock.trim})" for stock in self.stocks)
        hint = f"set `card_size` within {TOLERANCE:g} mm of {sizes}, either way up; or export to png with --bleed"
        raise Fault("service-size", f"cardgen knows no {self.name} size for a card of {card}", hint)


SERVICES = {
    "mpc": Service(
        "MakePlayingCards",
        (Stock("poker", Size(63, 88), (816, 1110)), Stock("square", Size(63.5, 63.5), (822, 822))),
    ),
    "tgc": Service(
        "The Game Crafter",
        (Stock("poker", Size(63.5, 88.9), (825, 1125)), Stock("square", Size(63.5, 63.5), (825, 825))),
    ),
}


def export_service(pack: Pack, service: Service) -> Parcel:
    """Every copy has its own numbered file, so that uploading a folder in order gives the right counts."""
    stock, angle = service.stock_for(pack.size)
    blank, total = pack.blank, pack.total
    one_back = len({kind.back for kind in pack.kinds}) == 1
    shots: dict[str, Shot] = {}
    rows = []
    for number, (card, name, front, back) in enumerate(pack.copies(), 1):
        file = f"{number:0{max(3, len(str(total)))}}-{file_stem(card.id)}"
        front_file, back_file = f"fronts/{file}-front.png", "back.png" if one_back else f"backs/{file}-back.png"
        shots[front_file] = Shot(front, stock.pixels, service.dpi, angle)
        # Seen from behind, the edge that is the front's top lies on the other side.
        shots[back_file] = Shot(back or blank, stock.pixels, service.dpi, -angle)
        rows.append({"number": number, "id": card.id, "name": name, "front": front_file, "back": back_file})
    pngs = shoot(shots.values())
    files = [File("manifest.csv", as_csv(rows), how="each card's front and back, in order")]
    for name, shot in shots.items():
        files.append(File(name, pngs[shot], how="the back of every card" if name == "back.png" else ""))
    backs = "back.png as the one back" if one_back else "backs/ in the same order: the same number is the same card"
    notes = [
        f"At {service.name}, choose {stock.name} cards ({stock.trim}), in a pack that holds {total}.",
        f"Upload fronts/, which has a file for every copy, then {backs}.",
        *blank_backs(pack),
    ]
    if angle:
        notes.append("The pictures are turned to fit the service's upright card. Do not turn them back.")
    return Parcel(files, notes)
