"""Players count what is repeated by a card's number, so each turn must be whole and must show."""

import math
from collections.abc import Hashable, Iterator, Sequence

from cardgen.check.contrast import differs
from cardgen.check.ground import Ground
from cardgen.check.marks import Copy, Finding, Mark
from cardgen.check.regions import Cover, shared_area
from cardgen.check.rendering import render, stacked
from cardgen.check.scene import FlatScene
from cardgen.model.frame import Colour
from cardgen.model.geometry import extent
from cardgen.model.outline import holds, is_shaped
from cardgen.model.units import Box, Size
from cardgen.runtime.messages import Message, msg

# The share of a turn that must show: from under its fellows, as in a stack, and from under anything else.
_IN_A_STACK, _ENOUGH = 0.1, 0.3
# In mm.
_LEAST_STEP = 0.8
_PIXELS_ACROSS = 48
# More are a pattern, which nobody counts. Each must still be whole, and they must move.
_MOST_COUNTED = 40
# A ground that hardly any pip shares, so that what hides a pip is judged once for all the grounds that it lies on.
_ODD_PAPER = 91, 173, 147


def check_repeats(scene: FlatScene, shape: str) -> Iterator[Finding]:
    """One finding at most for each repeated element."""
    repeats: dict[Hashable, dict[Copy, list[int]]] = {}
    for index, mark in enumerate(scene.marks):
        for copy in mark.copies:
            repeats.setdefault((copy.trail, copy.place), {}).setdefault(copy, []).append(index)
    for copies in repeats.values():
        if finding := _check(scene, copies, shape):
            yield finding


def _check(scene: FlatScene, copies: dict[Copy, list[int]], shape: str) -> Finding | None:
    turns = [tuple([scene.marks[index] for index in indexes]) for indexes in copies.values()]
    recall, size = scene.known.recall, scene.frame.size
    places = [recall(_place, turn, size, shape) for turn in turns]
    if _is_decoration(places, scene.frame.box):
        return None
    for number, (copy, indexes) in enumerate(copies.items()):
        turn, (box, inside) = turns[number], places[number]
        fault, hint = None, msg("set `step`, so that each repeat moves, shows and fits")
        if not inside:
            fault = msg("repeat {number} of {count} runs over the cut")
        elif recall(_is_clipped, turn):
            fault = msg("repeat {number} of {count} is cut off by its group's clip")
        elif not box.width * box.height > 0.01 or (len(turns) > _MOST_COUNTED and (number or box != places[1][0])):
            continue
        elif _is_counted(turn) and turns[number + 1 :] and recall(_runs_into, turn, turns[number + 1]):
            # A bar is a fair way to show a number that is also printed.
            if not any(mark.is_text and mark.origin.field == copy.field for mark in scene.marks):
                fault = msg("repeat {number} of {count} joins the next, so the repeats cannot be counted")
        elif unseen := _unseen(scene, turn, box, indexes, turns):
            fault, hint = unseen[0], unseen[1] or hint
        if fault:
            return Finding("repeat", fault.given(number=number + 1, count=len(turns)), hint, turn[0])
    return None


def _is_decoration(places: Sequence[tuple[Box, bool]], card: Box) -> bool:
    """Whether it runs into the bleed at both its ends, and is not just a row of pips too long for the card."""
    (first, starts_inside), (last, ends_inside) = places[0], places[-1]
    if starts_inside or ends_inside or not first.meets(card):
        return False
    is_sliver = shared_area(first, card) < _ENOUGH * first.width * first.height
    return not (is_sliver and last.meets(card) and any(inside for _, inside in places))


def _is_counted(turn: Sequence[Mark]) -> bool:
    """A gauge's parts may join, and its empty ones need not show."""
    return all(copy.counted != "filling" for copy in turn[0].copies)


def _unseen(
    scene: FlatScene, turn: tuple[Mark, ...], box: Box, indexes: list[int], turns: list[tuple[Mark, ...]]
) -> tuple[Message, Message | None] | None:
    """The fault, and its hint where the step is not to blame."""
    recall, size = scene.known.recall, scene.frame.size
    inner = box.grown(-0.02)
    below, above = scene.around(inner, indexes[0], indexes[-1])
    siblings = {mark for other in turns for mark in other}
    ink = recall(_only_colour, turn, size, box)
    if ink and _is_counted(turn):
        ground = tuple(mark for mark in below if mark not in siblings)
        if Ground.of(scene, ground, inner).matches(ink):
            hint = msg("give it another colour or a `stroke`, or put it on another ground")
            return msg("repeat {number} of {count} is the same colour as what is behind it"), hint
    below = tuple(mark for mark in below if mark in siblings and mark.layers(inner))
    above = tuple(mark for mark in above if mark.layers(inner))
    is_stack = siblings.issuperset(above)
    # Things with an edge of their own can be counted by their edges.
    if is_stack and not ink and all(math.dist(box, _box(other)) > _LEAST_STEP for other in turns if other is not turn):
        return None
    enough = _IN_A_STACK if is_stack else _ENOUGH
    if (below or above) and recall(_share_showing, size, box, below, turn, above) < enough:
        hidden = msg("repeat {number} of {count} is hidden, so the repeats cannot be counted")
        return hidden, None if is_stack else msg("move one of the two, or put this one later in `elements`")
    return None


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
        if any(clip.covers(core) is not Cover.ALL for clip in mark.setting.clips if not clip.repeated):
            return True
    return False


def _runs_into(turn: Sequence[Mark], following: Sequence[Mark]) -> bool:
    """Plain blocks of one colour, side by side with no gap, make one bar."""
    if len(turn) > 1 or len(following) > 1 or turn[0].box == following[0].box:
        return False
    one, other = turn[0], following[0]
    both = extent([one.box, other.box])
    if both.width * both.height > 1.01 * (one.box.width * one.box.height + other.box.width * other.box.height):
        return False
    fills = [mark.layers(mark.box.grown(-0.02)) for mark in (one, other)]
    plain = all(mark.is_shape and len(mark.paints) == 1 and len(mark.paints[0].inks) == 1 for mark in (one, other))
    return plain and fills[0] == fills[1] and [layer.cover for layer in fills[0]] == [Cover.ALL]


def _only_colour(turn: Sequence[Mark], size: Size, box: Box) -> Colour | None:
    """With two colours, it shows on any ground."""
    inks = [ink for mark in turn for paint in mark.paints for ink in paint.inks]
    colours = [ink for ink in inks if ink]
    if len(colours) < len(inks):
        # Only where it is opaque does it look the same on both papers.
        one, other = render([stacked(size, paper, turn) for paper in (None, _ODD_PAPER)], box, _per_mm(box))
        colours = [one[index] for index in one.grid(box, _PIXELS_ACROSS) if one[index] == other[index]]
    if not colours or any(differs(colours[0], colour) for colour in colours):
        return None
    return colours[0]


def _share_showing(size: Size, box: Box, below: Sequence[Mark], turn: Sequence[Mark], above: Sequence[Mark]) -> float:
    views = [stacked(size, _ODD_PAPER, marks) for marks in (turn, [*below, *above], [*below, *turn, *above])]
    alone, without, printed = render(views, box, _per_mm(box))
    inked = [index for index in alone.grid(box, _PIXELS_ACROSS) if differs(alone[index], _ODD_PAPER)]
    return sum(differs(without[index], printed[index]) for index in inked) / len(inked) if inked else 1


def _per_mm(box: Box) -> float:
    return _PIXELS_ACROSS / max(box.size)
