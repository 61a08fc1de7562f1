"""A place for a pack's number, or any small stamp, where it covers nothing."""

from collections.abc import Iterable, Iterator, Mapping

from cardgen.check.marks import Cover, Mark, shared_area
from cardgen.check.scene import Finding, FlatScene, Scenes, as_warnings
from cardgen.impose.marks import PACK_MARK
from cardgen.model.frame import Frame, Raster
from cardgen.model.game import Card
from cardgen.model.geometry import Point
from cardgen.model.outline import holds
from cardgen.model.units import SAFE, Box, Size
from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg

# A picture or an ornament can spare less than this share of itself.
_SPARED = 0.1
_STRIDE = 4
_PATTERN = 16


def clear_point(faces: Iterable[Frame], card: Size, shape: str = "card", stamp: Size = PACK_MARK) -> Point:
    """The first place that hides nothing on any face, and touches least. The safe edge is tried before the middle."""
    known = Scenes()
    marks = list(dict.fromkeys(mark for face in faces for mark in _worth_seeing(known.of(face))))
    best, least = (card.width / 2, card.height / 2), (len(marks) + 1, 0)
    for point, on_edge in _candidates(card, shape, stamp):
        if not on_edge and least[0] == 0:
            break
        box = _box(point, stamp)
        touched = [mark for mark in marks if _touches(mark, box)]
        cost = sum(_hides(mark, box) for mark in touched), len(touched)
        if cost < least:
            best, least = point, cost
        if cost == (0, 0):
            break
    return best


def check_pack_mark(fronts: Mapping[Frame, Card], point: Point, report: Report) -> None:
    box, known = _box(point, PACK_MARK), Scenes()
    for front, card in fronts.items():
        for mark in _worth_seeing(known.of(front)):
            if _touches(mark, box) and _hides(mark, box):
                message = msg("the pack's number covers this {kind}", kind=mark.origin.kind)
                hint = msg("keep 5×3.6 mm clear on every front, and give its centre as `pack_mark` in game.yaml")
                report.add(as_warnings([Finding("pack-mark", message, hint, mark)], card))


def _worth_seeing(scene: FlatScene) -> list[Mark]:
    """All but a pattern, which is a shape that is drawn many times and that nobody counts."""
    return [mark for mark in scene.marks if mark.is_text or mark.copies or scene.times[mark.origin.place] < _PATTERN]


def _box(centre: Point, stamp: Size) -> Box:
    return Box(centre[0] - stamp.width / 2, centre[1] - stamp.height / 2, *stamp)


def _candidates(card: Size, shape: str, stamp: Size) -> Iterator[tuple[Point, bool]]:
    """Each place, and whether it is one of the usual ones along the edge."""
    left, top = SAFE + stamp.width / 2, SAFE + stamp.height / 2
    right, foot = card.width - left, card.height - top
    middle = card.width / 2, card.height / 2
    usual = [(x, y) for y in (foot, top, middle[1]) for x in (middle[0], right, left) if (x, y) != middle]
    columns, rows = (min(int(length / _STRIDE), 30) for length in (right - left, foot - top))
    across, up = (right - left) / max(columns, 1), (foot - top) / max(rows, 1)
    grid = [(left + across * column, foot - up * row) for row in range(rows + 1) for column in range(columns + 1)]
    grid.sort(key=lambda point: min(point[0] - left, right - point[0], point[1] - top, foot - point[1]))
    for points in usual, grid:
        yield from ((point, points is usual) for point in points if holds(shape, card, _box(point, stamp), -SAFE / 2))


def _touches(mark: Mark, box: Box) -> bool:
    """A plain ground that lies under all of the stamp loses nothing."""
    return any(layer.cover is Cover.PART or isinstance(layer.ink, Raster) for layer in mark.layers(box))


def _hides(mark: Mark, box: Box) -> bool:
    area = mark.box.width * mark.box.height
    return mark.is_text or bool(mark.copies) or shared_area(mark.box, box) > _SPARED * area
