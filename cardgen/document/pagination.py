"""Slices, the pieces of a column that a page break cannot divide, poured into columns and pages. Pure geometry."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardgen.document.markdown import Block
from cardgen.model.frame import Frame, Group, Item
from cardgen.model.geometry import move
from cardgen.runtime import limits


class Slice(NamedTuple):
    """`space` goes above it, except at the top of a column. There, `header` goes above it instead.

    `keep` holds it to the next slice. `bookmark` is a heading's text and level. `source` is the block that it is
    a part of, and a line of contents `cites` the heading whose page number it takes.
    """

    height: float
    items: tuple[Item, ...]
    space: float = 0
    keep: bool = False
    bookmark: tuple[str, int] | None = None
    header: "Slice | None" = None
    source: Block | None = None
    cites: Block | None = None

    def indented(self, indent: float) -> "Slice":
        header = self.header and self.header.indented(indent)
        return self._replace(items=(shifted(self.items, indent, 0),), header=header)


class Band(NamedTuple):
    """A stretch of the document in one number of columns."""

    columns: int
    slices: Sequence[Slice]


class Position(NamedTuple):
    piece: Slice
    column: int
    columns: int
    y: float


class Leaf:
    """A page's slices, or the `face` that covers its whole paper."""

    def __init__(self, face: Frame | None = None) -> None:
        self.face = face
        self.positions: list[Position] = []
        self.used = 0.0


def shifted(items: Iterable[Item], x: float, y: float) -> Group:
    return Group(tuple(items), move(x, y))


def stacked(slices: Sequence[Slice]) -> Slice:
    """Several slices as one."""
    items: list[Item] = []
    height = 0.0
    for piece in slices:
        height += piece.space if items else 0
        items.append(shifted(piece.items, 0, height))
        height += piece.height
    return Slice(height, tuple(items))


def spaced(slices: list[Slice], space: float) -> list[Slice]:
    return [slices[0]._replace(space=space), *slices[1:]] if slices else []


def held(slices: list[Slice], ends: int) -> list[Slice]:
    """No break within `ends` slices of either end, so that no line is left alone."""
    kept = list(slices)
    for index in range(len(slices) - 1):
        if index < ends - 1 or index >= len(slices) - ends:
            kept[index] = slices[index]._replace(keep=True)
    return kept


def paginate(bands: Sequence[Band], depth: float) -> list[Leaf]:
    leaves = [Leaf()]
    bands = [band for band in bands if band.slices]
    for index, band in enumerate(bands):
        chunks = list(_chunks(band.slices, depth))
        # A heading across the page needs the start of what follows under it.
        reserve = 0.0
        if band.slices[-1].keep and index + 1 < len(bands):
            first = next(_chunks(bands[index + 1].slices, depth))
            reserve = first[0].space + _height(first)
        start = 0
        while start < len(chunks):
            leaf = leaves[-1]
            top = leaf.used + (chunks[start][0].space if leaf.positions else 0)
            positions, end, bottom = _pour(chunks, start, band.columns, top, depth, force=not leaf.positions)
            if end == len(chunks) and bottom + reserve > depth and (leaf.positions or end - start > 1):
                positions, end, bottom = _pour(chunks[:-1], start, band.columns, top, depth, force=not leaf.positions)
            elif end == len(chunks) and band.columns > 1:
                positions, end, bottom = _balanced(chunks, start, band.columns, top, bottom) or (positions, end, bottom)
            leaf.positions += positions
            if positions:
                leaf.used = bottom
            start = end
            if start < len(chunks):
                leaves.append(Leaf())
                limits.PAGES.check(len(leaves))
    return leaves


def _chunks(slices: Sequence[Slice], depth: float) -> Iterator[list[Slice]]:
    """Runs that stay together, unless they are taller than a page."""
    chunk: list[Slice] = []
    for piece in slices:
        if chunk and (not chunk[-1].keep or _height(_headed([*chunk, piece])) > depth):
            yield chunk
            chunk = []
        chunk.append(piece)
    if chunk:
        yield chunk


def _headed(chunk: list[Slice]) -> list[Slice]:
    """As it stands at the top of a column."""
    header = chunk[0].header
    return [header, *chunk] if header else chunk


def _height(chunk: Sequence[Slice]) -> float:
    return sum(piece.space + piece.height for piece in chunk) - chunk[0].space


def _pour(
    chunks: Sequence[list[Slice]], start: int, columns: int, top: float, floor: float, *, force: bool = False
) -> tuple[list[Position], int, float]:
    """Fill the columns in turn. Returns what was placed, the first chunk left over, and the lowest point reached."""
    positions: list[Position] = []
    bottom = top
    for column in range(columns):
        y = top
        while start < len(chunks):
            chunk = chunks[start]
            if y == top:
                chunk = _headed(chunk)
            space = chunk[0].space if y > top else 0
            if y + space + _height(chunk) > floor + 1e-6 and (positions or not force):
                break
            y += space - chunk[0].space
            for piece in chunk:
                positions.append(Position(piece, column, columns, y + piece.space))
                y += piece.space + piece.height
            start += 1
        bottom = max(bottom, y)
    return positions, start, bottom


def _balanced(
    chunks: Sequence[list[Slice]], start: int, columns: int, top: float, bottom: float
) -> tuple[list[Position], int, float] | None:
    """The shortest columns that hold the rest."""
    low, high, best = top, bottom, None
    while high - low > 0.2:
        middle = (low + high) / 2
        poured = _pour(chunks, start, columns, top, middle)
        if poured[1] == len(chunks):
            best, high = poured, middle
        else:
            low = middle
    return best
