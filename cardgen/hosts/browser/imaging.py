"""`Imaging` on the browser's decoders and resvg's WebAssembly build. web/site/imaging.js does the work."""

import hashlib
from pathlib import Path
from typing import Any

from cardgen.hosts.browser.parts import Needed, PartsNeeded
from cardgen.picture.faults import FLATTEN, damaged
from cardgen.picture.pixels import Header, Pixels
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

# Few browsers read these, so a refusal need not mean that the file is damaged.
_RARE = {"heif": "HEIC", "avif": "AVIF", "tiff": "TIFF", "psd": "PSD"}


class BitmapNeeded(Needed):
    """With at least `side` pixels along its longer side."""

    def __init__(self, data: bytes, side: int) -> None:
        self.data = data
        self.side = side


def bitmap_key(data: bytes) -> str:
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


class BrowserImaging:
    """`script` is the module imaging.js. Its null is falsy here."""

    def __init__(self, script: Any) -> None:
        self._script = script

    def inspect(self, data: bytes, kind: str) -> Header:
        size = self._script.sizeOf(bitmap_key(data))
        if not size:
            raise BitmapNeeded(data, 0)
        if size.width:
            return Header(size.width, size.height)
        if kind in _RARE:
            message = msg("this browser cannot read this {format} picture", format=_RARE[kind])
            raise Fault("picture", message, msg("save the picture as JPEG or PNG"))
        raise damaged(msg("it cannot be read as {format}", format=kind.upper()))

    def decode(self, data: bytes, kind: str, size: tuple[int, int], cmyk: bool = False) -> Pixels:
        self.inspect(data, kind)
        rgba = self._script.decode(bitmap_key(data), *size)
        if not rgba:
            raise BitmapNeeded(data, max(size))
        return self._as_pixels(rgba, size)

    def scaled(self, pixels: Pixels, size: tuple[int, int]) -> Pixels:
        return self._as_pixels(self._script.resized(pixels.data, len(pixels.mode), *pixels.size, *size), size)

    def _as_pixels(self, rgba: Any, size: tuple[int, int]) -> Pixels:
        pixels = Pixels(size, "RGBA", rgba.to_bytes())
        if pixels.data[3::4].count(255) == pixels.width * pixels.height:
            return Pixels(size, "RGB", self._script.onWhite(rgba, 4).to_bytes())
        return pixels

    def draw_svg(self, markup: str, fonts: list[str], apart: bool) -> Pixels:
        if not self._script.hasResvg():
            raise PartsNeeded("resvg.gz")
        drawn = self._script.drawSvg(markup, *(Path(font).read_bytes() for font in fonts))
        if drawn.why:
            raise Fault("svg", msg("it cannot be drawn ({why})", why=drawn.why[:120]), FLATTEN)
        return Pixels((drawn.width, drawn.height), "RGBA", drawn.rgba.to_bytes())

    def on_white(self, pixels: Pixels) -> Pixels:
        return Pixels(pixels.size, "RGB", self._script.onWhite(pixels.data, len(pixels.mode)).to_bytes())

    def contrast(self, pixels: Pixels, near: float, far: float) -> bytes:
        return bytes(self._script.contrast(pixels.data, *pixels.size, near, far).to_bytes())

    def in_cmyk(self, pixels: Pixels, profile: bytes) -> Pixels:
        return self._converted(pixels, profile, "CMYK")

    def in_rgb(self, pixels: Pixels, profile: bytes) -> Pixels:
        return self._converted(pixels, profile, "RGB")

    def _converted(self, pixels: Pixels, profile: bytes, mode: str) -> Pixels:
        if not self._script.hasLcms():
            raise PartsNeeded("lcms.gz")
        levels = self._script.converted(pixels.data, profile, bitmap_key(profile), mode == "CMYK")
        if not levels:
            raise ValueError(mode)
        return Pixels(pixels.size, mode, levels.to_bytes())

    def as_jpeg(self, pixels: Pixels) -> bytes | None:
        if pixels.mode != "RGB" or max(pixels.size) > 65_500:
            return None
        return bytes(self._script.asJpeg(pixels.data, *pixels.size).to_bytes())
