"""The files that a job makes, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.model.frame import Frame
from cardgen.runtime.diagnostics import Diagnostic
from cardgen.runtime.spool import Data

# Lists our files with their digests, so that one which a person made or changed is never taken for ours.
MANIFEST = ".cardgen.json"


@dataclass(eq=False, repr=False)
class File:
    """`name` may have folders in it. `pages` is 0 for anything but a PDF.

    `how` says how to print or use it. Files that have none are only counted in a job's summary.
    `content` may be a function, so that a job can be laid out and described with no PDF written.
    """

    name: str
    content: bytes | Sequence[Data] | Callable[[], Sequence[Data]]
    pages: int = 0
    how: str = ""
    title: str = ""

    def parts(self) -> Iterator[bytes]:
        """One at a time, so that a large file need never be held whole."""
        if isinstance(self.content, bytes):
            return iter([self.content])
        return map(bytes, self.content() if callable(self.content) else self.content)

    @property
    def data(self) -> bytes:
        return b"".join(self.parts())


@dataclass(eq=False, repr=False)
class Batch:
    """The whole contents of `folder`, which is relative to the output folder.

    `products` is walked once, so each can be written as it is made. `notes` and `warnings` may grow until then.

    `spared` names earlier files that are still current. `record` is saved for the next job to read, and so is
    what `sources` gives: a digest of each thing that the files were made from.
    """

    folder: str
    products: Iterable[File]
    notes: Sequence[str] = ()
    warnings: Sequence[Diagnostic] = ()
    spared: Sequence[str] = ()
    record: Mapping[str, object] = field(default_factory=dict)
    sources: Callable[[], Mapping[str, str]] = dict
    figures: Mapping[str, Any] = field(default_factory=dict)
    # What to do at the printer and with the knife.
    steps: Sequence[str] = ()
    # Those of the notes that a form should show before anything is printed.
    cautions: Sequence[str] = ()
    first_sheet: Sequence[Frame] = ()


class LastBuild(NamedTuple):
    """What the last batch in `folder` recorded, and when it was made. Both are empty if there was none."""

    folder: str = ""
    when: str = ""
    record: Mapping[str, object] = {}


class OutputFile(NamedTuple):
    """`name` is from the result's folder. `pages` is 0 for anything but a PDF."""

    path: Path
    pages: int
    how: str
    name: str = ""
    # A file that was written is not kept in memory as well.
    held: bytes | None = None

    @property
    def data(self) -> bytes:
        return self.path.read_bytes() if self.held is None else self.held

    def __repr__(self) -> str:
        return f"OutputFile(path={self.path!r}, pages={self.pages}, how={self.how!r}, name={self.name!r})"


class Result(NamedTuple):
    """The files in `folder`, with things to know before printing. In memory, `folder` is where they would have gone."""

    folder: Path
    files: tuple[OutputFile, ...]
    notes: tuple[str, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    figures: Mapping[str, Any] = {}
