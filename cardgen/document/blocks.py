"""What a document is made of, before it meets a page."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from cardgen.model.frame import Frame
from cardgen.runtime.diagnostics import Place


@dataclass(frozen=True)
class Prose:
    """A paragraph in markup, or with a `level` a heading."""

    text: str
    place: Place
    level: int = 0


@dataclass(frozen=True)
class ItemList:
    """Each item has its number in `numbers`, which is empty for bullets."""

    items: "list[list[Block]]"
    numbers: list[int]


@dataclass(frozen=True)
class TableBlock:
    rows: list[list[str]]
    aligns: list[str]
    place: Place


@dataclass(frozen=True)
class Panel:
    blocks: "list[Block]"


@dataclass(frozen=True)
class Figure:
    """A drawn `frame`, or the first picture in `sources` that exists. With a `bookmark` it counts as a heading.

    A source may be `card:ID` or `back:ID`. A picture may have a `width` in mm, or a `share` of the column.
    """

    place: Place
    frame: Frame | None = None
    sources: tuple[str, ...] = ()
    caption: str = ""
    bookmark: str = ""
    span: bool | None = None
    width: float | None = None
    share: float | None = None


@dataclass(frozen=True)
class FigureRow:
    """Pictures side by side, each with its width."""

    figures: list[Figure]
    place: Place


@dataclass(frozen=True)
class FullPage:
    """A template drawn over the whole paper, with bleed."""

    frame: Frame
    place: Place


class ContentsEntry(NamedTuple):
    text: str
    level: int
    heading: Prose | Figure


@dataclass(frozen=True)
class Contents:
    """A table of the headings down to so many `levels`."""

    place: Place
    levels: int
    entries: tuple[ContentsEntry, ...] = ()


@dataclass(frozen=True)
class Divider:
    """A line across the column."""


@dataclass(frozen=True)
class Switch:
    """Starts a named section on a new page, or changes the number of columns."""

    kind: Literal["section", "columns"]
    name: str = ""
    columns: int | None = None


Block: TypeAlias = Prose | ItemList | TableBlock | Panel | Figure | FigureRow | FullPage | Contents | Divider | Switch
