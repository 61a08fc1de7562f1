"""Text can be read: nothing later covers it, no clip cuts it, and it stands out from what is really behind it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.check.contrast import LEGIBLE, contrast, differs, legible, visible
from cardgen.check.ground import Ground
from cardgen.check.marks import Finding, Mark, Paint
from cardgen.check.regions import Cover, shared_area
from cardgen.check.rendering import render, stacked
from cardgen.check.scene import Scene
from cardgen.model.frame import BLACK, Colour, Frame, Group, Text
from cardgen.model.geometry import extent
from cardgen.model.units import PT, Box
from cardgen.runtime.messages import msg

# A character that has lost the first share of its ink may be misread. With the second it is gone.
_DAMAGED, _GONE = 0.3, 0.5
_PIXELS_PER_EM = 40
# How much may veil a text, and the contrast that it then needs so as to stay legible.
_VEILS = (0.05, LEGIBLE), (0.35, 4.5)
# Text of this opacity or less was faded on purpose.
_FADED = 0.5
# In mm, for type of about 28 pt.
_LARGE = 10
# An element that is drawn more often is a pattern.
_FEW = 3


def check_reading(scene: Scene) -> Iterator[Finding]:
    for index, mark in enumerate(scene.marks):
        if mark.is_text and (finding := _Text(scene, index).finding()):
            yield finding


class _Letter(NamedTuple):
    """A letter that is hard to read. `colours` has those of its lost pixels, as printed and without the text."""

    run: Paint
    box: Box
    colours: list[tuple[Colour, Colour]]
    pixels: int

    @property
    def is_gone(self) -> bool:
        return sum(not visible(*pair) for pair in self.colours) > _GONE * self.pixels


class _Text:
    def __init__(self, scene: Scene, index: int) -> None:
        self.scene = scene
        self.mark = mark = scene.marks[index]
        self.below, self.above = scene.around(mark.box, index, index)

    def finding(self) -> Finding | None:
        """Its whole box is asked about first, then each run, then each letter."""
        runs = _runs(self.mark)
        looks = {(_text(run).colour, _text(run).halo, run.setting.opacity, run.setting.clips): run for run in runs}
        if all(self._is_clear(run) for run in looks.values()):
            return None
        runs = [run for run in runs if not self._is_clear(run, run.box) and not self._is_shadow(run)]
        if not runs or self._is_watermark(runs):
            return None
        doubts = [(run, box) for run in runs for box in _letters(run) if not self._is_clear(run, box)]
        if not doubts:
            return None
        if finding := self._collision(doubts):
            return finding
        letter = self._worst(doubts)
        return self._explained(letter) if letter else None

    def _is_clear(self, run: Paint, part: Box | None = None) -> bool:
        """Whether the run can surely be read anywhere in a part of the box, or in all of it."""
        box, setting = self.mark.box, run.setting
        if setting.opacity < 1 or (setting.clips and setting.lets_through(part or box) is not Cover.ALL):
            return False
        least = LEGIBLE
        if self.above:
            cover = Ground.of(self.scene, self.above, box)
            least = next((needed for veil, needed in _VEILS if cover.is_clear(veil, part)), 0)
        text = _text(run)
        if not least or (text.halo and contrast(text.colour, text.halo) >= least):
            return bool(least)
        return Ground.of(self.scene, self.below, box).suits(text.colour, least, part)

    def _is_shadow(self, run: Paint) -> bool:
        """The same words drawn again in nearly the same place make this run their shadow or outline."""
        reach = max(_em(run) / 4, 1)
        own = _runs(self.mark)
        later = [
            *own[own.index(run) + 1 :],
            *(paint for other in self.above if other.is_text for paint in _runs(other)),
        ]
        return any(
            _text(paint).string == _text(run).string
            and max(abs(paint.box.x - run.box.x), abs(paint.box.y - run.box.y)) < reach
            for paint in later
        )

    def _is_watermark(self, runs: Sequence[Paint]) -> bool:
        """Pale type is ornament if it is very large, is a pattern, or has smaller type across it."""
        mark, em = self.mark, min(map(_em, runs))
        is_faded = mark.setting.opacity <= _FADED
        others = [run for other in (*self.below, *self.above) if other.is_text for run in _runs(other)]
        is_crossed = any(em > 1.5 * _em(run) and run.box.meets(mark.ink_box) for run in others)
        is_pattern = self.scene.times[mark.origin.place] > _FEW and not mark.origin.field
        if not (is_crossed or is_pattern or em >= (_LARGE if is_faded else 2 * _LARGE)):
            return False
        ground = Ground.of(self.scene, self.below, mark.box)
        if any(ground.matches(_text(run).colour, by=5) for run in runs):
            return False
        return is_faded or not any(ground.suits(_text(run).colour, LEGIBLE, run.box) for run in runs)

    def _collision(self, doubts: Sequence[tuple[Paint, Box]]) -> Finding | None:
        """Two texts in one place lose little ink, and still neither can be read."""
        others = [
            run for other in self.above if other.is_text and other.setting.opacity > _FADED for run in _runs(other)
        ]
        for run, letter in doubts:
            for other in others:
                if not letter.meets(other.box) or _is_ground_for(run, other):
                    continue
                shared = sum(shared_area(letter, box) for box in _letters(other))
                if shared > _DAMAGED * letter.width * letter.height > 0:
                    message = msg("the text '{text}' has '{other}' printed over it")
                    message = message.given(text=_sample(run), other=_sample(other))
                    return self._hidden(run, message, msg("move one of the two boxes, or shorten the text"))
        return None

    def _worst(self, doubts: Sequence[tuple[Paint, Box]]) -> _Letter | None:
        """Compares the face with and without the text, at the pixels where its letters should be."""
        runs = list(dict.fromkeys(run for run, _ in doubts))
        em = min(map(_em, runs))
        if em < 0.1:
            return None
        size, background = self.scene.frame.size, self.scene.frame.background
        stencil = Frame(size, [Group((_text(run)._replace(colour=BLACK),), run.setting.matrix) for run in runs])
        views = [stacked(size, background, [*self.below, *own, *self.above]) for own in ([self.mark], [])]
        window = extent(box for _, box in doubts).grown(em / 4)
        letters, printed, bare = render([stencil, *views], window, _PIXELS_PER_EM / em)
        worst = None
        for run, box in doubts:
            halo = _text(run).halo if legible(_text(run).colour, _text(run).halo or _text(run).colour) else None
            pairs = [(printed[at], halo or bare[at]) for at in letters.grid(box, 14) if letters[at][0] < 16]
            letter = _Letter(run, box, [pair for pair in pairs if not legible(*pair)], len(pairs))
            if len(letter.colours) > max(_DAMAGED * len(pairs), 1):
                if letter.is_gone or self._cause(letter):
                    return letter
                worst = worst or letter
        return worst

    def _cause(self, letter: _Letter) -> str:
        """`clip` or `cover`, or nothing where only its colour is at fault."""
        run, box = letter.run, letter.box
        if sum(not differs(*pair) for pair in letter.colours) <= _DAMAGED * letter.pixels and not _text(run).halo:
            return ""
        if run.setting.lets_through(box) is not Cover.ALL:
            return "clip"
        if not any(other.touches(box) for other in self.above):
            return ""
        ink = _text(run).colour
        overprinted = sum(differs(printed, ink) for printed, _ in letter.colours) > len(letter.colours) / 2
        good_ground = Ground.of(self.scene, self.below, self.mark.box).suits(ink, LEGIBLE, box)
        return "cover" if overprinted or good_ground else ""

    def _explained(self, letter: _Letter) -> Finding:
        run, cause = letter.run, self._cause(letter)
        text = _sample(run)
        if cause == "clip":
            message = msg("the text '{text}' is cut off by its group's clip", text=text)
            return self._hidden(run, message, msg("enlarge `clip`, or shorten the text"))
        if cause:
            message = msg("the text '{text}' is covered, at least in part, by what is drawn after it", text=text)
            return self._hidden(run, message, msg("move one of the two, or put the text later in `elements`"))
        hint = msg(
            "give it another `color`, or keep it on its ground; it needs a contrast of {least} to 1", least=LEGIBLE
        )
        if letter.is_gone and run.setting.opacity > _FADED and not self._is_ornament(run):
            message = msg("the text '{text}' is too like what is behind it to be read, at least in part", text=text)
            return Finding("unseen", message, hint, self.mark)
        return Finding(
            "faint", msg("the text '{text}' is hard to read on what is behind it", text=text), hint, self.mark
        )

    def _hidden(self, run: Paint, message: str, hint: str) -> Finding:
        return Finding("stray" if self._is_ornament(run) else "covered", message, hint, self.mark)

    def _is_ornament(self, run: Paint) -> bool:
        """Signs that every card gets are no words to lose."""
        return not self.mark.origin.field and not any(map(str.isalnum, _text(run).string))


def _text(run: Paint) -> Text:
    assert isinstance(run.item, Text)
    return run.item


def _runs(mark: Mark) -> list[Paint]:
    """Its own words, and not those on a small card among them."""
    runs = [part for part in mark.parts if isinstance(part, Paint) and isinstance(part.item, Text)]
    return [run for run in runs if _text(run).string.strip() and not _text(run).hidden]


def _em(run: Paint) -> float:
    return _text(run).size * PT * run.setting.matrix.zoom


def _letters(run: Paint) -> list[Box]:
    return [run.setting.matrix.box(box) for box in _text(run).ink_boxes()]


def _is_ground_for(run: Paint, other: Paint) -> bool:
    """As a heart is for the number on it, or a large initial for a line of text."""
    if not legible(_text(run).colour, _text(other).colour):
        return False
    return _em(run) > 2 * _em(other) or not any(map(str.isalnum, _text(run).string))


def _sample(run: Paint) -> str:
    return _text(run).string.strip()[:20]
