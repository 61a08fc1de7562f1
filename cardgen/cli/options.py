"""Options that several commands share."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from cardgen import api
from cardgen.api.frontend import (
    INKS,
    MOST_MARGIN,
    PAPERS,
    PRINTER_FILE,
    SIDES,
    bundled_games,
    game_here,
    is_bundled,
    kit_names,
    locate,
    parse_size,
)
from cardgen.cli.commands import option
from cardgen.cli.console import say
from cardgen.cli.language import said
from cardgen.runtime.messages import msg

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _paper(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    try:
        if value is not None:
            parse_size(value, PAPERS)
        return value
    except api.CardgenError as error:
        found = error.diagnostics[0]
        raise click.BadParameter(f"{said(found.message)}: {said(found.hint)}") from None


def _offset(_context: click.Context, _option: click.Parameter, value: str | None) -> tuple[float, float] | None:
    if value is None:
        return None
    try:
        x, y = map(float, re.split("[,、]", unicodedata.normalize("NFKC", value).replace("−", "-")))
    except ValueError:
        raise click.BadParameter(said(msg("give two numbers in mm, right and down, such as 1.5,-0.5"))) from None
    return x, y


def comma_list(text: str) -> list[str]:
    return [name.strip() for name in re.split("[,、，]", text) if name.strip()]


def _names(_context: click.Context, _option: click.Parameter, values: Sequence[str]) -> list[str]:
    """For an option that is given several times, or once with commas."""
    found = comma_list(",".join(values))
    if values and not found:
        raise click.BadParameter(said(msg("name at least one")))
    return found


_OPTIONS: dict[str, Callable[[Any], Any]] = {
    "out": option(
        "--out", type=click.Path(path_type=Path), default="output", help=msg("Where files go. [default: ./output]")
    ),
    "json": option("--json", "as_json", is_flag=True, help=msg("Print JSON.")),
    "paper": option("--paper", callback=_paper, help=msg("{names}, or WxHmm. [default: a4]", names=", ".join(PAPERS))),
    "margin": option(
        "--margin",
        type=click.FloatRange(0, MOST_MARGIN),
        metavar="MM",
        help=msg("Keep cards this far from the edge. [default: 5]"),
    ),
    "sides": option("--sides", type=click.Choice(SIDES), help=msg("How backs meet fronts. [default: long-edge]")),
    "back_offset": option(
        "--back-offset", callback=_offset, metavar="X,Y", help=msg("Move the backs right and down, in mm.")
    ),
    "gaps": option(
        "--gaps/--no-gaps", default=None, help=msg("Give each card its own bleed, for a printer that drifts.")
    ),
    "split": option("--split/--no-split", default=None, help=msg("Write fronts and backs apart, to feed by hand.")),
    "printer": option(
        "--printer",
        type=click.Path(dir_okay=False, path_type=Path),
        help=msg("Saved settings. [default: ./cardgen-printer.yaml]"),
    ),
    "ink": option("--ink", type=click.Choice(INKS), help=msg("mono is drawn for one ink. [default: color]")),
    "theme": option("--theme", help=msg("One of the game's themes.")),
    "lang": option("--lang", help=msg("One of the game's languages, such as ja or en.")),
    "grade": option(
        "--grade", type=click.IntRange(1, 7), help=msg("Keep only the furigana that this school year needs.")
    ),
    "draft": option(
        "--draft", is_flag=True, help=msg("Print through missing pictures and text that overflows, and mark them.")
    ),
    "strict": option("--strict", is_flag=True, help=msg("Fail on a warning, as on an error.")),
    "kit": option(
        "--kit",
        metavar="KIT",
        help=msg("The design for a list: {names}. [default: flash]", names=", ".join(kit_names())),
    ),
    "card_size": option(
        "--card-size", metavar="SIZE", help=msg("For a list: small, medium, large, a4 (tent for names), or WxHmm.")
    ),
    "swap": option("--swap", is_flag=True, help=msg("For a list: swap its first two columns of words.")),
    "header": option(
        "--header/--no-header",
        default=None,
        help=msg("For a list: whether its first row is a header. [default: guess]"),
    ),
    "sheet": option("--sheet", metavar="NAME", help=msg("For a list: the workbook's sheet. [default: the first]")),
    "save_paper": option("--save-paper", is_flag=True, help=msg("Fill every sheet, so that packs share sheets.")),
    "only": option(
        "--only",
        multiple=True,
        callback=_names,
        metavar="ID,…",
        help=msg("Just these cards, tags or decks. ID:1 prints one copy."),
    ),
}
PRINTER = ("paper", "margin", "sides", "back_offset", "gaps", "split", "printer")
EDITION = ("ink", "theme", "lang", "grade", "draft")
LIST = ("kit", "card_size", "swap", "header", "sheet")
OR_A_LIST = msg("GAME may also be a list in a table file, such as words.xlsx, which a kit prints.")
WHICH_GAMES = msg(
    "GAME is a bundled id, a folder or a zip."
    " It defaults to the game whose folder this is, or else to all bundled games."
)


def shared(*names: str) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for name in reversed(names):
            command = _OPTIONS[name](command)
        return command

    return decorate


def choices(options: dict[str, Any]) -> tuple[api.Edition, api.Printer]:
    """Takes the edition's and the printer's options out of `options`, so that what is left is the job's own.

    They are laid over the saved printer settings, if the command takes `--printer`.
    """
    saved = {}
    if "printer" in options:
        named = options.pop("printer")
        path = named or Path(PRINTER_FILE)
        if named or path.exists():
            saved = api.read_printer(path)
            say(msg("Using the printer settings in {path}.", path=path), err=True)
    edition = _taken(options, saved, api.Edition)
    printer = _taken(options, saved, api.Printer)
    return api.Edition(**edition), api.Printer(**printer)


def _taken(options: dict[str, Any], saved: dict[str, Any], kind: Any) -> dict[str, Any]:
    values = {}
    for key in fields(kind):
        given = options.pop(key.name, None)
        if given is not None:
            values[key.name] = given
        elif key.name in saved:
            values[key.name] = saved[key.name]
    return values


def chosen_games(names: Sequence[str]) -> list[str]:
    """With none named: the game whose folder this is, or else all the bundled ones."""
    if names:
        return list(dict.fromkeys(names))
    here = game_here()
    return [str(here)] if here else bundled_games()


def chosen_game(name: str | None) -> str:
    games = chosen_games([name] if name else [])
    if len(games) > 1:
        raise click.UsageError(said(msg("name a game: {names}, or a folder", names=", ".join(games))))
    return games[0]


def own_folder(name: str | None) -> Path:
    """The folder of a game that a command is to write into."""
    source = name or game_here()
    if source is None:
        raise click.UsageError(said(msg("name a game's folder, or run this inside one")))
    folder = locate(str(source))
    if not folder.is_dir() or is_bundled(folder):
        message = msg("'{game}' cannot be changed where it is: copy it first, with `cardgen new DIR --from {game}`")
        raise click.UsageError(said(message.given(game=source)))
    return folder
