"""game.yaml and the files that it names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.load import keys
from cardgen.load.art import read_art
from cardgen.load.decks import read_decks
from cardgen.load.files import GameFiles
from cardgen.load.formats import read_meanings
from cardgen.load.lettering import read_fonts, read_glossary, read_icons, read_styles
from cardgen.load.lookups import read_lookups
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.load.rules import read_rules
from cardgen.load.source import open_project
from cardgen.model.game import CARD_FILES, CHANGES_FILE, Component, Document, Game, Reference
from cardgen.model.project import Project
from cardgen.model.values import Translated
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.runtime.script import has_japanese


def load_game(source: str | Path | Project) -> Game:
    """Read a game, and raise if anything in it is wrong."""
    game = read_game(source)
    if any(found.severity == "error" for found in game.diagnostics):
        raise CardgenError(game.diagnostics)
    return game


def read_game(source: str | Path | Project) -> Game:
    """Read as much of a game as can be read, leaving its faults in `diagnostics`. Raise if that is too little."""
    project, report = open_project(source), Report()
    with report.catching(Place(GAME_FILE, 1)):
        if game := _read(project, report):
            return replace(game, diagnostics=report.diagnostics)
    raise CardgenError(report.diagnostics)


def _read(project: Project, report: Report) -> Game | None:
    files = GameFiles(project, report)
    root = files.yaml(GAME_FILE)
    entries = root.value if isinstance(root.value, dict) else {}
    meanings = read_meanings(entries)
    languages = _languages(entries, report)
    reader = Reader(report, languages, meanings)
    values = reader.record(root, keys.GAME, GAME_FILE)
    if values is None:
        return None
    components = read_decks(root, values, reader, files)
    if components is None:
        return None
    decks, cards = components
    first = next(deck for deck in decks if deck.shape != "box")

    def part(key: str) -> Node | None:
        return files.part(key, entries[key]) if key in entries else None

    styles = read_styles(entries.get("styles"), reader)
    game = Game(
        id=values["id"],
        title=values["title"],
        project=project,
        decks=decks,
        cards=cards,
        rules=read_rules(part("rules"), reader, cards),
        total=values["total"],
        languages=languages,
        themes=_themes(part("themes"), reader, project),
        values=_plain(part("values"), msg("values"), reader),
        tables=read_lookups(entries.get("tables"), reader, files),
        documents=_documents(entries.get("documents"), reader, decks),
        references=_references(entries.get("references"), reader),
        art=read_art(entries.get("art"), reader),
        fonts=read_fonts(entries.get("fonts"), reader),
        styles=styles,
        glossary=read_glossary(entries.get("glossary"), reader, styles),
        icons=read_icons(entries.get("icons"), reader),
        require_furigana=values["require_furigana"],
        allow=values["allow"],
        pack_mark=values["pack_mark"],
        simulator=values["simulator"],
        version=values["version"],
        meanings=meanings,
        places={"card_size": first.places["card_size"]} | {name: node.place for name, node in entries.items()},
    )
    files.note_encodings(_sources(game.documents))
    return replace(game, notes=files.notes, encodings=files.encodings, project=files.with_pictures())


def _languages(entries: Mapping[str, Node], report: Report) -> tuple[str, ...]:
    """As declared; else the languages of the title; else the one that the title is written in."""
    node = entries.get("languages")
    title = entries["title"].value if "title" in entries else ""
    codes: tuple[str, ...] = ()
    if node:
        codes = Reader(report).read("languages", keys.GAME["languages"], node) or ()
    if not codes and isinstance(title, dict):
        codes = tuple(title)
    for code in codes:
        if not re.fullmatch(keys.LANGUAGE_CODE, code):
            message = msg("'{code}' is not a language code", code=code)
            raise Fault("language", message, msg("use codes such as ja and en"), (node or entries["title"]).place)
    if codes:
        return codes
    return ("ja",) if has_japanese(str(title)) else ("en",)


def _plain(node: Node | None, what: str, reader: Reader) -> dict[str, object]:
    return {name: reader.value(value) for name, value in reader.mapping(node, what).items()}


def _themes(node: Node | None, reader: Reader, project: Project) -> dict[str, dict[str, object]]:
    declared = reader.mapping(node, msg("themes"))
    themes = {name: _plain(theme, msg("a theme"), reader) for name, theme in declared.items()} or {"default": {}}
    first, *others = themes
    for name in others:
        _warn_of_slips(declared[name], themes[first], reader)
    # A folder of pictures is a theme, with no need to declare it.
    return themes | {name: {} for name in project.names("themes") if name not in themes and "." not in name}


def _warn_of_slips(theme: Node, default: Mapping[str, object], reader: Reader) -> None:
    """A misspelt key would leave the default theme's value in its place."""
    own = theme.value if isinstance(theme.value, dict) else {}
    for name in [name for name in own if name not in default and name.isalpha() and name != "title"]:
        from difflib import get_close_matches

        for meant in get_close_matches(name[:100], [key for key in default if key not in own], n=1, cutoff=0.8):
            message = msg("the first theme has no '{name}', so this leaves its '{meant}' as it is")
            hint = msg("rename it to '{meant}'", meant=meant)
            reader.report.warn("unused-field", message.given(name=name, meant=meant), hint, own[name].place)


def _documents(node: Node | None, reader: Reader, decks: Sequence[Component]) -> tuple[Document, ...]:
    taken = {name.casefold() for deck in decks for name in deck.files} | set(CARD_FILES)
    if reader.meanings.reserved_names:
        taken.add(CHANGES_FILE)
    documents = []
    for item in reader.items(node, msg("documents")):
        found = reader.record(item, keys.DOCUMENT, msg("a document"))
        if found is None:
            continue
        if found["id"].casefold() in taken:
            message = msg("another file is already called {name}.pdf", name=found["id"])
            reader.report.error("duplicate-id", message, msg("give the document another id"), item.place)
            continue
        taken.add(found["id"].casefold())
        documents.append(Document(**found, place=item.place))
    return tuple(documents)


def _sources(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        if isinstance(document.source, Translated):
            yield from map(str, document.source.by_language.values())
        else:
            yield str(document.source)


def _references(node: Node | None, reader: Reader) -> tuple[Reference, ...]:
    references = []
    for item in reader.items(node, msg("references")):
        if found := reader.record(item, keys.REFERENCE, msg("a reference")):
            references.append(Reference(**found, place=item.place))
    return tuple(references)
