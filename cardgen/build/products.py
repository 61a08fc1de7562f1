"""What a job makes, before and after it is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.export.pdf import write_pdf
from cardgen.model.diagnostics import Diagnostic
from cardgen.model.files import File
from cardgen.model.frame import Page


@dataclass(frozen=True)
class Batch:
    """The whole contents of `folder`, which is relative to the output folder.

    `spared` names earlier files that are still current. `record` is saved for the next job to read, and so is
    `sources`: a digest of each thing that the files were made from.
    """

    folder: str
    products: Sequence[File]
    notes: Sequence[str] = ()
    warnings: Sequence[Diagnostic] = ()
    spared: Sequence[str] = ()
    record: Mapping[str, object] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class OutputFile:
    """A written file. `pages` is 0 for anything but a PDF."""

    path: Path
    pages: int
    how: str


@dataclass(frozen=True)
class Result:
    """What a job wrote into `folder`, with things to know before printing."""

    folder: Path
    files: tuple[OutputFile, ...]
    notes: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]


def pdf_product(name: str, pages: Sequence[Page], title: str, how: str, sides: str = "") -> File:
    return File(f"{name}.pdf", write_pdf(pages, title, sides), len(pages), how)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
