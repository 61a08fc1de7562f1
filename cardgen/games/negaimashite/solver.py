"""Rule 1's expressions: every way to lay out a hand, and the rule that somebody's own attempt breaks."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple, TypeAlias

from cardgen.games.negaimashite.pack import ANSWERS, HAND, OPERATORS, Pack, as_printed, in_ascii
from cardgen.runtime.messages import Message, msg

Hand: TypeAlias = tuple[int, ...]
# The terms of a sum or the factors of a product, each after its sign. Sorted, it is the same for all reorderings.
_Chain: TypeAlias = tuple[str, ...]
# The fields of an `Expression`, which is made only for those that are kept.
_Fields: TypeAlias = tuple[int, int, str, str, int, _Chain]

_SUM, _PRODUCT, _NUMBER = range(3)
_LEVELS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}
_EFFORT = {"+": 1, "-": 1, "*": 2, "/": 3}
_JOIN_EFFORT = 3
_LONGEST = 100
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_MALFORMED = {
    r"(?:^|[-+*/(])([-+*/)])": msg("a number must come before {sign}"),
    r"(?:\)|\d(?=\())(\d+|\()": msg("an operator must come before {sign}"),
    r"(^|[-+*/(])$": msg("a number is missing at the end"),
}


class Expression(NamedTuple):
    """Sorts simplest first."""

    brackets: int
    effort: int
    text: str
    signs: str
    level: int
    chain: _Chain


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
    """With one player's symbol cards. A hand's expressions are built up from those of its smaller parts."""

    def __init__(self, own: Pack) -> None:
        held = Counter(own.operators)
        self._signs = list(held)
        self._rows = {
            "".join(row) for size in range(HAND) for row in product(held, repeat=size) if Counter(row) <= held
        }
        self._pairs = min(own.brackets.count("("), own.brackets.count(")"))
        self._part = cache(self.by_answer)
        self._steps = cache(self._allowed_steps)
        self._operands = cache(self._as_operands)

    def solutions(self, digits: Sequence[int], answer: int) -> list[Expression]:
        """Simplest first, and one of each set of reorderings."""
        return self.by_answer(tuple(sorted(digits)), (answer,)).get(answer, [])

    def by_answer(self, digits: Hand, answers: Container[int] | None = None) -> dict[int, list[Expression]]:
        found: dict[int, list[_Fields]] = defaultdict(list)
        for order in {digits, digits[::-1]} if len(digits) <= 2 else ():
            text = "".join(map(str, order))
            if len(text) == 1 or text[0] != "0":
                found[int(text)].append((0, _JOIN_EFFORT * (len(text) - 1), text, "", _NUMBER, (text,)))
        for value, fields in self._joined(digits, answers):
            found[value].append(fields)
        # The simplest of each chain is put in last, and so stays.
        distinct = {value: {one[-1]: one for one in sorted(found[value], reverse=True)} for value in found}
        return {value: sorted(map(Expression._make, kept.values())) for value, kept in distinct.items()}

    def out_of_reach(self, digits: Hand, may_leave: bool) -> list[int]:
        """The answers that a hand cannot make. With `may_leave`, part of it will do, even one card alone."""
        missing = set(ANSWERS)
        for part, _ in _splits(digits) if may_leave else ():
            missing.difference_update(self._part(part))
        for value, _ in self._joined(digits, missing):
            missing.discard(value)
            if not missing:
                break
        return sorted(missing)

    def _joined(self, digits: Hand, answers: Container[int] | None) -> Iterator[tuple[int, _Fields]]:
        """Each expression whose last step is an operator, with its value."""
        for first, second in _splits(digits):
            for left, right in product(self._part(first), self._part(second)):
                for sign, value in self._steps(left, right):
                    if answers is not None and value not in answers:
                        continue
                    rights = self._operands(second, right, sign, True)
                    for one, other in product(rights and self._operands(first, left, sign, False), rights):
                        brackets, signs = one.brackets + other.brackets, one.signs + sign + other.signs
                        if brackets <= self._pairs and signs in self._rows:
                            effort, text = one.effort + other.effort + _EFFORT[sign], one.text + sign + other.text
                            chain = tuple(sorted(one.chain + other.chain))
                            yield value, (brackets, effort, text, signs, _LEVELS[sign], chain)

    def _allowed_steps(self, left: int, right: int) -> list[tuple[str, int]]:
        return [(sign, value) for sign in self._signs if (value := apply(left, sign, right)) is not None]

    def _as_operands(self, digits: Hand, value: int, sign: str, on_right: bool) -> list[Expression]:
        """A part's expressions as they stand beside a sign: in any brackets, and as links of its chain."""
        level = _LEVELS[sign]
        link = sign if on_right else "+*"[level]
        operands = []
        for brackets, effort, text, signs, own_level, chain in self._part(digits)[value]:
            continues = own_level == level and link in "+*"
            if own_level < level or (on_right and own_level == level):
                brackets, text = brackets + 1, f"({text})"
            # a+(b−c) is a+b−c, which is also found, and needs no brackets.
            if brackets <= self._pairs and signs + sign in self._rows and not (on_right and continues):
                links = chain if continues else (f"{link}[{''.join(chain)}]",)
                operands.append(Expression(brackets, effort, text, signs, level, links))
        return operands


# A worksheet's puzzles and its referee's table are made of the same parts.
solver_of = lru_cache(maxsize=1)(Solver)


def _splits(digits: Hand) -> list[tuple[Hand, Hand]]:
    places = range(len(digits))
    splits = (
        (tuple(digits[i] for i in chosen), tuple(digits[i] for i in places if i not in chosen))
        for size in range(len(digits) - 1, 0, -1)
        for chosen in combinations(places, size)
    )
    return list(dict.fromkeys(splits))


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
    solver = solver_of(own)
    return {hand: missing for hand in hands(own) if (missing := solver.out_of_reach(hand, may_leave))}


class Breach(Exception):
    def __init__(self, rule: str, message: Message, **arguments: object) -> None:
        self.rule = rule
        self.message = message.given(**arguments)


def judge(own: Pack, digits: Sequence[int], answer: int, expression: str) -> Breach | None:
    """The first rule broken, or None for a correct expression. It may end in `= N`."""
    text, equals, claimed = in_ascii(expression).partition("=")
    if len(text) + len(claimed) > _LONGEST:
        return Breach("form", msg("this is far longer than a hand of cards"))
    if equals and not re.fullmatch("[0-9]+", claimed):
        return Breach("form", msg("only the answer may follow ="))
    try:
        _check_form(text)
        _check_cards(own, digits, text)
        # Python works in the same order: brackets first, then × and ÷, then from left to right.
        value = _worked_out(ast.parse(text, mode="eval").body)
    except Breach as breach:
        return breach
    if value != answer:
        return Breach("answer", msg("it makes {value}, and the answer is {answer}"), value=value, answer=answer)
    if equals and int(claimed) != answer:
        return Breach("answer", msg("it makes {value}, but {claimed} is written after ="), value=value, claimed=claimed)
    return None


def _check_form(text: str) -> None:
    if stray := re.search(r"[^0-9+\-*/()]", text):
        raise Breach("form", msg("no card shows {sign}"), sign=repr(stray[0]))
    for pattern, message in _MALFORMED.items():
        if found := re.search(pattern, text):
            raise Breach("form", message, sign=as_printed(found[1]))
    depths = list(accumulate((sign == "(") - (sign == ")") for sign in text))
    if min(depths) < 0:
        raise Breach("form", msg("a bracket is closed that was never opened"))
    if depths[-1]:
        raise Breach("form", msg("a bracket is opened and never closed"))


def _check_cards(own: Pack, digits: Sequence[int], text: str) -> None:
    used, held = Counter(filter(str.isdigit, text)), Counter(map(str, digits))
    if extra := ", ".join((used - held).elements()):
        raise Breach("number-cards", msg("it uses more than the hand holds: {digits}"), digits=extra)
    if unused := ", ".join((held - used).elements()):
        raise Breach("all-numbers", msg("all four numbers must be used, and it leaves out {digits}"), digits=unused)
    for number in re.findall("[0-9]{2,}", text):
        if len(number) > 2:
            message = msg("only two cards may be joined, and {number} joins {cards}")
            raise Breach("two-digits", message, number=number, cards=len(number))
        if number[0] == "0":
            message = msg("a two-digit number may not start with 0, as {number} does")
            raise Breach("leading-zero", message, number=number)
    for sign in f"{OPERATORS}()":
        laid, most = text.count(sign), (own.operators + own.brackets).count(sign)
        if laid > most:
            message = msg("it uses {laid} of '{sign}', and a player has {most}")
            raise Breach("symbol-cards", message, laid=laid, sign=as_printed(sign), most=most)


def _worked_out(node: ast.expr) -> int:
    if not isinstance(node, ast.BinOp):
        return int(ast.literal_eval(node))
    left, sign, right = _worked_out(node.left), _SIGNS[type(node.op)], _worked_out(node.right)
    if (value := apply(left, sign, right)) is not None:
        return value
    step = as_printed(f"{left} {sign} {right}")
    if sign == "-":
        raise Breach("negative", msg("a subtraction may not go below 0, as {step} does"), step=step)
    if right == 0:
        raise Breach("divide-by-zero", msg("nothing can be divided by 0, as in {step}"), step=step)
    raise Breach("remainder", msg("a division must be exact, and {step} leaves {rest}"), step=step, rest=left % right)
