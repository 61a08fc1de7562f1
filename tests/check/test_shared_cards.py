"""Separate piles of one rule cannot be dealt from the same cards twice."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen import api
from cardgen.check.counts import overdraft
from cardgen.model.game import Rule, Use

GAME = """format: {format}
id: case
title: Case
card_size: poker
front: plain-front
cards: [{{id: coin, count: 6, tags: [money]}}, {{id: note, count: {notes}, tags: [money]}}]
rules:
  - id: basic
    players: 2-4
    uses:
      - {{tag: money, at_least: 4, hidden: bank}}
      - {{cards: [coin], each: players, hidden: {pile}}}
"""


@pytest.mark.parametrize(
    ("format", "notes", "pile", "found"),
    [(1, 1, "purse", ["error"]), (2, 1, "true", ["error"]), (2, 2, "purse", []), (2, 1, "bank", [])],
)
def test_two_piles_add_up(tmp_path, format, notes, pile, found):
    (tmp_path / "game.yaml").write_text(GAME.format(format=format, notes=notes, pile=pile))
    faults = [fault for fault in api.validate(tmp_path).diagnostics if fault.code == "shared-cards"]
    assert [fault.severity for fault in faults] == found
    for fault in faults:
        assert fault.line == 12 and "with 4 players they need 8 in all, but there are 7" in fault.message


@given(
    st.lists(st.integers(0, 5), min_size=4, max_size=4),
    st.lists(st.tuples(st.sets(st.sampled_from("abcd"), min_size=1), st.integers(1, 6)), min_size=2, max_size=5),
)
def test_it_agrees_with_trying_every_set_of_piles(copies, lines):
    counts = dict(zip("abcd", copies, strict=True))

    def short(chosen):
        kinds = set().union(*(cards for cards, _ in chosen))
        return sum(amount for _, amount in chosen) > sum(counts[kind] for kind in kinds)

    lines = [line for line in lines if not short([line])]
    uses = tuple(Use(tuple(sorted(cards)), str(amount), False, f"#{n}") for n, (cards, amount) in enumerate(lines))
    found = overdraft(Rule("basic", range(2, 3), uses=uses), counts)
    assert bool(found) == any(short(chosen) for size in range(2, 6) for chosen in combinations(lines, size))
    assert not found or found.message.arguments["needed"] > found.message.arguments["held"]
