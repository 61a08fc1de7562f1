"""`cardgen art`."""

import io
import json

import pytest
from art_kit import BLUE, SHOWN, count, game, plain
from kit import pictures, run, words, write_files
from PIL import Image

from cardgen import api

ELEMENTS = [
    "type: image, src: 'art/{{ card.id }}', box: [6, 6, 50.8, 25.4], fit: cover",
    "type: image, src: frame, box: [0, 0, 63, 88], bleed: 3, if: card.id == 'elk'",
    "type: rect, box: [6, 6, 25.4, 25.4], fill: '#1e3cc8'",
]
FILES = {
    "art/fox.png": plain(SHOWN),
    "art/owl.png": plain(SHOWN),
    "art/spare.png": plain(SHOWN),
    "art/bat.png": plain(SHOWN)[:200],
    "themes/new/art/fox.jpg": plain(BLUE, (1200, 300), "JPEG"),
    "rules.md": "Words.\n\n![](art/owl)\n",
}
SOURCE = game(
    ELEMENTS, FILES, "documents: [{id: rules, source: rules.md}]", cards="[{id: fox}, {id: owl}, {id: elk}, {id: bat}]"
)
NEW = api.Edition(theme="new")


def test_every_picture_is_listed_with_its_status_and_what_it_needs(tmp_path):
    folder = write_files(tmp_path, {name: SOURCE.read(name) for name in SOURCE.walk()})
    listed = json.loads(run("art", folder, "--theme", "new", "--json").output)
    found = {picture["name"]: picture for picture in listed["pictures"]}
    statuses = {
        "art/fox": "own",
        "art/owl": "inherited",
        "art/elk": "missing",
        "art/bat": "missing",
        "frame": "missing",
    }
    assert {name: picture["status"] for name, picture in found.items()} == statuses
    fox = found["art/fox"]
    assert (fox["pixels_needed"], fox["pixels"], fox["dpi"], fox["cards"]) == ([600, 300], [1200, 300], 300, ["fox"])
    assert found["frame"]["pixels_needed"] == [815, 1110] and "damaged" in found["art/bat"]["problem"]
    assert found["art/owl"]["places"][-1]["document"] == "rules" and listed["unused"] == ["art/spare.png"]
    told = run("art", folder).output
    assert "default has 2 of 5 pictures" in told and "themes/new" not in told


def test_a_brief_marks_each_place_and_has_a_guide_for_it():
    files = {file.name: file.data for file in api.art_brief(SOURCE, None, edition=NEW).files}
    assert "art/elk.png 50.8×25.4 mm, or 600×300 px" in words(files["art-brief.pdf"])
    assert "3 mm of bleed" in words(files["art-brief.pdf"])
    assert Image.open(io.BytesIO(files["guides/frame.png"])).size == (815, 1110)
    (page,) = pictures(files["art-brief.pdf"], 100, [0])
    left = page.crop((0, 0, page.width // 2, page.height))
    # The square covers half of the place, and hatching crosses the rest.
    assert 0.25 < count(left, (255, 205, 225), 12) / count(left, BLUE) < 1


def test_two_themes_or_two_versions_are_compared_face_by_face(tmp_path):
    source = game(ELEMENTS[:1], FILES, cards="[{id: fox}, {id: owl}]")
    (sheet,) = api.compare(source, None, edition=NEW, theme="default").files
    (page,) = pictures(sheet.data, 100)
    assert "fox" in words(sheet.data) and "owl" not in words(sheet.data)
    assert count(page, BLUE) == pytest.approx(count(page, SHOWN), rel=0.05)
    folder = write_files(tmp_path, {name: source.read(name) for name in source.walk()})
    assert run("version", folder, "1.0").exit_code == 0
    assert not api.compare(folder, None, version="1.0").files
    (folder / "art/owl.png").write_bytes(plain(BLUE))
    assert "owl" in words(api.compare(folder, None, version="1.0").files[0].data)
