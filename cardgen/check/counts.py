"""The pack's total, and each rule's card list against the cards held."""

from dataclasses import dataclass

from cardgen.model.diagnostics import Report
from cardgen.model.game import Game, Rule, Use
from cardgen.template.amounts import amount_of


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
    held = game.pack_size
    if game.total is not None and game.total != held:
        message = f"`total` is {game.total}, but the cards' counts add up to {held}"
        report.error("total", message, "correct a card's `count`, or `total`", game.places["total"])


def check_rules(game: Game, report: Report) -> tuple[Need, ...]:
    cards = {card.id: card for card in game.cards}
    needs = []
    for rule in game.rules:
        for use in rule.uses:
            with report.catching(use.place):
                needed = {players: amount_of(use, players) for players in rule.players}
                for group in [(name,) for name in use.cards] if use.each else [use.cards]:
                    name = f"tag {use.tag}" if use.tag and not use.each else ", ".join(group)
                    needs.append(need := Need(rule.id, name, needed, rule.packs * sum(cards[n].count for n in group)))
                    if not need.ok:
                        card = cards[group[0]]
                        where = f" ({card.places.get('count', card.place)})" if len(group) == 1 else ""
                        hint = f"raise the card's `count`{where}, or lower what the rule asks for"
                        report.error("shortfall", _shortfall(rule, use, need), hint, use.place)
    return tuple(needs)


def _shortfall(rule: Rule, use: Use, need: Need) -> str:
    short = {players: amount for players, amount in need.needed.items() if amount > need.held}
    if len(set(need.needed.values())) == 1:
        amounts = f"{max(short.values())}"
    else:
        amounts = ", ".join(f"{amount} with {players} players" for players, amount in list(short.items())[:8])
    what = f"cards tagged '{use.tag}'" if use.tag and not use.each else f"'{need.cards}'"
    held = "the pack holds" if rule.packs == 1 else f"its {rule.packs} packs hold"
    return f"rule '{rule.id}' is short of {what}: it needs {amounts}, but {held} {need.held}"
