"""Each distinct face as a PNG, with a manifest and a contact sheet."""

import math
from collections import Counter

from cardgen.export.contact import contact_sheets
from cardgen.export.manifest import as_csv, as_json
from cardgen.export.names import Names
from cardgen.export.pack import Pack, Parcel
from cardgen.export.pixels import Shot, as_pngs, pixels_of, rasterise
from cardgen.model import limits
from cardgen.model.diagnostics import WrongCall
from cardgen.model.files import File
from cardgen.model.frame import BLACK, WHITE, Frame, Shape
from cardgen.model.geometry import rectangle
from cardgen.model.units import INCH, Size
from cardgen.picture.pixels import Pixels

# Many programs keep a picture's side in 16 bits.
_LONGEST_SIDE = 65_535


def export_png(pack: Pack, dpi: int, bleed: float, corners: float) -> Parcel:
    size = pack.blank.box.grown(bleed).size
    _check_dpi(size, dpi)
    pixels = pixels_of(size, dpi)
    names = _file_names(pack)
    mask = _rounded(Shot(pack.blank, pixels, dpi), corners) if corners else None

    def finished(image: Pixels) -> tuple[Pixels, float]:
        return image.with_alpha(mask), dpi

    pngs = as_pngs(map(finished, rasterise([Shot(face, pixels, dpi) for face in names])))
    cards = [
        {"id": card.id, "name": name, "count": card.count, "front": names[front], "back": back and names[back]}
        for card, name, front, back in pack.kinds
    ]
    manifest = {
        "game": pack.id,
        "title": pack.title,
        "card_mm": pack.size,
        "bleed_mm": float(bleed),
        "corners_mm": float(corners),
        "dpi": dpi,
        "pixels": pixels,
        "cards": cards,
    }
    counts: Counter[Frame | None] = Counter()
    for kind in pack.kinds:
        counts.update(dict.fromkeys((kind.front, kind.back), kind.card.count))
    files = [
        File("manifest.json", as_json(manifest), how="each card's count, front and back"),
        File("manifest.csv", as_csv(cards), how="the same, for a spreadsheet"),
        *contact_sheets([(face, f"{name.removesuffix('.png')} ×{counts[face]}") for face, name in names.items()]),
        *map(File, names.values(), pngs),
    ]
    edge = f"{bleed:g} mm of bleed" if bleed else "no bleed"
    return Parcel(files, [f"Each face is {pixels[0]}×{pixels[1]} px at {dpi} dpi, with {edge}."])


def _check_dpi(size: Size, dpi: int) -> None:
    most = int(INCH * min(math.sqrt(limits.PIXELS.most / (size.width * size.height)), _LONGEST_SIDE / max(size)))
    while math.prod(pixels_of(size, most)) > limits.PIXELS.most:
        most -= 1
    if dpi > most:
        limit = f"{limits.PIXELS.most:,} {limits.PIXELS.what}, or {_LONGEST_SIDE:,} on a side"
        raise WrongCall("dpi", f"{size} at {dpi} dpi is over the limit of {limit}", f"use --dpi {most} or less")


def _file_names(pack: Pack) -> dict[Frame, str]:
    """A face is named after its first card, but a back that several kinds share is named after its template."""
    names = Names()
    found: dict[Frame, str] = {}
    for kind in pack.kinds:
        if kind.front not in found:
            found[kind.front] = names.take("fronts", kind.card.id, ".png")
    sharing = Counter(kind.back for kind in pack.kinds)
    for card, _, _, back in pack.kinds:
        if back and card.back and back not in found:
            found[back] = names.take("backs", card.back.name if sharing[back] > 1 else card.id, ".png")
    return found


def _rounded(shot: Shot, radius: float) -> bytes:
    box = shot.face.box
    # The picture's own edge, which rounding puts up to half a pixel from the cut.
    width, height = (side * INCH / shot.dpi for side in shot.pixels)
    edge = box._replace(x=(box.width - width) / 2, y=(box.height - height) / 2, width=width, height=height)
    (mask,) = rasterise([shot._replace(face=Frame(box.size, [Shape(rectangle(edge, radius), WHITE)], BLACK))])
    return mask.grey()
