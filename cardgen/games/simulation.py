"""What a simulator takes from a game's files, and what it gives: estimates, each with its 95% interval."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardgen.model.game import Card, Game, Rule
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.messages import msg

_Z = 1.96


class Estimate(NamedTuple):
    """A share (0 to 1) or a mean. `interval` is None where one sample cannot give one."""

    id: str
    label: str
    unit: Literal["share", "mean"]
    value: float
    samples: int
    interval: tuple[float, float] | None


class Findings(NamedTuple):
    """One rule at one player count. `failures` is None for a rule that has no deck check."""

    figures: Sequence[Estimate]
    presents: Sequence[Estimate] = ()
    failures: tuple[str, ...] | None = None


def share(id: str, label: str, values: Sequence[int]) -> Estimate:
    """Of true values. With Wilson's interval, which stays honest at 0% and 100%."""
    n, hits = len(values), sum(values)
    centre = (hits + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * math.sqrt(hits * (n - hits) / n + _Z**2 / 4) / (n + _Z**2)
    interval = (centre - reach if hits else 0.0, centre + reach if hits < n else 1.0)
    return Estimate(id, label, "share", hits / n, n, interval)


def mean(id: str, label: str, values: Sequence[int]) -> Estimate:
    n, centre = len(values), sum(values) / len(values)
    if n < 2:
        return Estimate(id, label, "mean", centre, n, None)
    reach = _Z * math.sqrt(sum((value - centre) ** 2 for value in values) / (n - 1) / n)
    return Estimate(id, label, "mean", centre, n, (centre - reach, centre + reach))


def place_of(game: Game, key: str) -> Place:
    return game.places.get(key, Place(GAME_FILE))


def tagged(game: Game, tag: str) -> tuple[Card, ...]:
    """The cards with a tag that play cannot do without."""
    if cards := game.tagged(tag):
        return cards
    message = msg("no card has the tag '{tag}', which the {name} simulator needs", tag=tag, name=game.simulator)
    raise Fault("simulator-tag", message, msg("add '{tag}' to those cards' tags", tag=tag), place_of(game, "cards"))


def field(card: Card, name: str, example: str) -> object:
    if card.fields.get(name) in (None, ""):
        hint = msg("add it, such as `{name}: {example}`", name=name, example=example)
        raise bad_field(card, name, msg("the simulator needs the field '{name}'", name=name), hint)
    return card.fields[name]


def bad_field(card: Card, name: str, message: str, hint: str) -> Fault:
    return Fault("simulator-field", message, hint, card.places.get(name, card.place))


def need(rule: Rule, what: str, held: int, fewest: int) -> None:
    """Refuse a deck with which a rule cannot even be set up."""
    if held < fewest:
        message = msg("rule '{rule}' cannot be set up: it takes {fewest} {what}, and the deck has {held}")
        message = message.given(rule=rule.id, fewest=fewest, what=what, held=held)
        raise Fault("too-few-cards", message, msg("raise those cards' counts"), rule.place)
