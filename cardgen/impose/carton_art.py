"""A box's pieces as they print: the panels' art with its bleed, the flaps, the lines, and a caption for the sheet."""

from collections.abc import Iterator, Mapping

from cardgen.impose.carton import TURNS, Blank
from cardgen.impose.slug import ruler
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Shape
from cardgen.model.geometry import Matrix, centre_on, hatching, move, polyline, rectangle, turn
from cardgen.model.units import Box, Size
from cardgen.runtime.messages import msgc, worded
from cardgen.text.label import label, note
from cardgen.text.style import Style

CAPTION = Size(130, 24)
CUT = Shape((), None, BLACK, 0.3, join="round")
_FOLD = Shape((), None, BLACK, 0.15, dash=(1.6, 1.2))
_GLUE = msgc("box", "Glue")
# In mm: how far a panel laps over its neighbour, so that no seam shows, and the white edge of a line on dark art.
_LAP, _HALO = 0.04, 0.12


def piece(blank: Blank, art: Mapping[str, Frame], bleed: float, language: str) -> Frame:
    """One piece, with `bleed` all round it."""
    items = printed_art(blank, art, bleed)
    for name, box in blank.panels:
        if name not in art:
            size = box.size.turned() if TURNS.get(name) == 90 else box.size
            items.append(Group(tuple(_hatched(Box(0, 0, *size).grown(-1), worded(_GLUE, language))), _laid(name, box)))
    lines = [_FOLD._replace(path=blank.folds), CUT._replace(path=blank.cut)]
    if bleed:
        items += [line._replace(stroke=WHITE, width=line.width + 2 * _HALO) for line in lines]
    outer = blank.box.grown(bleed)
    return Frame(outer.size, [Group((*items, *lines), move(-outer.x, -outer.y))])


def printed_art(blank: Blank, art: Mapping[str, Frame], bleed: float) -> list[Item]:
    """The panels in their places, with no line or mark for the maker."""
    items: list[Item] = []
    panels = [(name, box) for name, box in blank.panels if name in art]
    if bleed:
        items += _flap_grounds(blank, art, bleed)
    for name, box in panels:
        window = _bled(box, [other for _, other in panels], bleed)
        items.append(Group((Group((art[name],), _laid(name, box)),), clip=rectangle(window)))
    return items


def overprint(blank: Blank, marks: Mapping[str, Frame]) -> Item:
    """What one copy of a piece without bleed has of its own, such as its pack's number."""
    groups = [Group(marks[name].items, _laid(name, box)) for name, box in blank.panels if name in marks]
    return Group(tuple(groups), move(-blank.box.x, -blank.box.y))


def _laid(name: str, box: Box) -> Matrix:
    """From a panel's own coordinates to the blank's."""
    angle = TURNS.get(name, 0)
    size = box.size.turned() if angle == 90 else box.size
    return centre_on(size, 0, 0).then(turn(angle)).then(move(*box.centre))


def _bled(box: Box, panels: list[Box], bleed: float) -> Box:
    """A panel runs on past each edge where it has no neighbour."""
    x, y = box.centre
    reaches = []
    for beyond in (box.x - 1, y), (x, box.y - 1), (box.right + 1, y), (x, box.bottom + 1):
        shared = any(other.holds(Box(*beyond, 0, 0)) for other in panels)
        reaches.append(_LAP if shared else bleed)
    left, top, right, bottom = reaches
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)


def _flap_grounds(blank: Blank, art: Mapping[str, Frame], bleed: float) -> Iterator[Item]:
    """The flaps that show when the box is open take their panel's background."""
    panels = [box for name, box in blank.panels if name in art]
    for name, box, flap in blank.flaps:
        if background := art[name].background:
            everywhere = Shape(rectangle(art[name].box.grown(100)), background)
            yield Group((Group((everywhere,), _laid(name, box)),), clip=rectangle(flap.grown(bleed)))
    for box in panels:
        yield Shape(rectangle(box), WHITE)


def _hatched(box: Box, word: str = "") -> list[Item]:
    lines = Shape(hatching(box, 2), None, BLACK, 0.08)
    items: list[Item] = [Group((lines,), clip=rectangle(box))]
    if word:
        text = label(word, 8)
        scale = min(1, box.width / text.size.width, box.height / text.size.height)
        clearing = Box(box.centre[0] - text.size.width / 2 - 1.5, box.y - 0.1, text.size.width + 3, box.height + 0.2)
        items += [Shape(rectangle(clearing), WHITE), Group(text.items, centre_on(text.size, *box.centre, scale))]
    return items


def caption(text: str, measure: float, language: str) -> Frame:
    """A key to the lines, then `text`, then a ruler."""
    stroke = polyline((0, 1.5), (7, 1.5))
    key: list[tuple[list[Item], str]] = [
        ([CUT._replace(path=stroke)], msgc("box", "Cut")),
        ([_FOLD._replace(path=stroke)], msgc("box", "Score, and fold away from you")),
        (_hatched(Box(0, 0, 7, 3)), _GLUE),
    ]
    items: list[Item] = []
    x = 0.0
    for sample, meaning in key:
        word = label(worded(meaning, language), 8, bold=True)
        items += [Group(tuple(sample), move(x, 1)), Group(word.items, move(x + 8.5, 1.1))]
        x += word.size.width + 13
    items += note(text, Box(0, 5.8, measure, 14), Style(8, line_height=1.4, wrap="anywhere"))
    items.append(Group((ruler(50, worded(msgc("box", "50 mm at 100%"), language)),), move(0, CAPTION.height - 3)))
    return Frame(Size(measure, CAPTION.height), items)
