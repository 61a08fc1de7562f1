"""A plain buffer of pixels, and what byte operations alone can do with one."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.model.units import Box

_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}
_LUMA = [bytes(round(level * share) for level in range(256)) for share in (0.299, 0.587, 0.114)]
# A prime, so that it seldom keeps step with the rows.
_SAMPLE_STEP = 13
INVERSE = bytes(range(255, -1, -1))
_SHOWS = b"\0" + b"\xff" * 255


class Header(NamedTuple):
    """A bitmap's size, the right way up. `as_stored` promises that it needs no turning and no change of colours."""

    width: int
    height: int
    as_stored: bool = False
    cmyk: bool = False


class Pixels(NamedTuple):
    """Rows from the top, with no padding, and a byte for each letter of `mode`: L, LA, RGB, RGBA or CMYK.

    Colours are sRGB, and are not multiplied by alpha. A band is one letter's bytes for the whole picture.
    """

    size: tuple[int, int]
    mode: str
    data: bytes

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def stride(self) -> int:
        return self.width * len(self.mode)

    def row(self, y: int) -> bytes:
        return self.data[y * self.stride : (y + 1) * self.stride]

    def colour_bands(self) -> list[bytes]:
        return [self.data[index :: len(self.mode)] for index in range(len(self.mode.removesuffix("A")))]

    def alpha(self) -> bytes | None:
        if not self.mode.endswith("A"):
            return None
        return self.data[len(self.mode) - 1 :: len(self.mode)]

    def with_alpha(self, alpha: bytes | None) -> "Pixels":
        """The same colours with this band as their alpha, or with none."""
        if alpha is not None:
            return merged(self.size, [*self.colour_bands(), alpha])
        return merged(self.size, self.colour_bands()) if self.mode.endswith("A") else self

    def grey(self) -> bytes:
        """A band of brightness as the eye sees it. Alpha plays no part."""
        bands = self.colour_bands()
        if len(bands) == 1:
            return bands[0]
        # The three shares never add up to more than 255, so no byte carries into its neighbour.
        total = 0
        for band, share in zip(bands, _LUMA, strict=True):
            total += int.from_bytes(band.translate(share))
        return total.to_bytes(len(bands[0]))

    def darkness(self) -> float:
        """From 0 for white to 1 for black."""
        return 1 - mean(self.grey())

    def is_clear(self) -> bool:
        alpha = self.alpha()
        return alpha is not None and not alpha.strip(b"\0")

    def inked(self, faintest: int) -> Box | None:
        """The box round the pixels of at least this alpha, if they have alpha and there are any."""
        alpha = (self.alpha() or b"").translate(bytes(level >= faintest for level in range(256)))
        rows = [alpha[start : start + self.width] for start in range(0, len(alpha), self.width)]
        inked = [y for y, row in enumerate(rows) if 1 in row]
        if not inked:
            return None
        left, right = min(rows[y].find(1) for y in inked), max(rows[y].rfind(1) for y in inked) + 1
        return Box(left, inked[0], right - left, inked[-1] + 1 - inked[0])

    def without_unseen(self) -> "Pixels":
        """White where they are clear, since an erased background keeps its colours there.

        Those beside a pixel that shows stay as they are, because a viewer blends the two.
        """
        alpha = self.alpha()
        if alpha is None or 0 not in alpha:
            return self
        shows = int.from_bytes(alpha.translate(_SHOWS))
        for step in 8, 8 * self.width:
            shows |= shows << step | shows >> step
        white = ~shows & ((1 << 8 * len(alpha)) - 1)
        bands = [(int.from_bytes(band) | white).to_bytes(len(band)) for band in self.colour_bands()]
        return merged(self.size, [*bands, alpha])

    def cropped(self, box: Box) -> "Pixels":
        left, top, width, height = map(round, box)
        if (width, height) == self.size:
            return self
        step = len(self.mode)
        starts = range(top * self.stride + left * step, (top + height) * self.stride, self.stride)
        return Pixels((width, height), self.mode, b"".join(self.data[at : at + width * step] for at in starts))

    def repeated(self, times: int) -> "Pixels":
        """Each pixel as a square of so many."""
        step = len(self.mode)
        wide = bytearray(len(self.data) * times)
        for offset in range(step * times):
            wide[offset :: step * times] = self.data[offset % step :: step]
        stride = self.stride * times
        data = b"".join(wide[at : at + stride] * times for at in range(0, len(wide), stride))
        return Pixels((self.width * times, self.height * times), self.mode, data)

    def extended(self, size: tuple[int, int]) -> "Pixels":
        """In the middle of a larger picture, whose rest is filled by repeating the outermost pixels."""
        if size == self.size:
            return self
        step = len(self.mode)
        left, top = (size[0] - self.width) // 2, (size[1] - self.height) // 2
        right, bottom = size[0] - self.width - left, size[1] - self.height - top
        rows = [row[:step] * left + row + row[-step:] * right for row in map(self.row, range(self.height))]
        return Pixels(size, self.mode, b"".join([rows[0] * top, *rows, rows[-1] * bottom]))


def merged(size: tuple[int, int], bands: Sequence[bytes], mode: str = "") -> Pixels:
    data = bytearray(len(bands) * len(bands[0]))
    for index, band in enumerate(bands):
        data[index :: len(bands)] = band
    return Pixels(size, mode or _MODES[len(bands)], bytes(data))


def mean(band: bytes, table: bytes | None = None) -> float:
    """From 0 to 1, of the levels that a `table` gives. A large band is sampled."""
    sample = band[:: _SAMPLE_STEP if len(band) > 50_000 else 1].translate(table)
    return sum(sample) / len(sample) / 255


def extremes(band: bytes) -> tuple[int, int]:
    """The lowest and the highest level. Searching for each is far quicker than `min` and `max`."""
    levels = [level for level in range(256) if level in band]
    return levels[0], levels[-1]


def either(band: bytes, other: bytes) -> bytes:
    """The bits of both, so that a level is 255 where either's is. As two long numbers, they take one step."""
    return (int.from_bytes(band) | int.from_bytes(other)).to_bytes(len(band))
