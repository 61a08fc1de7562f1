"""Zips to drop on a Udonarium table."""

import hashlib
import io
import math
import zipfile
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from cardgen.export.names import Names, file_stem
from cardgen.export.pack import Kind, Pack, Parcel, blank_backs
from cardgen.export.piles import face_down, sort_piles
from cardgen.export.pixels import Shot, pixels_of, shoot
from cardgen.export.request import DPI
from cardgen.model.files import File
from cardgen.model.frame import Frame
from cardgen.model.units import INCH

# Udonarium skips a picture over 2 MiB unseen. At 3 bytes each, this many pixels fit even if they do not compress.
_MOST_PIXELS = 660_000
# A poker card is two squares of the table wide.
_SQUARE = 31.5
_ON_TABLE = {"location.name": "table", "location.x": "0", "location.y": "0", "posZ": "0", "rotate": "0"}


def export_udonarium(pack: Pack) -> Parcel:
    """A zip holds one stack: the only element that holds more is a room, and loading that clears the table."""
    dpi = min(DPI, math.floor(INCH * math.sqrt(_MOST_PIXELS / math.prod(pack.size))))
    pixels, blank = pixels_of(pack.size, dpi), pack.blank
    shots = shoot(Shot(face or blank, pixels, dpi) for kind in pack.kinds for face in (kind.front, kind.back))
    pngs = {shot.face: data for shot, data in shots.items()}
    piles, names = sort_piles(pack), Names()
    whole = _stack(pack.title, [kind for pile in piles for kind in pile.kinds], pngs, blank)
    files = [File(f"{file_stem(pack.id)}.zip", whole, how="the whole pack as one stack")]
    for pile in piles if len(piles) > 1 else ():
        data = _stack(pile.name, pile.kinds, pngs, blank)
        files.append(File(names.take("piles", pile.label, ".zip"), data, how=f"one pile of {pile.total}"))
    choice = "the whole pack, or each pile," if len(piles) > 1 else "the zip"
    return Parcel(files, [f"Drop {choice} on the table, without unzipping it.", *blank_backs(pack)])


def _stack(name: str, kinds: Sequence[Kind], pngs: Mapping[Frame, bytes], blank: Frame) -> bytes:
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
        card = Element("card", _ON_TABLE, state=str(int(face_down(kind))))
        _describe(card, images, {"name": kind.name, "size": size})
        root.extend([card] * kind.card.count)
    # Entries load in order, so the pictures are there by the time that the cards appear.
    files["data.xml"] = tostring(stack, "utf-8", xml_declaration=True)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file, content in files.items():
            # The date is 1980 and the system is fixed, so the bytes depend on neither.
            entry = zipfile.ZipInfo(file)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED if file == "data.xml" else zipfile.ZIP_STORED)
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
