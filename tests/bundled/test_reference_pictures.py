"""Guards the look of the theme and the ink that pdf/ lacks.

After a deliberate change, run with UPDATE_REFERENCES=1 and look at the new picture.
"""

import os
import shutil
from pathlib import Path

from kit import pictures
from PIL import Image, ImageChops, ImageFilter

from cardgen import api
from cardgen.runtime.assets import GAMES

REFERENCE = Path(__file__).with_name("references") / "sea-one-ink.png"


def render(game):
    edition = api.Edition(theme="sea", ink="mono")
    result = api.build(game, None, only=["n6:1", "n9:1", "times:1", "open-1"], edition=edition)
    # Averaging evens out how versions of the renderer smooth an edge.
    return pictures(result.files[0].data, 144, [0])[0].reduce(2)


def changed_pixels(picture):
    with Image.open(REFERENCE) as reference:
        assert picture.size == reference.size
        soft = (image.convert("RGB").filter(ImageFilter.BoxBlur(1)) for image in (picture, reference))
        return sum(sum(band.histogram()[24:]) for band in ImageChops.difference(*soft).split())


def test_it_looks_as_it_did(tmp_path):
    picture = render("negaimashite")
    if os.environ.get("UPDATE_REFERENCES"):
        picture.save(REFERENCE, optimize=True)
    picture.save(tmp_path / "now.png")
    assert changed_pixels(picture) < 20, f"compare {tmp_path / 'now.png'}"


def test_one_changed_word_is_caught(tmp_path):
    cards = shutil.copytree(GAMES / "negaimashite", tmp_path / "copy") / "cards.yaml"
    cards.write_text(cards.read_text("utf-8").replace("ろく", "むつ"), "utf-8")
    assert changed_pixels(render(cards.parent)) >= 20
