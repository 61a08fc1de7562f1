"""A list and a kit as a game: the same files that `new` writes, so the two print alike."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen.kits.arrangements import check_joined, one_card_to_a_row
from cardgen.kits.choices import KitChoices
from cardgen.kits.columns import Plan, plan_columns
from cardgen.kits.entries import ListCard, read_entry
from cardgen.kits.kit import Cut, Kit, kit_named
from cardgen.kits.supplies import Supplies
from cardgen.kits.tallies import check_tallies
from cardgen.load.folder import Folder
from cardgen.load.game import read_game
from cardgen.load.source import read_named
from cardgen.model.game import Card, Game
from cardgen.model.project import Memory, Project
from cardgen.runtime import limits
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.devices import not_a_device
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Diagnostic, Place, Report, abridged
from cardgen.runtime.messages import Message, msg, msgn
from cardgen.runtime.script import has_japanese
from cardgen.tables.grid import CellGrid, read_grid

_CARDS_FILE = "cards.yaml"
# In place of hints that speak of templates.
_HINTS = {
    "overflow": msg("shorten it, or choose a larger card"),
    "missing-glyph": msg("use another character, or add a font that has it"),
    "variant": msg("use another character, or add a font that has it"),
    "one-ink": msg("use a picture with clear, dark lines, or print in colour"),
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
    grid: CellGrid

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
        entry = self.entries[card.place.line - 1]
        places = {field: entry.places.get(field, entry.place) for field in card.places}
        return replace(card, place=entry.place, places=places)

    def _in_list(self, place: Place) -> Place:
        if place.file != _CARDS_FILE:
            return place
        return self.entries[max(place.line - 1, 0)].place


def _for_a_list(fault: Diagnostic) -> Diagnostic:
    """A teacher can mend the list, and has never seen the kit's templates."""
    place = fault.card_place if fault.card_place.file else fault.place
    return replace(fault, place=place, hint=_HINTS.get(fault.code, fault.hint), card="", card_place=NOWHERE)


def from_file(path: Path, recipe: KitChoices, game_id: str | None = None) -> Listed:
    kit_named(recipe.kit)
    grid = read_grid(read_named(path), path.name, recipe.sheet, "ja")
    return from_grid(grid, path.stem, Folder(path.absolute().parent), recipe, game_id)


def from_sample(recipe: KitChoices, language: str, game_id: str | None = None) -> Listed:
    kit = kit_named(recipe.kit)
    return from_grid(read_grid(kit.sample(language), "sample"), kit.id, Memory({}), recipe, game_id)


def from_grid(grid: CellGrid, name: str, beside: Project, recipe: KitChoices, game_id: str | None = None) -> Listed:
    """`name` is the title, and names the output's folder."""
    kit = kit_named(recipe.kit)
    cut = kit.cut(recipe.card_size)
    limits.LIST_COLUMNS.check(len(grid.rows[0]), grid.rows[0][-1].place)
    grid = one_card_to_a_row(kit, grid, recipe.header)
    plan = plan_columns(kit, grid.rows, recipe.header, recipe.swap)
    limits.LIST_ROWS.check(len(plan.rows), plan.rows[-1][0].place)
    supplies, report = Supplies(beside), Report()
    entries = [read_entry(kit, row, plan.fields, supplies, report) for row in plan.rows]
    check_tallies(kit, plan, report)
    check_joined(kit, plan, report)
    if report.failed:
        raise CardgenError(report.diagnostics)
    name = name.strip(". ") or kit.id
    fonts = supplies.fonts()
    japanese = has_japanese(name) or any(has_japanese(cell.text) for row in grid.rows for cell in row)
    settings = {
        "format": 2,
        "id": game_id or kit.id,
        "title": name,
        "languages": ["ja", "en"] if japanese else ["en", "ja"],
        **_design(kit, cut, entries, fonts, recipe.own_font),
    }
    files = {
        GAME_FILE: "".join(f"{key}: {_typed(value)}\n" for key, value in settings.items()).encode(),
        _CARDS_FILE: _card_list(entries, cut.fronts, "back" in settings).encode(),
    }
    project = Memory(kit.files() | supplies.files | files)
    notes = (*grid.notes, *plan.notes, *_supply_notes(kit, entries, fonts), *cut.notes)
    unused = [picture for picture in supplies.pictures if picture not in supplies.used]
    return Listed(not_a_device(name), project, plan, entries * len(cut.fronts), notes, report.diagnostics, unused, grid)


def _design(kit: Kit, cut: Cut, entries: Sequence[ListCard], fonts: Sequence[str], own_font: bool) -> dict[str, object]:
    design: dict[str, object] = {"card_size": f"{cut.size.width:g}x{cut.size.height:g}mm", "front": cut.fronts[0]}
    behind = [column.field for column in kit.columns if column.back]
    if any(field in entry.fields for entry in entries for field in behind):
        design["back"] = "back"
    design["cards"] = _CARDS_FILE
    design["values"] = dict(kit.values)
    if fonts:
        design["fonts"] = {f"font{number}": font for number, font in enumerate(fonts, 1)}
    if fonts and own_font:
        design["values"] = {**kit.values, "font": "font1", "figures": "font1"}
    # The words are the person's own, whichever language the sheets' captions are in.
    design["allow"] = ["missing-translation"]
    return design


def _card_list(entries: Sequence[ListCard], fronts: Sequence[str], two_sided: bool) -> str:
    """One card on each line. A back with words on it must print even where only fronts would."""
    lines = []
    for front in fronts:
        for entry in entries:
            fields: dict[str, object] = dict(entry.fields)
            if front != fronts[0]:
                fields["front"] = front
            if two_sided:
                fields["two_sided"] = True
            lines.append(f"- {_typed(fields)}\n")
    return "".join(lines)


def _typed(value: object) -> str:
    """YAML on one line, with every text in quotes."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_typed(item)}" for key, item in value.items()) + "}"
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
