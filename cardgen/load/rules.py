"""Rules and their card lists."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cardgen.load import keys
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model.game import Card, Named, Rule, Subset, Use
from cardgen.runtime.diagnostics import did_you_mean
from cardgen.runtime.messages import joined, msg

_RULE = msg("a rule")
_USE = msg("an entry of uses")


def read_rules(node: Node | None, reader: Reader, cards: Sequence[Card]) -> tuple[Rule, ...]:
    rules: dict[str, Rule] = {}
    for item in reader.items(node, msg("rules")):
        values = reader.record(item, keys.RULE, _RULE)
        if values is None:
            continue
        entries = reader.mapping(item, _RULE)
        rule_id = values["id"]
        if rule_id in rules:
            hint = msg("it is also on line {line}; rename one", line=rules[rule_id].place.line)
            reader.report.error("duplicate-id", msg("duplicate rule id '{id}'", id=rule_id), hint, item.place)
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
    values = reader.record(node, keys.USE, _USE)
    if values is None:
        return None

    def refuse(code: str, message: str, hint: str) -> None:
        reader.report.error(code, msg("rule '{rule}': {fault}", rule=rule_id, fault=message), hint, node.place)

    selection = ("cards", "tag", "deck") if values["deck"] else ("cards", "tag")
    for choices in selection, ("each", "at_least"):
        if sum(values[key] not in (None, ()) for key in choices) != 1:
            listed = joined([f"`{key}`" for key in choices], msg(" or "))
            message = msg("an entry of uses needs either {keys}", keys=listed)
            refuse("missing-key", message, msg("write exactly one of them"))
            return None
    selected = _selected(values, cards, refuse)
    if not selected:
        return None
    each = values["each"] is not None
    amount = values["each" if each else "at_least"]
    pile = _pile(values["hidden"], number)
    return Use(
        tuple(selected), amount, each, pile, values["tag"] or "", node.place, values["optional"], values["deck"] or ""
    )


def _selected(values: Mapping[str, Any], cards: Sequence[Card], refuse: Callable[[str, str, str], None]) -> list[str]:
    tag, deck = values["tag"], values["deck"]
    if tag:
        selected = [card.id for card in cards if tag in card.tags]
        if not selected:
            hint = did_you_mean(tag, (name for card in cards for name in card.tags), msg("add it to a card's `tags`"))
            refuse("unknown-tag", msg("no card has the tag '{tag}'", tag=tag), hint)
        return selected
    if deck:
        selected = [card.id for card in cards if card.deck == deck]
        if not selected:
            hint = did_you_mean(deck, (card.deck for card in cards))
            refuse("unknown-deck", msg("there is no deck '{name}'", name=deck), hint)
        return selected
    ids = dict.fromkeys(card.id for card in cards)
    selected = []
    for name in values["cards"]:
        if name not in ids:
            refuse("unknown-card", msg("there is no card '{name}'", name=name), did_you_mean(name, ids))
        elif name in selected:
            hint = msg("list it once, and ask for copies with `each`")
            refuse("duplicate-id", msg("'{name}' is listed twice", name=name), hint)
        else:
            selected.append(name)
    return selected


def _pile(hidden: str, number: int) -> str:
    """`true` makes a pile of this entry alone; a name joins entries into one."""
    word = hidden.strip().lower()
    if word in ("false", "no"):
        return ""
    if word in ("true", "yes"):
        return f"#{number}"
    return word
