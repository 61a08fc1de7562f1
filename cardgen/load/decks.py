"""A game's components: its decks of cards, tokens and tiles, its boards and its boxes.

A deck's cards come from a YAML list or a table. One entry of a list may generate many, such as suits × ranks.
"""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.load import keys
from cardgen.load.files import GameFiles
from cardgen.load.ids import derived_ids, slug, told_apart
from cardgen.load.nodes import CardEntry, Node
from cardgen.load.record import Reader
from cardgen.load.table_files import Listing, names_table, read_listings
from cardgen.model.game import CHANGES_FILE, ONLY_DECK, Card, Component, Named
from cardgen.model.units import Size
from cardgen.model.values import names_in
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import beat
from cardgen.tables.book import TABLES

KEY = "generate"
_RANGE = r"\s*(\d{1,9})\s*(?:\.\.|[-~〜～–])\s*(\d{1,9})\s*"
_CARD = msg("a card")
_DEFAULTS: dict[str, Any] = {name: key.default for name, key in keys.CARD.items()}
_DECK = msg("a deck")
# What a deck takes from the top of game.yaml, unless it has its own. A box takes none of them.
_INHERITED = ("card_size", "front", "back")

Entries = dict[str, Node]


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
                listed.append((deck, _listings(node, reader, files)))
                entries += sum(len(listing.entries) for listing in listed[-1][1])
            # Too many are refused before any of them is read, which is the slow part.
            limits.CARDS.check(entries, node.place)
    groups = [(deck.id, _cards(listings, reader, deck)) for deck, listings in listed]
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
        cards = [card._replace(fields={"deck": card.deck, **card.fields}) for card in cards]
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
    return box._replace(holds=holds, size=size)


def _nothing_to_hold(place: Place) -> Fault:
    hint = msg("list a deck of cards under `decks`; a box names the decks that go in it with `holds`")
    return Fault("no-cards", msg("there is no deck of cards"), hint, place)


def _listings(node: Node, reader: Reader, files: GameFiles) -> list[Listing]:
    """What `cards` names, as entries that are ready to read."""
    if names_table(node, keys.TABLE):
        try:
            return read_listings(node, reader, files)
        except CardgenError as error:
            raise error.about("cards", node.place) from None
    node = files.part("cards", node, TABLES)
    may_generate = reader.meanings.generated_cards
    items: list[Node] = []
    for item in [node] if may_generate and _generates(node) else reader.items(node, msg("cards")):
        is_many = may_generate and _generates(item)
        items += _generated(item, reader, limits.CARDS.most - len(items)) if is_many else [item]
    entries = []
    for item in items:
        if (typed := reader.mapping(item, _CARD, ["id"])) is item.value:
            entries.append(CardEntry({**typed}, {name: own.place for name, own in typed.items()}, item.place))
    return [Listing(entries, node.place, needs_ids=not may_generate)]


def _cards(listings: Sequence[Listing], reader: Reader, deck: Component) -> list[Card]:
    groups = []
    for listing in listings:
        by_id: dict[str, Card] = {}
        for card in _read_listing(listing, reader, deck):
            if by_id.setdefault(card.id, card) is not card:
                message = msg("duplicate card id '{id}'", id=card.id)
                hint = msg("it is also on line {line}; use `count` for copies", line=by_id[card.id].place.line)
                reader.report.error("duplicate-id", message, hint, card.places.get("id", card.place))
        groups.append((slug(listing.sheet), list(by_id.values())))
    cards = told_apart(groups)
    if not reader.report.failed and not any(card.count for card in cards):
        hint = msg("add one with an `id` and a `count` above 0")
        reader.report.error("no-cards", msg("there are no cards"), hint, listings[0].place)
    return cards


def _read_listing(listing: Listing, reader: Reader, deck: Component) -> Iterator[Card]:
    made_ids = {} if listing.needs_ids else _made_ids(listing)
    for index, entry in enumerate(listing.entries):
        beat()
        own, fields, places = dict(_DEFAULTS), reader.fields(entry), entry.places
        shown_id = fields.pop("id") if listing.prints_ids else None
        if listing.prints_ids:
            places = {name: places[name] for name in fields}
        for name in own:
            if name in fields:
                own[name] = reader.checked(name, keys.CARD[name], fields.pop(name), places)
        card_id, count, tags, two_sided = made_ids.get(index, own["id"]), own["count"], own["tags"], own["two_sided"]
        front = Named(own["front"], places["front"]) if own["front"] else deck.front
        back = Named(own["back"], places["back"]) if own["back"] else deck.back
        if not card_id:
            reader.has(entry.typed, entry.place, ["id"], keys.CARD, _CARD)
        elif not front:
            hint = msg("add `front: NAME` to game.yaml")
            reader.report.error("missing-key", msg("no front template"), hint, entry.place, card_id)
        else:
            fields["id"] = card_id if shown_id is None else shown_id
            fields |= {"count": count, "tags": list(tags), "two_sided": two_sided}
            yield Card(
                card_id, count, tags, front, back, two_sided, fields, entry.place, places, deck.id, listing.aliases
            )


def _made_ids(listing: Listing) -> dict[int, str]:
    """An id for each entry that has none, by its position."""
    entries = dict(enumerate(listing.entries))
    lacking = {index: entry for index, entry in entries.items() if listing.prints_ids or "id" not in entry.typed}
    typed = {str(entry.node("id").value).strip() for index, entry in entries.items() if index not in lacking}
    return dict(zip(lacking, derived_ids(list(lacking.values()), typed), strict=True))


def _generates(node: Node) -> bool:
    return isinstance(node.value, dict) and KEY in node.value


def _generated(item: Node, reader: Reader, room: int) -> list[Node]:
    """The entry's other keys are shared by all its cards, and its `id` goes in front of theirs."""
    shared = dict(reader.mapping(item, _CARD))
    node = shared.pop(KEY)
    axes: dict[str, list[Entries]] = {}
    count, width = 1, len(shared)
    for field, values in reader.mapping(node, KEY).items():
        axes[field] = _choices(field, values, reader)
        count *= len(axes[field])
        if not count:
            break
        if count > room:
            raise limits.CARDS.fault(node.place)
        width += max(len(choice) + len(_tags(choice)) for choice in axes[field])
    if not axes or not count:
        hint = msg("list each field's values, as in `generate: {suit: [sun, moon], rank: 1..9}`")
        raise Fault("value", msg("there is nothing to generate"), hint, node.place)
    limits.TABLE_CELLS.check(count * (width + len(_tags(shared))), node.place)
    cards = []
    for combination in itertools.product(*axes.values()):
        entries = dict(shared)
        tags = _tags(shared)
        words = [str(shared["id"].value)] if "id" in shared else []
        for field, choice in zip(axes, combination, strict=True):
            entries |= choice
            tags += _tags(choice)
            words.append(_word(choice.get("id", choice[field])))
        entries["id"] = Node("-".join(words), item.place, quoted=True)
        if tags:
            entries["tags"] = Node(tags, item.place)
        cards.append(Node(entries, item.place))
    return cards


def _choices(field: str, node: Node, reader: Reader) -> list[Entries]:
    """The fields that each value gives. A value may bring others with it: `{suit: sun, colour: gold}`."""
    choices: list[Entries] = []
    for item in node.value if isinstance(node.value, list) else [node]:
        span = re.fullmatch(_RANGE, item.value) if isinstance(item.value, str) and not item.quoted else None
        if span:
            first, last = int(span[1]), int(span[2])
            limits.CARDS.check(len(choices) + abs(last - first), item.place)
            step = 1 if first <= last else -1
            choices += [{field: Node(str(number), item.place)} for number in range(first, last + step, step)]
        elif isinstance(item.value, str) or reader.is_translated(item):
            choices.append({field: item})
        elif isinstance(item.value, dict) and field in item.value:
            choices.append(item.value)
        else:
            message = msg("this value of `{field}` does not say what `{field}` is", field=field)
            hint = msg("write a plain value, or one with its own fields, as in `{suit: sun, colour: gold}`")
            raise Fault("value", message, hint, item.place)
    return choices


def _tags(entries: Entries) -> list[Node]:
    node = entries.get("tags")
    return [Node(name, node.place, quoted=True) for name in names_in(node.data())] if node else []


def _word(node: Node) -> str:
    """A value's part of the id. One that is only a sign, such as ♠, is kept."""
    value = node.value
    if isinstance(value, dict):
        value = next((inner.value for inner in value.values()), "")
    text = value if isinstance(value, str) else ""
    return slug(text) if text[:1].isalnum() and text[-1:].isalnum() else "".join(text.split())
