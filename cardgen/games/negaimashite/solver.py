"""Every way to lay out a rule 1 hand, built up from the expressions of its smaller parts."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from typing import NamedTuple, TypeAlias

from cardgen.games.negaimashite.pack import ANSWERS, HAND, Pack

Hand: TypeAlias = tuple[int, ...]

_SUM, _PRODUCT, _NUMBER = range(3)
_EFFORT = {"+": 1, "-": 1, "*": 2, "/": 3}
_JOIN_EFFORT = 3


class Expression(NamedTuple):
    """Sorts simplest first. `chain` is the same for all reorderings of a sum's terms or a product's factors."""

    brackets: int
    effort: int
    text: str
    level: int
    chain: tuple[str, ...]

    def links(self, level: int, sign: str) -> tuple[str, ...]:
        """What this adds to a chain of terms or factors."""
        if self.level == level and sign in "+*":
            return self.chain
        return (f"{sign}[{''.join(self.chain)}]",)


def apply(left: int, sign: str, right: int) -> int | None:
    """One step, or None where rule 1 forbids it."""
    if sign == "+":
        return left + right
    if sign == "*":
        return left * right
    if sign == "-":
        return left - right if left >= right else None
    return left // right if right and left % right == 0 else None


class Solver:
    """Solves with one player's symbol cards."""

    def __init__(self, own: Pack) -> None:
        self._signs = Counter(own.operators)
        self._pairs = min(own.brackets.count("("), own.brackets.count(")"))
        self._parts: dict[Hand, dict[int, list[Expression]]] = {}

    def solutions(self, digits: Sequence[int], answer: int) -> list[Expression]:
        """Simplest first, and one of each set of reorderings."""
        return self.by_answer(digits, (answer,)).get(answer, [])

    def by_answer(self, digits: Sequence[int], answers: Container[int] | None) -> dict[int, list[Expression]]:
        found: dict[int, list[Expression]] = defaultdict(list)
        if len(digits) <= 2:
            for order in {tuple(digits), tuple(digits)[::-1]}:
                text = "".join(map(str, order))
                if (len(text) == 1 or text[0] != "0") and (answers is None or int(text) in answers):
                    found[int(text)].append(Expression(0, _JOIN_EFFORT * (len(text) - 1), text, _NUMBER, (text,)))
        for value, lefts, sign, rights in self._last_steps(tuple(sorted(digits)), answers):
            found[value] += self._joined(lefts, sign, rights)
        return {value: _distinct(expressions) for value, expressions in found.items() if expressions}

    def reachable(self, digits: Sequence[int]) -> set[int]:
        """The answers that a hand can make. Stops at one expression for each."""
        missing = set(ANSWERS)
        for value, lefts, sign, rights in self._last_steps(tuple(sorted(digits)), missing):
            if any(self._joined(lefts, sign, rights)):
                missing.discard(value)
                if not missing:
                    break
        return set(ANSWERS) - missing

    def reachable_with_fewer(self, digits: Hand) -> set[int]:
        """The values that part of a hand can make, even one card alone."""
        return {
            value for size in range(1, len(digits)) for part in combinations(digits, size) for value in self._part(part)
        }

    def _part(self, digits: Hand) -> dict[int, list[Expression]]:
        if digits not in self._parts:
            self._parts[digits] = self.by_answer(digits, None)
        return self._parts[digits]

    def _last_steps(
        self, digits: Hand, answers: Container[int] | None
    ) -> Iterator[tuple[int, list[Expression], str, list[Expression]]]:
        for first, second in _splits(digits):
            seconds = self._part(second).items()
            for left, lefts in self._part(first).items():
                for sign in self._signs:
                    for right, rights in seconds:
                        value = apply(left, sign, right)
                        if value is not None and (answers is None or value in answers):
                            yield value, lefts, sign, rights

    def _joined(self, lefts: list[Expression], sign: str, rights: list[Expression]) -> Iterator[Expression]:
        level = _SUM if sign in "+-" else _PRODUCT
        forward = "+" if level == _SUM else "*"
        for right in rights:
            if right.level == level and sign == forward:
                continue  # a+(b−c) is a+b−c, which is also found, and needs no brackets
            wrap_right = right.level <= level
            for left in lefts:
                wrap_left = left.level < level
                brackets = left.brackets + right.brackets + wrap_left + wrap_right
                if brackets > self._pairs:
                    continue
                text = (f"({left.text})" if wrap_left else left.text) + sign
                text += f"({right.text})" if wrap_right else right.text
                if text.count(sign) > self._signs[sign]:
                    continue
                # The two sides may each be within the limit of another sign, and over it together.
                both_compound = left.level != _NUMBER and right.level != _NUMBER
                if both_compound and any(text.count(s) > n for s, n in self._signs.items()):
                    continue
                chain = tuple(sorted(left.links(level, forward) + right.links(level, sign)))
                yield Expression(brackets, left.effort + right.effort + _EFFORT[sign], text, level, chain)


def _splits(digits: Hand) -> list[tuple[Hand, Hand]]:
    places = range(len(digits))
    splits = (
        (tuple(digits[i] for i in chosen), tuple(digits[i] for i in places if i not in chosen))
        for size in range(len(digits) - 1, 0, -1)
        for chosen in combinations(places, size)
    )
    return list(dict.fromkeys(splits))


def _distinct(expressions: list[Expression]) -> list[Expression]:
    first: dict[tuple[str, ...], Expression] = {}
    for expression in sorted(expressions):
        first.setdefault(expression.chain, expression)
    return list(first.values())


def hands(own: Pack) -> dict[Hand, int]:
    """Each distinct hand, with the number of ways to draw it."""
    held = Counter(own.numbers)
    ways = {
        hand: prod(comb(held[digit], hand.count(digit)) for digit in set(hand))
        for hand in combinations_with_replacement(sorted(held), HAND)
    }
    return {hand: count for hand, count in ways.items() if count}


def dead_ends(own: Pack, may_leave: bool) -> dict[Hand, list[int]]:
    """Each hand that cannot make every answer, in order, with the answers that it cannot make."""
    solver = Solver(own)
    found = {}
    for hand in hands(own):
        made = solver.reachable(hand) | (solver.reachable_with_fewer(hand) if may_leave else set())
        if missing := [answer for answer in ANSWERS if answer not in made]:
            found[hand] = missing
    return found
