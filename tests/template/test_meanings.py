"""Where Jinja would read a cell otherwise than a person does, the card is right or is stopped."""

import pytest
from small_games import TEXT, found, fronts, game, words

from cardgen import api
from cardgen.model.frame import Group

NAMES = f'{TEXT}, repeat: "card.skills | names", step: [0, 9], text: "{{{{ item }}}}"'
COSTS = "id,cost,kind\nfree,0,spell\nland,0,land\ndear,2,spell\nnone,,spell\n"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["First Strike, Long Reach", "Deep Digger"], [["First Strike", "Long Reach"], ["Deep Digger"]]),
        (["Flying; Haste", "First Strike"], [["Flying", "Haste"], ["First Strike"]]),
        (["Fire, Ball, Fire Ball", "Fire Ball"], [["Fire", "Ball", "Fire Ball"], ["Fire Ball"]]),
        (["coin coin gem", "gem"], [["coin", "coin", "gem"], ["gem"]]),
        (["coin, gem", "gem gem", "c0 c1", "1 2"], [["coin", "gem"], ["gem", "gem"], ["c0", "c1"], ["1", "2"]]),
        (["火、水", "Long Reach\nDeep Digger", ""], [["火", "水"], ["Long Reach", "Deep Digger"], []]),
    ],
)
def test_names_are_parted_as_their_column_parts_them(cells, expected):
    table = "id,skills\n" + "".join(f'c{number},"{cell}"\n' for number, cell in enumerate(cells))
    assert words(game([NAMES], table)) == expected


@pytest.mark.parametrize(("between", "expected"), [("','", ["Deep Digger"]), ("' '", ["Deep", "Digger"])])
def test_names_can_be_told_what_parts_them(between, expected):
    assert words(game([NAMES.replace("| names", f"| names({between})")], "id,skills\na,Deep Digger\n")) == [expected]


@pytest.mark.parametrize(
    ("keys", "stopped"),
    [
        ("if: n, text: '{{ n }}'", ["free", "land"]),
        ("text: \"{{ n or '-' }}\"", ["free", "land"]),
        ("if: \"card.kind == 'spell' and card.cost\", text: '{{ card.cost }}'", ["free"]),
        ("text: \"{% if card.kind == 'spell' %}{{ card['Cost'] or '-' }}{% endif %}\"", ["free"]),
        ("if: whole, text: '{{ whole }}'", ["free", "land"]),
        ("if: card.cost, text: \"{{ card.cost }}{{ 'Free' if card.cost == 0 }}\"", []),
        ("if: card.cost or card.kind, text: '{{ card.cost }}'", []),
    ],
)
def test_a_zero_is_stopped_only_where_it_is_what_hides_the_words(keys, stopped):
    top = "let: {n: \"{{ card.cost | default('') }}\", whole: '{{ card.cost | int(0) }}'}"
    assert found(game([f"{TEXT}, {keys}"], COSTS, top)) == [("zero", card, "cost") for card in stopped]


def test_a_zero_that_another_element_stands_for_is_meant():
    elements = [f"{TEXT}, if: card.cost, text: '{{{{ card.cost }}}}'", f"{TEXT}, if: not card.cost, text: Free"]
    assert found(game(elements, COSTS)) == []


@pytest.mark.parametrize(
    ("yes", "no"), [("Yes", "No"), ("Y", "N"), ("○", "×"), ("はい", "いいえ"), ("WAHR", "FALSCH"), ("✓", "-")]
)
def test_a_word_for_no_is_not_taken_for_true(yes, no):
    table = f"id,rare\na,{yes}\nb,{no}\nc,\n"
    assert found(game([f"{TEXT}, text: \"{{{{ 'RARE' if card.rare }}}}\""], table)) == [("near-miss", "b", "rare")]
    assert found(game([f"{TEXT}, text: \"{{{{ card.rare if card.rare else '?' }}}}\""], table)) == []
    assert found(game([f"{TEXT}, text: \"{{{{ 'Word' if card.rare }}}}\""], table + "d,cat\n")) == []


@pytest.mark.parametrize(
    ("test", "stopped"),
    [
        ("card.kind == 'rare' or card.kind == 'Rare'", []),
        ("'Rare' if card.kind == 'rare' else 'Plain'", ["a"]),
        ("card.kind == values.best", ["a"]),
        ("card.kind == item", ["a"]),
        ("'rare' in card.kind", ["a"]),
        ("'rare' in card.kind ~ ' finds, rarely'", []),
    ],
)
def test_a_near_miss_stops_unless_both_spellings_are_tested(test, stopped):
    element = f'{TEXT}, repeat: [rare], text: "{{{{ {test} }}}}"'
    loaded = game([element], "id,kind\na,Rare\nb,rare\n", more="values: {best: rare}")
    assert found(loaded) == [("near-miss", card, "kind") for card in stopped]


@pytest.mark.parametrize(("default", "stopped"), [("0", ["a", "b"]), ("-1", []), ("''", [])])
def test_a_default_may_not_stand_for_a_quantity_unless_it_marks_words(default, stopped):
    loaded = game([f'{TEXT}, text: "{{{{ card.n | int({default}) }}}}"'], "id,n\na,3 pts\nb,3 victory points\nc,X\n")
    assert found(loaded) == [("not-a-number", card, "n") for card in stopped]


@pytest.mark.parametrize(
    ("repeat", "counted"),
    [
        ("card.n", "number"),
        ("card.list | names", "number"),
        ("'{{ [card.n, card.list] }}'", ""),
        ("['{{ card.n }}', 1]", ""),
        ("pair", ""),
        ("3 if card.n else 1", ""),
    ],
)
def test_turns_are_counted_only_where_a_field_gives_their_number(repeat, counted):
    pips = f"type: ellipse, box: [5, 5, 3, 3], step: [4, 0], fill: red, repeat: {repeat}"
    (drawing,) = fronts(game([pips], "id,n,list\na,2,x y\n", "let: {pair: '{{ [card.n, 1] }}'}")).values()
    assert {item.origin.counted for item in drawing.frame.items if isinstance(item, Group)} == {counted}


@pytest.mark.parametrize(("value", "code"), [("n | int(0)", "not-a-number"), ("n + 1", "template")])
def test_a_fault_is_laid_to_the_cell_behind_a_name(value, code):
    loaded = game([f"{TEXT}, text: '{{{{ {value} }}}}'"], "id,n\na,3 pts\n", "let: {n: '{{ card.n }}'}")
    assert found(loaded) == [(code, "a", "n")]


def test_a_gauge_must_have_room_for_the_number_unless_that_is_printed():
    gauge = (
        "type: ellipse, repeat: 5, box: [5, 40, 3, 3], step: [4, 0], fill: \"{{ 'red' if item < card.n else 'grey' }}\""
    )
    assert found(game([gauge], "id,n\na,5\nb,7\n")) == [("repeat", "b", "n")]
    assert found(game([gauge, f"{TEXT}, text: '{{{{ card.n }}}}'"], "id,n\nb,7\n")) == []


def test_a_game_can_stop_its_own_build():
    loaded = game(
        [f"{TEXT}, text: \"{{{{ stop('too dear', 'lower it') if card.cost | int(0) > 1 else 'ok' }}}}\""], COSTS
    )
    (fault,) = [one for one in api.validate(loaded).diagnostics if one.severity == "error"]
    assert (fault.code, fault.card, fault.hint, "too dear" in fault.message) == (
        "author-stop",
        "dear",
        "lower it",
        True,
    )


@pytest.mark.parametrize(("left", "expected"), [(0, []), (90, [("stray", "a", "")])])
def test_a_pattern_may_run_past_the_bleed_if_some_of_it_shows(left, expected):
    beads = f"type: ellipse, repeat: 30, box: [{left}, 5, 3, 3], step: [4, 0], fill: red"
    assert found(game([beads], "[{id: a}]")) == expected


@pytest.mark.parametrize(
    ("keys", "hint"),
    [
        ("text: a, if: card.kind == Relic", "'Relic' in quotes"),
        ("text: '{{ kind }}'", "'card.kind'"),
        ("text: '{{ crad.kind }}'", "'card'"),
        ("text: a, if: card.kind = 'X'", "=="),
        ("text: a, repeat: 3, if: item < 2", "repeat a group"),
        ("text: a, repeat: card.kind", "is number"),
        ("text: '{{ cards.length }}'", "| length"),
        ("text: a, font-size: 9", "'size'"),
        ("text: a, minFontSize: 9", "'min_size'"),
        ("text: a, outline_color: red", "'outline'"),
        ("text: a, width: 9", "`box: ["),
        ("text: a, opacity: 50", "0.5"),
        ("type: part, template: templates/front.yaml", "'front'"),
        ("type: part, template: old", "ends in .yaml"),
        ("type: part, template: art/back.png", "`src: art/back.png`"),
    ],
)
def test_a_usual_slip_has_a_hint_that_works(keys, hint):
    element = keys if keys.startswith("type") else f"{TEXT}, {keys}"
    (drawing,) = fronts(game([element], "id,kind\na,X\n", **{"templates/old.yml": ""})).values()
    (fault,) = drawing.diagnostics
    assert hint in fault.hint
