"""A list and a kit as a game: the same files that `new` writes, so the two print alike."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen.kits.choices import KitChoices
from cardgen.kits.entries import EntryReader, ListCard
from cardgen.kits.kit import Cut, Kit, kit_named
from cardgen.kits.plan import Plan
from cardgen.kits.ready import READY, ready_list
from cardgen.kits.supplies import Supplies
from cardgen.load.folder import Folder, read_named
from cardgen.load.game import read_game
from cardgen.load.nodes import Node
from cardgen.model.game import Game
from cardgen.model.project import Memory, Project
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.devices import not_a_device
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Diagnostic, Fault, Place, Report, WrongCall, abridged
from cardgen.runtime.messages import Message, msg, msgn, person_language
from cardgen.runtime.options import Option
from cardgen.runtime.script import has_japanese
from cardgen.tables.book import Book
from cardgen.tables.grid import CellGrid, read_grid

_CARDS_FILE, _SHEETS_FILE = "cards.yaml", "sheets.yaml"
_CALLER_SIZE = "63x44mm"
_USUAL_SHEETS = 30
_FREE_SQUARE = "★", ""
# In place of hints that speak of templates.
_HINTS = {
    "overflow": msg("shorten it, or choose a larger card"),
    "one-ink": msg("use a picture with clear, dark lines, or print in colour"),
    **dict.fromkeys(("missing-glyph", "substitute"), msg("use another character, or add a font that has it")),
    **dict.fromkeys(("unseen", "faint"), msg("give the words a darker colour")),
}
_json = json.JSONEncoder(ensure_ascii=False).encode


class Listed(NamedTuple):
    """`trees` has the project's YAML files, with their places in the list, which is all that the person has seen."""

    name: str
    project: Project
    trees: Mapping[str, Node]
    plan: Plan
    entries: Sequence[ListCard]
    notes: tuple[Message, ...]
    diagnostics: tuple[Diagnostic, ...]
    unused_pictures: Sequence[str]

    def game(self) -> Game:
        game = read_game(self.project, self.trees)
        found = (*self.diagnostics, *game.diagnostics)
        return replace(game, id=self.name, notes=self.notes, diagnostics=found, retold=_for_a_list)


def _for_a_list(fault: Diagnostic) -> Diagnostic:
    """A teacher can mend the list, and has never seen the kit's templates."""
    place = fault.card_place if fault.card_place.file else fault.place
    return replace(fault, place=place, hint=_HINTS.get(fault.code, fault.hint), card="", card_place=NOWHERE)


def open_list(source: bytes | str, name: str, choices: KitChoices) -> Book:
    language = choices.language or person_language.get()
    languages = ["ja", language] if has_japanese(name) else [language]
    return Book(source, name, languages, choices.encoding, lambda codec: Option("encoding", codec))


def grid_for(kit: Kit, book: Book, choices: KitChoices, edits: Mapping[str, str] | None = None) -> CellGrid:
    return read_grid(book, choices.sheet, choices.separator, prose=kit.columns[0].prose or kit.private, edits=edits)


def from_file(path: Path, choices: KitChoices, game_id: str | None = None) -> Listed:
    """The path may be only the name of a ready list."""
    if path.name in READY:
        text = ready_list(path.name, choices.language or person_language.get())
        return from_source(text, path.name, Memory({}), choices, game_id)
    return from_source(read_named(path), path.name, Folder(path.absolute().parent), choices, game_id)


def from_sample(choices: KitChoices, language: str, game_id: str | None = None) -> Listed:
    kit = kit_named(choices.kit)
    return from_source(kit.sample(language), kit.id, Memory({}), replace(choices, language=language), game_id)


def from_source(
    source: bytes | str, name: str, beside: Project, choices: KitChoices, game_id: str | None = None
) -> Listed:
    """Bytes are a file, and a string was pasted."""
    kit = kit_named(choices.kit)
    plan = Plan(kit, grid_for(kit, open_list(source, name, choices), choices), choices)
    return from_plan(plan, Path(name).stem, beside, choices, game_id)


def from_plan(plan: Plan, name: str, beside: Project, choices: KitChoices, game_id: str | None = None) -> Listed:
    """`name` is the title, and names the output's folder."""
    kit = plan.kit
    cut = kit.cut(choices.card_size)
    for option, applies in ("hole", kit.hole), ("students", kit.sheets):
        if getattr(choices, option) and not applies:
            message = msg("{option} does not apply to {target}", option=Option(option), target=kit.name)
            raise WrongCall("option", message, msg("leave out {option}", option=Option(option)))
    supplies, report = Supplies(beside), Report()
    plan.ask_about_missing_pictures(supplies)
    plan.stop_if_unsure()
    reader = EntryReader(kit, plan.cards, supplies, report)
    entries = [entry for cells in plan.cards for entry in reader.read(cells)]
    _check_look_alikes(kit, entries, report)
    if report.failed:
        raise CardgenError(report.diagnostics)
    name = name.strip(". ") or kit.id
    fonts = supplies.fonts()
    japanese = (choices.language or person_language.get()) == "ja" or has_japanese(name)
    japanese = japanese or any(has_japanese(cell.text) for cells in plan.cards for _, cell in cells)
    backs = {column.field for column in kit.columns if column.back or column.time}
    has_backs = any(field in backs for entry in entries for field in entry.fields)
    values = {**kit.values, "hole": choices.hole} if kit.hole else dict(kit.values)
    if (fonts and choices.own_font) or reader.sums:
        values["font"] = "font1" if fonts and choices.own_font else "rounded"
    settings = {
        "format": 2,
        "id": game_id or kit.id,
        "title": name,
        "languages": ["ja", "en"] if japanese else ["en", "ja"],
        **_decks(kit, cut, has_backs),
        "values": values,
        **({"fonts": {f"font{number}": font for number, font in enumerate(fonts, 1)}} if fonts else {}),
        # The words are the person's own, in whichever language, and any sign in them may be the very thing to learn.
        "allow": ["untranslated", "markup-off"],
    }
    cards = _cards(kit, entries, cut.fronts, two_sided=has_backs and not (kit.back or kit.sheets))
    whole = entries[0].place._replace(line=0)
    trees = {GAME_FILE: _tree(settings, NOWHERE), _CARDS_FILE: Node(cards, entries[0].place)}
    if kit.sheets:
        trees[_SHEETS_FILE] = _tree(_bingo_sheets(entries, choices.students, whole), whole)
    project = Memory(kit.files() | supplies.files | {file: _yaml_file(tree) for file, tree in trees.items()})
    notes = (*plan.grid.notes, *plan.notes(), *_supply_notes(kit, entries, fonts), *cut.notes)
    unused = [picture for picture in supplies.pictures if picture not in supplies.used]
    return Listed(not_a_device(name), project, trees, plan, entries, notes, report.diagnostics, unused)


def _check_look_alikes(kit: Kit, entries: Sequence[ListCard], report: Report) -> None:
    first: dict[tuple[str, ...], ListCard] = {}
    for entry in entries:
        shown = tuple(entry.fields.get(field, "") for field in kit.grab)
        if any(shown) and first.setdefault(shown, entry) is not entry:
            message = msg("this row's card to grab looks the same as that of row {row}", row=first[shown].place.line)
            report.warn("look-alike", message, msg("give each a picture, or words of its own"), entry.place)


def _decks(kit: Kit, cut: Cut, has_backs: bool) -> dict[str, object]:
    size = f"{cut.size.width:g}x{cut.size.height:g}mm"
    if kit.sheets:
        sheets = {"id": "cards", "card_size": size, "front": "sheet", "cards": _SHEETS_FILE}
        caller = {"id": "caller", "card_size": _CALLER_SIZE, "front": cut.fronts[0], "cards": _CARDS_FILE}
        return {"decks": [sheets, caller]}
    back = {"back": kit.back or "back"} if kit.back or has_backs else {}
    return {"card_size": size, "front": cut.fronts[0], **back, "cards": _CARDS_FILE}


def _cards(kit: Kit, entries: Sequence[ListCard], fronts: Sequence[str], *, two_sided: bool) -> list[Node]:
    """A back with words on it must print even where only fronts would."""
    cards = []
    for front in fronts:
        for fields, places, place in entries:
            if front in kit.only_with and fields.keys().isdisjoint(kit.only_with[front]):
                continue
            card = {field: Node(text, places.get(field, place), True) for field, text in fields.items()}
            if front != fronts[0]:
                card["front"] = Node(front, place, quoted=True)
            if two_sided:
                card["two_sided"] = Node("true", place)
            cards.append(Node(card, place))
    return cards


def _bingo_sheets(entries: Sequence[ListCard], count: int | None, place: Place) -> list[dict[str, object]]:
    """Each has its own choice of the answers. A list always gives the same sheets, however many more are asked for."""
    from random import Random

    squares = list(dict.fromkeys(map(_square, entries)))
    side = next((side for side in (5, 4) if side * side <= len(squares)), 3)
    if len(squares) < 8:
        message = msg("bingo needs 8 different answers, and this list has {count}", count=len(squares))
        raise Fault("too-few-cards", message, msg("add more rows"), place)
    chance = Random(0)
    sheets: dict[tuple[tuple[str, str], ...], None] = {}
    while len(sheets) < (count or _USUAL_SHEETS):
        sheet = chance.sample(squares, min(side * side, len(squares)))
        if len(sheet) < side * side:
            sheet.insert(len(sheet) // 2, _FREE_SQUARE)
        sheets[tuple(sheet)] = None
    return [
        {"id": f"sheet-{number}", "number": number, "side": side, "squares": [list(square) for square in sheet]}
        for number, sheet in enumerate(sheets, 1)
    ]


def _square(entry: ListCard) -> tuple[str, str]:
    """Its words, or else its picture. A number is looked for by its digits, so it has no reading."""
    fields = entry.fields
    if "picture" in fields:
        return "", fields["picture"]
    words = fields.get("answer") or fields.get("question") or fields.get("clock", "")
    return re.sub(r"｜(\d+)《[^》]*》", r"\1", words), ""


def _tree(value: object, place: Place) -> Node:
    if isinstance(value, Mapping):
        return Node({key: _tree(item, place) for key, item in value.items()}, place)
    if isinstance(value, list):
        return Node([_tree(item, place) for item in value], place)
    return Node(value, place, quoted=True) if isinstance(value, str) else Node(_json(value), place)


def _yaml_file(tree: Node) -> bytes:
    """With each key or card on a line of its own, and every text in quotes."""
    if isinstance(tree.value, dict):
        text = "".join(f"{key}: {_on_one_line(node)}\n" for key, node in tree.value.items())
    else:
        text = "".join(f"- {_on_one_line(node)}\n" for node in tree.value if isinstance(node, Node))
    unfit = "[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
    return re.sub(unfit, lambda sign: f"\\u{ord(sign[0]):04x}", text).encode()


def _on_one_line(node: Node) -> str:
    if isinstance(node.value, dict):
        return "{" + ", ".join(f"{key}: {_on_one_line(item)}" for key, item in node.value.items()) + "}"
    if isinstance(node.value, list):
        return "[" + ", ".join(map(_on_one_line, node.value)) + "]"
    return _json(node.value) if node.quoted else node.value


def _supply_notes(kit: Kit, entries: Sequence[ListCard], fonts: Sequence[str]) -> list[Message]:
    notes = []
    for column in kit.columns:
        bare = [str(entry.place.line) for entry in entries if column.field not in entry.fields]
        if column.picture == "matched" and bare:
            note = msgn(
                "{n} card has no picture, and leaves room to draw one (row {rows}).",
                "{n} cards have no picture, and leave room to draw one (rows {rows}).",
                len(bare),
                rows=abridged(bare, 8),
            )
            notes.append(note)
    if fonts:
        names = abridged([font.removeprefix("fonts/") for font in fonts], 8)
        notes.append(msg("Fonts that came with the list: {names}.", names=names))
    return notes
