"""Slices: the pieces of a column that a page break cannot divide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cardgen.document.blocks import Block
from cardgen.model.frame import Group, Item
from cardgen.model.geometry import move


@dataclass(frozen=True)
class Slice:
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
        return replace(self, items=shifted(self.items, indent, 0), header=header)


def shifted(items: Iterable[Item], x: float, y: float) -> tuple[Item, ...]:
    return (Group(tuple(items), move(x, y)),)


def stacked(slices: Sequence[Slice]) -> Slice:
    """Several slices as one."""
    items: list[Item] = []
    height = 0.0
    for index, piece in enumerate(slices):
        if index:
            height += piece.space
        items += shifted(piece.items, 0, height)
        height += piece.height
    return Slice(height, tuple(items), slices[0].space if slices else 0)


def spaced(slices: list[Slice], space: float) -> list[Slice]:
    return [replace(slices[0], space=space), *slices[1:]] if slices else []


def held(slices: list[Slice], ends: int) -> list[Slice]:
    """No break within `ends` slices of either end, so that no line is left alone."""
    last = len(slices) - 1
    kept = list(slices)
    for index in range(last):
        if index < ends - 1 or index > last - ends:
            kept[index] = replace(slices[index], keep=True)
    return kept
