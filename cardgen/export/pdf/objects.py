"""Numbered objects in a ReportLab file, and the values in them. Millimetres become points here, and y turns upward.

ReportLab's canvas is not used: its text splits fonts into 256-glyph parts and misreports 𠮷, and its forms lose
transparency.
"""

import hashlib
import zlib
from functools import lru_cache

from reportlab.pdfbase import pdfdoc

from cardgen.model.colours import Separated
from cardgen.model.frame import Colour
from cardgen.model.units import PT
from cardgen.runtime.spool import Data

POINTS = 1 / PT


class Objects:
    """`signature` is a digest of the objects so far, from which the file takes its identity."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._file = pdfdoc.PDFFile(version)
        self._streams: dict[str, Data] = {}
        self.signature = self._document.signature = hashlib.md5(usedforsecurity=False)

    def reserve(self) -> str:
        """A reference to an object that `put` fills later."""
        reference = f"{self._document.objectcounter + 1} 0 R"
        self._document.Reference(b"null", reference)
        return reference

    def put(self, reference: str, body: str) -> str:
        data = self._document.idToObject[reference] = body.encode("ascii")
        self.signature.update(data[-256:])
        return reference

    def add(self, body: str) -> str:
        return self.put(self.reserve(), body)

    def stream(self, data: Data, entries: str = "", *, packed: bool = False) -> str:
        if not packed:
            data, entries = zlib.compress(bytes(data), 3), f"{entries}/Filter/FlateDecode"
        reference = self.add(f"<<{entries}/Length {len(data)}>>")
        self._streams[reference] = data
        self.signature.update(bytes(data)[-256:])
        return reference

    def finish(self, catalog: str, info: str) -> list[Data]:
        """As ReportLab's `format`, which would join the parts, and so hold every photograph several times over."""
        document, file = self._document, self._file
        names = list(document.numberToId.values())
        for count, name in enumerate(names, 1):
            document.idToOffset[name] = file.offset
            if name in self._streams:
                file.add(b"%d 0 obj\n%b\nstream\n" % (count, document.idToObject[name]))
                file.write(self._streams[name])
                file.offset += len(self._streams[name])
                file.add(b"\nendstream\nendobj\n")
            else:
                file.add(pdfdoc.PDFIndirectObject(name, document.idToObject[name]).format(document))
        table = pdfdoc.PDFCrossReferenceTable()
        table.addsection(0, names)
        start = file.add(table.format(document))
        root, about = pdfdoc.PDFObjectReference(catalog), pdfdoc.PDFObjectReference(info)
        file.add(pdfdoc.PDFTrailer(start, len(names) + 1, Root=root, Info=about, ID=document.ID()).format(document))
        return list(file.strings)


def number(value: float) -> str:
    """PDF has no exponents, and a thousandth of a point is finer than any printer."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


def string(text: str) -> str:
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def point(x: float, y: float) -> str:
    # Subtracting, unlike negating, never gives -0.
    return f"{number(x * POINTS)} {number(0 - y * POINTS)}"


@lru_cache(maxsize=1024)
def colour(value: Colour, stroke: bool = False) -> str:
    if isinstance(value, Separated):
        if value.spot:
            return f"/{value.spot} CS 1 SCN" if stroke else f"/{value.spot} cs 1 scn"
        return f"{' '.join(map(number, value.inks))} {'K' if stroke else 'k'}"
    # A true grey goes out as grey, so that a printer uses its black ink alone.
    parts, operator = (value[:1], "g") if value[0] == value[1] == value[2] else (value, "rg")
    return " ".join([*(number(part / 255) for part in parts), operator.upper() if stroke else operator])
