"""Rules and their card lists."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.load import keys
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model.game import Card, Named, Rule, Subset, Use
from cardgen.runtime.diagnostics import Diagnostic, did_you_mean
from cardgen.runtime.messages import joined, msg


def read_rules(node: Node | None, reader: Reader, cards: Sequence[Card]) -> tuple[Rule, ...]:
    rules: dict[str, Rule] = {}
    for item, values in reader.records(node, msg("rules"), keys.RULE, msg("a rule")):
        rule_id = values["id"]
        if rule_id in rules:
            hint = msg("it is also on line {line}; rename one", line=rules[rule_id].place.line)
            reader.report.error("duplicate-id", msg("duplicate rule id '{id}'", id=rule_id), hint, item.place)
            continue
        uses = tuple(_uses(values["uses"], reader, cards, rule_id))
        short = values["short_group"] and reader.record(values["short_group"], keys.SHORT_GROUP, "short_group")
        large = values["large_group"] and reader.record(values["large_group"], keys.LARGE_GROUP, "large_group")
        rules[rule_id] = Rule(
            id=rule_id,
            players=values["players"],
            packs=values["packs"],
            uses=uses,
            name=values["name"] or rule_id,
            handouts=tuple(Named(name, reader.mapping(item, "")["handouts"].place) for name in values["handouts"]),
            short_players=short["players"] if short else None,
            short_ruling=short["ruling"] if short else "",
            large_players=large["players"] if large else None,
            large_ruling=large["ruling"] if large else "",
            equipment=values["equipment"],
            subsets=tuple(_subsets(values["subsets"], reader, cards)),
            place=item.place,
        )
    return tuple(rules.values())


def _subsets(node: Node | None, reader: Reader, cards: Sequence[Card]) -> Iterator[Subset]:
    for item, values in reader.records(node, "subsets", keys.SUBSET, msg("a subset")):
        known = [name for card in cards for name in (card.id, *card.tags)]
        for name in values["only"]:
            if name not in known:
                message = msg("there is no card or tag '{name}'", name=name)
                reader.report.error("unknown-card", message, did_you_mean(name, known), item.place)
        yield Subset(values["id"], values["name"] or values["id"], values["only"])


def _uses(node: Node, reader: Reader, cards: Sequence[Card], rule_id: str) -> Iterator[Use]:
    for number, (item, values) in enumerate(reader.records(node, "uses", keys.USE, msg("an entry of uses"))):
        selected, faults = _selected(values, cards)
        for fault in faults:
            message = msg("rule '{rule}': {fault}", rule=rule_id, fault=fault.message)
            reader.report.error(fault.code, message, fault.hint, item.place)
        # `true` makes a pile of this entry alone; a name joins entries into one.
        word = values["hidden"].strip().lower()
        pile = {"false": "", "no": "", "true": f"#{number}", "yes": f"#{number}"}.get(word, word)
        each = values["each"] is not None
        amount, tag, deck = values["each" if each else "at_least"], values["tag"] or "", values["deck"] or ""
        if selected:
            yield Use(tuple(selected), amount, each, pile, tag, item.place, values["optional"], deck)


def _selected(values: Mapping[str, Any], cards: Sequence[Card]) -> tuple[list[str], list[Diagnostic]]:
    tag, deck = values["tag"], values["deck"]
    for choices in ("cards", "tag", "deck") if deck else ("cards", "tag"), ("each", "at_least"):
        if sum(values[key] not in (None, ()) for key in choices) != 1:
            listed = joined([f"`{key}`" for key in choices], msg(" or "))
            message = msg("an entry of uses needs either {keys}", keys=listed)
            return [], [Diagnostic("missing-key", message, msg("write exactly one of them"))]
    if selected := [card.id for card in cards if tag in card.tags or deck == card.deck]:
        return selected, []
    if tag:
        hint = did_you_mean(tag, (name for card in cards for name in card.tags), msg("add it to a card's `tags`"))
        return [], [Diagnostic("unknown-tag", msg("no card has the tag '{tag}'", tag=tag), hint)]
    if deck:
        hint = did_you_mean(deck, (card.deck for card in cards))
        return [], [Diagnostic("unknown-deck", msg("there is no deck '{name}'", name=deck), hint)]
    ids, faults = dict.fromkeys(card.id for card in cards), []
    for name in values["cards"]:
        if name not in ids:
            faults.append(
                Diagnostic("unknown-card", msg("there is no card '{name}'", name=name), did_you_mean(name, ids))
            )
        elif name in selected:
            hint = msg("list it once, and ask for copies with `each`")
            faults.append(Diagnostic("duplicate-id", msg("'{name}' is listed twice", name=name), hint))
        else:
            selected.append(name)
    return selected, faults
