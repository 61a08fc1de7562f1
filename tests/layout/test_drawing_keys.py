"""Gradients, clips, tints, outlines, rows and columns, read back from real PDFs."""

import os
import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import characters, pictures, reader, texts
from PIL import Image

from cardgen import api
from cardgen.elements.stack import Stack
from cardgen.jobs.author.schema import schemas
from cardgen.layout.element_type import Member
from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import CardgenError

SHEET = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><rect id="a" width="10" height="10"/><circle id="b" cx="15" cy="5" r="5"/></svg>'
WHITE, RED, BLUE = (255, 255, 255), (255, 0, 0), (0, 0, 255)


def game(front, cards="[{id: a}]", deck="card_size: 60x80mm", **files):
    head = f"format: 2\nid: demo\ntitle: Demo\ndecks:\n  - {{id: cards, {deck}, front: front, cards: {cards}}}\n"
    return {"game.yaml": head + files.pop("more", ""), "templates/front.yaml": front, "art/s.svg": SHEET, **files}


def build(files, **options):
    return api.build(api.project({name: text.encode() for name, text in files.items()}), None, **options)


def faults(files):
    with pytest.raises(CardgenError) as raised:
        build(files)
    return [found for found in raised.value.diagnostics if found.severity == "error"]


class Face:
    """The first card on the sheet, found by a letter that is drawn at a known place on it."""

    ANCHOR = "  - {type: text, box: [28, 30, 5, 5], text: Q, color: '#080', allow: [unseen]}\n"

    def __init__(self, elements, top="", cards="[{id: a}]", deck="card_size: 60x80mm", more="", **options):
        front = top + "elements:\n" + "".join(f"  - {element}\n" for element in elements) + self.ANCHOR
        self.result = build(game(front, cards, deck, more=more), **options)
        self.pdf = self.result.files[0].data
        _, left, up, *_ = next(found for found in characters(self.pdf) if found[0] == "Q")
        self.x, self.y = left - 28.2, up - 30.4
        (self.picture,) = pictures(self.pdf, 101.6, [0])

    def at(self, x, y):
        return self.picture.getpixel((round((self.x + x) * 4), round((self.y + y) * 4)))


def near(colour, within=14):
    return pytest.approx(colour, abs=within)


@pytest.mark.parametrize(
    ("fill", "expected"),
    [
        ("linear-gradient(red, blue)", {(30, 15): (223, 0, 32), (12, 40): (64, 0, 191)}),
        ("linear-gradient(to left, red, blue)", {(15, 20): (32, 0, 223)}),
        ("linear-gradient(90deg, red 50%, blue 50%)", {(28, 20): RED, (32, 20): BLUE}),
        ("linear-gradient(to top right, red, rgb(0, 0, 255))", {(12, 12): (128, 0, 128), (48, 48): (128, 0, 128)}),
        ("linear-gradient(to right, red, white, blue 50%)", {(20, 20): WHITE, (45, 20): BLUE}),
        ("linear-gradient(to right, transparent, red)", {(30, 20): (255, 128, 128)}),
        ("radial-gradient(closest-side, red, blue)", {(20, 30): (128, 0, 128), (12, 12): BLUE}),
        ("radial-gradient(circle at left top, red, blue)", {(20, 20): (191, 0, 64)}),
    ],
)
def test_gradients_run_as_in_css_and_stay_vectors(fill, expected):
    face = Face([f'{{type: rect, box: [10, 10, 40, 40], fill: "{fill}"}}'])
    for point, colour in expected.items():
        assert face.at(*point) == near(colour)
    assert face.at(30, 53) == WHITE
    assert b"/ShadingType" in face.pdf and not reader(face.pdf).pages[0].images


def test_a_fade_inside_a_repeated_translucent_face_draws_alike_in_mupdf(tmp_path):
    if not shutil.which("mutool"):
        assert not os.environ.get("CI"), "CI installs mutool"
        pytest.skip("needs mutool")
    fade = '{type: ellipse, box: [5, 45, 50, 30], opacity: 0.8, fill: "linear-gradient(transparent, #c00)"}'
    face = Face([fade], 'background: "radial-gradient(white, gold)"\n', "[{id: a, count: 3}]")
    (tmp_path / "a.pdf").write_bytes(face.pdf)
    command = ["mutool", "draw", "-q", "-r", "101.6", "-o", tmp_path / "a.png", tmp_path / "a.pdf", "1"]
    assert "error" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr
    points = [(30, 50), (30, 72), (3, 3), (-2, -2)]
    expected = [face.at(*point) for point in points]
    face.picture = Image.open(tmp_path / "a.png").convert("RGB")
    assert [face.at(*point) for point in points] == [near(colour) for colour in expected]
    assert expected[1][1] < 90 < expected[0][1] and expected[3] == near((255, 215, 0))


def test_one_ink_takes_a_gradient_as_its_mean_colour():
    dots = [
        '{type: rect, box: [10, 10, 6, 6], fill: "linear-gradient(#555, black)"}',
        '{type: rect, box: [20, 10, 6, 6], fill: "linear-gradient(#999, white)"}',
    ]
    face = Face(dots, 'background: "linear-gradient(#eee, gold)"\n', edition=api.Edition(ink="mono"))
    assert (face.at(13, 11), face.at(23, 11), face.at(30, 70)) == ((0, 0, 0), WHITE, WHITE)
    assert b"/ShadingType" not in face.pdf


def test_text_is_judged_against_the_part_of_a_gradient_that_it_lies_on():
    text = "{{type: text, box: [5, {}, 50, 6], text: Words, color: white}}"
    front = f'background: "linear-gradient(white, navy)"\nelements:\n- {text.format(4)}\n- {text.format(70)}\n'
    assert [(found.code, found.line) for found in faults(game(front))] == [("unseen", 3)]


@pytest.mark.parametrize(
    ("clip", "inside", "outside"),
    [
        ("ellipse", (30, 12), (13, 13)),
        ("hexagon", (30, 13), (11, 30)),
        ("[10, 10, 0.5in, 40]", (21, 20), (24, 20)),
        ("{type: polygon, points: [[10, 10], [50, 10], [10, 50]]}", (15, 15), (45, 45)),
        ("{type: path, d: 'M10 10 H50 V50 Z'}", (45, 15), (15, 45)),
        ("{type: rect, radius: '{{ 5 + 5 }}'}", (20, 11), (11, 11)),
        ("{type: outline, inset: 15}", (16, 20), (14, 20)),
    ],
)
def test_a_clip_has_any_shape(clip, inside, outside):
    face = Face([f"{{type: rect, box: [10, 10, 40, 40], fill: red, clip: {clip}}}"])
    assert (face.at(*inside), face.at(*outside)) == (RED, WHITE)


def test_one_shape_of_an_svg_is_tinted():
    face = Face(["{type: image, box: [10, 5, 20, 20], src: 'art/s.svg#b', tint: blue}"])
    assert (face.at(20, 15), face.at(20, 6), face.at(11, 6)) == (BLUE, BLUE, WHITE)


@pytest.mark.parametrize(("shape", "inside", "outside"), [("circle", (30, 5), (10, 10)), ("hexagon", (9, 30), (6, 30))])
def test_a_piece_draws_its_own_outline_and_shows_in_its_shape(shape, inside, outside):
    face = Face(["{type: outline, inset: 3, fill: red}"], deck=f"card_size: 60mm, shape: {shape}")
    assert (face.at(*inside), face.at(*outside)) == (RED, WHITE)
    more = f"  - {{id: bits, card_size: 40mm, shape: {shape}, front: plain-back, cards: [{{id: bit}}]}}\n"
    face = Face(["{type: card, id: bit, box: [10, 37, 40, 40]}"], more=more)
    assert face.at(12, 39) == WHITE and face.at(30, 40) != WHITE


COLUMN = """elements:
  - type: column
    box: [5, 5, 50, 40]
    gap: 2
    elements:
      - {type: text, text: "{{ card.text }}", min_size: 6}
      - {type: text, text: "{{ card.note }}"}
      - {type: text, text: Z}
"""


def column(text, note="", **options):
    pdf = build(game(COLUMN, f'[{{id: a, text: "{text}", note: "{note}"}}]'), **options).files[0].data
    found = characters(pdf)
    first, last = (next(each for each in found if each[0] == letter) for letter in "XZ")
    return last[2] - first[2], first[5]


def test_a_column_sets_each_text_after_the_last_and_skips_what_is_empty():
    em = 10 * 25.4 / 72
    assert column("X") == (pytest.approx(em + 2, abs=0.05), 10)
    assert column("X\\nX\\nX")[0] == pytest.approx(3.6 * em + 2, abs=0.05)
    assert column("X", "note")[0] == pytest.approx(2 * em + 4, abs=0.05)


def test_text_shrinks_to_fit_its_column_and_past_that_is_an_error_at_the_field():
    drop, size = column("X\\n" * 9 + "X")
    assert 6 < size < 10 and 34 < drop < 36.5
    long = "X\\n" * 20
    (fault,) = faults(game(COLUMN, f'[{{id: a, text: "{long}", note: n}}]'))
    assert (fault.code, fault.file, fault.line, fault.card, fault.field) == (
        "overflow",
        "templates/front.yaml",
        2,
        "a",
        "text",
    )
    assert column(long, edition=api.Edition(draft=True))[0] > 40


def test_a_row_wraps_its_text_beside_pictures_and_a_panel_hugs_what_it_holds():
    pips = "{type: image, src: 'art/s#a', width: 5, tint: red, repeat: 2}"
    row = f"{{type: row, gap: 1, elements: [{pips}, {{type: text, text: '{'word ' * 8}'}}]}}"
    badge = "{type: row, align: right, padding: 2, fill: blue, elements: [{type: ellipse, height: 4, fill: white}]}"
    rest = "{type: rect, fill: red}"
    face = Face([f"{{type: column, box: [5, 40, 50, 35], elements: [{row}, {rest}, {badge}]}}"])
    assert [face.at(x, 42) for x in (7, 13)] == [RED, RED] and face.at(10.5, 42) != RED
    words = [found for found in characters(face.pdf) if found[0] == "w" and 0 < found[2] - face.y < 80]
    assert len(words) == 8 and min(found[1] for found in words) - face.x == pytest.approx(17, abs=0.4)
    assert [face.at(30, 66), face.at(45, 71), face.at(48, 71), face.at(51, 71)] == [RED, WHITE, BLUE, WHITE]
    assert not face.result.warnings


def test_a_group_in_a_stack_is_measured_by_what_it_draws():
    group = "{type: group, elements: [{type: rect, box: [100, 100, 10, 6], fill: blue}]}"
    after = "{type: rect, height: 2, fill: red}"
    face = Face([f"{{type: column, box: [5, 5, 50, 20], align: center, elements: [{group}, {after}]}}"])
    assert [face.at(30, 8), face.at(23, 8), face.at(30, 12), face.at(30, 14)] == [BLUE, WHITE, RED, WHITE]
    assert not face.result.warnings


def test_vertical_text_stacks_in_a_row():
    text = "{type: text, direction: vertical, wrap: anywhere, text: あいうえおかきくけこ}"
    row = f"{{type: row, box: [5, 5, 50, 20], elements: [{text}, {{type: rect, width: 3, fill: red}}]}}"
    face = Face([row])
    assert (
        face.at(14.5, 15) == RED and face.at(17.5, 15) == WHITE and "かきくけこ" in "".join(texts(face.pdf)[0].split())
    )


@pytest.mark.parametrize(
    ("element", "words"),
    [
        ("{type: rect, box: [5, 5, 9, 9], fill: 'linear-gradient(red)'}", "two colours"),
        ("{type: rect, box: [5, 5, 9, 9], fill: 'linear-gradient(to up, red, blue)'}", "a direction"),
        ("{type: rect, box: [5, 5, 9, 9], fill: 'linear-gradient(red, blu)'}", "'blu'"),
        ("{type: rect, box: [5, 5, 9, 9], fill: 'linear-gradient(red, blue 120%)'}", "0% to 100%"),
        ("{type: rect, box: [5, 5, 9, 9], fill: 'conic-gradient(red, blue)'}", "a gradient"),
        ("{type: rect, box: [5, 5, 9, 9], fill: 'radial-gradient(5mm, red, blue)'}", "shape and centre"),
        ("{type: rect, box: [5, 5, 9, 9], fill: 'linear-gradient(" + "red, " * 100 + "blue)'}", "limit of 100"),
        ("{type: rect, box: [5, 5, 9, 9], fill: red, clip: circle}", "ellipse"),
        ("{type: rect, box: [5, 5, 9, 9], fill: red, clip: polygon}", "needs `points`"),
        ("{type: rect, box: [5, 5, 9, 9], fill: red, clip: {type: rect, radus: 2}}", "radus"),
        ("{type: group, clip: ellipse, elements: []}", "no box"),
        ("{type: outline, inset: 30, stroke: red}", "leaves nothing"),
        (
            "{type: row, box: [5, 5, 9, 9], elements: [{type: text, text: a, box: [0, 0, 5, 5]}]}",
            "places what it holds",
        ),
        ("{type: row, box: [5, 5, 9, 9], elements: [{type: image, src: art/none}]}", "art/none"),
        ("{type: row, box: [5, 5, 9, 9], elements: [{type: text, text: a, font: none}]}", "font"),
        ("{type: row, box: [5, 5, 9, 9], elements: [{type: part, template: none}]}", "no template"),
        (
            "{type: row, box: [5, 5, 9, 9], elements: [{type: ellipse, width: 4, fill: red, repeat: 3}]}",
            "12.0 mm of width",
        ),
        ("{type: row, box: [5, 5, 9, 9], elements: [{type: part, template: front}]}", "limit"),
    ],
)
def test_a_slip_is_an_error_at_its_line(element, words):
    fault, *_ = faults(game(f"elements:\n  - {element}\n"))
    assert words in fault.message and fault.hint and (fault.file, fault.line) == ("templates/front.yaml", 2)


SIDES = st.floats(0.5, 30)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(SIDES, SIDES, st.booleans(), st.booleans()), min_size=1, max_size=5),
    st.sampled_from([0, 1]),
    st.sampled_from([("left", "top"), ("center", "middle"), ("right", "bottom")]),
)
def test_members_that_fit_lie_in_order_inside_their_stack(sizes, axis, aligns):
    members = [Member(lambda *_, size=(w, h): Size(*size), False, fills, grows) for w, h, fills, grows in sizes]
    stack, box = Stack(members, axis, 1, 2, aligns), Box(3, 4, 70, 60)
    needed = sum(size[axis] for size in sizes) + len(sizes) - 1 + 4
    assert stack.fits(box.size, 0) == (needed <= box.size[axis] + 0.005)
    if stack.fits(box.size, 0):
        boxes, panel = stack.arrange(box, 0)
        assert box.holds(panel) and all(panel.grown(-2).holds(each) for each in boxes)
        for before, after in pairwise(boxes):
            assert after[axis] == pytest.approx(before[axis] + before.size[axis] + 1)


def test_the_manuals_examples_build_and_fit_the_schema():
    page = (Path(__file__).parents[2] / "docs/templates.md").read_text(encoding="utf-8")
    examples = [block for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL) if re.search("clip:|grow:", block)]
    validator = jsonschema.Draft7Validator(schemas()["template"])
    cards = "[{id: s, name: Cook, cost: 2, rules: Draw a card., kind: Crew}]"
    art = {"art/cook.svg": SHEET, "art/sea.svg": SHEET, "icons/set.svg": SHEET.replace('"b"', '"star"')}
    assert len(examples) == 2
    for example in examples:
        assert build(game(example, cards, "card_size: poker", **art)).files
        assert validator.is_valid(yaml.safe_load(example))
    for wrong in "{type: text, text: a, box: [0, 0, 5, 5]}", "{type: rect, clip: blob}", "{type: outline}":
        assert not validator.is_valid(
            yaml.safe_load(f"elements: [{{type: row, box: [0, 0, 9, 9], elements: [{wrong}]}}]")
        )
    assert validator.is_valid({"background": "linear-gradient(red, #036)"})
