"""A box as a component of a game."""

import io

import pytest
from kit import MM, pictures, reader, texts, write_files
from PIL import Image, ImageChops, ImageFilter

from cardgen import api
from cardgen.runtime.diagnostics import CardgenError

GAME = """format: 2
id: demo
title: Demo
card_size: poker
front: plain-front
decks:
  - {id: crew, cards: [{id: a, name: Cook, count: 40}]}
  - {id: maps, card_size: mini, cards: [{id: b, name: Isle, count: COUNT}]}
  - {id: coins, card_size: 25mm, shape: circle, front: plain-back, cards: [{id: c, count: 9}]}
  - {id: tuck, shape: box, KEYS}
"""
LABEL = (
    '{type: text, box: [4, 1, "{{ width - 8 }}", "{{ height - 2 }}"], valign: middle, text: "{{ panel }} {{ width }}"}'
)


def project(art=None, keys="front: art", count=20):
    files = {"game.yaml": GAME.replace("KEYS", keys).replace("COUNT", str(count))}
    if art is not None:
        files["templates/art.yaml"] = art
    return api.project({name: text.encode() for name, text in files.items()})


def box(game, **options):
    result = api.build(game, None, **options)
    return next(file.data for file in result.files if file.name == "tuck.pdf"), result.warnings


def test_a_box_is_sized_from_its_decks_and_each_panel_is_drawn_by_its_template():
    pdf, warnings = box(project(f"elements: [{LABEL}]\n"))
    (text,) = texts(pdf)
    assert "65×90×20 mm, for 60 cards" in " ".join(text.split()) and not warnings
    panels = ["front 65", "back 65", "side 90", "top 65", "bottom 65"]
    assert [text.count(panel) for panel in panels] == [1, 1, 2, 1, 1]
    assert "46×65×8 mm" in texts(box(project("background: red\n", "front: art, holds: [maps]"))[0])[0]


def test_its_colour_runs_past_every_cut_but_the_glue_flaps():
    pdf, _ = box(project("background: red\n"))
    (picture,) = pictures(pdf, 101.6)
    red, green, _ = picture.split()
    art = green.point(lambda level: 255 * (level < 40))
    art.paste(0, mask=red.point(lambda level: 255 * (level < 200)))
    left, top, right, bottom = (side / 4 for side in art.filter(ImageFilter.MinFilter(3)).getbbox())
    # Across, two walls and two sides. Along, the tuck, the top, a wall and the bottom.
    expected = [2 * 65 + 2 * 20 + 2 * 3, 12 + 19.6 + 90 + 19.6 + 2 * 3]
    assert sorted([right - left, bottom - top]) == pytest.approx(sorted(expected), abs=1)


def test_with_no_template_it_lists_what_it_holds():
    pdf, warnings = box(project(keys="holds: [crew, coins]"), copies=2)
    text = " ".join(" ".join(texts(pdf)).split())
    assert [text.count(words) for words in ("Contents", "× 40", "× 9", "Isle")] == [2, 2, 2, 0] and not warnings


@pytest.mark.parametrize(
    ("element", "code"),
    [
        ("{type: text, box: [5, 30, 50, 9], text: Hi, color: white, if: panel == 'back'}", "unseen"),
        ("{type: text, box: [5, 3, 55, 9], text: Hello, align: center, if: panel == 'front'}", "covered"),
        ("{type: polygon, points: [[0, 0], [9, 0], [0, 9]], fill: red, if: panel == 'front'}", "bleed"),
    ],
)
def test_a_panel_is_checked_like_a_face_by_every_job(element, code):
    game = project(f"background: '#fdd'\nelements:\n  - {element}\n")
    with pytest.raises(api.CardgenError) as raised:
        api.export(game, "png", None, dpi=30, strict=True)
    assert (code, "templates/art.yaml", 3) in [
        (found.code, found.file, found.line) for found in raised.value.diagnostics
    ]
    assert [found.code for found in api.validate(game).diagnostics] == [code]


def test_faults_name_their_lines():
    for game, code, line in [
        (project(), "missing-template", 10),
        (project("elements:\n  - {type: text, box: [5, 5, 50, 60], text: Hi, valign: bottom}\n"), "off-card", 2),
        (project("background: red\n", count=900), "paper", 10),
    ]:
        with pytest.raises(CardgenError) as raised:
            box(game)
        assert {(found.code, found.line) for found in raised.value.diagnostics} == {(code, line)}
        assert {found.code for found in api.validate(game).diagnostics} == {code}
    assert [found.code for found in box(project("elements: []\n"))[1]] == ["blank"]


def exported(to, **options):
    result = api.export(project("background: red"), to, None, only=["tuck"], **options)
    return {file.name: file.data for file in result.files}


def test_a_shop_gets_the_box_flat_with_a_die_line_that_lies_on_it():
    files = exported("press")
    assert sorted(files) == ["tuck/box.pdf", "tuck/die-line.pdf"]
    art, die = (reader(data).pages[0] for data in files.values())
    # A glue flap, and four walls round 60 cards.
    assert art.trimbox.width / MM == pytest.approx(10 + 2 * 65 + 2 * 20, abs=0.01)
    assert art.trimbox == die.trimbox
    (page,), (lines,) = (pictures(data, 127) for data in files.values())
    x, y = round(art.trimbox.right / MM * 5), page.height // 2 + 60
    ((red, green, blue),) = {page.getpixel((x + step, y)) for step in range(-14, 14)}
    assert red > 220 and max(green, blue) < 50
    assert min(lines.getpixel((x + step, y))[1] for step in (-1, 0)) < 200


def test_a_picture_of_the_box_is_clear_outside_its_cut_unless_it_has_bleed():
    cut, bled = (Image.open(io.BytesIO(exported("png", dpi=127, bleed=bleed)["tuck/box.png"])) for bleed in (0, 3))
    assert (cut.width, bled.width) == (900, 930)
    assert cut.getpixel((5, 5))[3] == 0
    assert cut.getpixel((200, 400)) == (255, 0, 0, 255)
    assert ImageChops.invert(bled.convert("RGBA").getchannel("A")).getbbox() is None


def test_other_targets_say_that_they_take_no_box():
    assert "tuck is left out: only png and press take a box." in api.export(project(keys=""), "udonarium", None).notes
    with pytest.raises(CardgenError, match="tts takes no box"):
        exported("tts")


def test_a_box_can_be_built_alone():
    result = api.build(project(keys=""), None, only=["tuck"])
    assert ([file.name for file in result.files], list(result.notes)) == (["tuck.pdf"], [])


@pytest.mark.parametrize(("colour", "count", "told"), [("red", 20, False), ("blue", 20, True), ("red", 10, True)])
def test_a_reprint_says_when_the_box_has_changed(tmp_path, colour, count, told):
    def write(colour, count):
        game = GAME.replace("KEYS", "front: art").replace("COUNT", str(count))
        return write_files(tmp_path, {"game.yaml": game, "templates/art.yaml": f"background: {colour}"})

    api.version(write("red", 20), "1", tmp_path)
    notes = api.build(write(colour, count), None, since="1").notes
    assert ("These have changed too: tuck.pdf." in notes) == told
