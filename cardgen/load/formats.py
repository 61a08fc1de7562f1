"""The one place that knows what each format number means."""

from collections.abc import Mapping

from cardgen.load import keys
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model.game import Meanings
from cardgen.runtime.diagnostics import Fault, Report
from cardgen.runtime.messages import msg

_MEANINGS = {
    1: Meanings(
        full_markup=False,
        hyphenate_justified=False,
        shrink_when_kerned=True,
        count_headings=False,
        generated_cards=False,
        exact_headers=True,
        strict_fonts=False,
        reserved_names=False,
    ),
    2: Meanings(),
}


def read_meanings(entries: Mapping[str, Node]) -> Meanings:
    """Read before anything else, since a later format may have keys that this one does not know."""
    number = Reader(Report()).read("format", keys.GAME["format"], entries["format"]) if "format" in entries else 1
    if not isinstance(number, int):
        number = 1
    if number > keys.FORMAT:
        message = msg(
            "this game is in format {found}, and this cardgen reads up to format {latest}",
            found=number,
            latest=keys.FORMAT,
        )
        raise Fault("format", message, msg("upgrade cardgen"), entries["format"].place)
    return _MEANINGS[number]
