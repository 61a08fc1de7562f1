"""What a document is made of, before it meets a page."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardgen.model.diagnostics import Place
from cardgen.model.frame import Frame


@dataclass(frozen=True)
class Prose:
    """A paragraph in markup, or with a `level` a heading."""

    text: str
    place: Place
    level: int = 0


@dataclass(frozen=True)
class Listing:
    """Numbered from `start`, or bulleted."""

    items: "list[list[Block]]"
    start: int | None


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    aligns: list[str]
    place: Place


@dataclass(frozen=True)
class Panel:
    blocks: "list[Block]"


@dataclass(frozen=True)
class Figure:
    """A drawn `frame`, or the first picture in `sources` that exists. With a `bookmark` it counts as a heading."""

    place: Place
    frame: Frame | None = None
    sources: tuple[str, ...] = ()
    caption: str = ""
    bookmark: str = ""
    span: bool | None = None


@dataclass(frozen=True)
class Rule:
    """A line across the column."""


@dataclass(frozen=True)
class Switch:
    """Starts a named section on a new page, or changes the number of columns."""

    kind: Literal["section", "columns"]
    name: str = ""
    columns: int | None = None


Block: TypeAlias = Prose | Listing | Table | Panel | Figure | Rule | Switch
