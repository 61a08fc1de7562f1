"""game.yaml and the files that it names. It is the one place that knows what each format number means."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.load import keys
from cardgen.load.decks import read_decks
from cardgen.load.files import GameFiles
from cardgen.load.folder import open_project
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.load.rules import read_rules
from cardgen.load.table_files import read_lookup
from cardgen.model.art import ArtEntry
from cardgen.model.game import CARD_FILES, CHANGES_FILE, Component, Document, Game, Meanings, Reference
from cardgen.model.lettering import FontFamily, Keyword, TextStyle
from cardgen.model.project import Project, tidy_name
from cardgen.model.values import Translated
from cardgen.runtime import limits
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.script import has_japanese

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
# The keys whose values the game takes just as they are read.
_PLAIN_KEYS = ("id", "title", "total", "require_furigana", "allow", "pack_mark", "simulator", "version")


def load_game(source: str | Path | Project) -> Game:
    """Read a game, and raise if anything in it is wrong."""
    game = read_game(source)
    if any(found.severity == "error" for found in game.diagnostics):
        raise CardgenError(game.diagnostics)
    return game


def read_game(source: str | Path | Project, parsed: Mapping[str, Node] | None = None) -> Game:
    """Read as much of a game as can be read, leaving its faults in `diagnostics`. Raise if that is too little.

    Whoever wrote some of its YAML files may give their trees as `parsed`, with places of its own choosing.
    """
    report = Report()
    files = GameFiles(open_project(source), report, parsed or {})
    with report.catching(Place(GAME_FILE, 1)):
        if game := _read(files, report):
            return replace(game, diagnostics=report.diagnostics)
    raise CardgenError(report.diagnostics)


def _read(files: GameFiles, report: Report) -> Game | None:
    root = files.yaml(GAME_FILE)
    entries = root.value if isinstance(root.value, dict) else {}
    meanings, languages = _meanings(entries.get("format")), _languages(entries, report)
    reader = Reader(report, languages, meanings)
    values = reader.record(root, keys.GAME, GAME_FILE)
    if values is None or (components := read_decks(root, values, reader, files)) is None:
        return None
    decks, cards = components
    first = next(deck for deck in decks if deck.shape != "box")
    for key in "rules", "themes", "values":
        values[key] = values[key] and files.part(key, values[key])
    for key in "styles", "glossary", "icons":
        if values[key] and not meanings.full_markup:
            message = msg("`{key}` belongs to format 2, and this game is in format 1", key=key)
            report.error("format", message, msg("write `format: 2` at the top of game.yaml"), values[key].place)
            values[key] = None
    tables = {}
    for name, entry in reader.mapping(values["tables"], "tables").items():
        with report.catching(entry.place):
            tables[name] = read_lookup(entry, reader, files)
    styles, documents = _styles(values["styles"], reader), _documents(values["documents"], reader, decks)
    sources = [each.source for each in documents]
    sources = [name for own in sources for name in (own.by_language.values() if isinstance(own, Translated) else [own])]
    references = reader.records(values["references"], msg("references"), keys.REFERENCE, msg("a reference"))
    return Game(
        **{key: values[key] for key in _PLAIN_KEYS},
        project=files.project.with_files(files.pictures) if files.pictures else files.project,
        decks=decks,
        cards=cards,
        rules=read_rules(values["rules"], reader, cards),
        languages=languages,
        themes=_themes(values["themes"], reader, files.project),
        values=_plain(values["values"], msg("values"), reader),
        tables=tables,
        documents=documents,
        references=tuple(Reference(**found, place=item.place) for item, found in references),
        art=_art(values["art"], reader),
        fonts=_fonts(values["fonts"], reader),
        styles=styles,
        glossary=_glossary(values["glossary"], reader, styles),
        icons=_icons(values["icons"], reader),
        meanings=meanings,
        places={"card_size": first.places["card_size"]} | {name: node.place for name, node in entries.items()},
        notes=files.all_notes(map(str, sources)),
        encodings={name: book.encoding for name, book in files.books.items() if book.encoding},
    )


def _meanings(node: Node | None) -> Meanings:
    """Read before anything else, since a later format may have keys that this one does not know."""
    number = node and Reader(Report()).read("format", keys.GAME["format"], node)
    if node and isinstance(number, int) and number > keys.FORMAT:
        message = msg("this game is in format {found}, and this cardgen reads up to format {latest}")
        raise Fault("format", message.given(found=number, latest=keys.FORMAT), msg("upgrade cardgen"), node.place)
    return _MEANINGS[number if isinstance(number, int) else 1]


def _languages(entries: Mapping[str, Node], report: Report) -> tuple[str, ...]:
    """As declared; else the languages of the title; else the one that the title is written in."""
    node = entries.get("languages")
    title = entries["title"].value if "title" in entries else ""
    declared = node and Reader(report).read("languages", keys.GAME["languages"], node)
    codes: tuple[str, ...] = declared or (tuple(title) if isinstance(title, dict) else ())
    for code in codes:
        if not re.fullmatch(keys.LANGUAGE_CODE, code):
            message = msg("'{code}' is not a language code", code=code)
            raise Fault("language", message, msg("use codes such as ja and en"), (node or entries["title"]).place)
    return codes or ("ja" if has_japanese(str(title)) else "en",)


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
    for item, found in reader.records(node, msg("documents"), keys.DOCUMENT, msg("a document")):
        if found["id"].casefold() in taken:
            message = msg("another file is already called {name}.pdf", name=found["id"])
            reader.report.error("duplicate-id", message, msg("give the document another id"), item.place)
            continue
        taken.add(found["id"].casefold())
        documents.append(Document(**found, place=item.place))
    return tuple(documents)


def _art(node: Node | None, reader: Reader) -> dict[str, ArtEntry]:
    art = {}
    for name, entry in reader.mapping(node, msg("pictures' names, each with its framing")).items():
        if values := reader.record(entry, keys.FRAMING, msg("a picture's framing")):
            stated = {key: values[key] for key in reader.mapping(entry, "") if key in values}
            with reader.report.catching(entry.place):
                art[tidy_name(name)] = ArtEntry(stated, entry.place)
    return art


def _fonts(node: Node | None, reader: Reader) -> dict[str, FontFamily]:
    fonts = {}
    entries = reader.mapping(node, msg("fonts"), ["NAME"])
    if node and reader.meanings.strict_fonts:
        # A character that its own font lacks is looked for in every other.
        limits.FONTS.check(len(entries), node.place)
    for name, item in entries.items():
        family = Node({"regular": item}, item.place) if isinstance(item.value, str) else item
        if found := reader.record(family, keys.FONT, msg("a font")):
            fonts[name] = FontFamily(**found, place=item.place)
    return fonts


def _styles(node: Node | None, reader: Reader) -> dict[str, TextStyle]:
    styles = {}
    for name, item in reader.mapping(node, "styles").items():
        if not re.fullmatch(r"[^\W\d][\w-]{0,39}", name) or name == "br":
            hint = msg("start with a letter, and use up to 40 letters, digits, - and _")
            reader.report.error("value", msg("'{name}' cannot name a style", name=name), hint, item.place)
        elif found := reader.record(item, keys.STYLE, msg("a style")):
            weight = found["weight"] or {True: 700, False: 400}.get(found["bold"])
            style = TextStyle(found["font"], weight, found["italic"], found["color"], *found["size"])
            styles[name] = style._replace(underline=found["underline"])
    return styles


def _glossary(node: Node | None, reader: Reader, styles: Mapping[str, TextStyle]) -> dict[str, Keyword]:
    glossary = {}
    known = ["b", "i", *styles]
    for name, item in reader.mapping(node, "glossary").items():
        if isinstance(item.value, str) or reader.is_translated(item):
            item = Node({"reminder": item}, item.place)
        found = reader.record(item, keys.KEYWORD, msg("a keyword"))
        if not found:
            continue
        for key in "style", "reminder_style":
            if found[key] and found[key] not in known:
                hint = did_you_mean(found[key], known, msg("add it under `styles` in game.yaml"))
                reader.report.error("markup", msg("there is no style '{name}'", name=found[key]), hint, item.place)
                found[key] = "b"
        glossary[name] = Keyword(**found, place=item.place)
    return glossary


def _icons(node: Node | None, reader: Reader) -> dict[str, str]:
    icons = {}
    for mark, item in reader.mapping(node, "icons").items():
        name = item.value.strip() if isinstance(item.value, str) else ""
        has_sign = mark.replace("NAME", "").strip() and not mark.startswith(("NAME", "[[", "\\"))
        if (
            has_sign
            and mark.count("NAME") < 2
            and re.fullmatch(r"[^\[\]\n]+", name)
            and ("NAME" in mark or "NAME" not in name)
        ):
            icons[mark] = name
        else:
            hint = msg(
                "write the mark in quotes and then its icon, as in {example}", example='"{T}": tap, "[icon:NAME]": NAME'
            )
            reader.report.error("value", msg("'{mark}' does not give an icon for a mark", mark=mark), hint, item.place)
    return icons
