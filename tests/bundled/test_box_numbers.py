"""A pack's number on its box, whichever way up the box lies."""

import pytest

from cardgen import api
from cardgen.build.box_art import BoxArt
from cardgen.build.deck import draw_deck
from cardgen.model.geometry import bounds
from cardgen.model.units import Box


def test_only_numbers_that_turn_into_others_are_underlined():
    deck = draw_deck(api.load("negaimashite"), api.Edition())
    art, ring = BoxArt(deck, deck.counts), Box(0, 0, 20, 20)
    bars = {number: extra for number in range(1, 70) if (extra := art.number(number, ring)[2:])}
    assert list(bars) == [6, 9, 16, 18, 19, 61, 66, 68]
    bar = bounds(bars[6][0].path)
    assert bar.centre[0] == pytest.approx(10) and 15 < bar.y < 18
