"""`cardgen list`, `new`, `version`, `upgrade` and `schema`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.cli.console import job, option, print_json, print_table, said, say
from cardgen.cli.faults import print_diagnostics, print_result
from cardgen.cli.options import flags, given, own_folder
from cardgen.runtime.assets import bundled_games, game_here
from cardgen.runtime.messages import msg, msgc

_DECK_HEADINGS = msgc("heading", "deck"), msgc("heading", "shape"), msgc("heading", "size"), msgc("heading", "cards")
_RULE_HEADINGS = msgc("heading", "rule"), msgc("heading", "players"), msgc("heading", "packs"), msgc("heading", "name")
_CARD_HEADINGS = msgc("heading", "card"), msgc("heading", "count"), msgc("heading", "tags")


@job(
    "list",
    msg("Show the bundled games with their rules, themes and documents. A game that is named shows its cards too."),
)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@flags("json")
def list_games(games: tuple[str, ...], as_json: bool) -> None:
    loaded = [api.load(name) for name in games or bundled_games()]
    if as_json:
        print_json([api.describe(game) for game in loaded])
        return
    for game in loaded:
        _print_game(game, api.describe(game), cards=bool(games))


def _print_game(game: api.Game, about: Mapping[str, Any], *, cards: bool) -> None:
    heading = msg("{id}: {title}, {n} cards of {size}", size=game.card_size)
    if len(game.decks) > 1:
        heading = msg("{id}: {title}, {n} pieces in all")
    say(heading.given(id=game.id, title=about["title"], n=about["cards"]))
    if len(game.decks) > 1:
        # A box's size waits on the printer, which decides how thick the cards are.
        sizes = {deck.id: deck.size for deck in game.decks if deck.shape != "box"}
        decks = [(deck["id"], deck["shape"], sizes.get(deck["id"], ""), deck["cards"] or "") for deck in about["decks"]]
        print_table([_DECK_HEADINGS, *decks])
    if game.rules:
        names = {rule["id"]: rule["name"] for rule in about["rules"]}
        rules = [(rule.id, rule.player_span("-"), rule.packs, names[rule.id]) for rule in game.rules]
        print_table([_RULE_HEADINGS, *rules])
    if cards:
        print_table([_CARD_HEADINGS, *((card.id, card.count, ", ".join(card.tags)) for card in game.cards)])
    none = msgc("list", "none")
    say(msg("themes: {names}", names=", ".join(about["themes"]) or none), indent=2)
    say(msg("languages: {names}", names=", ".join(about["languages"])), indent=2)
    say(msg("documents: {names}", names=", ".join(about["documents"]) or none), indent=2)
    if about["versions"]:
        say(msg("versions: {names}", names=", ".join(about["versions"])), indent=2)
    for note in game.notes:
        say(note, indent=2)
    click.echo()


@job("new", msg("Write a small game into DIR, ready to build and to edit. DIR must be new or empty."))
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@option("--from", "source", metavar="GAME", help=msg("Copy a bundled game or a game's folder instead."))
@option(
    "--lang",
    type=click.Choice(["ja", "en"]),
    help=msg("The starter's first language, and its comments'. [default: en]"),
)
@option("--cards", metavar="TABLE", help=msg("The list for a kit. Without it, the kit's sample is used."))
@flags(api.new)
def new(folder: Path, **options: Any) -> None:
    result = api.new(folder, **given(options))
    print_diagnostics(result.warnings)
    for note in result.notes:
        say(note)
    if options["source"] is None:
        wrote = msg("Wrote a starter game in {folder}, with the id '{id}'.")
        if options["kit"] or options["cards"]:
            wrote = msg("Wrote the kit's game in {folder}.")
        say(wrote.given(folder=folder, id=api.load(folder, partial=True).id))
        say(msg("Its cards are in cards.yaml, their layout in templates/, and their pictures in art/."))
    else:
        say(msg("Copied {source} to {folder}.", source=options["source"], folder=folder))
        # A game with faults is copied all the same, and its first build reports them.
        with suppress(api.CardgenError):
            game_id = api.load(folder, partial=True).id
            say(msg("It keeps the id '{id}', so it builds into output/{id}, as the original does.", id=game_id))
            say(msg("To keep the two apart, change `id` in its game.yaml."))
    click.echo()
    say(msg("Next:"))
    if folder.resolve() != Path.cwd():
        name = str(folder) if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f'"{folder}"'
        say(f"cd {name}", indent=2)
    building, previewing = msg("writes the PDFs"), msg("shows the cards in a browser as you edit")
    print_table([("cardgen build", building), ("cardgen preview", previewing)])


@job(
    "version",
    msg("Record the game as it is now, in its folder versions/. Do this when you print it."),
    msg(
        "Later, `cardgen build --since NAME` writes just the cards that are new or changed, and says which to take out."
        " A template can print the latest NAME as {{ game.version }}."
    ),
)
@click.argument("words", nargs=-1, required=True, metavar="[GAME] NAME")
def version(words: tuple[str, ...]) -> None:
    *games, name = words
    if len(games) > 1:
        raise click.UsageError(said(msg("give one game and one name")))
    folder = own_folder(games[0] if games else None)
    print_result(api.version(folder, name, folder))


@job(
    "upgrade",
    msg("Change a format 1 game to format 2, without changing a page."),
    msg("Every card and document is drawn before and after. If any would differ, no file is changed."),
)
@click.argument("game", required=False)
def upgrade(game: str | None) -> None:
    folder = own_folder(game)
    print_result(api.upgrade(folder, folder))


@job(
    "schema",
    msg("Write JSON Schemas into DIR/schemas/, so that your editor completes and checks the YAML."),
    msg("DIR defaults to the game whose folder this is. Run this again after upgrading cardgen."),
)
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path))
def schema(folder: Path | None) -> None:
    result = api.schemas(folder or game_here() or Path.cwd())
    for file in result.files:
        say(msg("Wrote {path}", path=file.path))
    click.echo()
    say(msg("An editor finds a file's schema from a comment on its first line:"))
    for note in result.notes:
        say(note, indent=2)
