"""Text can be read: nothing later covers it, no clip cuts it, and it stands out from what is really behind it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.check.contrast import LEGIBLE, contrast, differs, legible, visible
from cardgen.check.ground import Ground
from cardgen.check.marks import Finding, Inset, Mark, Paint, flat
from cardgen.check.regions import Cover, shared_area
from cardgen.check.rendering import render, stacked
from cardgen.check.scene import FlatScene
from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Shape, Text, leaves
from cardgen.model.geometry import extent
from cardgen.model.units import PT, Box
from cardgen.runtime.messages import msg

# A character that has lost the first share of its ink may be misread. With the second it is gone.
_DAMAGED, _GONE = 0.3, 0.5
_PIXELS_PER_EM = 40
# In ems. A line that is thinner than a letter's strokes takes nothing from it.
_HAIRLINE = 0.05
# How much may veil a text, and the contrast that it then needs so as to stay legible.
_VEILS = (0.05, LEGIBLE), (0.35, 4.5)
# Text of this opacity or less was faded on purpose.
_FADED = 0.5
# In mm, for type of about 28 pt.
_LARGE = 10
# An element that is drawn more often is a pattern.
_FEW = 3


def check_reading(scene: FlatScene) -> Iterator[Finding]:
    for index, mark in enumerate(scene.marks):
        if mark.is_text and (finding := _Text(scene, index).finding()):
            yield finding


def suits_any_words(scene: FlatScene) -> bool:
    """Whether it has texts, and each has a box that is clear all over, with nothing else drawn into it afterwards."""
    texts = [_Text(scene, index) for index, mark in enumerate(scene.marks) if mark.is_text]
    return bool(texts) and all(not text.above and _runs(text.mark) and text.has_clear_box() for text in texts)


class _Letter(NamedTuple):
    """A letter that is hard to read. `colours` has those of its lost pixels, as printed and without the text."""

    run: Paint
    box: Box
    colours: list[tuple[Colour, Colour]]
    pixels: int

    @property
    def is_gone(self) -> bool:
        """A comma on a speck of its own colour is not."""
        unseen = sum(not visible(*pair) for pair in self.colours)
        return unseen > _GONE * self.pixels and max(self.box.size) > 0.4 * _em(self.run)


class _Text:
    def __init__(self, scene: FlatScene, index: int) -> None:
        self.scene = scene
        self.mark = mark = scene.marks[index]
        below, self.above = scene.around(mark.box, index, index)
        self.below = tuple([other for other in below if not (other.is_text and _is_double(other, mark))])

    def finding(self) -> Finding | None:
        """Its whole box is asked about first, then each run, then each letter."""
        if self.has_clear_box():
            return None
        runs = [run for run in _runs(self.mark) if not self._is_clear(run, run.box) and not self._is_shadow(run)]
        if not runs or self._is_decoration(runs):
            return None
        doubts = [(run, box) for run in runs for box in _letters(run) if not self._is_clear(run, box)]
        if not doubts:
            return None
        if finding := self._collision(doubts):
            return finding
        letter = self._worst(doubts)
        return self._explained(letter) if letter else None

    def has_clear_box(self) -> bool:
        runs = _runs(self.mark)
        looks = {(_text(run).colour, _text(run).halo, run.setting.opacity, run.setting.clips): run for run in runs}
        return all(self._is_clear(run) for run in looks.values())

    def _is_clear(self, run: Paint, part: Box | None = None) -> bool:
        """Whether the run can surely be read anywhere in a part of the box, or in all of it."""
        box, setting = self.mark.box, run.setting
        if setting.opacity < 1 or (setting.clips and setting.lets_through(part or box) is not Cover.ALL):
            return False
        least, hairline = LEGIBLE, _HAIRLINE * _em(run)
        if self.above:
            cover = Ground.of(self.scene, self.above, box)
            least = next((needed for veil, needed in _VEILS if cover.is_clear(veil, part, hairline)), 0)
        text = _text(run)
        if not least or (text.halo and contrast(text.colour, text.halo) >= least):
            return bool(least)
        return Ground.of(self.scene, self.below, box).suits(text.colour, least, part, hairline)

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

    def _is_decoration(self, runs: Sequence[Paint]) -> bool:
        """Wallpaper, or a watermark: pale type that is very large, or has other type across it."""
        mark, opacity, em = self.mark, self.mark.setting.opacity, min(map(_em, runs))
        inks = {_text(run).colour for run in runs}
        ground = Ground.of(self.scene, self.below, mark.box)
        if not opacity or any(ground.matches(ink, by=5) for ink in inks):
            return not opacity
        if not mark.origin.field and self.scene.times_said[mark.origin.place, mark.words] > _FEW:
            return True
        others = [run for other in (*self.below, *self.above) if other.is_text for run in _runs(other)]
        across = [_em(run) for run in others if run.box.meets(mark.ink_box)]
        if opacity <= _FADED:
            return em >= _LARGE or any(opacity <= _FADED / 2 or em > 1.5 * other for other in across)
        if any(ground.suits(_text(run).colour, LEGIBLE, run.box) for run in runs):
            return False
        if any(em > 1.5 * other for other in across):
            return True
        # With nothing across it, it may be the card's main figure. Black or white is then no choice of a tint.
        is_alone = not any(other.touches(mark.ink_box) for other in self.above)
        return em >= 2 * _LARGE and is_alone and not inks & {BLACK, WHITE}

    def _collision(self, doubts: Sequence[tuple[Paint, Box]]) -> Finding | None:
        """Two texts in one place lose little ink, and still neither can be read."""
        others = [
            run for other in self.above if other.is_text and other.setting.opacity > _FADED for run in _runs(other)
        ]
        for run, letter in doubts:
            for other in others:
                if not letter.meets(other.box) or _may_nest(run, other):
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
        wordless = Mark(_without_letters(self.mark.group), self.mark.origin, self.mark.nesting)
        views = [stacked(size, background, [*self.below, own, *self.above]) for own in (self.mark, wordless)]
        window = extent(box for _, box in doubts).grown(em / 4)
        letters, printed, bare = render([stencil, *views], window, _PIXELS_PER_EM / em)
        worst = None
        for run, box in doubts:
            pairs = [(printed[at], bare[at]) for at in letters.grid(box, 14) if letters[at][0] < 16]
            letter = _Letter(run, box, [pair for pair in pairs if not legible(*pair)], len(pairs))
            if len(letter.colours) > max(_DAMAGED * len(pairs), 1):
                if letter.is_gone or self._cause(letter):
                    return letter
                worst = worst or letter
        return worst

    def _cause(self, letter: _Letter) -> str:
        """`clip` or `cover`, or nothing where only its colour is at fault."""
        run, box = letter.run, letter.box
        if sum(not differs(*pair) for pair in letter.colours) <= _DAMAGED * letter.pixels:
            return ""
        if run.setting.lets_through(box) is not Cover.ALL:
            return "clip"
        if not any(other.touches(box) for other in self.above):
            return ""
        ink = _text(run).colour
        overprinted = sum(differs(printed, ink) for printed, _ in letter.colours) > len(letter.colours) / 2
        good_ground = Ground.of(self.scene, self.below, self.mark.box).suits(ink, LEGIBLE, box)
        return "cover" if overprinted or good_ground or legible(ink, _text(run).halo or ink) else ""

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
        has_shadow = any(legible(_text(run).colour, ink) for ink in _effect_inks(self.mark))
        if letter.is_gone and run.setting.opacity > _FADED and not has_shadow and not self._is_ornament(run):
            message = msg("the text '{text}' is too like what is behind it to be read, at least in part", text=text)
            return Finding("unseen", message, hint, self.mark)
        return Finding(
            "faint", msg("the text '{text}' is hard to read on what is behind it", text=text), hint, self.mark
        )

    def _hidden(self, run: Paint, message: str, hint: str) -> Finding:
        return Finding("stray" if self._is_ornament(run) else "covered", message, hint, self.mark)

    def _is_ornament(self, run: Paint) -> bool:
        """Signs that every card gets are no words to lose."""
        return not self.mark.origin.field and _is_signs(run)


def _text(run: Paint) -> Text:
    assert isinstance(run.item, Text)
    return run.item


def _runs(mark: Mark) -> list[Paint]:
    """Its own words, and not those on a small card among them."""
    runs = [part for part in mark.parts if isinstance(part, Paint) and isinstance(part.item, Text)]
    return [run for run in runs if _text(run).string.strip() and not _text(run).hidden]


def _is_double(one: Mark, other: Mark) -> bool:
    """The same words in the same colours and nearly the same place only make each other bolder."""
    if one.words != other.words or math.dist(one.ink_box, other.ink_box) > 0.5:
        return False
    return {_text(run).colour for run in _runs(one)} == {_text(run).colour for run in _runs(other)}


def _effect_inks(mark: Mark) -> Iterator[Colour]:
    """Those of its outline and shadow."""
    for part in mark.parts:
        if isinstance(part, Inset) and not part.is_picture:
            for item, _ in leaves([part.frame]):
                if isinstance(item, Shape) and (ink := flat(item.fill)):
                    yield ink
                    break


def _without_letters(group: Group) -> Group:
    """Its outline stays, and is what its letters are read against."""
    items: list[Item] = []
    for item in group.items:
        if not isinstance(item, Text):
            items.append(_without_letters(item) if isinstance(item, Group) else item)
        elif item.halo:
            items.append(item._replace(colour=item.halo))
    return group._replace(items=tuple(items))


def _em(run: Paint) -> float:
    return _text(run).size * PT * run.setting.matrix.zoom


def _letters(run: Paint) -> list[Box]:
    return [run.setting.matrix.box(box) for box in _text(run).ink_boxes()]


def _may_nest(one: Paint, other: Paint) -> bool:
    """As a number does in a heart, or a line of text in a large initial. Only pixels can tell if they clash."""
    small, large = sorted((_em(one), _em(other)))
    return large > 2 * small or _is_signs(one) or _is_signs(other)


def _is_signs(run: Paint) -> bool:
    return not any(map(str.isalnum, _text(run).string))


def _sample(run: Paint) -> str:
    return _text(run).string.strip()[:20]
