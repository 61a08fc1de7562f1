"""A game's box in one flat piece, as a shop takes it."""

from cardgen.export.flat import Flat
from cardgen.impose.carton import Carton, blanks
from cardgen.impose.carton_art import printed_art
from cardgen.jobs.boxes import draw_box
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.frame import Frame, Group
from cardgen.model.game import Component
from cardgen.model.geometry import move
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED
from cardgen.picture.path import moved


def flat_box(drawn: DrawnGame, box: Component) -> Flat:
    """A shop prints both sides of one card, as the default printer does."""
    panels = draw_box(drawn, box, Printer())
    carton = Carton(*panels["front"].size, panels["side"].size.height)
    (blank,) = blanks(carton, 1)
    to_corner = move(-blank.box.x, -blank.box.y)
    art = Group(tuple(printed_art(blank, panels, BLEED)), to_corner)
    return Flat(
        Frame(blank.box.size, [art]), moved(blank.cut, to_corner), moved(blank.folds, to_corner), carton.measures
    )
