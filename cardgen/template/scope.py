"""What Jinja sees of a game, in one language and theme."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from cardgen.load import kinds
from cardgen.model.edition import Edition
from cardgen.model.game import Game, Rule, Use
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Fault, WrongCall, did_you_mean
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import joined, msg
from cardgen.template.fields import Fields, TableRows, Translator
from cardgen.template.sandbox import compile_value, expression

MONO = "mono"


def authors_warning(message: object) -> str:
    """Jinja's `warn`, for a check that only the game's author can write."""
    warn("author", str(message)[:300], msg("this check is the game's own"))
    return ""


def authors_stop(message: object, hint: object = "") -> str:
    """Jinja's `stop`, for such a check whose failure would make the print wrong."""
    raise Fault("author-stop", str(message)[:300], str(hint)[:300] or msg("this check is the game's own"))


def language_of(game: Game, edition: Edition) -> str:
    language = edition.lang or game.languages[0]
    if language not in game.languages:
        message = msg("{game} has no translation into '{language}'", game=game.id, language=language)
        hint = msg(
            "it has {languages}; to add one, list it under `languages` and translate each text",
            languages=joined(game.languages),
        )
        raise Fault("missing-translation", message, hint, game.places.get("languages") or game.places["title"])
    return language


def theme_names(game: Game) -> list[str]:
    return [name for name in game.themes if name != MONO] or ["default"]


def theme_chain(game: Game, edition: Edition) -> list[str]:
    """The themes in force, each laid over the one before."""
    names = theme_names(game)
    if (name := edition.theme or names[0]) not in names:
        raise WrongCall(
            "unknown-theme", msg("{game} has no theme '{name}'", game=game.id, name=name), did_you_mean(name, names)
        )
    chain = list(dict.fromkeys([names[0], name]))
    return [*chain, MONO] if edition.mono else chain


def game_scope(game: Game, edition: Edition, translator: Translator, cards: Mapping[str, Fields]) -> dict[str, object]:
    theme: dict[str, object] = {}
    for name in theme_chain(game, edition):
        theme = _merged(theme, game.themes.get(name, {}))
    tagged: dict[str, list[Fields]] = {}
    for card in game.cards:
        for tag in card.tags:
            tagged.setdefault(tag, []).append(cards[card.id])
    width, height = game.card_size
    about = {"id": game.id, "title": game.title, "total": game.pack_size, "card_width": width, "card_height": height}
    about["version"] = game.version

    def watched(name: str, values: Mapping[str, object], key: str = "") -> Fields:
        return Fields(values, translator, game.places.get(key, NOWHERE), subject=("game", name))

    return {
        "game": watched("game", about, "title"),
        "cards": watched("cards", cards),
        "tagged": watched("tagged", tagged),
        "rules": watched("rules", _Rules(game, translator, cards)),
        "tables": Fields({name: TableRows(name, game, translator) for name in game.tables}, translator),
        "theme": watched("theme", theme, "themes"),
        "values": watched("values", game.values, "values"),
        "lang": translator.language,
        "ink": edition.ink,
        "warn": authors_warning,
        "stop": authors_stop,
    }


def _merged(base: Mapping[str, object], over: Mapping[str, object]) -> dict[str, object]:
    merged = dict(base)
    for key, value in over.items():
        under = merged.get(key)
        merged[key] = _merged(under, value) if isinstance(under, dict) and isinstance(value, dict) else value
    return merged


class _Rules(Mapping[str, object]):
    """Each is worked out when it is first read, since its amounts may need Jinja."""

    def __init__(self, game: Game, translator: Translator, cards: Mapping[str, Fields]) -> None:
        self._rules = {rule.id: rule for rule in game.rules}
        self._fields = cache(lambda name: Fields(_rule(self._rules[name], cards), translator, self._rules[name].place))

    def __getitem__(self, name: str) -> object:
        return self._fields(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)


def _rule(rule: Rule, cards: Mapping[str, Fields]) -> dict[str, object]:
    def entry(use: Use) -> dict[str, object]:
        amounts = {}
        # The validator reports an amount that cannot be worked out.
        with suppress(CardgenError):
            amounts = {str(players): amount for players, amount in amounts_of(use, rule.players).items()}
        return {
            "cards": [cards[name] for name in use.cards],
            "tag": use.tag,
            "each": use.each,
            "amount": max(amounts.values(), default=0),
            "amounts": amounts,
        }

    uses = [entry(use) for use in rule.uses]
    return {"id": rule.id, "name": rule.name, "players": list(rule.players), "packs": rule.packs, "uses": uses}


def amounts_of(use: Use, counts: Iterable[int]) -> dict[int, int]:
    """For each number of players."""
    amounts = {}
    formula = None
    for players in counts:
        try:
            formula = formula or compile_value(expression(use.amount), use.place)
            amounts[players] = int(kinds.whole().read(formula({"players": players})))
        except CardgenError as error:
            key = "each" if use.each else "at_least"
            raise error.about(msg("{key}, with {players} players", key=key, players=players), use.place) from None
    return amounts
