"""What cards share is worked out once, and that changes nothing but the time."""

import random

import pytest
from small_games import TEXT, fronts, game, words

from cardgen import api
from cardgen.layout import reuse
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.frame import Group
from cardgen.runtime.diagnostics import NOWHERE
from cardgen.template.jinja.program import Program

ELEMENTS = [
    "type: rect, box: [4, 4, '{{ width - 8 }}', 80], stroke: '{{ theme.line }}'",
    f"{TEXT}, text: '{{{{ card.n }}}}'",
    f"{TEXT}, if: n, text: '{{{{ n }}}}'",
    f"{TEXT}, text: \"{{{{ card.get('Kind', '') ~ card.n }}}}\"",
    f"{TEXT}, text: \"{{{{ card[field] }}}} {{{{ 'x' if card.kind == 'rare' }}}}\"",
    f"{TEXT}, text: '{{{{ cards.c0.kind }}}} {{{{ card.kind }}}}'",
    f"{TEXT}, text: '{{{{ cards.c1.kind }}}}'",
    f"{TEXT}, let: {{all: '{{{{ cards }}}}'}}, text: '{{{{ all.c1.kind }}}} {{{{ card.n }}}}'",
    f"{TEXT}, text: '{{{{ card.items() | length }}}}'",
    f"{TEXT}, text: '{{% set tally.n = tally.n + 1 %}}{{{{ tally.n }}}}'",
    "type: ellipse, repeat: n | int, box: [5, 50, 3, 3], step: [4, 0], fill: red",
    "type: part, template: badge, let: {shown: '{{ card.kind }}'}",
    "type: part, template: \"{{ 'badge' if card.n else 'dot' }}\", let: {shown: Fixed}",
    "type: card, if: card.id != 'c0', id: c0, box: [5, 60, 10, 14]",
    "type: row, box: [5, 30, 53, 9], elements: [{type: text, text: '{{ card.kind }}'}, {type: part, template: dot}]",
]
TOP = "let: {n: '{{ card.n | int(0) }}', field: kind, tally: '{{ namespace(n=0) }}'}"
PARTS = {
    "templates/badge.yaml": f"elements: [{{{TEXT}, text: '{{{{ shown }}}} {{{{ card.n }}}}'}}]",
    "templates/dot.yaml": "elements: [{type: ellipse, box: [1, 1, 2, 2], fill: blue}]",
}


def origins(items):
    groups = [item for item in items if isinstance(item, Group)]
    return [
        (one.origin and (one.origin.place, one.origin.field, one.origin.counted), origins(one.items)) for one in groups
    ]


def described(drawing):
    cards = {read for read in drawing.reads if read.kind in ("card", "game")}
    return drawing.frame, origins(drawing.frame.items), drawing.diagnostics, cards, drawing.elements


@pytest.mark.parametrize("seed", range(5))
def test_each_front_is_as_it_would_be_with_nothing_remembered(seed, monkeypatch):
    chance = random.Random(seed)
    numbers, kinds = ["0", "1", "01", "1.0", "true", "", "2"], ["rare", "Rare", "a"]
    rows = "".join(f"c{n},{chance.choice(numbers)},{chance.choice(kinds)}\n" for n in range(30))
    loaded = game(ELEMENTS, "id,n,kind\n" + rows, TOP, "themes: {day: {line: red}}", **PARTS)
    materials = Materials(loaded, api.Edition())
    shared = {card.id: draw_face(materials, card, "front") for card in chance.sample(loaded.cards, 30)}
    monkeypatch.setattr(reuse.Shared, "get", lambda self, names, more, make, *arguments: make(*arguments))
    materials.faces.clear()
    for card in loaded.cards:
        assert described(shared[card.id]) == described(draw_face(materials, card, "front")), card.id


def test_what_depends_on_no_card_is_worked_out_once(monkeypatch):
    runs = []
    run = Program._run
    monkeypatch.setattr(Program, "_run", lambda self, place, *rest: runs.append(place.line) or run(self, place, *rest))
    elements = [
        ELEMENTS[0],
        f"{TEXT}, text: '{{{{ card.id }}}} of {{{{ all }}}}'",
        f"{TEXT}, text: '{{{{ card.n + 1 }}}}'",
    ]
    rows = "".join(f"c{n},{n % 2}\n" for n in range(100))
    loaded = game(elements, "id,n\n" + rows, "let: {all: '{{ cards | length }}'}", "themes: {day: {line: red}}")
    assert words(loaded)[7] == ["c7 of 100", "2"]
    assert sorted(runs) == [2, 4, 4, 5]


def test_a_total_over_the_deck_costs_each_card_the_same_in_any_deck():
    top = "let: {all: \"{{ cards.values() | sum(attribute='n') }}\"}"
    loaded = game(
        [f"{TEXT}, text: '{{{{ card.id }}}} {{{{ all }}}}'"], "id,n\n" + "".join(f"c{n},2\n" for n in range(200)), top
    )
    for card, drawing in fronts(loaded).items():
        assert len(drawing.reads) < 20
        assert {read.field for read in drawing.reads if read.kind == "card"} == {"id", "n"}, card
    assert words(loaded)[9] == ["c9 400"]


def test_cards_share_the_groups_of_an_element_that_they_share():
    drawn = fronts(
        game(["type: part, template: dot", f"{TEXT}, text: '{{{{ card.id }}}}'"], "[{id: a}, {id: b}]", **PARTS)
    )
    assert drawn["a"].frame.items[0] is drawn["b"].frame.items[0]


def test_a_question_about_a_cell_is_laid_to_each_cards_own():
    cards = "id;n\na;1.200\nb;1.200\n"
    drawn = fronts(game([f"{TEXT}, text: '{{{{ n - 1 }}}}'"], cards, "let: {n: '{{ card.n }}'}"))
    assert [(found.code, found.line) for one in drawn.values() for found in one.diagnostics] == [("ask", 2), ("ask", 3)]


def test_later_materials_take_over_only_the_templates_that_have_not_changed():
    def drawn(text, earlier=None):
        dot = {"templates/dot.yaml": "elements: [{type: ellipse, box: [1, 1, 2, 2]}]"}
        materials = Materials(
            game(["type: part, template: dot", f"{TEXT}, text: {text}"], "[{id: a}]", **dot), api.Edition(), earlier
        )
        return materials, draw_face(materials, materials.cards["a"], "front")

    earlier, _ = drawn("Old")
    later, face = drawn("New", earlier)
    assert face == drawn("New")[1]
    assert [found.code for found in face.diagnostics] == ["stray"]
    assert later.templates.get("dot", NOWHERE) is earlier.templates.get("dot", NOWHERE)
