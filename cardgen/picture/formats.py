"""Bitmap files before they are decoded. A PDF takes the data of a simple PNG or JPEG as it is."""

import hashlib
import re
import struct
import zlib
from typing import Literal

from cardgen.model.frame import Raster
from cardgen.picture.faults import damaged, unreadable
from cardgen.runtime.messages import msg

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PART_MISSING = msg("part of the picture is missing")
_SIGNATURES = {
    "png": PNG_SIGNATURE,
    "jpeg": rb"\xff\xd8\xff",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftyp(....){0,8}avi[fs]",
    "heif": rb"....ftyp(....){0,8}(hei[cxms]|hev[cx]|m[is]f1)",
    "gif": rb"GIF8[79]a",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "tiff": rb"II[*+]\0|MM\0[*+]",
    "psd": rb"8BPS",
}
_SAMPLES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# The first column, first row and the steps between them, in each pass of an interlaced file.
_ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))
_END = b"\xff\xd9"
_SCAN, _HUFFMAN, _PROGRESSIVE, _APP0 = 0xDA, 0xC4, 0xC2, 0xE0
_HEADERS = {0xC0, 0xC1, _PROGRESSIVE}
# Camera notes (a location, perhaps), thumbnails, profiles and comments. APP0 and APP14 say how colour is coded.
_NOTES = {*range(0xE1, 0xEE), 0xEF, 0xFE}
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_MOST_SEGMENTS = 10_000


def bitmap_format(data: bytes) -> str:
    """What a file's first bytes say that it is: a key of `_SIGNATURES`, or nothing."""
    if data.startswith((b"<?xml", b"<svg")):
        # A game of drawings need not compile the patterns.
        return ""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    return ""


def raster(width: int, height: int, channels: int, encoding: Literal["png", "jpeg"], data: bytes) -> Raster:
    digest = hashlib.sha256(f"{width} {height} {channels == 1}".encode() + data).hexdigest()[:32]
    return Raster(digest, width, height, channels, encoding, data)


class Png:
    """`annotated` says that it may need turning, or a change of colours."""

    def __init__(self, data: bytes) -> None:
        # The body of the first chunk of each kind.
        self.bodies: dict[bytes, bytes] = {}
        # Text is left out, since it can be more than a decoder allows.
        self._chunks = []
        at = len(PNG_SIGNATURE)
        while b"IEND" not in self.bodies:
            end = at + 12 + int.from_bytes(data[at : at + 4])
            if end > len(data):
                raise damaged(msg("it ends too soon"))
            chunk, at = data[at:end], end
            if chunk[4:8] not in (b"tEXt", b"zTXt", b"iTXt"):
                self.bodies.setdefault(chunk[4:8], chunk[8:-4])
                self._chunks.append(chunk)
        header = struct.unpack_from(">IIBBH?", self.bodies.get(b"IHDR", b"") + bytes(13))
        self.width, self.height, self.depth, self.colour_type, methods, self._interlaced = header
        if methods or self.colour_type not in _SAMPLES or not self.width * self.height * self.depth:
            raise unreadable("PNG")
        self.annotated = b"iCCP" in self.bodies or b"eXIf" in self.bodies

    @property
    def simple(self) -> bool:
        opaque = self.colour_type in (0, 2) and b"tRNS" not in self.bodies
        return opaque and self.depth == 8 and not self._interlaced and not self.gamma

    @property
    def gamma(self) -> float | None:
        """The power that brings the levels to sRGB's, if they are far from it, as in a renderer's linear output."""
        stated = int.from_bytes(self.bodies.get(b"gAMA", b"")[:4]) / 100_000
        if not stated or abs(stated * 2.2 - 1) < 0.05 or self.bodies.keys() & {b"sRGB", b"iCCP"}:
            return None
        return 1 / (stated * 2.2)

    def bare(self) -> bytes:
        return b"".join([PNG_SIGNATURE, *self._chunks])

    def raster(self) -> Raster:
        return raster(self.width, self.height, _SAMPLES[self.colour_type], "png", self._stream())

    def _stream(self) -> bytes:
        return b"".join(chunk[8:-4] for chunk in self._chunks if chunk[4:8] == b"IDAT")

    def check(self) -> None:
        """Decoders, Pillow among them, fill missing rows or a missing palette with black and carry on."""
        if any(zlib.crc32(chunk[4:-4]) != int.from_bytes(chunk[-4:]) for chunk in self._chunks):
            raise unreadable("PNG")
        if self.colour_type == 3 and b"PLTE" not in self.bodies:
            raise damaged(msg("it has no palette"))
        inflater, pending = zlib.decompressobj(), self._stream()
        try:
            for x, y, across, down in _ADAM7 if self._interlaced else ((0, 0, 1, 1),):
                columns = len(range(x, self.width, across))
                stride = 1 + (columns * self.depth * _SAMPLES[self.colour_type] + 7) // 8
                left = stride * len(range(y, self.height, down)) if columns else 0
                while left:
                    # Small pieces are quickest, but each copies all that is still packed.
                    wanted = min(left, stride * (1 + (30_000 + len(pending) // 4) // stride))
                    rows = inflater.decompress(pending, wanted)
                    if len(rows) < wanted or max(rows[::stride]) > 4:
                        raise damaged(msg("rows of pixels are missing or garbled"))
                    pending, left = inflater.unconsumed_tail, left - wanted
            if inflater.decompress(pending, 1) or not inflater.eof:
                raise damaged(msg("the pixels do not match the stated size"))
        except zlib.error:
            raise damaged(msg("the pixels cannot be unpacked")) from None


class Jpeg:
    """Up to the end of the first picture. `annotated` says that it may need turning, or a change of colours."""

    def __init__(self, data: bytes) -> None:
        # Each marker with what follows it. A scan includes its coded data.
        self._segments: list[bytes] = []
        marker = _MARKER.search(data, 2)
        while marker and marker[0] != _END and len(self._segments) < _MOST_SEGMENTS:
            start = marker.start()
            end = start + 2 + max(2, int.from_bytes(data[start + 2 : start + 4]))
            marker = _MARKER.search(data, end)
            if marker and data[start + 1] == _SCAN:
                end = marker.start()
            self._segments.append(data[start:end])
        if not marker or marker[0] != _END:
            raise damaged(msg("it ends too soon"))
        self._header = next((segment for segment in self._segments if segment[1] in _HEADERS), b"")
        self.annotated = any(segment.startswith((b"Exif\0", b"ICC_PROFILE\0"), 4) for segment in self._segments)

    @property
    def simple(self) -> bool:
        has_tables = any(segment[1] == _HUFFMAN for segment in self._segments)
        return has_tables and self._header[4:5] == b"\x08" and self._header[9:10] in (b"\1", b"\3")

    def bare(self, padding: bytes = b"") -> bytes:
        kept = [_without_thumbnail(segment) for segment in self._segments if segment[1] not in _NOTES]
        return b"".join([b"\xff\xd8", *kept, padding, _END])

    def raster(self) -> Raster:
        height, width, channels = struct.unpack_from(">HHB", self._header, 5)
        return raster(width, height, channels, "jpeg", self.bare())

    def check(self) -> None:
        """Decoders say nothing of a missing scan. Every channel needs all 64 coefficients, to their last bit."""
        missing = {(channel, index) for channel in self._header[10::3] for index in range(64)}
        for scan in self._segments:
            if scan[1] != _SCAN or not missing:
                continue
            end = 2 + int.from_bytes(scan[2:4])
            first, last, bits = 0, 63, 0
            if self._header[1] == _PROGRESSIVE:
                first, last, bits = scan[end - 3 : end].ljust(3, b"\xff")
            if not bits & 15:
                missing -= {(channel, index) for channel in scan[5 : end - 3 : 2] for index in range(first, last + 1)}
        if missing:
            raise damaged(PART_MISSING)


def _without_thumbnail(segment: bytes) -> bytes:
    """It may show the photograph as it was before it was cropped."""
    if segment[1] != _APP0:
        return segment
    return b"\xff\xe0\0\x10" + segment[4:16].ljust(14, b"\0") if segment.startswith(b"JFIF\0", 4) else b""
