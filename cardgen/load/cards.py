"""A deck's cards, from a YAML list or a table. One entry of a list may generate many, such as suits × ranks."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from cardgen.load import keys
from cardgen.load.files import GameFiles
from cardgen.load.ids import derived_ids, slug, told_apart
from cardgen.load.nodes import CardEntry, Node
from cardgen.load.record import Reader
from cardgen.load.table_files import Listing, names_table, read_listings
from cardgen.model.game import Card, Component, Named
from cardgen.model.values import names_in
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg
from cardgen.tables.book import TABLES

KEY = "generate"
_RANGE = r"\s*(\d{1,9})\s*(?:\.\.|[-~〜～–])\s*(\d{1,9})\s*"
_CARD = msg("a card")
_DEFAULTS: dict[str, Any] = {name: key.default for name, key in keys.CARD.items()}

Entries = dict[str, Node]


def listings_of(node: Node, reader: Reader, files: GameFiles) -> list[Listing]:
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


def read_cards(listings: Sequence[Listing], reader: Reader, deck: Component) -> list[Card]:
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
