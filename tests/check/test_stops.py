"""What would print wrong stops a job, and what prints right does not."""

import random

import pytest
from kit import texts
from seeing import found, game, png

from cardgen import api
from cardgen.cli.faults import grouped
from cardgen.jobs.changes import holdings_of
from cardgen.jobs.drawn_game import draw_game

NAME = 'type: text, box: [5, 5, 50, 20], text: "{{ card.name }}"'
BADGE = "type: rect, box: [4, 4, 30, 9], fill: navy, if: card.badge"
BADGED = "[{id: a, name: Archer, badge: true}, {id: b, name: Baker, badge: false}]"


def printed(project, **options):
    return texts(api.build(project, None, **options).files[0].data)[0]


def test_a_doubt_stops_a_print_and_its_hint_lets_it_through():
    with pytest.raises(api.CardgenError) as stopped:
        printed(game([NAME, BADGE], BADGED))
    (fault,) = stopped.value.diagnostics
    assert fault.severity == "error" and "give the element `allow: [covered]`" in fault.hint
    assert "Baker" in printed(game([NAME + ", allow: [covered]", BADGE], BADGED))


def test_a_draft_marks_just_the_cards_in_doubt():
    draft = api.Edition(draft=True)
    assert printed(game([NAME, BADGE], BADGED), edition=draft).count("DRAFT") == 1
    cards = "\n  - id: a\n    name: Take card #3\n  - {id: b, name: Fine}\n"
    assert printed(game([NAME], cards), edition=draft).count("DRAFT") == 1


def test_a_code_that_has_been_merged_still_waives_what_it_did():
    clipped = f"type: group, clip: [5, 5, 5, 9], elements: [{{{NAME}}}]"
    cards = "[{id: a, name: Archer}]"
    assert found(game([clipped], cards)) == [("covered", 2, "a")]
    assert found(game([clipped + ", allow: [clipped, ambiguous-picture]"], cards)) == []


@pytest.mark.parametrize(
    ("line", "stops"),
    [
        ("name: Take card #3 from the pile", True),
        ("name: Use #hashtags", True),
        ("name: room #12", True),
        ("name: #1 fan", True),
        ("name: Archer # as in the first edition", False),
        ("name: Archer    #rename", False),
        ("name: 3 #was 4", False),
        ("name: sans #default", False),
    ],
)
def test_a_comment_stops_only_where_it_may_be_words(line, stops):
    codes = [code for code, *_ in found(game([NAME], f"\n  - id: a\n    {line}\n"))]
    assert ("swallowed" in codes) == stops


@pytest.mark.parametrize(
    ("read", "stops"),
    [("pionts", True), ("pointts", True), ("ponts", True), ("points2", False), ("option_b", False), ("bonus", False)],
)
def test_a_field_that_no_card_has_stops_where_it_is_a_slip(read, stops):
    words = f'type: text, box: [5, 30, 50, 9], text: "{{{{ card.{read} | default(0) }}}}"'
    own = NAME.replace("card.name", "card.points ~ card.option_a")
    cards = "[{id: a, points: 5, option_a: x}]"
    assert found(game([own, words], cards)) == [("unused-field", 3, "a")] * stops
    assert found(game([own, words + ", allow: unused-field"], cards)) == []


def test_cards_that_are_pictures_may_have_fields_that_nothing_prints():
    art = "type: image, box: [5, 5, 50, 50], src: '{{ card.id }}.png'"
    assert found(game([art], "[{id: a, title: Archer, cost: 3}]", files={"a.png": png("red")})) == []


def test_one_cause_is_one_message():
    cards = str([{"id": f"c{n}", "name": f"Name {n}", "badge": True, "needs": f"k{n}"} for n in range(300)])
    faults = api.validate(game([NAME, BADGE], cards, more="references: [{field: needs}]\n")).diagnostics
    assert sorted(map(len, grouped(faults))) == [300, 300]
    assert {fault.hint for fault in faults if fault.card == "c217"} >= {"did you mean 'c217'?"}


ART = "type: image, box: [5, 30, 30, 30], src: '{{ card.id }}.png'"


def test_only_the_cards_named_are_drawn_and_checked():
    cards = "\n  - {id: a, name: Archer}\n  - id: b\n    name: Card #2\n"
    files = {"a.png": png("red"), "rules.md": "# Rules\n\n![](b.png)\n"}
    project = game([NAME, ART], cards, files=files, more="documents: [{id: rules, source: rules.md}]\n")
    result = api.build(project, None, only=["a"])
    assert [file.name for file in result.files] == ["cards.pdf"]
    assert [each.code for each in result.warnings] == ["unprinted"]
    with pytest.raises(api.CardgenError, match=r"b\.png"):
        api.build(project, None, only=["b"])


def test_a_box_that_shows_a_faulty_card_is_left_out_unless_it_is_named():
    decks = "decks: [{id: main, cards: [{id: a}, {id: b}]}, {id: tuck, shape: box}]"
    head = f"format: 2\nid: demo\ntitle: Demo\ncard_size: poker\nfront: front\n{decks}\n"
    files = {"game.yaml": head, "templates/front.yaml": f"elements: [{{{ART}}}]", "a.png": png("red")}
    result = api.build(api.project(files), None, only=["a"])
    assert [file.name for file in result.files] == ["main.pdf"]
    assert [each.code for each in result.warnings] == ["unprinted"]
    assert api.export(api.project(files), "png", None, only=["a"]).files
    with pytest.raises(api.CardgenError, match=r"b\.png"):
        api.export(api.project(files), "png", None, only=["tuck"])
    whole = api.build(api.project({**files, "b.png": png("blue")}), None, only=["a"])
    assert [file.name for file in whole.files] == ["main.pdf", "tuck.pdf"]


def test_the_rules_are_still_counted_under_only():
    rule = "rules: [{id: r, players: 2, uses: [{cards: [b], each: 2}]}]\n"
    with pytest.raises(api.CardgenError, match="short of"):
        api.build(game([NAME], "[{id: a, name: A}, {id: b, name: B}]", more=rule), None, only=["a"])


def test_a_field_that_only_another_card_reads_is_no_fault_under_only():
    amount = "type: text, box: [5, 30, 50, 9], if: card.id == 'b', text: '{{ card.amount }}'"
    project = game([NAME, amount], "[{id: a, name: A, amount: 2}, {id: b, name: B, amount: 3}]")
    assert not api.build(project, None, only=["a"]).warnings


def test_a_card_printed_alone_in_one_ink_still_gets_its_id():
    band = 'type: rect, box: [5, 30, 50, 30], fill: "{{ card.id }}"'
    project = game([NAME, band], "[{id: maroon, name: A}, {id: navy, name: A}]")
    assert "maroon" in printed(project, only=["maroon"], edition=api.Edition(ink="mono"))


SHARED = [
    "type: polygon, points: [[0, 20], [30, 20], [30, 50], [0, 50]], fill: red",
    "type: rect, box: [-3, 15, 6, 40], fill: red, if: card.band",
    "type: image, box: [5, 52, 30, 30], src: '{{ card.ground }}.png'",
    "type: text, box: [6, 60, 28, 9], text: Same words, color: '{{ card.ink }}'",
    "type: ellipse, box: [6, 72, 4, 4], repeat: card.n, step: [5, 0], fill: '{{ card.ink }}'",
    "type: rect, box: [10, 58, 9, 20], fill: gold, if: card.badge",
]


def outcome(cards, files):
    drawn = draw_game(api.load(game(SHARED, str(cards), files=files)), api.Edition())
    return {(each.card, each.code, each.line) for each in drawn.report.diagnostics}, holdings_of(drawn)


@pytest.mark.parametrize("seed", range(3))
def test_neither_the_order_of_the_cards_nor_another_game_changes_a_finding_or_a_face(seed):
    rng = random.Random(seed)
    choices = {"band": [0, 1], "badge": [0, 0, 1], "ground": ["x", "y"], "ink": ["black", "white"], "n": [1, 3]}
    cards = [{"id": f"c{n}"} | {key: rng.choice(some) for key, some in choices.items()} for n in range(12)]
    files = {"x.png": png("black"), "y.png": png("white")}
    first = outcome(cards, files)
    assert {code for _, code, _ in first[0]} >= {"bleed", "unseen", "repeat"}
    # The same names, with other pictures behind them.
    assert outcome(cards, {"x.png": files["y.png"], "y.png": files["x.png"]}) != first
    assert outcome(rng.sample(cards, len(cards)), files) == first
    assert set().union(*(outcome([card], files)[0] for card in cards)) == first[0]


@pytest.mark.parametrize(("typed", "read"), [("age", "image"), ("title", "subtitle"), ("fame", "game")])
def test_a_field_that_only_rhymes_with_another_is_no_slip(typed, read):
    words = f'type: text, box: [5, 30, 50, 9], text: "{{{{ card.{read} | default(0) }}}}"'
    assert found(game([NAME, words], f"[{{id: a, name: A, {typed}: x}}]")) == []


def test_a_card_whose_words_alone_reach_a_fault_is_found_after_sound_ones():
    cards = "[{id: a, name: Al}, {id: b, name: Bo}, {id: c, name: Christopher Columbus}]"
    blot = "type: rect, box: [30, 4, 9, 9], fill: black"
    assert found(game([NAME, blot], cards)) == [("covered", 2, "c")]
    assert found(game([blot, NAME], cards)) == [("unseen", 3, "c")]
