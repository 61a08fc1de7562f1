"""A printer's settings, saved in a plain file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardgen.disk.files import unwritable, write_whole
from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.nodes import parse_yaml
from cardgen.load.record import Key, Keys, Reader
from cardgen.load.source import read_named
from cardgen.model.edition import INKS
from cardgen.model.printer import MOST_MARGIN, MOST_OFFSET, SIDES
from cardgen.model.units import PAPERS, parse_size
from cardgen.runtime.diagnostics import Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.tables.decode import decode


def _paper(value: object) -> str:
    parse_size(text := kinds.text(value), PAPERS)
    return text


_OFFSET = kinds.number(-MOST_OFFSET, MOST_OFFSET)
KEYS: Keys = {
    "paper": Key(Kind(_paper, {}), f"{', '.join(PAPERS)}, or a size such as 210x297mm"),
    "margin": Key(kinds.number(0, MOST_MARGIN), "mm at each edge that the printer cannot reach"),
    "sides": Key(kinds.choice(*SIDES), ", ".join(SIDES)),
    "back_offset": Key(kinds.numbers("right, down", lambda x, y: (x, y), _OFFSET, _OFFSET), "mm right and down"),
    "gaps": Key(kinds.FLAG, "give each card its own bleed"),
    "split": Key(kinds.FLAG, "fronts and backs in separate files"),
    "ink": Key(kinds.choice(*INKS), " or ".join(INKS)),
}


def read_settings(path: Path) -> dict[str, Any]:
    """Only the settings that the file gives."""
    data, report = read_named(path), Report()
    values = None
    with report.catching(Place(path.name, 1)):
        node = parse_yaml(decode(data, path.name), path.name, report)
        values = Reader(report).record(node, KEYS, msg("a printer file")) if node.value else None
    report.stop_on_errors()
    return {name: value for name, value in (values or {}).items() if value is not None}


def settings_text(settings: Mapping[str, Any]) -> str:
    lines = ["# cardgen's printer settings. An option on the command line wins.\n"]
    for name, key in KEYS.items():
        if settings.get(name) is not None:
            lines.append(f"{name}: {_typed(settings[name])}  # {key.about}\n")
    return "".join(lines)


def _typed(value: object) -> str:
    if isinstance(value, tuple | list):
        return "[{:g}, {:g}]".format(*value)
    return str(value).lower()


def save_settings(path: Path, data: bytes) -> None:
    try:
        write_whole(path, data)
    except OSError as error:
        (found,) = unwritable(error, path.parent).diagnostics
        raise Fault(found.code, found.message, msg("name a file that you can write")) from None
