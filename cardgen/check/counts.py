"""The cards held, against the pack's total, each rule's list and piles, and the fields that name other cards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from cardgen.model.frame import Frame
from cardgen.model.game import Card, Component, Game, Rule, Use
from cardgen.model.values import names_in
from cardgen.runtime.diagnostics import CardgenError, Choices, Diagnostic, Report, abridged, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.template.scope import amounts_of

# So many cards that a line takes, from any of these kinds.
_Demand = tuple[Use, tuple[str, ...], int]
# Beside the demands' indexes, it holds the cards that none has taken.
_STOCK = -1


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
        own = Report()
        for use in rule.uses:
            with own.catching(use.place):
                for group, need in needs_of(rule, use, counts).items():
                    needs.append(need)
                    if not need.ok:
                        hint = _raise_count(cards[group[0]] if len(group) == 1 else None)
                        own.error("shortfall", _shortfall(rule, use, need), hint, use.place)
        report.add(own.diagnostics)
        # A line that fails alone would only be reported twice.
        if not own.failed and (found := overdraft(rule, counts)):
            report.add([found])
    return tuple(needs)


def needs_of(rule: Rule, use: Use, counts: Mapping[str, int]) -> dict[tuple[str, ...], Need]:
    """A line's rows, by the cards that each counts."""
    needed = amounts_of(use, rule.players)
    label = ""
    if (use.tag or use.deck) and not use.each:
        label = f"tag {use.tag}" if use.tag else f"deck {use.deck}"
    held = {group: rule.packs * sum(counts.get(name, 0) for name in group) for group in _groups(use)}
    return {group: Need(rule.id, label or ", ".join(group), needed, held[group]) for group in held}


def _groups(use: Use) -> list[tuple[str, ...]]:
    return [(name,) for name in use.cards] if use.each else [use.cards]


def _raise_count(card: Card | None) -> str:
    if card is None:
        return msg("raise the card's `count`, or lower what the rule asks for")
    where = card.places.get("count", card.place)
    return msg("raise the card's `count` ({where}), or lower what the rule asks for", where=where)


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


def overdraft(rule: Rule, counts: Mapping[str, int]) -> Diagnostic | None:
    """Whether a rule's lines cannot all be dealt at once, where they draw on the same cards.

    Only face-down piles are known to be apart. Other lines may be several ways to describe the same cards.
    """
    piled = [use for use in rule.uses if use.pile]
    if len({use.pile for use in piled}) < 2:
        return None
    stock = {name: rule.packs * counts.get(name, 0) for use in piled for name in use.cards}
    asked = [amounts_of(use, rule.players) for use in piled]
    most_players = {tuple(amounts[players] for amounts in asked): players for players in rule.players}
    for amounts, players in reversed(most_players.items()):
        stuck = _blocked(_demands(piled, amounts), stock)
        if len({use.pile for use, _, _ in stuck}) < 2:
            continue
        cards = list(dict.fromkeys(name for _, kinds, _ in stuck for name in kinds))
        places = sorted((use.place for use, _, _ in stuck), key=lambda place: place.line)
        message = msg(
            "rule '{rule}' deals separate piles from the same cards ({cards}): "
            "with {players} players they need {needed} in all, but there are {held}"
        )
        needed, held = sum(amount for _, _, amount in stuck), sum(stock[name] for name in cards)
        message = message.given(rule=rule.id, cards=abridged(cards, 6), players=players, needed=needed, held=held)
        hint = msg("raise the cards' `count`; if lines {lines} describe one pile, give them the same `hidden: NAME`")
        lines = ", ".join(dict.fromkeys(str(place.line) for place in places))
        return Diagnostic("shared-cards", message, hint.given(lines=lines), places[-1], "warning")
    return None


def _demands(uses: Sequence[Use], amounts: Sequence[int]) -> list[_Demand]:
    """Within one pile, lines that overlap may describe the same cards, so only the largest of them counts."""
    lines = [(use, kinds, amount) for use, amount in zip(uses, amounts, strict=True) for kinds in _groups(use)]
    demands: list[_Demand] = []
    takers: dict[tuple[str, str], list[int]] = defaultdict(list)
    for use, kinds, amount in sorted(lines, key=lambda line: len(line[1])):
        # What the narrower lines take already counts towards this one.
        rest = amount - sum(demands[at][2] for at in {at for kind in kinds for at in takers[use.pile, kind]})
        if rest > 0:
            for kind in kinds:
                takers[use.pile, kind].append(len(demands))
            demands.append((use, kinds, rest))
    return demands


def _blocked(demands: Sequence[_Demand], stock: Mapping[str, int]) -> list[_Demand]:
    """The demands that block each other, or none. An earlier demand gives way wherever it can take another kind."""
    holders = {kind: Counter({_STOCK: count}) for kind, count in stock.items()}
    for first, (_, _, wanted) in enumerate(demands):
        while wanted:
            chains = _chains(first, demands, holders)
            if _STOCK not in chains:
                return [demands[index] for index in chains]
            amount = min(wanted, *(holders[kind][giver] for kind, giver, _ in chains[_STOCK]))
            for kind, giver, taker in chains[_STOCK]:
                holders[kind].update({giver: -amount, taker: amount})
            wanted -= amount
    return []


def _chains(
    first: int, demands: Sequence[_Demand], holders: Mapping[str, Counter[int]]
) -> dict[int, list[tuple[str, int, int]]]:
    """Whom a demand can get a card from, each by the shortest chain of (kind, giver, taker). It ends at the stock."""
    chains: dict[int, list[tuple[str, int, int]]] = {first: []}
    takers = [first]
    for taker in takers:
        for kind in demands[taker][1]:
            for giver, amount in holders[kind].items():
                if amount and giver not in chains:
                    chains[giver] = [*chains[taker], (kind, giver, taker)]
                    if giver == _STOCK:
                        return chains
                    takers.append(giver)
    return chains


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
