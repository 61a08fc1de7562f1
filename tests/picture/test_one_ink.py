import pytest
from picture_proofs import (
    CARD,
    WHITE,
    at,
    ink,
    near,
    printed,
    read,
    saved,
    svg,
)
from PIL import Image, ImageDraw

from cardgen.model.frame import BLACK, Group, Shape
from cardgen.model.units import Size
from cardgen.picture.artwork import View
from cardgen.picture.mono import OUTLINE
from cardgen.runtime import assets

# Translucent paint is for backdrops, which templates draw only in colour.
BUNDLED = sorted(file for file in assets.GAMES.glob("*/art/**/*.svg") if b"opacity" not in file.read_bytes())


def recoloured(items):
    for item in items:
        if isinstance(item, Group):
            yield item._replace(items=tuple(recoloured(item.items)))
        else:
            fill, stroke = (paint and (BLACK if paint == OUTLINE else WHITE) for paint in (item.fill, item.stroke))
            yield item._replace(fill=fill, stroke=stroke)


def paints(items):
    for item in items:
        if isinstance(item, Shape):
            yield from ((item.path, paint) for paint in (item.fill, item.stroke) if paint)
        else:
            yield from paints(item.items)


@pytest.mark.parametrize("file", BUNDLED, ids=lambda file: file.stem)
def test_in_our_art_the_outline_colour_turns_black_and_all_else_white(file):
    artwork = read(file.read_bytes())
    expected = list(paints(recoloured(artwork.frame(View(CARD)).items)))
    assert list(paints(artwork.frame(View(Size(12, 12), True)).items)) == expected


@pytest.mark.parametrize("fill", ["gold", "black"])
def test_a_flat_shape_becomes_its_outline(fill):
    image = printed(
        read(svg(f'<rect width="100" height="100" fill="tan"/><circle cx="50" cy="50" r="40" fill="{fill}"/>')), True
    )
    assert at(image, 0.5, 0.5) == at(image, 0.02, 0.02) == WHITE
    assert at(image, 0.5, 0.1) == near(BLACK, 60)


def test_a_clipped_shape_is_outlined_along_the_clip():
    body = '<clipPath id="c"><circle cx="50" cy="50" r="40"/></clipPath>'
    image = printed(read(svg(body + '<rect width="50" height="100" fill="gold" clip-path="url(#c)"/>')), True)
    assert at(image, 0.105, 0.5) == near(BLACK, 60)
    assert at(image, 0.895, 0.5) == at(image, 0.3, 0.5) == WHITE


def test_a_small_icon_keeps_its_solids():
    assert at(printed(read(svg('<circle cx="50" cy="50" r="40"/>')), True, width=5), 0.5, 0.5) == BLACK


def disc(ground, colour):
    image = Image.new("RGB", (600, 600), ground)
    ImageDraw.Draw(image).ellipse((120, 120, 480, 480), colour)
    return image


@pytest.mark.parametrize(("ground", "colour"), [("white", "black"), ("navy", "gold"), ((255, 0, 0), (0, 130, 0))])
def test_a_bitmap_keeps_its_shapes_even_where_only_hue_shows_them(ground, colour):
    image = printed(read(saved(disc(ground, colour), "PNG")), True, pixels=600)
    assert ink(image) < 0.12
    assert len({band.tobytes() for band in image.split()}) == 1
    assert image.convert("L").crop((290, 110, 310, 130)).getextrema()[0] < 90
    assert min(at(image, 0.5, 0.5) + at(image, 0.05, 0.05)) > 180


def test_a_white_icon_is_outlined():
    image = Image.new("RGBA", (600, 600), "white")
    image.putalpha(disc("black", "white").convert("L"))
    outlined = printed(read(saved(image, "PNG")), True, pixels=600)
    assert outlined.convert("L").crop((290, 110, 310, 130)).getextrema()[0] < 90 and at(outlined, 0.5, 0.5) == WHITE


def test_a_board_is_not_enlarged_past_the_limit_on_pixels():
    (picture,) = read(saved(Image.new("L", (900, 9)), "PNG")).frame(View(Size(1500, 15), True)).items
    assert picture.raster.width == 4096


@pytest.mark.parametrize("pitch", [4, 5, 6, 7, 8])
def test_fine_hatching_keeps_every_line(pitch):
    image = Image.new("L", (1039, 1039), "white")
    for number in range(24):
        image.paste(0, (100 + pitch * number, 100, 101 + pitch * number, 200))
    row = printed(read(saved(image, "PNG")), True, width=88, pixels=1039).convert("L").crop((0, 150, 1039, 151))
    assert len(row.point(lambda level: ord("#" if level < 128 else " ")).tobytes().split()) == 24


@pytest.mark.parametrize(
    "data",
    [
        saved(Image.new("RGB", (64, 64)), "JPEG"),
        saved(Image.frombytes("L", (200, 200), bytes(n * n * 7919 % 251 for n in range(40_000))), "PNG"),
        saved(Image.radial_gradient("L").convert("RGBA"), "PNG"),
        svg('<circle cx="50" cy="50" r="60" filter="blur(2px)"/>'),
    ],
    ids=["black", "noise", "gradient", "svg effect"],
)
def test_any_raster_is_light_on_ink(data):
    assert 0.02 < ink(printed(read(data), True)) < 0.12
