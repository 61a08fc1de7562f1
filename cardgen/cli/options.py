"""The commands' flags, made from the options that the jobs declare."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.api.common import PRINTER_FILE, locate
from cardgen.cli.console import option, said, say
from cardgen.runtime.assets import GAMES, bundled_games, game_here
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import TWO_NUMBERS, Names, OptionSpec, Pair, options_of


def _offset(_context: click.Context, _option: click.Parameter, value: str | None) -> tuple[float, float] | None:
    if value is None:
        return None
    try:
        x, y = map(float, re.split("[,、]", unicodedata.normalize("NFKC", value).replace("−", "-")))
    except ValueError:
        raise click.BadParameter(said(TWO_NUMBERS)) from None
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
WHICH_GAME = msg("GAME is a bundled id, a folder or a zip. It defaults to the game whose folder this is.")
WHICH_GAMES = msg(
    "GAME is a bundled id, a folder or a zip."
    " It defaults to the game whose folder this is, or else to all bundled games."
)


def flags(*wanted: str | Callable[..., object]) -> Callable[[Any], Any]:
    """Each is the name of a shared flag, or a function of `api`, for all the options that it takes."""

    def decorate(command: Any) -> Any:
        for one in reversed(wanted):
            adders = [_OPTIONS[one]] if isinstance(one, str) else list(map(_flag, options_of(one).values()))
            for add in reversed(adders):
                add(command)
        return command

    return decorate


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def arguments(options: dict[str, Any]) -> dict[str, Any]:
    """The flags as `api` takes them, with an `edition`.

    A command that takes `--printer` has a `printer` too, and its flags are laid over the saved settings.
    """
    values = given(options)
    if "printer" in options:
        path = options["printer"] or Path(PRINTER_FILE)
        if options["printer"] or path.exists():
            values = api.read_printer(path) | values
            say(msg("Using the printer settings in {path}.", path=path), err=True)
        values["printer"] = api.Printer.taken_from(values)
    values["edition"] = api.Edition.taken_from(values)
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
    if not folder.is_dir() or folder.parent == GAMES:
        message = msg("'{game}' cannot be changed where it is: copy it first, with `cardgen new DIR --from {game}`")
        raise click.UsageError(said(message.given(game=source)))
    return folder
