"""Brings the Japanese catalogue into line with the source, and compiles it.

Run it after changing a message, fill in each empty `msgstr` that it lists, and run it again.
"""

import ast
import io
import json
import re
import sys
from collections.abc import Iterator

from babel.messages import Catalog, mofile, pofile

from cardgen.runtime.messages import DOMAIN, LOCALE_FOLDER

PACKAGE = LOCALE_FOLDER.parent
SOURCE = LOCALE_FOLDER / "ja" / "LC_MESSAGES" / f"{DOMAIN}.po"
COMPILED = SOURCE.with_suffix(".mo")
_CALL = re.compile(r"(?<!function )\b(msg[nc]?)\(")
_WORDING = re.compile(r'\s*("(?:[^"\\]|\\.)*")\s*[,)]')
# A message's id, which for a plural is both wordings, and its context.
Found = tuple[str | tuple[str, ...], str | None]


def in_python(source: str) -> Iterator[Found]:
    """Babel's own readers miss a message in an f-string, or among another's arguments."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = ast.unparse(call.func).rpartition(".")[2]
        if function in ("msg", "msgn", "msgc"):
            yield _found(function, map(ast.literal_eval, call.args))


def in_javascript(source: str) -> Iterator[Found]:
    def wordings(start: int) -> Iterator[str]:
        while wording := _WORDING.match(source, start):
            yield json.loads(wording[1])
            start = wording.end()
        raise ValueError(f"a message is one string in double quotes, and this is not: {source[start : start + 60]}")

    for call in _CALL.finditer(source):
        yield _found(call[1], wordings(call.end()))


def _found(function: str, wordings: Iterator[str]) -> Found:
    first = next(wordings)
    if function == "msgn":
        return (first, next(wordings)), None
    if function == "msgc":
        return next(wordings), first
    return first, None


def messages_in_source() -> Iterator[tuple[str, Found]]:
    """Each message, after its file."""
    readers = {".py": in_python, ".js": in_javascript}
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in readers:
            for found in readers[path.suffix](path.read_text("utf-8")):
                yield path.relative_to(PACKAGE).as_posix(), found


def read_catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return pofile.read_po(file, "ja")


def updated(old: Catalog) -> Catalog:
    """Every message in the source, with the translation that it has so far."""
    new = Catalog("ja", header_comment="# cardgen's messages in Japanese.", project=DOMAIN, fuzzy=False)
    new.mime_headers = old.mime_headers
    for file, (message_id, context) in messages_in_source():
        known = old.get(message_id, context)
        message = new.add(message_id, known.string if known else "", [(file, 0)], context=context)
        # Babel takes a % sign for a format of its own, which ours are not.
        message.flags.clear()
    return new


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def save(catalogue: Catalog) -> None:
    with SOURCE.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, include_lineno=False)
    COMPILED.write_bytes(compiled(read_catalogue()))


def untranslated(catalogue: Catalog) -> list[str]:
    return [str(message.id) for message in catalogue if message.id and not any(message.string or "")]


if __name__ == "__main__":
    current = updated(read_catalogue())
    save(current)
    for wording in untranslated(current):
        print(f"no translation: {wording}")
    sys.exit(bool(untranslated(current)))
