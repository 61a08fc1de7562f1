"""Brings the Japanese catalogue into line with the source, and compiles it.

Run it after changing a message, fill in each empty `msgstr` that it lists, and run it again.
"""

import io
import sys
from collections.abc import Iterator

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

from cardgen.model.messages import DOMAIN, LOCALE_FOLDER

PACKAGE = LOCALE_FOLDER.parent
SOURCE = LOCALE_FOLDER / "ja" / "LC_MESSAGES" / f"{DOMAIN}.po"
COMPILED = SOURCE.with_suffix(".mo")
_FUNCTIONS: dict[str, tuple[int | tuple[int, str], ...] | None] = {"msg": (1,), "msgn": (1, 2), "msgc": ((1, "c"), 2)}
_LANGUAGES = {".py": "python", ".js": "javascript"}


def messages_in_source() -> Iterator[tuple[str, str | tuple[str, ...], str | None]]:
    """Each message's file, id and context."""
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in _LANGUAGES and b"msg" in path.read_bytes():
            found = extract_from_file(_LANGUAGES[path.suffix], path, _FUNCTIONS)
            for _, message_id, _, context in found:
                yield path.relative_to(PACKAGE).as_posix(), message_id, context


def read_catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return pofile.read_po(file, "ja")


def updated(old: Catalog) -> Catalog:
    """Every message in the source, with the translation that it has so far."""
    new = Catalog("ja", header_comment="# cardgen's messages in Japanese.", project=DOMAIN, fuzzy=False)
    new.mime_headers = old.mime_headers
    for file, message_id, context in messages_in_source():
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
