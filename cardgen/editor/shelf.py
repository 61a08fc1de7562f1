"""The requests that say what there is. All but `games` can be asked ahead of time, and kept as static files."""

from collections.abc import Mapping
from typing import cast

from cardgen.editor.gallery import card_json, plain
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.export.request import TARGETS
from cardgen.games import has_puzzles
from cardgen.model.edition import Edition
from cardgen.model.game import Card, Game, Rule
from cardgen.runtime.messages import catalogue, joined, msg, msgc, msgn
from cardgen.template.scope import theme_names

_ON_A_COVER = 5


def words(_workspace: Workspace, asked: PageRequest) -> Json:
    """The catalogue, by id. A plural goes by its singular, since Japanese has one form."""
    language = "ja" if asked.language == "ja" else "en"
    # gettext has no public way to list a catalogue.
    entries = cast(dict[str | tuple[str, int], str], getattr(catalogue(language), "_catalog", {}))
    return {"words": {key[0] if isinstance(key, tuple) else key: text for key, text in entries.items() if key}}


def shelf(workspace: Workspace, asked: PageRequest) -> Json:
    """Each game, kit and look, with a few of its cards."""
    from cardgen.editor import starting

    covers = []
    for key in workspace.games:
        drawn = workspace.edition_of(key, Edition(lang=asked.language))
        game = drawn.reading.game
        chosen = _spread(list(drawn.reading.cards.values()))
        drawn.draw(card.id for card in chosen)
        covers.append(
            {
                "key": key,
                "title": plain(game.title, game, asked.language) if game else key,
                "about": _about(game) if game else msg("Its files have an error. The cards’ view shows where."),
                "cards": [card_json(workspace, drawn, card) for card in chosen],
            }
        )
    return {"games": covers, "start": starting.covers(workspace, asked)} | kits(workspace, asked)


def games(workspace: Workspace, asked: PageRequest) -> Json:
    return {"games": [_game_json(key, workspace.read(key).game, asked.language) for key in workspace.games]}


def kits(workspace: Workspace, asked: PageRequest) -> Json:
    from cardgen.editor import lists

    return {"kits": lists.covers(workspace, asked)}


def job_forms(workspace: Workspace, _asked: PageRequest) -> Json:
    """What the print and export forms are made from."""
    from cardgen.editor.orders import JOBS, control_json, controls

    return {
        "jobs": {job: list(map(control_json, controls(job).values())) for job in ("edition", "printer", *JOBS)},
        "saved": vars(workspace.printer) | {"ink": workspace.ink},
        "targets": [{"id": target, "name": name, "about": about} for target, (name, about) in TARGETS.items()],
    }


def _spread(cards: list[Card]) -> list[Card]:
    """Taken evenly through the pack, so that its different sorts show."""
    count = min(len(cards), _ON_A_COVER)
    return [cards[index * len(cards) // (count + 1)] for index in range(count)] if len(cards) > count else cards


def _about(game: Game) -> str:
    parts = [msgn("{n} card", "{n} cards", game.pack_size)]
    if game.rules:
        fewest = min(rule.players[0] for rule in game.rules)
        most = max(rule.players[-1] for rule in game.rules)
        if fewest == most:
            parts.append(msgn("{n} player", "{n} players", most))
        else:
            parts.append(msg("{fewest}–{most} players", fewest=fewest, most=most))
    if len(game.rules) > 1:
        parts.append(msg("{n} ways to play", n=len(game.rules)))
    return joined(parts, " · ")


def _game_json(key: str, game: Game | None, language: str) -> Json:
    if game is None:
        return {"key": key, "title": key, "themes": [], "languages": [], "rules": [], "labels": {}, "worksheets": False}
    return {
        "key": key,
        "title": plain(game.title, game, language),
        "themes": [[name, _theme_title(game, name, language)] for name in theme_names(game)],
        "languages": game.languages,
        "rules": [_rule_json(rule, game, language) for rule in game.rules],
        "labels": _labels(game, language),
        "worksheets": has_puzzles(game),
    }


def _labels(game: Game, language: str) -> dict[str, str]:
    """The words that stand for the id of a tag, a deck, a card or a document."""
    named = {document.id: document.title for document in game.documents}
    for own in (game.values.get("tag_names"), game.values.get("labels")):
        named |= own if isinstance(own, Mapping) else {}
    labels = {str(name): words for name, value in named.items() if (words := plain(value, game, language))}
    return {"cards": msgc("view", "Cards"), "boxes": msg("Boxes")} | labels


def _theme_title(game: Game, name: str, language: str) -> str:
    if name == "default":
        return msgc("theme", "Standard")
    return plain(game.themes[name].get("title"), game, language) or name


def _rule_json(rule: Rule, game: Game, language: str) -> Json:
    fewest, most = rule.players[0], rule.players[-1]
    sizes = range(max(most, rule.large_players or 0), fewest - 1, -1)
    return {
        "id": rule.id,
        "name": plain(rule.name, game, language) or rule.id,
        "players": [fewest, most],
        "packs": rule.packs,
        "group_sizes": [size for size in sizes if size != most],
        "subsets": [[subset.id, plain(subset.name, game, language) or subset.id] for subset in rule.subsets],
    }


REQUESTS: Requests = {"words": words, "shelf": shelf, "games": games, "kits": kits, "forms": job_forms}
