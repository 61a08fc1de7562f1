"""A new game's files: the starter game, or a copy of another."""

import json
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cardgen.jobs.author.schema import schema_files, schema_line
from cardgen.load.folder import open_project, read_text
from cardgen.load.nodes import parse_yaml
from cardgen.model.files import File
from cardgen.model.project import Project
from cardgen.runtime import assets
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.devices import not_a_device
from cardgen.runtime.diagnostics import CardgenError, Report
from cardgen.runtime.script import has_japanese

STARTER = assets.TEMPLATES / "starter"


def id_from(name: str) -> str:
    """An id for the game in a folder of this name."""
    words = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name))
    return not_a_device(words.strip("-")[:60] or "game")


def starter_files(game_id: str, language: str) -> list[File]:
    """The starter game, with its comments and its first language in `language`, which is en or ja."""
    starter = open_project(STARTER)
    texts = {name: _commented(read_text(starter, name), language) for name in starter.walk() if name.endswith(".yaml")}
    settings = {"id": game_id, "languages": list(dict.fromkeys([language, "en", "ja"]))}
    for key, value in settings.items():
        texts[GAME_FILE] = re.sub(
            rf"(?m)^{key}: .*", f"{key}: {json.dumps(value, ensure_ascii=False)}", texts[GAME_FILE]
        )
    return list(copied_files(starter.with_files({name: text.encode() for name, text in texts.items()})))


def _commented(text: str, language: str) -> str:
    """The starter has each comment twice, once in each language."""
    kept = []
    for line in text.splitlines(keepends=True):
        if not line.lstrip().startswith("#") or has_japanese(line) == (language == "ja"):
            kept.append(line)
    return "".join(kept)


def copied_files(project: Project, names: Iterable[str] | None = None) -> Iterator[File]:
    """These of the game's files, or else all, faults included, with fresh schemas."""
    schemas, kinds = schema_files(), _kinds(project)
    names = [name for name in (project.walk() if names is None else names) if name not in schemas]

    def copied(name: str) -> File:
        kind = kinds.get(name)
        if re.fullmatch(r"templates/.+\.yaml", name):
            kind = kind or "template"
        if kind:
            with suppress(CardgenError):
                text = re.sub(r"\A# yaml-language-server:.*\n", "", read_text(project, name))
                return File(name, f"{schema_line(kind, name)}\n{text}".encode())
        return File(name, schemas.get(name) or project.read(name))

    return map(copied, [*names, *schemas])


def _kinds(project: Project) -> dict[str, str]:
    """The schema of game.yaml, and of each YAML file that it names."""
    kinds, text = {GAME_FILE: "game"}, read_text(project, GAME_FILE)
    entries: object = None
    with suppress(CardgenError):
        entries = parse_yaml(text, GAME_FILE, Report()).data()
    if not isinstance(entries, dict):
        return kinds
    named = [("cards", entries.get("cards")), ("rules", entries.get("rules"))]
    if isinstance(entries.get("decks"), list):
        named += [("cards", deck.get("cards")) for deck in entries["decks"] if isinstance(deck, dict)]
    for kind, name in named:
        if isinstance(name, str) and name.lower().endswith((".yaml", ".yml")):
            kinds[posixpath.normpath(name)] = kind
    return kinds
