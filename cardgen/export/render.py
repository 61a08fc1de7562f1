"""Pixels, always rendered from a PDF so that no picture can differ from the print."""

import math
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

import pypdfium2

from cardgen.export.pdf import write_pdf
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Page, Picture, Raster, Shape, placed
from cardgen.model.geometry import Path, move, turn
from cardgen.model.units import BLEED, INCH, PT, Box, Size
from cardgen.picture.pack import as_png
from cardgen.picture.pdfium_drawing import PDFIUM
from cardgen.picture.pixels import Pixels, merged
from cardgen.runtime import workers
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import beat, tracked

_T = TypeVar("_T")
_R = TypeVar("_R")

# PDFium keeps a document's decoded pictures until it is closed.
_PAGES_IN_A_PDF = 10
# One hand takes so many pixels at a time, or one larger picture. That is also how soon it can report or stop.
_PIXELS_IN_A_TURN = 8_000_000
# Those in all hands at once, and those that may wait, packed, to be saved.
_PIXELS_AT_ONCE, _PIXELS_WAITING = 64_000_000, 128_000_000
# They take turns at PDFium, so more would only hold more memory.
_MOST_THREADS = 4


def render_pages(pdf: bytes, dpi: float, numbers: Iterable[int] | None = None) -> Iterator[Pixels]:
    """RGB pictures of the pages, counted from 0."""
    with PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for number in range(count) if numbers is None else numbers:
            with PDFIUM:
                page = document[number]
                # PDFium rounds sizes up, which would add a pixel to an exact fit.
                bitmap = page.render(scale=dpi / 72 * (1 - 1e-5), rev_byteorder=True)
                pixels = Pixels((bitmap.width, bitmap.height), bitmap.mode, bytes(bitmap.buffer))
                bitmap.close()
                page.close()
            yield pixels
    finally:
        with PDFIUM:
            document.close()


def render_faces(faces: Iterable[Frame], dpi: float, bleed: float = 0) -> Iterator[Pixels]:
    pages = [
        Page(Frame(face.box.grown(bleed).size, [placed(face, move(bleed, bleed), face.box.grown(bleed))]))
        for face in faces
    ]
    return render_pages(write_pdf(pages), dpi) if pages else iter(())


def unpacked(raster: Raster) -> Pixels:
    """Its colours, without its transparency. PDFium reads them back, since a browser cannot at once."""
    # PDFium would turn inks into RGB, so it gets each as a grey pixel. `pack` never filters along a row.
    is_cmyk = raster.channels == 4
    if is_cmyk:
        raster = replace(raster, width=4 * raster.width, channels=1)
    page = Page(Frame(Size(10, 10), [Picture(replace(raster, alpha=None), Box(0, 0, 10, 10))]))
    with PDFIUM, pypdfium2.PdfDocument(write_pdf([page])) as document:
        (image,) = document[0].get_objects()
        bitmap = image.get_bitmap()
        data, stride, step = bytes(bitmap.buffer), bitmap.stride, bitmap.n_channels
    data = b"".join(data[start : start + step * raster.width] for start in range(0, len(data), stride))
    if is_cmyk:
        return Pixels((raster.width // 4, raster.height), "CMYK", data)
    return merged((raster.width, raster.height), [data[band::step] for band in reversed(range(raster.channels))])


class Shot(NamedTuple):
    """A face at true scale in the middle of a picture. `angle` turns it clockwise, by quarters."""

    face: Frame
    pixels: tuple[int, int]
    dpi: float
    angle: int = 0

    @classmethod
    def of(cls, face: Frame, dpi: float, bleed: float = 0) -> "Shot":
        return cls(face, pixels_of(face.box.grown(bleed).size, dpi), dpi)

    def page(self) -> Page:
        """As much of the picture as the face and its bleed cover. A point is a pixel, so that no size is rounded."""
        drawn = self.face.box.grown(BLEED).size
        if self.angle % 180:
            drawn = drawn.turned()
        sides = []
        for pixels, length in zip(self.pixels, drawn, strict=True):
            margin = max(0, math.ceil((pixels - length * self.dpi / INCH) / 2))
            sides.append((pixels - 2 * margin) * PT)
        size = Size(*sides)
        x, y = self.face.box.centre
        matrix = move(-x, -y).then(turn(self.angle)).then(move(size.width / 2, size.height / 2, self.dpi / 72))
        return Page(Frame(size, [Group((self.face,), matrix)]))


def pixels_of(size: Size, dpi: float) -> tuple[int, int]:
    return max(1, round(size.width * dpi / INCH)), max(1, round(size.height * dpi / INCH))


def rasterise(shots: Sequence[Shot]) -> Iterator[Pixels]:
    """RGB pictures, one at a time."""
    for some in _in_turns(shots, len(shots)):
        for shot, picture in zip(some, render_pages(write_pdf([shot.page() for shot in some]), 72), strict=True):
            yield picture.extended(shot.pixels)


def each_picture(shots: Sequence[Shot], finish: Callable[[Pixels], _R]) -> Iterator[_R]:
    """What `finish` makes of each, in order. The shots are of one size."""
    # Even a few make two turns, so that they can be shared.
    turns = _in_turns(shots, math.ceil(len(shots) / 2))
    pixels = len(turns[0]) * math.prod(shots[0].pixels)
    done = in_parallel(lambda some: list(map(finish, rasterise(some))), turns, pixels)
    with closing(done):
        yield from tracked(chain.from_iterable(done), msg("Rendering faces"), len(shots))


def _in_turns(shots: Sequence[Shot], most: int) -> list[Sequence[Shot]]:
    step = max(1, min(most, _PAGES_IN_A_PDF, _PIXELS_IN_A_TURN // math.prod(shots[0].pixels)))
    return [shots[start : start + step] for start in range(0, len(shots), step)]


def png_packer(shot: Shot, edge: Path | None = None) -> Callable[[Pixels], bytes]:
    """For pictures of this shot's size. With an `edge`, each is clear outside it."""
    mask = None
    if edge:
        (stencil,) = rasterise([shot._replace(face=Frame(shot.face.size, [Shape(edge, WHITE)], BLACK))])
        mask = stencil.grey()
    return lambda picture: as_png(picture.with_alpha(mask).without_unseen(), shot.dpi)


def png_of(shot: Shot, edge: Path | None = None) -> bytes:
    (picture,) = rasterise([shot])
    return png_packer(shot, edge)(picture)


def pngs_of(shots: Sequence[Shot], edge: Path | None = None) -> Iterator[bytes]:
    return each_picture(shots, png_packer(shots[0], edge))


def in_parallel(work: Callable[[_T], _R], items: Sequence[_T], pixels: int) -> Generator[_R, None, None]:
    """As `map`, where an item has up to so many `pixels`. Memory grows with neither the items nor the cores.

    Forked workers do best, since a process has one PDFium. Threads can still pack one picture while another is drawn.
    """
    hands = min(os.cpu_count() or 1, _PIXELS_AT_ONCE // pixels, len(items))
    if hands < 2:
        yield from map(work, items)
    elif workers.cores() > 1 and workers.can_fork():
        yield from _in_workers(work, items, min(hands, workers.cores()), _PIXELS_WAITING // pixels)
    else:
        yield from _in_threads(work, items, min(hands, _MOST_THREADS))


def _in_workers(work: Callable[[_T], _R], items: Sequence[_T], hands: int, at_once: int) -> Iterator[_R]:
    def work_on(index: int) -> _R:
        beat()
        return work(items[index])

    for start in range(0, len(items), at_once):
        indexes = range(len(items))[start : start + at_once]
        # One batch to a hand, so that no more hands are started.
        yield from workers.each(work_on, indexes, math.ceil(len(indexes) / hands), shared=())


def _in_threads(work: Callable[[_T], _R], items: Sequence[_T], threads: int) -> Iterator[_R]:
    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        pool.submit(int)
    except RuntimeError:
        # A browser can start none.
        yield from map(work, items)
        return
    waiting: deque[Future[_R]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
