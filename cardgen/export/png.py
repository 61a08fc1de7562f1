"""Each distinct face as a PNG, with a manifest and a contact sheet."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cardgen.export.contact import ContactSheets
from cardgen.export.files import Names, as_csv, as_json
from cardgen.export.pack import DrawnDeck, Parcel
from cardgen.export.pixels import Shot, cut_pngs, pixels_of, rounded_edge
from cardgen.export.request import DPI
from cardgen.model.files import File
from cardgen.model.frame import Frame
from cardgen.model.geometry import Path
from cardgen.model.outline import is_shaped, outline
from cardgen.model.units import INCH, Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

# Many programs keep a picture's side in 16 bits.
_LONGEST_SIDE = 65_535


class _Look(NamedTuple):
    """What all the pictures of a deck share."""

    pixels: tuple[int, int]
    dpi: int
    bleed: float
    corners: float

    def shot(self, face: Frame) -> Shot:
        return Shot(face, self.pixels, self.dpi)


def export_png(pack: DrawnDeck, dpi: int | None, bleed: float, corners: float) -> Parcel:
    size = pack.blank.box.grown(bleed).size
    dpi = checked_dpi(size, dpi, pack.shape)
    look = _Look(pixels_of(size, dpi), dpi, bleed, 0 if is_shaped(pack.shape) else corners)
    return Parcel(_files(pack, look), [size_note(look.pixels, dpi, bleed)])


def size_note(pixels: tuple[int, int], dpi: int, bleed: float) -> str:
    if bleed:
        note = msg("Each face is {width}×{height} px at {dpi} dpi, with {bleed:g} mm of bleed.", bleed=bleed)
    else:
        note = msg("Each face is {width}×{height} px at {dpi} dpi, with no bleed.")
    return note.given(width=pixels[0], height=pixels[1], dpi=dpi)


def _files(pack: DrawnDeck, look: _Look) -> Iterator[File]:
    names = _file_names(pack)
    yield from _manifests(pack, look, names)
    counts: Counter[Frame | None] = Counter()
    for kind in pack.kinds:
        for face in {kind.front, kind.back}:
            counts[face] += kind.card.count
    captions = [f"{name.removesuffix('.png')} ×{counts[face]}" for face, name in names.items()]
    contact = ContactSheets(pack, captions, look.bleed)
    pngs = cut_pngs([look.shot(face) for face in names], _edge(pack, look), contact.seen)
    for name, png in zip(names.values(), pngs, strict=True):
        yield from contact.finished()
        yield File(name, png)


def _edge(pack: DrawnDeck, look: _Look) -> Path | None:
    """A picture with bleed is for a printer, who cuts it, so it stays whole."""
    if is_shaped(pack.shape) and not look.bleed:
        return outline(pack.shape, pack.size)
    if look.corners:
        return rounded_edge(look.shot(pack.blank), look.corners)
    return None


def _manifests(pack: DrawnDeck, look: _Look, names: Mapping[Frame, str]) -> Iterator[File]:
    cards = [
        {"id": card.id, "name": name, "count": card.count, "front": names[front], "back": back and names[back]}
        for card, name, front, back in pack.kinds
    ]
    manifest: dict[str, object] = {"game": pack.id, "title": pack.title}
    if pack.deck:
        manifest["deck"] = pack.deck
    if pack.shape != "card":
        manifest["shape"] = pack.shape
    manifest |= {
        "card_mm": pack.size,
        "bleed_mm": float(look.bleed),
        "corners_mm": float(look.corners),
        "dpi": look.dpi,
        "pixels": look.pixels,
        "cards": cards,
    }
    yield File("manifest.json", as_json(manifest), how=msg("each card's count, front and back"))
    yield File("manifest.csv", as_csv(cards), how=msg("the same, for a spreadsheet"))


def checked_dpi(size: Size, dpi: int | None, shape: str) -> int:
    """A board too large for the default gets what fits, so that the game's other decks need not suffer."""
    by_area = math.sqrt(limits.PIXELS.most / (size.width * size.height))
    most = int(INCH * min(by_area, _LONGEST_SIDE / max(size)))
    while math.prod(pixels_of(size, most)) > limits.PIXELS.most:
        most -= 1
    if dpi is None:
        dpi = min(DPI, most) if shape == "board" else DPI
    if dpi > most:
        message = msg(
            "{size} at {dpi} dpi is over the limit of {pixels:,} pixels in a picture, or {side:,} on a side",
            size=size,
            dpi=dpi,
            pixels=limits.PIXELS.most,
            side=_LONGEST_SIDE,
        )
        raise WrongCall("dpi", message, msg("use {dpi} or less", dpi=Option("dpi", most)))
    return dpi


def _file_names(pack: DrawnDeck) -> dict[Frame, str]:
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
