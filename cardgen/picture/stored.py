"""The levels that a PSD or a plain TIFF stores, as one band for each channel. PDFium unpacks them.

Pillow takes any fourth channel of a PSD for transparency, and misreads a file with five. A browser reads neither.
"""

import struct
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pypdfium2

from cardgen.picture.faults import unreadable
from cardgen.picture.pdfium_drawing import PDFIUM
from cardgen.picture.pixels import INVERSE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import PIXELS
from cardgen.runtime.messages import msg

_PSD_MODES = {1: "L", 3: "RGB", 4: "CMYK", 8: "L"}
_PROFILE, _VERSION_INFO = 1039, 1057
_TIFF_MODES = {1: "L", 2: "RGB", 5: "CMYK"}
_FILTERS = {1: "", 5: "LZWDecode", 8: "FlateDecode", 32946: "FlateDecode", 32773: "RunLengthDecode"}
_TAG_TYPES = {1: "B", 3: "H", 4: "I", 7: "B"}


class Stored(NamedTuple):
    """`bands` gives one for each letter of `mode`, and then any alpha. The colours are blended with the `matte`."""

    size: tuple[int, int]
    mode: str
    profile: bytes
    bands: Callable[[], list[bytes]]
    matte: int | None = None


def read_psd(data: bytes) -> Stored:
    """The finished picture that Photoshop stores after the layers, as it looks on white."""
    version, channels, height, width, depth, kind = struct.unpack_from(">4xH6xHIIHH", data.ljust(26, b"\0"))
    if version != 1 or depth != 8 or kind not in _PSD_MODES:
        message = msg("only an 8-bit PSD file in RGB, CMYK or grey can be read")
        raise Fault("picture", message, msg("change its mode in Photoshop, or export it as PNG or TIFF"))
    PIXELS.check(width * height)
    mode, at, sections = _PSD_MODES[kind], 26, []
    # The palette, the resources and the layers each start with their length.
    for _ in range(3):
        sections.append(memoryview(data)[at + 4 : at + 4 + int.from_bytes(data[at : at + 4])])
        at += 4 + len(sections[-1])
    resources, layers = _resources(sections[1]), sections[2]
    if resources.get(_VERSION_INFO, b"")[4:5] == b"\0":
        hint = msg("save it again with Maximize Compatibility, or export it as PNG or TIFF")
        raise Fault("picture", msg("it was saved with no picture that other programs can read"), hint)
    packed = data[at : at + 2] == b"\0\1"
    start = at + 2 + packed * 2 * channels * height
    if not width * height or channels < len(mode) or start > len(data) or data[at : at + 2] > b"\0\1":
        raise unreadable("PSD")
    # A negative count of layers says that the first extra channel is transparency, and not a saved selection.
    clear = channels > len(mode) and int.from_bytes(layers[4:6], signed=True) < 0 and any(layers[:4])

    def bands() -> list[bytes]:
        parts, end = [], start
        for index in range(len(mode) + clear):
            length = sum(struct.unpack_from(f">{height}H", data, at + 2 + 2 * index * height)) if packed else 0
            end += length or width * height
            parts.append(data[end - (length or width * height) : end])
        levels = _unpacked(parts, "/Filter/RunLengthDecode") if packed else parts
        if any(len(band) != width * height for band in levels):
            raise unreadable("PSD")
        return [band.translate(INVERSE) if mode == "CMYK" and index < 4 else band for index, band in enumerate(levels)]

    return Stored((width, height), mode, resources.get(_PROFILE, b""), bands, 0 if mode == "CMYK" else 255)


def read_tiff(data: bytes) -> Stored | None:
    """None unless it is as painting programs save it: upright strips of grey, RGB or CMYK."""
    try:
        tags = _tags(data)
        (width,), (height,), (kind,), starts, lengths = (tags[tag] for tag in (256, 257, 262, 273, 279))
    except (KeyError, ValueError, struct.error):
        return None
    usual = {258: 1, 259: 1, 274: 1, 277: 1, 278: height, 284: 1, 317: 1, 338: 0, 339: 1}
    depth, packing, turn, samples, rows, planes, predictor, extra, numbers = (
        (tags.get(tag) or [value])[0] for tag, value in usual.items()
    )
    mode = _TIFF_MODES.get(kind, "")
    # PDF's predictor takes 16 bits with the high byte first.
    readable = depth == 8 or (depth == 16 and (predictor == 1 or data[:1] == b"M"))
    if not (mode and readable and packing in _FILTERS and turn == planes == numbers == 1 and samples >= len(mode)):
        return None
    PIXELS.check(width * height)
    step = samples * depth // 8

    def bands() -> list[bytes]:
        strips = [data[start : start + length] for start, length in zip(starts, lengths, strict=False)]
        if packing != 1:
            layout = f"/Predictor {predictor}/Colors {samples}/BitsPerComponent {depth}/Columns {width}"
            strips = _unpacked(strips, f"/Filter/{_FILTERS[packing]}/DecodeParms<<{layout}>>")
        levels = b"".join(strip[: rows * width * step] for strip in strips)[: height * width * step]
        if len(levels) < height * width * step:
            raise unreadable("TIFF")
        high = depth == 16 and data[:1] == b"I"
        return [levels[index * depth // 8 + high :: step] for index in range(min(samples, len(mode) + (extra > 0)))]

    return Stored((width, height), mode, bytes(tags.get(34675, ())), bands, 0 if extra == 1 else None)


def _resources(section: memoryview) -> dict[int, bytes]:
    found, at = {}, 0
    while at + 12 <= len(section):
        # Its name and its body are each padded to an even length.
        body = at + 10 + (section[at + 6] + 2) // 2 * 2
        length = int.from_bytes(section[body - 4 : body])
        found[int.from_bytes(section[at + 4 : at + 6])] = bytes(section[body : body + length])
        at = body + length + length % 2
    return found


def _tags(data: bytes) -> dict[int, tuple[int, ...]]:
    order = "<" if data[:1] == b"I" else ">"
    (start,) = struct.unpack_from(f"{order}I", data, 4)
    tags = {}
    for at in range(start + 2, start + 2 + 12 * min(200, *struct.unpack_from(f"{order}H", data, start)), 12):
        tag, kind, count, elsewhere = struct.unpack_from(f"{order}HHII", data, at)
        if kind in _TAG_TYPES and count < 5_000_000:
            layout = f"{order}{count}{_TAG_TYPES[kind]}"
            tags[tag] = struct.unpack_from(layout, data, elsewhere if struct.calcsize(layout) > 4 else at + 8)
    return tags


def _unpacked(parts: Sequence[bytes], entries: str) -> list[bytes]:
    """PDF packs streams in the same ways, so each part is handed over as a file that is attached to one."""
    names = "".join(f"({index:09})<</F(a)/EF<</F {index + 4} 0 R>>>>" for index in range(len(parts)))
    head = (
        f"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R/Names<</EmbeddedFiles<</Names[{names}]>>>>>>endobj\n"
        "2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n3 0 obj<</Type/Page/Parent 2 0 R>>endobj\n"
    )
    streams = [
        f"{index + 4} 0 obj<<{entries}/Length {len(part)}>>stream\n".encode() + part + b"\nendstream endobj\n"
        for index, part in enumerate(parts)
    ]
    try:
        with PDFIUM, pypdfium2.PdfDocument(b"".join([head.encode(), *streams, b"trailer<</Root 1 0 R>>"])) as document:
            return [bytes(document.get_attachment(index).get_data()) for index in range(len(parts))]
    except pypdfium2.PdfiumError:
        return [b""] * len(parts)
