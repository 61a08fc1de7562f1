"""The requests that show a game's settings, change any declared key, and give a game something that it lacks."""

import posixpath
import re
import textwrap
from collections.abc import Mapping

from cardgen.editor.card_edits import follow_totals
from cardgen.editor.edit import Edit
from cardgen.editor.gallery import tags_of
from cardgen.editor.page_request import Json, WrongEntries
from cardgen.load import keys, kinds
from cardgen.load.ids import slug
from cardgen.load.record import Keys
from cardgen.model.game import ONLY_DECK
from cardgen.model.lettering import FontFamily
from cardgen.model.units import CARD_SIZES
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, msgc, worded
from cardgen.splices import elements
from cardgen.splices.keys import FieldText, key_slots, with_key, with_path
from cardgen.splices.looks import SIZES, bring_icons, look_file
from cardgen.splices.parts import Route, unspliceable
from cardgen.splices.source_file import SourceFile, free_name
from cardgen.splices.yaml_splices import Value, as_item, lines_of, with_block, with_last_item, with_value, without
from cardgen.template.grammar import control_of
from cardgen.text.fonts import BUNDLED, Fonts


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
_FONT_FILES = ".ttf", ".otf", ".ttc"


def settings(edit: Edit) -> Json:
    """Each part has its slots, and the `node` and `table` that an edit of one sends."""

    def record(table: str, file: SourceFile, route: Route, **more: object) -> Json:
        part = file.yaml.root.find(route)
        slots = key_slots(part, _TABLES[table]) if part else []
        shown = [slot._asdict() for slot in slots if table == "theme" or slot.field in _TABLES[table]]
        place = {"file": file.name, "line": file.yaml.line_of(part.start) if part else 1}
        names = {"node": edit.identities.name(file, route), "mark": edit.identities.mark(file, route)}
        return {**names, "table": table, "slots": shown, **place, **more}

    game, top = edit.game, edit.file(GAME_FILE)
    file, to_rules = edit.home_of("rules")
    root, rules = file.yaml.root, []
    for rule in ((*to_rules, position) for position in root.positions(*to_rules)):
        uses = [record("use", file, (*rule, "uses", position)) for position in root.positions(*rule, "uses")]
        rules.append(record("rule", file, rule, id=root.text(*rule, "id"), uses=uses))
    file, to_themes = edit.home_of("themes")
    firsts = {card.deck: card.id for card in reversed(game.cards)}
    return {
        "controls": {name: [control_of(*key) for key in table.items()] for name, table in _TABLES.items()},
        "game": record("game", top, ()),
        "languages": game.languages,
        "decks": [
            record("deck", top, _deck_route(edit, deck.id), id=deck.id, card=firsts[deck.id], has_back=bool(deck.back))
            for deck in game.decks
            if deck.id in firsts
        ],
        "themes": [record("theme", file, (*to_themes, theme), id=theme) for theme in game.themes],
        "rules": rules,
        "documents": [{"id": each.id, "file": edit.materials.translator.value(each.source)} for each in game.documents],
        "fonts": list(game.fonts),
        "choices": {
            "cards": [card.id for card in game.cards],
            "tag": tags_of(game.cards),
            "deck": list(firsts) if len(firsts) > 1 else [],
            "template": edit.template_names(),
            "size": {name: SIZES.get(name, name) for name in CARD_SIZES},
        },
    }


def set_key(edit: Edit) -> Json:
    """Of a setting, or with no `table` of an element. It gives what the text now `was`, and any `resized` deck."""
    asked, language = edit.asked, edit.game.languages[0]
    name, part, (file, route) = asked.text("field"), asked.text("part"), edit.find(asked.text("node"))
    is_setting = asked.text("table") in _TABLES
    table = _TABLES[asked.text("table")] if is_setting else elements.keys_of(file.yaml.root, route)
    if not name.strip():
        raise WrongEntries(name=msg("Type a name."))

    def typed() -> str:
        mapping = edit.file(file.name).yaml.root.find(route)
        texts = {slot.part: slot.text for slot in key_slots(mapping, table) if slot.field == name} if mapping else {}
        return texts.get(part, texts.get("", "") if part == language else "")

    text = edit.typed(typed(), file.name)
    source = with_key(file.yaml, route, table, FieldText(name, part, text), language)
    for other in [other for either in _EITHER if name in either for other in either if other != name]:
        if text and table is _TABLES["use"] and source.root.find([*route, other]):
            source = without(source, [*route, other])
    edit.write(file.name, source)
    bring_icons(edit, text)
    if is_setting:
        edit.check()
    answer = edit.made(msg("change {name}", name=(name in table and table[name].label) or name))
    edit.identities.stay(edit.file(file.name))
    for old, new in zip(edit.before.decks, edit.game.decks, strict=False):
        if old.size != new.size and (cards := edit.game.cards_of(new)):
            answer["resized"] = {"card": cards[0].id, **old.size._asdict()}
    return answer | {"was": typed() if text == asked.text("text") else asked.text("text")}


def remove_setting(edit: Edit) -> Json:
    """A rule, or one line of its cards. A list of game.yaml that is left empty goes too."""
    file, route = edit.find(edit.asked.text("node"))
    if not route:
        raise unspliceable()
    source = without(file.yaml, route, comments=True)
    if file.name == GAME_FILE and len(route) == 2 and not source.root.at(route[:1]).inner:
        source = without(source, route[:1])
    edit.write(file.name, source)
    return _made(edit, msg("remove from the rules"))


def add_back(edit: Edit) -> Json:
    """For the card's whole deck."""
    deck = edit.game.deck_of(edit.card)
    route = _deck_route(edit, deck.id)
    name = edit.new_template(f"{deck.id}-back" if route else "back", look_file("blank/back", deck.size))
    edit.write(GAME_FILE, with_value(edit.file(GAME_FILE).yaml, [*route, "back"], name, after="front"))
    return _made(edit, msg("add a back"))


def add_deck(edit: Edit) -> Json:
    """The answer has its first `card`."""
    game, source, size = edit.game, edit.file(GAME_FILE).yaml, edit.asked.text("size")
    deck = _free_file_name(edit, _name(edit))
    if not source.root.find(["decks"]):
        # The deck that was at the top becomes the first of the list.
        moved = [key for key in ("shape", "card_size", "front", "back", "cards") if source.root.find([key])]
        lines = "\n".join([f"id: {ONLY_DECK}", *(lines_of(source, [key]) for key in moved)])
        source = with_block(source, ["decks"], "- " + textwrap.indent(lines, "  ")[2:], after="cards")
        for key in moved:
            source = without(source, [key], comments=True)
    front = edit.new_template(deck, look_file("blank/front", kinds.CARD_SIZE.read(size)))
    entry = {"id": deck, "card_size": size, "front": front, "cards": f"{deck}.yaml"}
    edit.write(GAME_FILE, with_last_item(source, ["decks"], entry))
    card = free_name("card", [card.id for card in game.cards], len(game.cards) + 1)
    edit.put({f"{deck}.yaml": f"{as_item({'id': card, 'name': worded(msg('New card'), edit.language)})}\n".encode()})
    edit.check()
    follow_totals(edit, game)
    return edit.made(msg("add a deck"), card)


def add_rule(edit: Edit) -> Json:
    (file, route), name = edit.home_of("rules"), free_name("basic", [rule.id for rule in edit.game.rules])
    edit.write(file.name, with_last_item(file.yaml, route, {"id": name, "players": "2-4", "uses": [_first_use(edit)]}))
    return _made(edit, msg("add a rule"))


def add_use(edit: Edit) -> Json:
    file, rule = edit.find(edit.asked.text("node"))
    edit.write(file.name, with_last_item(file.yaml, [*rule, "uses"], _first_use(edit)))
    return _made(edit, msg("add cards to a rule"))


def add_rulebook(edit: Edit) -> Json:
    name = _free_file_name(edit, "rulebook")
    headings = [worded(words, edit.language) for words in (msg("Setting up"), msg("A turn"), msg("Winning"))]
    edit.put({f"{name}.md": ("# {{ game.title }}\n" + "".join(f"\n## {each}\n\n…\n" for each in headings)).encode()})
    edit.write(
        GAME_FILE, with_last_item(edit.file(GAME_FILE).yaml, ["documents"], {"id": name, "source": f"{name}.md"})
    )
    return _made(edit, msg("add a rulebook")) | {"file": f"{name}.md"}


def add_font(edit: Edit) -> Json:
    """One that cannot be printed with is refused, and one that the game has is not added twice."""
    project, fonts, file = edit.project, edit.game.fonts, edit.asked.text("name")
    data, (stem, ending) = edit.asked.files.get(file, b""), posixpath.splitext(posixpath.basename(file))
    for name, family in fonts.items():
        if project.has_file(family.regular) and project.read(family.regular) == data:
            return edit.made(msg("add a font")) | {"font": name}
    Fonts({"new": FontFamily(file)}, lambda _: data, strict=True).face("new")
    stems = [posixpath.splitext(each)[0] for each in project.names("fonts")]
    name = free_name(slug(stem) or "font", [*BUNDLED, *fonts, *stems])
    path = f"fonts/{name}{ending.lower() if ending.lower() in _FONT_FILES else _FONT_FILES[0]}"
    edit.put({path: data})
    edit.write(GAME_FILE, with_path(edit.file(GAME_FILE).yaml, ["fonts", name], path))
    return _made(edit, msg("add a font")) | {"font": name}


def add_theme(edit: Edit) -> Json:
    """It starts with nothing of its own."""
    (file, route), theme = edit.home_of("themes"), free_name(_name(edit), edit.game.themes)
    source = file.yaml
    for each in next(iter(edit.game.themes)), theme:
        if not source.root.find([*route, each]):
            source = with_path(source, [*route, each], {})
    edit.write(file.name, source)
    return _made(edit, msg("add a theme")) | {"theme": theme}


def _made(edit: Edit, words: str) -> Json:
    edit.check()
    return edit.made(words)


def _deck_route(edit: Edit, deck: str) -> Route:
    """In game.yaml. A game with no `decks` has its one at the top."""
    has_decks = edit.file(GAME_FILE).yaml.root.find(["decks"])
    return ("decks", [each.id for each in edit.game.decks].index(deck)) if has_decks else ()


def _first_use(edit: Edit) -> dict[str, Value]:
    return {"cards": [next((card for card in edit.game.cards if card.count), edit.game.cards[0]).id], "each": "1"}


def _free_file_name(edit: Edit, stem: str) -> str:
    """That none of the game's files or PDFs has, with any ending."""
    stems = [posixpath.splitext(file)[0] for file in edit.project.names(".")]
    ids = [deck.id for deck in edit.game.decks] + [document.id for document in edit.game.documents]
    return free_name(stem, [*stems, ONLY_DECK, *ids])


def _name(edit: Edit) -> str:
    if not re.fullmatch(r"\w[\w-]*", name := slug(edit.asked.text("name"))):
        raise Fault("edit", msg("it needs a name"), msg("use up to 60 letters and digits"))
    return name
