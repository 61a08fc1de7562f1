"""How every job ends: its files go to disk, or stay in memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from cardgen.model.files import Batch, File
from cardgen.model.results import OutputFile, Result
from cardgen.runtime.diagnostics import CardgenError, Diagnostic
from cardgen.runtime.messages import msg, msgn
from cardgen.runtime.options import Option

Out = str | PathLike[str] | None


def finish(batch: Batch, out: Out, *, strict: bool = False) -> Result:
    if any(found.severity == "error" for found in batch.warnings):
        raise CardgenError(batch.warnings)
    if strict:
        refuse_warnings(batch.warnings)
        batch = replace(batch, products=_strictly(batch))
    if out is not None:
        from cardgen.disk.delivery import deliver

        return replace(deliver(batch, Path(out)), figures=batch.figures)
    folder = Path(batch.folder)
    files = in_memory(batch.products, folder)
    return Result(folder, files, tuple(batch.notes), tuple(batch.warnings), batch.figures)


def in_memory(files: Iterable[File], folder: Path) -> tuple[OutputFile, ...]:
    return tuple(OutputFile(folder / file.name, file.pages, file.how, file.name, file.data) for file in files)


def refuse_warnings(warnings: Sequence[Diagnostic]) -> None:
    if warnings:
        message = msgn(
            "{n} warning, which {option} does not let pass",
            "{n} warnings, which {option} does not let pass",
            len(warnings),
            option=Option("strict", True),
        )
        hint = msg("mend each one, or name its code under `allow` if it is meant")
        raise CardgenError([*warnings, Diagnostic("strict", message, hint)])


def _strictly(batch: Batch) -> Iterator[File]:
    """Making the files may bring more warnings."""
    yield from batch.products
    refuse_warnings(batch.warnings)
