"""Drawings in a press's four inks. Vectors stay vectors."""

import hashlib
import math
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise

from cardgen.export.pdf.standard import Profile
from cardgen.export.render import in_parallel, unpacked
from cardgen.model.colours import Cmyk, Separated, as_hex
from cardgen.model.frame import Colour, Frame, Group, Item, Picture, Raster, Shape, Text
from cardgen.model.gradient import Gradient, Stop
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import pack, spooled
from cardgen.picture.pixels import INVERSE, Pixels, merged
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import Diagnostic, WrongCall, abridged
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked
from cardgen.runtime.spool import Spool

_BUNDLED = "FOGRA39L_coated.icc"
# Levels this near to each other are a grey.
_NEUTRAL = 3
# A gradient runs straight in RGB, and so along a curve in inks.
_STEPS = 16
# In pt. Under this, plates that are a little out of register blur a letter.
_SMALL_TEXT = 6.5
_SOME_INK = 0.15
# In CIE76 units. A shift of about 2 can be seen side by side.
_LARGE_SHIFT = 20


def read_profile(data: bytes | None = None) -> Profile:
    """By default, the bundled one."""
    if data is None:
        return Profile((assets.PROFILES / _BUNDLED).read_bytes(), "FOGRA39L Coated", "FOGRA39")
    limits.ASSET_FILE.check(len(data))
    hint = msg("ask the shop for its CMYK output profile, an .icc or .icm file")
    if data[36:40] != b"acsp" or data[12:20] != b"prtrCMYK":
        raise WrongCall("profile", msg("this is not the profile of a CMYK press"), hint)
    try:
        imaging().in_rgb(imaging().in_cmyk(Pixels((1, 1), "RGB", bytes(3)), data), data)
        return Profile(data, _description(data) or "Custom")
    except (ValueError, struct.error):
        raise WrongCall("profile", msg("the colour profile is damaged"), hint) from None


def _description(profile: bytes) -> str:
    for index in range(min(200, int.from_bytes(profile[128:132]))):
        name, start, length = struct.unpack_from(">4sII", profile, 132 + 12 * index)
        if name == b"desc":
            tag = profile[start : start + length]
            if tag.startswith(b"mluc"):
                length, start = struct.unpack_from(">II", tag, 20)
                words = tag[start : start + length].decode("utf-16-be", "ignore")
            else:
                words = tag[12:].partition(b"\0")[0].decode("ascii", "ignore")
            return "".join(filter(str.isprintable, words))[:100]
    return ""


class Separation:
    """Black and grey go on the black plate alone, what came as CMYK keeps its numbers, and the profile does the rest.

    For a `proof`, the frames stay in RGB, with the colours that the press would give.
    """

    def __init__(self, profile: Profile | None = None, spool: Spool | None = None, *, proof: bool = False) -> None:
        self.profile = profile or read_profile()
        self._spool = spool
        self._proof = proof
        self._separated = cache(self._separate)
        self._rasters: dict[Raster, Raster] = {}
        # Each colour of small text, with some words in it.
        self._small_text: dict[Colour, str] = {}
        self._flat: dict[Colour, None] = {}

    def frames(self, frames: Sequence[Frame]) -> list[Frame]:
        rasters = [raster for raster in dict.fromkeys(_rasters_in(frames, set())) if raster not in self._rasters]
        made = in_parallel(self._raster, rasters, max((raster.width * raster.height for raster in rasters), default=1))
        for raster, inks in zip(rasters, tracked(made, msg("Separating colours"), len(rasters)), strict=True):
            digest = hashlib.sha256(f"{inks.digest} {raster.digest}".encode()).hexdigest()[:32]
            self._rasters[raster] = replace(spooled(inks, self._spool), digest=digest, alpha=raster.alpha)
        done: dict[Frame, Frame] = {}
        return [self._frame(frame, done, 1) for frame in frames]

    def advice(self) -> Iterator[Diagnostic]:
        """On all the frames so far. A colour that was typed as CMYK is as its designer wants it."""
        blurred = [
            msg("'{words}' in {colour}", words=words[:20], colour=as_hex(colour))
            for colour, words in self._small_text.items()
            if sum(ink > _SOME_INK for ink in self._separated(colour).inks) > 1 and not isinstance(colour, Cmyk)
        ]
        if blurred:
            message = msg("text under {size} pt prints in several inks, and may blur: {texts}", size=_SMALL_TEXT)
            hint = msg("make it black, grey or larger")
            yield Diagnostic("press-text", message.given(texts=abridged(blurred, 4)), hint, severity="warning")
        shifts = {colour: math.dist(_lab(colour), _lab(self._separated(colour))) for colour in self._flat}
        worst = sorted((colour for colour in shifts if shifts[colour] > _LARGE_SHIFT), key=lambda own: -shifts[own])
        if worst:
            pairs = [f"{as_hex(colour)} → {as_hex(self._separated(colour))}" for colour in worst]
            message = msg("the press cannot print these colours, which will shift: {pairs}", pairs=abridged(pairs, 5))
            hint = msg('choose colours that it can print, or type their inks, as in "cmyk(100, 60, 0, 0)"')
            yield Diagnostic("press-colour", message, hint, severity="warning")

    def _separate(self, colour: Colour, greys_apart: bool = True) -> Separated:
        if isinstance(colour, Cmyk):
            inks = colour.inks
        elif greys_apart and _is_grey(colour):
            inks = 0, 0, 0, self._black_for[colour[1]] / 255
        else:
            levels = imaging().in_cmyk(Pixels((1, 1), "RGB", bytes(colour)), self.profile.data).data
            inks = tuple(level / 255 for level in levels)
        printed = imaging().in_rgb(Pixels((1, 1), "CMYK", bytes(round(255 * ink) for ink in inks)), self.profile.data)
        return Separated(printed.data, inks, colour.spot if isinstance(colour, Cmyk) else "")

    @cached_property
    def _black_for(self) -> bytes:
        """The black ink that comes nearest to each level of grey."""
        greys = imaging().in_rgb(_on_black_plate((256, 1), bytes(range(256))), self.profile.data).grey()
        nearest = [min(range(256), key=lambda ink: abs(greys[ink] - level)) for level in range(256)]
        return bytes(255 if level <= greys[-1] else 0 if level == 255 else ink for level, ink in enumerate(nearest))

    def _frame(self, frame: Frame, done: dict[Frame, Frame], zoom: float) -> Frame:
        if frame not in done:
            background = frame.background and self._paint(frame.background)
            done[frame] = Frame(frame.size, [self._item(item, done, zoom) for item in frame.items], background)
        return done[frame]

    def _item(self, item: Item, done: dict[Frame, Frame], zoom: float) -> Item:
        if isinstance(item, Group):
            return item._replace(items=tuple(self._item(inner, done, zoom * item.matrix.zoom) for inner in item.items))
        if isinstance(item, Shape):
            fill, stroke = item.fill and self._paint(item.fill), item.stroke and self._colour(item.stroke)
            return item._replace(fill=fill, stroke=stroke)
        if isinstance(item, Text):
            # A small card in a rulebook is not there to be read, and furigana has no size of its own to raise.
            if item.size * zoom < _SMALL_TEXT and zoom > 0.9 and not (item.hidden or item.is_reading):
                self._small_text.setdefault(item.colour, item.string)
            return item._replace(colour=self._colour(item.colour))
        if isinstance(item, Picture):
            return item._replace(raster=self._rasters[item.raster])
        return self._frame(item, done, zoom)

    def _colour(self, colour: Colour) -> Colour:
        if not isinstance(colour, Cmyk):
            self._flat[colour] = None
        return self._shown(self._separated(colour))

    def _paint(self, paint: Colour | Gradient) -> Colour | Gradient:
        if not isinstance(paint, Gradient):
            return self._colour(paint)
        # Unless it is all grey, its greys too are left to the profile, or the plates would jump there.
        all_grey = all(_is_grey(stop.colour) for stop in paint.stops)
        stops = paint.stops if all_grey else _in_steps(paint.stops)
        inked = (stop._replace(colour=self._shown(self._separated(stop.colour, all_grey))) for stop in stops)
        return paint._replace(stops=tuple(inked))

    def _shown(self, colour: Separated) -> Colour:
        red, green, blue = colour
        return (red, green, blue) if self._proof else colour

    def _raster(self, raster: Raster) -> Raster:
        """Without its transparency."""
        if raster.cmyk and not self._proof:
            return replace(raster.cmyk, data=bytes(raster.cmyk.data))
        pixels = unpacked(raster.cmyk or raster)
        # A black icon or letter is like black text, though it comes as pixels.
        is_black = raster.ink is not None and _is_grey(raster.ink) and max(raster.ink) < 128
        if pixels.mode == "L" or (pixels.mode == "RGB" and is_black):
            black = pixels.grey().translate(self._black_for)
            if not self._proof:
                return pack(Pixels(pixels.size, "L", black.translate(INVERSE)))
            pixels = _on_black_plate(pixels.size, black)
        elif pixels.mode == "RGB":
            pixels = imaging().in_cmyk(pixels, self.profile.data)
        return pack(imaging().in_rgb(pixels, self.profile.data) if self._proof else pixels)


def _rasters_in(items: Iterable[Item], seen: set[Frame]) -> Iterator[Raster]:
    for item in items:
        if isinstance(item, Picture):
            yield item.raster
        elif isinstance(item, Group):
            yield from _rasters_in(item.items, seen)
        elif isinstance(item, Frame) and item not in seen:
            seen.add(item)
            yield from _rasters_in(item.items, seen)


def _on_black_plate(size: tuple[int, int], black: bytes) -> Pixels:
    none = bytes(len(black))
    return merged(size, [none, none, none, black], "CMYK")


def _is_grey(colour: Colour) -> bool:
    return max(colour) - min(colour) <= _NEUTRAL


def _in_steps(stops: Sequence[Stop]) -> Iterator[Stop]:
    yield stops[0]
    for start, end in pairwise(stops):
        if not isinstance(start.colour, Cmyk) and not isinstance(end.colour, Cmyk):
            yield from (_between(start, end, step / _STEPS) for step in range(1, _STEPS))
        yield end


def _between(start: Stop, end: Stop, share: float) -> Stop:
    ends = ((stop.at, stop.opacity, *stop.colour) for stop in (start, end))
    at, opacity, red, green, blue = (a + (b - a) * share for a, b in zip(*ends, strict=True))
    return Stop(at, (round(red), round(green), round(blue)), opacity)


def _lab(colour: Colour) -> tuple[float, float, float]:
    red, green, blue = (level / 3294.6 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in colour)
    rows = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8728)
    shares = (a * red + b * green + c * blue for a, b, c in rows)
    x, y, z = (share ** (1 / 3) if share > 0.008856 else 7.787 * share + 16 / 116 for share in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
