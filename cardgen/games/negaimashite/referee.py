"""Judges an expression that somebody laid out for rule 1, and names the rule that it breaks."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.games.negaimashite.pack import OPERATORS, Pack, as_printed, in_ascii
from cardgen.games.negaimashite.solver import apply
from cardgen.runtime.messages import msg

_LONGEST = 100


class Breach(NamedTuple):
    rule: str
    message: str


class _Broken(Exception):
    def __init__(self, rule: str, message: str) -> None:
        self.breach = Breach(rule, message)


def judge(own: Pack, digits: Sequence[int], answer: int, expression: str) -> Breach | None:
    """The first rule broken, or None for a correct expression. It may end in `= N`."""
    text, equals, claimed = in_ascii(expression).partition("=")
    try:
        if len(text) + len(claimed) > _LONGEST:
            raise _Broken("form", msg("this is far longer than a hand of cards"))
        if stray := re.search(r"[^0-9+\-*/()]", text):
            raise _Broken("form", msg("no card shows {sign}", sign=repr(stray[0])))
        if equals and not re.fullmatch("[0-9]+", claimed):
            raise _Broken("form", msg("only the answer may follow ="))
        steps = _in_working_order(re.findall(r"[0-9]+|.", text))
        _check_cards(own, digits, text)
        if (value := _work_out(steps)) != answer:
            raise _Broken("answer", msg("it makes {value}, and the answer is {answer}", value=value, answer=answer))
        if equals and int(claimed) != answer:
            raise _Broken(
                "answer", msg("it makes {value}, but {claimed} is written after =", value=value, claimed=claimed)
            )
    except _Broken as broken:
        return broken.breach
    return None


def _in_working_order(tokens: list[str]) -> list[str]:
    """Each operator after its two operands: brackets first, then × and ÷, then left to right."""
    steps: list[str] = []
    waiting: list[str] = []
    wants_number = True
    for token in tokens:
        starts_number = token.isdigit() or token == "("
        if wants_number and not starts_number:
            raise _Broken("form", msg("a number must come before {sign}", sign=as_printed(token)))
        if starts_number and not wants_number:
            raise _Broken("form", msg("an operator must come before {sign}", sign=token))
        wants_number = token in f"{OPERATORS}("
        if token.isdigit():
            steps.append(token)
            continue
        while token != "(" and waiting and waiting[-1] != "(" and (token not in "*/" or waiting[-1] in "*/"):
            steps.append(waiting.pop())
        if token != ")":
            waiting.append(token)
        elif waiting:
            waiting.pop()
        else:
            raise _Broken("form", msg("a bracket is closed that was never opened"))
    if wants_number:
        raise _Broken("form", msg("a number is missing at the end"))
    if "(" in waiting:
        raise _Broken("form", msg("a bracket is opened and never closed"))
    return steps + waiting[::-1]


def _check_cards(own: Pack, digits: Sequence[int], text: str) -> None:
    used, held = Counter(filter(str.isdigit, text)), Counter(map(str, digits))
    if extra := used - held:
        raise _Broken(
            "number-cards", msg("it uses more than the hand holds: {digits}", digits=", ".join(extra.elements()))
        )
    if unused := held - used:
        digits_left = ", ".join(unused.elements())
        raise _Broken(
            "all-numbers", msg("all four numbers must be used, and it leaves out {digits}", digits=digits_left)
        )
    for number in re.findall("[0-9]{2,}", text):
        if len(number) > 2:
            message = msg("only two cards may be joined, and {number} joins {cards}", number=number, cards=len(number))
            raise _Broken("two-digits", message)
        if number[0] == "0":
            raise _Broken(
                "leading-zero", msg("a two-digit number may not start with 0, as {number} does", number=number)
            )
    for sign in f"{OPERATORS}()":
        laid, most = text.count(sign), (own.operators + own.brackets).count(sign)
        if laid > most:
            message = msg(
                "it uses {laid} of '{sign}', and a player has {most}", laid=laid, sign=as_printed(sign), most=most
            )
            raise _Broken("symbol-cards", message)


def _work_out(steps: list[str]) -> int:
    values: list[int] = []
    for step in steps:
        if step.isdigit():
            values.append(int(step))
            continue
        right, left = values.pop(), values.pop()
        if (value := apply(left, step, right)) is None:
            shown = as_printed(f"{left} {step} {right}")
            if step == "-":
                raise _Broken("negative", msg("a subtraction may not go below 0, as {step} does", step=shown))
            if right == 0:
                raise _Broken("divide-by-zero", msg("nothing can be divided by 0, as in {step}", step=shown))
            raise _Broken(
                "remainder", msg("a division must be exact, and {step} leaves {rest}", step=shown, rest=left % right)
            )
        values.append(value)
    return values[0]
