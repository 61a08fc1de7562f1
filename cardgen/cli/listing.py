"""`cardgen list`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import click

from cardgen import api
from cardgen.api.frontend import bundled_games
from cardgen.cli.commands import job
from cardgen.cli.console import print_json, print_table, say
from cardgen.cli.options import shared
from cardgen.runtime.messages import msg, msgc


@job(
    "list",
    msg("Show the bundled games with their rules, themes and documents. A game that is named shows its cards too."),
)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@shared("json")
def command(games: tuple[str, ...], as_json: bool) -> None:
    loaded = [api.load(name) for name in games or bundled_games()]
    if as_json:
        print_json([api.describe(game) for game in loaded])
        return
    for game in loaded:
        _print(game, api.describe(game), cards=bool(games))


def _print(game: api.Game, about: Mapping[str, Any], *, cards: bool) -> None:
    heading = msg("{id}: {title}, {n} cards of {size}", size=game.card_size)
    if len(game.decks) > 1:
        heading = msg("{id}: {title}, {n} pieces in all")
    say(heading.given(id=game.id, title=about["title"], n=about["cards"]))
    rows: list[tuple[object, ...]]
    if len(game.decks) > 1:
        rows = [(msgc("heading", "deck"), msgc("heading", "shape"), msgc("heading", "size"), msgc("heading", "cards"))]
        for deck, described in zip(game.decks, about["decks"], strict=True):
            # A box's size waits on the printer, which decides how thick the cards are.
            size = "" if deck.shape == "box" else deck.size
            rows.append((deck.id, deck.shape, size, described["cards"] or ""))
        print_table(rows)
    if game.rules:
        rows = [
            (msgc("heading", "rule"), msgc("heading", "players"), msgc("heading", "packs"), msgc("heading", "name"))
        ]
        for rule, described in zip(game.rules, about["rules"], strict=True):
            rows.append((rule.id, rule.player_span("-"), rule.packs, described["name"]))
        print_table(rows)
    if cards:
        rows = [(msgc("heading", "card"), msgc("heading", "count"), msgc("heading", "tags"))]
        rows += [(card.id, card.count, ", ".join(card.tags)) for card in game.cards]
        print_table(rows)
    lines = {
        "themes": msg("themes: {names}"),
        "languages": msg("languages: {names}"),
        "documents": msg("documents: {names}"),
    }
    for key, line in lines.items():
        say(line.given(names=", ".join(about[key]) or msgc("list", "none")), indent=2)
    if about["versions"]:
        say(msg("versions: {names}", names=", ".join(about["versions"])), indent=2)
    for note in game.notes:
        say(note, indent=2)
    click.echo()
