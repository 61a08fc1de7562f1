"""What is cropped out of a photograph is in no file."""

import base64
import io

import pytest
from art_kit import SECRET, SHOWN, built, count, face, game, on_paper, saved, stored
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw

from cardgen import api
from cardgen.layout.pictures import Pictures


def photo(size, shown, kind="JPEG", draw="rectangle"):
    image = Image.new("RGB", size, SECRET)
    getattr(ImageDraw.Draw(image), draw)(shown, fill=SHOWN)
    return saved(image, kind)


WIDE = photo((1000, 400), (280, 0, 720, 400))
ROUND = photo((600, 600), (-25, -25, 625, 625), draw="ellipse")
LEFT = photo((600, 600), (0, 0, 325, 600), "PNG")
IN_SVG = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 400"><image width="1000" height="400" href="data:image/jpeg;base64,{base64.b64encode(WIDE).decode()}"/></svg>'
IMAGE = "type: image, src: a, box: [5, 5, 40, 40]"


@pytest.mark.parametrize("ink", ["color", "mono"])
@pytest.mark.parametrize(
    ("element", "files", "more"),
    [
        (f"{IMAGE}, fit: cover", {"a.jpg": WIDE}, ""),
        (f"{IMAGE}, fit: cover", {"a.svg": IN_SVG}, ""),
        (f"{IMAGE}, radius: 20", {"a.jpg": ROUND}, ""),
        (f"{IMAGE}, clip: [5, 5, 20, 40]", {"a.png": LEFT}, ""),
        (f"type: group, rotate: 20, clip: [5, 5, 20, 40], elements: [{{{IMAGE}}}]", {"a.png": LEFT}, ""),
        ("type: image, src: a, box: [46, 5, 40, 40]", {"a.png": LEFT}, ""),
        (IMAGE, {"a.png": LEFT}, "art: {a: {zoom: 2, focus: [0%, 50%]}}"),
        (IMAGE, {"b.png": LEFT}, "art: {a: {sheet: b, region: [0, 0, 320, 600]}}"),
    ],
    ids=["cover", "svg", "radius", "clip", "group", "off-card", "zoom", "region"],
)
def test_a_pdf_holds_only_what_shows(element, files, more, ink):
    pdf = built(game([element], files, more), edition=api.Edition(ink=ink))
    (picture,) = stored(pdf)
    if ink == "color":
        assert count(picture, SECRET) == 0
        assert count(on_paper(pdf), SHOWN) > 1000
    elif "radius" not in element and "zoom" not in more:
        assert picture.width <= 1.02 * picture.height * (1 if "cover" in element else 0.56)


@pytest.mark.parametrize("ink", ["color", "mono"])
@pytest.mark.parametrize("inner", ["", ", radius: 15"])
def test_a_card_that_is_shown_in_part_holds_only_that_part(inner, ink):
    shown = "elements: [{type: card, id: a, box: [0, 0, 63, 88], clip: [0, 0, 25, 88], allow: [covered]}]"
    files = {"a.png": LEFT, "templates/shown.yaml": shown}
    source = game([IMAGE + inner], files, cards="[{id: a}, {id: b, front: shown}]")
    pdf = built(source, only=["b"], edition=api.Edition(ink=ink))
    (picture,) = stored(pdf)
    assert picture.width < 0.56 * picture.height and count(picture, SECRET) == 0
    assert ink == "mono" or count(on_paper(pdf), SHOWN) > 1000


@pytest.mark.parametrize(
    ("keys", "photo"), [("radius: 20", ROUND), ("clip: [5, 5, 20, 40]", LEFT)], ids=["round", "clip"]
)
def test_an_art_brief_holds_only_what_shows(keys, photo):
    other = "type: image, src: b, box: [5, 50, 20, 20]"
    source = game([f"{IMAGE}, {keys}", other], {"a.png": photo})
    pictures = stored(api.art_brief(source, None).files[0].data)
    assert pictures and all(count(picture, SECRET) == 0 < count(picture, SHOWN) for picture in pictures)


def test_an_erased_background_is_gone():
    image = Image.new("RGBA", (600, 600), (*SECRET, 0))
    image.paste((*SHOWN, 0), (195, 195, 405, 405))
    image.paste((*SHOWN, 255), (200, 200, 400, 400))
    (picture,) = stored(built(game([IMAGE], {"a.png": saved(image)})))
    assert count(picture, SECRET) == 0 < count(picture, SHOWN)


def test_a_jpeg_loses_the_thumbnail_of_its_uncropped_self():
    data = photo((600, 600), (0, 0, 600, 600))
    thumbnail = b"JFXX\0\x10" + WIDE
    data = data[:20] + b"\xff\xe0" + (len(thumbnail) + 2).to_bytes(2) + thumbnail + data[20:]
    pdf = built(game([IMAGE], {"a.jpg": data}))
    assert b"JFXX" not in pdf and count(on_paper(pdf), SHOWN) > 1000


@pytest.mark.parametrize("to", ["png", "tts", "udonarium"])
def test_the_corners_of_a_round_token_are_in_no_export(to):
    portrait = photo((700, 700), (-25, -25, 725, 725), draw="ellipse")
    source = game(
        ["type: image, src: a, box: [0, 0, 44, 44], bleed: 3"], {"a.jpg": portrait}, "shape: circle", "44x44mm"
    )
    files = [file for file in api.export(source, to, None).files if file.name.endswith((".png", ".zip"))]
    pngs = [b"\x89PNG" + part for file in files for part in file.data.split(b"\x89PNG")[1:]]
    assert pngs and not any(count(Image.open(io.BytesIO(png)), SECRET) for png in pngs)


def test_a_sliver_leaves_a_jpeg_as_it_came():
    data = photo((610, 600), (0, 0, 610, 600))
    assert data[-500:] in built(game([f"{IMAGE}, fit: cover, radius: 3"], {"a.jpg": data}))


@settings(max_examples=12)
@given(
    st.tuples(*[st.integers(-20, 40)] * 2, *[st.integers(8, 70)] * 2),
    st.integers(0, 359),
    st.integers(0, 30),
    st.tuples(*[st.integers(0, 30)] * 2, *[st.integers(1, 60)] * 2),
    st.sampled_from([(12, 9), (300, 500)]),
)
def test_cropping_never_changes_the_print(box, angle, radius, clip, pixels):
    image = f"type: image, src: a, box: {list(box)}, fit: cover, rotate: {angle}, radius: {radius}"
    elements = [f"type: group, clip: {list(clip)}, elements: [{{{image}}}]"]
    source = game(elements, {"a.png": saved(Image.new("RGB", pixels, SHOWN))}, "allow: [covered]")
    cropped = face(source, bleed=3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pictures, "cropped", lambda self, drawing, edge: drawing)
        whole = face(source, bleed=3)
    assert sum(ImageChops.difference(cropped, whole).convert("L").histogram()[70:]) < 0.004 * whole.width * whole.height
