"""`cardgen printer`."""

from pathlib import Path
from typing import Any

import click

from cardgen.cli.options import PRINTER, choices, shared


@click.command("printer")
@shared(*PRINTER, "ink")
def command(printer: Path | None, **options: Any) -> None:
    """Save the options given, so that every later command in this folder uses them. With none, show what is saved."""
    from cardgen.disk.printer_file import PRINTER_FILE, read_settings, save_settings

    path = printer or Path(PRINTER_FILE)
    settings = read_settings(path) if path.exists() else {}
    if given := {name: value for name, value in options.items() if value is not None}:
        settings |= given
        choices(settings)  # Refuses settings that do not go together.
        save_settings(path, settings)
    if not settings:
        click.echo("No settings are saved. Save some with, for example: cardgen printer --paper b4 --ink mono")
        return
    click.echo(f"{'Saved in' if given else 'From'} {path}:")
    for name, value in settings.items():
        click.echo(f"  {name}: {value}")
