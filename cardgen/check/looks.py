"""Names for how marks look, such that two are equal where a reader would take them for the same."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable

from cardgen.check.marks import Mark
from cardgen.check.rendering import render
from cardgen.model.frame import Frame, Group, Picture, leaves
from cardgen.model.geometry import Matrix
from cardgen.picture.pixels import excess, extremes, mean

_PIXELS_ACROSS = 64
# In levels of 255. A duplicator keeps no tones, and a bitmap's tones in one ink span less than this.
_LIKE_TONES = 70
# Pictures whose mean tones are further apart are not compared.
_LIKE_MEANS = 0.25
_NEAREST = 100
_NEARLY_WHITE = 240


class Looks:
    """Vectors are compared as they are drawn. Bitmaps, which differ in every pixel, are compared by eye."""

    def __init__(self) -> None:
        self._of_mark: dict[Mark, Hashable] = {}
        self._of_group: dict[tuple[Group, Matrix], Hashable] = {}
        self._of_icon: dict[Frame, Hashable] = {}
        self._showing: dict[Mark, bool] = {}
        # Each distinct bitmap so far, in order of its mean tone.
        self._means: list[float] = []
        self._thumbnails: list[bytes] = []

    def in_colour(self, mark: Mark) -> Hashable:
        return Frame(mark.box.size, [Group((mark.group,), mark.setting.matrix, opacity=mark.setting.opacity)])

    def in_one_ink(self, mark: Mark) -> Hashable:
        if mark not in self._of_mark:
            key = mark.group, mark.setting.matrix
            if key not in self._of_group:
                self._of_group[key] = self._look(mark)
            self._of_mark[mark] = self._of_group[key]
        return self._of_mark[mark]

    def of_icon(self, icon: Frame) -> Hashable:
        """For one that is in one ink already."""
        if icon not in self._of_icon:
            self._of_icon[icon] = icon
            if any(isinstance(item, Picture) for item, _ in leaves(icon.items)):
                (proof,) = render([icon], icon.box, _PIXELS_ACROSS / max(icon.size))
                self._of_icon[icon] = self._first_like(proof.pixels.grey())
        return self._of_icon[icon]

    def shows(self, mark: Mark) -> bool:
        """Whether a bitmap can be told from white paper."""
        if min(mark.box.size) < 0.1:
            return False
        rasters = (paint.item.raster for paint in mark.paints if isinstance(paint.item, Picture))
        if any(min(raster.thumbnail, default=255) < _NEARLY_WHITE for raster in rasters):
            return True
        if mark not in self._showing:
            (proof,) = render([_alone(mark)], mark.box, _PIXELS_ACROSS / max(mark.box.size))
            self._showing[mark] = extremes(proof.pixels.data)[0] < _NEARLY_WHITE
        return self._showing[mark]

    def _look(self, mark: Mark) -> Hashable:
        placed = _alone(mark)
        if (
            min(mark.box.size) < 0.1
            or not any(isinstance(paint.item, Picture) for paint in mark.paints)
            or mark.is_text
        ):
            return placed
        (proof,) = render([placed], mark.box, _PIXELS_ACROSS / max(mark.box.size))
        return mark.box, self._first_like(proof.pixels.grey())

    def _first_like(self, thumbnail: bytes) -> bytes:
        tone = mean(thumbnail)
        here = bisect_left(self._means, tone)
        start = max(bisect_left(self._means, tone - _LIKE_MEANS), here - _NEAREST)
        stop = min(bisect_right(self._means, tone + _LIKE_MEANS), here + _NEAREST)
        for known in self._thumbnails[start:stop]:
            if len(known) == len(thumbnail) and _are_alike(known, thumbnail):
                return known
        self._means.insert(here, tone)
        self._thumbnails.insert(here, thumbnail)
        return thumbnail


def _alone(mark: Mark) -> Frame:
    return Frame(mark.box.size, [Group(mark.group.items, mark.setting.matrix)])


def _are_alike(one: bytes, other: bytes) -> bool:
    small = bytes(range(_LIKE_TONES))
    return not excess(one, other).translate(None, small) and not excess(other, one).translate(None, small)
