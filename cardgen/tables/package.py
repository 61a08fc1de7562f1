"""The zip file of XML that an xlsx or ods workbook is, unpacked within a limit."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_CHUNK = 1 << 20
# A cell with only a style, and a row of none but those. Shading a sheet to its end writes millions of them.
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*+(?<=/)>')
_EMPTY_ROW = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)')


class Package:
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

    def picture(self, part: str) -> bytes:
        """It is read only when it prints, long after the workbook was opened."""
        try:
            entry = self.parts[part.lower()]
            limits.ASSET_FILE.check(entry.file_size)
            self._pass(entry.file_size)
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
        self._pass(entry.file_size)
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

    def _pass(self, size: int) -> None:
        self._passed += size
        limits.ZIP_FILE.check(self._passed)

    def _open(self, entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only these two unpack a little at a time")
        return self._zip.open(entry)


def attributes_of(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}
