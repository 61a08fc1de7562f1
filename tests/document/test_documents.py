import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import CARDS, MM, characters, ink, pictures, reader, run, texts, write_game

from cardgen.document.pagination import Band, Slice, paginate

SENTENCE = "カードをよくまぜて、山札《やまふだ》にします。「よういどん！」で、1まいずつめくりましょう。"
FIGURE = "size: [60, 70]\nelements:\n  - {type: card, id: b, box: [0, 0, 60, 70]}\n"
HEAD = "format: 1\nid: demo\ntitle: デモ\ncard_size: poker\nfront: front\n"


def build(folder, markdown, *options, keys="", game=CARDS):
    files = {"book.md": markdown, "templates/fig.yaml": FIGURE}
    game = write_game(folder, game + f"documents: [{{id: book, source: book.md{keys}}}]\n", files=files, head=HEAD)
    return run("build", game, "--out", folder, *options)


def book(folder, markdown, *options, **more):
    result = build(folder, markdown, *options, **more)
    assert result.exit_code == 0, result.output
    return folder / "demo/book.pdf"


def test_counts_come_from_the_checked_data(tmp_path):
    rules = "rules: [{id: duel, players: 1-2, uses: [{cards: [a], each: players}]}]\n"
    markdown = "{{ game.total }} cards; {% for use in rules.duel.uses %}{{ use.cards[0].name }} × {{ use.amounts[1] }}{% endfor %}"
    assert "3 cards; Alpha × 1" in texts(book(tmp_path, markdown, game=CARDS + rules))[0]


def test_sections_start_pages_with_bookmarks_and_page_numbers(tmp_path):
    pdf = book(tmp_path, "# One\n\n## Sub\n\ntext\n\n{{ section('two') }}\n\n# 二《に》\n\ntext")
    document = reader(pdf)
    one, (sub,), two = document.outline
    assert [(entry.title, document.get_destination_page_number(entry)) for entry in (one, sub, two)] == [
        ("One", 0),
        ("Sub", 0),
        ("二", 1),
    ]
    assert "1 / 2" in texts(pdf)[0] and "2 / 2" in texts(pdf)[1]


@pytest.mark.parametrize("paper", ["a4", "b5", "a3", "100x148mm"])
def test_text_reflows_inside_the_margin_with_none_lost(tmp_path, paper):
    pdf = book(tmp_path, f"{SENTENCE * 4}\n\n" * 20, "--paper", paper, "--margin", "8")
    width, height = (float(side) / MM for side in reader(pdf).pages[0].mediabox[2:])
    printed = [found for page in range(len(texts(pdf))) for found in characters(pdf, page)]
    assert "".join(found[0] for found in printed if found[5] == 10) == SENTENCE.replace("《やまふだ》", "") * 80
    assert all(
        found[1] > 7.9 and found[2] > 7.9 and found[3] < width - 7.9 and found[4] < height - 7.9 for found in printed
    )
    assert max(len(line) for page in texts(pdf) for line in page.splitlines()) <= 46


@pytest.mark.parametrize("lines", range(22, 44, 3))
def test_nothing_is_stranded_and_no_last_page_is_nearly_empty(tmp_path, lines):
    markdown = "あ\n\n" * lines + "## Heading\n\n{{ figure('fig', caption='Caption') }}\n\nおわり"
    pdf = book(tmp_path, markdown, keys=", columns: 1")
    assert any(all(word in page for word in ("Heading", "Beta", "Caption")) for page in texts(pdf))
    last = [found[4] for found in characters(pdf, len(texts(pdf)) - 1) if found[5] == 10]
    assert max(last) > 80


def test_a_few_lines_over_do_not_get_a_page_to_themselves(tmp_path):
    for lines in range(32, 42):
        pdf = book(tmp_path, "あ\n\n" * lines, keys=", columns: 1")
        assert texts(pdf)[-1].count("あ") >= 10


def test_a_long_table_repeats_its_header(tmp_path):
    pdf = book(tmp_path, "| Head | x |\n|---|---|\n" + "| row | y |\n" * 60, keys=", columns: 1")
    assert [page.startswith("Head") for page in texts(pdf)] == [True, True]
    assert "".join(texts(pdf)).count("row") == 60


def test_markdown_inlines_print_their_words(tmp_path):
    markdown = "*a* __b__ `**c**` [d](https://example.com) 2*3*4 a_b_c &lt; x<br>y\nz <!-- unseen -->\n\nあ\nい"
    lines = texts(book(tmp_path, markdown, keys=", columns: 1"))[0].splitlines()
    assert lines[:3] == ["a b **c** d (https://example.com) 2*3*4 a_b_c < x", "y z", "あい"]


@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("<!-- one\n\ntwo -->\n\nseen", "seen"),
        ("---\ntitle: x\n---\nseen", "seen"),
        ("これは*大事*です。**「はい」**と", "これは大事です。「はい」と"),
        (
            "[us](mailto:a@example.com) [b][r] <https://example.com>\n\n[r]: www.example.com 'T'",
            "us (a@example.com) b (www.example.com) (T) https://example.com",
        ),
        ("a<b and c>d \\《x\\》 \\*", "a<b and c>d 《x》 *"),
        ("```\n**a** [[b]]\n```", "**a** [[b]]"),
    ],
)
def test_ordinary_markdown(tmp_path, markdown, printed):
    assert texts(book(tmp_path, markdown, keys=", columns: 1"))[0].splitlines()[0] == printed


def test_stress_inside_bold_stays_bold(tmp_path):
    assert pictures(book(tmp_path, "**a *b* c**"))[0].tobytes() == pictures(book(tmp_path, "**a b c**"))[0].tobytes()


def test_syntax_that_prints_as_typed_stops(tmp_path):
    assert "book.md:3: error: '~~'" in build(tmp_path, "a\n\nnot ~~this~~").stderr


def test_a_picture_on_its_own_line_is_a_figure_named_from_the_document(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'
    files = {"docs/r.md": 'Text\n![Map](../art/地図.svg "The map")', "art/地図.svg": svg}
    assert (
        run("build", write_game(tmp_path, CARDS + "documents: [{id: r, source: docs/r.md}]\n", files=files)).exit_code
        == 0
    )
    assert texts("output/demo/r.pdf")[0].splitlines()[:2] == ["Text", "Map"]
    assert ink(pictures("output/demo/r.pdf")[0]) > 0.1


def test_on_less_than_its_smallest_paper_a_document_is_reduced_with_a_warning(tmp_path):
    result = build(tmp_path, SENTENCE * 9, "--paper", "105x148mm", keys=", min_paper: a4")
    assert result.exit_code == 0 and "reduced to 49%" in result.stderr
    assert all(found[3] < 100 and found[4] < 143 for found in characters(tmp_path / "demo/book.pdf"))


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("{{ card_list }}", "card_list"),
        ("{{ figure('fog') }}", "did you mean 'fig'"),
        ("![x](nothing.png)", "nothing.png"),
        ("🂡", "U+1F0A1"),
        ("W" * 200, "does not fit"),
        ("[[card:z]]", "no card 'z'"),
        ("# {{ figure('fig') }}", "inside a heading"),
        ("<div>x</div>", "HTML"),
        ("{% if %}", "error"),
    ],
)
def test_a_fault_gives_the_line_in_the_source(tmp_path, markdown, words):
    result = build(tmp_path, "{% for n in range(9) %}\nline\n\n{% endfor %}\n" + markdown)
    assert result.exit_code == 1 and "book.md:5: error" in result.stderr and words in result.stderr


@pytest.mark.parametrize("row", ["| 1 | 2 | lost |", "| | 2 | lost |", "||| lost |", "1 | 2 | lost"])
def test_a_table_row_with_too_many_cells_is_an_error(tmp_path, row):
    assert "book.md:3: error" in build(tmp_path, f"| a | b |\n|---|---|\n{row}\n").stderr


slices = st.tuples(st.floats(1, 60), st.just(()), st.floats(0, 5), st.booleans()).map(lambda fields: Slice(*fields))


@settings(max_examples=200)
@given(st.lists(st.builds(Band, st.integers(1, 3), st.lists(slices, max_size=25)), max_size=4))
def test_pagination_places_every_slice_once_in_order_without_overlap(bands):
    leaves = paginate(bands, 100)
    assert [id(at.piece) for leaf in leaves for at in leaf.positions] == [
        id(piece) for band in bands for piece in band.slices
    ]
    for leaf in leaves:
        for index, at in enumerate(leaf.positions):
            assert -1e-6 <= at.y <= 100.001 - at.piece.height
            above = [one for one in leaf.positions[:index] if one.columns != at.columns or one.column == at.column]
            assert all(one.y + one.piece.height <= at.y + 1e-6 for one in above)
