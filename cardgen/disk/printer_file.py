"""A printer's settings, saved in a plain file."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardgen.disk.files import drafted, unwritable
from cardgen.load import kinds
from cardgen.load.folder import read_named
from cardgen.load.kinds import Kind
from cardgen.load.nodes import parse_yaml
from cardgen.load.record import Key, Keys, Reader
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import OptionSpec, Pair
from cardgen.tables.decode import decode

SETTINGS = {**Printer.OPTIONS, "ink": Edition.OPTIONS["ink"]}


def _kind(spec: OptionSpec) -> Kind:
    if spec.kind is bool:
        return kinds.FLAG
    if spec.least is not None and spec.most is not None:
        number = kinds.number(spec.least, spec.most)
        return kinds.numbers("right, down", lambda x, y: (x, y), number, number) if spec.kind == Pair else number
    if not spec.check:
        return kinds.choice(*spec.choices)

    def read(value: object) -> str:
        spec.hold(text := kinds.text(value))
        return text

    return Kind(read, {})


KEYS: Keys = {name: Key(_kind(spec), spec.help) for name, spec in SETTINGS.items()}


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
    draft = path.with_name(f".{path.name}.unfinished")
    try:
        # Whatever has the draft's name may be a link, which must not be written through.
        draft.unlink(missing_ok=True)
        drafted(draft, data).replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        (found,) = unwritable(error, path.parent).diagnostics
        raise Fault(found.code, found.message, msg("name a file that you can write")) from None
