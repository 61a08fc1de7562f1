"""Every line of a document prints on the page, or stops the build. Also contents, widths and colours."""

import re

import pytest
from kit import MM, characters, pictures, reader, texts

from cardgen import api
from cardgen.document.pages import typeset
from cardgen.export.pdf import write_pdf
from cardgen.layout.materials import Materials
from cardgen.load.game import read_game
from cardgen.model.edition import Edition
from cardgen.runtime.diagnostics import CardgenError
from cardgen.text.markup import styled, with_reading

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="red"/></svg>'
LINES = [f"w{n}x" for n in range(70)]


def project_of(markdown, keys="", more="", version=2, files=None):
    head = (
        f"format: {version}\nid: demo\ntitle: Demo\ncard_size: poker\nfront: plain-front\ncards: [{{id: a, name: A}}]\n"
    )
    head += f"documents: [{{id: book, source: book.md{keys}}}]\n{more}"
    files = {"game.yaml": head, "book.md": markdown, "map.svg": SQUARE, **(files or {})}
    return api.project({name: text.encode() for name, text in files.items()})


def build(markdown, keys="", more="", version=2, files=None, paper="b5", **options):
    project = project_of(markdown, keys, more, version, files)
    result = api.build(project, None, printer=api.Printer(paper=paper), **options)
    return result.files[-1].data, [(found.code, found.line) for found in result.warnings]


def stops(markdown, *arguments, **keys):
    with pytest.raises(CardgenError) as raised:
        build(markdown, *arguments, **keys)
    return [(found.code, found.line) for found in raised.value.diagnostics]


def words(markdown, **keys):
    pdf, warnings = build(markdown, ", columns: 1, footer: false", **keys)
    assert not warnings
    return " ".join(" ".join(texts(pdf)).split())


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


def test_a_single_line_taller_than_the_page_stops():
    assert stops("a\n\n<big>i</big>", ", landscape: true", "styles: {big: {size: 700}}\n") == [("off-card", 3)]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("[Attack]: 3\n\n[Defend]: 1/2", "[Attack]: 3 [Defend]: 1/2"),
        ("Use [Attack].\n\n> [Attack]: first", "Use [Attack]. [Attack]: first"),
        ('[Sword](a.html "3 damage")', "Sword (a.html) (3 damage)"),
        ('![Map](map.svg "North is up")', "Map North is up"),
        ("1. a\n2. b\n5. c", "1 a 2 b 5 c"),
        ("X*Y or Z*W, a*b and c*2", "X*Y or Z*W, a*b and c*2"),
        ("3. a\n3. b", "3 a 4 b"),
        ("Score:\n\n- 3 for each curse", "Score: - 3 for each curse"),
        ("+ 2 a gem\n- 3 a curse\n- 1 a wound", "+ 2 a gem - 3 a curse - 1 a wound"),
        ("- 40 cards\n- 2 dice", "40 cards 2 dice"),
        ("---\ntitle: Rules\ntags:\n  - a\n---\ntext", "text"),
        (
            "See [this].\n\n[this]: https://a.org/b\n\n[//]: # (a note)\n\n<!-- a\n\nb -->",
            "See this (https://a.org/b).",
        ),
        ("```text\ncode\n```\n\n\\[Type]: a/b", "code [Type]: a/b"),
        ("Wins[^1].\n\n[^1]: Or draws.", "Wins1. 1 Or draws."),
    ],
)
def test_what_markdown_would_lose_prints(markdown, printed, version):
    assert words(markdown, version=version).replace(" ", "") == printed.replace(" ", "")


@pytest.mark.parametrize(
    ("markdown", "line"),
    [
        ("{% for n in [1, 2] %}\nLine {{ n }}\n\n{% endfor %}\n> [Type]: fire/ice\n", 5),
        ("---\nSetup: shuffle the deck\n---\ntext", 2),
        ("---\ntitle: Rules\nDeal five cards.\n---\ntext", 2),
        ("a\n\n<!-- to do\n\nDeal five.\n\n<!-- done -->\n\nb", 3),
        ("a\nb <!-- one <!-- two --> c", 2),
        ("a\n\n~~~ Chapter 1 ~~~\n\nb", 3),
        ("a\n\n~~~~~~\n\n# b", 3),
    ],
)
def test_lines_that_markdown_swallows_stop_where_they_were_typed(markdown, line):
    assert stops(markdown, version=1) == [("swallowed", line)]
    assert build(markdown, more="allow: [swallowed]\n")[1] == []


def test_a_number_sign_or_a_bar_in_a_sentence_is_no_slip():
    assert build("#1 goes first.\n\nTag it\n#cardgen\n\n＃1 の人から\n\n|x| is the size of x.\n|y| too.")[1] == []


@pytest.mark.parametrize(
    "markdown",
    [
        *("a\n\n|a|b|\n|-|-|-|\n|1|2|", "a\n\n\n|a|b|\n|1|2|"),
        *("a\n\n\n![](my map.svg)", "a\n\n\n\\newpage"),
        *("a\n\nb\n##Setup", "a\n\n\n#Setup", "a\n\nb\n#\u3000準備", "a\n\nb\n＃\u3000準備", "a\n\nb\n＃＃準備"),
    ],
)
def test_a_table_or_heading_that_markdown_does_not_take_stops(markdown):
    assert stops(markdown) == [("markup-off", 4)]


@pytest.mark.parametrize(
    ("colours", "count"),
    [("color: white", 1), ("accent: '#eee'", 1), ("tint: '#222', accent: orange", 1), ("tint: gold, color: navy", 0)],
)
def test_theme_colours_that_cannot_be_read_are_reported(colours, count):
    theme = f"themes: {{default: {{document: {{{colours}}}}}}}\n"
    assert stops("> text", more=theme) == [("unseen", 8)] if count else not build("> text", more=theme)[1]


@pytest.mark.parametrize(("text", "warned"), [("Pirate slang, {{ 'slang' }}", True), ("{{ lang }}", False)])
def test_only_a_document_that_tests_the_language_counts_as_translated(text, warned):
    _, warnings = build(text, more="languages: [en, ja]\n", edition=api.Edition(lang="ja"))
    assert (("untranslated", 7) in warnings) == warned


def test_contents_give_each_later_heading_its_page():
    markdown = "# Title\n\n{{ contents() }}\n\n## Setup\n\n### Minor\n\n" + "text\n\n" * 50
    pdf, warnings = build(markdown + "## Play\n\na\n\n{{ section('end') }}\n\n## Scoring\n\nb", ", columns: 1")
    first, *rest = texts(pdf)
    listed = first.partition("Minor")[0].split()
    assert listed == ["Title", "Setup", "1", "Play", "2", "Scoring", "3", "Setup"] and not warnings
    assert "Play" in rest[0] and "Scoring" in rest[1]


def test_the_dots_of_a_contents_line_start_after_its_icon():
    pdf, _ = build("{{ contents() }}\n\n## Go [[map]]", ", columns: 1, footer: false")
    _, _, top, _, bottom, _ = next(iter(characters(pdf)))
    line = pictures(pdf, 254)[0].crop((0, round(top * 10), 1000, round(bottom * 10) + 5))
    icon = line.getchannel("B").point(lambda level: 255 * (level < 5)).getbbox()
    assert (40, 84, 128) not in [colour for _, colour in line.crop((0, 0, icon[2], line.height)).getcolors(1 << 16)]
    assert (40, 84, 128) in [colour for _, colour in line.getcolors(1 << 16)]


def red_width(pdf):
    (picture,) = pictures(pdf, 50.8, [0])
    left, _, right, _ = picture.getchannel("G").point(lambda level: 255 * (level < 20)).getbbox()
    return (right - left) / 2


@pytest.mark.parametrize(("width", "printed"), [("30", 30), ("2in", 50.8), ("50%", 43.75), ("150mm", 150)])
def test_a_picture_takes_a_width(width, printed):
    pdf, warnings = build(f"![](map.svg){{width={width}}}", paper="a4")
    assert red_width(pdf) == pytest.approx(printed, abs=1) and not warnings


def test_what_format_1_would_print_raw_stops():
    assert stops("![](map.svg){width=30}\n\n~~a~~", version=1) == [("markup-off", 1), ("markup-off", 3)]


RED = {"templates/plain-front.yaml": "background: red\n"}


@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("![](card:a)", 63),
        ("{% for card in cards.values() %}![{{ card.name }}](card:{{ card.id }}){width=30mm}{% endfor %}", 30),
        ("![](card:a){width=20} ![](map.svg){width=25}", 20 + 2.1 + 25),
        ("![](card:a){width=50%} " * 2, 87.5),
    ],
)
def test_a_card_prints_at_a_stated_width(markdown, printed):
    pdf, _ = build(markdown, more="allow: [unused-field]", paper="a4", files=RED)
    assert red_width(pdf) == pytest.approx(printed, abs=1.2)


def test_a_full_page_covers_the_paper_and_has_no_footer():
    files = {
        "templates/cover.yaml": "background: red\nelements: [{type: text, box: [9, 9, 50, 9], text: '{{ word }}'}]"
    }
    pdf, warnings = build("{{ full_page('cover', word='Hello') }}\n\nRules", files=files)
    assert [page.split() for page in texts(pdf)] == [["Hello"], ["Rules", "Demo", "2", "/", "2"]] and not warnings
    assert red_width(pdf) == pytest.approx(182, abs=1)


@pytest.mark.parametrize(
    ("box", "found"), [("[[-3, -3], [90, -3], [-3, 90]]", []), ("[[0, 0], [90, 0], [0, 90]]", [("bleed", 1)])]
)
def test_a_full_page_is_checked_as_a_face(box, found):
    files = {"templates/cover.yaml": f"elements: [{{type: polygon, points: {box}, fill: red}}]"}
    assert build("{{ full_page('cover') }}", files=files)[1] == found


def test_the_prose_column_of_a_table_is_the_widest():
    pdf, _ = build("|Name|N|Text|\n|-|-|-|\n|A Really Long Ticket Name|1|" + "Move a ticket. " * 10 + "|", paper="a4")
    left = {char: x for char, x, *_ in reversed(list(characters(pdf)))}
    assert 14 + 87.5 - left["M"] > 1.7 * (left["1"] - left["A"])


def test_a_long_title_shrinks_to_fit_the_footer():
    title = "A title that goes on " * 9 + "END"
    pdf, warnings = build("a", f", title: {title}")
    assert "END" in texts(pdf)[0] and not warnings
    assert stops("a", f", title: {title * 3}") == [("overflow", 7)]


@pytest.mark.parametrize("version", [1, 2])
def test_a_cell_keeps_its_look_in_a_document(version):
    cell = styled("a|b", colour=(255, 0, 0), struck=True, always=True) + with_reading("札", "ふだ", always=True)
    pdf, _ = build("|x|\n|-|\n|{{ values.cell }}|", more=f"values: {{cell: '{cell}'}}", version=version)
    assert "a|b札" in "".join(texts(pdf)[0].split()) and "ふだ" in texts(pdf)[0]
    assert (255, 0, 0) in [colour for _, colour in pictures(pdf, 300, [0])[0].getcolors(1 << 16)]


def test_a_document_can_stop_its_own_build():
    assert stops("a\n\n{{ stop('too few') }}") == [("author-stop", 3)]


def test_a_handout_numbers_its_own_pages_and_fills_large_paper():
    source = "{{ contents() }}\n\n" + "".join(f"{{{{ section('{name}') }}}}\n\n## {name}\n\n" for name in "ABC")
    game = read_game(project_of(source))

    def handout(paper):
        printer = api.Printer(paper=paper)
        found = typeset(Materials(game, Edition()), game.documents[0], printer, enlarge=True)
        return write_pdf(found.sections["A"] + found.sections["B"])

    a4, b4 = handout("a4"), handout("b4")
    assert [page.split() for page in texts(b4)] == [["A", "Demo", "1", "/", "1"], ["B", "Demo", "1", "/", "1"]]
    for small, large in zip(characters(a4, 1), characters(b4, 1), strict=True):
        assert large[1:5] == pytest.approx([edge * 257 / 210 for edge in small[1:5]], abs=0.7)


@pytest.mark.parametrize("contents", ["", "{{ contents() }}"])
def test_a_job_may_ask_for_some_sections_only(contents):
    parts = [f"{{{{ section('{name}') }}}}\n\n## {name}\n\n{{{{ figure('{name}') }}}}" for name in "ab"]
    files = {"templates/a.yaml": "size: [9, 9]\nbackground: red\n", "templates/b.yaml": "size: [8, 8]\n"}
    game = read_game(project_of("\n\n".join([*parts, contents]), files=files))
    whole, some = (typeset(Materials(game, Edition()), game.documents[0], api.Printer(), sections=only) for only in (None, ["a"]))  # fmt: skip
    assert some.sections == (whole.sections if contents else {"a": whole.sections["a"], "b": []})
    assert some.figures == (whole.figures if contents else whole.figures[:1]) and not some.diagnostics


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
