"""What a value's Jinja says of its author's meaning, and which names it depends on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# A card's field is spelt with this before it, and `card` alone stands for any of its fields.
FIELD = "card."


class Idioms(NamedTuple):
    """Each name is a plain one such as `cost`, or a field such as `card.cost`."""

    # Every mention of one.
    names: tuple[str, ...] = ()
    # The mentions that only ask whether it is true: inside the value, and if the value is a condition.
    tested: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    # The value is true only if each of these is.
    required: tuple[str, ...] = ()
    printed: tuple[str, ...] = ()
    # Printed only when true, as in `card.cost or '-'`.
    dropped: tuple[str, ...] = ()
    # Negated, or compared with 0 or 1, so the author has thought of zero.
    zero_tested: tuple[str, ...] = ()
    # The two sides of each `<` or `>`.
    ordered: tuple[tuple[str, str], ...] = ()
    # It is a list that is typed out, or a choice between fixed values: no field counts its items.
    typed_out: bool = False


def of_list(parts: Sequence[Idioms]) -> Idioms:
    """For a YAML list or mapping, from those of its values."""
    return Idioms(
        names=tuple(name for part in parts for name in part.names),
        tested=tuple(name for part in parts for name in part.tested),
        zero_tested=tuple(name for part in parts for name in part.zero_tested),
        ordered=tuple(pair for part in parts for pair in part.ordered),
        typed_out=True,
    )


def only_tested(mentions: Counter[str], tests: Iterable[str]) -> set[str]:
    """The fields whose every mention is one of the `tests`."""
    return {name for name, count in Counter(tests).items() if name.startswith(FIELD) and count == mentions[name]}
