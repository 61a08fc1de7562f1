"""Which cards to print: those named, or those changed since the last print."""

import hashlib
from collections.abc import Iterable, Mapping

from cardgen.build.deck import Deck
from cardgen.model import limits
from cardgen.model.diagnostics import WrongCall, did_you_mean
from cardgen.model.frame import Frame, Group, Item, Text


def named_cards(deck: Deck, names: Iterable[str]) -> dict[str, int]:
    """Each name is a card's id or a tag, for all its copies, or `NAME:N` for N of each."""
    held = deck.counts
    tags = {tag: None for card in deck.game.cards if card.count for tag in card.tags}
    wanted: dict[str, int] = {}
    for word in names:
        name, colon, copies = word.rpartition(":")
        if word in held or word in tags or not colon:
            name, copies = word, ""
        if name not in held and name not in tags:
            raise WrongCall("only", f"{deck.game.id} has no card or tag '{name}'", did_you_mean(name, [*held, *tags]))
        if name != word and not (copies.isdecimal() and len(copies) < 9 and int(copies)):
            raise WrongCall("only", f"'{copies}' is not a number of copies", f"write {name}:1 for one copy")
        for card in [name] if name in held else [card.id for card in deck.game.tagged(name) if card.count]:
            wanted[card] = wanted.get(card, 0) + int(copies) if copies else max(held[card], wanted.get(card, 0))
    limits.CARDS.check(sum(wanted.values()))
    return {name: wanted[name] for name in held if name in wanted}


def fingerprints(deck: Deck) -> dict[str, str]:
    """A mark for each card, made from its two sides as drawn and its count."""
    known: dict[int, str] = {}

    def describe(item: Item | None) -> str:
        if isinstance(item, Text):
            return f"{item.x:.2f} {item.y:.2f} {item.string} {item.font!r} {item.size} {item.colour} {item.tracking}"
        # Cards share most of their parts, and the deck keeps each alive, so an id stays its own.
        if id(item) not in known:
            if isinstance(item, Frame):
                text = f"{item.size} {item.background} {list(map(describe, item.items))}"
            elif isinstance(item, Group):
                text = f"{item.matrix} {item.clip} {item.opacity} {list(map(describe, item.items))}"
            else:
                text = repr(item)
            known[id(item)] = hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8]
        return known[id(item)]

    return {
        name: f"{describe(piece.front)}{describe(piece.back)} {deck.materials.cards[name].count}"
        for name, piece in deck.pieces.items()
    }


def changed_cards(now: Mapping[str, str], printed: Mapping[str, object]) -> dict[str, int]:
    """Every copy of a card that looks different, and only the added copies of one that does not."""
    wanted = {}
    for name, mark in now.items():
        look, _, count = mark.partition(" ")
        old_look, _, old_count = str(printed.get(name, "")).partition(" ")
        wanted[name] = int(count) - (int(old_count) if look == old_look and old_count.isdecimal() else 0)
    return {name: count for name, count in wanted.items() if count > 0}
