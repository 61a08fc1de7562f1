"""Judges an expression that somebody laid out for rule 1, and names the rule that it breaks."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from cardgen.games.negaimashite.pack import OPERATORS, Pack, as_printed, in_ascii
from cardgen.games.negaimashite.solver import apply
from cardgen.runtime.messages import Message, msg

_LONGEST = 100
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_MALFORMED = {
    r"(?:^|[-+*/(])([-+*/)])": msg("a number must come before {sign}"),
    r"(?:\)|\d(?=\())(\d+|\()": msg("an operator must come before {sign}"),
    r"(^|[-+*/(])$": msg("a number is missing at the end"),
}


class Breach(Exception):
    def __init__(self, rule: str, message: Message, **arguments: object) -> None:
        self.rule = rule
        self.message = message.given(**arguments)


def judge(own: Pack, digits: Sequence[int], answer: int, expression: str) -> Breach | None:
    """The first rule broken, or None for a correct expression. It may end in `= N`."""
    text, equals, claimed = in_ascii(expression).partition("=")
    try:
        if len(text) + len(claimed) > _LONGEST:
            raise Breach("form", msg("this is far longer than a hand of cards"))
        if equals and not re.fullmatch("[0-9]+", claimed):
            raise Breach("form", msg("only the answer may follow ="))
        _check_form(text)
        _check_cards(own, digits, text)
        # Python works in the same order: brackets first, then × and ÷, then from left to right.
        if (value := _worked_out(ast.parse(text, mode="eval").body)) != answer:
            raise Breach("answer", msg("it makes {value}, and the answer is {answer}"), value=value, answer=answer)
        if equals and int(claimed) != answer:
            raise Breach(
                "answer", msg("it makes {value}, but {claimed} is written after ="), value=value, claimed=claimed
            )
    except Breach as breach:
        return breach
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
            raise Breach(
                "leading-zero", msg("a two-digit number may not start with 0, as {number} does"), number=number
            )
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
