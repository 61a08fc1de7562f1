"""Guards the look. After a deliberate change, run with UPDATE_REFERENCES=1 and look at the new pictures."""

import os
import shutil
from pathlib import Path

import pytest
from kit import pictures
from PIL import Image, ImageChops, ImageFilter

from cardgen import api

REFERENCES = Path(__file__).with_name("references")
SAMPLE = ["n6:1", "n9:1", "times:1", "open-1"]
CASES = {
    "forest": ("negaimashite", {"only": SAMPLE}, "cards.pdf", [0, 1]),
    "sea-one-ink": (
        "negaimashite",
        {"only": SAMPLE, "edition": api.Edition(theme="sea", ink="mono")},
        "cards.pdf",
        [0],
    ),
    "tontu": ("tontu", {"only": ["wood:1", "sugar:1", "direction", "train-town"]}, "cards.pdf", [0, 1]),
    "rulebook": ("negaimashite", {"only": SAMPLE}, "rulebook.pdf", [1]),
}


def render(case, out, folder=None):
    game, options, file, numbers = CASES[case]
    pages = pictures(api.build(folder or game, out, **options).folder / file, 144, numbers)
    joined = Image.new("RGB", (sum(page.width for page in pages), pages[0].height))
    for index, page in enumerate(pages):
        joined.paste(page, (index * page.width, 0))
    # Averaging evens out how versions of the renderer smooth an edge.
    return joined.reduce(2)


def changed_pixels(picture, case):
    with Image.open(REFERENCES / f"{case}.png") as reference:
        assert picture.size == reference.size
        soft = (image.convert("RGB").filter(ImageFilter.BoxBlur(1)) for image in (picture, reference))
        return sum(sum(band.histogram()[24:]) for band in ImageChops.difference(*soft).split())


@pytest.mark.parametrize("case", CASES)
def test_it_looks_as_it_did(tmp_path, case):
    picture = render(case, tmp_path)
    if os.environ.get("UPDATE_REFERENCES"):
        picture.save(REFERENCES / f"{case}.png", optimize=True)
    picture.save(tmp_path / "now.png")
    assert changed_pixels(picture, case) < 20, f"compare {tmp_path / 'now.png'}"


@pytest.mark.parametrize(
    ("case", "file", "old", "new"),
    [("tontu", "cards.yaml", "木《き》", "林《き》"), ("rulebook", "rulebook.ja.md", "サイコロ", "ダイス")],
)
def test_one_changed_word_is_caught(tmp_path, case, file, old, new):
    copy = shutil.copytree(api.load(CASES[case][0]).folder, tmp_path / "copy")
    (copy / file).write_text((copy / file).read_text("utf-8").replace(old, new), "utf-8")
    assert changed_pixels(render(case, tmp_path, copy), case) >= 20
