"""Format 2's markup, on cards and in documents, and format 1's unchanged."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import characters, run, texts
from type_proofs import built, codes, coloured, drawn, game_of, lines, runs

from cardgen.export.pdf import write_pdf
from cardgen.model.frame import Frame, Page
from cardgen.model.lettering import Style, TextStyle
from cardgen.model.units import Size
from cardgen.runtime.diagnostics import CardgenError
from cardgen.text.fitting import break_block
from cardgen.text.fonts import Fonts
from cardgen.text.markup import (
    BUILT_IN,
    FULL,
    Dialect,
    Term,
    escape,
    parse,
    styled,
    unmarked,
    with_fractions,
    with_reading,
)
from cardgen.text.paragraph import Paragraph

DIALECT = Dialect({"hot": TextStyle(colour=(255, 0, 0))}, {"K": Term("<b>K{}</b>", " (see [[K]] {})")})
GAME = """styles:
  hot: {color: red, weight: bold, size: 150%}
  small: {size: 6, font: sans}
glossary:
  Swift: Acts first.
  Armour: {style: hot, reminder: "Stops {} hits, even [[Swift]] ones."}
  速攻: すぐに動ける。
"""


def card(folder, text, version=2, **keys):
    return game_of(folder, {"text": text, "markup": True, **keys}, game=GAME * (version - 1), version=version)


@pytest.mark.parametrize(
    ("source", "text", "italic"),
    [
        ("a *b* c", "a b c", ["b"]),
        ("*a **b** c*", "a b c", ["a b c"]),
        ("***a*** *b*", "a b", ["a", "b"]),
        ("「*強*」", "「強」", ["強"]),
        ("2*3*4", "2*3*4", []),
        ("2 * 3 * 4", "2 * 3 * 4", []),
        ("*2*3 is six*", "2*3 is six", ["2*3 is six"]),
        ("gold*\n*see over", "gold*\n*see over", []),
        ("*a **b** c", "*a b c", []),
        (r"\*a\*", "*a*", []),
        ("a < b <c> d", "a < b <c> d", []),
        *[(text, text, []) for text in ("X*Y or Z*W", "a*b*c", "(a+1)*2 or (b)*3", "攻撃*2、防御*3", "*/* or 1+*/1+*")],
        *[(text, text, []) for text in ("gold*, gems*", "ATK*DEF*2", "*Deal X*Y", "2*X for gold*", "<s> or <u>")],
        *[(text, text, []) for text in ("x**2 + y**2", "2**n")],
        ("x**2 is **big**, 1**2**3, Deal**3 now**", "x**2 is big, 123, Deal3 now", []),
        ("*Deal X*Y now*", "Deal X*Y now", ["Deal X*Y now"]),
        ("X*Y *twice*", "X*Y twice", ["twice"]),
        ("*un*done re*do*", "undone redo", ["un", "do"]),
        ("これは*強調*で*3枚*まで", "これは強調で3枚まで", ["強調", "3枚"]),
        ("*+1* and *...so*", "+1 and ...so", ["+1", "...so"]),
    ],
)
def test_stars(source, text, italic):
    marked = parse(source, DIALECT)
    assert marked.text == text
    assert [text[span.start : span.end] for span in marked.spans if span.style == BUILT_IN["i"]] == italic


def test_stars_inside_a_word_have_two_meanings(tmp_path):
    assert codes(card(tmp_path, "width*height*depth")) == ["swallowed"]


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("- 2 attack", ["- 2 attack"]),
        ("+ 1 life\n- 2 attack\n- **1** speed", ["+ 1 life", "- 2 attack", "- 1 speed"]),
        ("- Draw\n- 2 coins", ["• Draw", "• 2 coins"]),
    ],
)
def test_a_dash_before_a_number_is_a_bullet_only_in_a_list(tmp_path, text, printed):
    assert lines(card(tmp_path, text)) == printed


def test_a_line_under_or_through_words_has_their_colour_and_length(tmp_path):
    def ink(text):
        return coloured(built(card(tmp_path, f"x<color=#f00>{text}</color>x", size=30))[0], 0, 254)

    plain, under, through = ink("o o"), ink("<u>o o</u>"), ink("<s>o o</s>")
    assert under.height > plain.height + 10 and through.height == plain.height
    for ruled in under, through:
        assert plain.width < ruled.width < plain.width + 15
        assert any(ruled.crop((1, y, ruled.width - 1, y + 1)).getextrema()[0] > 200 for y in range(ruled.height))


@pytest.mark.parametrize("direction", ["auto", "vertical"])
def test_a_mixed_fraction_is_stacked(tmp_path, direction):
    text = with_fractions("1 2/13")
    found = {text.string: box for text, box in runs(card(tmp_path, text, size=30, direction=direction))}
    assert found["2"].bottom < found["13"].y and found["2"].centre[0] == pytest.approx(found["13"].centre[0])
    if direction == "auto":
        assert found["1"].right < found["13"].x and found["2"].centre[1] < found["1"].centre[1] < found["13"].centre[1]
    assert min(box.y for box in found.values()) > 4.9 and unmarked(text, FULL) == "1 2/13"


def test_only_fractions_are_taken_for_fractions():
    assert with_fractions("1/2 + □/4 = 3 1/4") == "<frac>1/2</frac> + <frac>□/4</frac> = 3<frac>1/4</frac>"
    assert with_fractions("2024/1/2, 0.5/2, 1/2.5, km/h") == "2024/1/2, 0.5/2, 1/2.5, km/h"


@pytest.mark.parametrize(("markup", "version"), [(False, 2), ("basic", 2), (True, 2), (False, 1), (True, 1)])
def test_a_cell_keeps_its_look_whatever_the_markup(tmp_path, markup, version):
    text = styled("a", bold=True, struck=True, colour=(255, 0, 0), always=True) + with_reading(
        "札", "ふだ", always=True
    )
    game = game_of(tmp_path, {"text": "{{ card.text }}", "markup": markup}, version=version, card=f"text: '{text}'")
    found = {text.string: (text.colour, text.font.weight, text.size) for text, _ in runs(game)}
    assert found == {"a": ((255, 0, 0), 700, 10), "札": ((0, 0, 0), 400, 10), "ふだ": ((0, 0, 0), 400, 5)}
    assert not codes(game)


ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="{}"/></svg>'
ICONS = {"icons/coin.svg": ICON.format("red"), "icons/tap.svg": ICON.format("blue")}


@pytest.mark.parametrize("markup", [False, "basic", True])
def test_a_games_own_marks_print_as_its_icons(tmp_path, markup):
    more = 'icons: {"[icon:NAME]": NAME, "{T}": tap}\ndocuments: [{id: book, source: book.md, footer: false}]'
    files = {**ICONS, "book.md": "{{ cards.a.text }}\n\n|a|\n|:-:|\n|{T}|"}
    text = "text: '{T}: gain [icon:coin] [now]'"
    game = game_of(tmp_path, {"text": "{{ card.text }}", "markup": markup}, game=more, files=files, card=text)
    pdf, said = built(game)
    book = (tmp_path / "out/demo/book.pdf").read_bytes()
    for printed in pdf, book:
        assert texts(printed)[0].split()[:3] == [":", "gain", "[now]"] and "warning" not in said
        assert coloured(printed, 0, 254).size == pytest.approx((41, 41), abs=2)
    assert coloured(pdf, 2, 254).height == pytest.approx(41, abs=2) and coloured(book, 2, 254).height > 100


@pytest.mark.parametrize("mark", ["[icon:coin]", "[coin]", "{coin}", ":coin:", "{{coin}}", "<coin>"])
def test_a_mark_for_an_icon_stops_with_the_line_that_maps_it(tmp_path, mark):
    def game(more):
        text = {"text": "{{ card.text }}", "markup": True}
        return game_of(tmp_path, text, game=more, files=ICONS, card=f"text: '<b>Gain</b> {mark}.'")

    (found,) = drawn(game("")).diagnostics
    mended = game(found.hint.partition("game.yaml: ")[2])
    assert found.code == "markup-off" and not codes(mended) and lines(mended) == ["Gain ."]


@pytest.mark.parametrize("markup", [False, True])
def test_other_tools_markup_stops_and_prose_does_not(tmp_path, markup):
    raw = ["a<br>b", r"a\nb", "Fish &amp; chips", "~~old~~", "[b]x[/b]", "one_x000D_two", "<color=red>Burn"][markup:]
    raw += [
        "a<BR>b",
        '<img src="a.png">',
        "[color=red]x[/color]",
        "[a](http://a)",
        "{顔|かお}",
        "顔<<かお>>",
        "＊＊強い＊＊",
        "［［coin］］",
    ]
    sound = [
        "R&D; Q&A",
        "I ____ a ____",
        "1~~3 or 4 ~~",
        "[b] or [i]",
        "c_t and d_g",
        "a<b=c",
        "x <y = 3> z",
        r"C:\new",
    ]
    sound += ["10:30:45", "[Fire] {T}: go", "{1|2}", "山|川", "`this`", "[1](2)", "_a_ or _b_"]
    (raw if markup else sound).extend(["__new__", "so _very_ hot"])
    for text in raw + sound:
        game = game_of(tmp_path, {"text": "{{ card.text }}", "markup": markup}, card=f"text: '{text}'")
        assert codes(game) == ["markup-off"] * (text in raw), text


def test_a_number_stays_with_its_icon(tmp_path):
    def rows(text):
        return lines(
            game_of(tmp_path, {"text": text, "markup": True, "font": "sans", "box": [5, 5, 24, 30]}, files=ICONS)
        )

    assert rows("Gain a coin, 2 [[coin]] now") == ["Gain a coin,", "2  now"]
    assert rows("Gain a coin, 2 [[coin]] hammering") == ["Gain a coin, 2", " hammering"]


def test_format_1_keeps_its_stars_and_dashes(tmp_path):
    assert lines(card(tmp_path, "- *a* <x> **b**", 1)) == ["- *a* <x> b"]
    assert not codes(tmp_path)


def test_named_styles(tmp_path):
    found = {text.string: text for text, _ in runs(card(tmp_path, "a<hot>b<small>c</small></hot>*d*"))}
    assert [(text.colour, text.size, text.font.name) for text in found.values()] == [
        ((0, 0, 0), 10, "BIZUDPGothic-Regular"),
        ((255, 0, 0), 15, "BIZUDPGothic-Bold"),
        ((255, 0, 0), 6, "FiraSans-Bold"),
        ((0, 0, 0), 10, "FiraSans-Italic"),
    ]
    assert len({text.y for text in found.values()}) == 1
    assert found["b"].box.y == pytest.approx(5)


def test_superscript_and_subscript(tmp_path):
    base, up, down = (text for text, _ in runs(card(tmp_path, "x<sup>2</sup><sub>n</sub>")))
    assert up.y < base.y - 1 and down.y > base.y + 0.3 and up.size == down.size < 7


@pytest.mark.parametrize("marker", ["- ", "* ", "・", "12. "])
def test_a_bullet_hangs(tmp_path, marker):
    pdf, _ = built(card(tmp_path, marker + "Hhhh " * 8 + "\nHhhh"))
    lefts = {}
    for char, left, top, *_ in characters(pdf):
        if char == "H":
            lefts.setdefault(round(top), left)
    first, second, after = lefts.values()
    assert second == pytest.approx(first, abs=0.02) and after < first - 1


def test_a_keyword_brings_its_style_and_reminder_once(tmp_path):
    game = card(tmp_path, "[[Armour 2]] [[Swift]] [[Swift]] [[速攻]]", size=3)
    assert lines(game) and "".join(text.string for text, _ in runs(game)) == (
        "Armour 2 (Stops 2 hits, even Swift ones.) Swift (Acts first.) Swift 速攻（すぐに動ける。）"
    )
    found = {text.string: text for text, _ in runs(game)}
    assert found["Armour 2"].colour == (255, 0, 0) and found["(Acts first.)"].font.slanted
    assert not codes(game)
    assert lines(card(tmp_path, "[[Swift]].", reminders=False)) == ["Swift."]


def test_a_keyword_is_translated(tmp_path):
    glossary = (
        "languages: [en, ja]\nglossary: {Swift: {text: {en: Swift, ja: 速攻}, reminder: {en: Acts., ja: 動く。}}}"
    )
    game = game_of(tmp_path, {"text": "[[Swift]]", "markup": True}, game=glossary, title="{en: A, ja: あ}")
    assert "速攻（動く。）" in texts(built(game, "--lang", "ja")[0])[0]


def test_plain_drops_all_of_the_markup(tmp_path):
    text = "{{ '*a* <hot>b</hot> [[Swift]]' | plain }}"
    assert lines(card(tmp_path, text, markup=False)) == ["a b Swift"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("<hto>a</hto>", "hot"),
        ("<hot>a", "</hot>"),
        ("[[swift]]", "'Swift'"),
        ("<red>a</red>", "<color=red>"),
        ("<frac>1/2", "</frac>"),
        ("<u>a<u>", "</u>"),
        ("a</hot>", "not open"),
        ("<frac>1</frac>", "not a fraction"),
        ("<color=x>a</color>", "not a colour"),
    ],
)
def test_a_broken_style_is_a_fault(tmp_path, text, said):
    result = run("validate", card(tmp_path, text))
    assert result.exit_code == 1 and "templates/front.yaml:2: error" in result.output and said in result.output


@pytest.mark.parametrize(
    ("game", "version"),
    [
        ("styles: {a: {color: red}}", 1),
        ("styles: {a b: {color: red}}", 2),
        ("styles: {a: {size: big}}", 2),
        ("styles: {a: {weight: 5}}", 2),
        ("styles: [a]", 2),
        ("icons: {NAME: a}", 2),
        ("icons: {'{T}': NAME}", 2),
        ("icons: {'{T}': [a]}", 2),
        ("glossary: {A: {style: nope}}", 2),
    ],
)
def test_a_wrong_definition_is_a_fault_at_its_line(tmp_path, game, version):
    result = run("validate", game_of(tmp_path, {"text": "a"}, game=game, version=version))
    assert result.exit_code == 1 and "game.yaml:7: error" in result.output


@pytest.mark.parametrize(
    ("text", "version", "warns"),
    [
        *[(text, 1, True) for text in ("**Swift.** Go", "Pay [[flame]].", "手札《てふだ》", "a<sup>2</sup>")],
        *[(text, 1, False) for text in ("2**3**4", "*** END ***", "[[1, 2], [3]]", "a *b*", "****")],
        ("a *b* c", 2, True),
        ("2*3*4 and a*b*c", 2, False),
    ],
)
def test_markup_that_prints_raw_is_reported(tmp_path, text, version, warns):
    found = drawn(card(tmp_path, text, version, markup=False)).diagnostics
    assert [(one.code, one.severity) for one in found] == [("markup-off", "warning")] * warns


@pytest.mark.parametrize("through_jinja", [False, True])
def test_a_document_sets_the_same_markup_as_a_card(tmp_path, through_jinja):
    text = "a *b* **c** <hot>d</hot> x<sup>2</sup> 2*3*4 [[Swift]] \\<e>"
    more = f"{GAME}values: {{text: '{text}'}}\ndocuments: [{{id: book, source: book.md, footer: false}}]"
    files = {"book.md": "{{ values.text }}" if through_jinja else text}
    element = {"text": text, "markup": True, "box": [5, 5, 140, 20]}
    pdf, said = built(game_of(tmp_path, element, game=more, files=files, size="150x50mm"))
    in_book = [(char, size, round(right - left, 1)) for char, left, _, right, _, size in characters(tmp_path / "out/demo/book.pdf")]  # fmt: skip
    on_card = [(char, size, round(right - left, 1)) for char, left, _, right, _, size in characters(pdf)]
    assert "warning" not in said
    assert len(in_book) > 25 and in_book == on_card[: len(in_book)]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*"*\\\n a1-・漢｜א(\u0301\u200d\xad\u202b\u2067", "**", "<hot>", "</hot>", "<sup>", "</sup>", "[[K]]", "[[K 2]]", "《か》", "<br>", "<u>", "</u>", "<color=red>", "</color>", "<frac>1/a</frac>"]), max_size=12).map("".join),
    st.sampled_from(["auto", "vertical", "rtl"]),
    st.sampled_from(["start", "justify"]),
)  # fmt: skip
def test_any_markup_is_set_or_is_a_fault(source, direction, align):
    assert parse(escape(source), DIALECT).text == source
    style = Style(direction=direction, align=align, hyphenate=True)
    try:
        block = break_block(Paragraph(parse(source, DIALECT), Fonts(), style), style.size, 9)
    except CardgenError as error:
        assert error.diagnostics[0].hint
    else:
        assert write_pdf([Page(Frame(Size(50, 50), block.items(0, 0, 9)))]).startswith(b"%PDF")
