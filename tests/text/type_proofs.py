"""Cards of one text, and fonts to set them in."""

import io
import json
import os
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from kit import pictures, run, write_game
from PIL import ImageChops, ImageOps

from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load.game import load_game
from cardgen.model.edition import Edition
from cardgen.model.frame import Text, leaves


def system_font(name):
    """From Debian's fonts-noto-core, fonts-noto-color-emoji or fonts-inter-variable."""
    found = next(Path("/usr/share/fonts").rglob(name), None)
    if found is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"{name} is not installed")
    return found


def game_of(folder, *elements, game="", files=None, version=2, size="poker", title="Demo", card=""):
    """Each element is the keys of a text."""
    head = f"format: {version}\nid: demo\ntitle: {title}\ncard_size: {size}\nfront: front\n"
    lines = [json.dumps({"type": "text", "box": [5, 5, 53, 78], **keys}, ensure_ascii=False) for keys in elements]
    front = "elements:\n" + "".join(f"  - {line}\n" for line in lines)
    return write_game(folder, f"cards: [{{id: a, {card}}}]\n{game}", front, files=files, head=head)


def built(game, *options):
    """The PDF, and what was said."""
    result = run("build", game, "--out", game / "out", *options)
    assert result.exit_code == 0, result.output
    return (game / "out/demo/cards.pdf").read_bytes(), result.output


def drawn(game, **edition):
    loaded = load_game(game)
    return draw_face(Materials(loaded, Edition(**edition)), loaded.cards[0], "front")


def codes(game):
    return [found.code for found in drawn(game).diagnostics]


def runs(game):
    """Each run of text, with its box on the card."""
    drawing = drawn(game)
    assert not drawing.failed, drawing.diagnostics
    return [(item, matrix.box(item.box)) for item, matrix in leaves(drawing.frame.items) if isinstance(item, Text)]


def lines(game):
    rows = {}
    for text, box in runs(game):
        rows.setdefault(round(box.y, 1), []).append(text.string)
    return ["".join(row) for row in rows.values()]


def coloured(pdf, channel, dpi=150):
    """Where the page is pure red (0), green (1) or blue (2), cut to its ink. Black marks and captions drop out."""
    bands = list(pictures(pdf, dpi, [0])[0].split())
    own = bands.pop(channel)
    return cropped(ImageChops.subtract(own, ImageChops.lighter(*bands)))


def cropped(ink):
    return ink.crop(ink.point(lambda level: 255 * (level > 100)).getbbox())


def area(ink):
    return sum(level * count for level, count in enumerate(ink.histogram())) / 255


def as_ink(picture):
    return cropped(ImageOps.invert(picture.convert("L")))


def block_font(*, licence=0, kerning=0, colour=False):
    """A is a block, and B is one that nothing prints. `colour` makes A green, and `kerning` goes between two."""
    glyphs = {}
    for name in ".notdef", "A", "B", "space":
        pen = TTGlyphPen(None)
        if name in "AB":
            pen.moveTo((100, 0))
            for point in (100, 700), (900, 700), (900, 0):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("A"): "A", ord("B"): "B", 32: "space"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular", "psName": "Block"})
    builder.setupOS2(fsType=licence)
    builder.setupPost()
    if kerning:
        builder.addOpenTypeFeatures(f"feature kern {{ pos A A {kerning}; }} kern;")
    if colour:
        builder.setupCOLR({"A": [("B", 0)]})
        builder.setupCPAL([[(0, 1, 0, 1)]])
    builder.save(out := io.BytesIO())
    return out.getvalue()
