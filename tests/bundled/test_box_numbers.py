"""A pack's number on its box, whichever way up the box lies."""

from kit import BACK, write_game

from cardgen import api
from cardgen.jobs.boxes import box_pages, misread_when_turned
from cardgen.jobs.cards import lay_out
from cardgen.jobs.drawn_game import draw_game
from cardgen.model.frame import leaves


def test_only_numbers_that_turn_into_others_are_underlined(tmp_path):
    assert list(filter(misread_when_turned, range(1, 70))) == [6, 9, 16, 18, 19, 61, 66, 68]
    drawn = draw_game(api.load(write_game(tmp_path, "cards: [{id: a, count: 90}]\n", BACK)), api.Edition())
    pages = box_pages(drawn, drawn.counts, 9, lay_out(drawn, drawn.counts, api.Printer(), packs=9))
    bars = [sum(getattr(item, "cap", "") == "round" for item, _ in leaves(page.frame.items)) for page in pages]
    # A box has six panels.
    assert [count - bars[0] for count in bars] == [0, 0, 0, 0, 0, 6, 0, 0, 6]
