"""Lists and zips whose bytes repeat, and file names from a game's words that are safe and distinct on every system."""

import csv
import io
import json
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence

from cardgen.runtime.devices import not_a_device

_MOST_BYTES = 60
_UNIX = 3
_PLAIN_FILE = 0o100644 << 16


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="replace") + b"\n"


def as_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    writer.writerows([_inert(cell) for cell in row.values()] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: object) -> object:
    """A spreadsheet would run these as formulas."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def add_file(archive: zipfile.ZipFile, name: str, data: bytes, *, compress: bool = False) -> None:
    """With nothing of the date or the computer."""
    entry = zipfile.ZipInfo(name)
    entry.create_system = _UNIX
    entry.external_attr = _PLAIN_FILE
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED)


def file_stem(text: str) -> str:
    """Letters, digits, - and _ only. One case and one Unicode form, since some disks tell neither apart."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).upper().casefold())
    kept = "".join(char if char == "_" or unicodedata.category(char)[0] in "LMN" else "-" for char in folded)
    joined = re.sub("-+", "-", kept).lstrip("-")
    shortened = joined.encode()[:_MOST_BYTES].decode(errors="ignore")
    return not_a_device(shortened.rstrip("-") or "card")


class Names:
    """Hands out each name once. No stem has a ~, so a numbered name cannot be another card's own."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def take(self, folder: str, text: str, suffix: str) -> str:
        path = f"{folder}/{file_stem(text)}"
        self._taken[path] += 1
        return f"{path}~{self._taken[path]}{suffix}" if self._taken[path] > 1 else path + suffix
