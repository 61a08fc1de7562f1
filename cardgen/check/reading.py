"""Text can be read: nothing later covers it, no clip cuts it, and it stands out from what is really behind it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from cardgen.check.contrast import LEGIBLE, differs, legible
from cardgen.check.findings import Finding
from cardgen.check.marks import Mark, Paint, grounds
from cardgen.check.regions import Cover, shared_area
from cardgen.check.rendering import RenderedArea, only, pull
from cardgen.model.frame import BLACK, Colour, Frame, Group, Text
from cardgen.model.geometry import extent
from cardgen.model.gradient import Gradient
from cardgen.model.units import PT, Box
from cardgen.runtime.messages import msg

# A character that has lost this share of its ink may be misread.
_LOST = 0.3
_PIXELS_PER_EM = 40
# Paint that is fainter lets text show through as it was.
_VEIL = 0.1


def check_reading(frame: Frame, marks: Sequence[Mark]) -> Iterator[Finding]:
    for index, mark in enumerate(marks):
        if not mark.is_text:
            continue
        meets = mark.box.meets
        below = [other for other in marks[:index] if meets(other.box)]
        above = [other for other in marks[index + 1 :] if meets(other.box)]
        if not above and _stands_out(frame, below, mark):
            continue
        runs = [run for run in _runs(mark) if not _is_shadow(run, mark, above)]
        doubtful = [run for run in runs if not _is_clear(frame, below, above, run)]
        if doubtful and (
            finding := _collision(mark, doubtful, above) or _proofread(frame, below, mark, above, doubtful)
        ):
            yield finding


def _stands_out(frame: Frame, below: Sequence[Mark], mark: Mark) -> bool:
    """The quick answer, for plain text whose whole box has a ground that suits it."""
    setting = mark.setting
    if setting.opacity < 1 or (setting.clips and setting.lets_through(mark.box) is not Cover.ALL):
        return False
    inks = set()
    for item in mark.group.items:
        if not isinstance(item, Text):
            return False
        inks.add(item.colour)
    return _suit(frozenset(inks), frame.background, tuple(below), mark.box)


@lru_cache(maxsize=256)
def _suit(inks: frozenset[Colour], background: Colour | Gradient | None, below: tuple[Mark, ...], box: Box) -> bool:
    """Cards differ in their words far more than in what is under them."""
    colours = grounds(Frame(box.size, (), background), below, box)
    return colours is not None and all(legible(ink, ground) for ink in inks for ground in colours)


def _text(run: Paint) -> Text:
    assert isinstance(run.item, Text)
    return run.item


def _runs(mark: Mark) -> list[Paint]:
    """Its own words, and not those on a small card among them."""
    runs = [paint for paint in mark.paints if isinstance(paint.item, Text) and paint.own]
    return [run for run in runs if _text(run).string.strip() and not _text(run).hidden]


def _em(run: Paint) -> float:
    return _text(run).size * PT * run.setting.matrix.zoom


def _letters(run: Paint) -> list[Box]:
    return [run.setting.matrix.box(box) for box in _text(run).ink_boxes()]


def _is_shadow(run: Paint, mark: Mark, above: Sequence[Mark]) -> bool:
    """The same words drawn again in nearly the same place make this run their shadow or outline."""
    later = mark.paints[mark.paints.index(run) + 1 :]
    for other in above:
        if other.is_text:
            later += other.paints
    reach = max(_em(run) / 4, 1)
    for paint in later:
        near = abs(paint.box.x - run.box.x) < reach and abs(paint.box.y - run.box.y) < reach
        if near and isinstance(paint.item, Text) and paint.item.string == _text(run).string:
            return True
    return False


def _is_clear(frame: Frame, below: Sequence[Mark], above: Sequence[Mark], run: Paint) -> bool:
    if run.setting.opacity < 1:
        return False
    if _box_is_clear(frame, below, above, run, run.box):
        return True
    return all(_box_is_clear(frame, below, above, run, letter) for letter in _letters(run))


def _box_is_clear(frame: Frame, below: Sequence[Mark], above: Sequence[Mark], run: Paint, box: Box) -> bool:
    if run.setting.lets_through(box) is not Cover.ALL:
        return False
    for mark in above:
        if any(layer.opacity > _VEIL for layer in mark.layers(box)):
            return False
    if _is_outlined(run):
        return True
    colours = grounds(frame, below, box)
    return colours is not None and all(legible(_text(run).colour, ground) for ground in colours)


def _is_outlined(run: Paint) -> bool:
    """Such letters bring their own ground."""
    text = _text(run)
    return text.halo is not None and legible(text.colour, text.halo)


def _collision(mark: Mark, runs: Sequence[Paint], above: Sequence[Mark]) -> Finding | None:
    """Two texts in one place lose little ink, and still neither can be read."""
    others = [run for other in above if other.is_text and other.setting.opacity > 0.5 for run in _runs(other)]
    for run in runs:
        for other in others:
            if not run.box.meets(other.box) or _is_ground_for(run, other):
                continue
            crossing = _letters(other)
            for letter in _letters(run):
                if sum(shared_area(letter, box) for box in crossing) > _LOST * letter.width * letter.height > 0:
                    message = msg("the text '{text}' has '{other}' printed over it")
                    message = message.given(text=_sample(run), other=_sample(other))
                    return Finding("covered", message, msg("move one of the two boxes, or shorten the text"), mark)
    return None


def _is_ground_for(run: Paint, other: Paint) -> bool:
    """As a heart is for the number on it, or a large initial for a line of text."""
    if not legible(_text(run).colour, _text(other).colour):
        return False
    return _em(run) > 2 * _em(other) or not any(map(str.isalnum, _text(run).string))


def _proofread(
    frame: Frame, below: Sequence[Mark], mark: Mark, above: Sequence[Mark], runs: Sequence[Paint]
) -> Finding | None:
    """Compares the face with and without the text, at the pixels where its letters should be."""
    em = min(map(_em, runs))
    if em < 0.1:
        return None
    stencil = Frame(frame.size, [Group((_text(run)._replace(colour=BLACK),), run.setting.matrix) for run in runs])
    views = [stencil, only(frame, [*below, mark, *above]), only(frame, [*below, *above])]
    letters, printed, bare = pull(views, extent(run.box for run in runs).grown(em / 4), _PIXELS_PER_EM / em)
    for run in runs:
        for letter in _letters(run):
            inked = [index for index in letters.grid(letter, 14) if letters[index][0] < 16]
            if _is_outlined(run):
                lost = [index for index in inked if not legible(printed[index], _text(run).halo or BLACK)]
            else:
                lost = [index for index in inked if not legible(printed[index], bare[index])]
            if len(lost) > max(_LOST * len(inked), 1):
                return _explained(frame, below, mark, above, run, letter, printed, lost)
    return None


def _explained(
    frame: Frame,
    below: Sequence[Mark],
    mark: Mark,
    above: Sequence[Mark],
    run: Paint,
    letter: Box,
    printed: RenderedArea,
    lost: Sequence[int],
) -> Finding:
    text = _sample(run)
    if run.setting.lets_through(letter) is not Cover.ALL:
        message = msg("the text '{text}' is cut off by its group's clip", text=text)
        return Finding("covered", message, msg("enlarge `clip`, or shorten the text"), mark)
    ink: Colour = _text(run).colour
    overprinted = sum(differs(printed[index], ink) for index in lost) > len(lost) / 2
    good_ground = _box_is_clear(frame, below, [], run, letter)
    if any(other.touches(letter) for other in above) and (overprinted or good_ground):
        message = msg("the text '{text}' is covered, at least in part, by what is drawn after it", text=text)
        return Finding("covered", message, msg("move one of the two, or put the text later in `elements`"), mark)
    message = msg("the text '{text}' is too like what is behind it to be read, at least in part", text=text)
    hint = msg("give it another `color`, or keep it on its ground; it needs a contrast of {least} to 1", least=LEGIBLE)
    return Finding("unseen", message, hint, mark)


def _sample(run: Paint) -> str:
    return _text(run).string.strip()[:20]
