"""A pack's number on its box, whichever way up the box lies."""

import pytest

from cardgen import api
from cardgen.impose.carton import Carton
from cardgen.jobs.box_panels import Panels
from cardgen.jobs.drawn_game import draw_game
from cardgen.model.frame import Shape, leaves
from cardgen.model.geometry import bounds


def test_only_numbers_that_turn_into_others_are_underlined():
    drawn = draw_game(api.load("negaimashite"), api.Edition())
    panels = Panels(drawn, Carton(65, 90, 14), drawn.counts, numbered=True)

    def shapes(number):
        painted = leaves(panels.number(number)["front"].items)
        return [matrix.box(bounds(item.path)) for item, matrix in painted if isinstance(item, Shape)]

    assert [number for number in range(1, 70) if shapes(number)[1:]] == [6, 9, 16, 18, 19, 61, 66, 68]
    ring, bar = shapes(6)
    assert bar.centre[0] == pytest.approx(ring.centre[0]) and 0.75 < (bar.y - ring.y) / ring.height < 0.9
