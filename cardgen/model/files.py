"""A file that a job made, held in memory."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class File:
    """`name` may have folders in it. `pages` is 0 for anything but a PDF.

    `how` says how to print or use it. Files that have none are only counted in a job's summary.
    """

    name: str
    data: bytes = field(repr=False)
    pages: int = 0
    how: str = ""
