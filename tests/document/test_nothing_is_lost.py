"""Every line of a document prints on the page, or is reported. Also contents, widths and colours."""

import re

import pytest
from kit import MM, characters, pictures, reader, texts

from cardgen import api
from cardgen.runtime.diagnostics import CardgenError

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="red"/></svg>'
LINES = [f"w{n}x" for n in range(70)]


def build(markdown, keys="", more="", version=2, files=None, paper="b5", **options):
    head = (
        f"format: {version}\nid: demo\ntitle: Demo\ncard_size: poker\nfront: plain-front\ncards: [{{id: a, name: A}}]\n"
    )
    head += f"documents: [{{id: book, source: book.md{keys}}}]\n{more}"
    files = {"game.yaml": head, "book.md": markdown, "map.svg": SQUARE, **(files or {})}
    project = api.project({name: text.encode() for name, text in files.items()})
    result = api.build(project, None, printer=api.Printer(paper=paper), **options)
    return result.files[-1].data, [(found.code, found.line) for found in result.warnings]


@pytest.mark.parametrize(
    "markdown",
    [
        "|Pile|Cards|\n|-|-|\n|One|Two|\n|Deck|" + "<br>".join(LINES) + "|\n|Last|row|",
        "|Pile|" + "<br>".join(LINES) + "|\n|-|-|\n|One|Two|",
        "|Pile|"
        + "a<br>" * 15
        + "|\n|-|-|\n|One|"
        + "<br>".join(LINES[:35])
        + "|\n|Two|"
        + "<br>".join(LINES[35:])
        + "|",
        "> |Pile|Cards|\n> |-|-|\n> |Deck|" + "<br>".join(LINES) + "|",
        "> " + "<br>".join(LINES),
        "- " + "<br>".join(LINES),
        "## " + "<br>".join(LINES) + "\n\ntext",
        "![" + "<br>".join(LINES) + "](map.svg)",
    ],
    ids=["row", "header", "repeated header", "row in a panel", "panel", "list", "heading", "caption"],
)
def test_what_is_taller_than_a_page_goes_on_overleaf(markdown):
    pdf, warnings = build(markdown, ", columns: 1, footer: false", version=1)
    assert re.findall(r"w\d+x", " ".join(texts(pdf))) == LINES and not warnings
    height = float(reader(pdf).pages[0].mediabox[3]) / MM
    for page in range(len(texts(pdf))):
        assert all(found[2] > 13.9 and found[4] < height - 13.9 for found in characters(pdf, page))


def test_a_row_that_goes_on_overleaf_has_its_header_again():
    pdf, _ = build("|Pile|Cards|\n|-|-|\n|Deck|" + "<br>".join(LINES) + "|", ", columns: 1")
    assert [page.split()[:2] for page in texts(pdf)] == [["Pile", "Cards"]] * 2


def test_a_single_line_taller_than_the_page_is_reported():
    _, warnings = build("a\n\n<big>i</big>", ", landscape: true", "styles: {big: {size: 500}}\n")
    assert warnings == [("off-card", 3)]


@pytest.mark.parametrize(
    ("markdown", "lines"),
    [
        ("# R\n\n[Attack]: 3\n\n[Defend]: block\n", [3, 5]),
        ("Use [Attack].\n\n[Attack]: 3\n", [3]),
        ("{% for n in [1, 2] %}\nLine {{ n }}\n\n{% endfor %}\n> [Note]: first\n", [5]),
        ("---\nSetup: shuffle the deck\n---\ntext", [2]),
        ("---\ntitle: Rules\nDeal five cards.\n---\ntext", [2]),
        ("a\n\n<!-- to do\n\nDeal five.\n\n<!-- done -->\n\nb", [3]),
        ("a\nb <!-- one <!-- two --> c", [2]),
        ("a\n\n~~~ Chapter 1 ~~~\n\nb", [3]),
        ("a\n\n~~~~~~\n\n# b", [3]),
        ('a\n[Sword](sword.html "3 damage")', [2]),
        ("1. a\n2. b\n5. c", [3]),
        ("---\ntitle: Rules\ntags:\n  - a\n---\ntext", []),
        ("See [this].\n\n[this]: https://example.org/a\n\n[//]: # (a note)\n\n<!-- a\n\nb -->", []),
        ("1. a\n1. b\n\n```text\ncode\n```\n\n\\[Attack]: 3", []),
    ],
)
def test_lines_that_markdown_swallows_are_reported_where_they_were_typed(markdown, lines):
    assert build(markdown, version=1)[1] == [("swallowed", line) for line in lines]


def test_a_number_sign_or_a_bar_in_a_sentence_is_no_slip():
    assert build("#1 goes first.\n\nTag it\n#cardgen\n\n＃1 の人から\n\n|x| is the size of x.\n|y| too.")[1] == []


@pytest.mark.parametrize(
    "markdown",
    [
        *("a\n\n|a|b|\n|-|-|-|\n|1|2|", "a\n\n\n|a|b|\n|1|2|"),
        *("a\n\nb\n##Setup", "a\n\n\n#Setup", "a\n\nb\n#\u3000準備", "a\n\nb\n＃\u3000準備", "a\n\nb\n＃＃準備"),
    ],
)
def test_a_table_or_heading_that_markdown_does_not_take_is_reported(markdown):
    assert build(markdown)[1] == [("markdown", 4)]


@pytest.mark.parametrize(
    ("colours", "count"),
    [("color: white", 1), ("accent: '#eee'", 1), ("tint: '#222', accent: orange", 1), ("tint: gold, color: navy", 0)],
)
def test_theme_colours_that_cannot_be_read_are_reported(colours, count):
    _, warnings = build("> text", more=f"themes: {{default: {{document: {{{colours}}}}}}}\n")
    assert warnings == [("unseen", 8)] * count


@pytest.mark.parametrize(("text", "warned"), [("Pirate slang, {{ 'slang' }}", True), ("{{ lang }}", False)])
def test_only_a_document_that_tests_the_language_counts_as_translated(text, warned):
    _, warnings = build(text, more="languages: [en, ja]\n", edition=api.Edition(lang="ja"))
    assert (("missing-translation", 7) in warnings) == warned


def test_contents_give_each_later_heading_its_page():
    markdown = "# Title\n\n{{ contents() }}\n\n## Setup\n\n### Minor\n\n" + "text\n\n" * 50
    pdf, warnings = build(markdown + "## Play\n\na\n\n{{ section('end') }}\n\n## Scoring\n\nb", ", columns: 1")
    first, *rest = texts(pdf)
    listed = first.partition("Minor")[0].split()
    assert listed == ["Title", "Setup", "1", "Play", "2", "Scoring", "3", "Setup"] and not warnings
    assert "Play" in rest[0] and "Scoring" in rest[1]


def red_width(pdf):
    (picture,) = pictures(pdf, 50.8, [0])
    left, _, right, _ = picture.getchannel("G").point(lambda level: 255 * (level < 20)).getbbox()
    return (right - left) / 2


@pytest.mark.parametrize(("width", "printed"), [("30", 30), ("2in", 50.8), ("50%", 43.75), ("150mm", 150)])
def test_a_picture_takes_a_width(width, printed):
    pdf, warnings = build(f"![](map.svg){{width={width}}}", paper="a4")
    assert red_width(pdf) == pytest.approx(printed, abs=1) and not warnings


def test_a_width_in_format_1_prints_as_typed_with_a_warning():
    pdf, warnings = build("![](map.svg){width=30}", version=1)
    assert "{width=30}" in texts(pdf)[0] and warnings == [("markdown", 1)]


def test_a_figure_that_shrinks_much_is_reported():
    def figure(side):
        return {"templates/board.yaml": f"size: [{side}, {side}]\nbackground: red\n"}

    assert build("a\n\n{{ figure('board') }}", files=figure(420))[1] == [("reduced", 3)]
    assert build("a\n\n{{ figure('board') }}", files=figure(180))[1] == []
    assert build("a\n\n![](map.svg){width=300}")[1] == [("reduced", 3)]


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("![](map.svg){width=wide}", "a number"),
        ("![](map.svg){width=150%}", "1 to 100"),
        ("See ![](map.svg){width=30} here", "takes no width"),
        ("> {{ contents() }}", "inside a list or a panel"),
        ("{% for n in range(11) %}{{ contents() }}{% endfor %}", "limit of 10"),
    ],
)
def test_a_slip_is_an_error_at_its_line(markdown, words):
    with pytest.raises(CardgenError) as raised:
        build("a\n\n" + markdown)
    (fault,) = raised.value.diagnostics
    assert words in fault.message and (fault.file, fault.line) == ("book.md", 3)
