"""Lists that arithmetic classes use, computed as the text that a person would paste."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import NamedTuple

from cardgen.runtime.messages import msg

Sums = Iterable[tuple[object, object]]
_DIGITS = range(1, 10)
_KANA = ("", "いち", "に", "さん", "し", "ご", "ろく", "しち", "はち", "く")
# The 九九 whose two numbers are not said as they are counted.
_SAID = {
    **{(1, second): f"いん{_KANA[second]}" for second in _DIGITS},
    **{(2, 2): "ににん", (3, 3): "さざん", (3, 6): "さぶろく", (3, 8): "さんぱ", (5, 9): "ごっく", (6, 9): "ろっく"},
    **{(first, 8): f"{_KANA[first]}は" for first in (4, 5, 6, 7, 9)},
    **{(8, 8): "はっぱ", (8, 9): "はっく"},
}


class ReadyList(NamedTuple):
    """`sums` takes whether the list is for a Japanese class."""

    name: str
    sums: Callable[[bool], Sums]


def ready_list(name: str, language: str) -> str:
    header = "問題\t答え\n" if language == "ja" else "Question\tAnswer\n"
    return header + "".join(f"{question}\t{answer}\n" for question, answer in READY[name].sums(language == "ja"))


def _sums(carrying: bool, japanese: bool) -> Sums:
    return [
        (f"{one}+{other}", one + other) for one, other in product(_DIGITS, _DIGITS) if (one + other > 10) == carrying
    ]


def _differences(borrowing: bool, japanese: bool) -> Sums:
    pairs = product(range(11, 19) if borrowing else range(2, 11), _DIGITS)
    return [(f"{whole}−{part}", whole - part) for whole, part in pairs if 0 < whole - part < 10]


def _times(tables: Iterable[int], japanese: bool) -> Sums:
    for first, second in product(tables, _DIGITS):
        if not japanese:
            yield f"{first}×{second}", first * second
            continue
        tens, ones = divmod(first * second, 10)
        said = _SAID.get((first, second), _KANA[first] + _KANA[second]) + ("" if tens else "が")
        answer = (_KANA[tens] if tens > 1 else "") + ("じゅう" if tens else "") + _KANA[ones]
        yield f"｜{first}×{second}《{said}》", f"｜{first * second}《{answer}》"


def _division(japanese: bool) -> Sums:
    return [(f"{divisor * times}÷{divisor}", times) for divisor, times in product(_DIGITS[1:], _DIGITS)]


def _remainders(japanese: bool) -> Sums:
    """One for each fact of the times tables, with every remainder in turn."""
    for divisor, times in product(_DIGITS[1:], _DIGITS):
        left = (times - 1) % (divisor - 1) + 1
        yield f"{divisor * times + left}÷{divisor}", f"{times}あまり{left}" if japanese else f"{times} R {left}"


READY = {
    "sums": ReadyList(msg("Sums up to 10"), partial(_sums, False)),
    "sums-carrying": ReadyList(msg("Sums with carrying"), partial(_sums, True)),
    "differences": ReadyList(msg("Differences up to 10"), partial(_differences, False)),
    "differences-borrowing": ReadyList(msg("Differences with borrowing"), partial(_differences, True)),
    "times-tables": ReadyList(msg("Times tables"), partial(_times, _DIGITS)),
    **{f"times-table-{n}": ReadyList(msg("The {n} times table", n=n), partial(_times, [n])) for n in _DIGITS},
    "division": ReadyList(msg("Division"), _division),
    "division-remainders": ReadyList(msg("Division with remainders"), _remainders),
}
