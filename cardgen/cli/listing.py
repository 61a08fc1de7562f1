"""`cardgen list`."""

import click

from cardgen.cli.console import print_json, print_table
from cardgen.cli.options import shared
from cardgen.model import assets
from cardgen.model.game import Game
from cardgen.model.values import in_language


@click.command("list")
@click.argument("games", nargs=-1, metavar="[GAME]...")
@shared("json")
def command(games: tuple[str, ...], as_json: bool) -> None:
    """Show the bundled games with their rules, themes and documents. A game that is named shows its cards too."""
    from cardgen.load.game import load_game
    from cardgen.template.scope import theme_names

    found = []
    for game in map(load_game, games or assets.bundled_games()):
        rules = [
            {"id": rule.id, "name": _words(rule.name, game), "players": list(rule.players), "packs": rule.packs}
            for rule in game.rules
        ]
        lists = {
            "themes": theme_names(game),
            "languages": list(game.languages),
            "documents": [document.id for document in game.documents],
        }
        cards = game.pack_size
        found.append({"id": game.id, "title": _words(game.title, game), "cards": cards, "rules": rules, **lists})
        if as_json:
            continue
        click.echo(f"{game.id}: {_words(game.title, game)}, {cards} cards of {game.card_size}")
        rows = [(rule.id, rule.player_span("-"), rule.packs, _words(rule.name, game)) for rule in game.rules]
        print_table(("rule", "players", "packs", "name"), rows)
        if games:
            print_table(("card", "count", "tags"), [(card.id, card.count, ", ".join(card.tags)) for card in game.cards])
        click.echo("".join(f"  {name}: {', '.join(values) or 'none'}\n" for name, values in lists.items()))
    if as_json:
        print_json(found)


def _words(value: object, game: Game) -> str:
    from cardgen.text.markup import unmarked

    return unmarked(str(in_language(value, game.languages[0])))
