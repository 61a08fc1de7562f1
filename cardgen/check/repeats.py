"""Players count what is repeated by a card's number, so each turn must be whole and must show."""

from collections.abc import Iterator, Sequence

from cardgen.check.contrast import differs
from cardgen.check.findings import Finding
from cardgen.check.marks import Mark, grounds
from cardgen.check.regions import Cover
from cardgen.check.rendering import only, pull
from cardgen.model.frame import Colour, Frame, Group
from cardgen.model.geometry import extent
from cardgen.model.outline import holds, is_shaped
from cardgen.model.units import Box
from cardgen.runtime.messages import Message, msg

# Coins in a fanned stack can still be counted with this share of each showing.
_ENOUGH = 0.45
_PIXELS_ACROSS = 48
# More are a pattern, which nobody counts. Each must still be whole.
_MOST_PROOFS = 40


def check_repeats(frame: Frame, marks: Sequence[Mark], shape: str) -> Iterator[Finding]:
    """One finding at most for each repeated element."""
    for turns in _repeats(marks):
        hint = msg("set `step`, so that each repeat moves, shows and fits")
        for number, turn in enumerate(turns, 1):
            if fault := _fault(frame, marks, turns, turn, shape):
                yield Finding("repeat", fault.given(number=number, count=len(turns)), hint, turn[0])
                break


def _repeats(marks: Sequence[Mark]) -> list[list[list[Mark]]]:
    """For each counted element, the marks of each turn."""
    by_element: dict[object, dict[int, list[Mark]]] = {}
    for mark in marks:
        outer: Group | None = None
        for turn in mark.setting.turns:
            assert turn.origin
            by_element.setdefault((turn.origin.place, id(outer)), {}).setdefault(id(turn), []).append(mark)
            outer = turn
    return [list(turns.values()) for turns in by_element.values()]


def _ink_box(mark: Mark) -> Box:
    return extent(paint.box for paint in mark.paints) if mark.is_text and mark.paints else mark.box


def _fault(
    frame: Frame, marks: Sequence[Mark], turns: list[list[Mark]], turn: list[Mark], shape: str
) -> Message | None:
    box = extent(map(_ink_box, turn))
    if not _is_inside(frame, box, shape):
        return msg("repeat {number} of {count} runs over the cut")
    if any(_is_clipped(mark) for mark in turn):
        return msg("repeat {number} of {count} is cut off by its group's clip")
    if len(turns) > _MOST_PROOFS or not box.width * box.height > 0.01:
        return None
    # A gauge's parts may join, and its empty ones need not show.
    gauge = any(group.origin and group.origin.counted == "filling" for group in turn[0].setting.turns)
    if not gauge and turn is not turns[-1] and _runs_into(turn, turns[turns.index(turn) + 1]):
        return msg("repeat {number} of {count} joins the next, so the repeats cannot be counted")
    first, last = marks.index(turn[0]), marks.index(turn[-1])
    siblings = {id(mark) for other in turns for mark in other}
    inner = box.grown(-0.02)
    below = [mark for mark in marks[:first] if mark.layers(inner)]
    above = [mark for mark in marks[last + 1 :] if mark.layers(inner)]
    ground = [mark for mark in below if id(mark) not in siblings]
    if not above and len(ground) == len(below) and _shows(turn, grounds(frame, ground, inner)):
        return None
    views = [ground, [*ground, *turn], [*below, *above], [*below, *turn, *above]]
    bare, alone, without, printed = pull([only(frame, view) for view in views], box, _PIXELS_ACROSS / max(box.size))
    inked = [index for index in bare.grid(box, _PIXELS_ACROSS) if differs(bare[index], alone[index])]
    if not inked and not gauge:
        return msg("repeat {number} of {count} is the same colour as what is behind it")
    if sum(differs(without[index], printed[index]) for index in inked) < _ENOUGH * len(inked):
        return msg("repeat {number} of {count} is hidden, so the repeats cannot be counted")
    return None


def _runs_into(turn: Sequence[Mark], following: Sequence[Mark]) -> bool:
    """Plain blocks of one colour, side by side with no gap, make one bar."""
    if len(turn) > 1 or len(following) > 1 or turn[0].box == following[0].box:
        return False
    one, other = turn[0], following[0]
    both = extent([one.box, other.box])
    if both.width * both.height > 1.01 * (one.box.width * one.box.height + other.box.width * other.box.height):
        return False
    fills = [mark.layers(mark.box.grown(-0.02)) for mark in (one, other)]
    plain = all(len(mark.paints) == 1 and len(mark.paints[0].inks) == 1 for mark in (one, other))
    return plain and fills[0] == fills[1] and [layer.cover for layer in fills[0]] == [Cover.ALL]


def _is_inside(frame: Frame, box: Box, shape: str) -> bool:
    # A round pip's box sticks out at its corners, which only a round or slanting cut would notice.
    slack = 0.15 * min(box.size) if is_shaped(shape) else 0
    return holds(shape, frame.size, box.grown(-slack))


def _is_clipped(mark: Mark) -> bool:
    """Only a clip that stays put counts. One that moves with each turn is part of its design."""
    box = _ink_box(mark)
    core = box.grown(-0.15 * min(box.size))
    return any(clip.region.fill_covers(core) is not Cover.ALL for clip in mark.setting.clips if not clip.repeated)


def _shows(turn: Sequence[Mark], colours: set[Colour] | None) -> bool:
    if colours is None:
        return False
    for mark in turn:
        for paint in mark.paints:
            for ink in paint.inks:
                if ink and paint.setting.opacity == 1 and all(differs(ink, ground) for ground in colours):
                    return True
    return False
