"""JPEG's container: a PDF takes a simple JPEG as it is, less its camera notes."""

import re
import struct
from typing import NamedTuple

from cardgen.model.frame import Raster
from cardgen.picture.faults import damaged
from cardgen.picture.png import raster
from cardgen.runtime.messages import msg

PART_MISSING = msg("part of the picture is missing")
END = b"\xff\xd9"
_SCAN, _HUFFMAN, _PROGRESSIVE, _APP0 = 0xDA, 0xC4, 0xC2, 0xE0
_HEADERS = {0xC0, 0xC1, _PROGRESSIVE}
# Camera notes (a location, perhaps), thumbnails, profiles and comments. APP0 and APP14 say how colour is coded.
_NOTES = {*range(0xE1, 0xEE), 0xEF, 0xFE}
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_MOST_SEGMENTS = 10_000


class Jpeg(NamedTuple):
    """`segments` are the markers, each with what follows it. A scan includes its coded data."""

    segments: list[bytes]
    header: bytes

    @property
    def simple(self) -> bool:
        has_tables = any(segment[1] == _HUFFMAN for segment in self.segments)
        return has_tables and self.header[4:5] == b"\x08" and self.header[9:10] in (b"\1", b"\3")

    @property
    def annotated(self) -> bool:
        """Whether it may need turning, or a change of colours."""
        return any(segment.startswith((b"Exif\0", b"ICC_PROFILE\0"), 4) for segment in self.segments)

    def bare(self, padding: bytes = b"") -> bytes:
        kept = [_without_thumbnail(segment) for segment in self.segments if segment[1] not in _NOTES]
        return b"".join([b"\xff\xd8", *kept, padding, END])

    def raster(self) -> Raster:
        height, width, channels = struct.unpack_from(">HHB", self.header, 5)
        return raster(width, height, channels, "jpeg", self.bare())

    def check(self) -> None:
        """Decoders say nothing of a missing scan. Every channel needs all 64 coefficients, to their last bit."""
        missing = {(channel, index) for channel in self.header[10::3] for index in range(64)}
        for scan in self.segments:
            if scan[1] != _SCAN or not missing:
                continue
            end = 2 + int.from_bytes(scan[2:4])
            first, last, bits = 0, 63, 0
            if self.header[1] == _PROGRESSIVE:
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


def split_jpeg(data: bytes) -> Jpeg:
    """Up to the end of the first picture."""
    segments: list[bytes] = []
    marker = _MARKER.search(data, 2)
    while marker and marker[0] != END and len(segments) < _MOST_SEGMENTS:
        start = marker.start()
        end = start + 2 + max(2, int.from_bytes(data[start + 2 : start + 4]))
        marker = _MARKER.search(data, end)
        if marker and data[start + 1] == _SCAN:
            end = marker.start()
        segments.append(data[start:end])
    if not marker or marker[0] != END:
        raise damaged(msg("it ends too soon"))
    return Jpeg(segments, next((segment for segment in segments if segment[1] in _HEADERS), b""))
