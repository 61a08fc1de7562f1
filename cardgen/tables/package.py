"""The zip file of XML that an xlsx or ods workbook is, unpacked within a limit."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from cardgen.runtime import limits


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {entry.filename.replace("\\", "/").lower(): entry for entry in self._zip.infolist()}
        self._unpacked = 0

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """Each as it ends. Tags lose their namespace, which is all that Excel's "Strict" files do otherwise."""
        for _, element in iterparse(io.BytesIO(self._read(part))):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element

    def _read(self, part: str) -> bytes:
        """A part that is not there reads as empty XML."""
        entry = self.parts.get(part.lower())
        if not entry:
            return b"<none/>"
        self._unpacked += entry.file_size
        limits.UNPACKED.check(self._unpacked)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only these two unpack a little at a time")
        with self._zip.open(entry) as file:
            xml = file.read(entry.file_size)
        # Without its NUL bytes, UTF-16 can be searched too.
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise ValueError("a DOCTYPE could define entities")
        return xml


def attributes_of(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}
