"""How many cards an entry of a rule's list asks for."""

from cardgen.load import kinds
from cardgen.model.game import Use
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import msg
from cardgen.template.values import compile_text, expression

_WHOLE = kinds.whole()


def amount_of(use: Use, players: int) -> int:
    try:
        found = compile_text(expression(use.amount), use.place)
        return int(_WHOLE.read(found({"players": players}) if found else use.amount))
    except CardgenError as error:
        key = "each" if use.each else "at_least"
        raise error.about(msg("{key}, with {players} players", key=key, players=players), use.place) from None
