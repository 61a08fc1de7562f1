"""`cardgen build`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import click

from cardgen import api
from cardgen.api.frontend import Fault, each, is_list, locate, workers_allowed
from cardgen.cli.commands import job, option
from cardgen.cli.console import say
from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import (
    EDITION,
    OR_A_LIST,
    PRINTER,
    WHICH_GAMES,
    choices,
    chosen_games,
    comma_list,
    flags_of,
    shared,
)
from cardgen.cli.summary import ACTUAL_SIZE, print_result
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import options_of


class _Build(NamedTuple):
    name: str
    game: api.Game | api.CardgenError
    label: str | None
    edition: api.Edition


@job(
    "build",
    msg("Write the card sheets and the game's documents into OUT/<id>/."),
    WHICH_GAMES,
    OR_A_LIST,
    msg("Several languages or themes, as in --lang ja,en, are built side by side, into OUT/<id>.ja/ and OUT/<id>.en/."),
)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@flags_of(api.build)
@shared("out", *PRINTER, *EDITION)
@option("--watch", is_flag=True, help=msg("Build again whenever a file of the game is saved."))
def command(games: tuple[str, ...], out: Path, watch: bool, **options: Any) -> None:
    edition, printer = choices(options)
    editions = _editions(edition, options.pop("label", None))
    sources = {locate(name): name for name in chosen_games(games)}
    recipe = {name: options.pop(name) for name in options_of(api.load) if name in options}
    if watch and any(map(is_list, sources)):
        hint = msg("make it a game first, with `cardgen new DIR --cards FILE`")
        raise api.WrongCall("option", msg("a list cannot be watched"), hint)
    owners: dict[str, Path] = {}

    def load(source: Path) -> api.Game | api.CardgenError:
        try:
            game = api.load(source, partial=True, **recipe)
            _claim_id(game, source, owners)
        except api.CardgenError as error:
            return error
        return game

    def build_each(chosen: Iterable[Path]) -> list[api.CardgenError | None]:
        loaded = {source: load(source) for source in chosen}
        builds = [_Build(sources[source], game, *one) for source, game in loaded.items() for one in editions.items()]
        with closing(each(partial(_build, out=out, printer=printer, **options), builds)) as outcomes:
            return [_told(outcome, one.name) for one, outcome in zip(builds, outcomes, strict=True)]

    def build_all() -> None:
        outcomes = build_each(sources)
        failures = list(filter(None, outcomes))
        if len(failures) < len(outcomes):
            say(ACTUAL_SIZE)
        if failures and not watch:
            raise click.exceptions.Exit(2 if all(isinstance(error, api.WrongCall) for error in failures) else 1)

    if not watch:
        with workers_allowed():
            build_all()
        return
    with suppress(KeyboardInterrupt), api.watch(list(sources), ignore=out) as saves:
        build_all()
        say(msg("Watching for changes. Press Ctrl-C to stop."))
        for source in saves:
            build_each([source])
    click.echo(err=True)
    say(msg("Stopped."), err=True)


def _build(one: _Build, **options: Any) -> api.Result | api.CardgenError:
    if isinstance(one.game, api.CardgenError):
        return one.game
    try:
        return api.build(one.game, edition=one.edition, label=one.label, **options)
    except api.CardgenError as error:
        return error


def _told(outcome: api.Result | api.CardgenError, name: str) -> api.CardgenError | None:
    if isinstance(outcome, api.CardgenError):
        print_diagnostics(outcome.diagnostics)
        say(msg("{game} was not built, and no file was changed.", game=name), err=True)
        return outcome
    say(outcome.folder.name)
    print_result(outcome)
    return None


def _editions(edition: api.Edition, label: str | None) -> dict[str | None, api.Edition]:
    """By label: one for each language and theme that is listed."""
    languages, themes = _listed(edition.lang), _listed(edition.theme)
    editions = {}
    for lang, theme in product(languages, themes):
        parts = [label]
        if len(languages) > 1:
            parts.append(lang)
        if len(themes) > 1:
            parts.append(theme)
        editions["-".join(filter(None, parts)) or None] = replace(edition, lang=lang, theme=theme)
    return editions


def _listed(text: str | None) -> list[str | None]:
    return list(comma_list(text or "")) or [None]


def _claim_id(game: api.Game, source: Path, owners: dict[str, Path]) -> None:
    owner = owners.setdefault(game.id.casefold(), source)
    if owner != source:
        message = msg(
            "the game in '{owner}' also has the id '{id}', and their files would overwrite each other",
            owner=owner,
            id=game.id,
        )
        raise Fault("duplicate-id", message, msg("give one of them another `id`"), game.places["id"])
