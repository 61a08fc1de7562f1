"""From format 1 to format 2, with the same pages."""

import os
import shutil
from pathlib import Path

import pytest
from kit import CARDS, GAME, pictures, run, tree, write_game

from cardgen import api
from cardgen.model.game import Meanings

TEXT = """elements:
  # Rules text.
  - type: text  # the body
    box: [5, 5, 30, 40]
    text: "{{ card.text }}"
    markup: true
    align: justify
  - {type: text, box: [5, 60, 50, 10], text: "**Cost** {{ card.qty }}", markup: true}
"""
TABLE = "id,Qty,text\na,5,Roll *two* dice and **keep** one\nb,7,An extraordinarily uncharacteristic misunderstanding of it\n"
BOOK = "# Rules\n\nDraw *one* card, _never_ {{ 2*3*4 }}.\n\n* first\n* second\n"


def pages(game):
    return {file.name: [page.tobytes() for page in pictures(file.data)] for file in api.build(game, None).files}


def test_every_old_meaning_is_kept(tmp_path):
    rest = "cards: cards.csv  # the list\ndocuments: [{id: book, source: b.md}]\n"
    game = write_game(
        tmp_path / "game", rest, TEXT.replace("30, 40", "40, 40"), files={"cards.csv": TABLE, "b.md": BOOK}
    )
    before = pages(game)
    naive = api.project(game).with_files({"game.yaml": (GAME + rest).replace("format: 1", "format: 2").encode()})
    assert all(drawn != before[name] for name, drawn in pages(naive).items())
    result = run("upgrade", game)
    assert result.exit_code == 0, result.output
    assert api.load(game).meanings == Meanings() and pages(game) == before
    assert (game / "b.md").read_text() == BOOK.replace("*one*", "**one**").replace("_never_", "**never**")
    template = (game / "templates/front.yaml").read_text()
    assert "  - type: text  # the body\n    hyphenate: false\n" in template and template.count("markup: basic") == 1
    assert "# the list" in (game / "game.yaml").read_text() and (game / "cards.csv").read_text() == TABLE
    assert "already" in run("upgrade", game).stdout


def test_each_decks_count_column_stays_a_field(tmp_path):
    decks = "decks:\n- {id: a, cards: c.csv}\n- {id: b, cards: [{id: x, name: X}]}\n- {id: c, cards: {file: c.csv}}\n"
    game = write_game(tmp_path, decks, files={"c.csv": "name,Qty\nOrc,5\n"})
    assert run("upgrade", game).exit_code == 0
    assert [(card.count, card.fields.get("qty")) for card in api.load(game).cards] == [(1, 5), (1, None), (1, 5)]


def test_an_element_keeps_its_meaning_through_an_anchor_a_merge_or_a_part(tmp_path):
    front = """elements:
  - &body {type: text, box: [5, 5, 50, 15], text: "*one* {{ card.name }}", markup: true}
  - *body
  - <<: *body
    box: [5, 25, 50, 15]
  - {type: part, template: foot}
"""
    foot = "elements:\n- type: text\n  box: [5, 60, 50, 15]\n  markup: yes\n  text: |\n    - *two*\n"
    game = write_game(tmp_path, front=front, files={"templates/foot.yaml": foot})
    before = pages(game)
    result = run("upgrade", game)
    assert result.exit_code == 0, result.output
    assert api.load(game).meanings == Meanings() and pages(game) == before
    assert (game / "templates/foot.yaml").read_text() == foot.replace("yes", "basic")


def test_nothing_else_in_a_file_changes(tmp_path):
    saved = (GAME + "# めも\n" + CARDS.replace("Alpha", "りんごとみかん")).replace("\n", "\r\n").encode("cp932")
    game = write_game(tmp_path, files={"game.yaml": saved})
    before = tree(game)
    assert run("upgrade", game).exit_code == 0
    assert list(tree(game / ".cardgen/replaced").values()) == [saved]
    shutil.rmtree(game / ".cardgen")
    assert tree(game) == before | {"game.yaml": saved.replace(b"format: 1", b"format: 2")}


def test_a_file_with_mixed_line_ends_and_decomposed_kana_keeps_its_bytes(tmp_path):
    saved = (GAME.replace("\n", "\r\n") + "# か\u3099\n" + CARDS).encode("utf-8-sig")
    game = write_game(tmp_path, files={"game.yaml": saved})
    assert run("upgrade", game).exit_code == 0
    assert (game / "game.yaml").read_bytes() == saved.replace(b"format: 1", b"format: 2")


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")
def test_a_link_inside_the_game_stays_a_link(tmp_path):
    game = write_game(tmp_path)
    (game / "game.yaml").rename(game / "real.yaml")
    (game / "game.yaml").symlink_to("real.yaml")
    assert run("upgrade", game).exit_code == 0
    assert (game / "game.yaml").is_symlink() and "format: 2" in (game / "real.yaml").read_text()


def test_a_page_that_cannot_be_kept_stops_it(tmp_path):
    rest = CARDS + "values: {rule: '*twice*'}\ndocuments: [{id: book, source: b.md}]\n"
    game = write_game(tmp_path, rest, files={"b.md": "Play {{ values.rule }}."})
    before = tree(game)
    result = run("upgrade", game)
    assert result.exit_code == 1 and "game.yaml:10: error: 'book' would print differently" in result.stderr
    assert tree(game) == before


def test_the_saved_format_1_game_upgrades(tmp_path):
    game = shutil.copytree(Path(__file__).parents[1] / "compatibility/format-1", tmp_path / "saved")
    before = pages(game)
    assert run("upgrade", game).exit_code == 0
    assert api.load(game).meanings == Meanings() and pages(game) == before


def test_a_new_game_is_in_format_2(tmp_path):
    run("new", tmp_path / "game")
    assert api.load(tmp_path / "game").meanings == Meanings()
