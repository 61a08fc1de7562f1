"""What showed in colour, or told two cards apart, still does in one ink."""

from kit import texts
from seeing import found, game, png

from cardgen import api
from cardgen.check import one_ink

NAME = 'type: text, box: [5, 5, 50, 9], text: "{{ card.name }}"'
RATED = "[{id: a, name: Rat, n: 1}, {id: b, name: Dragon, n: 4}]"
RATING = (
    "type: ellipse, repeat: 5, box: [6, 40, 6, 6], step: [8, 0], fill: \"{{ 'gold' if item < card.n else '#ddd' }}\""
)
SUITED = (
    "[{id: a, name: A, hue: red}, {id: b, name: B, hue: red}, {id: c, name: C, hue: blue}, {id: d, name: D, hue: blue}]"
)
BAND = 'type: rect, box: [5, 20, 50, 30], fill: "{{ card.hue }}"'


def test_a_rating_that_one_ink_levels_is_reported_at_its_element():
    assert found(game([NAME, RATING], RATED)) == []
    assert found(game([NAME, RATING], RATED), ink="mono") == [("one-ink", 3, "a")]


def test_it_is_no_loss_where_the_same_field_is_also_printed():
    assert found(game([NAME, RATING, 'type: text, box: [5, 60, 50, 9], text: "{{ card.n }}"'], RATED), ink="mono") == []


def test_a_colour_that_sorts_cards_into_sets_needs_a_twin():
    assert found(game([NAME, BAND], SUITED), ink="mono") == [("one-ink", 3, "a")]
    assert [
        code
        for code, *_ in found(game([NAME], SUITED, 'background: "{{ card.hue }}"\n'), ink="mono")
        if code == "one-ink"
    ]
    sign = "type: ellipse, box: [5, 60, 5, 5], fill: black, if: \"card.id in 'ab'\""
    assert found(game([NAME, BAND, sign], SUITED), ink="mono") == []


def test_bitmaps_that_differ_only_in_colour_get_their_ids():
    files = {"red.png": png("red"), "green.png": png("green"), "split.png": png("red", "white")}
    project = game(
        ['type: image, box: [15, 25, 30, 30], src: "{{ card.id }}.png"'],
        "[{id: red}, {id: green}, {id: split}]",
        files=files,
    )
    result = api.build(project, None, edition=api.Edition(ink="mono"))
    assert [each.code for each in result.warnings] == ["one-ink"]
    page = texts(result.files[0].data)[0]
    assert "red" in page and "green" in page and "split" not in page


def test_what_one_ink_drops_is_reported_unless_its_author_dropped_it():
    faint = "type: ellipse, box: [9, 40, 9, 9], fill: navy, opacity: 0.2"
    assert found(game([NAME, faint], "[{id: a, name: A}]"), ink="mono") == [("one-ink", 3, "a")]
    assert found(game([NAME, faint + ", if: ink == 'color'"], "[{id: a, name: A}]"), ink="mono") == []


def test_a_rank_in_its_suit_s_colour_is_no_loss_where_the_suit_is_named():
    cards = [f"{{id: {hue}{n}, hue: {hue}, n: {n}}}" for hue in ("red", "blue") for n in (1, 2, 3)]
    cards = f"[{', '.join(cards)}]"
    rank = 'type: text, box: [5, 5, 50, 9], text: "{{ card.n }}", color: "{{ card.hue }}"'
    suit = "type: text, box: [5, 60, 50, 9], text: \"{{ 'Fire' if 'red' in card.id else 'Ice' }}\""
    assert found(game([rank, suit], cards), ink="mono") == []
    serial = 'type: text, box: [5, 60, 50, 9], text: "{{ card.id | length * card.n + 10 * card.n }}"'
    assert found(game([rank, serial], cards), ink="mono") == [("one-ink", 2, "red1")]


def test_a_suit_that_is_only_the_colour_of_the_words_is_reported():
    coloured = NAME + ", color: \"{{ 'red' if card.suit == 'hearts' else 'black' }}\""
    cards = "[{id: a, name: Ace, suit: hearts}, {id: b, name: King, suit: spades}]"
    assert [code for code, *_ in found(game([coloured], cards), ink="mono")] == ["one-ink"]
    assert found(game([coloured, 'type: text, box: [5, 60, 50, 9], text: "{{ card.suit }}"'], cards), ink="mono") == []


def test_a_pale_bitmap_that_one_ink_leaves_white_is_reported():
    project = game(
        [NAME, "type: image, box: [9, 20, 20, 20], src: x.png"], "[{id: a, name: A}]", files={"x.png": png("yellow")}
    )
    assert found(project, ink="mono") == [("one-ink", 3, "a")]


def test_an_outline_is_no_icon():
    outlined = [NAME + ", outline: red", NAME.replace("[5, 5", "[5, 25") + ", outline: blue"]
    assert found(game(outlined, "[{id: a, name: A}]"), ink="mono") == []


def test_a_front_that_is_drawn_only_for_one_ink_is_not_blank_there():
    assert found(game([NAME + ", if: false"], top="background: red\n"), ink="mono") == [("one-ink", 6, "a")]
    assert found(game([NAME + ", if: ink == 'mono'"], "[{id: a, name: A}]", "background: red\n"), ink="mono") == []


def test_a_twin_is_sought_once_for_all_the_turns_of_an_element(monkeypatch):
    calls, seek = [], one_ink._has_a_twin
    monkeypatch.setattr(one_ink, "_has_a_twin", lambda *given: calls.append(given) or seek(*given))
    dots = 'type: ellipse, repeat: 20, box: [5, 20, 2, 2], step: [2.5, 0], fill: "{{ card.hue }}"'
    sign = "type: ellipse, box: [5, 60, 5, 5], fill: black, if: \"card.id in 'ab'\""
    assert found(game([NAME, dots, sign], SUITED), ink="mono") == []
    assert len(calls) == 1
