"""Each distinct face as a PNG, with a manifest, and contact sheets to check them at a glance."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cardgen.export.decks import DrawnDeck, Flat, Parcel
from cardgen.export.files import Names, as_csv, as_json
from cardgen.export.render import Shot, each_picture, pixels_of, png_of, png_packer
from cardgen.export.request import DPI
from cardgen.model.files import File
from cardgen.model.frame import WHITE, Frame, Group, Item, Picture, Raster, Shape
from cardgen.model.geometry import Path, move, rectangle
from cardgen.model.outline import is_shaped, outline
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import pack as packed
from cardgen.picture.pixels import Pixels
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.text.fitting import label

# Many programs keep a picture's side in 16 bits.
_LONGEST_SIDE = 65_535
_CONTACT_FACES, _CONTACT_DPI = 120, 150
# On a contact sheet, in mm.
_SMALL_SIDE, _GAP, _CAPTION = 44.0, 4.0, 4.0


def export_png(pack: DrawnDeck, dpi: int | None, bleed: float, corners: float) -> Parcel:
    shot = checked_shot(pack.blank, dpi, pack.shape, bleed)
    note = msg("Each face is {width}×{height} px at {dpi} dpi, with {bleed:g} mm of bleed.")
    note = note.given(width=shot.pixels[0], height=shot.pixels[1], dpi=shot.dpi, bleed=bleed)
    if pack.flat:
        return Parcel(_box_files(pack.flat, shot, bleed), [pack.flat.note, note])
    return Parcel(_files(pack, shot, bleed, 0 if is_shaped(pack.shape) else corners), [note])


def checked_shot(face: Frame, dpi: int | None, shape: str, bleed: float = 0) -> Shot:
    """A board too large for the default gets what fits, so that the game's other decks need not suffer."""
    size = face.box.grown(bleed).size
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
    return Shot.of(face, dpi, bleed)


def _box_files(flat: Flat, blank: Shot, bleed: float) -> Iterator[File]:
    art = png_of(blank._replace(face=flat.art), None if bleed else flat.cut)
    yield File("box.png", art, how=msg("the box opened flat"))
    die = png_of(blank._replace(face=flat.die))
    yield File("die-line.png", die, how=msg("its cuts and folds, placed as on the picture"))


def _files(pack: DrawnDeck, blank: Shot, bleed: float, corners: float) -> Iterator[File]:
    names = _file_names(pack)
    yield from _manifests(pack, names, blank, bleed, corners)
    counts: Counter[Frame | None] = Counter()
    for kind in pack.kinds:
        counts.update(dict.fromkeys((kind.front, kind.back), kind.card.count))
    box = pack.blank.box.grown(bleed)
    small_size = pixels_of(box.size, _CONTACT_DPI * _SMALL_SIDE / max(pack.size))
    as_png = png_packer(blank, _edge(pack, blank, bleed, corners))

    def large_and_small(picture: Pixels) -> tuple[bytes, Raster]:
        return as_png(picture), packed(imaging().scaled(picture, small_size))

    pictures = each_picture([blank._replace(face=face) for face in names], large_and_small)
    sheets = math.ceil(len(names) / _CONTACT_FACES)
    cells = []
    for done, (face, (png, small)) in enumerate(zip(names, pictures, strict=True), 1):
        yield File(names[face], png)
        cells.append((Picture(small, box), f"{names[face].removesuffix('.png')} ×{counts[face]}"))
        if len(cells) == _CONTACT_FACES or done == len(names):
            number = math.ceil(done / _CONTACT_FACES)
            name = f"contact-sheet-{number:0{len(str(sheets))}}.png" if sheets > 1 else "contact-sheet.png"
            sheet = png_of(Shot.of(_contact_sheet(pack, cells), _CONTACT_DPI))
            yield File(name, sheet, how=msg("the faces at a glance") if number == 1 else "")
            cells = []


def _edge(pack: DrawnDeck, shot: Shot, bleed: float, corners: float) -> Path | None:
    """A picture with bleed is for a printer, who cuts it, so it stays whole."""
    if is_shaped(pack.shape) and not bleed:
        return outline(pack.shape, pack.size)
    if not corners:
        return None
    # On the picture's own edge, which rounding puts up to half a pixel from the cut.
    width, height = (side * INCH / shot.dpi for side in shot.pixels)
    x, y = shot.face.box.centre
    return rectangle(Box(x - width / 2, y - height / 2, width, height), corners)


def _manifests(pack: DrawnDeck, names: Mapping[Frame, str], shot: Shot, bleed: float, corners: float) -> Iterator[File]:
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
        "bleed_mm": float(bleed),
        "corners_mm": float(corners),
        "dpi": shot.dpi,
        "pixels": shot.pixels,
        "cards": cards,
    }
    yield File("manifest.json", as_json(manifest), how=msg("each card's count, front and back"))
    yield File("manifest.csv", as_csv(cards), how=msg("the same, for a spreadsheet"))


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


def _contact_sheet(pack: DrawnDeck, faces: Sequence[tuple[Picture, str]]) -> Frame:
    zoom = _SMALL_SIDE / max(pack.size)
    width, height = pack.size.width * zoom, pack.size.height * zoom
    room = max(width, _SMALL_SIDE / 2)
    step = Size(room + _GAP, height + _CAPTION + _GAP)
    columns = min(len(faces), math.ceil(math.sqrt(1.4 * len(faces) * step.height / step.width)))
    edge = outline(pack.shape, pack.size)
    ground = Shape(outline(pack.shape, Size(width, height)), WHITE, (150, 150, 150), 0.5)
    items: list[Item] = []
    for index, (face, text) in enumerate(faces):
        row, column = divmod(index, columns)
        x, y = _GAP + column * step.width, _GAP + row * step.height
        caption = label(text, 7, pack.fonts)
        items += [
            Group((ground,), move(x, y)),
            Group((face,), move(x, y, zoom), edge),
            Group((caption,), move(x, y + height + 1, min(1, room / caption.size.width))),
        ]
    rows = math.ceil(len(faces) / columns)
    return Frame(Size(_GAP + columns * step.width, _GAP + rows * step.height), items, (236, 236, 236))
