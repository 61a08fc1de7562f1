"""What the readers of workbooks share: a zip of XML to read from, and cells to fill, both within the limits."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import beat
from cardgen.tables.sheet import CellPicture, Rows, Sheet, Unclear

MOST_COLUMNS = 16_384
_CHUNK = 1 << 20
# A cell with only a style, and a row of none but those. Shading a sheet to its end writes millions of them.
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*+(?<=/)>')
_EMPTY_ROW = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)')


class Cells:
    """Gathers a sheet's cells, within the limits. Rows and columns count from 0."""

    def __init__(self) -> None:
        self._rows: Rows = []
        self._merges: list[tuple[int, int, int, int]] = []
        self._width = self._characters = 0
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.pictures: dict[tuple[int, int], CellPicture] = {}

    def put(self, row: int, column: int, text: str) -> None:
        if not text:
            return
        if row < 0 or column < 0:
            raise ValueError("a cell before the first")
        # One long string, named by many cells, is as large as its copies.
        self._characters += len(text)
        limits.UNPACKED.check(self._characters)
        if row >= len(self._rows) or column >= self._width:
            beat()
            self._width = max(self._width, column + 1)
            limits.TABLE_CELLS.check(max(len(self._rows), row + 1) * self._width)
            self._rows += [[] for _ in range(row + 1 - len(self._rows))]
        cells = self._rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        if (top, left) != (bottom, right):
            self._merges.append((top, left, bottom, right))

    def sheet(self, place: Place) -> Sheet:
        message, hint = msg("this cell is merged with others"), msg("unmerge it, and give each cell its own value")
        merged = 0
        for top, left, bottom, right in self._merges:
            rows, end = self._rows[top : bottom + 1], min(right + 1, self._width)
            merged += len(rows) * max(1, end - left)
            limits.TABLE_CELLS.check(merged)
            if rows and any(rows[0][left : left + 1]):
                for cells in rows:
                    cells += [""] * (end - len(cells))
                    cells[left:end] = [Unclear(text, message, hint) for text in cells[left:end]]
        return Sheet(self._rows, place, "", False, self.hidden_rows, self.hidden_columns, pictures=self.pictures)


class Tab(NamedTuple):
    """A workbook's sheet, which is parsed only if it is wanted."""

    title: str
    hidden: bool
    fill: Callable[[Cells], None]

    def read(self, place: Place) -> Sheet:
        self.fill(cells := Cells())
        return cells.sheet(place)


class Package:
    """The zip that an xlsx or ods workbook is."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {entry.filename.replace("\\", "/").lower(): entry for entry in self._zip.infolist()}
        self._unpacked = self._passed = 0

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """Each as it ends. Tags lose their namespace, which is all that Excel's "Strict" files do otherwise."""
        for _, element in iterparse(io.BytesIO(self._xml(part))):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element

    def links(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by id. The package's own are those of the part ""."""
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))[1:]
            for link in self.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
            if link.attrib["Type"].endswith(f"/{kind}")
        }

    def linked(self, part: str, kind: str, otherwise: str = "") -> str:
        return next(iter(self.links(part, kind).values()), otherwise)

    def picture(self, part: str) -> CellPicture:
        """It is read only when it prints, long after the workbook was opened."""
        return CellPicture(part, lambda: self._picture(part))

    def _picture(self, part: str) -> bytes:
        try:
            entry = self.parts[part.lower()]
            limits.ASSET_FILE.check(entry.file_size)
            with self._open(entry) as file:
                return file.read(entry.file_size)
        except (KeyError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            message = msg("this cell's picture is damaged, or is only a link")
            raise Fault("picture", message, msg("insert the picture into the workbook again")) from None

    def _xml(self, part: str) -> bytes:
        """A part that is not there reads as empty XML."""
        entry = self.parts.get(part.lower())
        if not entry:
            return b"<none/>"
        kept: list[bytes] = []
        with self._open(entry) as file:
            while chunk := file.read(_CHUNK):
                # The heights of a short sheet's empty rows place its pictures.
                kept.append(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", chunk)) if kept else _EMPTY_CELL.sub(b"", chunk))
                self._unpacked += len(kept[-1])
                limits.UNPACKED.check(self._unpacked)
        xml = b"".join(kept)
        # Without its NUL bytes, UTF-16 can be searched too.
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise ValueError("a DOCTYPE could define entities")
        return xml

    def _open(self, entry: zipfile.ZipInfo) -> IO[bytes]:
        self._passed += entry.file_size
        limits.ZIP_FILE.check(self._passed)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only these two unpack a little at a time")
        return self._zip.open(entry)


def attributes_of(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def unsaved_formula() -> Unclear:
    hint = msg("open the file in a spreadsheet program, and save it again")
    return Unclear("=", msg("this formula has no saved result"), hint)
