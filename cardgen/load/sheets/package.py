"""The zip file that holds an xlsx or ods workbook, unpacked within a limit."""

import io
import zipfile
from typing import IO, Any

from cardgen.model import limits

# Excel's "Strict Open XML" is the same XML under other names.
_STRICT_NAMES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}


class Package(zipfile.ZipFile):
    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._parts = {entry.filename.replace("\\", "/").lower(): entry for entry in self.infolist()}
        self._unpacked = 0

    def has(self, name: str) -> bool:
        return name.lower() in self._parts

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        entry = self._parts[name.lower()]
        self._unpacked += entry.file_size
        limits.UNPACKED.check(self._unpacked)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only these two unpack a little at a time")
        with super().open(entry) as file:
            xml = file.read(entry.file_size)
        # Without its NUL bytes, UTF-16 can be searched too.
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise ValueError("a DOCTYPE could define entities")
        for strict, usual in _STRICT_NAMES.items():
            xml = xml.replace(strict, usual)
        return io.BytesIO(xml)
