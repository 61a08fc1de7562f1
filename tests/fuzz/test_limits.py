"""A small file that asks for too much is refused at a line, before the work is done."""

import io
import zipfile

import pytest

from cardgen import api
from cardgen.runtime import limits
from cardgen.tables.book import Book
from cardgen.tables.grid import read_grid

HEAD = "format: 2\nid: big\ntitle: Big\ncard_size: poker\nfront: front\n"
TEXT = 'elements: [{type: text, box: [5, 5, 50, 70], markup: true, text: "{{ card.text }}"}]\n'
ONE = "cards: [{text: a}]\n"


def many(pattern, count):
    return ", ".join(pattern.replace("N", str(number)) for number in range(count))


GAMES = {
    "decks": (limits.DECKS, f"decks: [{many('{id: dN, cards: [{text: a}]}', 101)}]", TEXT),
    "fonts": (limits.FONTS, ONE + f"fonts: {{{many('fN: a.ttf', 101)}}}", TEXT),
    "generated cards": (limits.CARDS, "cards: [{generate: {a: 1..999, b: 1..999}}]", TEXT),
    "generated decks": (limits.CARDS, f"decks: [{many('{id: dN, cards: [{generate: {a: 1..99999}}]}', 99)}]", TEXT),
    "outlined text": (
        limits.ADORNED_TEXT,
        f"cards: [{{text: {'字' * 2001}}}]",
        TEXT.replace("markup: true", "outline: red"),
    ),
    "generated lists": (limits.CARDS, f"cards: [{{generate: {{{many('kN: 1..9999', 9000)}}}}}]", TEXT),
    "generated fields": (limits.TABLE_CELLS, f"cards: [{{generate: {{a: 1..9999}}, {many('kN: x', 2000)}}}]", TEXT),
    "one board": (limits.BOARD_SHEETS, "decks: [{id: b, shape: board, card_size: 2000x2000mm}]", "background: red"),
    "many boards": (
        limits.PAGES,
        "decks: [{id: b, shape: board, card_size: 500x500mm, cards: [{id: a, count: 5000}]}]",
        "{}",
    ),
    "gradient": (limits.GRADIENT_STOPS, ONE, f'background: "linear-gradient({many("red", 101)})"'),
    "keywords of tags alone": (
        limits.PARAGRAPH,
        f'glossary: {{A: {{text: "{"<i></i>" * 2000}"}}}}\ncards: [{{text: "{"[[A]]" * 3900}"}}]',
        TEXT,
    ),
    "a keyword's value": (
        limits.PARAGRAPH,
        f'glossary: {{A: {{text: "{"{}" * 9000}"}}}}\ncards: [{{text: "[[A {"x" * 19000}]]"}}]',
        TEXT,
    ),
    "styles in styles": (limits.NESTING, f'cards: [{{text: "{"<i>" * 41}"}}]', TEXT),
    "stacks in stacks": (
        limits.NESTING,
        ONE,
        "elements: [{type: row, box: [5, 5, 9, 9], elements: [" + "{type: row, elements: [" * 41 + "]}" * 42 + "]",
    ),
    "a long stack": (
        limits.ELEMENTS,
        ONE,
        "elements: [{type: row, box: [5, 5, 9, 9], elements: [{type: rect, repeat: 20001}]}]",
    ),
    "contents": (limits.CONTENTS, ONE + "documents: [{id: book, source: book.md}]", TEXT),
}


@pytest.mark.parametrize("case", GAMES)
def test_a_game_past_a_limit_is_refused(case):
    limit, game, front = GAMES[case]
    files = {"game.yaml": HEAD + game, "templates/front.yaml": front, "book.md": "{{ contents() }}\n\n" * 11 + "# A"}
    with pytest.raises(api.CardgenError) as raised:
        api.build(api.project(files), None, printer=api.Printer(paper="b5", margin=40))
    found = raised.value.diagnostics[0]
    assert f"{limit.most:,} {limit.what}" in found.message and found.file and found.line


@pytest.mark.parametrize("pasted", ["a\t" * 1500 + "\n" + "a\n" * 1500, "a\n" * 2_000_001], ids=["sparse", "long"])
def test_a_pasted_list_past_the_limit_is_refused(pasted):
    with pytest.raises(api.CardgenError, match="over the limit"):
        read_grid(Book(pasted, "pasted"))


def test_a_zips_entries_are_counted_before_its_directory_is_read():
    with pytest.raises(api.CardgenError, match=limits.ZIP_ENTRIES.what):
        api.project(b"PK\3\4" + b"PK\1\2" * (limits.ZIP_ENTRIES.most + 1))


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_cannot_be_unpacked_within_a_limit_is_refused(method):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr("game.yaml", HEAD + ONE)
    with pytest.raises(api.CardgenError, match="packed in an unusual way"):
        api.load(api.project(file.getvalue()))
