"""JPEG's container: checked for missing data, and passed on without recompression where it is plain."""

from cardgen.model.frame import Raster
from cardgen.picture.decode import colour_transform, opened, orientation
from cardgen.picture.faults import damaged
from cardgen.picture.png import raster

_SCAN, _END = 0xDA, b"\xff\xd9"
# Camera notes (a location, perhaps), thumbnails, profiles and comments. APP0 and APP14 say how colour is coded.
_NOTES = {*range(0xE1, 0xEE), 0xEF, 0xFE}
_HUFFMAN_FRAMES = {0xC0, 0xC1, 0xC2}


def checked_jpeg(data: bytes) -> Raster | None:
    """The file as a raster, or None if it must be decoded first."""
    segments, at = [data[:2]], 2
    while (at := data.find(b"\xff", at)) >= 0 and at + 4 < len(data) and data[at + 1] != _SCAN:
        if data[at + 1] in (0, 0xFF):
            at += 1
            continue
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if data[at + 1] not in _NOTES:
            segments.append(data[at:end])
        at = end
    if at < 0 or (end := data.find(_END, at)) < 0:
        raise damaged("it ends too soon")
    body = b"".join([*segments, data[at:end]])
    # Where data runs out, libjpeg paints grey and Pillow says nothing. Only then do extra bytes change the picture.
    if _thumbnail(body + _END) != _thumbnail(body + bytes(range(1, 255, 3)) + _END):
        raise damaged("part of the picture is missing")
    with opened(data, "jpeg") as image:
        usual = image.mode in ("L", "RGB") and any(segment[1] in _HUFFMAN_FRAMES for segment in segments)
        if usual and orientation(image) == 1 and not colour_transform(image.info.get("icc_profile"), image.mode):
            return raster(*image.size, image.mode == "L", "jpeg", body + _END)
    return None


def _thumbnail(data: bytes) -> bytes:
    with opened(data, "jpeg") as image:
        image.draft(None, (1, 1))
        return image.tobytes()
