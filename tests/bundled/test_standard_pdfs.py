"""The PDFs that the README links are what the games print today."""

import re

import pytest
from kit import pictures, texts
from PIL import ImageChops

from cardgen.runtime.assets import bundled_games
from scripts.standard_pdfs import FOLDER, LANGUAGES, standard_pdfs

STALE = "run `python -m scripts.standard_pdfs`"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", bundled_games())
def test_their_pages_are_up_to_date(game, language):
    built = dict(standard_pdfs(language, game))
    assert set(built) == set((FOLDER / language / game).iterdir()), STALE
    for path, data in built.items():
        # Another version of a library may pack the same pages differently.
        if data != path.read_bytes():
            assert texts(data) == texts(path), STALE
            for new, old in zip(pictures(data, 50), pictures(path, 50), strict=True):
                assert ImageChops.difference(new, old).convert("L").getextrema()[1] < 24, STALE


def test_the_readme_links_each():
    linked = re.findall(r"\]\(pdf/(\S+?)\)", (FOLDER.parent / "README.md").read_text("utf-8"))
    assert set(linked) == {path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.pdf")}
