"""JPEG's container: checked for missing data, and passed on without recompression where it is plain."""

import re
import struct

from cardgen.model.frame import Raster
from cardgen.model.limits import PIXELS
from cardgen.picture.faults import damaged
from cardgen.picture.png import raster

_SCAN, _END = 0xDA, b"\xff\xd9"
_QUANTISATION, _HUFFMAN = 0xDB, 0xC4
_BASELINE = {0xC0, 0xC1}
_PROGRESSIVE = 0xC2
# Camera notes (a location, perhaps), thumbnails, profiles and comments. APP0 and APP14 say how colour is coded.
_NOTES = {*range(0xE1, 0xEE), 0xEF, 0xFE}
_KNOWN = {*range(0xC0, 0xD0), *range(0xDA, 0xDE), *range(0xE0, 0xF0), 0xFE}
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def checked_jpeg(data: bytes) -> Raster | None:
    """The file as a raster, or None if it must be decoded first."""
    segments = _segments(data)
    body = b"".join([data[:2], *(segment for segment in segments if segment[1] not in _NOTES)])
    kinds = {segment[1] for segment in segments}
    header = next((segment for segment in segments if segment[1] in (*_BASELINE, _PROGRESSIVE)), b"")
    if not kinds >= {_SCAN, _QUANTISATION}:
        raise damaged("part of the picture is missing")
    depth, height, width, channels = struct.unpack(">BHHB", header[4:10].ljust(6, b"\0"))
    PIXELS.check(width * height)
    usual = depth == 8 and channels in (1, 3) and width * height > 0 and _HUFFMAN in kinds
    if usual:
        _check_scans(header, [segment for segment in segments if segment[1] == _SCAN], width * height)
    if not usual or any(segment[4:].startswith((b"Exif\0", b"ICC_PROFILE\0")) for segment in segments):
        usual = _prints_as_stored(data, body) and usual
    return raster(width, height, channels == 1, "jpeg", body + _END) if usual else None


def _segments(data: bytes) -> list[bytes]:
    """Each marker with what follows it, up to the end of the first picture. A scan includes its coded data."""
    segments: list[bytes] = []
    at = 2
    while (marker := _MARKER.search(data, at)) and marker[0] != _END:
        start = marker.start()
        at = start + 2 + max(2, int.from_bytes(data[start + 2 : start + 4]))
        if marker[0][1] not in _KNOWN or len(segments) > 10_000:
            raise damaged("part of the picture is garbled")
        if marker[0][1] == _SCAN and (following := _MARKER.search(data, at)):
            at = following.start()
        segments.append(data[start:at])
    if not marker:
        raise damaged("it ends too soon")
    return segments


def _check_scans(header: bytes, scans: list[bytes], pixels: int) -> None:
    """Every channel needs all 64 coefficients to their last bit, and a block of 64 pixels takes at least one bit."""
    missing = {(channel, index) for channel in header[10::3] for index in range(64)}
    for scan in scans:
        end = 2 + int.from_bytes(scan[2:4])
        first, last, bits = scan[end - 3 : end].ljust(3, b"\xff") if header[1] == _PROGRESSIVE else (0, 63, 0)
        if not bits & 15:
            missing -= {(channel, index) for channel in scan[5 : end - 3 : 2] for index in range(first, last + 1)}
    if missing or len(header) != 10 + 3 * header[9] or 8 * sum(map(len, scans)) < pixels / 64:
        raise damaged("part of the picture is missing")


def _prints_as_stored(data: bytes, body: bytes) -> bool:
    from cardgen.picture.decode import colour_transform, opened, orientation

    def thumbnail(padding: bytes) -> bytes:
        with opened(body + padding + _END, "jpeg") as image:
            image.draft(None, (1, 1))
            return image.tobytes()

    # Where data runs out, libjpeg paints grey and Pillow says nothing. Only then do extra bytes change the picture.
    if thumbnail(b"") != thumbnail(bytes(range(1, 255, 3))):
        raise damaged("part of the picture is missing")
    with opened(data, "jpeg") as image:
        return orientation(image) == 1 and not colour_transform(image.info.get("icc_profile"), image.mode)
