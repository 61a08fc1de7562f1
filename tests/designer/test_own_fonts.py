"""Each test font draws A as a block of its own height, so the printed area shows which font was used."""

import io
from itertools import pairwise

import pytest
from designer_proofs import area, built
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from kit import MM, characters, run, words, write_files, write_game

SIZE = 60


def font(height, *, postscript=False, em=1000, licence=0):
    """Every font has the same inner name. O is a curved ring, and U+E000 is a block that no bundled font has."""
    glyphs = {}
    for name in ".notdef", "A", "O":
        pen = T2CharStringPen(em, None) if postscript else TTGlyphPen(None)
        if name == "A":
            pen.moveTo((0, 0))
            for point in (0, height * em), (0.8 * em, height * em), (0.8 * em, 0):
                pen.lineTo(point)
            pen.closePath()
        for radius, turn in [(0.4 * em, 1), (0.2 * em, -1)] if name == "O" and postscript else []:
            compass = [(1, 0), (0, turn), (-1, 0), (0, -turn), (1, 0)]
            pen.moveTo((0.4 * em + radius, 0.4 * em))
            for (a, b), (c, d) in pairwise(compass):
                arc = (a + 0.5523 * c, b + 0.5523 * d), (c + 0.5523 * a, d + 0.5523 * b), (c, d)
                pen.curveTo(*[(0.4 * em + radius * x, 0.4 * em + radius * y) for x, y in arc])
            pen.closePath()
        glyphs[name] = pen.getCharString() if postscript else pen.glyph()
    builder = FontBuilder(em, isTTF=not postscript)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("A"): "A", ord("O"): "O", 0xE000: "A"})
    if postscript:
        builder.setupCFF("Same", {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (em, 0)))
    builder.setupHorizontalHeader(ascent=round(0.88 * em), descent=round(-0.12 * em))
    builder.setupNameTable({"familyName": "Same", "styleName": "Regular", "psName": "Same"})
    builder.setupOS2(fsType=licence)
    builder.setupPost()
    return builder.font


def saved(*fonts):
    collection = TTCollection()
    collection.fonts = list(fonts)
    (fonts[0] if len(fonts) == 1 else collection).save(out := io.BytesIO())
    return out.getvalue()


def lettered(folder, fonts, files, *lines):
    front = "elements:\n" + "".join(
        f"  - {{type: text, box: [5, {5 + 38 * row}, 55, 35], size: {SIZE}, {line}}}\n"
        for row, line in enumerate(lines)
    )
    return write_game(folder, f"cards: [{{id: a}}]\nfonts: {fonts}\n", front, files=files)


def ems(pdf, colour):
    return pytest.approx(area(pdf, colour, 200) / (SIZE / MM) ** 2, rel=0.07)


@pytest.mark.parametrize("em", [1000, 2048])
@pytest.mark.parametrize("postscript", [False, True])
def test_two_fonts_with_one_inner_name(tmp_path, postscript, em):
    files = {name: saved(font(height, postscript=postscript, em=em)) for name, height in (("a.otf", 0.25), ("b", 0.75))}
    lines = "text: AA, font: low, color: red", "text: A, font: tall, color: blue"
    pdf = built(lettered(tmp_path, "{low: a.otf, tall: b}", files, *lines))
    assert (ems(pdf, "red"), ems(pdf, "blue")) == (2 * 0.8 * 0.25, 0.8 * 0.75)
    first, second = [found for found in characters(pdf) if found[0] == "A" and found[5] == SIZE][:2]
    assert abs(second[1] - first[1]) + abs(second[2] - first[2]) == pytest.approx(SIZE / MM, abs=0.05)


@pytest.mark.parametrize("postscript", [False, True])
def test_faces_of_a_collection(tmp_path, postscript):
    files = {"書体.ttc": saved(font(0.25, postscript=postscript), font(0.75, postscript=postscript))}
    fonts = "{first: 書体.ttc, second: {regular: 書体.ttc, index: 1}}"
    lines = "text: A, font: first, color: red", "text: A, font: second, color: blue"
    pdf = built(lettered(tmp_path, fonts, files, *lines))
    assert (ems(pdf, "red"), ems(pdf, "blue")) == (0.2, 0.6)


def test_postscript_curves_keep_their_shape_and_holes(tmp_path):
    game = lettered(
        tmp_path, "{own: a.otf}", {"a.otf": saved(font(1, postscript=True))}, "text: O, font: own, color: red"
    )
    assert ems(pdf := built(game), "red") == 3.1416 * (0.4**2 - 0.2**2)
    assert built(game) == pdf


def test_bold_and_fallback_both_ways(tmp_path):
    files = {"a.ttf": saved(font(0.25)), "b.otf": saved(font(0.75, postscript=True))}
    lines = "text: \ue000, color: red", "text: A, font: own, bold: true, color: blue"
    game = lettered(tmp_path, "{own: {regular: a.ttf, bold: b.otf}}", files, *lines)
    assert (ems(pdf := built(game), "red"), ems(pdf, "blue")) == (0.2, 0.6)
    assert "A山" in words(built(lettered(tmp_path, "{own: a.ttf}", {}, "text: A山, font: own")))


def test_changed_sees_a_new_font_file(tmp_path):
    game = lettered(tmp_path, "{own: a.ttf}", {"a.ttf": saved(font(0.25))}, "text: A, font: own, color: red")
    built(game)
    write_files(game, {"a.ttf": saved(font(0.75))})
    assert ems(built(game, "--changed"), "red") == 0.6


def test_changed_sees_another_face_of_a_collection(tmp_path):
    files, line = {"a.ttc": saved(font(0.25), font(0.75))}, "text: A, font: own, color: red"
    built(lettered(tmp_path, "{own: a.ttc}", files, line))
    assert ems(built(lettered(tmp_path, "{own: {regular: a.ttc, index: 1}}", {}, line), "--changed"), "red") == 0.6


@pytest.mark.parametrize("postscript", [False, True])
@pytest.mark.parametrize("fault", ["cut short", "no such face", "licence", "absent"])
def test_an_unusable_font_is_a_located_error(tmp_path, fault, postscript):
    one = font(0.5, postscript=postscript, licence=2 * (fault == "licence"))
    data = saved(one, one) if fault == "no such face" else saved(one)
    files = {} if fault == "absent" else {"a.ttf": data[:300] if fault == "cut short" else data}
    fonts = f"{{own: {{regular: a.ttf, index: {5 if fault == 'no such face' else 0}}}}}"
    result = run("validate", lettered(tmp_path, fonts, files, "text: A, font: own"))
    assert result.exit_code == 1
    assert "game.yaml:7: error" in result.output
    assert "a.ttf" in result.output
