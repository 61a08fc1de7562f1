"""What a document is made of, before it meets a page."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from cardgen.model.frame import Frame
from cardgen.runtime.diagnostics import Place


class Prose(NamedTuple):
    """A paragraph in markup, or with a `level` a heading."""

    place: Place
    text: str
    level: int = 0


class ItemList(NamedTuple):
    """Each item has its number in `numbers`, which is empty for bullets."""

    place: Place
    items: "list[list[Block]]"
    numbers: list[int]


class TableBlock(NamedTuple):
    place: Place
    rows: list[list[str]]
    aligns: list[str]


class Panel(NamedTuple):
    place: Place
    blocks: "list[Block]"


class Figure(NamedTuple):
    """A template that is `drawn` on demand, or the first picture in `sources` that exists.

    A source may be `card:ID` or `back:ID`. A picture may have a `width` in mm, or a `share` of the column.
    """

    place: Place
    drawn: Callable[[], Frame] | None = None
    sources: tuple[str, ...] = ()
    caption: str = ""
    bookmark: str = ""
    span: bool | None = None
    width: float | None = None
    share: float | None = None


class FigureRow(NamedTuple):
    """Pictures side by side, each with its width."""

    place: Place
    figures: list[Figure]


class FullPage(NamedTuple):
    """A template drawn over the whole paper, with bleed."""

    place: Place
    drawn: Callable[[], Frame]


class Contents(NamedTuple):
    """A table of the `headings` down to so many `levels`."""

    place: Place
    levels: int
    headings: "tuple[Block, ...]" = ()


class Divider(NamedTuple):
    place: Place


class Switch(NamedTuple):
    """Starts a `section` on a new page, or else changes the number of columns."""

    place: Place
    section: str | None = None
    columns: int | None = None


Block: TypeAlias = Prose | ItemList | TableBlock | Panel | Figure | FigureRow | FullPage | Contents | Divider | Switch


def as_heading(block: Block) -> tuple[str, int]:
    """Its text and its level, which is 0 if it is no heading. A figure with a bookmark counts as one."""
    if isinstance(block, Prose):
        return block.text, block.level
    return (block.bookmark, 1) if isinstance(block, Figure) and block.bookmark else ("", 0)
