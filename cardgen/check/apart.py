"""Cards that colour tells apart are still told apart in one ink, as whole faces and element by element."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from cardgen.check.marks import Finding, Mark, as_warnings
from cardgen.load.kinds import COLOUR
from cardgen.model.frame import Side
from cardgen.model.game import Card
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Place, Report
from cardgen.runtime.messages import joined, msg

# An element's place, and which of its marks on a face this is.
Slot: TypeAlias = tuple[Place, int]
BACKGROUND: Slot = (NOWHERE, 0)
_MOST_KINDS_COMPARED = 12
HINT = msg("add a shape or a word that tells them apart, under `if: ink == 'mono'`")
_ALIKE = {
    "front": msg("the fronts of {cards} differ only in colour, so in one ink each has its id printed on it"),
    "back": msg("the backs of {cards} differ only in colour"),
}


class Face(NamedTuple):
    """One side of a card by its slots. Two looks are equal where a reader would take them for the same."""

    card: Card
    marks: Mapping[Slot, Mark]
    mono_marks: Mapping[Slot, Mark]
    colour: Mapping[Slot, Hashable]
    mono: Mapping[Slot, Hashable]
    fields: tuple[str, ...]


def check_whole_faces(faces: Sequence[Face], side: Side, report: Report) -> dict[str, str]:
    alike: dict[Hashable, list[Face]] = {}
    for face in faces:
        alike.setdefault(tuple(face.mono.values()), []).append(face)
    names: dict[str, str] = {}
    for group in alike.values():
        # Cards that are the same in colour too are one kind, named after its first card.
        kinds: dict[Hashable, str] = {}
        own = {face.card.id: kinds.setdefault(tuple(face.colour.values()), face.card.id) for face in group}
        if len(kinds) > 1:
            names |= own
            listed = joined(f"'{name}'" for name in list(kinds.values())[:4])
            report.warn("one-ink", _ALIKE[side].given(cards=listed), HINT, group[0].card.place)
    return names


def check_elements(faces: Sequence[Face], told: Mapping[str, str], report: Report) -> None:
    reported: set[Place] = set()
    for slot in dict.fromkeys(slot for face in faces for slot in face.colour):
        # One that its author left out of one ink, or drew otherwise there, is the author's business.
        having = [face for face in faces if slot in face.colour and (slot in face.mono or slot == BACKGROUND)]
        if slot[0] in reported or len({face.colour[slot] for face in having}) < 2:
            continue
        if lost := _confused(having, slot, told) or _hue_lost(having, slot, told):
            reported.add(slot[0])
            _report(*lost, slot, report)


def _confused(faces: Sequence[Face], slot: Slot, told: Mapping[str, str]) -> tuple[Face, Face] | None:
    """Two cards that this element tells apart in colour, and that nothing tells apart on that point in one ink."""
    by_mono: dict[Hashable, dict[Hashable, Face]] = {}
    for face in faces:
        by_mono.setdefault(face.mono.get(slot), {}).setdefault(face.colour[slot], face)
    candidates: list[tuple[Face, Face]] = []
    for kinds in by_mono.values():
        candidates += combinations(list(kinds.values())[:_MOST_KINDS_COMPARED], 2)
    if not candidates or _is_livery(faces, slot) or _has_a_twin(faces, slot):
        return None
    for one, other in candidates:
        if not (one.card.id in told and other.card.id in told) and not _field_shows(one, other, slot):
            return one, other
    return None


def _hue_lost(faces: Sequence[Face], slot: Slot, told: Mapping[str, str]) -> tuple[Face, Face] | None:
    """The same for a text whose words still differ, while its colour stood for a field that nothing shows."""
    if slot == BACKGROUND or not all(face.marks[slot].is_text for face in faces):
        return None
    by_hue = {_hue(face, slot): face for face in reversed(faces) if face.card.id not in told}
    if len(by_hue) < 2 or _has_a_twin(faces, slot):
        return None
    shown = {mark.origin.field for face in faces for mark in face.mono_marks.values()}
    causes = [field for field in faces[0].fields if field != "id" and _gives_hue(faces, slot, field)]
    if len(by_hue) < len(faces):
        if not causes or shown.intersection(causes):
            return None
    # With a colour for every card, every field fits, so only one that nothing shows is evidence.
    elif all(field in shown or _is_colour(faces[0].card.fields.get(field)) for field in causes):
        return None
    one, other, *_ = reversed(by_hue.values())
    return one, other


def _gives_hue(faces: Sequence[Face], slot: Slot, field: str) -> bool:
    """Whether cards have the same colour here just where they have the same value."""
    values = [str(face.card.fields.get(field)) for face in faces]
    hues = [_hue(face, slot) for face in faces]
    return len(set(zip(values, hues, strict=True))) == len(set(values)) == len(set(hues))


def _field(face: Face, slot: Slot) -> str:
    return face.marks[slot].origin.field if slot in face.marks else ""


def _is_livery(faces: Sequence[Face], slot: Slot) -> bool:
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


def _has_a_twin(faces: Sequence[Face], slot: Slot) -> bool:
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


def _hue(face: Face, slot: Slot) -> Hashable:
    """What one ink takes from an element. A text keeps its words, as a rank in its suit's colour does."""
    mark = face.marks.get(slot)
    if mark and mark.is_text:
        return frozenset(paint.inks[0] for paint in mark.paints if paint.own and paint.inks)
    return face.colour[slot]


def _field_shows(one: Face, other: Face, slot: Slot) -> bool:
    """Whether another element shows, in one ink, the field that gave this one its colour."""
    field = _field(one, slot) or _field(other, slot)
    if field == "id":
        return True
    for face in one, other:
        for twin, mark in face.mono_marks.items():
            if field and mark.origin.field == field and one.mono.get(twin) != other.mono.get(twin):
                return True
    return False


def _report(one: Face, other: Face, slot: Slot, report: Report) -> None:
    if slot == BACKGROUND:
        message = msg("the background tells '{one}' from '{other}' in colour, and one ink leaves it out")
        report.warn("one-ink", message.given(one=one.card.id, other=other.card.id), HINT, one.card.place, one.card.id)
        return
    mark = one.marks[slot]
    message = msg("this {kind} tells '{one}' from '{other}' in colour, and not in one ink")
    message = message.given(kind=mark.origin.kind, one=one.card.id, other=other.card.id)
    report.add(as_warnings([Finding("one-ink", message, HINT, mark)], one.card))
