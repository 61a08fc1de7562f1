"""Boxes, measured from the lines in their PDF."""

import ctypes
import re
from contextlib import closing
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium
import pytest
from kit import BACK, GAME, MM, ink, pictures, reader, run, texts, write_game

from cardgen import api
from cardgen.jobs.boxes import box_pages, misread_when_turned
from cardgen.jobs.cards import lay_out
from cardgen.jobs.drawn_game import draw_game
from cardgen.model.frame import leaves

RULE = "rules: [{id: r, players: 2, uses: [{cards: [a], each: 1}]}]\n"


def boxes(tmp_path, game, *options, students=4):
    result = run("class", game, "--students", students, "--boxes", "--out", tmp_path / "out", *options)
    assert result.exit_code == 0, result.output
    assert "warning" not in result.output
    return next(tmp_path.glob("out/*/class/boxes.pdf"))


def strokes(objects, outer=()):
    """Each black, unfilled path on the page: its dash count, and its subpaths in mm."""
    for item in objects:
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFPageObj_GetMatrix(item, matrix)
        matrices = (pypdfium2.PdfMatrix.from_raw(matrix), *outer)
        if pdfium.FPDFPageObj_GetType(item) == pdfium.FPDF_PAGEOBJ_FORM:
            inner = (pdfium.FPDFFormObj_GetObject(item, n) for n in range(pdfium.FPDFFormObj_CountObjects(item)))
            yield from strokes(inner, matrices)
        elif pdfium.FPDFPageObj_GetType(item) == pdfium.FPDF_PAGEOBJ_PATH:
            lines = []
            for n in range(pdfium.FPDFPath_CountSegments(item)):
                segment, x, y = pdfium.FPDFPath_GetPathSegment(item, n), ctypes.c_float(), ctypes.c_float()
                pdfium.FPDFPathSegment_GetPoint(segment, x, y)
                point = x.value, y.value
                for step in matrices:
                    point = step.on_point(*point)
                lines += [[]] * (pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO)
                lines[-1].append((round(point[0] / MM, 2), round(point[1] / MM, 2)))
            yield pdfium.FPDFPageObj_GetDashCount(item), lines


def pieces(pdf):
    """Each piece's page, fold lines and cut line. The cut is drawn straight after the folds."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for number, page in enumerate(document):
            found = strokes(pdfium.FPDFPage_GetObject(page, n) for n in range(pdfium.FPDFPage_CountObjects(page)))
            for (dashed, folds), (also_dashed, cut) in pairwise(found):
                if dashed and len(folds) >= 6:
                    assert not also_dashed
                    yield number, folds, cut[0]


def measure(folds, cut):
    """The walls' widths in order, their height, and how far each lid or base reaches."""
    axis = int(folds[0][0][0] != folds[0][1][0])
    uprights = sorted(a[axis] for a, b in folds if a[axis] == b[axis])
    low, high = sorted(point[1 - axis] for point in folds[0])
    ends = [point[axis] for point in cut if point[1 - axis] in (low, high)]
    edges = sorted({*uprights, min(ends), max(ends)})
    levels = {a[1 - axis] for a, b in folds if a[axis] != b[axis]} - {low, high}
    return [b - a for a, b in pairwise(edges)], high - low, [max(low - at, at - high) for at in levels]


@pytest.mark.parametrize(
    ("game", "options", "card", "stack", "parts"),
    [
        ("negaimashite", ["--rule", "twenty-one", "--rule-cards"], (63, 88), 24 * 0.3, 1),
        ("negaimashite", ["--rule", "twenty-one", "--sides", "fold", "--paper", "b5"], (63, 88), 40 * 0.6, 1),
        ("tontu", ["--rule", "rookie", "--ink", "mono", "--lang", "en"], (63, 63), 121 * 0.3, 1),
        ("tontu", ["--rule", "rookie", "--sides", "fronts", "--paper", "letter"], (63, 63), (121 + 43) * 0.3, 2),
        ("tontu", ["--rule", "rookie", "--sides", "fold"], (63, 63), 121 * 0.6, 2),
    ],
)
def test_the_box_closes_round_the_stack(tmp_path, game, options, card, stack, parts):
    pdf = boxes(tmp_path, game, *options, students=8)
    found = list(pieces(pdf))
    assert len(found) == parts * (4 if game == "negaimashite" else 2)
    sizes = [measure(folds, cut) for _, folds, cut in found[:parts]]
    walls, depth = [wall for own, _, _ in sizes for wall in own], stack + 2
    assert sorted(walls) == pytest.approx(sorted([card[0] + 2, depth] * 2), abs=0.03)
    assert abs(walls[0] - walls[2]) < 0.03
    assert [height for _, height, _ in sizes] == pytest.approx([card[1] + 2] * parts, abs=0.03)
    assert [reach for _, _, own in sizes for reach in own] == pytest.approx([depth - 0.4] * 2, abs=0.03)
    assert f"{depth:g} mm" in texts(pdf)[0]

    paper = [float(side) / MM for side in reader(pdf).pages[0].mediabox[2:]]
    extents = [(page, [(min(axis), max(axis)) for axis in zip(*cut, strict=True)]) for page, _, cut in found]
    for index, (page, extent) in enumerate(extents):
        assert all(low >= 5 and high <= side - 5 for (low, high), side in zip(extent, paper, strict=True))
        for other in (other for its_page, other in extents[:index] if its_page == page):
            assert any(a[1] < b[0] or b[1] < a[0] for a, b in zip(extent, other, strict=True))
    assert ink(pictures(pdf, pages=[0])[0]) < 0.08


def test_each_box_has_its_number_and_contents_and_shares_the_rest(tmp_path):
    cards = "cards:\n  - {id: a, count: 30, tags: [sky], name: A}\n  - {id: b, count: 7, tags: [sky], name: B}\n"
    cards += "  - {id: c, count: 66, name: Joker}\nvalues: {tag_names: {sky: Sun and moon}}\n"
    game = write_game(tmp_path / "game", cards + RULE, back=BACK)
    pdf = boxes(tmp_path, game, "--paper", "a4", students=24)
    pages = [" ".join(text.split()) for text in texts(pdf)]
    assert len(pages) == 12
    for words in "Demo", "103 cards", "Sun and moon", "× 37", "Joker", "× 66", "103 cards 0.3 mm thick", "Glue":
        assert words in pages[-1]
    assert [len(re.findall(r"\b11\b", page)) for page in pages] == [0] * 10 + [6, 0]
    many = pdf.stat().st_size
    assert many - boxes(tmp_path, game, students=4).stat().st_size < 10 * 1500


@pytest.mark.parametrize("size", ["mini", "tarot", "business", "25x25mm", "20x60mm"])
def test_long_titles_and_many_kinds_fit_any_card(tmp_path, size):
    head = GAME.replace("poker", size).replace("Demo", "A very long title, 3<5 & [a] " + "and more " * 12)
    cards = "cards: [{id: a}" + "".join(f", {{id: kind-{n}}}" for n in range(9)) + "]\n"
    text = texts(boxes(tmp_path, write_game(tmp_path / "game", cards + RULE, BACK, head=head)))[0]
    assert "3<5 & [a]" in " ".join(text.split())
    assert "Others" in text
    assert "× 6" in text


@pytest.mark.parametrize("count", [500, 1200])
def test_a_box_too_large_names_paper_that_works(tmp_path, count):
    game = write_game(tmp_path / "game", f"cards: [{{id: a, count: {count}}}]\n" + RULE, BACK)
    result = run("class", game, "--students", 2, "--boxes", "--paper", "b5", "--out", tmp_path / "out")
    assert (result.exit_code, "box does not fit on B5" in result.output) == (2, True)
    assert not (tmp_path / "out").exists()
    assert list(pieces(boxes(tmp_path, game, "--paper", re.search(r"--paper ([\w.]+)", result.output)[1], students=2)))


def test_only_numbers_that_turn_into_others_are_underlined(tmp_path):
    assert list(filter(misread_when_turned, range(1, 70))) == [6, 9, 16, 18, 19, 61, 66, 68]
    drawn = draw_game(api.load(write_game(tmp_path, "cards: [{id: a, count: 90}]\n", BACK)), api.Edition())
    pages = box_pages(drawn, drawn.counts, 9, lay_out(drawn, drawn.counts, api.Printer(), packs=9))
    bars = [sum(getattr(item, "cap", "") == "round" for item, _ in leaves(page.frame.items)) for page in pages]
    # A box has six panels.
    assert [count - bars[0] for count in bars] == [0, 0, 0, 0, 0, 6, 0, 0, 6]
