"""One ink loses no information: what showed in colour still shows, and what told cards apart still does."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple, TypeAlias

from cardgen.check.faces import is_blank
from cardgen.check.ground import Ground
from cardgen.check.marks import Mark, flat, inks_of, inside
from cardgen.check.scene import Finding, FlatScene, Scenes, as_warnings, render
from cardgen.load.kinds import COLOUR
from cardgen.model.frame import WHITE, Colour, Frame, Group, Raster, Side
from cardgen.model.game import Card
from cardgen.model.units import Box
from cardgen.picture.pixels import extremes, mean
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Place, Report
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.progress import tracked

# An element's place, and which of its marks on a face this is.
_Slot: TypeAlias = tuple[Place, int]
_BACKGROUND: _Slot = (NOWHERE, 0)
_HINT = msg("add a shape or a word that tells them apart, under `if: ink == 'mono'`")
_ALIKE = {
    "front": msg("the fronts of {cards} differ only in colour, so in one ink each has its id printed on it"),
    "back": msg("the backs of {cards} differ only in colour"),
}
_MOST_KINDS_COMPARED = 12
# In mm².
_SMALLEST_PANEL = 400
_PIXELS_ACROSS = 64
# In levels of 255. A duplicator keeps no tones, and a bitmap's tones in one ink span less than this.
_LIKE_TONES = 70
_NEARLY_WHITE = 240
# Bitmaps whose mean tones are further apart are not compared, nor more than so many on each side.
_LIKE_MEANS, _NEAREST = 0.25, 100


class Pair(NamedTuple):
    """One side of a card, drawn in colour and in one ink. `fields` are the card's own that it read."""

    card: Card
    colour: Frame
    mono: Frame
    fields: tuple[str, ...]


class _Face(NamedTuple):
    """One side of a card by its slots: its marks, and how each looks in `colour` and in `mono`.

    `kind` is the same for cards that look the same in colour. `shown` has, for each field that prints in one ink, how
    the elements that it fills look there.
    """

    card: Card
    kind: int
    marks: Mapping[_Slot, Mark]
    colour: Mapping[_Slot, Hashable]
    mono: Mapping[_Slot, Hashable]
    shown: Mapping[str, Hashable]
    fields: tuple[str, ...]

    def keeps(self, slot: _Slot) -> bool:
        """One that its author left out of one ink, or drew otherwise there, is the author's business."""
        return slot in self.colour and (slot in self.mono or slot == _BACKGROUND)

    def field(self, slot: _Slot) -> str:
        return self.marks[slot].origin.field if slot in self.marks else ""

    def hue(self, slot: _Slot) -> Hashable:
        """What one ink takes from an element. A text keeps its words, as a rank in its suit's colour does."""
        mark = self.marks.get(slot)
        if mark and mark.is_text:
            return frozenset(inks_of(part.item for part in mark.parts if not isinstance(part.item, Frame)))
        return self.colour[slot]


class _Looks:
    """Names for how drawings look in one ink, which are equal where a reader would take them for the same."""

    def __init__(self) -> None:
        self.of = cache(self._look)
        # Each distinct bitmap so far, in order of its mean tone.
        self._means: list[float] = []
        self._thumbnails: list[bytes] = []

    def _look(self, frame: Frame, box: Box) -> Hashable:
        """Vectors are compared as they are drawn. Bitmaps, which differ in every pixel, are compared by eye."""
        if min(box.size) < 0.1 or not any(isinstance(ink, Raster) for ink in inks_of([frame])):
            return frame
        thumbnail = render([frame], box, _PIXELS_ACROSS / max(box.size))[0].pixels.grey()
        tone = mean(thumbnail)
        here = bisect_left(self._means, tone)
        start = max(bisect_left(self._means, tone - _LIKE_MEANS), here - _NEAREST)
        stop = min(bisect_right(self._means, tone + _LIKE_MEANS), here + _NEAREST)
        for known in self._thumbnails[start:stop]:
            gaps = (abs(one - other) for one, other in zip(known, thumbnail, strict=True))
            if len(known) == len(thumbnail) and all(gap < _LIKE_TONES for gap in gaps):
                return box, known
        self._means.insert(here, tone)
        self._thumbnails.insert(here, thumbnail)
        return box, thumbnail


def check_one_ink(pairs: Sequence[Pair], side: Side, report: Report) -> dict[str, str]:
    """Gives each card that one ink makes like another, with the id that would tell it apart."""
    looks, known, alone, faces = _Looks(), Scenes(), cache(_alone), []
    examined: set[tuple[Frame, Frame]] = set()
    icons: dict[Hashable, object] = {}
    kinds: dict[Hashable, int] = {}
    scenes = [(known.of(pair.colour), known.of(pair.mono)) for pair in pairs]
    said = Counter(_words(plain) for _, plain in scenes)
    used = Counter(mark.group for _, plain in scenes for mark in plain.marks if mark.origin.traits.picture)
    checked = tracked(pairs, msg("Checking one ink"), len(pairs))
    for (card, colour, mono, fields), (coloured, plain) in zip(checked, scenes, strict=True):
        in_colour, in_mono = _by_slot(coloured), _by_slot(plain)
        if (colour, mono) not in examined:
            examined.add((colour, mono))
            # An element that its author left out of one ink has no slot there, and is not meant to show.
            twins = [(in_colour[slot], mark) for slot, mark in in_mono.items() if slot in in_colour]
            report.add(as_warnings([*_vanished(twins, coloured, plain), *_like_icons(twins, icons, looks)], card))
            if side == "front" and not coloured.marks and not is_blank(coloured) and is_blank(plain):
                report.warn("one-ink", msg("in one ink its front is blank"), _HINT, card.place, card.id)
        colours: dict[_Slot, Hashable] = {slot: (alone(mark), mark.setting.opacity) for slot, mark in in_colour.items()}
        colours[_BACKGROUND] = colour.background
        monos: dict[_Slot, Hashable] = {}
        filled: dict[str, list[Hashable]] = {}
        is_named = said[_words(plain)] == 1
        for slot, mark in in_mono.items():
            # Where its words tell a card from the rest, a picture that is all its own need not be compared.
            as_drawn = mark.is_text or (is_named and mark.origin.traits.picture and used[mark.group] == 1)
            monos[slot] = alone(mark) if as_drawn else looks.of(alone(mark), mark.box)
            filled.setdefault(mark.origin.field, []).append((slot, monos[slot]))
        shown = {field: frozenset(own) for field, own in filled.items() if field}
        kind = kinds.setdefault(tuple(colours.values()), len(kinds))
        faces.append(_Face(card, kind, in_colour, colours, monos, shown, fields))
    names = _check_whole_faces(faces, side, report)
    _check_elements(faces, names, report)
    return names


def _words(scene: FlatScene) -> tuple[str, ...]:
    return tuple(mark.words for mark in scene.marks if mark.is_text)


def _by_slot(scene: FlatScene) -> dict[_Slot, Mark]:
    slots = {}
    seen: Counter[Place] = Counter()
    for mark in scene.marks:
        slots[mark.origin.place, seen[mark.origin.place]] = mark
        seen[mark.origin.place] += 1
    return slots


def _alone(mark: Mark) -> Frame:
    return Frame(mark.box.size, [Group(mark.group.items, mark.setting.matrix, mark.group.clip)])


def _vanished(twins: Sequence[tuple[Mark, Mark]], colour: FlatScene, mono: FlatScene) -> Iterator[Finding]:
    for original, mark in twins:
        # A white panel only clears the ground for what is on it, and in one ink the ground is clear.
        is_large = original.box.width * original.box.height > _SMALLEST_PANEL
        if original.box.holds(colour.frame.box) or (
            is_large and all(ink == WHITE for ink in inks_of([original.group]))
        ):
            continue
        if not _shows(mono, mark) and _shows(colour, original):
            message = msg("this {kind} shows in colour, and not in one ink", kind=mark.origin.kind)
            hint = msg("make it stronger under `if: ink == 'mono'`, or if it is ornament, write `if: ink == 'color'`")
            yield Finding("one-ink", message, hint, mark)


def _shows(scene: FlatScene, mark: Mark) -> bool:
    inks = scene.known.recall(_colours, mark)
    if None in inks:
        return scene.known.recall(_darkens_paper, mark)
    if not inks or (scene.frame.background is None and inks != {WHITE}):
        return bool(inks)
    index, box = scene.marks.index(mark), inside(mark.box)
    ground = Ground.of(scene, scene.around(box, index, index)[0], box)
    return not all(ground.matches(ink) for ink in inks if ink)


def _colours(mark: Mark) -> set[Colour | None]:
    return set(map(flat, inks_of([mark.group])))


def _darkens_paper(mark: Mark) -> bool:
    if min(mark.box.size) < 0.1:
        return False
    rasters = (ink for ink in inks_of([mark.group]) if isinstance(ink, Raster))
    if any(min(raster.thumbnail, default=255) < _NEARLY_WHITE for raster in rasters):
        return True
    (proof,) = render([_alone(mark)], mark.box, _PIXELS_ACROSS / max(mark.box.size))
    return extremes(proof.pixels.data)[0] < _NEARLY_WHITE


def _like_icons(twins: Sequence[tuple[Mark, Mark]], known: dict[Hashable, object], looks: _Looks) -> Iterator[Finding]:
    """Icons in a text stand for words. `known` has those of every card so far, in colour, by their look in one ink."""
    for coloured, mark in twins:
        if not mark.is_text or len(coloured.pictures) != len(mark.pictures):
            continue
        for original, icon in zip(coloured.pictures, mark.pictures, strict=True):
            assert isinstance(icon.item, Frame)
            # With its height, since a bitmap is a different frame at each size.
            look = looks.of(icon.item, icon.item.box), round(icon.box.height, 2)
            if known.setdefault(look, original.item) != original.item:
                message = msg("an icon in this text differs from another in colour, and not in one ink")
                hint = msg("give them different shapes, or put pictures for one ink in themes/mono/")
                yield Finding("one-ink", message, hint, mark)
                break


def _check_whole_faces(faces: Sequence[_Face], side: Side, report: Report) -> dict[str, str]:
    alike: dict[Hashable, list[_Face]] = {}
    for face in faces:
        alike.setdefault(tuple(face.mono.values()), []).append(face)
    names: dict[str, str] = {}
    for group in alike.values():
        # A kind is named after its first card.
        kinds: dict[int, str] = {}
        own = {face.card.id: kinds.setdefault(face.kind, face.card.id) for face in group}
        if len(kinds) > 1:
            names |= own
            listed = joined(f"'{name}'" for name in list(kinds.values())[:4])
            report.warn("one-ink", _ALIKE[side].given(cards=listed), _HINT, group[0].card.place)
    return names


def _check_elements(faces: Sequence[_Face], told: Mapping[str, str], report: Report) -> None:
    """The cards in `told` get their ids printed on them."""
    reported: set[Place] = set()
    has_a_twin = cache(partial(_has_a_twin, faces))
    for slot in dict.fromkeys(slot for face in faces for slot in face.colour):
        having = [face for face in faces if face.keeps(slot)]
        if slot[0] in reported or len({face.colour[slot] for face in having}) < 2:
            continue
        lost = _confused(having, slot, told) or _hue_lost(having, slot, told)
        if not lost or has_a_twin(_sets(faces, slot)):
            continue
        reported.add(slot[0])
        card, ids = lost[0].card, {"one": lost[0].card.id, "other": lost[1].card.id}
        if mark := lost[0].marks.get(slot):
            message = msg("this {kind} tells '{one}' from '{other}' in colour, and not in one ink", **ids)
            report.add(as_warnings([Finding("one-ink", message.given(kind=mark.origin.kind), _HINT, mark)], card))
        else:
            message = msg("the background tells '{one}' from '{other}' in colour, and one ink leaves it out", **ids)
            report.warn("one-ink", message, _HINT, card.place, card.id)


def _confused(faces: Sequence[_Face], slot: _Slot, told: Mapping[str, str]) -> Sequence[_Face]:
    """Two cards that this element tells apart in colour, and that nothing tells apart on that point in one ink."""
    by_mono: dict[Hashable, dict[Hashable, _Face]] = {}
    for face in faces:
        by_mono.setdefault(face.mono.get(slot), {}).setdefault(face.colour[slot], face)
    pairs = [
        pair for kinds in by_mono.values() for pair in combinations(list(kinds.values())[:_MOST_KINDS_COMPARED], 2)
    ]
    if not pairs or _is_livery(faces, slot):
        return ()
    untold = (pair for pair in pairs if not all(face.card.id in told for face in pair))
    return next((pair for pair in untold if not _field_shows(*pair, slot)), ())


def _hue_lost(faces: Sequence[_Face], slot: _Slot, told: Mapping[str, str]) -> Sequence[_Face]:
    """The same for a text whose words still differ, while its colour stood for a field that nothing shows."""
    if slot == _BACKGROUND or not all(face.marks[slot].is_text for face in faces):
        return ()
    by_hue = {face.hue(slot): face for face in reversed(faces) if face.card.id not in told}
    if len(by_hue) < 2:
        return ()
    hues = [face.hue(slot) for face in faces]
    shown = {field for face in faces for field in face.shown}
    causes = []
    for field in set(faces[0].fields) - {"id"}:
        # Cards have the same colour here just where they have the same value.
        values = [str(face.card.fields.get(field)) for face in faces]
        if len(set(zip(values, hues, strict=True))) == len(set(values)) == len(set(hues)):
            causes.append(field)
    if len(by_hue) < len(faces):
        is_lost = bool(causes) and shown.isdisjoint(causes)
    else:
        # With a colour for every card, every field fits, so only one that nothing shows is evidence.
        is_lost = any(field not in shown and not _is_colour(faces[0].card.fields.get(field)) for field in causes)
    return list(reversed(by_hue.values())) if is_lost else ()


def _is_livery(faces: Sequence[_Face], slot: _Slot) -> bool:
    """Whether each card simply has a colour of its own, which says no more than its name does."""
    if len({face.colour[slot] for face in faces}) < len({face.kind for face in faces}):
        return False
    field = faces[0].field(slot)
    return not field or all(_is_colour(face.card.fields.get(field)) for face in faces)


def _is_colour(value: object) -> bool:
    try:
        COLOUR.read(value)
    except CardgenError:
        return False
    return True


def _sets(faces: Sequence[_Face], slot: _Slot) -> tuple[tuple[int, int], ...]:
    """The index of each face that has the element, and of the first that has it in the same colour."""
    firsts: dict[Hashable, int] = {}
    return tuple((at, firsts.setdefault(face.hue(slot), at)) for at, face in enumerate(faces) if face.keeps(slot))


def _has_a_twin(all_faces: Sequence[_Face], sorted_by_hue: Sequence[tuple[int, int]]) -> bool:
    """Whether another element sorts the cards into the same sets in one ink, as a suit's sign does."""
    faces, hues = [all_faces[at] for at, _ in sorted_by_hue], [hue for _, hue in sorted_by_hue]
    sets = len(set(hues))
    for other in {other for face in faces for other in face.mono} if sets < len(faces) else ():
        looks = [face.mono.get(other) for face in faces]
        kinds = len(set(looks))
        # Each look of the twin goes with one colour. A look for every card, as a name has, says nothing of sets.
        if len(set(zip(hues, looks, strict=True))) == kinds and (kinds == sets or 2 * kinds <= len(faces)):
            return True
    return False


def _field_shows(one: _Face, other: _Face, slot: _Slot) -> bool:
    """Whether another element shows, in one ink, the field that gave this one its colour."""
    field = one.field(slot) or other.field(slot)
    return field == "id" or one.shown.get(field) != other.shown.get(field)
