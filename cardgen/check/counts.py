"""The cards held, against the pack's total, each rule's list and piles, and the fields that name other cards."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from cardgen.check.sharing import overdraft
from cardgen.model.frame import Frame
from cardgen.model.game import Component, Game, Rule, Use
from cardgen.model.values import names_in
from cardgen.runtime.diagnostics import CardgenError, Choices, Report, abridged, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.template.scope import amounts_of


@dataclass(frozen=True)
class Need:
    """One row of a rule's table. `needed` is by number of players, and `held` counts all the rule's packs."""

    rule: str
    cards: str
    needed: dict[int, int]
    held: int

    @property
    def ok(self) -> bool:
        return max(self.needed.values()) <= self.held

    def as_json(self) -> dict[str, object]:
        return vars(self) | {"ok": self.ok}


def check_total(game: Game, report: Report) -> None:
    """The whole pack's, and each deck's."""
    wholes: list[Game | Component] = [game, *game.decks]
    for whole in wholes:
        cards = game.cards_of(whole) if isinstance(whole, Component) else game.cards
        held = sum(card.count for card in cards)
        if whole.total is not None and whole.total != held:
            message = msg("`total` is {total}, but the cards' counts add up to {held}", total=whole.total, held=held)
            report.error("total", message, msg("correct a card's `count`, or `total`"), whole.places["total"])


def check_rules(game: Game, report: Report) -> tuple[Need, ...]:
    cards = {card.id: card for card in game.cards}
    counts = {card.id: card.count for card in game.cards}
    needs: list[Need] = []
    for rule in game.rules:
        sound = 0
        for use in rule.uses:
            with report.catching(use.place):
                rows = needs_of(rule, use, counts)
                needs += rows.values()
                sound += all(need.ok for need in rows.values())
                for group, need in rows.items():
                    if need.ok:
                        continue
                    hint = msg("raise the card's `count`, or lower what the rule asks for")
                    if len(group) == 1:
                        card = cards[group[0]]
                        where = card.places.get("count", card.place)
                        hint = msg("raise the card's `count` ({where}), or lower what the rule asks for", where=where)
                    report.error("shortfall", _shortfall(rule, use, need), hint, use.place)
        # A line that fails alone would only be reported twice.
        if sound == len(rule.uses):
            _check_piles(rule, counts, report)
    return tuple(needs)


def needs_of(rule: Rule, use: Use, counts: dict[str, int]) -> dict[tuple[str, ...], Need]:
    """A line's rows, by the cards that each counts."""
    needed = amounts_of(use, rule.players)
    groups = [(name,) for name in use.cards] if use.each else [use.cards]
    rows = {}
    for group in groups:
        label = ", ".join(group)
        if use.tag and not use.each:
            label = f"tag {use.tag}"
        elif use.deck and not use.each:
            label = f"deck {use.deck}"
        rows[group] = Need(rule.id, label, needed, rule.packs * sum(counts.get(name, 0) for name in group))
    return rows


def _check_piles(rule: Rule, counts: dict[str, int], report: Report) -> None:
    found = overdraft(rule, counts)
    if found is None:
        return
    message = msg(
        "rule '{rule}' deals separate piles from the same cards ({cards}): "
        "with {players} players they need {needed} in all, but there are {held}",
        rule=rule.id,
        cards=abridged(found.cards, 6),
        players=found.players,
        needed=found.needed,
        held=found.held,
    )
    hint = msg(
        "raise the cards' `count`; if lines {lines} describe one pile, give them the same `hidden: NAME`",
        lines=", ".join(dict.fromkeys(str(use.place.line) for use in found.uses)),
    )
    report.warn("shared-cards", message, hint, found.uses[-1].place)


def _shortfall(rule: Rule, use: Use, need: Need) -> str:
    short = {players: amount for players, amount in need.needed.items() if amount > need.held}
    amounts: object = max(short.values())
    if len(set(need.needed.values())) > 1:
        each = msg("{amount} with {players} players")
        amounts = joined(each.given(amount=amount, players=players) for players, amount in list(short.items())[:8])
    what = f"'{need.cards}'"
    if use.tag and not use.each:
        what = msg("cards tagged '{tag}'", tag=use.tag)
    elif use.deck and not use.each:
        what = msg("cards of the deck '{deck}'", deck=use.deck)
    message = msg("rule '{rule}' is short of {what}: it needs {amounts}, but the pack holds {held}")
    if rule.packs > 1:
        message = msg("rule '{rule}' is short of {what}: it needs {amounts}, but its {packs} packs hold {held}")
    return message.given(rule=rule.id, what=what, amounts=amounts, packs=rule.packs, held=need.held)


def check_references(game: Game, report: Report) -> None:
    cards = {card.id: card for card in game.cards}
    for reference in game.references:
        field, tag = reference.field, reference.tag
        holders = [card for card in game.cards if field in card.fields]
        if not holders:
            hint = did_you_mean(field, {name: None for card in game.cards for name in card.fields})
            report.error("reference", msg("no card has the field '{field}'", field=field), hint, reference.place)
        allowed = Choices(card.id for card in (game.tagged(tag) if tag else game.cards))
        for card in holders:
            value = card.fields[field]
            if isinstance(value, CardgenError):
                report.add(value.diagnostics)
                continue
            for name, amount in Counter(names_in(value)).items():
                if name not in cards:
                    message = msg("`{field}` names '{name}', and there is no such card")
                    hint = allowed.hint(name)
                elif tag and tag not in cards[name].tags:
                    message = msg("`{field}` names '{name}', which lacks the tag '{tag}'", tag=tag)
                    hint = allowed.hint(name)
                elif amount > cards[name].count:
                    message = msg("`{field}` needs {amount} of '{name}', but the pack holds {held}")
                    message = message.given(amount=amount, held=cards[name].count)
                    hint = msg("raise the `count` of '{name}' ({place})", name=name, place=cards[name].place)
                else:
                    continue
                message = message.given(field=field, name=name)
                report.error("reference", message, hint, card.places.get(field, card.place), card.id)


def check_backs(
    game: Game,
    backs: Mapping[str, Frame | None],
    faulty: Collection[str],
    look_alike: Callable[[Frame, Frame], bool],
    report: Report,
) -> None:
    """Cards in one face-down pile must look alike. `look_alike` compares two backs by their pixels."""
    printed = backs.keys() - set(faulty)
    for rule in game.rules:
        piles: dict[str, dict[Frame | None, tuple[str, Use]]] = {}
        for use in rule.uses:
            for name in use.cards:
                if use.pile and name in printed:
                    piles.setdefault(use.pile, {}).setdefault(backs[name], (name, use))
        for pile in piles.values():
            (first, (first_name, _)), *others = pile.items()
            for back, (name, use) in others:
                if first is None or back is None or not look_alike(first, back):
                    message = msg("rule '{rule}' hides '{one}' and '{other}' in one pile, but their backs differ")
                    message = message.given(rule=rule.id, one=first_name, other=name)
                    hint = msg("give them one `back` template, which uses no field that differs between them")
                    report.error("backs", message, hint, use.place)
                    break
