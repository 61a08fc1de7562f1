"""Which cards a person has named."""

from collections.abc import Iterable

from cardgen.model.game import Game
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg


def named_cards(game: Game, names: Iterable[str]) -> dict[str, int]:
    """Each name is a card's id, a tag or a deck's id, for all its copies, or `NAME:N` for N of each."""
    held, known = {card.id: card.count for card in game.cards if card.count}, _names(game)
    wanted: dict[str, int] = {}
    for word in names:
        name, colon, copies = word.rpartition(":")
        if word in known or not colon:
            name, copies = word, ""
        if name not in known:
            message = msg("{game} has no card or tag '{name}'", game=game.id, name=name)
            raise WrongCall("only", message, did_you_mean(name, known))
        if name != word and not (copies.isdecimal() and len(copies) < 9 and int(copies)):
            message = msg("'{text}' is not a number of copies", text=copies)
            raise WrongCall("only", message, msg("write {name}:1 for one copy", name=name))
        for card in known[name]:
            so_far = wanted.get(card, 0)
            wanted[card] = so_far + int(copies) if copies else max(held[card], so_far)
    limits.CARDS.check(sum(wanted.values()))
    return {name: wanted[name] for name in held if name in wanted}


def _names(game: Game) -> dict[str, list[str]]:
    """The cards that each name stands for. An id beats a tag, and a tag beats a deck."""
    cards = [card for card in game.cards if card.count]
    tags: dict[str, list[str]] = {}
    decks: dict[str, list[str]] = {box.id: [] for box in game.boxes}
    for card in cards:
        if len(game.decks) > 1:
            decks.setdefault(card.deck, []).append(card.id)
        for tag in dict.fromkeys(card.tags):
            tags.setdefault(tag, []).append(card.id)
    return decks | tags | {card.id: [card.id] for card in cards}
