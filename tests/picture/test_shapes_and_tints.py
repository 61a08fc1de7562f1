import pytest
from picture_proofs import (
    BLUE,
    CARD,
    RED,
    WHITE,
    at,
    corners,
    is_vector,
    near,
    printed,
    quarters,
    read,
    refusal,
    saved,
    svg,
)
from PIL import Image

from cardgen.picture.artwork import View

SHEET = svg(
    '<linearGradient id="fade"><stop stop-color="#dc1e1e"/><stop offset="1" stop-color="#dc1e1e"/></linearGradient>'
    '<rect width="900" height="900"/><g fill="#dc1e1e" transform="scale(2 1)" display="none">'
    '<rect id="inherits" x="100" y="100" width="10" height="10"/><circle id="dot" cx="105" cy="105" r="3" fill="#000"/></g>'
    '<path id="stroked" d="M300 300h40" stroke="#dc1e1e" stroke-width="20"/>'
    '<rect id="off-page" x="-300" y="20" width="40" height="20" fill="#dc1e1e"/>'
    '<rect id="shaded" x="500" y="500" width="10%" height="5%" fill="url(#fade)"/>'
    '<symbol id="symbol" viewBox="4 4 20 20"><rect x="4" y="8" width="99" height="10" fill="#dc1e1e"/></symbol>'
    '<use id="clone" href="#stroked" y="200"/><defs><rect id="defined" width="8" height="4" fill="#dc1e1e"/></defs>',
    'viewBox="0 0 900 900"',
)


@pytest.mark.parametrize("part", ["inherits", "stroked", "off-page", "shaded", "symbol", "clone", "defined"])
def test_one_shape_is_taken_alone_and_cropped(part):
    artwork = read(SHEET, part=part)
    assert is_vector(artwork) == (part != "shaded")
    assert artwork.aspect == pytest.approx(2, abs=0.02)
    image = printed(artwork)
    assert [at(image, x, y) for x, y in ((0.015, 0.03), (0.5, 0.5), (0.985, 0.97))] == [near(RED)] * 3


def test_a_sheet_of_symbols_needs_no_size():
    sprites = svg('<symbol id="a" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></symbol>', 'style="display:none"')
    assert at(printed(read(sprites, part="a")), 0.5, 0.02) == (0, 0, 0)


def test_a_wrong_id_is_named():
    assert "'stroked'" in refusal(SHEET, part="strokd").hint
    assert "draws nothing" in refusal(SHEET, part="fade").message
    assert "only an SVG" in refusal(saved(quarters(), "PNG"), part="a").message


def icon(colours):
    image = Image.new("RGBA", (2, 2))
    image.putdata(colours)
    return saved(image.resize((64, 64), Image.Resampling.NEAREST), "PNG")


SHADES = (
    '<path d="M0 0h50v50H0z" fill="#333"/><path d="M50 0h50v50H50z" fill="#fff"/><path d="M0 50h50v50H0z" fill="#999"/>'
)


@pytest.mark.parametrize(
    "data",
    [svg(SHADES), svg(SHADES + "<svg/>"), icon([(51, 51, 51, 255), (255,) * 4, (153, 153, 153, 255), (0,) * 4])],
    ids=["vectors", "painted", "bitmap"],
)
def test_the_darkest_paint_takes_the_tint_and_white_stays(data):
    artwork = read(data)
    half = tuple((255 + part) // 2 for part in BLUE)
    assert corners(printed(artwork, tint=BLUE)) == [near(BLUE), WHITE, near(half), WHITE]
    assert at(printed(artwork), 0.25, 0.25) == near((51, 51, 51))
    assert artwork.frame(View(CARD, False, BLUE)) is artwork.frame(View(CARD, False, BLUE))
    assert len({band.tobytes() for band in printed(artwork, True, tint=BLUE).split()}) == 1


@pytest.mark.parametrize(
    "data",
    [svg('<path d="M0 0h50v50H0z" fill="#fff"/>'), icon([(255,) * 4, *[(0,) * 4] * 3])],
    ids=["vectors", "bitmap"],
)
def test_a_white_icon_takes_the_tint_wholly(data):
    assert corners(printed(read(data), tint=RED)) == [near(RED), WHITE, WHITE, WHITE]
