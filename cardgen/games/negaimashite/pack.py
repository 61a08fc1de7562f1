"""The printed cards, as the four rules see them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cardgen.games import has_puzzles
from cardgen.games.simulation import bad_field, field, place_of, tagged
from cardgen.model.game import Card, Game, Rule
from cardgen.model.values import Flag
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, Report
from cardgen.runtime.messages import msg

OPERATORS = "+-*/"
RACE = "negaimashite"
HAND = 4
ANSWERS = range(1, 11)

_TO_ASCII = str.maketrans("０１２３４５６７８９＋－−–ー‐×✕xXｘ＊÷／（）＝", "0123456789+-----******//()=")
_TO_PRINT = str.maketrans("-*/", "−×÷")


def in_ascii(text: str) -> str:
    return "".join(text.translate(_TO_ASCII).split())


def as_printed(text: str) -> str:
    """With the signs that the cards show."""
    return text.translate(_TO_PRINT)


class Pack(NamedTuple):
    """Every card, sorted: numbers by value, operators and brackets as ASCII signs."""

    numbers: tuple[int, ...]
    operators: str
    brackets: str

    def half(self) -> "Pack":
        """One of two players' equal shares. An odd card stays in the box."""
        numbers = Counter({value: count // 2 for value, count in Counter(self.numbers).items()})
        return Pack(
            tuple(numbers.elements()),
            "".join(sign * (self.operators.count(sign) // 2) for sign in OPERATORS),
            "".join(sign * (self.brackets.count(sign) // 2) for sign in "()"),
        )


def read_pack(game: Game, rule: Rule | None) -> Pack:
    """Every copy of each card that the rule lists, from all its packs. With no rule or no list, every card."""
    packs = rule.packs if rule else 1
    limits.CARDS.check(packs * game.pack_size, place_of(game, "cards"))
    report = Report()
    numbers: list[int] = []
    signs = {"operator": "", "bracket": ""}
    for card in listed(tagged(game, "number"), rule):
        with report.catching(card=card.id):
            numbers += [digit_of(card)] * card.count * packs
    # A pack must have operators, but can do without brackets.
    kinds = ("operator", OPERATORS, tagged(game, "operator")), ("bracket", "()", game.tagged("bracket"))
    for tag, allowed, cards in kinds:
        for card in listed(cards, rule):
            with report.catching(card=card.id):
                signs[tag] += _sign(card, allowed) * card.count * packs
    report.stop_on_errors()
    return Pack(tuple(sorted(numbers)), "".join(sorted(signs["operator"])), "".join(sorted(signs["bracket"])))


def listed(cards: Iterable[Card], rule: Rule | None) -> list[Card]:
    names = {name for use in rule.uses for name in use.cards} if rule else set()
    return [card for card in cards if card.id in names or not names]


def race_rule(game: Game) -> Rule | None:
    return next((rule for rule in game.rules if rule.id == RACE), None)


def may_leave(game: Game, own: Pack) -> bool:
    """Whether rule 1 lets numbers stay unused. A game says so in its values, for a pack with neither × nor ÷."""
    return bool(game.values.get("leave_numbers_if_only_plus_minus")) and not set(own.operators) & set("*/")


def players_cards(game: Game) -> Pack:
    """What one player holds in rule 1."""
    if not has_puzzles(game):
        hint = msg("use negaimashite, or a copy of it that keeps `simulator: negaimashite`")
        message = msg("{game} has no arithmetic puzzles", game=game.id)
        raise Fault("no-solver", message, hint, place_of(game, "simulator"))
    own = read_pack(game, race_rule(game)).half()
    if (held := len(own.numbers)) < HAND:
        message = msg("each player's half of the pack has {held} number cards, and a hand takes {hand}")
        message = message.given(held=held, hand=HAND)
        raise Fault("too-few-cards", message, msg("raise the number cards' counts"), place_of(game, "cards"))
    return own


def digit_of(card: Card) -> int:
    value = field(card, "value", "7")
    text = in_ascii(str(value))
    if isinstance(value, Flag) or text not in tuple("0123456789"):
        message = msg("the simulator cannot play the value '{value}'", value=value)
        raise bad_field(card, "value", message, msg("use one digit, from 0 to 9"))
    return int(text)


def _sign(card: Card, allowed: str) -> str:
    value = field(card, "sign", f'"{allowed[0]}"')
    if (sign := in_ascii(str(value))) not in tuple(allowed):
        message = msg("the simulator cannot play the sign '{value}' on this card", value=value)
        raise bad_field(card, "sign", message, msg("use one of {signs}", signs=" ".join(as_printed(allowed))))
    return sign
