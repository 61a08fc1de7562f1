"""The finished picture that Photoshop stores after a file's layers.

Pillow reads the rest of the header, but takes any fourth channel for transparency, and misreads a file with five.
"""

import struct

from PIL import Image, ImageChops

from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_MODES = {1: "L", 3: "RGB", 4: "CMYK", 8: "L"}
_VERSION_INFO = 1057


def check_header(data: bytes) -> None:
    version, depth, mode = struct.unpack_from(">4xH16xHH", data)
    if version != 1 or depth != 8 or mode not in _MODES:
        message = msg("only an 8-bit PSD file in RGB, CMYK or grey can be read")
        raise Fault("picture", message, msg("change its mode in Photoshop, or export it as PNG or TIFF"))


def composite(data: bytes, opened: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    """Its colours, and its transparency if it has any."""
    if any(key == _VERSION_INFO and body[4:5] == b"\0" for key, _, body in getattr(opened, "resources", ())):
        hint = msg("save it again with Maximize Compatibility, or export it as PNG or TIFF")
        raise Fault("picture", msg("it was saved with no picture that other programs can read"), hint)
    channels, height, width, mode_number = struct.unpack_from(">12xHII2xH", data)
    mode = _MODES[mode_number]
    at = 26
    # The palette, the resources and the layers each start with their length.
    for _ in range(3):
        section = memoryview(data)[at + 4 : at + 4 + int.from_bytes(data[at : at + 4])]
        at += 4 + len(section)
    # A negative count of layers says that the first extra channel is transparency, and not a saved selection.
    clear = channels > len(mode) and any(section[:4]) and int.from_bytes(section[4:6], signed=True) < 0
    bands = _bands(data, at, (width, height), channels, len(mode) + clear)
    alpha = bands.pop() if clear else None
    if alpha:
        bands = [_without_white(band, alpha) for band in bands]
    if mode == "CMYK":
        bands = [ImageChops.invert(band) for band in bands]
    return Image.merge(mode, bands), alpha


def _bands(data: bytes, at: int, size: tuple[int, int], channels: int, wanted: int) -> list[Image.Image]:
    width, height = size
    decoder = ("raw", "packbits")[int.from_bytes(data[at : at + 2])]
    at += 2
    lengths = [width * height] * channels
    if decoder == "packbits":
        rows = struct.unpack_from(f">{channels * height}H", data, at)
        lengths = [sum(rows[start : start + height]) for start in range(0, len(rows), height)]
        at += 2 * len(rows)
    bands = []
    for length in lengths[:wanted]:
        bands.append(Image.frombytes("L", size, data[at : at + length], decoder, "L"))
        at += length
    return bands


def _without_white(band: Image.Image, alpha: Image.Image) -> Image.Image:
    """Photoshop stores the picture as it looks on white, which would leave a pale fringe."""
    return ImageChops.invert(Image.merge("La", [ImageChops.invert(band), alpha]).convert("LA").getchannel("L"))
