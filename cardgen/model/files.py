"""The files that a job made, held in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cardgen.runtime.diagnostics import Diagnostic
from cardgen.runtime.spool import Data

# Lists our files with their digests, so that one which a person made or changed is never taken for ours.
MANIFEST = ".cardgen.json"


@dataclass(frozen=True)
class File:
    """`name` may have folders in it. `pages` is 0 for anything but a PDF.

    `how` says how to print or use it. Files that have none are only counted in a job's summary.
    """

    name: str
    content: bytes | Sequence[Data] = field(repr=False)
    pages: int = 0
    how: str = ""

    def parts(self) -> Iterator[bytes]:
        """One at a time, so that a large file need never be held whole."""
        return map(bytes, [self.content] if isinstance(self.content, bytes) else self.content)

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
