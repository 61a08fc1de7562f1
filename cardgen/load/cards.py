"""The card list, from YAML or from a table."""

from collections.abc import Collection

from cardgen.load import keys
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model import limits
from cardgen.model.diagnostics import Fault, Place
from cardgen.model.game import Card, Named

TABLES = (".csv", ".tsv", ".xlsx")
# A card may have fields of its own, but these would silently leave `count` or `tags` at its default.
_SLIPS = {
    **{
        slip: key
        for key in ("count", "tags", "front", "back", "two_sided")
        for n in range(len(key))
        # A letter dropped, or two swapped. `font` is a fair name for a field.
        for slip in {key[:n] + key[n + 1 :], key[:n] + key[n : n + 2][::-1] + key[n + 2 :]} - {"font"}
    },
    **dict.fromkeys(["counts", "copies", "qty", "quantity", "枚数"], "count"),
    **dict.fromkeys(["two-sided", "two sided"], "two_sided"),
    **{name: name for name in keys.CARD},
}


def table_nodes(data: bytes, name: str, languages: Collection[str]) -> Node:
    """A table in the shape of a YAML card list. Columns such as `name.ja` and `name.en` become one field."""
    from cardgen.load.table import read_table

    table = read_table(data, name)
    codes = {code.lower(): code for code in ("ja", "en", *languages)}
    split = {header: parts for header in table.columns if (parts := header.rpartition("."))[0] and parts[2] in codes}
    for header, (field, _, _) in split.items():
        if field in table.columns:
            message = f"the columns '{field}' and '{header}' both give the field '{field}'"
            hint = f"give each its language, as in {field}.ja and {field}.en"
            header_line = max(table.rows[0].line - 1, 1) if table.rows else 1
            raise Fault("table", message, hint, Place(name, header_line, table.columns[field]))
    rows = []
    for row in table.rows:
        entries: dict[str, Node] = {}
        for header, cell in row.cells.items():
            node = Node(cell, Place(name, row.line, table.columns[header]))
            if header in split:
                field, _, language = split[header]
                by_language = entries.setdefault(field, Node({}, node.place)).value
                if isinstance(by_language, dict) and cell:
                    by_language[codes[language]] = node
            elif header == "id" or header not in keys.CARD or cell.strip():
                entries[header] = node
        for field, _, _ in split.values():
            if not entries[field].value:
                entries[field] = Node("", entries[field].place)
        rows.append(Node(entries, Place(name, row.line)))
    return Node(rows, Place(name, 1))


def read_cards(node: Node, reader: Reader, front: Named | None, back: Named | None) -> tuple[Card, ...]:
    report = reader.report
    cards: dict[str, Card] = {}
    total = 0
    warned: set[str] = set()
    items = reader.items(node, "cards")
    limits.CARDS.check(len(items), node.place)
    for item in items:
        if (values := reader.record(item, keys.CARD, "a card", extra=True)) is None:
            continue
        entries = reader.mapping(item, "a card")
        for name in entries:
            if (meant := _SLIPS.get(name.lower())) and meant not in entries and name not in warned:
                warned.add(name)
                message = f"'{name}' is taken as a field of your own, and `{meant}` is not set"
                report.warn("unknown-key", message, f"did you mean '{meant}'?", entries[name].place)
        own_front, own_back = (
            Named(values[side], entries[side].place) if values[side] else None for side in ("front", "back")
        )
        card_id = values["id"]
        if card_id in cards:
            hint = f"it is also on line {cards[card_id].place.line}; use `count` for copies"
            report.error("duplicate-id", f"duplicate card id '{card_id}'", hint, entries["id"].place)
            continue
        if (face := own_front or front) is None:
            report.error("missing-key", "no front template", "add `front: NAME` to game.yaml", item.place, card_id)
            continue
        fields = {name: reader.value(entry) for name, entry in entries.items() if name not in keys.CARD}
        fields |= {
            "id": card_id,
            "count": values["count"],
            "tags": list(values["tags"]),
            "two_sided": values["two_sided"],
        }
        places = {name: entry.place for name, entry in entries.items()}
        cards[card_id] = Card(
            card_id,
            values["count"],
            values["tags"],
            face,
            own_back or back,
            values["two_sided"],
            fields,
            item.place,
            places,
        )
        total += max(values["count"], 1)
        limits.CARDS.check(total, item.place)
    if not report.failed and not any(card.count for card in cards.values()):
        report.error("no-cards", "there are no cards", "add one with an `id` and a `count` above 0", node.place)
    return tuple(cards.values())
