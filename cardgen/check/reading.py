"""Text can be read: nothing later covers it, no clip cuts it, and it stands out from what is really behind it."""

import math
from collections.abc import Iterator, Sequence
from copy import copy

from cardgen.check.ground import LEGIBLE, Ground, contrast, differs, legible, visible
from cardgen.check.marks import Cover, Mark, TextPaint, flat, inks_of, shared_area
from cardgen.check.scene import Finding, FlatScene, render, stacked
from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Text
from cardgen.model.geometry import extent
from cardgen.model.units import Box
from cardgen.runtime.messages import Message, msg

# A character that has lost the first share of its ink may be misread. With the second it is gone.
_DAMAGED, _GONE = 0.3, 0.5
# What only grazes this share of a letter's box, along its edge, takes too little of its ink to matter.
_RIM = 0.05
_PIXELS_PER_EM = 40
_SAMPLES_ACROSS = 14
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
_Letters = list[tuple[TextPaint, Box]]
_Pairs = list[tuple[Colour, Colour]]


def check_reading(scene: FlatScene, *, alone: bool = False) -> Iterator[Finding]:
    """What is proved of a text's whole box serves every card. A figure stands `alone`, so only its words matter."""
    for index, mark in enumerate(scene.marks):
        if mark.is_text and (finding := _Text(scene, index, mark.ink_box if alone else mark.box).finding()):
            yield finding


def suits_any_words(scene: FlatScene) -> bool:
    """Whether it has texts, and each has a box that is clear all over, with nothing else drawn into it afterwards."""
    texts = [_Text(scene, index, mark.box) for index, mark in enumerate(scene.marks) if mark.is_text]
    return bool(texts) and all(not text.above and text.mark.runs and text.has_clear_box() for text in texts)


class _Text:
    def __init__(self, scene: FlatScene, index: int, box: Box) -> None:
        self.scene, self.box = scene, box
        self.mark = mark = scene.marks[index]
        below, self.above = scene.around(box, index, index)
        self.below = tuple([other for other in below if not (other.is_text and _is_double(other, mark))])

    @property
    def ground(self) -> Ground:
        return Ground.of(self.scene, self.below, self.box)

    def finding(self) -> Finding | None:
        """Its whole box is asked about first, then each run, then each letter."""
        if self.has_clear_box():
            return None
        runs = [run for run in self.mark.runs if not self._is_clear(run, run.box) and not self._is_shadow(run)]
        if not runs or self._is_decoration(runs):
            return None
        letters = ((run, box) for run in runs for box in run.letters)
        doubts = [(run, box) for run, box in letters if not self._is_clear(run, box.grown(-_RIM * min(box.size)))]
        return (self._collision(doubts) or self._by_pixels(doubts)) if doubts else None

    def has_clear_box(self) -> bool:
        runs = self.mark.runs
        looks = {(run.item.colour, run.item.halo, run.setting.opacity, run.setting.clips): run for run in runs}
        return all(self._is_clear(run) for run in looks.values())

    def _is_clear(self, run: TextPaint, part: Box | None = None) -> bool:
        """Whether the run can surely be read anywhere in a part of the box, or in all of it."""
        if run.setting.opacity < 1 or run.setting.lets_through(part or self.box) is not Cover.ALL:
            return False
        least, hairline, text = LEGIBLE, _HAIRLINE * run.em, run.item
        if self.above:
            cover = Ground.of(self.scene, self.above, self.box)
            least = next((needed for veil, needed in _VEILS if cover.is_clear(veil, part, hairline)), 0)
        if not least or (text.halo and contrast(text.colour, text.halo) >= least):
            return bool(least)
        return self.ground.suits(text.colour, least, part, hairline)

    def _is_shadow(self, run: TextPaint) -> bool:
        """The same words drawn again in nearly the same place make this run their shadow or outline."""
        own, reach = self.mark.runs, max(run.em / 4, 1)
        later = own[own.index(run) + 1 :] + _runs(self.above)
        twins = (other for other in later if other.item.string == run.item.string)
        return any(max(abs(twin.box.x - run.box.x), abs(twin.box.y - run.box.y)) < reach for twin in twins)

    def _is_decoration(self, runs: Sequence[TextPaint]) -> bool:
        """Wallpaper, or a watermark: pale type that is very large, or has other type across it."""
        mark, opacity, em = self.mark, self.mark.setting.opacity, min(run.em for run in runs)
        inks = {run.item.colour for run in runs}
        if not opacity or any(self.ground.matches(ink, by=5) for ink in inks):
            return not opacity
        if not mark.origin.field and self.scene.times_said[mark.origin.place, mark.words] > _FEW:
            return True
        across = [run.em for run in _runs(self.below + self.above) if run.box.meets(mark.ink_box)]
        is_larger = any(em > 1.5 * other for other in across)
        if opacity <= _FADED:
            return em >= _LARGE or is_larger or (bool(across) and opacity <= _FADED / 2)
        # With nothing across it, it may be the card's main figure. Black or white is then no choice of a tint.
        is_huge_tint = em >= 2 * _LARGE and not inks & {BLACK, WHITE} and not self._is_overlaid(mark.ink_box)
        is_readable = (self.ground.suits(run.item.colour, LEGIBLE, run.box) for run in runs)
        return (is_larger or is_huge_tint) and not any(is_readable)

    def _is_overlaid(self, box: Box) -> bool:
        return any(other.layers(box) for other in self.above)

    def _collision(self, doubts: _Letters) -> Finding | None:
        """Two texts in one place lose little ink, and still neither can be read."""
        others = _runs([other for other in self.above if other.setting.opacity > _FADED])
        for run, letter in doubts:
            for other in others:
                if not letter.meets(other.box) or _may_nest(run, other):
                    continue
                if sum(shared_area(letter, box) for box in other.letters) > _DAMAGED * letter.width * letter.height > 0:
                    message = msg("the text '{text}' has '{other}' printed over it", other=_sample(other))
                    return self._hidden(run, message, msg("move one of the two boxes, or shorten the text"))
        return None

    def _by_pixels(self, doubts: _Letters) -> Finding | None:
        faint = None
        for run, box, pairs in self._inked_pixels(doubts):
            lost = [pair for pair in pairs if not legible(*pair)]
            if len(lost) <= max(_DAMAGED * len(pairs), 1):
                continue
            if sum(not differs(*pair) for pair in lost) > _DAMAGED * len(pairs) and (cut := self._cut(run, box, lost)):
                return cut
            # A comma on a speck of its own colour is not gone.
            if sum(not visible(*pair) for pair in lost) > _GONE * len(pairs) and max(box.size) > 0.4 * run.em:
                return self._too_alike(run, is_gone=True)
            faint = faint or run
        return self._too_alike(faint, is_gone=False) if faint else None

    def _inked_pixels(self, doubts: _Letters) -> Iterator[tuple[TextPaint, Box, _Pairs]]:
        """Each letter, with the colours where its ink should be: as they print, and without the text."""
        runs, mark = list(dict.fromkeys(run for run, _ in doubts)), self.mark
        em = min(run.em for run in runs)
        if em < 0.1:
            return
        size, background = self.scene.frame.size, self.scene.frame.background
        views = [Frame(size, [Group((run.item._replace(colour=BLACK),), run.setting.matrix) for run in runs])]
        # Bare words print in their own ink on their ground, which on a picture is already rendered.
        if self.above or _effects(mark) or any(run.setting.opacity < 1 or run.setting.clips for run in runs):
            wordless = copy(mark)
            wordless.group = _without_letters(mark.group)
            views += [stacked(size, background, [*self.below, own, *self.above]) for own in (mark, wordless)]
        stencil, *faces = render(views, extent(box for _, box in doubts).grown(em / 4), _PIXELS_PER_EM / em)
        bare = faces[1] if faces else self.ground.rendered()
        for run, box in doubts:
            letter, under = stencil.colours(box, _SAMPLES_ACROSS), bare.colours(box, _SAMPLES_ACROSS)
            printed = faces[0].colours(box, _SAMPLES_ACROSS) if faces else [run.item.colour] * len(letter)
            yield run, box, [(printed[at], under[at]) for at, colour in enumerate(letter) if colour[0] < 16]

    def _cut(self, run: TextPaint, letter: Box, lost: _Pairs) -> Finding | None:
        """A letter that leaves no trace in places is cut off or covered, unless only its colour is at fault."""
        if run.setting.lets_through(letter) is not Cover.ALL:
            message = msg("the text '{text}' is cut off by its group's clip")
            return self._hidden(run, message, msg("enlarge `clip`, or shorten the text"))
        if not self._is_overlaid(letter):
            return None
        ink = run.item.colour
        is_overprinted = sum(differs(printed, ink) for printed, _ in lost) > len(lost) / 2
        if not (is_overprinted or self.ground.suits(ink, LEGIBLE, letter) or legible(ink, run.item.halo or ink)):
            return None
        message = msg("the text '{text}' is covered, at least in part, by what is drawn after it")
        return self._hidden(run, message, msg("move one of the two, or put the text later in `elements`"))

    def _too_alike(self, run: TextPaint, *, is_gone: bool) -> Finding:
        hint = msg("give it another `color`, or keep it on its ground; it needs a contrast of {least} to 1")
        hint = hint.given(least=LEGIBLE)
        has_shadow = any(
            legible(run.item.colour, flat(ink) or run.item.colour) for ink in set(inks_of(_effects(self.mark)))
        )
        if is_gone and run.setting.opacity > _FADED and not has_shadow and not self._is_ornament(run):
            message = msg("the text '{text}' is too like what is behind it to be read, at least in part")
            return Finding("unseen", message.given(text=_sample(run)), hint, self.mark)
        message = msg("the text '{text}' is hard to read on what is behind it")
        return Finding("faint", message.given(text=_sample(run)), hint, self.mark)

    def _hidden(self, run: TextPaint, message: Message, hint: str) -> Finding:
        code = "stray" if self._is_ornament(run) else "covered"
        return Finding(code, message.given(text=_sample(run)), hint, self.mark)

    def _is_ornament(self, run: TextPaint) -> bool:
        """Signs that every card gets are no words to lose."""
        return not self.mark.origin.field and _is_signs(run)


def _runs(marks: Sequence[Mark]) -> list[TextPaint]:
    return [run for mark in marks if mark.is_text for run in mark.runs]


def _effects(mark: Mark) -> list[Item]:
    """Its outline and its shadow, which are frames of a kind of their own."""
    return [part.item for part in mark.parts if isinstance(part.item, Frame) and type(part.item) is not Frame]


def _is_double(one: Mark, other: Mark) -> bool:
    """The same words in the same colours and nearly the same place only make each other bolder."""
    if one.words != other.words or math.dist(one.ink_box, other.ink_box) > 0.5:
        return False
    return {run.item.colour for run in one.runs} == {run.item.colour for run in other.runs}


def _without_letters(group: Group) -> Group:
    """Its outline stays, and is what its letters are read against."""
    items: list[Item] = []
    for item in group.items:
        if not isinstance(item, Text):
            items.append(_without_letters(item) if isinstance(item, Group) else item)
        elif item.halo:
            items.append(item._replace(colour=item.halo))
    return group._replace(items=tuple(items))


def _may_nest(one: TextPaint, other: TextPaint) -> bool:
    """As a number does in a heart, or a line of text in a large initial. Only pixels can tell if they clash."""
    return max(one.em, other.em) > 2 * min(one.em, other.em) or _is_signs(one) or _is_signs(other)


def _is_signs(run: TextPaint) -> bool:
    return not any(map(str.isalnum, run.item.string))


def _sample(run: TextPaint) -> str:
    return run.item.string.strip()[:20]
