from collections.abc import Mapping

import jinja2
import pytest
from markupsafe import Markup

from cardgen.model.values import as_typed
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.template.sandbox import compile_document, compile_value

PLACE = Place("front.yaml", 7)
ELSEWHERE = Place("cards.csv", 2, "C")


class Card(Mapping):
    def __init__(self, **fields):
        self.fields = fields

    def __getitem__(self, key):
        if key == "untranslated":
            raise Fault("missing-translation", "no translation", "add one", ELSEWHERE)
        return self.fields[key]

    def __iter__(self):
        return iter(self.fields)

    def __len__(self):
        return len(self.fields)


def figure(name):
    if name != "table":
        raise Fault("figure", "no such figure", "draw it")
    return Markup("*figure*")


TYPED = {"code": as_typed("007"), "price": as_typed("1.50"), "rare": as_typed("TRUE"), "old": as_typed("false")}
SCOPE = {
    "card": Card(name="a*<b", count=3, items=[1, 2], text="{{ 7*7 }}", **TYPED),
    "cards": [{"id": "x", "n": 2}, {"id": "y", "n": 1, "note": "z"}],
    "figure": figure,
}


def value(source):
    return compile_value(source, PLACE)(SCOPE)


def document(source):
    return compile_document(source, "rules.md", lambda text: text.replace("*", "\\*"))(SCOPE)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("plain { text }\n", "plain { text }\n"),
        ("{{ card.count }}", 3),
        ("{{ card.count }}\n", "3\n"),
        ("{{ card.count + 1 }}\n", "4\n"),
        ("{{ card.count }}{{ card.count }}", "33"),
        ("{{ '3' }}", "3"),
        ("{{ card.items }}", [1, 2]),
        ("{{ card.items() | first }}", ["name", "a*<b"]),
        ("{{ card.text }}", "{{ 7*7 }}"),
        ("{{ card.text | trim }}!", "{{ 7*7 }}!"),
        ("{{ card.code }} {{ card.price }} {{ card.rare }}", "007 1.50 TRUE"),
        ("{{ card.code ~ '/' ~ [card.price] | join }} {{ '%s' % card.code }}", "007/1.50 007"),
        ("{{ card.price * 2 }}", 3.0),
        ("{{ [card.rare is true, card.old is false, 1 is true] }}", [True, True, False]),
        ("{{ [card.get('x', 1), card.x is defined, card.x | default(2), 'name' in card] }}", [1, False, 2, True]),
        ("{{ 'a' if card.old }}", ""),
        ("{{ range(2) }}", [0, 1]),
        ("{{ cards | sort(attribute='n') | map(attribute='id') }}", ["y", "x"]),
        ("{{ cards | selectattr('note', 'defined') | sum(attribute='n') }}", 1),
        ("{{ cards | map(attribute='note') | select('defined') | list }}", ["z"]),
        ("{{ cards | map(attribute='note', default='-') | join }}", "-z"),
        ("{% for n, some in cards | groupby('n') %}{{ n }}{{ some[0].id }}{% endfor %}", "1y2x"),
        ("{{ [[1], [2]] | sum(start=[]) | reverse | batch(3, 0) }}", [[2, 1, 0]]),
        ("{{ {'a': 1}.a + dict(b=2)['b'] + max(1, 2) + min([4, 5]) }}", 9),
        ("{{ [sin(30), cos(90), sin(180)] }}", [0.5, 0.0, 0.0]),
        ("{{ ['**手《て》**' | plain, '[[a' | literal, 'a, b' | names] }}", ["手", "\\[\\[a", ["a", "b"]]),
        ("{{ '%02d%% %s' | format(5, 'a') }} {{ '{:>2}{x}'.format(1, x=2) }}", "05% a  12"),
        ("{{ 'a-b'.split('-')[1].upper() ~ 'abc'[1:] | replace('b', 'x') }}", "Bxc"),
        ("{{ ['２' | int, '' | int(0), 2.567 | round(1)] }}", [2, 0, 2.6]),
        ("{% set s = namespace(n=0) %}{% for c in cards %}{% set s.n = s.n + c.n %}{% endfor %}{{ s.n }}", "3"),
        ("{% for x in 'ab' %}{{ loop.index }}{{ loop.cycle('-', '+') }}{% endfor %}", "1-2+"),
    ],
)
def test_values(source, expected):
    result = value(source)
    assert (result, type(result)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        ("{{ card.nmae }}", "undefined", r"(?s)'card\.nmae'.*did you mean 'name'"),
        ("{{ crad.name }}", "undefined", "did you mean 'card'"),
        ("{{ [[{'a': card.nmae}]] }}", "undefined", "card.nmae"),
        ("{{ cards | map(attribute='di') }}", "undefined", "'di'"),
        ("{{ card.nmae is true }}", "undefined", "card.nmae"),
        ("{{ figure(card.nmae) }}", "undefined", "card.nmae"),
        ("{{ card.values }}", "undefined", "card.values"),
        ("{{ card.items[2] }}", "undefined", "no item 2"),
        ("{{ [] | first }}", "undefined", "empty"),
        ("{{ card.name", "syntax", "end of"),
        ("{{ card.name ｜ upper }}", "syntax", "half-width"),
        ("{{ dict(a=1, a=2) }}", "syntax", "twice"),
        ("{% set card.name = 1 %}", "template", "namespace"),
        ("{{ card.name | uper }}", "template", "did you mean 'upper'"),
        ("{{ 1 / 0 }}", "template", "division by zero"),
        ("{{ card.name + 1 }}", "template", "join text with ~"),
        ("{{ card.name > 1 }}", "template", "cannot compare"),
        ("{{ card.name | int }}", "template", "not a number"),
        ("a {{ card.items }}", "template", "join"),
        ("a {{ card.get('x') }}", "template", "no value"),
        ("a {{ figure }}", "template", "brackets"),
        ("{{ (none ~ 'a') | last }}", "template", "no value"),
    ],
)
def test_faults_take_the_place_of_the_value(source, code, words):
    with pytest.raises(Fault, match=words) as caught:
        value(source)
    [found] = caught.value.diagnostics
    assert (found.code, found.place, bool(found.hint)) == (code, PLACE, True)


@pytest.mark.parametrize("source", ["{{ card.untranslated }}", "{{ card.untranslated | default(1) }}"])
def test_a_fault_in_the_data_keeps_its_own_place(source):
    with pytest.raises(CardgenError) as caught:
        value(source)
    assert caught.value.diagnostics[0].place == ELSEWHERE


@pytest.mark.parametrize(
    "source",
    [
        "{% set a = 1 %}{% for x in 'ab' %}{{ a }}{% set a = 2 %}{{ a }}{% endfor %}{{ a }}{{ x is defined }}",
        "{% if 0 %}a{% elif 0 %}b{% elif 1 %}{% set a = 'c' %}{% else %}d{% endif %}{{ a }}",
        "{% for x in [] %}a{% else %}b{% endfor %}{% for x in [1] if x > 1 %}a{% else %}c{% endfor %}",
        "{% for x in range(9) if x is odd %}{{ loop.index }}/{{ loop.length }}{{ ',' if not loop.last }}{% endfor %}",
        "{% set s = namespace(n=0) %}{% for x in range(9) if s.n < 3 %}{% set s.n = s.n + x %}{{ x }}{% endfor %}",
        "{% for a, (b, c) in [[1, [2, 3]]] %}{% for x in 'ab' if loop.first %}{{ a + b + c }}{% endfor %}{% endfor %}",
        "{% for x in [[1, [2]], 3] recursive %}{{ loop(x) if x is sequence else x ~ loop.depth }};{% endfor %}",
        "{% macro m(a, b=a + 1, c=3) %}{{ a }}{{ b }}{{ c }}{% endmacro %}{{ m(1) }} {{ m(1, c=5) }} {{ m(*[4, 4]) }}",
        "{% macro m(a) %}{{ a is defined }}{{ varargs | sum }}{{ kwargs.k }}{% endmacro %}{{ m(1, 2, 3, **{'k': 9}) }}",
        "{% macro m() %}{{ late }}{{ x is defined }}{% endmacro %}{% set late = 1 %}{% for x in 'a' %}{{ m() }}{% endfor %}",
        "{% macro m() %}<{{ caller(1) }}>{% endmacro %}{% set b = 2 %}{% call(a) m() %}{{ a + b }}{% endcall %}",
        "{% set a, b = 1, 2 %}{% with a = b, b = a %}{{ a }}{{ b }}{% set c = 3 %}{% endwith %}{{ a }}{{ c is defined }}",
        "{% set a | upper | replace('A', 'b') %}a{% set c = 1 %}{% endset %}{{ a }}{{ c is defined }}{% print 1 %}",
        "{% filter trim | title %} a {% raw %}{{ b }}{% endraw %} {% endfilter %}",
        "{{ 1 < 2 <= 2 }} {{ 3 < 2 < 1 / 0 }} {{ 0 and 1 / 0 }} {{ 2 or 1 / 0 }} {{ -2 ** 2 }} {{ +7 // 2 % 2 }} {{ 4 / 2 }}",
        "{{ 'abcd'[1:][::-1] }} {{ [1, 2][-1] }} {{ 'a' not in 'bc' }} {{ 'a'['upper']() }} {{ {1: 2}[1] }} {{ not 0 }}",
    ],
)
def test_statements_and_expressions_mean_what_they_do_in_jinja_itself(source):
    assert value(source) == jinja2.Template(source).render()


def test_sorting_cards_reads_no_other_field():
    cards = {"b": Card(n=1, untranslated=""), "a": Card(n=2, untranslated="")}
    source = "{{ cards | sort | join }} {{ (cards | dictsort)[0][1].n }} {{ cards.values() | groupby('n') | length }}"
    assert compile_value(source, PLACE)({"cards": cards}) == "ab 2 2"


def test_part_of_a_macro_takes_the_line_that_prints_it():
    assert document("{% macro m() %}\nab\nc{% endmacro %}\n{{ m()[1:] }}") == [(4, "b"), (4, "c")]


def test_each_line_knows_its_source():
    source = """# Title
{# a comment
   of two lines #}
{% macro box(x) %}
**{{ x }}**
end
{% endmacro %}
  {% for c in cards %}
- {{ c.id }}
  {% endfor %}

{{ box(card.name) -}}
{{ 'a\\nb' }}
last"""
    expected = [(1, "# Title"), (9, "- x"), (9, "- y"), (11, ""), (5, "**a\\*<b**"), (6, "end")]
    assert document(source) == [*expected, (13, "a"), (13, "b"), (14, "last")]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{{ card.name }}", "a\\*<b"),
        ("{{ card.name | safe }} {{ figure('table') }}", "a*<b *figure*"),
        ("{{ m() ~ card.name }}", "*m*a\\*<b"),
        ("{{ card.name + m() }}", "a\\*<b*m*"),
        ("{{ [m(), card.name] | join('*') }}", "*m*\\*a\\*<b"),
        ("{{ m() | trim | replace('m', card.name) }}", "*a\\*<b*"),
        ("{{ '*%s*' | safe | format(card.name) }}", "*a\\*<b*"),
        ("{% set x %}*{{ card.name }}{% endset %}{{ x }}", "*a\\*<b"),
        ("{% filter upper %}*{{ card.name }}{% endfilter %}", "*A\\*<B"),
        ("{% macro n() %}*{{ caller() }}{% endmacro %}{% call n() %}{{ card.name }}{% endcall %}", "*a\\*<b"),
    ],
)
def test_data_is_escaped_exactly_once(source, expected):
    assert document("{% macro m() %}*m*{% endmacro %}" + source) == [(1, expected)]


@pytest.mark.parametrize(
    "source",
    [
        "a\n\n{{ figure('other') }}\nb",
        "a\n\n{{ figure() }}",
        "a\n{{ 1 }}\nb {{ card.nmae }}\n{{ 2 }}",
        "{% if false %}\na\n{% elif 1 / 0 %}\n{% endif %}",
        "a\n\n{% for x in card.nmae %}\n{{ x }}\n{% endfor %}",
        "a\n\n{% set x = 1 / 0 %}",
        "{% macro m() %}\na\n{{ nothing }}\n{% endmacro %}\n{{ m() }}",
        "{% macro m() %}{{ 1 }}{% endmacro %}\n\n{{ m() ~ nothing }}",
        "a\n\n{% for x in [1, 0] if 1 / x %}\n{{ x }}\n{% endfor %}",
        "a\n\n{% filter replace('a', nothing) %}\n{{ 1 }}\n{% endfilter %}",
        "a\n\n{% endif %}",
        "a\n\n{{ 1 | nothing }}",
        "a\n\n{% include 'x' %}",
    ],
)
def test_faults_in_a_document_have_their_line(source):
    with pytest.raises(Fault, match=r"^rules\.md:3: "):
        document(source)
