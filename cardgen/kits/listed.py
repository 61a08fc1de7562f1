"""A list and a kit as a game: the same files that `new` writes, so the two print alike."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen.kits.bingo import CALLER_SIZE, bingo_sheets
from cardgen.kits.choices import KitChoices
from cardgen.kits.entries import ListCard, read_entries
from cardgen.kits.kit import Cut, Kit, kit_named
from cardgen.kits.plan import Plan
from cardgen.kits.ready import READY, ready_list
from cardgen.kits.sums import are_sums, has_fractions
from cardgen.kits.supplies import Supplies
from cardgen.load.folder import Folder
from cardgen.load.game import read_game
from cardgen.load.source import read_named
from cardgen.model.game import Card, Game
from cardgen.model.project import Memory, Project
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.devices import not_a_device
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Diagnostic, Place, Report, WrongCall, abridged
from cardgen.runtime.messages import Message, msg, msgn, person_language
from cardgen.runtime.options import Option
from cardgen.runtime.script import has_japanese
from cardgen.tables.book import Book
from cardgen.tables.decode import UnknownEncoding
from cardgen.tables.grid import CellGrid, read_grid

_CARDS_FILE, _SHEETS_FILE = "cards.yaml", "sheets.yaml"
_ADD_A_FONT = msg("use another character, or add a font that has it")
# In place of hints that speak of templates.
_HINTS = {
    "overflow": msg("shorten it, or choose a larger card"),
    "missing-glyph": _ADD_A_FONT,
    "substitute": _ADD_A_FONT,
    "one-ink": msg("use a picture with clear, dark lines, or print in colour"),
    "unseen": msg("give the words a darker colour"),
    "faint": msg("give the words a darker colour"),
}


class Listed(NamedTuple):
    """`entries` has the row behind each line of the project's card list."""

    name: str
    project: Project
    plan: Plan
    entries: Sequence[ListCard]
    notes: tuple[Message, ...]
    diagnostics: tuple[Diagnostic, ...]
    unused_pictures: Sequence[str]

    def game(self) -> Game:
        """Its faults point into the list, which is all that the person has seen."""
        game = read_game(self.project)
        found = [replace(fault, place=self._in_list(fault.place)) for fault in game.diagnostics]
        cards = tuple(map(self._from_row, game.cards))
        decks = tuple(replace(deck, places=dict.fromkeys(deck.places, NOWHERE)) for deck in game.decks)
        game = replace(game, decks=decks, places=dict.fromkeys(game.places, NOWHERE))
        game = replace(game, id=self.name, cards=cards, notes=self.notes, retold=_for_a_list)
        return replace(game, diagnostics=(*self.diagnostics, *found))

    def _from_row(self, card: Card) -> Card:
        place = self._in_list(card.place)
        cells = self.entries[card.place.line - 1].places if card.place.file == _CARDS_FILE else {}
        return replace(card, place=place, places={field: cells.get(field, place) for field in card.places})

    def _in_list(self, place: Place) -> Place:
        if place.file == _SHEETS_FILE:
            return self.entries[0].place._replace(line=0)
        return self.entries[max(place.line - 1, 0)].place if place.file == _CARDS_FILE else place


def _for_a_list(fault: Diagnostic) -> Diagnostic:
    """A teacher can mend the list, and has never seen the kit's templates."""
    place = fault.card_place if fault.card_place.file else fault.place
    return replace(fault, place=place, hint=_HINTS.get(fault.code, fault.hint), card="", card_place=NOWHERE)


def open_list(source: bytes | str, name: str, choices: KitChoices) -> Book:
    language = choices.language or person_language.get()
    try:
        return Book(source, name, ["ja", language] if has_japanese(name) else [language], choices.encoding)
    except UnknownEncoding as fault:
        raise fault.with_answer(lambda codec: Option("encoding", codec)) from None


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
    _check_choices(kit, choices)
    supplies, report = Supplies(beside), Report()
    plan.ask_about_missing_pictures(supplies)
    plan.stop_if_unsure()
    fractions = kit.sums and has_fractions(plan.cards)
    sums = kit.sums and are_sums(plan.cards)
    entries = [
        entry
        for cells in plan.cards
        for entry in read_entries(kit, cells, supplies, report, fractions=fractions, sums=sums)
    ]
    _check_look_alikes(kit, entries, report)
    if report.failed:
        raise CardgenError(report.diagnostics)
    name = name.strip(". ") or kit.id
    fonts = supplies.fonts()
    japanese = (choices.language or person_language.get()) == "ja" or has_japanese(name)
    japanese = japanese or any(has_japanese(cell.text) for cells in plan.cards for _, cell in cells)
    has_backs = any(
        column.field in entry.fields for column in kit.columns if column.back or column.time for entry in entries
    )
    settings = {
        "format": 2,
        "id": game_id or kit.id,
        "title": name,
        "languages": ["ja", "en"] if japanese else ["en", "ja"],
        **_decks(kit, cut, has_backs),
        "values": _values(kit, choices, fonts, sums=sums),
        **({"fonts": {f"font{number}": font for number, font in enumerate(fonts, 1)}} if fonts else {}),
        # The words are the person's own, in whichever language, and any sign in them may be the very thing to learn.
        "allow": ["untranslated", "markup-off"],
    }
    cards = _cards(kit, entries, cut.fronts, two_sided=has_backs and not (kit.back or kit.sheets))
    files = {
        GAME_FILE: "".join(f"{key}: {_typed(value)}\n" for key, value in settings.items()).encode(),
        _CARDS_FILE: _list_file([fields for _, fields in cards]),
    }
    if kit.sheets:
        files[_SHEETS_FILE] = _list_file(bingo_sheets(entries, choices.students))
    project = Memory(kit.files() | supplies.files | files)
    notes = (*plan.grid.notes, *plan.notes(), *_supply_notes(kit, entries, fonts), *cut.notes)
    unused = [picture for picture in supplies.pictures if picture not in supplies.used]
    return Listed(not_a_device(name), project, plan, [entry for entry, _ in cards], notes, report.diagnostics, unused)


def _check_choices(kit: Kit, choices: KitChoices) -> None:
    for option, applies in ("hole", kit.hole), ("students", kit.sheets):
        if getattr(choices, option) and not applies:
            message = msg("{option} does not apply to {target}", option=Option(option), target=kit.name)
            raise WrongCall("option", message, msg("leave out {option}", option=Option(option)))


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
        return {
            "decks": [sheets, {"id": "caller", "card_size": CALLER_SIZE, "front": cut.fronts[0], "cards": _CARDS_FILE}]
        }
    back = {"back": kit.back or "back"} if kit.back or has_backs else {}
    return {"card_size": size, "front": cut.fronts[0], **back, "cards": _CARDS_FILE}


def _values(kit: Kit, choices: KitChoices, fonts: Sequence[str], *, sums: bool) -> dict[str, object]:
    values = dict(kit.values)
    if kit.hole:
        values["hole"] = choices.hole
    if fonts and choices.own_font:
        values["font"] = "font1"
    elif sums:
        values["font"] = "rounded"
    return values


def _cards(
    kit: Kit, entries: Sequence[ListCard], fronts: Sequence[str], *, two_sided: bool
) -> list[tuple[ListCard, dict[str, object]]]:
    """A back with words on it must print even where only fronts would."""
    cards = []
    for front in fronts:
        for entry in entries:
            if front in kit.only_with and entry.fields.keys().isdisjoint(kit.only_with[front]):
                continue
            fields: dict[str, object] = dict(entry.fields)
            if front != fronts[0]:
                fields["front"] = front
            if two_sided:
                fields["two_sided"] = True
            cards.append((entry, fields))
    return cards


def _list_file(cards: Sequence[Mapping[str, object]]) -> bytes:
    """One card on each line."""
    return "".join(f"- {_typed(fields)}\n" for fields in cards).encode()


def _typed(value: object) -> str:
    """YAML on one line, with every text in quotes."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_typed(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_typed, value)) + "]"
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]", lambda sign: f"\\u{ord(sign[0]):04x}", text)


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
