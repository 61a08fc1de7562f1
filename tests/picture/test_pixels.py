import io
import os
import random
import re
import sys
import threading
import time
from pathlib import Path

import pytest
from picture_proofs import quarters
from PIL import Image, ImageColor

import cardgen
from cardgen.export.render import Shot, each_picture, in_parallel
from cardgen.model.colours import css_colour
from cardgen.model.frame import Frame
from cardgen.model.units import Size
from cardgen.picture.native import image_of, pixels_of
from cardgen.picture.pack import as_png
from cardgen.picture.pixels import Pixels
from cardgen.runtime import workers


def noisy(mode, rows=50):
    """Flat above, and noise in so many rows below."""
    row = 61 * len(mode)
    return Pixels((61, 100), mode, b"\xff" * (100 - rows) * row + random.Random(1).randbytes(rows * row))


@pytest.mark.parametrize("rows", [1, 100], ids=["flat", "noise"])
@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
def test_a_png_reads_back_the_same(mode, rows):
    image = Image.open(io.BytesIO(as_png(noisy(mode, rows), 300)))
    assert pixels_of(image) == noisy(mode, rows)
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_pillows_own_limit_is_not_ours(monkeypatch):
    expected = as_png(noisy("RGB", 100))
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert as_png(noisy("RGB", 100)) == expected


def test_grey_is_the_brightness_that_pillow_finds():
    expected = image_of(noisy("RGB")).convert("L").tobytes()
    assert max(abs(one - other) for one, other in zip(noisy("RGB").grey(), expected, strict=True)) <= 2
    assert noisy("RGB").darkness() == pytest.approx(0.25, abs=0.01)


def test_edges_are_repeated():
    assert pixels_of(quarters(2, 2)).extended((6, 4)) == pixels_of(quarters(6, 4))


def test_work_keeps_its_order_with_threads_or_none(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    def done():
        return list(in_parallel(lambda number: (number, threading.get_ident()), range(40), 1))

    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    numbers, threads = zip(*done(), strict=True)
    assert numbers == tuple(range(40)) and threading.get_ident() not in threads
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert done() == [(number, threading.get_ident()) for number in range(40)]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks workers")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize(("pixels", "hands"), [(1, 4), (25_000_000, 2), (40_000_000, 1)])
def test_work_is_shared_with_as_many_workers_as_its_pictures_leave_room_for(monkeypatch, pixels, hands):
    def process(number):
        time.sleep(0.05)
        return number, os.getpid()

    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    monkeypatch.setattr(workers, "cores", lambda: 4)
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    numbers, processes = zip(*in_parallel(process, range(8), pixels), strict=True)
    assert numbers == tuple(range(8)) and min(2, hands) <= len(set(processes[:5])) <= hands


def test_large_faces_are_rendered_only_as_they_are_asked_for(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    made = []
    pictures = each_picture([Shot.of(Frame(Size(63, 88)), 800)] * 10, lambda picture: made.append(picture.size))
    next(pictures)
    assert made == [(1984, 2772)]


def test_every_colour_name_has_its_value():
    for name in list(ImageColor.colormap):
        assert css_colour(name) == (ImageColor.getrgb(name), 1)


def test_only_the_native_module_imports_pillow_or_resvg():
    package = Path(cardgen.__file__).parent
    importing = re.compile(r"^\s*(from|import) (PIL|resvg_py|pi_heif)|\.to_pil\(", re.MULTILINE)
    files = {file for file in package.rglob("*.py") if importing.search(file.read_text("utf-8"))}
    assert files == {package / "picture" / "native.py"}
