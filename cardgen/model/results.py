"""What a job gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardgen.runtime.diagnostics import Diagnostic


@dataclass(frozen=True)
class OutputFile:
    """`name` is from the result's folder. `pages` is 0 for anything but a PDF."""

    path: Path
    pages: int
    how: str
    name: str = ""
    # A file that was written is not kept in memory as well.
    held: bytes | None = field(default=None, repr=False)

    @property
    def data(self) -> bytes:
        return self.path.read_bytes() if self.held is None else self.held


@dataclass(frozen=True)
class Result:
    """The files in `folder`, with things to know before printing. In memory, `folder` is where they would have gone."""

    folder: Path
    files: tuple[OutputFile, ...]
    notes: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]
    figures: Mapping[str, Any] = field(default_factory=dict)
