"""Rules and their card lists."""

from collections.abc import Sequence

from cardgen.load import keys
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model.diagnostics import did_you_mean
from cardgen.model.game import Card, Named, Rule, Subset, Use
from cardgen.model.messages import msg


def read_rules(node: Node | None, reader: Reader, cards: Sequence[Card]) -> tuple[Rule, ...]:
    rules: dict[str, Rule] = {}
    for item in reader.items(node, "rules"):
        if (values := reader.record(item, keys.RULE, "a rule")) is None:
            continue
        entries = reader.mapping(item, "a rule")
        if (rule_id := values["id"]) in rules:
            hint = f"it is also on line {rules[rule_id].place.line}; rename one"
            reader.report.error("duplicate-id", f"duplicate rule id '{rule_id}'", hint, item.place)
            continue
        uses = [
            _read_use(use, reader, cards, rule_id, n) for n, use in enumerate(reader.items(entries["uses"], "uses"))
        ]
        short = "short_group" in entries and reader.record(entries["short_group"], keys.SHORT_GROUP, "short_group")
        large = "large_group" in entries and reader.record(entries["large_group"], keys.LARGE_GROUP, "large_group")
        rules[rule_id] = Rule(
            id=rule_id,
            players=values["players"],
            packs=values["packs"],
            uses=tuple(use for use in uses if use),
            name=values["name"] or rule_id,
            handouts=tuple(Named(name, entries["handouts"].place) for name in values["handouts"]),
            short_players=short["players"] if short else None,
            short_ruling=short["ruling"] if short else "",
            large_players=large["players"] if large else None,
            large_ruling=large["ruling"] if large else "",
            equipment=values["equipment"],
            subsets=_read_subsets(entries.get("subsets"), reader, cards),
            place=item.place,
        )
    return tuple(rules.values())


def _read_subsets(node: Node | None, reader: Reader, cards: Sequence[Card]) -> tuple[Subset, ...]:
    subsets = []
    for item in reader.items(node, "subsets"):
        values = reader.record(item, keys.SUBSET, msg("a subset"))
        if values is None:
            continue
        known = [name for card in cards for name in (card.id, *card.tags)]
        for name in values["only"]:
            if name not in known:
                message = msg("there is no card or tag '{name}'", name=name)
                reader.report.error("unknown-card", message, did_you_mean(name, known), item.place)
        subsets.append(Subset(values["id"], values["name"] or values["id"], tuple(values["only"])))
    return tuple(subsets)


def _read_use(node: Node, reader: Reader, cards: Sequence[Card], rule_id: str, number: int) -> Use | None:
    report = reader.report
    if (values := reader.record(node, keys.USE, "an entry of uses")) is None:
        return None
    for one, other in ("cards", "tag"), ("each", "at_least"):
        if (values[one] in (None, ())) == (values[other] is None):
            message = f"rule '{rule_id}': an entry of uses needs either `{one}` or `{other}`"
            report.error("missing-key", message, "write exactly one of the two", node.place)
            return None
    if tag := values["tag"]:
        selected = [card.id for card in cards if tag in card.tags]
        if not selected:
            hint = did_you_mean(tag, (name for card in cards for name in card.tags), "add it to a card's `tags`")
            report.error("unknown-tag", f"rule '{rule_id}': no card has the tag '{tag}'", hint, node.place)
    else:
        ids, selected = dict.fromkeys(card.id for card in cards), []
        for name in values["cards"]:
            if name not in ids:
                message = f"rule '{rule_id}': there is no card '{name}'"
                report.error("unknown-card", message, did_you_mean(name, ids), node.place)
            elif name in selected:
                message = f"rule '{rule_id}': '{name}' is listed twice"
                report.error("duplicate-id", message, "list it once, and ask for copies with `each`", node.place)
            else:
                selected.append(name)
    each = values["each"] is not None
    amount = values["each" if each else "at_least"]
    # `true` makes a pile of this entry alone; a name joins entries into one.
    hidden = values["hidden"].strip().lower()
    pile = "" if hidden in ("false", "no") else f"#{number}" if hidden in ("true", "yes") else hidden
    return Use(tuple(selected), amount, each, pile, tag or "", node.place, values["optional"]) if selected else None
