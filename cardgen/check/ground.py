"""Whether an ink can be told from what lies in a box, by bounds on its tones that are cheap to ask of."""

from collections.abc import Iterator, Sequence

from cardgen.check.marks import Cover, Layer, Mark, flat, is_opaque
from cardgen.check.scene import FlatScene, RenderedArea, Scenes, stacked
from cardgen.model.frame import BLACK, WHITE, Colour, Raster
from cardgen.model.gradient import Gradient
from cardgen.model.units import Box, Size
from cardgen.picture.pixels import extremes

# No colour in an area is less in red, green or blue than the first, or more than the second.
Bounds = tuple[Colour, Colour]
Paper = Colour | Gradient
# As ratios of luminance, which is WCAG's measure. White on orange is legible, #ccc on white is only faint, and yellow
# on white is lost.
LEGIBLE, _VISIBLE = 1.8, 1.35
# A shape needs only to differ from its ground, by this much in red, green or blue.
NOTICEABLE = 20
# Red on green shows by its hue alone.
_OTHER_HUE = 150
_LINEAR = [level / 255 / 12.92 if level < 11 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in range(256)]
_SHARES = 0.2126, 0.7152, 0.0722
# Each band's part of the luminance, of 255. The three never add up to more.
_PARTS = [bytes([round(255 * share * light) for light in _LINEAR]) for share in _SHARES]
_ROUNDING = 1.5
_MOST_BOUNDS = 32
# A drawing with more layers on a box is quicker to render than to ask about each letter.
_MOST_LAYERS = 24


def _luminance(colour: Colour) -> float:
    return _SHARES[0] * _LINEAR[colour[0]] + _SHARES[1] * _LINEAR[colour[1]] + _SHARES[2] * _LINEAR[colour[2]]


def contrast(one: Colour, other: Colour) -> float:
    """From 1 for equal luminance, to 21 for black on white."""
    ratio = (_luminance(one) + 0.05) / (_luminance(other) + 0.05)
    return max(ratio, 1 / ratio)


def _least_contrast(ink: Colour, darkest: float, lightest: float) -> float:
    own = _luminance(ink) + 0.05
    return max(own / (lightest + 0.05), (darkest + 0.05) / own)


def legible(ink: Colour, ground: Colour) -> bool:
    return contrast(ink, ground) >= LEGIBLE


def visible(ink: Colour, ground: Colour) -> bool:
    return contrast(ink, ground) >= _VISIBLE or abs(ink[0] - ink[1] - ground[0] + ground[1]) >= _OTHER_HUE


def differs(one: Colour, other: Colour, by: int = NOTICEABLE) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2])) >= by


class Ground:
    """What lies in a `box` once some marks are drawn. It answers for that box, or for any part of it."""

    def __init__(self, known: Scenes, size: Size, background: Paper | None, marks: Sequence[Mark], box: Box) -> None:
        self.box = box
        self._known, self._size, self._paper = known, size, background or WHITE
        # Those that show, since nothing under a solid layer matters.
        self._marks: list[Mark] = []
        self._is_sealed = False
        for mark in reversed(marks):
            if layers := mark.layers(box):
                self._marks.insert(0, mark)
                if any(layer.is_solid for layer in layers):
                    self._is_sealed, self._paper = True, WHITE
                    break
        self._rich = [index for index, mark in enumerate(self._marks) if _is_rich(mark, box)]
        # Whether pixels can tell more than geometry.
        self._is_intricate = bool(self._rich) or not flat(self._paper)

    @staticmethod
    def of(scene: FlatScene, marks: tuple[Mark, ...], box: Box) -> "Ground":
        return scene.known.recall(Ground, scene.known, scene.frame.size, scene.frame.background, marks, box)

    def suits(self, ink: Colour, least: float, part: Box | None = None, hairline: float = 0) -> bool:
        """Whether an ink surely has this contrast all over, but for lines up to a `hairline`. False leaves a doubt."""
        if part is None:
            return self._known.recall(self.suits, ink, least, self.box, hairline)
        if part is self.box or not self._is_intricate:
            bounds = self._bounds(part, hairline)
            if all(_least_contrast(ink, _luminance(dark), _luminance(light)) >= least for dark, light in bounds):
                return True
        for papers, marks in self._stacks():
            facts = self._known, self._size, papers, marks, self.box, part
            tones = self._known.recall(_tones, *facts) if part is self.box else _tones(*facts)
            if _least_contrast(ink, *tones) >= least:
                return True
        return False

    def matches(self, ink: Colour, by: int = NOTICEABLE) -> bool:
        """Whether all of it has nearly this colour."""
        if not any(differs(ink, colour, by) for bounds in self._bounds(self.box, 0) for colour in bounds):
            return True
        if not self._is_intricate or self.suits(ink, 1.5):
            return False
        lows, highs = zip(*map(extremes, self.rendered().part(self.box).colour_bands()), strict=True)
        return not differs(ink, lows, by) and not differs(ink, highs, by)

    def is_clear(self, opacity: float, part: Box | None, hairline: float) -> bool:
        """Whether these marks, drawn over something, veil it by no more than this."""
        if part is None:
            return self._known.recall(self.is_clear, opacity, self.box, hairline)
        if part is self.box or not self._is_intricate:
            through = 1.0
            for layer in self._layers(part, hairline):
                through *= 1 - layer.opacity
            if through >= 1 - opacity:
                return True
        if not self._is_intricate or self._is_sealed:
            return False
        on_black, on_white = (self.rendered(paper).part(part).data for paper in (BLACK, WHITE))
        return extremes(on_black)[1] + 255 - extremes(on_white)[0] <= 255 * opacity

    def rendered(self, paper: Paper | None = None) -> RenderedArea:
        return self._known.rendered(stacked(self._size, paper or self._paper, self._marks), self.box)

    @property
    def is_own_art(self) -> bool:
        """Whether a bitmap that the card chose lies under it all."""
        under = (layer.ink for mark in self._marks if mark.origin.field for layer in mark.layers(self.box))
        return any(isinstance(ink, Raster) and not ink.alpha for ink in under)

    def _layers(self, box: Box, hairline: float) -> Iterator[Layer]:
        """From the top down, as far as a solid one."""
        for mark in reversed(self._marks):
            for layer in reversed(mark.layers(box)):
                if layer.width > hairline:
                    yield layer
                if layer.is_solid:
                    return

    def _bounds(self, box: Box, hairline: float) -> set[Bounds]:
        darkest, lightest = _bounds_of(self._paper)
        found = {(darkest, lightest if is_opaque(self._paper) else WHITE)}
        for cover, ink, opacity, _ in reversed(list(self._layers(box, hairline))):
            dark, light = _bounds_of(ink)
            painted = {(_blend(dark, low, opacity), _blend(light, high, opacity)) for low, high in found}
            found = painted if cover is Cover.ALL and is_opaque(ink) else found | painted
            # Where it is clear in part, anything between it and what lies under it may show.
            if not is_opaque(ink) or len(found) > _MOST_BOUNDS:
                found = {_hull([colour for bounds in found for colour in bounds])}
        return found

    def _stacks(self) -> Iterator[tuple[tuple[Paper, ...], tuple[Mark, ...]]]:
        """A frame that many cards share is tried first, over black and over white in place of each card's own art."""
        if len(self._rich) > 1 and self._marks[self._rich[-1]].box.holds(self.box):
            yield (BLACK, WHITE), tuple(self._marks[self._rich[-1] :])
        if self._is_intricate:
            yield (self._paper,), tuple(self._marks)


def _is_rich(mark: Mark, box: Box) -> bool:
    layers = mark.layers(box)
    return not mark.is_text and (len(layers) > _MOST_LAYERS or not all(layer.colour for layer in layers))


def _tones(
    known: Scenes, size: Size, papers: Sequence[Paper], marks: Sequence[Mark], box: Box, part: Box
) -> tuple[float, float]:
    """The least and the most luminance. A band is added to the next as one very long number."""
    levels: list[int] = []
    for paper in papers:
        bands = known.rendered(stacked(size, paper, marks), box).part(part).colour_bands()
        total = sum(int.from_bytes(band.translate(share)) for band, share in zip(bands, _PARTS, strict=True))
        levels += extremes(total.to_bytes(len(bands[0])))
    return max(min(levels) - _ROUNDING, 0) / 255, min(max(levels) + _ROUNDING, 255) / 255


def _bounds_of(ink: Colour | Gradient | Raster) -> Bounds:
    if isinstance(ink, Gradient):
        return _hull([stop.colour for stop in ink.stops])
    return (BLACK, WHITE) if isinstance(ink, Raster) else (ink, ink)


def _hull(colours: Sequence[Colour]) -> Bounds:
    reds, greens, blues = zip(*colours, strict=True)
    return (min(reds), min(greens), min(blues)), (max(reds), max(greens), max(blues))


def _blend(ink: Colour, ground: Colour, opacity: float) -> Colour:
    if opacity == 1:
        return ink
    red, green, blue = (round(top * opacity + under * (1 - opacity)) for top, under in zip(ink, ground, strict=True))
    return red, green, blue
