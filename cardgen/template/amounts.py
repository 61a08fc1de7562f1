"""How many cards an entry of a rule's list asks for."""

from collections.abc import Iterable

from cardgen.load import kinds
from cardgen.model.game import Use
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import msg
from cardgen.template.sandbox import compile_value, expression

_WHOLE = kinds.whole()


def amounts_of(use: Use, counts: Iterable[int]) -> dict[int, int]:
    """For each number of players."""
    amounts = {}
    formula = None
    for players in counts:
        try:
            formula = formula or compile_value(expression(use.amount), use.place)
            amounts[players] = int(_WHOLE.read(formula({"players": players})))
        except CardgenError as error:
            key = "each" if use.each else "at_least"
            raise error.about(msg("{key}, with {players} players", key=key, players=players), use.place) from None
    return amounts
