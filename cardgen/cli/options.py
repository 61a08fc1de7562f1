"""Options that several commands share."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from cardgen.model import assets
from cardgen.model.diagnostics import CardgenError
from cardgen.model.edition import INKS, Edition
from cardgen.model.printer import MOST_MARGIN, SIDES, Printer
from cardgen.model.units import PAPERS, parse_size

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _paper(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    try:
        if value is not None:
            parse_size(value, PAPERS)
        return value
    except CardgenError as error:
        raise click.BadParameter("; ".join(f"{found.message}: {found.hint}" for found in error.diagnostics)) from None


def _offset(_context: click.Context, _option: click.Parameter, value: str | None) -> tuple[float, float] | None:
    try:
        if value is None:
            return None
        x, y = map(float, re.split("[,、]", unicodedata.normalize("NFKC", value).replace("−", "-")))
    except ValueError:
        raise click.BadParameter("give two numbers in mm, right and down, such as 1.5,-0.5") from None
    return x, y


_OPTIONS = {
    "out": click.option(
        "--out", type=click.Path(path_type=Path), default="output", help="Where files go. [default: ./output]"
    ),
    "json": click.option("--json", "as_json", is_flag=True, help="Print JSON."),
    "paper": click.option("--paper", callback=_paper, help=f"{', '.join(PAPERS)}, or WxHmm. [default: a4]"),
    "margin": click.option(
        "--margin",
        type=click.FloatRange(0, MOST_MARGIN),
        metavar="MM",
        help="Keep cards this far from the edge. [default: 5]",
    ),
    "sides": click.option("--sides", type=click.Choice(SIDES), help="How backs meet fronts. [default: long-edge]"),
    "back_offset": click.option(
        "--back-offset", callback=_offset, metavar="X,Y", help="Move the backs right and down, in mm."
    ),
    "gaps": click.option(
        "--gaps/--no-gaps", default=None, help="Give each card its own bleed, for a printer that drifts."
    ),
    "split": click.option("--split/--no-split", default=None, help="Write fronts and backs apart, to feed by hand."),
    "printer": click.option(
        "--printer",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Saved settings. [default: ./cardgen-printer.yaml]",
    ),
    "ink": click.option("--ink", type=click.Choice(INKS), help="mono is drawn for one ink. [default: color]"),
    "theme": click.option("--theme", help="One of the game's themes."),
    "lang": click.option("--lang", help="One of the game's languages, such as ja or en."),
    "grade": click.option(
        "--grade", type=click.IntRange(1, 7), help="Keep only the furigana that this school year needs."
    ),
    "draft": click.option("--draft", is_flag=True, help="Print labelled boxes for pictures not yet drawn."),
    "save_paper": click.option("--save-paper", is_flag=True, help="Fill every sheet, so that packs share sheets."),
    "only": click.option(
        "--only", multiple=True, metavar="ID,…", help="Just these cards or tags. ID:1 prints one copy."
    ),
}
PRINTER = ("paper", "margin", "sides", "back_offset", "gaps", "split", "printer")
EDITION = ("ink", "theme", "lang", "grade", "draft")


def shared(*names: str) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for name in reversed(names):
            command = _OPTIONS[name](command)
        return command

    return decorate


def choices(options: dict[str, Any]) -> tuple[Edition, Printer]:
    """The options given, laid over the saved printer settings if the command takes `--printer`."""
    values = {name: value for name, value in options.items() if value is not None}
    if "printer" in options:
        from cardgen.disk.printer_file import PRINTER_FILE, read_settings

        if (path := options["printer"] or Path(PRINTER_FILE)).exists() or options["printer"]:
            values = read_settings(path) | values
            click.echo(f"Using the printer settings in {path}.", err=True)
    edition, printer = (
        {key.name: values[key.name] for key in fields(kind) if key.name in values} for kind in (Edition, Printer)
    )
    return Edition(**edition), Printer(**printer)


def only_names(values: Sequence[str]) -> list[str]:
    names = [name.strip() for value in values for name in re.split("[,、，]", value) if name.strip()]
    if values and not names:
        raise click.BadParameter("name at least one card", param_hint="--only")
    return names


def chosen_games(names: Sequence[str]) -> list[str]:
    """With none named: the game whose folder this is, or else all the bundled ones."""
    if names:
        return list(dict.fromkeys(names))
    here = assets.game_here()
    return [str(here)] if here else assets.bundled_games()


def chosen_game(name: str | None) -> str:
    games = chosen_games([name] if name else [])
    if len(games) > 1:
        raise click.UsageError(f"name a game: {', '.join(games)}, or a folder")
    return games[0]
