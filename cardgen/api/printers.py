"""Measuring a printer, and keeping its settings."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from cardgen.api.finishing import Out, finish, in_memory
from cardgen.api.frontend import PRINTER_FILE
from cardgen.model.edition import Edition
from cardgen.model.files import File
from cardgen.model.printer import Printer
from cardgen.model.results import OutputFile, Result
from cardgen.runtime.arguments import checked


@checked
def calibrate(out: Out = "output", *, printer: Printer | None = None, lang: str | None = None) -> Result:
    """Make a sheet that shows a printer's scale and back offset, in `out/calibrate/`. It is in `lang`, or in both."""
    from cardgen.jobs.calibration import calibration_batch

    return finish(calibration_batch(printer or Printer(), lang or ""), out)


@checked
def read_printer(file: str | PathLike[str] = PRINTER_FILE) -> dict[str, Any]:
    """The settings that a printer file gives: any of `Printer`'s, and `ink`."""
    from cardgen.disk.printer_file import read_settings

    return read_settings(Path(file))


@checked
def save_printer(settings: Mapping[str, Any], out: Out = PRINTER_FILE) -> Result:
    """Make the printer file `out`, holding just these settings."""
    from cardgen.disk.printer_file import save_settings, settings_text

    # These refuse settings that are wrong, or do not go together.
    Edition(ink=settings.get("ink", "color"))
    Printer(**{name: value for name, value in settings.items() if name != "ink"})
    data = settings_text(settings).encode()
    if out is None:
        return Result(Path(), in_memory([File(PRINTER_FILE, data)], Path()), (), ())
    path = Path(out)
    save_settings(path, data)
    return Result(path.parent, (OutputFile(path, 0, "", path.name),), (), ())
