"""`art:` in game.yaml."""

import pytest
from art_kit import BLUE, SECRET, SHOWN, built, count, face, game, on_paper, plain, saved, stored
from PIL import Image

from cardgen import api
from cardgen.runtime.diagnostics import CardgenError

IMAGE = "type: image, src: art/a, box: [5, 5, 40, 40]"
BOX = (22, 22, 178, 178)
DOT = Image.new("RGBA", (1200, 1200))
DOT.paste((*SHOWN, 255), (150, 750, 450, 1050))
DOT_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect x="3" y="15" width="6" height="6" fill="#1ea03c"/></svg>'


def share(source, colour, **options):
    box = face(source, **options).crop(BOX)
    return count(box, colour) / box.width / box.height


@pytest.mark.parametrize("files", [{"art/a.png": saved(DOT)}, {"art/a.svg": DOT_SVG}], ids=["png", "svg"])
@pytest.mark.parametrize(
    ("art", "expected"),
    [
        ("{}", 1 / 16),
        ("{art/a: {trim: true}}", 1),
        ("{art: {trim: true}}", 1),
        ("{art: {trim: true}, art/a: {trim: false}}", 1 / 16),
        ("{art/a: {zoom: 4, focus: [25%, 75%]}}", 1),
        ("{art/a: {zoom: 2, focus: [0%, 100%]}}", 1 / 4),
        ("{art/a: {region: [12.5%, 62.5%, 25%, 25%]}}", 1),
    ],
)
def test_framing_decides_what_fills_the_box(files, art, expected):
    assert share(game([IMAGE], files, f"art: {art}"), SHOWN) == pytest.approx(expected, rel=0.12)


@pytest.mark.parametrize("pixels", [(1, 900), (900, 2), (714, 700)])
def test_a_picture_that_fills_its_box_stays_inside_it(pixels):
    printed = face(game([f"{IMAGE}, fit: cover"], {"art/a.jpg": plain(SHOWN, pixels, "JPEG")}))
    assert 160 * 160 <= count(printed, SHOWN) <= 162 * 162


def test_it_holds_in_a_text_and_a_document_and_for_one_theme_alone():
    files = {"art/a.svg": DOT_SVG, "themes/new/art/a.png": saved(DOT), "r.md": "![](art/a)\n\nWords.\n"}
    text = "type: text, box: [5, 50, 50, 30], size: 40, text: '[[a]]', markup: true"
    source = game([text], files, "art: {themes/new/art/a: {trim: true}}\ndocuments: [{id: r, source: r.md}]")
    for name in "cards.pdf", "r.pdf":
        old, new = (on_paper(built(source, name, edition=api.Edition(theme=theme))) for theme in (None, "new"))
        assert count(new, SHOWN) == pytest.approx(16 * count(old, SHOWN), rel=0.25)


def test_resolution_is_judged_after_framing():
    files = {"art/a.png": plain(SHOWN)}
    assert not api.build(game([IMAGE], files), None).warnings
    (found,) = api.build(game([IMAGE], files, "art: {art/a: {zoom: 4}}"), None).warnings
    assert found.code == "low-resolution" and "111 dpi" in found.message


def test_a_themes_sheet_may_be_finer_than_the_one_that_regions_count():
    sheet = Image.new("RGB", (1000, 500), SECRET)
    sheet.paste(SHOWN, (500, 0, 1000, 500))
    finer = Image.new("RGB", (1400, 700), SECRET)
    finer.paste(BLUE, (700, 0, 1400, 700))
    files = {"sheet.png": saved(sheet), "themes/new/sheet.png": saved(finer)}
    source = game([IMAGE], files, "art: {art/a: {sheet: sheet, region: [500, 0, 500, 500]}}")
    assert share(source, SHOWN) == 1 == share(source, BLUE, edition=api.Edition(theme="new"), strict=True)


def test_pixel_art_is_declared_once_and_keeps_hard_edges():
    sprite = Image.new("RGB", (4, 4), SHOWN)
    sprite.putpixel((1, 1), BLUE)
    source = game([IMAGE], {"art/a.png": saved(sprite)}, "art: {.: {pixel_art: true}}")
    (picture,) = stored(built(source, strict=True))
    assert len(picture.getcolors()) == 2 and picture.width > 40 / 25.4 * 300
    assert share(source, BLUE) == pytest.approx(1 / 16, rel=0.1)


@pytest.mark.parametrize(
    ("art", "words"),
    [
        ("{art/a: {focus: [30, 20]}}", "0% to 100%"),
        ("{art/a: {zoom: 0}}", "from 1 to 20"),
        ("{art/a: {zom: 2}}", "did you mean 'zoom'"),
        ("{art/a: {region: [0, 0, 701, 10]}}", "700×700 px"),
        ("{art/a: {region: [0, 0, 50%, 10]}}", "all in pixels"),
        ("{art/a: {sheet: nothing}}", "no picture 'nothing'"),
        ("{art/aa: {zoom: 2}}", "did you mean 'art/a'"),
        ("{../a: {zoom: 2}}", "outside"),
    ],
)
def test_a_slip_is_told_at_its_line(art, words):
    with pytest.raises(CardgenError) as caught:
        api.build(game([IMAGE], {"art/a.png": plain(SHOWN)}, f"art: {art}"), None, strict=True)
    assert any(words in str(found) and "game.yaml:7" in str(found) for found in caught.value.diagnostics)
