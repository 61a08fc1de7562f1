"""What Jinja sees of a game, in one language and theme."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from cardgen.model.diagnostics import NOWHERE, CardgenError, Fault, Place, Report, WrongCall, did_you_mean
from cardgen.model.edition import Edition
from cardgen.model.game import Card, Game, Rule, Use
from cardgen.model.script import has_japanese
from cardgen.model.values import Translated
from cardgen.template.amounts import amount_of

MONO = "mono"


class Translator:
    """Picks each value's language as it is read, so that only text which prints needs a translation."""

    def __init__(self, game: Game, language: str, report: Report) -> None:
        self.language = language
        self._report = report
        self._lists: dict[int, tuple[object, list[object]]] = {}
        self._from_japanese = game.languages[0] == "ja" and language != "ja"

    def value(self, value: object, place: Place = NOWHERE, *, translated: bool = False) -> object:
        if isinstance(value, str):
            if self._from_japanese and not translated and has_japanese(value):
                message = f"'{value[:30]}' has no translation into '{self.language}'"
                self._report.warn("missing-translation", message, f"write {{ja: …, {self.language}: …}}", place)
        elif isinstance(value, Translated):
            return self.value(value.pick(self.language), place, translated=True)
        elif isinstance(value, list):
            # Kept, since many cards may each look up one item of a long list.
            if id(value) not in self._lists:
                self._lists[id(value)] = value, [self.value(item, place, translated=translated) for item in value]
            return self._lists[id(value)][1]
        elif isinstance(value, dict):
            return Fields(value, self, place, translated=translated)
        return value


class Fields(Mapping[str, object]):
    """Keys and values, each translated as it is read."""

    __slots__ = ("_place", "_places", "_translated", "_translator", "_values")

    def __init__(
        self,
        values: Mapping[str, object],
        translator: Translator,
        place: Place = NOWHERE,
        places: Mapping[str, Place] | None = None,
        *,
        translated: bool = False,
    ) -> None:
        self._values, self._translator, self._translated = values, translator, translated
        self._place, self._places = place, places or {}

    def __getitem__(self, key: str) -> object:
        if key not in self._values:
            # YAML keys are text even where they look like numbers, and a table's headers are lower-cased.
            key = str(key) if str(key) in self._values or not self._places else str(key).lower()
        place = self._places.get(key, self._place)
        return self._translator.value(self._values[key], place, translated=self._translated)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        raise Fault("value", "this has keys of its own, so it cannot print", f"pick one: {', '.join(list(self)[:8])}")


def language_of(game: Game, edition: Edition) -> str:
    if (language := edition.lang or game.languages[0]) not in game.languages:
        hint = f"it has {', '.join(game.languages)}; to add one, list it under `languages` and translate each text"
        message = f"{game.id} has no translation into '{language}'"
        raise Fault("missing-translation", message, hint, game.places.get("languages") or game.places["title"])
    return language


def theme_names(game: Game) -> list[str]:
    return [name for name in game.themes if name != MONO] or ["default"]


def theme_chain(game: Game, edition: Edition) -> list[str]:
    """The themes in force, each laid over the one before."""
    names = theme_names(game)
    if (name := edition.theme or names[0]) not in names:
        raise WrongCall("unknown-theme", f"{game.id} has no theme '{name}'", did_you_mean(name, names))
    chain = list(dict.fromkeys([names[0], name]))
    return [*chain, MONO] if edition.mono else chain


def game_scope(game: Game, edition: Edition, translator: Translator) -> dict[str, object]:
    def fields(card: Card) -> Fields:
        return Fields(card.fields, translator, card.place, card.places)

    chain = theme_chain(game, edition)
    theme: dict[str, object] = {}
    for name in chain:
        theme = _merged(theme, game.themes.get(name, {}))
    cards = {card.id: fields(card) for card in game.cards}
    tagged: dict[str, list[Fields]] = {}
    for card in game.cards:
        for tag in card.tags:
            tagged.setdefault(tag, []).append(cards[card.id])
    width, height = game.card_size
    about = {"id": game.id, "title": game.title, "total": game.pack_size}
    return {
        "game": Fields(about | {"card_width": width, "card_height": height}, translator, game.places["title"]),
        "cards": cards,
        "tagged": tagged,
        "rules": {rule.id: Fields(_rule(rule, cards), translator, rule.place) for rule in game.rules},
        "theme": Fields(theme, translator, game.places.get("themes", NOWHERE)),
        "values": Fields(game.values, translator, game.places.get("values", NOWHERE)),
        "lang": translator.language,
        "ink": edition.ink,
    }


def _merged(base: Mapping[str, object], over: Mapping[str, object]) -> dict[str, object]:
    merged = dict(base)
    for key, value in over.items():
        under = merged.get(key)
        merged[key] = _merged(under, value) if isinstance(under, dict) and isinstance(value, dict) else value
    return merged


def _rule(rule: Rule, cards: Mapping[str, Fields]) -> dict[str, object]:
    def entry(use: Use) -> dict[str, object]:
        amounts = {}
        # The validator reports an amount that cannot be worked out.
        with suppress(CardgenError):
            amounts = {str(players): amount_of(use, players) for players in rule.players}
        return {
            "cards": [cards[name] for name in use.cards],
            "tag": use.tag,
            "each": use.each,
            "amount": max(amounts.values(), default=0),
            "amounts": amounts,
        }

    uses = [entry(use) for use in rule.uses]
    return {"id": rule.id, "name": rule.name, "players": list(rule.players), "packs": rule.packs, "uses": uses}
