import random
import tracemalloc

import pytest

from cardgen.runtime.diagnostics import Fault, Place
from cardgen.template.jinja.library import FILTERS, TESTS
from cardgen.template.sandbox import compile_document, compile_value

LOOP = "{% for i in range(90000) %}"
BOMBS = [
    "{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}",
    "{% for a in range(999) %}{% for b in range(999) if false %}{% endfor %}{% endfor %}",
    LOOP + "{% set a = i + 1 %}" * 200 + "{% endfor %}",
    LOOP + "text " * 200 + "{% endfor %}",
    "{% set a = range(90000) | list %}" + LOOP + "{% if -1 in a %}{% endif %}{% endfor %}",
    "{% set a = 'a' * 400000 %}" + LOOP + "{% set b = a[1:] %}{% endfor %}",
    "{% set a = [' ' * 400000] %}" + LOOP + "{% if a[0] %}{% endif %}" * 20 + "{% endfor %}",
    "{% set a = 'a' * 99999 %}" + LOOP + "{% if '' < a <= a %}{% endif %}{% endfor %}",
    "{% set a = range(9999) | list %}" + LOOP + "{% set b = [a | max, max(a), a.count(1)] %}{% endfor %}",
    "{% set a = 'ab' %}" + "{% set a = a ~ a %}" * 40,
    "{% set a = [1] %}" + "{% set a = a + a %}" * 40,
    "{% set a = 1 %}" + "{% set a = [a, a] %}" * 39,
    "{% set a = 1 %}" + "{% set a = {1: a, 2: a} %}" * 39,
    "{% set a = 9 %}" + "{% set a = a * a %}" * 40,
    "{% set a = 'a' %}" + "{% set a %}{{ a }}{{ a }}{% endset %}" * 40,
    "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    "{% macro m(n) %}{% if n %}{{ m(n - 1) ~ m(n - 1) }}{% endif %}{% endmacro %}{{ m(30) }}",
    "{% macro m() %}{{ m(varargs, varargs) }}{% endmacro %}{{ m() }}",
    "{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}",
    "{% for a in [1] %}" * 45 + "{% endfor %}" * 45,
    "{% if 1 %}" * 500 + "{% endif %}" * 500,
    "{{ 1 + 1 }}" * 50_000,
    "{{ [" + "1," * 400_000 + "] }}",
    *[
        f"{{{{ {expression} }}}}"
        for expression in [
            "'a' * 10**9",
            "10**9 * [1]",
            "['a' * 9999] * 9999",
            "9**9**9",
            "0x" + "f" * 9999,
            "range(10**12)",
            "'a' | center(10**9)",
            "'a'.zfill(10**9)",
            "('a\n' * 9999) | indent(99999)",
            "'%999999999d' % 1",
            "'%.999999999f' | format(1)",
            "('%(a)s' * 9999) % {'a': 'a' * 99999}",
            "'{:{}}'.format(1, 10**9)",
            "('{0}' * 9999).format('a' * 99999)",
            "range(9999) | join('a' * 99999)",
            "('a' * 99999).join(range(9999))",
            "('a' * 99999) | replace('', 'b' * 99999)",
            "('a' * 99999).replace('a', 'b' * 99999)",
            "[1] | batch(10**9, 0)",
            "[1] | slice(10**9)",
            "1 | round(10**9, 'ceil')",
            "1 | round(-(10**9))",
            "range(9999) | map('center', 99999)",
            "([namespace(a='A' * 99999)] * 9999) | sort(attribute='a')",
            "(" * 999 + "1" + ")" * 999,
            "1" + " + 1" * 999,
        ]
    ],
]


def run(source, **scope):
    return compile_document(source, "rules.md", str)({"card": {"id": "a"}, **scope})


@pytest.mark.parametrize("source", BOMBS, ids=lambda source: ascii(source[:50]))
def test_bombs_are_refused_by_a_named_limit(source):
    with pytest.raises(Fault, match=r"^rules\.md:\d+: .*limit of \d") as caught:
        run(source)
    assert caught.value.diagnostics[0].code == "limit"


@pytest.mark.parametrize("source", [bomb for bomb in BOMBS if bomb.startswith("{{")], ids=lambda bomb: ascii(bomb[:50]))
def test_a_value_has_the_same_limits(source):
    with pytest.raises(Fault, match=r"^f:1: .*limit of \d"):
        compile_value(source, Place("f", 1))({})


def test_a_bomb_is_refused_before_it_is_built():
    run("")
    tracemalloc.start()
    try:
        for source in (bomb for bomb in BOMBS if bomb.startswith("{{") and len(bomb) < 100):
            with pytest.raises(Fault):
                run(source)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_real_work_is_within_the_limits_on_every_run():
    cards = [{"id": f"card{n}", "kind": n % 20, "text": "words " * 50} for n in range(500)]
    source = """{% for kind in range(20) %}
{% for card in cards | selectattr('kind', 'eq', kind) | sort(attribute='id') %}
{{ loop.index }}/{{ cards | length }} {{ card.id | upper }} {{ card.text }}
{% endfor %}
{% endfor %}"""
    render = compile_document(source, "rules.md", str)
    assert [len(render({"cards": cards})) for _ in range(5)] == [500] * 5


@pytest.mark.parametrize(
    "source",
    [
        "{{ card.__class__.__name__ }}",
        "{{ ''['__class__'].__name__ }}",
        "{{ range.__globals__ | length }}",
        "{{ self._TemplateReference__context | length }}",
        "{{ namespace()._Namespace__attrs | length }}",
        "{{ '' | attr('upper') }}",
        "{{ [''] | map(attribute='__class__.__name__') | join }}",
        "{{ '{0.__class__}'.format('') }}",
        "{{ [1] | map('<step>', -999) | join }}",
        "{% set a = card.update(id='b') %}",
        "{% set a = [1].append(2) %}",
        "{% set card.id = 'b' %}",
        "{% set card.id %}b{% endset %}",
        "{% include 'a' %}",
        "{% import 'a' as a %}",
        "{% from 'a' import a %}",
        "{% extends 'a' %}",
        "{{ lipsum() }}",
        "{{ environment.filters | length }}",
        "{{ [1] | random }}",
    ],
)
def test_only_data_can_be_reached(source):
    with pytest.raises(Fault, match=r"^rules\.md:1: "):
        run(source)
    with pytest.raises(Fault):
        compile_value(source, Place("f", 1))({"card": {"id": "a"}})


def test_fuzzed_expressions_give_plain_data_or_a_located_fault():
    chance, outcomes = random.Random(1), set()
    atoms = ["0", "-1", "2.5", "10**9", "''", "'id'", "'%s{}'", "[]", "[1, 'a']", "card", "nothing", "none", "range(3)"]

    def expression(depth):
        if not depth:
            return chance.choice(atoms)
        a, b = expression(depth - 1), expression(chance.randrange(depth))
        name, test = chance.choice(sorted(FILTERS)), chance.choice(sorted(filter(str.isalpha, TESTS)))
        sign = chance.choice(["+", "*", "%", "**", "//", "~", "in", "<", "or"])
        forms = [f"({a}) | {name}", f"({a}) | {name}({b})", f"({a}) {sign} ({b})", f"({a})[{b}]", f"({a}) is {test}"]
        return chance.choice([*forms, f"[{a}, {b}]"])

    def is_data(value):
        if isinstance(value, list | dict):
            return all(map(is_data, value))
        return value is None or isinstance(value, str | int | float)

    for _ in range(1500):
        source = "{{ " + expression(chance.randint(1, 2)) + " }}"
        try:
            assert is_data(compile_value(source, Place("f", 1))({"card": {"id": "a"}})), source
            outcomes.add("value")
        except Fault as fault:
            assert fault.diagnostics[0].place == Place("f", 1)
            outcomes.add("fault")
    assert outcomes == {"value", "fault"}
