"""PNG's container: a PDF takes a simple PNG's data as it is."""

import hashlib
import struct
import zlib
from typing import Literal, NamedTuple

from cardgen.model.frame import Raster
from cardgen.picture.faults import damaged
from cardgen.runtime.messages import msg

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_SAMPLES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# The first column, first row and the steps between them, in each pass of an interlaced file.
_ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def raster(width: int, height: int, channels: int, encoding: Literal["png", "jpeg"], data: bytes) -> Raster:
    digest = hashlib.sha256(f"{width} {height} {channels == 1}".encode() + data).hexdigest()[:32]
    return Raster(digest, width, height, channels, encoding, data)


class Png(NamedTuple):
    width: int
    height: int
    depth: int
    colour_type: int
    interlaced: bool
    stream: bytes
    chunks: dict[bytes, bytes]
    # The file without its text, which can be more than a decoder allows.
    bare: bytes

    @property
    def simple(self) -> bool:
        opaque = self.colour_type in (0, 2) and b"tRNS" not in self.chunks
        return opaque and self.depth == 8 and not self.interlaced and not self.gamma

    @property
    def annotated(self) -> bool:
        """Whether it may need turning, or a change of colours."""
        return b"iCCP" in self.chunks or b"eXIf" in self.chunks

    @property
    def gamma(self) -> float | None:
        """The power that brings the levels to sRGB's, if they are far from it, as in a renderer's linear output."""
        stated = int.from_bytes(self.chunks.get(b"gAMA", b"")[:4]) / 100_000
        if not stated or abs(stated * 2.2 - 1) < 0.05 or self.chunks.keys() & {b"sRGB", b"iCCP"}:
            return None
        return 1 / (stated * 2.2)

    def raster(self) -> Raster:
        return raster(self.width, self.height, _SAMPLES[self.colour_type], "png", self.stream)

    def check(self) -> None:
        """Decoders, Pillow among them, fill missing rows or a missing palette with black and carry on."""
        if self.colour_type == 3 and b"PLTE" not in self.chunks:
            raise damaged(msg("it has no palette"))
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
                        raise damaged(msg("rows of pixels are missing or garbled"))
                    pending, left = inflater.unconsumed_tail, left - wanted
            if inflater.decompress(pending, 1) or not inflater.eof:
                raise damaged(msg("the pixels do not match the stated size"))
        except zlib.error:
            raise damaged(msg("the pixels cannot be unpacked")) from None


def split_png(data: bytes) -> Png:
    chunks: dict[bytes, bytes] = {}
    stream, kept = [], [SIGNATURE]
    at = len(SIGNATURE)
    while b"IEND" not in chunks:
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if end > len(data):
            raise damaged(msg("it ends too soon"))
        kind, body = data[at + 4 : at + 8], data[at + 8 : end - 4]
        chunks.setdefault(kind, body)
        if kind == b"IDAT":
            stream.append(body)
        if kind not in (b"tEXt", b"zTXt", b"iTXt"):
            kept.append(data[at:end])
        at = end
    width, height, depth, colour_type, interlaced = struct.unpack_from(">IIBB2x?", chunks.get(b"IHDR", b"") + bytes(13))
    return Png(width, height, depth, colour_type, interlaced, b"".join(stream), chunks, b"".join(kept))
