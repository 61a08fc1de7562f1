import io
import random
import re
import threading
from pathlib import Path

import pytest
from picture_proofs import quarters
from PIL import Image, ImageChops, ImageColor

import cardgen
from cardgen.export.pixels import each_as_png
from cardgen.model.colours import css_colour
from cardgen.picture.native.pillow import image_of, pixels_of
from cardgen.picture.pack import as_png
from cardgen.picture.pixels import Pixels, difference, excess, highest, tiled

ACROSS = bytes(range(256)) * 256
DOWN = bytes(level for level in range(256) for _ in range(256))


@pytest.mark.parametrize(
    ("ours", "pillows"),
    [(difference, ImageChops.subtract_modulo), (excess, ImageChops.subtract), (highest, ImageChops.lighter)],
)
def test_arithmetic_is_right_for_every_two_levels(ours, pillows):
    images = [Image.frombytes("L", (256, 256), band) for band in (ACROSS, DOWN)]
    assert ours(ACROSS, DOWN) == pillows(*images).tobytes()


def noisy(mode):
    """Flat above, and noise below, so that both ways of packing are used."""
    half = 61 * 50 * len(mode)
    return Pixels((61, 100), mode, b"\xff" * half + random.Random(1).randbytes(half))


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
def test_a_png_reads_back_the_same(mode):
    image = Image.open(io.BytesIO(as_png(noisy(mode), 300)))
    assert pixels_of(image) == noisy(mode)
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_grey_is_the_brightness_that_pillow_finds():
    expected = image_of(noisy("RGB")).convert("L").tobytes()
    assert max(abs(one - other) for one, other in zip(noisy("RGB").grey(), expected, strict=True)) <= 2
    assert noisy("RGB").darkness() == pytest.approx(0.25, abs=0.01)


def test_edges_are_repeated_and_cells_are_tiled():
    small = pixels_of(quarters(2, 2))
    assert small.extended((6, 4)) == pixels_of(quarters(6, 4))
    expected = Image.new("RGB", (6, 4), "white")
    expected.paste(quarters(2, 2), (2, 2))
    assert tiled([(4, small)], (2, 2), 3, 2) == pixels_of(expected)


def test_pngs_are_packed_where_no_thread_can_start(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    pictures = [(noisy(mode), 72) for mode in ("L", "RGB")]
    with_threads = list(each_as_png(pictures))
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert list(each_as_png(pictures)) == with_threads == [as_png(*picture) for picture in pictures]


def test_every_colour_name_has_its_value():
    for name in list(ImageColor.colormap):
        assert css_colour(name) == (ImageColor.getrgb(name), 1)


def test_only_the_native_package_imports_pillow_or_resvg():
    package = Path(cardgen.__file__).parent
    importing = re.compile(r"^\s*(from|import) (PIL|resvg_py|pi_heif)|\.to_pil\(", re.MULTILINE)
    folders = {file.parent for file in package.rglob("*.py") if importing.search(file.read_text("utf-8"))}
    assert folders == {package / "picture" / "native"}
