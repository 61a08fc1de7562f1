"""What was typed means what it looks like."""

import re

import pytest

from cardgen.model.values import Styled, as_typed, with_looks
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.template.sandbox import compile_document, compile_value
from cardgen.text.markup import always

PLACE = Place("front.yaml", 7)
SPELLINGS = {
    -3: ["-3", "−3", "－３", "–3", "ー３", " -3　", "− 3"],
    1200: ["1200", "1,200", "１，２００", "+1,200", "＋1200", "\xa01200"],
    2.5: ["2.5", "２．５", " +2.5 "],
}
FORMULAS = [
    *[f"card.v {sign} 2" for sign in ("+", "-", "*", "/", "//", "%", "**", "<", ">=")],
    *[f"card.v | {name}" for name in ("int", "int(0)", "float(0)", "abs", "round", "default(0) * 2")],
    "2 * card.v",
    "-card.v",
    "card.v + card.v",
    "[card.v == n, card.v != n, card.v in [n], card.v is eq(n), card.v is number, card.v is even]",
    "-5 < card.v < 300",
    "[card.v, 1] | sum",
    "[card, card] | sum(attribute='v')",
    "[card] | selectattr('v', 'eq', n) | length",
    "[card] | selectattr('v', 'gt', 2) | length",
    "[card.v, n] | unique | length",
    "[card.v, n].count(n)",
    "[[card.v, 30] | max, [card.v, 30] | min, max(card.v, 30), min([card.v, 30])] | map('float')",
    "[{'v': 30, 'id': 1}, dict(card, id=2)] | sort(attribute='v') | map(attribute='id')",
    "{'a': 30, 'b': card.v} | dictsort(by='value') | map('first')",
    "[card, {'v': n}] | groupby('v') | length",
    "{-3: 'a', 1200: 'b'}.get(card.v, 'c')",
    "'%.1f' % card.v ~ '{:.1f}'.format(card.v)",
]


def work(formula, cell, **scope):
    with ledger.recording() as book:
        result = compile_value("{{ " + formula + " }}", PLACE)({"card": {"v": cell}, **scope})
    return result, [found.code for found in book.found]


@pytest.mark.parametrize("formula", FORMULAS)
def test_every_spelling_of_a_number_computes_alike_quoted_or_not(formula):
    for number, spellings in SPELLINGS.items():
        expected = work(formula, number, n=number)
        for typed in spellings:
            if "," in typed and re.search(r"[+*] (2|card)", formula) and "**" not in formula:
                with pytest.raises(Fault, match="digits alone"):
                    work(formula, typed)
                continue
            assert work(formula, typed, n=number) == expected, typed
            assert work(formula, as_typed(typed), n=number) == expected, typed


@pytest.mark.parametrize(
    ("formula", "cell", "expected"),
    [
        ("card.v * 2", "−3", -6),
        ("card.v | int * 2", "1,200", 2400),
        ("card.v ~ '!'", "−3", "−3!"),
        ("[card.v, 5] | max | string", "1,200", "1,200"),
        ("card.v.split(',')", "1,200", ["1", "200"]),
        ("[card.v, '10,000', '', '900'] | sort | join(' ')", "1,200", " 900 1,200 10,000"),
        ("[card.v, '1a', '10'] | sort", "2", ["10", "1a", "2"]),
        ("card.v | names | sum", "1、−2、10", 9),
        ("card.v == '1.1'", "1.10", False),
        ("'★' * card.v", "３ ", "★★★"),
        ("card.v * 2", "[[d6]]", "[[d6]][[d6]]"),
        ("'a' ~ card.v ~ 'b'", " ", "a b"),
        ("' ' * 2 ~ card.v", "a", "  a"),
    ],
)
def test_a_cell_still_prints_and_splits_as_text(formula, cell, expected):
    assert work(formula, cell) == (expected, [])


@pytest.mark.parametrize(
    ("source", "plain", "marked"),
    [
        ("{{ card.v }}", "a b", "a <b>"),
        ("1 {{ card.v }}", "1 a b", "1 a <b>"),
        ("{{ card.v | default('') ~ 2 }}", "a b2", "a <b>2"),
        ("{{ [card.v, card.v] | join('/') }}", "a b/a b", "a <b>/a <b>"),
        ("{% macro m() %}{{ card.v }}{% endmacro %}{% if card.v == 'a b' %}{{ m() }}!{% endif %}", "a b!", "a <b>!"),
        ("{{ card.v | string | trim | upper }} {{ card.v | length }}", "A B 3", "A <B> 3"),
        ("{{ card.v | replace('b', 'bc') }}", "a bc", "a <bc>"),
        ("{{ card.v | replace(' b', '') }} {{ card.v.split()[1] }}", "a b", "a b"),
    ],
)
def test_a_cells_looks_go_with_it_until_it_is_taken_apart(source, plain, marked):
    signs = {ord("<"): always("<b>"), ord(">"): always("</b>")}
    scope, marked = {"card": {"v": Styled("a b", "a <b>".translate(signs))}}, marked.translate(signs)
    value = compile_value(source, PLACE)(scope)
    assert (value, with_looks(value)) == (plain, marked)
    assert compile_document(source, "r.md", str)(scope) == [(1, marked)]


@pytest.mark.parametrize("blank", ["", " ", "　", "\xa0\t"])
def test_a_cell_of_spaces_is_empty(blank):
    formula = "[card.v or 1, card.v == '', card.v | default(2, true), card.v | length, [card] | selectattr('v')]"
    assert work(formula, blank) == ([1, True, 2, 0, []], [])
    assert work("card.v | int(4)", blank) == (4, [])
    assert not work("card.v", blank)[0]
    for formula in ("card.v + 1", "card.v > 1", "[card.v, 1] | sum", "[card.v, 1] | max", "card.v | round"):
        with pytest.raises(Fault, match=r"not a number|cannot (compare|work out) the text"):
            work(formula, blank)


@pytest.mark.parametrize("cell", ["3 pts", "1/2", "½", "(1,200)", "▲3", "1 200", "３ポイント", "1e3", "−3点"])
def test_repeating_what_looks_like_a_number_is_a_warning(cell):
    assert work("card.v * 2", cell) == (cell * 2, ["not-a-number"])


def test_a_default_that_drops_a_quantity_is_a_warning():
    assert work("card.v | int(0)", "3点") == (0, ["not-a-number"])
    assert work("card.v | int(0)", "X") == (0, [])


@pytest.mark.parametrize("formula", ["'0' * 3", "card.v | string + '0'", "'$5' * 2", "'1,5' * 2"])
def test_text_that_could_be_meant_either_way_is_a_fault(formula):
    with pytest.raises(Fault, match="digits alone"):
        work(formula, 1)


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("# R\n\nDraw {#} cards.\n\nThen pass.\n\nDiscard {#} cards.\n", [3]),
        ("a\n## Turn {#turn}\ntext\n{# a note #}\n", [2]),
        ("Deal {# of players} cards\nand {#}", [1]),
        ("a\nScore {{-3}}", [2]),
        ("{# a note #}{#note#}{#- {{ old }} {% if a %}\n\n -#}{{ -3 }}{{- 3 }}", []),
        ("{{ '{#' }}} {% raw %}{#} {#}{% endraw %}", []),
    ],
)
def test_what_jinja_swallows_is_reported_on_every_run(source, lines):
    for _ in range(2):
        with ledger.recording() as book:
            compile_document(source, "r.md", str)({})
            compile_value(source, PLACE)({})
        places = [Place("r.md", line) for line in lines] + [PLACE] * len(lines)
        assert [(found.code, found.place) for found in book.found] == [("swallowed", place) for place in places]
