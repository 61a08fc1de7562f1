"""`cardgen printer`."""

from pathlib import Path
from typing import Any

from cardgen import api
from cardgen.api.frontend import PRINTER_FILE
from cardgen.cli.commands import job
from cardgen.cli.console import say
from cardgen.cli.options import PRINTER, shared
from cardgen.runtime.messages import msg


@job(
    "printer",
    msg("Save the options given, so that every later command in this folder uses them. With none, show what is saved."),
)
@shared(*PRINTER, "ink")
def command(printer: Path | None, **options: Any) -> None:
    path = printer or Path(PRINTER_FILE)
    settings = api.read_printer(path) if path.exists() else {}
    given = {name: value for name, value in options.items() if value is not None}
    settings |= given
    if given:
        api.save_printer(settings, path)
        say(msg("Saved in {path}:", path=path))
    elif settings:
        say(msg("From {path}:", path=path))
    else:
        say(msg("No settings are saved. Save some with, for example: cardgen printer --paper b4 --ink mono"))
    for name, value in settings.items():
        say(f"{name}: {value}", indent=2)
