"""`cardgen build`, `validate`, `calibrate` and `printer`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby, product
from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.api.common import PRINTER_FILE, is_list, locate
from cardgen.cli.console import job, option, print_json, print_table, say
from cardgen.cli.faults import ACTUAL_SIZE, print_diagnostics, print_result, with_flags
from cardgen.cli.options import (
    EDITION,
    OR_A_LIST,
    PRINTER,
    WHICH_GAMES,
    arguments,
    chosen_games,
    comma_list,
    flags,
    given,
)
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, msgc, msgn
from cardgen.runtime.requests import options_of
from cardgen.runtime.workers import each, workers_allowed


@job(
    "build",
    msg("Write the card sheets and the game's documents into OUT/<id>/."),
    WHICH_GAMES,
    OR_A_LIST,
    msg("Several languages or themes, as in --lang ja,en, are built side by side, into OUT/<id>.ja/ and OUT/<id>.en/."),
)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@flags(api.build, "out", *PRINTER, *EDITION)
@option("--watch", is_flag=True, help=msg("Build again whenever a file of the game is saved."))
def build(games: tuple[str, ...], watch: bool, **options: Any) -> None:
    builder = _Builder(games, arguments(options))
    if not watch:
        with workers_allowed():
            raise click.exceptions.Exit(builder.build(builder.names))
    if any(map(is_list, builder.names)):
        hint = msg("make it a game first, with `cardgen new DIR --cards FILE`")
        raise api.WrongCall("option", msg("a list cannot be watched"), hint)
    with suppress(KeyboardInterrupt), api.watch(list(builder.names), ignore=options["out"]) as saves:
        builder.build(builder.names)
        say(msg("Watching for changes. Press Ctrl-C to stop."))
        for source in saves:
            builder.build([source])
    click.echo(err=True)
    say(msg("Stopped."), err=True)


class _Builder:
    """Builds games in each edition. One that fails does not stop the others. `names` has each as it was typed."""

    def __init__(self, games: Sequence[str], options: dict[str, Any]) -> None:
        self.names = {locate(name): name for name in chosen_games(games)}
        self._editions = _editions(options.pop("edition"), options.pop("label", None))
        self._of_lists = {name: options.pop(name) for name in options_of(api.load) if name in options}
        self._options = options
        self._owners: dict[str, Path] = {}

    def build(self, sources: Iterable[Path]) -> int:
        """Returns the exit status."""
        builds, names, failures = [], [], []
        for source in sources:
            try:
                game = self._load(source)
            except api.CardgenError as error:
                failures.append(_told(error, self.names[source]))
                continue
            for label, edition in self._editions.items():
                builds.append({"game": game, "label": label, "edition": edition, **self._options})
                names.append(self.names[source])
        built = False
        with closing(each(_build, builds)) as outcomes:
            for name, outcome in zip(names, outcomes, strict=True):
                if isinstance(outcome, api.CardgenError):
                    failures.append(_told(outcome, name))
                else:
                    say(outcome.folder.name)
                    print_result(outcome)
                    built = True
        if built:
            say(ACTUAL_SIZE)
        return min(failures, default=0)

    def _load(self, source: Path) -> api.Game:
        game = api.load(source, partial=True, **self._of_lists)
        owner = self._owners.setdefault(game.id.casefold(), source)
        if owner != source:
            message = msg("the game in '{owner}' also has the id '{id}', and their files would overwrite each other")
            hint = msg("give one of them another `id`")
            raise Fault("duplicate-id", message.given(owner=owner, id=game.id), hint, game.places["id"])
        return game


def _build(options: dict[str, Any]) -> api.Result | api.CardgenError:
    try:
        return api.build(**options)
    except api.CardgenError as error:
        return error


def _told(error: api.CardgenError, name: str) -> int:
    print_diagnostics(error.diagnostics)
    say(msg("{game} was not built, and no file was changed.", game=name), err=True)
    return 2 if isinstance(error, api.WrongCall) else 1


def _editions(edition: api.Edition, label: str | None) -> dict[str | None, api.Edition]:
    """By label: one for each language and theme that is listed."""
    languages, themes = comma_list(edition.lang or ""), comma_list(edition.theme or "")
    editions = {}
    for lang, theme in product(languages or [""], themes or [""]):
        parts = [label, lang if len(languages) > 1 else "", theme if len(themes) > 1 else ""]
        editions["-".join(filter(None, parts)) or None] = replace(edition, lang=lang or None, theme=theme or None)
    return editions


@job(
    "validate",
    msg("Make every check that build makes, and write nothing. Shows each rule's cards needed against cards held."),
    OR_A_LIST,
)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@flags(api.validate, "json", *EDITION, *PRINTER)
def validate(games: tuple[str, ...], as_json: bool, **options: Any) -> None:
    check, names = partial(api.validate, **arguments(options)), chosen_games(games)
    with workers_allowed():
        results = dict(zip(names, each(check, names), strict=True))
    ok = all(result.ok for result in results.values())
    if as_json:
        print_json({"ok": ok, "games": [{"game": name, **_as_json(result)} for name, result in results.items()]})
    else:
        for name, result in results.items():
            _print_validation(name, result)
    if not ok:
        raise click.exceptions.Exit(1)


def _as_json(result: api.Validation) -> dict[str, object]:
    return {
        "ok": result.ok,
        "needs": [need.as_json() for need in result.needs],
        "diagnostics": [with_flags(found).as_json() for found in result.diagnostics],
        "notes": result.notes,
    }


def _print_validation(name: str, result: api.Validation) -> None:
    for rule, needs in groupby(result.needs, lambda need: need.rule):
        say(msg("{game}, rule {rule}", game=name, rule=rule))
        _print_needs(list(needs))
    for note in result.notes:
        say(note)
    print_diagnostics(result.diagnostics)
    failed = sum(found.severity == "error" for found in result.diagnostics)
    errors = msgn("{n} error", "{n} errors", failed)
    warnings = msgn("{n} warning", "{n} warnings", len(result.diagnostics) - failed)
    say(msg("{game}: {errors}, {warnings}", game=name, errors=errors, warnings=warnings))
    click.echo()


def _print_needs(needs: list[api.Need]) -> None:
    players = list(needs[0].needed)
    if len(players) > 6:
        # With many player counts, the two ends tell the story.
        players = [players[0], players[-1]]
    headings = [msg("needed by {players}", players=number) for number in players]
    rows: list[list[object]] = [[msgc("heading", "cards"), *headings, msgc("heading", "held"), ""]]
    for need in needs:
        verdict = msgc("enough cards", "ok") if need.ok else msg("SHORT")
        rows.append([need.cards, *(need.needed[number] for number in players), need.held, verdict])
    print_table(rows)


@job(
    "calibrate",
    msg("Write a two-sided sheet that shows your printer's scale and back offset, into OUT/calibrate/."),
    msg(
        "A back offset that is given or saved is applied, so that a second sheet can confirm it."
        " The sheet is the same in either ink."
    ),
)
@flags("out", *PRINTER, "ink")
@option("--lang", help=msg("ja or en. [default: both]"))
def calibrate(out: Path, lang: str | None, **options: Any) -> None:
    saving = "cardgen printer --back-offset X,Y"
    if options["printer"]:
        saving += f' --printer "{options["printer"]}"'
    print_result(api.calibrate(out, printer=arguments(options)["printer"], lang=lang))
    say(ACTUAL_SIZE)
    say(msg("Hold it to the light, and save what you read with: {command}", command=saving))


@job(
    "printer",
    msg("Save the options given, so that every later command in this folder uses them. With none, show what is saved."),
)
@flags(*PRINTER, "ink")
def save_printer(printer: Path | None, **options: Any) -> None:
    path = printer or Path(PRINTER_FILE)
    settings = api.read_printer(path) if path.exists() else {}
    if changes := given(options):
        settings |= changes
        api.save_printer(settings, path)
        say(msg("Saved in {path}:", path=path))
    elif settings:
        say(msg("From {path}:", path=path))
    else:
        say(msg("No settings are saved. Save some with, for example: cardgen printer --paper b4 --ink mono"))
    for name, value in settings.items():
        say(f"{name}: {value}", indent=2)
