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
    """Numbered from `start`, or bulleted."""

    items: "list[list[Block]]"
    start: int | None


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

    A picture may have a `width` in mm, or a `share` of the column.
    """

    place: Place
    frame: Frame | None = None
    sources: tuple[str, ...] = ()
    caption: str = ""
    bookmark: str = ""
    span: bool | None = None
    width: float | None = None
    share: float | None = None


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


Block: TypeAlias = Prose | ItemList | TableBlock | Panel | Figure | Contents | Divider | Switch
