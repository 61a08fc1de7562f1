"""Versions and settings, just as release 3dba6f1 saved them. Add to these tests; do not change them.

Each zip is what `cardgen version` recorded of a new game. pages.json has the sorted characters of each page that it built.
"""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from kit import run, texts

from cardgen import api

SAVED = Path(__file__).with_name("release-3dba6f1")
PAGES = json.loads((SAVED / "pages.json").read_text("utf-8"))


@pytest.mark.parametrize("game", ["starter", "flash", "picture", "kanji", "karuta", "names"])
def test_a_saved_game_prints_the_same_pages(game):
    built = {
        f"{game}/{file.name}": ["".join(sorted("".join(page.split()))) for page in texts(file.data)]
        for file in api.build(SAVED / f"{game}.zip", None).files
    }
    assert built == {name: pages for name, pages in PAGES.items() if name.startswith(f"{game}/")} != {}


def test_a_saved_version_is_still_compared_with():
    with zipfile.ZipFile(SAVED / "starter.zip") as zipped:
        zipped.extractall("game")
    Path("game/versions").mkdir()
    shutil.copy(SAVED / "starter.zip", "game/versions/1.0.zip")
    assert run("version", "game", "1.0").exit_code == 0
    assert "changes.pdf" not in [file.name for file in api.build("game", None, since="1.0").files]
    cards = Path("game/cards.yaml")
    cards.write_text(cards.read_text("utf-8").replace("カラス", "スズメ"), "utf-8")
    (changes,) = [file for file in api.build("game", None, since="1.0").files if file.name == "changes.pdf"]
    assert "スズメ" in texts(changes.data)[0] and "りんご" not in texts(changes.data)[0]


def test_saved_printer_settings_open_whole():
    assert api.read_printer(SAVED / "cardgen-printer.yaml") == {
        "paper": "200x280mm",
        "margin": 6.5,
        "sides": "short-edge",
        "back_offset": (1, -0.5),
        "gaps": True,
        "split": True,
        "ink": "mono",
    }
