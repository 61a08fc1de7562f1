"""What lies in a box once some marks are drawn, as bounds on its tones that are cheap to ask of again and again."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from cardgen.check.contrast import NOTICEABLE, Tones, blend, differs, luminance, tones_of
from cardgen.check.marks import Layer, Mark, flat
from cardgen.check.regions import Cover
from cardgen.check.rendering import stacked
from cardgen.check.scene import FlatScene, Scenes
from cardgen.model.frame import BLACK, WHITE, Colour, Raster
from cardgen.model.gradient import Gradient
from cardgen.model.units import Box, Size
from cardgen.picture.pixels import Pixels, extremes

# No colour in an area is less in red, green or blue than the first, or more than the second.
Bounds = tuple[Colour, Colour]
Paper = Colour | Gradient
_MOST_BOUNDS = 32
# A drawing with more layers on a box is quicker to render than to ask about each letter.
_MOST_LAYERS = 24


class Ground:
    """It answers for its own `box`, or for any part of that."""

    def __init__(
        self, known: Scenes, size: Size, background: Colour | Gradient | None, marks: Sequence[Mark], box: Box
    ) -> None:
        self.box = box
        self._known, self._size, self._paper = known, size, background or WHITE
        # Those that show, since nothing under a solid layer matters.
        self.marks: list[Mark] = []
        self._is_sealed = False
        for mark in reversed(marks):
            if layers := mark.layers(box):
                self.marks.insert(0, mark)
                if any(layer.is_solid for layer in layers):
                    self._is_sealed = True
                    break

    @staticmethod
    def of(scene: FlatScene, marks: tuple[Mark, ...], box: Box) -> "Ground":
        return scene.known.recall(Ground, scene.known, scene.frame.size, scene.frame.background, marks, box)

    def suits(self, ink: Colour, least: float, part: Box | None = None, hairline: float = 0) -> bool:
        """Whether an ink surely has this contrast all over, but for lines up to a `hairline`. False leaves a doubt."""
        if part is None:
            return self._known.recall(self.suits, ink, least, self.box, hairline)
        if part is self.box or not self._is_intricate:
            bounds = self._bounds(part, hairline)
            if all(Tones(luminance(dark), luminance(light)).contrast(ink) >= least for dark, light in bounds):
                return True
        for papers, marks in self._stacks():
            facts = self._known, self._size, papers, marks, self.box, part
            tones = self._known.recall(_tones, *facts) if part is self.box else _tones(*facts)
            if tones.contrast(ink) >= least:
                return True
        return False

    def matches(self, ink: Colour, by: int = NOTICEABLE) -> bool:
        """Whether all of it has nearly this colour."""
        if not any(differs(ink, colour, by) for bounds in self._bounds(self.box) for colour in bounds):
            return True
        if not self._is_intricate or self.suits(ink, 1.5):
            return False
        lows, highs = zip(*map(extremes, self._pixels(self._lowest, self.box).colour_bands()), strict=True)
        return not differs(ink, lows, by) and not differs(ink, highs, by)

    def is_clear(self, opacity: float, part: Box | None = None, hairline: float = 0) -> bool:
        """Whether these marks, drawn over something, veil it by no more than this."""
        if part is None:
            return self._known.recall(self.is_clear, opacity, self.box, hairline)
        through = 1.0
        if part is self.box or not self._is_intricate:
            for layer in self._layers(part, hairline):
                through *= 1 - layer.opacity
            if through >= 1 - opacity:
                return True
        if not self._is_intricate or self._is_sealed:
            return False
        on_black, on_white = (self._pixels(paper, part).data for paper in (BLACK, WHITE))
        return extremes(on_black)[1] + 255 - extremes(on_white)[0] <= 255 * opacity

    @property
    def is_own_art(self) -> bool:
        """Whether a bitmap that the card chose lies under it all."""
        under = (layer.ink for mark in self.marks if mark.origin.field for layer in mark.layers(self.box))
        return any(isinstance(ink, Raster) and not ink.alpha for ink in under)

    def _layers(self, box: Box, hairline: float) -> Iterator[Layer]:
        """From the top down, as far as a solid one."""
        for mark in reversed(self.marks):
            for layer in reversed(mark.layers(box)):
                if layer.width > hairline:
                    yield layer
                if layer.is_solid:
                    return

    @cached_property
    def _is_intricate(self) -> bool:
        """Whether pixels can tell more than geometry."""
        return any(map(self._is_rich, self.marks)) or not (self._is_sealed or flat(self._paper))

    def _is_rich(self, mark: Mark) -> bool:
        layers = mark.layers(self.box)
        return not mark.is_text and (len(layers) > _MOST_LAYERS or not all(layer.colour for layer in layers))

    def _bounds(self, box: Box, hairline: float = 0) -> set[Bounds]:
        found = {_bounds_of(self._paper)}
        if isinstance(self._paper, Gradient) and not self._paper.opaque:
            found = {(_bounds_of(self._paper)[0], WHITE)}
        for layer in reversed(list(self._layers(box, hairline))):
            dark, light = _bounds_of(layer.ink)
            painted = {(blend(dark, low, layer.opacity), blend(light, high, layer.opacity)) for low, high in found}
            # Where it is clear in part, anything between it and what lies under it may show.
            if not layer._replace(cover=Cover.ALL, opacity=1).is_solid:
                found = {_hull(found | painted)}
            else:
                found = painted if layer.cover is Cover.ALL else found | painted
            if len(found) > _MOST_BOUNDS:
                found = {_hull(found)}
        return found

    def _stacks(self) -> Iterator[tuple[tuple[Paper, ...], tuple[Mark, ...]]]:
        """A frame that many cards share is tried first, over black and over white in place of each card's own art."""
        if not self._is_intricate:
            return
        rich = [index for index, mark in enumerate(self.marks) if self._is_rich(mark)]
        if len(rich) > 1 and self.marks[rich[-1]].box.holds(self.box):
            yield (BLACK, WHITE), tuple(self.marks[rich[-1] :])
        yield (self._lowest,), tuple(self.marks)

    @property
    def _lowest(self) -> Paper:
        return WHITE if self._is_sealed else self._paper

    def _pixels(self, paper: Paper, part: Box) -> Pixels:
        return self._known.rendered(stacked(self._size, paper, self.marks), self.box).part(part)


def _tones(known: Scenes, size: Size, papers: Sequence[Paper], marks: Sequence[Mark], box: Box, part: Box) -> Tones:
    """`papers` go from dark to light."""
    tones = [tones_of(known.rendered(stacked(size, paper, marks), box).part(part)) for paper in papers]
    return Tones(tones[0].darkest, tones[-1].lightest)


def _bounds_of(ink: Colour | Gradient | Raster) -> Bounds:
    if isinstance(ink, Gradient):
        return _hull({(stop.colour, stop.colour) for stop in ink.stops})
    if isinstance(ink, Raster):
        return BLACK, WHITE
    return ink, ink


def _hull(several: set[Bounds]) -> Bounds:
    reds, greens, blues = zip(*(colour for bounds in several for colour in bounds), strict=True)
    return (min(reds), min(greens), min(blues)), (max(reds), max(greens), max(blues))
