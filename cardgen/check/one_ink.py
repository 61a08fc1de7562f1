"""One ink loses no information: what showed in colour still shows, and what told cards apart still does."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.check.apart import BACKGROUND, HINT, Face, Slot, check_elements, check_whole_faces
from cardgen.check.faces import is_blank
from cardgen.check.ground import Ground
from cardgen.check.looks import Looks
from cardgen.check.marks import Finding, Mark, as_warnings
from cardgen.check.scene import FlatScene, Scenes
from cardgen.model.frame import WHITE, Frame, Side, layers
from cardgen.model.game import Card
from cardgen.runtime.diagnostics import Place, Report
from cardgen.runtime.messages import msg

# In mm².
_SMALLEST_PANEL = 400


class Pair(NamedTuple):
    """One side of a card, drawn in colour and in one ink. `fields` are the card's own that it read."""

    card: Card
    colour: Frame
    mono: Frame
    fields: tuple[str, ...]


def check_one_ink(pairs: Sequence[Pair], side: Side, report: Report) -> dict[str, str]:
    """Gives each card that one ink makes like another, with the id that would tell it apart."""
    looks, known = Looks(), Scenes()
    faces = []
    examined: set[tuple[Frame, Frame]] = set()
    icons: dict[Hashable, Frame] = {}
    scenes = [(known.of(pair.colour), known.of(pair.mono)) for pair in pairs]
    said = Counter(_words(plain) for _, plain in scenes)
    used = Counter(mark.group for _, plain in scenes for mark in plain.marks if mark.is_picture)
    for (card, colour, mono, fields), (coloured, plain) in zip(pairs, scenes, strict=True):
        in_colour, in_mono = _by_slot(coloured.marks), _by_slot(plain.marks)
        if (colour, mono) not in examined:
            examined.add((colour, mono))
            report.add(as_warnings(_vanished(coloured, in_colour, plain, in_mono, looks), card))
            report.add(as_warnings(_like_icons(in_colour, in_mono, icons, looks), card))
            if side == "front" and not coloured.marks and not is_blank(colour, []) and is_blank(mono, []):
                report.warn("one-ink", msg("in one ink its front is blank"), HINT, card.place, card.id)
        colours = {slot: looks.in_colour(mark) for slot, mark in in_colour.items()}
        colours[BACKGROUND] = colour.background
        # Where its words tell a card from the rest, a picture that is all its own need not be compared.
        is_named = said[_words(plain)] == 1
        monos = {
            slot: mark.group if is_named and mark.is_picture and used[mark.group] == 1 else looks.in_one_ink(mark)
            for slot, mark in in_mono.items()
        }
        faces.append(Face(card, in_colour, in_mono, colours, monos, fields))
    names = check_whole_faces(faces, side, report)
    check_elements(faces, names, report)
    return names


def _words(scene: FlatScene) -> tuple[str, ...]:
    return tuple(mark.words for mark in scene.marks if mark.is_text)


def _by_slot(marks: Iterable[Mark]) -> dict[Slot, Mark]:
    slots = {}
    seen: dict[Place, int] = {}
    for mark in marks:
        number = seen[mark.origin.place] = seen.get(mark.origin.place, -1) + 1
        slots[mark.origin.place, number] = mark
    return slots


def _vanished(
    colour: FlatScene, in_colour: Mapping[Slot, Mark], mono: FlatScene, in_mono: Mapping[Slot, Mark], looks: Looks
) -> Iterator[Finding]:
    """An element that its author left out of one ink has no slot there, and is not meant to show."""
    for slot, mark in in_mono.items():
        original = in_colour.get(slot)
        if original is None or original.box.holds(colour.frame.box) or _is_panel(original):
            continue
        if not _shows(mono, mark, looks) and _shows(colour, original, looks):
            message = msg("this {kind} shows in colour, and not in one ink", kind=mark.origin.kind)
            hint = msg("make it stronger under `if: ink == 'mono'`, or if it is ornament, write `if: ink == 'color'`")
            yield Finding("one-ink", message, hint, mark)


def _like_icons(
    in_colour: Mapping[Slot, Mark], in_mono: Mapping[Slot, Mark], known: dict[Hashable, Frame], looks: Looks
) -> Iterator[Finding]:
    """Icons in a text stand for words. `known` has those of every card so far, in colour, by their look in one ink."""
    for slot, mark in in_mono.items():
        if not mark.is_text or slot not in in_colour:
            continue
        coloured, plain = _icons(in_colour[slot]), _icons(mark)
        if len(coloured) != len(plain):
            continue
        for (original, _), (icon, height) in zip(coloured, plain, strict=True):
            if known.setdefault((looks.of_icon(icon), height), original) != original:
                message = msg("an icon in this text differs from another in colour, and not in one ink")
                hint = msg("give them different shapes, or put pictures for one ink in themes/mono/")
                yield Finding("one-ink", message, hint, mark)
                break


def _icons(mark: Mark) -> list[tuple[Frame, float]]:
    """Each with its height, since a bitmap is a different frame at each size."""
    placed = layers(mark.group.items, mark.setting.matrix)
    return [(item, round(matrix.box(item.box).height, 2)) for item, matrix, _ in placed if type(item) is Frame]


def _is_panel(mark: Mark) -> bool:
    """A white panel only clears the ground for what is on it, and in one ink the ground is clear."""
    white = all(paint.inks == [WHITE] for paint in mark.paints)
    return white and mark.box.width * mark.box.height > _SMALLEST_PANEL


def _shows(scene: FlatScene, mark: Mark, looks: Looks) -> bool:
    inks = {ink for paint in mark.paints for ink in paint.inks}
    if None in inks:
        return looks.shows(mark)
    if not inks or (scene.frame.background is None and any(ink != WHITE for ink in inks)):
        return bool(inks)
    index, box = scene.marks.index(mark), mark.box.grown(-0.02)
    ground = Ground.of(scene, scene.around(box, index, index)[0], box)
    return not all(ground.matches(ink) for ink in inks if ink)
