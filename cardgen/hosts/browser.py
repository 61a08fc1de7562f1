"""What Python gets from a browser: the engine's parts, and picture work, which web/site/imaging.js does.

Python cannot wait for the browser, so it raises `Needed`. The worker gets what is missing and asks again.
"""

import hashlib
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen.picture.faults import FLATTEN, bad_profile, unreadable
from cardgen.picture.pixels import INVERSE, Header, Pixels, merged
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

if TYPE_CHECKING:
    from cardgen.picture.stored import Stored

TOO_OLD = msg("This browser is too old for cardgen. Update it, or open this page in a recent Chrome, Edge or Firefox.")
_ROOT = Path(__file__).parents[2]
# Few browsers read these, so a refusal need not mean that the file is damaged.
_RARE = {"heif": "HEIC", "avif": "AVIF", "tiff": "TIFF"}


class Needed(BaseException):
    """No handler of faults may catch this, so it is not an Exception."""


class PartNeeded(Needed):
    """By the name of its file in the site."""


class BitmapNeeded(Needed):
    """With at least `side` pixels along its longer side."""

    def __init__(self, data: bytes, side: int) -> None:
        self.data = data
        self.side = side


class Parts:
    """Stops the first use of a module or a large file whose part has not come. Until then, such a file is empty."""

    def __init__(self) -> None:
        # By a module's name or a file's path. scripts/website/engine.py writes it.
        self._homes: dict[str, str] = json.loads((_ROOT / "parts.json").read_bytes())
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._watch)
        # HarfBuzz opens fonts by itself, unseen by the hook.
        assets.fetch_font = self._fetch

    def came(self, part: str) -> None:
        self._homes = {name: home for name, home in self._homes.items() if home != part}
        sys.path_importer_cache.clear()

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._homes:
            raise PartNeeded(self._homes[name])

    def _watch(self, event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and arguments[1] == "r":
            self._fetch(arguments[0])

    def _fetch(self, path: object) -> None:
        self.find_spec(str(path).removeprefix(f"{_ROOT}/"))


def bitmap_key(data: bytes) -> str:
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


def _stored(data: bytes, kind: str) -> "Stored | None":
    """For a file that a browser cannot be relied on to read."""
    if kind not in ("psd", "tiff"):
        return None
    from cardgen.picture.stored import read_psd, read_tiff

    return read_psd(data) if kind == "psd" else read_tiff(data)


class BrowserImaging:
    """`script` is the module imaging.js. Its null is falsy here."""

    def __init__(self, script: Any) -> None:
        self._script = script

    def inspect(self, data: bytes, kind: str) -> Header:
        if stored := _stored(data, kind):
            return Header(*stored.size, cmyk=stored.mode == "CMYK")
        size = self._script.sizeOf(bitmap_key(data))
        if not size:
            raise BitmapNeeded(data, 0)
        if size.width:
            return Header(size.width, size.height)
        if kind in _RARE:
            message = msg("this browser cannot read this {format} picture", format=_RARE[kind])
            raise Fault("picture", message, msg("save the picture as JPEG or PNG"))
        raise unreadable(kind)

    def decode(self, data: bytes, kind: str, size: tuple[int, int], cmyk: bool = False) -> Pixels:
        if stored := _stored(data, kind):
            return self._developed(stored, size, cmyk)
        self.inspect(data, kind)
        rgba = self._script.decode(bitmap_key(data), *size)
        if not rgba:
            raise BitmapNeeded(data, max(size))
        return self._as_pixels(rgba, size)

    def _developed(self, stored: "Stored", size: tuple[int, int], cmyk: bool) -> Pixels:
        mode, profile = stored.mode, stored.profile
        # Before the levels are unpacked, since the request starts again.
        if profile and not self._script.hasLcms():
            raise PartNeeded("lcms.gz")
        bands = stored.bands()
        if size != stored.size:
            bands = [self.scaled(Pixels(stored.size, "L", band), size).data[::3] for band in bands]
        alpha = bands.pop() if len(bands) > len(mode) else None
        if alpha and stored.matte is not None:
            bands = [self._script.unblended(band, alpha, stored.matte).to_bytes() for band in bands]
        pixels = merged(size, bands, mode)
        if cmyk:
            return pixels
        # A profile of another space was left behind by a change of mode.
        if profile[16:20].strip() == mode.replace("L", "GRAY").encode():
            try:
                pixels = self._converted(pixels, profile, "RGB")
            except ValueError:
                raise bad_profile() from None
        elif mode == "CMYK":
            # With no profile, each ink takes away its share of the light, as black then does.
            paper = self.on_white(merged(size, [*bands[:3], bands[3].translate(INVERSE)]))
            pixels = Pixels(size, "RGB", paper.data.translate(INVERSE))
        return pixels.with_alpha(alpha)

    def scaled(self, pixels: Pixels, size: tuple[int, int]) -> Pixels:
        return self._as_pixels(self._script.resized(pixels.data, len(pixels.mode), *pixels.size, *size), size)

    def _as_pixels(self, rgba: Any, size: tuple[int, int]) -> Pixels:
        pixels = Pixels(size, "RGBA", rgba.to_bytes())
        if pixels.data[3::4].count(255) == pixels.width * pixels.height:
            return Pixels(size, "RGB", self._script.onWhite(rgba, 4).to_bytes())
        return pixels

    def draw_svg(self, markup: str, fonts: list[str], apart: bool) -> Pixels:
        if not self._script.hasResvg():
            raise PartNeeded("resvg.gz")
        drawn = self._script.drawSvg(markup, *(Path(font).read_bytes() for font in fonts))
        if drawn.why:
            raise Fault("svg", msg("it cannot be drawn ({why})", why=drawn.why[:120]), FLATTEN)
        return Pixels((drawn.width, drawn.height), "RGBA", drawn.rgba.to_bytes())

    def on_white(self, pixels: Pixels) -> Pixels:
        return Pixels(pixels.size, "RGB", self._script.onWhite(pixels.data, len(pixels.mode)).to_bytes())

    def less_row_above(self, pixels: Pixels) -> bytes:
        return bytes(self._script.lessRowAbove(pixels.data, pixels.stride).to_bytes())

    def contrast(self, pixels: Pixels, near: float, far: float) -> bytes:
        return bytes(self._script.contrast(pixels.data, *pixels.size, near, far).to_bytes())

    def in_cmyk(self, pixels: Pixels, profile: bytes) -> Pixels:
        return self._converted(pixels, profile, "CMYK")

    def in_rgb(self, pixels: Pixels, profile: bytes) -> Pixels:
        return self._converted(pixels, profile, "RGB")

    def _converted(self, pixels: Pixels, profile: bytes, mode: str) -> Pixels:
        if not self._script.hasLcms():
            raise PartNeeded("lcms.gz")
        levels = self._script.converted(pixels.data, profile, bitmap_key(profile), len(pixels.mode), mode == "CMYK")
        if not levels:
            raise ValueError(mode)
        return Pixels(pixels.size, mode, levels.to_bytes())

    def as_jpeg(self, pixels: Pixels) -> bytes | None:
        if pixels.mode != "RGB" or max(pixels.size) > 65_500:
            return None
        return bytes(self._script.asJpeg(pixels.data, *pixels.size).to_bytes())
