"""The pictures of an xlsx workbook: those placed in cells, and those that float over them."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.tables.package import Package, attributes_of
from cardgen.tables.sheet import CellPicture

# Drawings are measured in EMU. A row's height is in points, and a column's width in characters of 7 pixels.
POINT = 12_700
CHARACTER = 7 * 9_525
# In thousandths of a percent. Less than this off one side is no crop that anyone meant.
_SLIVER = 2_000
_MOST_SPANNED = 1_000


class Axis(NamedTuple):
    """A sheet's rows or its columns, with the `sizes` of those that are not as `usual`."""

    tag: str
    usual: float
    sizes: Mapping[int, float]

    def middle(self, anchor: Element, extent: str) -> int:
        """The row or column that holds a picture's centre, since its edges often stray over the neighbours."""
        index, start = self._corner(anchor, "from")
        if anchor.find("to") is None:
            end = start + float(anchor.findall("ext")[0].attrib[extent])
        else:
            last, end = self._corner(anchor, "to")
            end += sum(self._size(each) for each in range(index, min(last, index + _MOST_SPANNED)))
        left = (start + end) / 2
        for each in range(index, index + _MOST_SPANNED):
            left -= self._size(each)
            if left < 0:
                return each
        return index

    def _corner(self, anchor: Element, corner: str) -> tuple[int, float]:
        return int(anchor.findtext(f"{corner}/{self.tag}", "0")), float(anchor.findtext(f"{corner}/{self.tag}Off", "0"))

    def _size(self, index: int) -> float:
        return self.sizes.get(index, self.usual)


def placed_pictures(package: Package, book: str) -> dict[str, CellPicture]:
    """By a cell's `vm`, which leads through the metadata and the rich values to a part."""
    values = list(package.elements(package.linked(book, "rdRichValue"), "rv"))
    if not values:
        return {}
    structures = list(package.elements(package.linked(book, "rdRichValueStructure"), "s"))
    list_part = package.linked(book, "richValueRel")
    links = package.links(list_part, "image")
    parts = [links.get(attributes_of(link)["id"], "") for link in package.elements(list_part, "rel")]
    [metadata] = package.elements(package.linked(book, "sheetMetadata"), "metadata")
    blocks = metadata.findall("futureMetadata[@name='XLRICHVALUE']//rvb")
    pictures = {}
    for number, record in enumerate(metadata.iterfind("valueMetadata/bk/rc"), 1):
        value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
        for key, entry in zip(structures[int(value.attrib["s"])], value.findall("v"), strict=False):
            if key.get("n") == "_rvRel:LocalImageIdentifier":
                part = parts[int(entry.text or "")]
                pictures[str(number)] = CellPicture(part, partial(package.picture, part))
    return pictures


def floating_pictures(
    package: Package, sheet: str, rows: Axis, columns: Axis
) -> Iterator[tuple[tuple[int, int], CellPicture]]:
    drawing = package.linked(sheet, "drawing")
    links = package.links(drawing, "image")
    seen = set()
    for anchor in package.elements(drawing, "twoCellAnchor", "oneCellAnchor"):
        for fill in anchor.iterfind(".//pic/blipFill"):
            part = links.get(attributes_of(fill.findall("blip")[0]).get("embed", ""))
            if not part or anchor.find("clientData[@fPrintsWithSheet='0']") is not None:
                continue
            cell = rows.middle(anchor, "cy"), columns.middle(anchor, "cx")
            read = partial(package.picture, part)
            if cell in seen:
                read = partial(_refuse, msg("two pictures lie over this cell"), msg("move or delete one of them"))
            elif any(
                float(side.rstrip("%")) > _SLIVER for crop in fill.iterfind("srcRect") for _, side in crop.items()
            ):
                hint = msg("in Excel, choose Compress Pictures, and delete the cropped areas")
                read = partial(_refuse, msg("this picture is cropped, but the workbook holds all of it"), hint)
            seen.add(cell)
            yield cell, CellPicture(part, read)


def _refuse(message: str, hint: str) -> bytes:
    raise Fault("table", message, hint)
