"""One ink loses no information: what showed in colour still shows, and what told cards apart still does."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from cardgen.check.contrast import differs
from cardgen.check.faces import is_blank
from cardgen.check.findings import Finding, as_warnings
from cardgen.check.looks import Looks
from cardgen.check.marks import Mark, grounds, marks_of
from cardgen.load.kinds import COLOUR
from cardgen.model.diagnostics import NOWHERE, CardgenError, Place, Report
from cardgen.model.drawing import Side
from cardgen.model.frame import WHITE, Frame
from cardgen.model.game import Card
from cardgen.model.messages import joined, msg

# An element's place, and which of its marks on a face this is.
Slot: TypeAlias = tuple[Place, int]
_BACKGROUND: Slot = (NOWHERE, 0)
_MOST_KINDS_COMPARED = 12
# In mm².
_SMALLEST_PANEL = 400
_HINT = msg("add a shape or a word that tells them apart, under `if: ink == 'mono'`")
_ALIKE = {
    "front": msg("the fronts of {cards} differ only in colour, so in one ink each has its id printed on it"),
    "back": msg("the backs of {cards} differ only in colour"),
}


class Pair(NamedTuple):
    """One side of a card, drawn in colour and in one ink."""

    card: Card
    colour: Frame
    mono: Frame


class _Face(NamedTuple):
    """A pair by its slots. Two looks are equal where a reader would take them for the same."""

    card: Card
    marks: Mapping[Slot, Mark]
    mono_marks: Mapping[Slot, Mark]
    colour: Mapping[Slot, Hashable]
    mono: Mapping[Slot, Hashable]


def check_one_ink(pairs: Sequence[Pair], side: Side, report: Report) -> dict[str, str]:
    """Gives each card that one ink makes like another, with the id that would tell it apart."""
    looks = Looks()
    faces = []
    examined: set[tuple[Frame, Frame]] = set()
    for card, colour, mono in pairs:
        in_colour, in_mono = _by_slot(marks_of(colour)), _by_slot(marks_of(mono))
        if (colour, mono) not in examined:
            examined.add((colour, mono))
            report.add(as_warnings(_vanished(colour, in_colour, mono, in_mono), card))
            if side == "front" and not marks_of(colour) and not is_blank(colour, []) and is_blank(mono, []):
                report.warn("one-ink", msg("in one ink its front is blank"), _HINT, card.place, card.id)
        colours = {slot: looks.in_colour(mark) for slot, mark in in_colour.items()}
        colours[_BACKGROUND] = colour.background
        monos = {slot: looks.in_one_ink(mark) for slot, mark in in_mono.items()}
        faces.append(_Face(card, in_colour, in_mono, colours, monos))
    names = _check_whole_faces(faces, side, report)
    _check_elements(faces, names, report)
    return names


def _by_slot(marks: Iterable[Mark]) -> dict[Slot, Mark]:
    slots = {}
    seen: dict[Place, int] = {}
    for mark in marks:
        number = seen[mark.origin.place] = seen.get(mark.origin.place, -1) + 1
        slots[mark.origin.place, number] = mark
    return slots


def _vanished(
    colour: Frame, in_colour: Mapping[Slot, Mark], mono: Frame, in_mono: Mapping[Slot, Mark]
) -> Iterator[Finding]:
    """An element that its author left out of one ink has no slot there, and is not meant to show."""
    for slot, mark in in_mono.items():
        original = in_colour.get(slot)
        if original is None or original.box.holds(colour.box) or _is_panel(original):
            continue
        if not _shows(mono, mark, in_mono) and _shows(colour, original, in_colour):
            message = msg("this {kind} shows in colour, and not in one ink", kind=mark.origin.kind)
            hint = msg("make it stronger under `if: ink == 'mono'`, or if it is ornament, write `if: ink == 'color'`")
            yield Finding("one-ink", message, hint, mark)


def _is_panel(mark: Mark) -> bool:
    """A white panel only clears the ground for what is on it, and in one ink the ground is clear."""
    white = all(paint.inks == [WHITE] for paint in mark.paints)
    return white and mark.box.width * mark.box.height > _SMALLEST_PANEL


def _shows(frame: Frame, mark: Mark, marks: Mapping[Slot, Mark]) -> bool:
    inks = set()
    for paint in mark.paints:
        inks.update(paint.inks)
    if not inks or None in inks or (frame.background is None and any(ink != WHITE for ink in inks)):
        return bool(inks)
    ordered = list(marks.values())
    under = grounds(frame, ordered[: ordered.index(mark)], mark.box.grown(-0.02))
    return under is None or any(differs(ink, ground) for ink in inks if ink for ground in under)


def _check_whole_faces(faces: Sequence[_Face], side: Side, report: Report) -> dict[str, str]:
    alike: dict[Hashable, list[_Face]] = {}
    for face in faces:
        alike.setdefault(tuple(face.mono.values()), []).append(face)
    names = {}
    for group in alike.values():
        # Cards that are the same in colour too are one kind, named after its first card.
        kinds: dict[Hashable, str] = {}
        own = {face.card.id: kinds.setdefault(tuple(face.colour.values()), face.card.id) for face in group}
        if len(kinds) > 1:
            names |= own
            listed = joined(f"'{name}'" for name in list(kinds.values())[:4])
            report.warn("one-ink", _ALIKE[side].given(cards=listed), _HINT, group[0].card.place)
    return names


def _check_elements(faces: Sequence[_Face], told: Mapping[str, str], report: Report) -> None:
    reported: set[Place] = set()
    for slot in dict.fromkeys(slot for face in faces for slot in face.colour):
        # One that its author left out of one ink, or drew otherwise there, is the author's business.
        having = [face for face in faces if slot in face.colour and (slot in face.mono or slot == _BACKGROUND)]
        if slot[0] in reported or len({face.colour[slot] for face in having}) < 2:
            continue
        if lost := _confused(having, slot, told):
            reported.add(slot[0])
            _report(*lost, slot, report)


def _confused(faces: Sequence[_Face], slot: Slot, told: Mapping[str, str]) -> tuple[_Face, _Face] | None:
    """Two cards that this element tells apart in colour, and that nothing tells apart on that point in one ink."""
    by_mono: dict[Hashable, dict[Hashable, _Face]] = {}
    for face in faces:
        by_mono.setdefault(face.mono.get(slot), {}).setdefault(face.colour[slot], face)
    candidates = []
    for kinds in by_mono.values():
        candidates += combinations(list(kinds.values())[:_MOST_KINDS_COMPARED], 2)
    if not candidates or _is_livery(faces, slot) or _has_a_twin(faces, slot):
        return None
    for one, other in candidates:
        if not (one.card.id in told and other.card.id in told) and not _field_shows(one, other, slot):
            return one, other
    return None


def _field(face: _Face, slot: Slot) -> str:
    return face.marks[slot].origin.field if slot in face.marks else ""


def _is_livery(faces: Sequence[_Face], slot: Slot) -> bool:
    """Whether each card simply has a colour of its own, which says no more than its name does."""
    field = _field(faces[0], slot)
    kinds = {tuple(face.colour.values()) for face in faces}
    if len({face.colour[slot] for face in faces}) < len(kinds):
        return False
    return not field or all(_is_colour(face.card.fields.get(field)) for face in faces)


def _is_colour(value: object) -> bool:
    try:
        COLOUR.read(value)
    except CardgenError:
        return False
    return True


def _has_a_twin(faces: Sequence[_Face], slot: Slot) -> bool:
    """Whether another element sorts the cards into the same sets in one ink, as a suit's sign does."""
    hues = [_hue(face, slot) for face in faces]
    sets = len(set(hues))
    if sets == len(faces):
        return False
    for other in dict.fromkeys(other for face in faces for other in face.mono):
        looks = {face.mono.get(other) for face in faces}
        both = {(hue, face.mono.get(other)) for hue, face in zip(hues, faces, strict=True)}
        # Each look of the twin goes with one colour. A look for every card, as a name has, says nothing of sets.
        if len(both) == len(looks) and (len(looks) == sets or 2 * len(looks) <= len(faces)):
            return True
    return False


def _hue(face: _Face, slot: Slot) -> Hashable:
    """What one ink takes from an element. A text keeps its words, as a rank in its suit's colour does."""
    mark = face.marks.get(slot)
    if mark and mark.is_text:
        return frozenset(ink for paint in mark.paints for ink in paint.inks)
    return face.colour[slot]


def _field_shows(one: _Face, other: _Face, slot: Slot) -> bool:
    """Whether another element shows, in one ink, the field that gave this one its colour."""
    field = _field(one, slot) or _field(other, slot)
    if field == "id":
        return True
    for face in one, other:
        for twin, mark in face.mono_marks.items():
            if field and mark.origin.field == field and one.mono.get(twin) != other.mono.get(twin):
                return True
    return False


def _report(one: _Face, other: _Face, slot: Slot, report: Report) -> None:
    if slot == _BACKGROUND:
        message = msg("the background tells '{one}' from '{other}' in colour, and one ink leaves it out")
        report.warn("one-ink", message.given(one=one.card.id, other=other.card.id), _HINT, one.card.place, one.card.id)
        return
    mark = one.marks[slot]
    message = msg("this {kind} tells '{one}' from '{other}' in colour, and not in one ink")
    message = message.given(kind=mark.origin.kind, one=one.card.id, other=other.card.id)
    report.add(as_warnings([Finding("one-ink", message, _HINT, mark)], one.card))
