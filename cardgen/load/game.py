"""game.yaml and the files that it names."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cardgen.load import keys
from cardgen.load.cards import TABLES, read_cards, table_nodes
from cardgen.load.nodes import Node, parse_yaml
from cardgen.load.record import Reader
from cardgen.load.rules import read_rules
from cardgen.load.source import find_game as find_game
from cardgen.load.source import open_project, read_text
from cardgen.model import limits
from cardgen.model.assets import GAME_FILE
from cardgen.model.diagnostics import CardgenError, Fault, Place, Report
from cardgen.model.game import CARD_FILES, Document, FontFamily, Game, Named, Reference
from cardgen.model.project import Project
from cardgen.model.script import has_japanese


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
    root = parse_yaml(read_text(project, GAME_FILE), GAME_FILE, report)
    entries = root.value if isinstance(root.value, dict) else {}
    if (version := entries.get("format")) and isinstance(found := version.data(), int) and found > keys.FORMAT:
        message = f"this game is in format {found}, and this cardgen reads up to format {keys.FORMAT}"
        raise Fault("format", message, "upgrade cardgen", version.place)
    languages = _languages(entries, report)
    reader = Reader(report, languages)
    if (values := reader.record(root, keys.GAME, GAME_FILE)) is None:
        return None

    def part(key: str) -> Node | None:
        """A key's value, or the contents of the file that it names."""
        node = entries.get(key)
        if node is None or not isinstance(name := node.value, str) or not name:
            return node
        try:
            if key == "cards" and name.lower().endswith(TABLES):
                return table_nodes(project.read(name, limit=limits.TEXT_FILE), name, languages)
            if not name.lower().endswith((".yaml", ".yml")):
                endings = ", ".join([".yaml", *TABLES]) if key == "cards" else ".yaml"
                raise Fault("value", f"cannot read '{name}'", f"write the {key} here, or name a {endings} file")
            return parse_yaml(read_text(project, name), name, report)
        except CardgenError as error:
            raise error.about(key, node.place) from None

    front, back = (Named(values[side], entries[side].place) if values[side] else None for side in ("front", "back"))
    cards = read_cards(part("cards") or root, reader, front, back)
    return Game(
        id=values["id"],
        title=values["title"],
        project=project,
        card_size=values["card_size"],
        cards=cards,
        rules=read_rules(part("rules"), reader, cards),
        total=values["total"],
        languages=languages,
        themes=_themes(part("themes"), reader, project),
        values={name: reader.value(node) for name, node in reader.mapping(part("values"), "values").items()},
        documents=_documents(entries.get("documents"), reader),
        references=tuple(
            Reference(**found, place=node.place)
            for node in reader.items(entries.get("references"), "references")
            if (found := reader.record(node, keys.REFERENCE, "a reference"))
        ),
        fonts=_fonts(entries.get("fonts"), reader),
        require_furigana=values["require_furigana"],
        pack_mark=values["pack_mark"],
        simulator=values["simulator"],
        format=values["format"],
        places={name: node.place for name, node in entries.items()},
    )


def _languages(entries: Mapping[str, Node], report: Report) -> tuple[str, ...]:
    """As declared; else the languages of the title; else the one that the title is written in."""
    node = entries.get("languages")
    title = entries["title"].value if "title" in entries else ""
    declared = Reader(report).read("languages", keys.GAME["languages"], node) if node else None
    codes = tuple(declared or (title if isinstance(title, dict) else ()))
    for code in codes:
        if not re.fullmatch(keys.LANGUAGE_CODE, code):
            place = (node or entries["title"]).place
            raise Fault("language", f"'{code}' is not a language code", "use codes such as ja and en", place)
    return codes or ("ja" if has_japanese(str(title)) else "en",)


def _themes(node: Node | None, reader: Reader, project: Project) -> dict[str, dict[str, object]]:
    themes = {
        name: {key: reader.value(value) for key, value in reader.mapping(theme, "a theme").items()}
        for name, theme in reader.mapping(node, "themes").items()
    } or {"default": {}}
    # A folder of pictures is a theme, with no need to declare it.
    return themes | {name: {} for name in project.names("themes") if name not in themes and "." not in name}


def _documents(node: Node | None, reader: Reader) -> tuple[Document, ...]:
    documents: dict[str, Document] = {}
    for item in reader.items(node, "documents"):
        if found := reader.record(item, keys.DOCUMENT, "a document"):
            name = found["id"].casefold()
            if name in documents or name in CARD_FILES:
                message = f"another file is already called {found['id']}.pdf"
                reader.report.error("duplicate-id", message, "give the document another id", item.place)
            else:
                documents[name] = Document(**found, place=item.place)
    return tuple(documents.values())


def _fonts(node: Node | None, reader: Reader) -> dict[str, FontFamily]:
    fonts = {}
    for name, item in reader.mapping(node, "fonts").items():
        family = Node({"regular": item}, item.place) if isinstance(item.value, str) else item
        if found := reader.record(family, keys.FONT, "a font"):
            fonts[name] = FontFamily(**found, place=item.place)
    return fonts
