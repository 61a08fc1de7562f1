"""What Jinja sees of a game, in one language and theme."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from cardgen.model.edition import Edition
from cardgen.model.game import Card, Game, Rule, Use, loosely
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Fault, Place, WrongCall, did_you_mean
from cardgen.runtime.ledger import Memo, note_read, warn
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.script import has_japanese
from cardgen.template.amounts import amount_of

MONO = "mono"


class Translator:
    """Picks each value's language as it is read, so that only text which prints needs a translation."""

    def __init__(self, game: Game, language: str) -> None:
        self.language = language
        self._lists = Memo()
        self._from_japanese = game.languages[0] == "ja" and language != "ja"

    def value(self, value: object, place: Place = NOWHERE, *, translated: bool = False) -> object:
        if isinstance(value, str):
            if self._from_japanese and not translated and has_japanese(value):
                self._warn_untranslated(value, place)
        elif isinstance(value, Translated):
            return self.value(value.pick(self.language), place, translated=True)
        elif isinstance(value, list):
            return self._list(value, place, translated)
        elif isinstance(value, dict):
            return Fields(value, self, place, translated=translated)
        elif isinstance(value, CardgenError):
            # A cell that cannot be read is a fault only once something wants it.
            raise CardgenError(value.diagnostics)
        return value

    def _list(self, items: list[object], place: Place, translated: bool) -> list[object]:
        """Remembered, since many cards may each look up one item of a long list."""

        def both() -> tuple[list[object], list[object]]:
            # Holding the list keeps its id from passing to another.
            return items, [self.value(item, place, translated=translated) for item in items]

        return self._lists.get(id(items), both)[1]

    def _warn_untranslated(self, text: str, place: Place) -> None:
        message = msg("'{text}' has no translation into '{language}'", text=text[:30], language=self.language)
        warn("missing-translation", message, msg("write {ja: …, {language}: …}", language=self.language), place)


class Fields(Mapping[str, object]):
    """Keys and values, each translated as it is read. With a `subject`, a kind and a name, each read is noted."""

    __slots__ = ("_place", "_places", "_subject", "_translated", "_translator", "_values")

    def __init__(
        self,
        values: Mapping[str, object],
        translator: Translator,
        place: Place = NOWHERE,
        places: Mapping[str, Place] | None = None,
        *,
        translated: bool = False,
        subject: tuple[str, str] | None = None,
    ) -> None:
        self._values = values
        self._translator = translator
        self._place = place
        self._places = places or {}
        self._translated = translated
        self._subject = subject

    def __getitem__(self, key: str) -> object:
        if key not in self._values:
            key = self._spelling(key)
        if self._subject:
            note_read(*self._subject, key)
        place = self._places.get(key, self._place)
        return self._translator.value(self._values[key], place, translated=self._translated)

    def place_of(self, key: str) -> Place | None:
        """Where a card's own field was typed."""
        return self._places.get(key)

    def _spelling(self, key: object) -> str:
        """YAML keys are text even where they look like numbers, and a table's headers are lower-cased."""
        name = str(key)
        if self._places and name not in self._values:
            return name.lower()
        return name

    def __iter__(self) -> Iterator[str]:
        self._note_listing()
        return iter(self._values)

    def __len__(self) -> int:
        self._note_listing()
        return len(self._values)

    def _note_listing(self) -> None:
        if self._subject:
            note_read(*self._subject)

    def __repr__(self) -> str:
        hint = msg("pick one: {keys}", keys=joined(list(self)[:8]))
        raise Fault("value", msg("this has keys of its own, so it cannot print"), hint)


class CardFields(Fields):
    """A card's fields. One from a table also answers to its header, however that is spelt."""

    __slots__ = ("_card",)

    def __init__(self, card: Card, translator: Translator) -> None:
        super().__init__(card.fields, translator, card.place, card.places, subject=("card", card.id))
        self._card = card

    def __getitem__(self, key: str) -> object:
        if self._card.doubts:
            for doubt in self._card.doubts.get(self._spelling(key), ()):
                warn(doubt.code, doubt.message, doubt.hint, doubt.place)
        return super().__getitem__(key)

    def _spelling(self, key: object) -> str:
        name = super()._spelling(key)
        if name in self._values:
            return name
        return self._card.aliases.get(loosely(name), name)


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


def card_scopes(game: Game, translator: Translator) -> dict[str, Fields]:
    """What a template sees as `card`, by id."""
    return {card.id: CardFields(card, translator) for card in game.cards}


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
    rules = {rule.id: Fields(_rule(rule, cards), translator, rule.place) for rule in game.rules}

    def watched(name: str, values: Mapping[str, object], key: str = "") -> Fields:
        return Fields(values, translator, game.places.get(key, NOWHERE), subject=("game", name))

    return {
        "game": watched("game", about, "title"),
        "cards": watched("cards", cards),
        "tagged": watched("tagged", tagged),
        "rules": watched("rules", rules),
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
