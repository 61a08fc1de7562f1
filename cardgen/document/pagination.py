"""Slices poured into columns and pages. Pure geometry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.document.slices import Slice
from cardgen.model.frame import Frame
from cardgen.runtime import limits


class Band(NamedTuple):
    """A stretch of the document in one number of columns."""

    columns: int
    slices: Sequence[Slice]


class Position(NamedTuple):
    piece: Slice
    column: int
    columns: int
    y: float


@dataclass
class Leaf:
    positions: list[Position] = field(default_factory=list)
    used: float = 0
    # What covers the whole paper, in place of columns.
    face: Frame | None = None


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
