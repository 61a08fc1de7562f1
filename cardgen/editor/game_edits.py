"""The requests that show and change settings, any declared key and any text file; and undo and redo."""

from collections.abc import Mapping
from functools import partial

from cardgen.editor.edit import Edit
from cardgen.editor.identities import mark_of
from cardgen.editor.page_request import Json, PageRequest, WrongEntries
from cardgen.editor.workspace import Requests, Workspace
from cardgen.load import keys
from cardgen.load.record import Keys
from cardgen.model.units import CARD_SIZES
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Place
from cardgen.runtime.messages import msg, msgc
from cardgen.splices import elements
from cardgen.splices import settings as additions
from cardgen.splices.entries import FieldText, offset_of
from cardgen.splices.keys import key_slots, with_key
from cardgen.splices.looks import SIZES, bring_icons
from cardgen.splices.parts import Route, unspliceable
from cardgen.splices.source_file import TEXT_FILES, FileChanges, SourceFile
from cardgen.splices.yaml_splices import without
from cardgen.tables.book import WORKBOOKS
from cardgen.template.grammar import control_of


def _shown(table: Keys, **labels: str | tuple[str, str]) -> Keys:
    """Those of its keys that the page has controls for: each with its label, and perhaps the sort of control."""
    pairs = {name: label if isinstance(label, tuple) else (label, "") for name, label in labels.items()}
    return {name: table[name]._replace(label=label, control=control) for name, (label, control) in pairs.items()}


_TABLES: Mapping[str, Keys] = {
    "game": _shown(
        keys.GAME, title=(msgc("key", "Title"), "lines"), languages=(msg("Languages, such as “en, ja”"), "languages")
    ),
    "deck": _shown(
        keys.DECK,
        card_size=(msg("Card size"), "size"),
        shape=msgc("key", "Shape"),
        front=(msgc("side", "Front"), "template"),
        back=(msgc("side", "Back"), "template"),
    ),
    "rule": _shown(keys.RULE, name=(msgc("key", "Name"), "lines"), players=msg("Players"), packs=msg("Packs")),
    "use": _shown(
        keys.USE,
        cards=(msgc("view", "Cards"), "cards"),
        tag=(msg("Or those with the tag"), "tag"),
        deck=(msg("Or the whole deck"), "deck"),
        each=msg("Copies of each"),
        at_least=msg("Or at least, in all"),
        hidden=(msg("In one face-down pile"), "flag"),
    ),
    "theme": {},
}
# An entry of a rule's `uses` has one key of each.
_EITHER = ("cards", "tag", "deck"), ("each", "at_least")


def settings(workspace: Workspace, asked: PageRequest) -> Json:
    """Each part has its slots, and the `node` and `table` that an edit of one sends."""
    edit = Edit(workspace, asked, any_card=True)
    game, changes = edit.game, edit.changes

    def record(table: str, name: str, route: Route) -> Json:
        file = changes.file(name)
        part = file.yaml.root.find(route)
        slots = key_slots(part, _TABLES[table]) if part else []
        shown = [slot._asdict() for slot in slots if table == "theme" or slot.field in _TABLES[table]]
        place = {"file": file.name, "line": file.yaml.line_of(part.start) if part else 1}
        names = {"node": edit.identities.name(file, route), "mark": mark_of(file, route)}
        return {**names, "table": table, "slots": shown, **place}

    name, to_rules = additions.home_of(changes, "rules")
    root, rules = changes.file(name).yaml.root, []
    for rule in ((*to_rules, position) for position in root.positions(*to_rules)):
        uses = [record("use", name, (*rule, "uses", position)) for position in root.positions(*rule, "uses")]
        rules.append(record("rule", name, rule) | {"id": root.text(*rule, "id"), "uses": uses})
    name, to_themes = additions.home_of(changes, "themes")
    firsts = {card.deck: card.id for card in reversed(game.cards)}
    return {
        "controls": {name: [control_of(*key) for key in table.items()] for name, table in _TABLES.items()},
        "game": record("game", GAME_FILE, ()),
        "languages": game.languages,
        "decks": [
            record("deck", GAME_FILE, additions.deck_route(changes, game, deck.id))
            | {"id": deck.id, "card": firsts[deck.id], "has_back": bool(deck.back)}
            for deck in game.decks
            if deck.id in firsts
        ],
        "themes": [record("theme", name, (*to_themes, theme)) | {"id": theme} for theme in game.themes],
        "rules": rules,
        "documents": [{"id": each.id, "file": edit.materials.translator.value(each.source)} for each in game.documents],
        "fonts": list(game.fonts),
        "choices": {
            "cards": [card.id for card in game.cards],
            "tag": list(dict.fromkeys(tag for card in game.cards for tag in card.tags)),
            "deck": list(firsts) if len(firsts) > 1 else [],
            "template": template_names(changes),
            "size": {name: SIZES.get(name, name) for name in CARD_SIZES},
        },
    }


def template_names(changes: FileChanges) -> list[str]:
    return [name.removesuffix(".yaml") for name in changes.project.walk("templates") if name.endswith(".yaml")]


def set_key(workspace: Workspace, asked: PageRequest) -> Json:
    """Of a setting, or with no `table` of an element. It gives what the text now `was`, and any `resized` deck."""
    edit, name, part = Edit(workspace, asked, any_card=True), asked.text("field"), asked.text("part")
    file, route = edit.find(asked.text("node"))
    is_setting = asked.text("table") in _TABLES
    table = _TABLES[asked.text("table")] if is_setting else elements.keys_of(file.yaml.root, route)
    if not name.strip():
        raise WrongEntries(name=msg("Type a name."))

    def typed() -> str:
        mapping = edit.changes.file(file.name).yaml.root.find(route)
        texts = {slot[:2]: slot.text for slot in key_slots(mapping, table)} if mapping else {}
        return texts.get((name, part), texts.get((name, ""), "") if part == edit.game.languages[0] else "")

    text = edit.typed(typed(), file.name)
    source = with_key(file.yaml, route, table, FieldText(name, part, text), edit.game.languages[0])
    for other in [other for either in _EITHER if name in either for other in either if other != name]:
        if text and table is _TABLES["use"] and source.root.find([*route, other]):
            source = without(source, [*route, other])
    edit.changes.write(file.name, source)
    bring_icons(edit.changes, text)
    game = edit.read_back() if is_setting else edit.game
    answer = edit.made(msg("change {name}", name=(name in table and table[name].label) or name))
    edit.identities.stay(edit.changes.file(file.name))
    for old, new in zip(edit.game.decks, game.decks, strict=False):
        if old.size != new.size and (cards := game.cards_of(new)):
            answer["resized"] = {"card": cards[0].id, **old.size._asdict()}
    return answer | {"was": typed() if text == asked.text("text") else asked.text("text")}


def add_setting(workspace: Workspace, asked: PageRequest) -> Json:
    """The answer has what to show of it: a `card`, a `theme`, a `font` or a `file`."""
    edit = Edit(workspace, asked, any_card=True)
    changes, game, name, card = edit.changes, edit.game, asked.text("name"), ""
    more: Json = {}
    match asked.text("what"):
        case "back":
            words = msg("add a back")
            additions.add_back(changes, game, edit.card)
        case "deck":
            words, card = msg("add a deck"), additions.add_deck(changes, game, name, asked.text("size"), edit.language)
        case "rule":
            words = msg("add a rule")
            additions.add_rule(changes, game)
        case "use":
            file, rule = edit.find(asked.text("node"))
            words = msg("add cards to a rule")
            additions.add_use(changes, game, file.name, rule)
        case "rulebook":
            words, more["file"] = msg("add a rulebook"), additions.add_rulebook(changes, game, edit.language)
        case "theme":
            words, more["theme"] = msg("add a theme"), additions.add_theme(changes, game, name)
        case "font":
            words, more["font"] = msg("add a font"), additions.add_font(changes, game, name, asked.files.get(name, b""))
        case _:
            raise unspliceable()
    edit.read_back()
    return edit.made(words, card) | more


def remove_setting(workspace: Workspace, asked: PageRequest) -> Json:
    """A rule, or one line of its cards."""
    edit = Edit(workspace, asked, any_card=True)
    file, route = edit.find(asked.text("node"))
    if not route:
        raise unspliceable()
    additions.remove_entry(edit.changes, file.name, route)
    edit.read_back()
    return edit.made(msg("remove from the rules"))


def source(workspace: Workspace, asked: PageRequest) -> Json:
    """A file's text, the `line` of it where a place is, and the other files that can be edited as text."""
    from cardgen.jobs.author.own_files import visible_files

    changes, label = workspace.changes(asked.text("game")), asked.text("file") or GAME_FILE
    file = _text_file(changes, label)
    place = Place(label, int(asked.text("line")) if asked.text("line").isdecimal() else 0, asked.text("column"))
    names = [name for name in visible_files(changes.project) if name.lower().endswith(TEXT_FILES)]
    return {
        "file": file.name,
        "text": file.text,
        "line": file.text.count("\n", 0, offset_of(file, place)) + 1,
        "files": sorted({*names, file.name}, key=lambda name: (name != GAME_FILE, "/" in name, name)),
    }


def save_source(workspace: Workspace, asked: PageRequest) -> Json:
    """The answer has the file's `text`, with whatever was saved elsewhere meanwhile."""
    edit = Edit(workspace, asked)
    file = _text_file(edit.changes, asked.text("file"))
    text = edit.typed(file.text, file.name)
    edit.changes.write(file.name, text)
    return edit.made(msg("change {name}", name=file.name)) | {"text": text}


def retrace(workspace: Workspace, asked: PageRequest, *, forward: bool) -> Json:
    """Undo, or going `forward` redo."""
    retraced = workspace.retrace(asked.text("game"), forward=forward, prefer=asked.text("prefer"))
    if retraced is None:
        return {}
    key, step = retraced
    return {"edited": key, "card": step.cards[forward], "words": step.words, "gone": key not in workspace.games}


def _text_file(changes: FileChanges, label: str) -> SourceFile:
    if label.lower().endswith(WORKBOOKS):
        raise WrongEntries(file=msg("A workbook is not rewritten here. Edit it in your spreadsheet program."))
    if not label.lower().endswith((*TEXT_FILES, ".svg")):
        raise WrongEntries(file=msg("{name} is not a text file, so it cannot be edited here.", name=label))
    return changes.file(label)


EDITS: Requests = {
    "settings": settings,
    "set-key": set_key,
    "add-setting": add_setting,
    "remove-setting": remove_setting,
    "source": source,
    "save-source": save_source,
    "undo": partial(retrace, forward=False),
    "redo": partial(retrace, forward=True),
}
