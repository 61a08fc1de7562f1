"""Ways to build a game and look at its cards."""

import io

from kit import pictures, run
from PIL import Image, ImageColor


def built(game, *options, clean=True):
    """The card sheets of a game called demo."""
    result = run("build", game, "--out", game / "output", *options)
    assert result.exit_code == 0, result.output
    assert not clean or "warning" not in result.output, result.output
    return (game / "output/demo/cards.pdf").read_bytes()


def area(pdf, colour, dpi=72):
    """The mm² of this exact colour, over all pages."""
    wanted = ImageColor.getrgb(colour)
    found = (page.getcolors(1 << 24) for page in pictures(pdf, dpi))
    return sum(count for colours in found for count, rgb in colours if rgb == wanted) * (25.4 / dpi) ** 2


def svg(colour):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="{colour}"/></svg>'


def png(colour):
    Image.new("RGB", (400, 400), colour).save(out := io.BytesIO(), "PNG")
    return out.getvalue()
