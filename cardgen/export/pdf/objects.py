"""Numbered objects in a ReportLab file.

ReportLab's canvas is not used: its text splits fonts into 256-glyph parts and misreports 𠮷, and its forms lose
transparency.
"""

import hashlib
import zlib

from reportlab.pdfbase.pdfdoc import PDFDocument, PDFObject, PDFObjectReference


class _Stream(PDFObject):  # type: ignore[misc]
    """Joined only as it is written, so that a deck's photographs are not all held once more."""

    def __init__(self, *parts: bytes) -> None:
        self._parts = parts

    def format(self, _document: object) -> bytes:
        return b"".join(self._parts)


class Objects:
    def __init__(self) -> None:
        self._file = PDFDocument(invariant=1, pdfVersion=(1, 7))
        self._file.signature = hashlib.md5(usedforsecurity=False)

    def reserve(self) -> str:
        """A reference to an object that `put` fills later."""
        reference = f"{self._file.objectcounter + 1} 0 R"
        self._file.Reference(b"null", reference)
        return reference

    def put(self, reference: str, body: str | bytes) -> str:
        data = body.encode("ascii") if isinstance(body, str) else body
        self._file.idToObject[reference] = data
        self._file.signature.update(data[-256:])
        return reference

    def add(self, body: str | bytes) -> str:
        return self.put(self.reserve(), body)

    def stream(self, data: bytes, entries: str = "", *, packed: bool = False) -> str:
        if not packed:
            data, entries = zlib.compress(data), f"{entries}/Filter/FlateDecode"
        head, tail = f"<<{entries}/Length {len(data)}>>\nstream\n".encode("ascii"), b"\nendstream"
        # `add` signs the file with the object's last bytes.
        reference = self.add(head + data[-256:] + tail)
        self._file.idToObject[reference] = _Stream(head, data, tail)
        return reference

    def finish(self, catalog: str, info: str) -> bytes:
        self._file.Catalog, self._file.info = PDFObjectReference(catalog), PDFObjectReference(info)
        return bytes(self._file.format())


def number(value: float) -> str:
    """PDF has no exponents, and a thousandth of a point is finer than any printer."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


def string(text: str) -> str:
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"
