"""The files that a job made, held in memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardgen.model.frame import Frame
from cardgen.runtime.diagnostics import Diagnostic
from cardgen.runtime.spool import Data

# Lists our files with their digests, so that one which a person made or changed is never taken for ours.
MANIFEST = ".cardgen.json"


@dataclass(frozen=True)
class File:
    """`name` may have folders in it. `pages` is 0 for anything but a PDF.

    `how` says how to print or use it. Files that have none are only counted in a job's summary.
    `content` may be a function, so that a job can be laid out and described with no PDF written.
    """

    name: str
    content: bytes | Sequence[Data] | Callable[[], Sequence[Data]] = field(repr=False)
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


@dataclass(frozen=True)
class Batch:
    """The whole contents of `folder`, which is relative to the output folder.

    `products` is walked once, so each can be written as it is made. `notes` and `warnings` may grow until then.

    `spared` names earlier files that are still current. `record` is saved for the next job to read, and so is
    `sources`: a digest of each thing that the files were made from.
    """

    folder: str
    products: Iterable[File]
    notes: Sequence[str] = ()
    warnings: Sequence[Diagnostic] = ()
    spared: Sequence[str] = ()
    record: Mapping[str, object] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, Any] = field(default_factory=dict)
    # What to do at the printer and with the knife.
    steps: Sequence[str] = ()
    # Those of the notes that a form should show before anything is printed.
    cautions: Sequence[str] = ()
    first_sheet: Sequence[Frame] = ()
