"""PNG's container, read without Pillow: a PDF takes a plain PNG's data as it is."""

import hashlib
import struct
import zlib
from typing import Literal, NamedTuple

from cardgen.model.frame import Raster
from cardgen.model.limits import PIXELS
from cardgen.picture.faults import damaged

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_SAMPLES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# The first column, first row and the steps between them, in each pass of an interlaced file.
_ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def raster(width: int, height: int, grey: bool, encoding: Literal["png", "jpeg"], data: bytes) -> Raster:
    digest = hashlib.sha256(f"{width} {height} {grey}".encode() + data).hexdigest()[:32]
    return Raster(digest, width, height, 1 if grey else 3, encoding, data)


class Png(NamedTuple):
    width: int
    height: int
    depth: int
    colour_type: int
    interlaced: bool
    stream: bytes
    chunks: dict[bytes, bytes]

    @property
    def plain(self) -> bool:
        simple = self.depth == 8 and self.colour_type in (0, 2) and not self.interlaced
        return simple and not self.gamma and not self.chunks.keys() & {b"tRNS", b"iCCP", b"eXIf"}

    @property
    def gamma(self) -> float | None:
        """The power that brings the levels to sRGB's, if they are far from it, as in a renderer's linear output."""
        stated = int.from_bytes(self.chunks.get(b"gAMA", b"")[:4]) / 100_000
        if not stated or abs(stated * 2.2 - 1) < 0.05 or self.chunks.keys() & {b"sRGB", b"iCCP"}:
            return None
        return 1 / (stated * 2.2)

    def raster(self) -> Raster:
        return raster(self.width, self.height, self.colour_type == 0, "png", self.stream)

    def check_rows(self) -> None:
        """Decoders, Pillow among them, fill missing rows with black and carry on."""
        inflater, pending = zlib.decompressobj(), self.stream
        try:
            for x, y, across, down in _ADAM7 if self.interlaced else ((0, 0, 1, 1),):
                columns = len(range(x, self.width, across))
                stride = 1 + (columns * self.depth * _SAMPLES[self.colour_type] + 7) // 8
                left = stride * len(range(y, self.height, down)) if columns else 0
                while left:
                    wanted = min(left, stride * (1 + 4_000_000 // stride))
                    rows = inflater.decompress(pending, wanted)
                    if len(rows) < wanted or max(rows[::stride]) > 4:
                        raise damaged("rows of pixels are missing or garbled")
                    pending, left = inflater.unconsumed_tail, left - wanted
            if inflater.decompress(pending, 1) or not inflater.eof:
                raise damaged("the pixels do not match the stated size")
        except zlib.error:
            raise damaged("the pixels cannot be unpacked") from None


def split_png(data: bytes) -> Png:
    chunks: dict[bytes, bytes] = {}
    stream = []
    at = len(SIGNATURE)
    while b"IEND" not in chunks:
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if end + 4 > len(data):
            raise damaged("it ends too soon")
        kind, body = data[at + 4 : at + 8], data[at + 8 : end]
        if zlib.crc32(body, zlib.crc32(kind)) != int.from_bytes(data[end : end + 4]):
            raise damaged("a checksum is wrong")
        if kind == b"IDAT":
            stream.append(body)
        else:
            chunks.setdefault(kind, body)
        at = end + 4
    if len(chunks.get(b"IHDR", b"")) != 13:
        raise damaged("it has no header")
    width, height, depth, colour_type, method, interlace = struct.unpack(">IIBBHB", chunks[b"IHDR"])
    if not width or not height or depth not in (1, 2, 4, 8, 16) or colour_type not in _SAMPLES or method:
        raise damaged("its header makes no sense")
    if colour_type == 3 and b"PLTE" not in chunks:
        raise damaged("it has no palette")
    PIXELS.check(width * height)
    return Png(width, height, depth, colour_type, bool(interlace), b"".join(stream), chunks)
