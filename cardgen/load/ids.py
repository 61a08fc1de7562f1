"""Ids for cards that have none. Each depends on what the card says and not on its row, so rows may move."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from cardgen.load import keys
from cardgen.load.nodes import CardEntry, Node
from cardgen.model.game import Card, loosely
from cardgen.tables.sheet import Unclear
from cardgen.tables.vocabulary import NAME_WORDS

_LONGEST = 40
_NO_LETTER = re.compile(r"[\W_]")


def naming_field(fields: Iterable[str]) -> str | None:
    """The field that names a card, else the first of its own."""
    own = [field for field in fields if field not in keys.CARD]
    by_word = {loosely(field): field for field in own}
    return next((by_word[word] for word in NAME_WORDS if word in by_word), next(iter(own), None))


def name_of(card: Card) -> object:
    """What a person knows a card by: its name, or else the few words that its id was made from, if any."""
    columns = [card.aliases[word] for word in NAME_WORDS if word in card.aliases]
    for field in ["name", *columns]:
        if field in card.fields:
            return card.fields[field]
    if "id" in card.places:
        return None
    words = card.fields.get(naming_field(card.places) or "")
    # A first field may be anything, such as a list of costs or a whole paragraph.
    is_short = isinstance(words, str | int | float) and len(str(words)) <= _LONGEST
    return words if is_short else None


def derived_ids(cards: Sequence[CardEntry], taken: Collection[str]) -> list[str]:
    """Cards that share a name are told apart by a checksum of their other fields, and exact twins by a number."""
    fields = {names: naming_field(names) for names in {tuple(card.typed) for card in cards}}
    stems = [slug(_text(card.node(field))) if (field := fields[tuple(card.typed)]) else "" for card in cards]
    uses = Counter(stems)
    given = set(taken) | {stem for stem in stems if uses[stem] == 1}
    twins: Counter[str] = Counter()
    return [
        stem
        if stem and uses[stem] == 1 and stem not in taken
        else _unused(f"{stem or 'card'}-{_checksum(card)}", given, twins)
        for card, stem in zip(cards, stems, strict=True)
    ]


def slug(text: str) -> str:
    """Lower case, with a hyphen for each run of spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", text[: 4 * _LONGEST]).lower()
    words = _NO_LETTER.sub(lambda sign: sign[0] if unicodedata.category(sign[0])[0] == "M" else " ", folded)
    return "-".join(words.split())[:_LONGEST].rstrip("-")


def told_apart(groups: Sequence[tuple[str, Sequence[Card]]]) -> list[Card]:
    """Cards of several named sheets or decks. An id that more than one has gets that name in front.

    An id that was typed still prints as typed, and keeps its spelling if it is the only one typed.
    """
    everything = [card for _, cards in groups for card in cards]
    if len(groups) == 1:
        return everything
    uses = Counter(card.id for card in everything)
    typed = Counter(card.id for card in everything if "id" in card.places)
    given = set(uses)
    twins: Counter[str] = Counter()
    apart = []
    for name, cards in groups:
        for card in cards:
            was_typed = "id" in card.places
            if uses[card.id] > 1 and not (was_typed and typed[card.id] == 1):
                new_id = _unused(f"{name}-{card.id}", given, twins)
                is_kept = was_typed or card.fields["id"] != card.id
                card = card._replace(id=new_id, fields=card.fields if is_kept else {**card.fields, "id": new_id})
            apart.append(card)
    return apart


def _unused(wanted: str, given: set[str], twins: Counter[str]) -> str:
    name = wanted
    while name in given:
        twins[wanted] += 1
        name = f"{wanted}-{twins[wanted] + 1}"
    given.add(name)
    return name


def _text(node: Node) -> str:
    """A value's first text, which for a translated one is its first language's."""
    if isinstance(node.value, str):
        return "" if isinstance(node.value, Unclear) else node.value
    inner = node.value.values() if isinstance(node.value, dict) else node.value
    return next(map(_text, inner), "")


def _checksum(card: CardEntry) -> str:
    """Neither a new count nor a new empty column changes it."""
    nodes = {field: card.node(field) for field in sorted(card.typed) if field != "count"}
    said = [(field, node.data()) for field, node in nodes.items() if node.value]
    return f"{zlib.crc32(ascii(said).encode()):08x}"[:6]
