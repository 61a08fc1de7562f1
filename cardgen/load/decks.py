"""A game's components: its decks of cards, tokens and tiles, its boards and its boxes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cardgen.load import keys
from cardgen.load.cards import read_cards
from cardgen.load.files import GameFiles
from cardgen.load.ids import told_apart
from cardgen.load.listing import read_listings
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model.game import CHANGES_FILE, ONLY_DECK, Card, Component, Named
from cardgen.model.units import Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, Place, did_you_mean
from cardgen.runtime.messages import msg

_DECK = msg("a deck")
# What a deck takes from the top of game.yaml, unless it has its own. A box takes none of them.
_INHERITED = ("card_size", "front", "back")
_NO_SIZE = Size(0, 0)


def read_decks(
    root: Node, game: Mapping[str, Any], reader: Reader, files: GameFiles
) -> tuple[tuple[Component, ...], tuple[Card, ...]] | None:
    """`game` is the values at the top of game.yaml. None if a fault leaves too little to go on with."""
    top = reader.mapping(root, "game.yaml")
    if "decks" not in top:
        if not _has_keys(root, ("card_size", "cards"), "game.yaml", reader) or game["card_size"] is None:
            return None
        if game["shape"] == "box":
            raise _nothing_to_hold(top["shape"].place)
        only = _component({**game, "id": ONLY_DECK, "holds": ()}, top, root.place)
        return (only,), tuple(read_cards(read_listings(top["cards"], reader, files), reader, only))
    for key in "cards", "shape":
        if key in top:
            message = msg("a game that has `decks` cannot also have `{key}` at its top", key=key)
            raise Fault("value", message, msg("move it into a deck"), top[key].place)
    items = reader.items(top["decks"], msg("decks"))
    limits.DECKS.check(len(items), top["decks"].place)
    decks: list[Component] = []
    listed = []
    entries = 0
    for item in items:
        deck = _read_deck(item, top, reader)
        if deck is None or not _has_own_name(deck, decks, reader):
            continue
        if deck.shape != "box":
            with reader.report.catching(item.place):
                listings = read_listings(_cards_of(deck, item, reader), reader, files)
                listed.append((deck, listings))
                entries += sum(len(listing.items) for listing in listings)
            # Too many are refused before any of them is read, which is the slow part.
            limits.CARDS.check(entries, item.place)
        decks.append(deck)
    groups = []
    total = 0
    for deck, listings in listed:
        with reader.report.catching(deck.place):
            cards = read_cards(listings, reader, deck)
            groups.append((deck.id, [_with_deck(card) for card in cards]))
            total += sum(max(card.count, 1) for card in cards)
        limits.CARDS.check(total, deck.place)
    if len(groups) + sum(deck.shape == "box" for deck in decks) < len(items):
        return None
    if not groups:
        raise _nothing_to_hold(top["decks"].place)
    return tuple(_filled(deck, decks) for deck in decks), tuple(told_apart(groups))


def _with_deck(card: Card) -> Card:
    """Templates read `card.deck`, unless the card has a field of that name."""
    return replace(card, fields={"deck": card.deck, **card.fields})


def _read_deck(item: Node, top: Mapping[str, Node], reader: Reader) -> Component | None:
    own = reader.mapping(item, _DECK)
    if own is not item.value:
        return None
    shape = own["shape"].value if "shape" in own else "card"
    entries = dict(own)
    if shape != "box":
        entries = {key: top[key] for key in _INHERITED if key in top} | own
    node = Node(entries, item.place)
    values = reader.record(node, keys.DECK, _DECK)
    if values is None:
        return None
    for key in ("card_size", "cards", "back", "total") if shape == "box" else ("holds",):
        if key in own:
            message = msg("`{key}` means nothing for the shape `{shape}`", key=key, shape=values["shape"])
            hint = msg("remove it; a box takes `holds` and `front`, and gets its size from what it holds")
            reader.report.error("unknown-key", message, hint, own[key].place)
    if shape == "box":
        return _component(values, entries, item.place)
    needed = ("card_size",) if shape == "board" else ("card_size", "cards")
    if not _has_keys(node, needed, _DECK, reader) or values["card_size"] is None:
        return None
    return _component(values, entries, item.place)


def _component(values: Mapping[str, Any], entries: Mapping[str, Node], place: Place) -> Component:
    sides = {side: Named(values[side], entries[side].place) for side in ("front", "back") if values[side]}
    return Component(
        id=values["id"],
        size=values["card_size"] or _NO_SIZE,
        shape=values["shape"],
        total=values["total"],
        front=sides.get("front"),
        back=sides.get("back"),
        holds=values["holds"],
        place=place,
        places={name: node.place for name, node in entries.items()},
    )


def _has_keys(node: Node, needed: tuple[str, ...], what: str, reader: Reader) -> bool:
    lacking = [name for name in needed if name not in reader.mapping(node, what)]
    for name in lacking:
        reader.lacks(name, keys.DECK[name], what, node.place)
    return not lacking


def _cards_of(deck: Component, item: Node, reader: Reader) -> Node:
    """A board with no list is one piece, named as its deck is."""
    only = Node({"id": Node(deck.id, item.place, quoted=True)}, item.place)
    return reader.mapping(item, _DECK).get("cards", Node([only], item.place))


def _has_own_name(deck: Component, earlier: list[Component], reader: Reader) -> bool:
    taken = {name.casefold() for other in earlier for name in other.files} | {CHANGES_FILE}
    for name in deck.files:
        if name.casefold() in taken:
            message = msg("another file is already called {name}.pdf", name=name)
            reader.report.error("duplicate-id", message, msg("give the deck another id"), deck.places["id"])
            return False
    return True


def _filled(box: Component, decks: list[Component]) -> Component:
    """A box with what it holds, and the size of the smallest face that covers each of those."""
    if box.shape != "box":
        return box
    pieces = {deck.id: deck for deck in decks if deck.shape != "box"}
    holds = tuple(dict.fromkeys(box.holds)) or tuple(deck.id for deck in decks if deck.shape == "card")
    place = box.places.get("holds", box.place)
    if not holds:
        raise _nothing_to_hold(place)
    for name in holds:
        if name not in pieces:
            raise Fault("unknown-deck", msg("there is no deck '{name}'", name=name), did_you_mean(name, pieces), place)
    sizes = [pieces[name].size for name in holds]
    size = Size(max(map(min, sizes)), max(map(max, sizes)))
    if all(held.width > held.height for held in sizes):
        size = size.turned()
    return replace(box, holds=holds, size=size)


def _nothing_to_hold(place: Place) -> Fault:
    hint = msg("list a deck of cards under `decks`; a box names the decks that go in it with `holds`")
    return Fault("no-cards", msg("there is no deck of cards"), hint, place)
