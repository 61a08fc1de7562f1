"""A game's components: its decks of cards, tokens and tiles, its boards and its boxes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cardgen.load import keys
from cardgen.load.cards import listings_of, read_cards
from cardgen.load.files import GameFiles
from cardgen.load.ids import told_apart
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


def read_decks(
    root: Node, game: Mapping[str, Any], reader: Reader, files: GameFiles
) -> tuple[tuple[Component, ...], tuple[Card, ...]] | None:
    """`game` is the values at the top of game.yaml. None if a fault leaves too little to go on with."""
    top = reader.mapping(root, "game.yaml")
    if game["decks"]:
        found = _listed_decks(top, reader)
    else:
        found = [_deck(root, {**game, "id": ONLY_DECK, "holds": ()}, "game.yaml", reader)]
    decks = [deck for deck, _ in filter(None, found)]
    listed = []
    entries = 0
    for deck, node in filter(None, found):
        if deck.shape != "box":
            with reader.report.catching(deck.place):
                listed.append((deck, listings_of(node, reader, files)))
                entries += sum(len(listing.entries) for listing in listed[-1][1])
            # Too many are refused before any of them is read, which is the slow part.
            limits.CARDS.check(entries, node.place)
    groups = [(deck.id, read_cards(listings, reader, deck)) for deck, listings in listed]
    if len(groups) + sum(deck.shape == "box" for deck in decks) < len(found):
        return None
    if not groups:
        raise _nothing_to_hold(top["decks" if game["decks"] else "shape"].place)
    cards, total = told_apart(groups), 0
    for card in cards:
        total += card.count or 1
        limits.CARDS.check(total, card.place)
    if game["decks"]:
        # Templates read `card.deck`, unless the card has a field of that name.
        cards = [replace(card, fields={"deck": card.deck, **card.fields}) for card in cards]
    return tuple(_filled(deck, decks) if deck.shape == "box" else deck for deck in decks), tuple(cards)


def _listed_decks(top: Mapping[str, Node], reader: Reader) -> list[tuple[Component, Node] | None]:
    for key in "cards", "shape":
        if key in top:
            message = msg("a game that has `decks` cannot also have `{key}` at its top", key=key)
            raise Fault("value", message, msg("move it into a deck"), top[key].place)
    items = reader.items(top["decks"], msg("decks"))
    limits.DECKS.check(len(items), top["decks"].place)
    found = []
    taken = {CHANGES_FILE}
    for item in items:
        read = _listed_deck(item, top, reader)
        if read and (clashes := [name for name in read[0].files if name.casefold() in taken]):
            message = msg("another file is already called {name}.pdf", name=clashes[0])
            reader.report.error("duplicate-id", message, msg("give the deck another id"), read[0].places["id"])
            read = None
        taken.update(map(str.casefold, read[0].files) if read else ())
        found.append(read)
    return found


def _listed_deck(item: Node, top: Mapping[str, Node], reader: Reader) -> tuple[Component, Node] | None:
    own = reader.mapping(item, _DECK)
    is_box = "shape" in own and own["shape"].value == "box"
    node = Node({key: top[key] for key in _INHERITED if key in top and not is_box} | own, item.place)
    if own is not item.value or (values := reader.record(node, keys.DECK, _DECK)) is None:
        return None
    for key in ("card_size", "cards", "back", "total") if is_box else ("holds",):
        if key in own:
            message = msg("`{key}` means nothing for the shape `{shape}`", key=key, shape=values["shape"])
            hint = msg("remove it; a box takes `holds` and `front`, and gets its size from what it holds")
            reader.report.error("unknown-key", message, hint, own[key].place)
    return _deck(node, values, _DECK, reader)


def _deck(node: Node, values: Mapping[str, Any], what: str, reader: Reader) -> tuple[Component, Node] | None:
    """With its `cards`. A board with no list is one piece, named as its deck is."""
    shape = values["shape"]
    needed = {"box": [], "board": ["card_size"]}.get(shape, ["card_size", "cards"])
    places = {name: entry.place for name, entry in reader.mapping(node, what).items()}
    if not reader.has(places, node.place, needed, keys.DECK, what) or (needed and not values["card_size"]):
        return None
    front, back = (Named(values[side], places[side]) if values[side] else None for side in ("front", "back"))
    size = values["card_size"] or Size(0, 0)
    deck = Component(values["id"], size, shape, values["total"], front, back, values["holds"], node.place, places)
    only = Node({"id": Node(deck.id, node.place, quoted=True)}, node.place)
    return deck, values["cards"] or Node([only], node.place)


def _filled(box: Component, decks: list[Component]) -> Component:
    """A box with what it holds, and the size of the smallest face that covers each of those."""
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
