"""The commands' flags, made from the options that the jobs declare."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from cardgen import api
from cardgen.api.frontend import PRINTER_FILE, bundled_games, game_here, is_bundled, locate
from cardgen.cli.commands import option
from cardgen.cli.console import say
from cardgen.cli.language import said
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import Names, OptionSpec, Pair, options_of

_Command = TypeVar("_Command", bound=Callable[..., Any])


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


def _flag(spec: OptionSpec, *, saved: bool = False) -> Callable[[Any], Any]:
    """A flag that is not given is None. One that may be `saved` as on can be turned off."""
    name, words = spec.name.replace("_", "-"), spec.help
    if spec.kind is bool:
        both = saved or spec.default is None
        return option(f"--{name}/--no-{name}" if both else f"--{name}", is_flag=True, default=None, help=words)
    settings: dict[str, Any] = {"required": spec.required}
    if spec.kind in (int, float, str) and spec.default is not None and not spec.required:
        words = msg("{help} [default: {value}]", help=words, value=str(spec.default).removesuffix(".0"))
    if spec.metavar == "FILE":
        settings["type"] = click.Path(path_type=Path)
    elif spec.kind == Names:
        settings |= {"multiple": True, "callback": _names}
    elif spec.kind == Pair:
        settings["callback"] = _offset
    elif spec.choices and not spec.check:
        settings["type"] = click.Choice(list(spec.choices), case_sensitive=False)
    else:
        settings["type"] = spec.kind
    if spec.bare is not None:
        settings |= {"is_flag": False, "flag_value": spec.bare}
    return option(f"--{name}", metavar=spec.metavar or ("N" if spec.kind is int else None), help=words, **settings)


_OPTIONS: dict[str, Callable[[Any], Any]] = {
    "out": option(
        "--out", type=click.Path(path_type=Path), default="output", help=msg("Where files go. [default: ./output]")
    ),
    "json": option("--json", "as_json", is_flag=True, help=msg("Print JSON.")),
    "printer": option(
        "--printer",
        type=click.Path(dir_okay=False, path_type=Path),
        help=msg("Saved settings. [default: ./cardgen-printer.yaml]"),
    ),
    **{name: _flag(spec, saved=True) for name, spec in api.Printer.OPTIONS.items()},
    **{name: _flag(spec) for name, spec in api.Edition.OPTIONS.items()},
}
PRINTER = (*api.Printer.OPTIONS, "printer")
EDITION = tuple(api.Edition.OPTIONS)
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


def flags_of(function: Callable[..., object]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The options that a function of `api` takes. The command gets only those that are given."""
    declared = options_of(function)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_given(**options: Any) -> None:
            command(**{name: value for name, value in options.items() if name not in declared or value is not None})

        for spec in reversed(list(declared.values())):
            _flag(spec)(with_given)
        return with_given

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
    for name in kind.OPTIONS:
        given = options.pop(name, None)
        if given is not None:
            values[name] = given
        elif name in saved:
            values[name] = saved[name]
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
