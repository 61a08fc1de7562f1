"""Numbered objects in a ReportLab file.

ReportLab's canvas is not used: its text splits fonts into 256-glyph parts and misreports 𠮷, and its forms lose
transparency.
"""

import hashlib
import zlib

from reportlab.pdfbase.pdfdoc import (
    PDFCrossReferenceTable,
    PDFDocument,
    PDFFile,
    PDFIndirectObject,
    PDFObjectReference,
    PDFTrailer,
)

from cardgen.runtime.spool import Data

_END = b"\nendstream"


class Objects:
    def __init__(self, version: tuple[int, int]) -> None:
        self._version = version
        self._file = PDFDocument(invariant=1, pdfVersion=version)
        self._streams: dict[str, tuple[bytes, Data]] = {}
        self._file.signature = hashlib.md5(usedforsecurity=False)

    @property
    def signature(self) -> bytes:
        """A digest of the objects so far."""
        return bytes(self._file.signature.digest())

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

    def stream(self, data: Data, entries: str = "", *, packed: bool = False) -> str:
        if not packed:
            data, entries = zlib.compress(bytes(data), 3), f"{entries}/Filter/FlateDecode"
        head = f"<<{entries}/Length {len(data)}>>\nstream\n".encode("ascii")
        # `add` signs the file with the object's last bytes.
        reference = self.add(head + bytes(data)[-256:] + _END)
        self._streams[reference] = head, data
        return reference

    def finish(self, catalog: str, info: str) -> list[Data]:
        """As ReportLab's `format`, which would join the parts, and so hold every photograph several times over."""
        document, file = self._file, PDFFile(self._version)
        names = list(document.numberToId.values())
        for count, name in enumerate(names, 1):
            document.idToOffset[name] = file.offset
            if name not in self._streams:
                file.add(PDFIndirectObject(name, document.idToObject[name]).format(document))
                continue
            head, data = self._streams[name]
            file.add(b"%d 0 obj\n%b" % (count, head))
            file.write(data)
            file.offset += len(data)
            file.add(_END + b"\nendobj\n")
        table = PDFCrossReferenceTable()
        table.addsection(0, names)
        start = file.add(table.format(document))
        root, about = PDFObjectReference(catalog), PDFObjectReference(info)
        file.add(PDFTrailer(start, len(names) + 1, Root=root, Info=about, ID=document.ID()).format(document))
        return list(file.strings)


def number(value: float) -> str:
    """PDF has no exponents, and a thousandth of a point is finer than any printer."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


def string(text: str) -> str:
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"
