"""Faces as pictures of an exact size, rendered from a PDF and packed on every core."""

import io
import math
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from typing import NamedTuple

from PIL import Image

from cardgen.export.pdf import write_pdf
from cardgen.export.render import render_pages
from cardgen.model.frame import Frame, Group, Page
from cardgen.model.geometry import move, turn
from cardgen.model.progress import tracked
from cardgen.model.units import BLEED, INCH, PT, Size

# PDFium keeps a document's decoded pictures until it is closed.
_PAGES_AT_ONCE = 100
_PIXELS_WAITING = 40_000_000


class Shot(NamedTuple):
    """A face at true scale in the middle of a picture. `angle` turns it clockwise, by quarters."""

    face: Frame
    pixels: tuple[int, int]
    dpi: float
    angle: int = 0


def pixels_of(size: Size, dpi: float) -> tuple[int, int]:
    return max(1, round(size.width * dpi / INCH)), max(1, round(size.height * dpi / INCH))


def rasterise(shots: Sequence[Shot], doing: str = "Rendering faces") -> Iterator[Image.Image]:
    """RGB pictures, one at a time."""
    return tracked(_pictures(shots), doing, len(shots))


def _pictures(shots: Sequence[Shot]) -> Iterator[Image.Image]:
    for start in range(0, len(shots), _PAGES_AT_ONCE):
        some = shots[start : start + _PAGES_AT_ONCE]
        # An empty context has no listener, so the writer's progress does not interrupt ours.
        pdf = Context().run(write_pdf, [_page(shot) for shot in some])
        for shot, image in zip(some, render_pages(pdf, 72), strict=True):
            yield _extended(image, shot.pixels)


def _page(shot: Shot) -> Page:
    """As much of the picture as the face and its bleed cover. A point is a pixel, so that no size is rounded."""
    face, zoom = shot.face, shot.dpi / 72
    drawn = face.box.grown(BLEED).size
    width, height = (
        (wanted - 2 * max(0, math.ceil((wanted - length * shot.dpi / INCH) / 2))) * PT
        for wanted, length in zip(shot.pixels, drawn.turned() if shot.angle % 180 else drawn, strict=True)
    )
    x, y = face.box.centre
    matrix = move(-x, -y).then(turn(shot.angle)).then(move(width / 2, height / 2, zoom))
    return Page(Frame(Size(width, height), [Group((face,), matrix)]))


def _extended(image: Image.Image, pixels: tuple[int, int]) -> Image.Image:
    """The outermost pixels are repeated to fill the rest."""
    if image.size == pixels:
        return image
    width, height = pixels
    x, y = (width - image.width) // 2, (height - image.height) // 2
    whole = Image.new("RGB", pixels)
    whole.paste(image, (x, y))
    for column, start in ((x, 0), (width - x - 1, width - x)) if x else ():
        edge = whole.crop((column, 0, column + 1, height))
        whole.paste(edge.resize((x, height), Image.Resampling.NEAREST), (start, 0))
    for row, start in ((y, 0), (height - y - 1, height - y)) if y else ():
        edge = whole.crop((0, row, width, row + 1))
        whole.paste(edge.resize((width, y), Image.Resampling.NEAREST), (0, start))
    return whole


def as_pngs(pictures: Iterable[tuple[Image.Image, float]]) -> list[bytes]:
    """Each picture comes with its dpi. Other threads compress while this one renders the next.

    Pillow compresses outside the interpreter's lock. Threads need no `__main__` guard, and cannot outlive the program.
    """
    cores = os.cpu_count() or 1
    waiting: deque[Future[bytes]] = deque()
    packed = []
    pool = ThreadPoolExecutor(cores, "cardgen-png")
    try:
        for image, dpi in pictures:
            waiting.append(pool.submit(_png, image, dpi))
            while len(waiting) > min(2 * cores, _PIXELS_WAITING // (image.width * image.height)):
                packed.append(waiting.popleft().result())
        return packed + [future.result() for future in waiting]
    finally:
        pool.shutdown(cancel_futures=True)


def _png(image: Image.Image, dpi: float) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG", dpi=(dpi, dpi))
    return data.getvalue()


def shoot(shots: Iterable[Shot], doing: str = "Rendering faces") -> dict[Shot, bytes]:
    """A PNG of each distinct shot."""
    distinct = list(dict.fromkeys(shots))
    pictures = zip(rasterise(distinct, doing), (shot.dpi for shot in distinct), strict=True)
    return dict(zip(distinct, as_pngs(pictures), strict=True))
