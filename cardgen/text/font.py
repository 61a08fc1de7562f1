"""One font file: which characters it has, how wide they are, and subsets of it."""

import io
import re
import threading
import zlib
from collections.abc import Callable
from typing import Any

from cardgen.model.diagnostics import Fault

# Scripts whose letters join, stack or run right to left. Drawn one by one they would be wrong, so no font offers them.
NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
INVISIBLE = re.compile("[\xad\u200b-\u200d\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_RESTRICTED = 0x0002


class Advances(dict[str, float | None]):
    """Each character's width in ems, or None where the font lacks it. Filled on demand."""

    def __init__(self, measure: Callable[[int], float | None]) -> None:
        self._measure = measure

    def __missing__(self, char: str) -> float | None:
        usable = char >= " " and not "\x7f" <= char <= "\x9f" and not NEEDS_SHAPING.match(char)
        width = self[char] = self._measure(ord(char)) if usable else None
        return width


class Font:
    def __init__(self, data: bytes, file: str, index: int = 0) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._outlines: Any = None
        try:
            if _has_postscript_outlines(data, index):
                from cardgen.text.postscript import PostScriptFont

                self._outlines = PostScriptFont(data, index)
                _check_licence(self._outlines.rights)
                self._face = self._outlines
            else:
                self._face = _truetype(data, index)
            self.name = re.sub(r"[^A-Za-z0-9-]", "", self._face.name.decode("latin-1")) or "Font"
            self.ascent, self.descent = self._face.ascent / 1000, self._face.descent / 1000
        except Exception as error:  # The font libraries raise whatever a damaged file trips.
            raise self._unreadable(error) from error
        self.advances = Advances(self._measure)
        self._label = f"Font({self.name}, {index}, {len(data)}, {zlib.crc32(data[:4096])})"

    def __repr__(self) -> str:
        # The start of the file holds each table's checksum, so this tells two versions of a font apart.
        return self._label

    def _measure(self, code: int) -> float | None:
        return float(self._face.charWidths[code]) / 1000 if self._face.charToGlyph.get(code) else None

    def advance(self, char: str) -> float:
        return self.advances[char] or 0.0

    def subset(self, chars: str) -> tuple[bytes, list[int]]:
        codes = [ord(char) for char in chars]
        try:
            with self._lock:
                face = _truetype(self._outlines.as_truetype(codes), 0) if self._outlines else self._face
                data = face.makeSubset(codes)
        except Exception as error:
            raise self._unreadable(error) from error
        # ReportLab numbers a subset's glyphs in order of first use, after the missing-glyph box.
        numbers = {0: 0}
        return data, [numbers.setdefault(face.charToGlyph[code], len(numbers)) for code in codes]

    def _unreadable(self, error: Exception) -> Fault:
        hint = "use a whole TTF, TTC or OTF file whose licence allows embedding"
        return Fault("font", f"cannot use the font '{self._file}': {error}", hint)


def _truetype(data: bytes, index: int) -> Any:
    from reportlab.pdfbase.ttfonts import TTFontFile

    face = TTFontFile(io.BytesIO(data), subfontIndex=index)
    # ReportLab reads this flag, and embeds the font all the same.
    if "OS/2" in face.table:
        _check_licence(int.from_bytes(face.get_table("OS/2")[8:10]))
    return face


def _check_licence(rights: int) -> None:
    if rights == _RESTRICTED:
        raise ValueError("its licence forbids embedding")


def _has_postscript_outlines(data: bytes, index: int) -> bool:
    start = int.from_bytes(data[12 + 4 * index : 16 + 4 * index]) if data[:4] == b"ttcf" else 0
    return data[start : start + 4] == b"OTTO"
