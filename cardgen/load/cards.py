"""A deck's cards, from the entries of its lists or sheets."""

from collections.abc import Sequence

from cardgen.load import keys
from cardgen.load.ids import Entries, derived_ids, slug, told_apart
from cardgen.load.listing import Listing
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.load.reuse import Reuse
from cardgen.model.game import Card, Component, Named
from cardgen.runtime import limits
from cardgen.runtime.messages import msg

_CARD = msg("a card")


def read_cards(listings: Sequence[Listing], reader: Reader, deck: Component) -> list[Card]:
    groups = [(slug(listing.sheet), _read_listing(listing, reader, deck)) for listing in listings]
    cards = told_apart(groups)
    if not reader.report.failed and not any(card.count for card in cards):
        hint = msg("add one with an `id` and a `count` above 0")
        reader.report.error("no-cards", msg("there are no cards"), hint, listings[0].place)
    return cards


def _read_listing(listing: Listing, reader: Reader, deck: Component) -> list[Card]:
    limits.CARDS.check(len(listing.items), listing.place)
    made_ids = _missing_ids(listing)
    cards: dict[str, Card] = {}
    total = 0
    reuse = Reuse(listing.place.file, listing.sheet, listing.aliases, deck, reader.languages, reader.meanings)
    for item in listing.items:
        made_id = made_ids.get(id(item))
        card = reuse.find(item, made_id)
        if card is None:
            told = reader.report.told
            card = _read_card(item, made_id, listing, reader, deck)
            if card is None:
                continue
            if reader.report.told == told:
                reuse.keep(item, made_id, card)
        if card.id in cards:
            message = msg("duplicate card id '{id}'", id=card.id)
            hint = msg("it is also on line {line}; use `count` for copies", line=cards[card.id].place.line)
            reader.report.error("duplicate-id", message, hint, card.places.get("id", card.place))
            continue
        cards[card.id] = card
        total += max(card.count, 1)
        limits.CARDS.check(total, item.place)
    return list(cards.values())


def _missing_ids(listing: Listing) -> dict[int, str]:
    """An id for each entry that may go without and does, by the entry's identity."""
    if listing.needs_ids:
        return {}
    typed = set()
    lacking: dict[int, Entries] = {}
    for item in listing.items:
        if isinstance(item.value, dict) and "id" in item.value and not listing.prints_ids:
            typed.add(str(item.value["id"].value).strip())
        elif isinstance(item.value, dict):
            lacking[id(item)] = item.value
    return dict(zip(lacking, derived_ids(list(lacking.values()), typed), strict=True))


def _read_card(item: Node, made_id: str | None, listing: Listing, reader: Reader, deck: Component) -> Card | None:
    shown_id = None
    if listing.prints_ids and isinstance(item.value, dict):
        shown_id = reader.value(item.value["id"])
        item = item._replace(value={name: entry for name, entry in item.value.items() if name != "id"})
    values = reader.record(item, keys.CARD if made_id else keys.CARD_WITH_ID, _CARD, extra=True)
    if values is None:
        return None
    entries = reader.mapping(item, _CARD)
    card_id = made_id or values["id"]
    sides = {"front": deck.front, "back": deck.back}
    for side in sides:
        if values[side]:
            sides[side] = Named(values[side], entries[side].place)
    if sides["front"] is None:
        hint = msg("add `front: NAME` to game.yaml")
        reader.report.error("missing-key", msg("no front template"), hint, item.place, card_id)
        return None
    fields = {name: reader.value(entry) for name, entry in entries.items() if name not in keys.CARD}
    fields |= {"id": card_id, "count": values["count"], "tags": list(values["tags"]), "two_sided": values["two_sided"]}
    if shown_id is not None:
        fields["id"] = shown_id
    return Card(
        id=card_id,
        count=values["count"],
        tags=values["tags"],
        front=sides["front"],
        back=sides["back"],
        two_sided=values["two_sided"],
        fields=fields,
        place=item.place,
        places={name: entry.place for name, entry in entries.items()},
        deck=deck.id,
        aliases=listing.aliases,
    )
