"""The seam: all the picture work that needs a compiled library which a browser's Python lacks.

Every operation is synchronous. Where decoders are not, open each file of the project beforehand and look it up here
by its bytes.
"""

from typing import Protocol

from cardgen.picture.pixels import Header, Pixels


class Imaging(Protocol):
    """`kind` is what `bitmap_format` gives. A file that cannot be read raises a Fault."""

    def inspect(self, data: bytes, kind: str) -> Header: ...

    def decode(self, data: bytes, kind: str, size: tuple[int, int], cmyk: bool = False) -> Pixels:
        """Upright, in sRGB, and smoothly scaled to `size`. With `cmyk`, a file that is CMYK keeps its numbers."""

    def scaled(self, pixels: Pixels, size: tuple[int, int]) -> Pixels:
        """Smoothly. The mode may become RGB or RGBA."""

    def draw_svg(self, markup: str, fonts: list[str], apart: bool) -> Pixels:
        """RGBA, at the width and height that the markup states. It links to nothing, and embeds only PNG and SVG.

        `fonts` are the paths of bundled files. `apart` allows a second process, which can be held to the limits.
        """

    def on_white(self, pixels: Pixels) -> Pixels:
        """As RGB."""

    def less_row_above(self, pixels: Pixels) -> bytes:
        """Each level less the one above it, modulo 256."""

    def contrast(self, pixels: Pixels, near: float, far: float) -> bytes:
        """From RGB, a band: the most by which any channel is darker under the `near` Gaussian blur than the `far`."""

    def in_cmyk(self, pixels: Pixels, profile: bytes) -> Pixels:
        """sRGB in a press's inks: relative colorimetric, with black point compensation. A bad profile: ValueError."""

    def in_rgb(self, pixels: Pixels, profile: bytes) -> Pixels:
        """The way back."""

    def as_jpeg(self, pixels: Pixels) -> bytes | None:
        """L or RGB as a fine JPEG file with as many channels. After None, they are packed without loss."""


_chosen: Imaging | None = None


def use(implementation: Imaging | None) -> None:
    """Replace Pillow and resvg, or with None go back to them."""
    global _chosen
    _chosen = implementation


def imaging() -> Imaging:
    if _chosen:
        return _chosen
    from cardgen.picture import native

    return native
