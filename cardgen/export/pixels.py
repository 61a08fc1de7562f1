"""Faces as pictures of an exact size, rendered from a PDF and packed as PNG files."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from typing import NamedTuple

from cardgen.export.pdf import write_pdf
from cardgen.export.render import render_pages
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Page, Shape
from cardgen.model.geometry import Path, move, rectangle, turn
from cardgen.model.units import BLEED, INCH, PT, Box, Size
from cardgen.picture.pack import as_png
from cardgen.picture.pixels import Pixels
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked

# PDFium keeps a document's decoded pictures until it is closed.
_PAGES_AT_ONCE = 50
_PIXELS_WAITING = 40_000_000


class Shot(NamedTuple):
    """A face at true scale in the middle of a picture. `angle` turns it clockwise, by quarters."""

    face: Frame
    pixels: tuple[int, int]
    dpi: float
    angle: int = 0


def pixels_of(size: Size, dpi: float) -> tuple[int, int]:
    return max(1, round(size.width * dpi / INCH)), max(1, round(size.height * dpi / INCH))


def rasterise(shots: Sequence[Shot]) -> Iterator[Pixels]:
    """RGB pictures, one at a time."""
    return tracked(_pictures(shots), msg("Rendering faces"), len(shots))


def _pictures(shots: Sequence[Shot]) -> Iterator[Pixels]:
    for start in range(0, len(shots), _PAGES_AT_ONCE):
        some = shots[start : start + _PAGES_AT_ONCE]
        # An empty context has no listener, so the writer's progress does not interrupt ours.
        pdf = Context().run(write_pdf, [_page(shot) for shot in some])
        for shot, image in zip(some, render_pages(pdf, 72), strict=True):
            yield image.extended(shot.pixels)


def _page(shot: Shot) -> Page:
    """As much of the picture as the face and its bleed cover. A point is a pixel, so that no size is rounded."""
    face, zoom = shot.face, shot.dpi / 72
    drawn = face.box.grown(BLEED).size
    if shot.angle % 180:
        drawn = drawn.turned()
    width = _covered(shot.pixels[0], drawn.width * shot.dpi / INCH) * PT
    height = _covered(shot.pixels[1], drawn.height * shot.dpi / INCH) * PT
    x, y = face.box.centre
    matrix = move(-x, -y).then(turn(shot.angle)).then(move(width / 2, height / 2, zoom))
    return Page(Frame(Size(width, height), [Group((face,), matrix)]))


def _covered(pixels: int, drawn: float) -> int:
    """The pixels along a side, less the same whole number at each end where the drawing falls short."""
    margin = max(0, math.ceil((pixels - drawn) / 2))
    return pixels - 2 * margin


def rounded_edge(shot: Shot, radius: float) -> Path:
    """On the picture's own edge, which rounding puts up to half a pixel from the cut."""
    width, height = (side * INCH / shot.dpi for side in shot.pixels)
    x, y = shot.face.box.centre
    return rectangle(Box(x - width / 2, y - height / 2, width, height), radius)


def cut_pngs(
    shots: Sequence[Shot], edge: Path | None = None, seen: Callable[[Pixels], None] | None = None
) -> Iterator[bytes]:
    """Shots of one size, one at a time. With no `edge`, each is whole and opaque. `seen` gets each before its cut."""
    mask = None
    if edge:
        stencil = Frame(shots[0].face.size, [Shape(edge, WHITE)], BLACK)
        (picture,) = rasterise([shots[0]._replace(face=stencil)])
        mask = picture.grey()

    def pictures() -> Iterator[tuple[Pixels, float]]:
        for picture in rasterise(shots):
            if seen:
                seen(picture)
            yield picture.with_alpha(mask).without_unseen(), shots[0].dpi

    yield from each_as_png(pictures())


def each_as_png(pictures: Iterable[tuple[Pixels, float]]) -> Iterator[bytes]:
    """In order, with only a few in memory. Where there are threads, they compress while this one renders the next.

    zlib works outside the interpreter's lock. Threads need no `__main__` guard, and cannot outlive the program.
    """
    cores = os.cpu_count() or 1
    pool = _started_pool(cores)
    if pool is None:
        yield from (as_png(pixels, dpi) for pixels, dpi in pictures)
        return
    waiting: deque[Future[bytes]] = deque()
    try:
        for pixels, dpi in pictures:
            waiting.append(pool.submit(as_png, pixels, dpi))
            while len(waiting) > min(2 * cores, _PIXELS_WAITING // (pixels.width * pixels.height)):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _started_pool(cores: int) -> ThreadPoolExecutor | None:
    """None where no thread can start, as in a browser."""
    pool = ThreadPoolExecutor(cores, "cardgen-png")
    try:
        pool.submit(int)
    except RuntimeError:
        return None
    return pool
