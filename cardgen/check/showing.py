"""Pictures, icons and pips show: nothing hides them, and they are not the colour of their ground."""

import math
from collections.abc import Hashable, Iterator, Sequence

from cardgen.check.ground import NOTICEABLE, Ground, differs
from cardgen.check.marks import Copy, Cover, Mark, Paint, flat, inks_of, inside, shared_area
from cardgen.check.scene import Finding, FlatScene, render, stacked
from cardgen.model.frame import Colour, Frame, Item, Raster
from cardgen.model.geometry import extent
from cardgen.model.outline import holds, is_shaped
from cardgen.model.units import Box, Size
from cardgen.runtime.messages import Message, msg

# A picture that is drawn more often is wallpaper, and is meant to be drawn over.
_FEW = 3
# In mm.
_LARGE, _LEAST_STEP = 20, 0.8
# The share of a turn that must show: from under its fellows, as in a stack, and from under anything else.
_IN_A_STACK, _ENOUGH = 0.1, 0.3
_GRAZED = 0.15
_PIXELS_ACROSS = 48
# More are a pattern, which nobody counts. Each must still be whole, and they must move.
_MOST_COUNTED = 40
# A ground that hardly any pip shares, so that what hides a pip is judged once for all the grounds that it lies on.
_ODD_PAPER = 91, 173, 147
_SET_STEP = msg("set `step`, so that each repeat moves, shows and fits")
_PUT_LATER = msg("move one of the two, or put this one later in `elements`")


def check_pictures(scene: FlatScene) -> Iterator[Finding]:
    for index, mark in enumerate(scene.marks):
        # Repeats that players count have a stricter check.
        if mark.copies or not (mark.is_text or mark.origin.traits.picture) or not mark.pictures:
            continue
        # An image's others are its reflections in the bleed.
        pictures = [(icon, icon.box) for icon in mark.pictures] if mark.is_text else [(mark.pictures[-1], mark.box)]
        below, above = scene.around(mark.box, index, index)
        if above and scene.times[mark.origin.place] <= _FEW and any(_is_under(mark, box, above) for _, box in pictures):
            # One that every card gets may be meant to go under what only some cards have.
            code = "covered" if mark.is_text or mark.origin.field else "stray"
            yield Finding(code, msg("a picture here is hidden by what is drawn after it"), _PUT_LATER, mark)
        elif any(_blends_in(scene, below, mark, picture, box) for picture, box in pictures):
            message = msg("a picture here has the colour of what is behind it")
            yield Finding("unseen", message, msg("recolour the picture, or put it on another ground"), mark)


def _is_under(mark: Mark, box: Box, above: Sequence[Mark]) -> bool:
    core = box.grown(-0.1 * min(box.size))
    covers = [other for other in above if not other.is_text and other.box.holds(core)]
    solids = [layer for other in covers for layer in other.layers(core) if layer.is_solid]
    # A backdrop goes under the card's own art, but that is lost under a frame that was saved with no clear window.
    return any(layer.colour or mark.origin.field for layer in solids)


def _blends_in(scene: FlatScene, below: tuple[Mark, ...], mark: Mark, picture: Paint, box: Box) -> bool:
    ink = scene.known.recall(_only_ink, picture.item)
    if ink is None:
        return False
    whole = Ground.of(scene, below, mark.box)
    # Such art is hardly ever one flat colour, and would be rendered anew for each card.
    if whole.is_own_art or whole.suits(ink, 1.5):
        return False
    # A large one may be a watermark, in a tone just off its ground's.
    return Ground.of(scene, below, box).matches(ink, 5 if min(box.size) > _LARGE else NOTICEABLE)


def _only_ink(picture: Item) -> Colour | None:
    colours = (ink.ink if isinstance(ink, Raster) else flat(ink) for ink in inks_of([picture]))
    first = next(colours, None)
    return first if all(colour == first for colour in colours) else None


def check_repeats(scene: FlatScene, shape: str) -> Iterator[Finding]:
    """Players count what is repeated by a card's number, so each turn must be whole and must show."""
    repeats: dict[Hashable, dict[Copy, list[int]]] = {}
    for index, mark in enumerate(scene.marks):
        for copy in mark.copies:
            repeats.setdefault((copy.trail, copy.place), {}).setdefault(copy, []).append(index)
    for copies in repeats.values():
        if finding := _first_lost(scene, copies, shape):
            yield finding


def _first_lost(scene: FlatScene, copies: dict[Copy, list[int]], shape: str) -> Finding | None:
    turns = [tuple([scene.marks[index] for index in indexes]) for indexes in copies.values()]
    recall = scene.known.recall
    places = [recall(_place, turn, scene.frame.size, shape) for turn in turns]
    if _is_decoration(places, scene.frame.box):
        return None
    for number, (copy, indexes) in enumerate(copies.items()):
        turn, (box, is_inside) = turns[number], places[number]
        fault = None
        if not is_inside:
            fault = msg("repeat {number} of {count} runs over the cut"), _SET_STEP
        elif recall(_is_clipped, turn):
            fault = msg("repeat {number} of {count} is cut off by its group's clip"), _SET_STEP
        elif not box.width * box.height > 0.01 or (len(turns) > _MOST_COUNTED and (number or box != places[1][0])):
            continue
        elif not (_is_counted(turn) and turns[number + 1 :] and recall(_runs_into, turn, turns[number + 1])):
            fault = _unseen(scene, turn, box, indexes, turns)
        # A bar is a fair way to show a number that is also printed.
        elif not any(mark.is_text and mark.origin.field == copy.field for mark in scene.marks):
            fault = msg("repeat {number} of {count} joins the next, so the repeats cannot be counted"), _SET_STEP
        if fault:
            return Finding("repeat", fault[0].given(number=number + 1, count=len(turns)), fault[1], turn[0])
    return None


def _is_decoration(places: Sequence[tuple[Box, bool]], card: Box) -> bool:
    """Whether it runs into the bleed at both its ends, and is not just a row of pips too long for the card."""
    (first, starts_inside), (last, ends_inside) = places[0], places[-1]
    if starts_inside or ends_inside or not first.meets(card):
        return False
    is_sliver = shared_area(first, card) < _ENOUGH * first.width * first.height
    return not (is_sliver and last.meets(card) and any(is_inside for _, is_inside in places))


def _is_counted(turn: Sequence[Mark]) -> bool:
    """A gauge's parts may join, and its empty ones need not show."""
    return not any(copy.is_filling for copy in turn[0].copies)


def _unseen(
    scene: FlatScene, turn: tuple[Mark, ...], box: Box, indexes: list[int], turns: list[tuple[Mark, ...]]
) -> tuple[Message, Message] | None:
    recall, size, inner = scene.known.recall, scene.frame.size, inside(box)
    below, above = scene.around(inner, indexes[0], indexes[-1])
    siblings = {mark for other in turns for mark in other}
    ink = recall(_only_colour, turn, size, box)
    ground = tuple(mark for mark in below if mark not in siblings)
    if ink and _is_counted(turn) and Ground.of(scene, ground, inner).matches(ink):
        hint = msg("give it another colour or a `stroke`, or put it on another ground")
        return msg("repeat {number} of {count} is the same colour as what is behind it"), hint
    below = tuple(mark for mark in below if mark in siblings and mark.layers(inner))
    above = tuple(mark for mark in above if mark.layers(inner))
    # A shape fills much of its box, and so outlasts what only grazes that. A picture may have wide clear margins.
    spared = 0 if turn[0].origin.traits.content else _GRAZED * box.width * box.height
    if sum(shared_area(mark.ink_box, box) for mark in below + above) <= spared:
        return None
    is_stack = siblings.issuperset(above)
    # Things with an edge of their own can be counted by their edges.
    if is_stack and not ink and all(math.dist(box, _box(other)) > _LEAST_STEP for other in turns if other is not turn):
        return None
    if recall(_share_showing, size, box, below, turn, above) >= (_IN_A_STACK if is_stack else _ENOUGH):
        return None
    hint = _SET_STEP if is_stack else _PUT_LATER
    return msg("repeat {number} of {count} is hidden, so the repeats cannot be counted"), hint


def _box(turn: Sequence[Mark]) -> Box:
    return turn[0].ink_box if len(turn) == 1 else extent(mark.ink_box for mark in turn)


def _place(turn: Sequence[Mark], size: Size, shape: str) -> tuple[Box, bool]:
    """Its box, and whether that is inside the cut."""
    box = _box(turn)
    # A round pip's box sticks out at its corners, which only a round or slanting cut would notice.
    slack = 0.15 * min(box.size) if is_shaped(shape) else 0
    return box, holds(shape, size, box.grown(-slack))


def _is_clipped(turn: Sequence[Mark]) -> bool:
    """Only a clip that stays put counts. One that moves with each turn is part of its design."""
    for mark in turn:
        core = mark.ink_box.grown(-0.15 * min(mark.ink_box.size))
        if any(clip.fills(core) is not Cover.ALL for clip in mark.setting.clips[: mark.copies[0].clips]):
            return True
    return False


def _runs_into(turn: Sequence[Mark], following: Sequence[Mark]) -> bool:
    """Plain blocks of one colour, side by side with no gap, make one bar."""
    one, other, *more = *turn, *following
    if more or one.box == other.box:
        return False
    both = extent([one.box, other.box])
    if both.width * both.height > 1.01 * (one.box.width * one.box.height + other.box.width * other.box.height):
        return False
    if any(mark.origin.traits.content or len(list(inks_of([mark.group]))) != 1 for mark in (one, other)):
        return False
    fill, next_fill = (mark.layers(inside(mark.box)) for mark in (one, other))
    return fill == next_fill and [layer.cover for layer in fill] == [Cover.ALL]


def _only_colour(turn: Sequence[Mark], size: Size, box: Box) -> Colour | None:
    """With two colours, it shows on any ground."""
    inks = {flat(ink) for ink in inks_of(mark.group for mark in turn)}
    colours = sorted(filter(None, inks))
    if None in inks:
        # Only where it is opaque does it look the same on both papers.
        pixels = _sampled([stacked(size, paper, turn) for paper in (None, _ODD_PAPER)], box)
        colours = [one for one, other in pixels if one == other]
    return colours[0] if colours and not any(differs(colours[0], colour) for colour in colours) else None


def _share_showing(size: Size, box: Box, below: Sequence[Mark], turn: Sequence[Mark], above: Sequence[Mark]) -> float:
    views = [stacked(size, _ODD_PAPER, marks) for marks in (turn, [*below, *above], [*below, *turn, *above])]
    shown = [
        differs(without, printed) for alone, without, printed in _sampled(views, box) if differs(alone, _ODD_PAPER)
    ]
    return sum(shown) / len(shown) if shown else 1


def _sampled(views: Sequence[Frame], box: Box) -> Iterator[tuple[Colour, ...]]:
    """Each pixel of a box, as it is in each view."""
    areas = render(views, box, _PIXELS_ACROSS / max(box.size))
    return zip(*(area.colours(box, _PIXELS_ACROSS) for area in areas), strict=True)
