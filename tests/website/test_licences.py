"""Everything that the site carries has its notice."""

import pytest

from scripts.website import licences
from scripts.website.supplies import PINS, Failure, node_modules, wheels


def test_the_dictionaries_and_copyleft_libraries_have_their_texts(site):
    text = (site / "licences.txt").read_text("utf-8")
    wanted = [
        "Daniel Naber",
        "OpenTaal",
        "Version 2.1, February 1999",
        "Mozilla Public License Version 1.1",
        "SIL OPEN FONT",
    ]
    assert [words for words in wanted if words.lower() not in " ".join(text.lower().split())] == []


@pytest.mark.parametrize("path", ["pyphen/dictionaries/hyph_ru_RU.dic", "cardgen/data/fonts/Other-Bold.ttf"])
def test_a_file_with_no_notice_fails_the_build(path):
    with pytest.raises(Failure, match=path.rpartition("/")[2]):
        licences.licences(node_modules(), wheels(), [path])


@pytest.mark.parametrize("name", ["pyphen", "xz-decompress"])
def test_a_library_whose_own_notice_is_not_enough_needs_ours(name, monkeypatch):
    assert name in PINS["wheels"] | PINS["npm"]
    monkeypatch.delitem(licences.NOTICES, name)
    with pytest.raises(Failure, match=name):
        licences.licences(node_modules(), wheels(), [])
