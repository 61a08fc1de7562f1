"""What a simulator needs from a game's files, with a located fault where it is missing."""

from cardgen.model.game import Card, Game, Rule
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.messages import msg


def place_of(game: Game, key: str) -> Place:
    return game.places.get(key, Place(GAME_FILE))


def tagged(game: Game, tag: str) -> tuple[Card, ...]:
    """The cards with a tag that play cannot do without."""
    if cards := game.tagged(tag):
        return cards
    message = msg("no card has the tag '{tag}', which the {name} simulator needs", tag=tag, name=game.simulator)
    raise Fault("simulator-tag", message, msg("add '{tag}' to those cards' tags", tag=tag), place_of(game, "cards"))


def field(card: Card, name: str, example: str) -> object:
    value = card.fields.get(name)
    if value is None or value == "":
        message = msg("the simulator needs the field '{name}'", name=name)
        raise Fault(
            "simulator-field",
            message,
            msg("add it, such as `{name}: {example}`", name=name, example=example),
            card.place,
        )
    return value


def bad_field(card: Card, name: str, message: str, hint: str) -> Fault:
    return Fault("simulator-field", message, hint, card.places.get(name, card.place))


def need(rule: Rule, what: str, held: int, fewest: int) -> None:
    """Refuse a deck with which a rule cannot even be set up."""
    if held < fewest:
        message = msg(
            "rule '{rule}' cannot be set up: it takes {fewest} {what}, and the deck has {held}",
            rule=rule.id,
            fewest=fewest,
            what=what,
            held=held,
        )
        raise Fault("too-few-cards", message, msg("raise those cards' counts"), rule.place)
