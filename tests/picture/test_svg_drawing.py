import math
import re
from pathlib import Path

import pytest
from picture_proofs import (
    CORNERS,
    RED,
    WHITE,
    at,
    by_resvg,
    corners,
    data_uri,
    ink,
    is_vector,
    near,
    printed,
    quarters,
    raster_of,
    read,
    saved,
    svg,
    unlike,
)
from PIL import Image

from cardgen.model.units import Size
from cardgen.runtime import assets

DRAWN = sorted((Path(__file__).parent / "drawn").glob("*.svg"))
BUNDLED = sorted(assets.GAMES.glob("*/art/**/*.svg"))
BOX = 'x="20" y="20" width="60" height="50"'
LINE = 'fill="none" stroke="navy" stroke-width="8"'


def assert_like_resvg(text, vector, apart=True):
    artwork = read(text, apart=apart)
    assert is_vector(artwork) == vector
    ours = printed(artwork, pixels=300 if artwork.aspect < 2 else 900)
    assert ink(ours) > 0.002
    # resvg paints Figma's wide-gamut colours black, and ignores the sRGB ones before them.
    assert unlike(ours, by_resvg(re.sub(r"fill:color\(.*?;", "", text), ours.size)) < 0.001
    assert artwork.dpi(50) == math.inf and not artwork.warnings


@pytest.mark.parametrize("file", DRAWN + BUNDLED, ids=lambda file: file.stem)
def test_files_print_as_resvg_draws_them(file):
    assert_like_resvg(file.read_text("utf-8"), vector="effects" not in file.stem)


def test_the_comparison_notices_a_small_change():
    one, other = (
        printed(read(svg(f'<path d="M20 80L50 20 80 80" {LINE} stroke-linecap="{cap}"/>'))) for cap in ("butt", "round")
    )
    assert unlike(one, other) > 0.001
    assert BUNDLED


@pytest.mark.parametrize(
    "body",
    [
        f'<path d="M10 50a20 30 25 1130 10A5 5 0 0 0 90 60" {LINE}/>',
        f'<path d="M10 10h30v30zl0 70 30-9m30-60q20 0 20 20t-9 40" {LINE}/>',
        f'<path d="M10 80 20 20 30 80M50 80 70 30 90 80" {LINE}/>',
        f'<path d="M30 30zM60 60h0" {LINE} stroke-linecap="round"/>',
        f'<circle cx="50" cy="50" r="30" {LINE} stroke-dasharray="20 5 9"/>',
        f'<rect {BOX} rx="40" ry="10" {LINE} stroke-dasharray="30"/>',
        f'<rect {BOX} {LINE} transform="skewX(20) scale(.6 1.2)"/>',
        f'<rect {BOX} {LINE} transform="matrix(-1 0 0 1 90 5)"/>',
        '<polygon points="50,5 76,90 8,36 92,36 24,90" fill-rule="evenodd"/>',
        '<rect x="10%" y="5mm" width="50%" height=".5in" fill="hsl(200,80%,40%)"/>',
        f'<g color="teal"><rect {BOX} fill="currentColor" stroke="#f008" stroke-width="20"/></g>',
        f'<rect {BOX} fill="gold" stroke="red" stroke-width="20" opacity=".5"/>',
        f'<g visibility="hidden"><circle r="90"/><rect {BOX} visibility="visible"/></g>',
        '<circle r="150" cx="-60" cy="50" fill="rgb(10%,50%,90%)"/>',
        f"<style>#a{{fill:red}} g>.b{{fill:blue}} rect{{stroke:lime!important}}</style>"
        f'<g><rect id="a" class="b" {BOX} style="stroke:red;stroke-width:9"/></g>',
        f'<clipPath id="c" transform="translate(20)"><circle r="20" transform="scale(2)"/></clipPath>'
        f'<rect {BOX} clip-path="url(#c)" transform="rotate(9)"/>',
    ],
)
def test_flat_features_stay_vectors(body):
    assert_like_resvg(svg(body), vector=True)


@pytest.mark.parametrize(
    "root",
    [
        'width="100" height="100"',
        'viewBox="-20 10 150 100"',
        'width="3in" height="2in" viewBox="0 0 100 100"',
        'width="300" height="200" viewBox="0 0 100 100" preserveAspectRatio="xMinYMax slice"',
        'width="300" height="200" viewBox="0 0 100 100" preserveAspectRatio="none"',
    ],
)
@pytest.mark.parametrize("effect", ["", 'filter="blur(1px)"'])
def test_sizes_and_view_boxes(root, effect):
    assert_like_resvg(svg(f'<circle cx="40" cy="40" r="35" {effect}/>', root), vector=not effect, apart=False)


@pytest.mark.parametrize(
    "body",
    [
        f'<rect {BOX} {LINE} stroke-dasharray="20" stroke-dashoffset="10"/>',
        f'<rect {BOX} transform="rotate(30)" transform-origin="50 50"/>',
        '<svg x="20" width="40" height="40"><circle r="50"/></svg><rect width="0" height="9"/>',
        f'<clipPath id="c"><circle r="50"/><circle cx="90" r="50"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
        '<text y="50" font-size="30" font-family="Klee One">𠮷田</text>',
    ],
)
def test_other_features_are_rasterised(body):
    assert_like_resvg(svg(body), vector=False)


@pytest.mark.parametrize("effect", ["", "<svg/>"])
def test_spellings_that_resvg_lacks(effect):
    style = "fill:#dc1e1e icc-color(press,0,1,1,0);transform:translate(50px,0) rotate(0deg)"
    body = f'<rect width="50" height="50" style="{style}"/><rect width="50" height="50" fill="rgb(0 0 0 / 50%)"/>'
    assert corners(printed(read(svg(body + effect)))) == [near((127,) * 3), near(RED), WHITE, WHITE]


def test_a_raster_has_print_resolution_and_no_pale_edge():
    artwork = read(svg("", 'viewBox="0 0 10.3 7.7" style="background:#dc1e1e"'))
    for width in (20, 120):
        raster = raster_of(artwork, Size(width, width / artwork.aspect))
        assert 300 <= raster.width / width * 25.4 < 430
        assert raster.alpha is None
    assert at(printed(artwork), 0.5, 0.5) == near(RED)


def test_a_board_is_drawn_with_no_more_pixels_than_it_needs():
    artwork = read(svg('<rect width="700" height="7" filter="blur(1px)"/>', 'viewBox="0 0 700 7"'))
    assert raster_of(artwork, Size(700, 7)).width == 8268


@pytest.mark.parametrize("encoding", ["Shift_JIS", "UTF-16"])
def test_encodings(encoding):
    text = svg('<text y="50" font-size="30">学校</text>')
    data = f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding)
    assert raster_of(read(data)) == raster_of(read("\ufeff" + text))


def test_a_font_that_we_lack_is_replaced_with_a_warning():
    artwork, ours = (
        read(svg(f'<g font-family="{family}"><text y="50">猫 cat</text></g>'))
        for family in ("Meiryo, serif", "sans-serif")
    )
    (warning,) = artwork.warnings
    assert "Meiryo" in warning.message and warning.severity == "warning" and not ours.warnings
    assert raster_of(artwork) == raster_of(ours) and ink(printed(ours)) > 0.005


def test_the_bundled_italic_is_used():
    upright, italic = (
        read(svg(f'<text y="50" style="font:{style} 40px Fira Sans">fag</text>')) for style in ("normal", "italic")
    )
    assert not italic.warnings and unlike(printed(upright), printed(italic)) > 0.005


def test_a_character_comes_from_whichever_font_has_it():
    artwork = read(svg('<text y="80" font-size="80">𠮷</text>'))
    box = by_resvg(svg('<text y="80" font-size="80" font-family="BIZ UDPGothic">\U00013000</text>'), (300, 300))
    assert ink(printed(artwork)) > 0.05 and unlike(printed(artwork), box) > 0.05


PHOTO = saved(quarters(200, 200), "PNG")
INNER = svg(f'<image width="100" height="100" href="{data_uri(PHOTO)}"/>')
PLACED = {
    "linked": '<image width="100" height="100" xlink:href="art/%E7%8C%AB%201.png"/>',
    "no size": f'<image transform="scale(.5)" href="{data_uri(saved(quarters(200, 200), "WEBP", lossless=True))}"/>',
    "cmyk": f'<image width="100" href="{data_uri(saved(quarters(200, 200).convert("CMYK"), "JPEG"), "jpeg")}"/>',
    "figma": '<rect width="100" height="100" fill="url(#p)"/><defs><pattern id="p"'
    ' patternContentUnits="objectBoundingBox" width="1" height="1">'
    '<use xlink:href="#i" transform="scale(0.005)"/></pattern>'
    f'<image id="i" width="200" height="200" xlink:href="{data_uri(PHOTO)}"/></defs>',
    "affinity": '<use xlink:href="#_Image1" width="200px" height="200px" transform="matrix(.5,0,0,.5,0,0)"/>'
    f'<defs><image id="_Image1" width="200px" height="200px" xlink:href="{data_uri(PHOTO)}"/></defs>',
    "embedded svg": f'<image width="100" height="100" href="{data_uri(INNER.encode(), "svg+xml")}"/>',
    "linked svg": '<image width="100" height="100" href="art/inner.svg"/>',
}


@pytest.mark.parametrize("name", PLACED)
def test_a_photograph_inside_prints_and_tells_its_resolution(name):
    inner = svg('<image width="100" height="100" href="猫 1.png"/>').encode()
    artwork = read(svg(PLACED[name]), {"art/猫 1.png": PHOTO, "art/inner.svg": inner})
    assert corners(printed(artwork)) == [near(colour) for colour in CORNERS]
    assert artwork.dpi(50.8) == pytest.approx(100)


def test_a_fine_photograph_inside_is_shrunk_smoothly():
    stripes = Image.frombytes("L", (2000, 1), b"\0\xff" * 1000).resize((2000, 2000), Image.Resampling.NEAREST)
    artwork = read(svg(f'<image width="100" height="100" href="{data_uri(saved(stripes, "PNG"))}"/>'))
    darkest, lightest = printed(artwork, width=20, pixels=256).convert("L").crop((9, 9, 240, 240)).getextrema()
    assert 110 < darkest <= lightest < 145
