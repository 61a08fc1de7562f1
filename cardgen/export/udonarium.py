"""Zips to drop on a Udonarium table."""

import hashlib
import io
import math
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from cardgen.export.decks import DrawnCard, DrawnDeck, Parcel, Pile, sort_piles
from cardgen.export.files import Names, add_file, file_stem
from cardgen.export.render import Shot, png_of, pngs_of
from cardgen.export.request import DPI
from cardgen.model.files import File
from cardgen.model.frame import Frame
from cardgen.model.outline import is_shaped, outline
from cardgen.model.units import INCH
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked

# Udonarium skips a larger picture unseen.
_MOST_BYTES = 2 * 1024 * 1024
# At 3 bytes each, this many pixels fit even if they do not compress.
_SURE_PIXELS = 660_000
_BOARD_PIXELS = 3000 * 3000
# A poker card is two squares of the table wide.
_SQUARE = 31.5
_ON_TABLE = {"location.name": "table", "location.x": "0", "location.y": "0", "posZ": "0", "rotate": "0"}


def export_udonarium(packs: Sequence[DrawnDeck]) -> Parcel:
    """A zip holds one stack: the only element that holds more is a room, and loading that clears the table."""
    piles = [sort_piles(pack) for pack in packs]
    notes: list[str] = [msg("Drop each zip that you want on the table, without unzipping it.")]
    for pack in packs:
        notes += map(pack.about, pack.blank_backs())
    return Parcel(_files(packs, piles), notes)


def _files(packs: Sequence[DrawnDeck], piles: Sequence[list[Pile]]) -> Iterator[File]:
    names = Names()
    for pack, own in zip(packs, piles, strict=True):
        pngs = _pictures(pack)
        kinds = [kind for pile in own for kind in pile.kinds]
        whole = _stack(pack.full_title, kinds, pngs, pack.blank)
        if pack.deck:
            yield File(f"{pack.deck}.zip", whole, how=msg("the whole deck as one stack"))
        else:
            yield File(f"{file_stem(pack.id)}.zip", whole, how=msg("the whole pack as one stack"))
        if len(own) == 1:
            continue
        for pile in own:
            data = _stack(pile.name, pile.kinds, pngs, pack.blank)
            yield File(names.take("piles", pile.label, ".zip"), data, how=msg("one pile of {total}", total=pile.total))


def _pictures(pack: DrawnDeck) -> dict[Frame, bytes]:
    faces = dict.fromkeys(face for kind in pack.kinds for face in (kind.front, kind.back or pack.blank))
    if pack.shape == "board":
        return {face: _board_picture(face) for face in tracked(faces, msg("Rendering faces"), len(faces))}
    edge, pixels = None, _SURE_PIXELS
    if is_shaped(pack.shape):
        # Transparency takes a fourth byte.
        edge, pixels = outline(pack.shape, pack.size), _SURE_PIXELS * 3 // 4
    shots = [_shot(face, pixels) for face in faces]
    return dict(zip(faces, pngs_of(shots, edge), strict=True))


def _board_picture(face: Frame) -> bytes:
    """The size that surely fits would blur a board, so it gets the largest that proves to."""
    pixels = _BOARD_PIXELS
    while True:
        png = png_of(_shot(face, pixels))
        if len(png) <= _MOST_BYTES:
            return png
        pixels = max(_SURE_PIXELS, int(0.7 * pixels * _MOST_BYTES / len(png)))


def _shot(face: Frame, most_pixels: int) -> Shot:
    return Shot.of(face, min(DPI, math.floor(INCH * math.sqrt(most_pixels / math.prod(face.size)))))


def _stack(name: str, kinds: Sequence[DrawnCard], pngs: Mapping[Frame, bytes], blank: Frame) -> bytes:
    stack = Element("card-stack", _ON_TABLE, isShowTotal="true")
    _describe(stack, {}, {"name": name})
    root = SubElement(stack, "node", name="cardRoot")
    size = f"{max(0.5, round(blank.size.width / _SQUARE, 1)):g}"
    files = {}
    for kind in kinds:
        images = {}
        for side, face in ("front", kind.front), ("back", kind.back or blank):
            images[side] = hashlib.sha256(pngs[face]).hexdigest()
            files[f"{images[side]}.png"] = pngs[face]
        card = Element("card", _ON_TABLE, state="0" if kind.card.two_sided else "1")
        _describe(card, images, {"name": kind.name, "size": size})
        root.extend([card] * kind.card.count)
    # Entries load in order, so the pictures are there by the time that the cards appear.
    files["data.xml"] = tostring(stack, "utf-8", xml_declaration=True)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file, content in files.items():
            add_file(archive, file, content, compress=file == "data.xml")
    return data.getvalue()


def _describe(thing: Element, images: Mapping[str, str], common: Mapping[str, str]) -> None:
    data = SubElement(thing, "data", name=thing.tag)
    group = SubElement(data, "data", name="image")
    for name, digest in {"imageIdentifier": "", **images}.items():
        SubElement(group, "data", type="image", name=name).text = digest
    group = SubElement(data, "data", name="common")
    for name, text in common.items():
        SubElement(group, "data", name=name).text = text
    SubElement(data, "data", name="detail")
