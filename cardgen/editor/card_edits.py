"""The requests that show the cards' fields as a table, and that change cards and fields."""

import re
from collections.abc import Sequence
from contextlib import suppress

from cardgen.editor.drawn_edition import boxes_of
from cardgen.editor.edit import Edit, some, some_places
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import draw_cards
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load import keys
from cardgen.load.game import read_game
from cardgen.model.edition import Edition
from cardgen.model.game import Card, loosely
from cardgen.model.printer import Printer
from cardgen.model.project import Project
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import Read
from cardgen.runtime.messages import msg
from cardgen.splices import fields
from cardgen.splices.entries import CardFile, Cells, FieldText, card_file, shown_slots
from cardgen.splices.looks import bring_icons
from cardgen.splices.parts import unspliceable
from cardgen.splices.settings import new_template
from cardgen.tables.delimited import read_pasted

# A field and a language.
Column = tuple[str, str]
_ROWS = 100
# Neither a colour, a number nor a file's name.
_PROSE = re.compile(r"(?!#|\S*/|\S*\.\w+$).*[^\W\d]", re.DOTALL)


def columns_of(edit: Edit, cards: Sequence[Card]) -> list[Column]:
    """Every field that one of these cards has, or that its templates read. Words get a column for each language."""
    game, model = edit.game, cards[0]
    in_templates = [name for name in fields.template_fields(edit.changes, model) if name not in model.fields]
    typed = {name for order in {tuple(card.places) for card in cards} for name in order}
    columns: list[Column] = [("id", "")] * ("id" in typed) + [("count", "")]
    for field in dict.fromkeys([*fields.own_fields(cards), *in_templates]):
        values = [card.fields.get(field) for card in cards] if len(game.languages) > 1 else []
        if Translated in map(type, values):
            columns += [(field, code) for code in game.languages]
        elif edit.language != game.languages[0] and any(isinstance(v, str) and _PROSE.match(v) for v in values):
            columns += [(field, game.languages[0]), (field, edit.language)]
        else:
            columns.append((field, ""))
    return columns + [
        (name, "") for name in keys.CARD if name == "tags" or (name in typed and name not in ("id", "count"))
    ]


def slots_json(edit: Edit, card: Card, columns: Sequence[Column], files: dict[str, CardFile]) -> Json:
    """A slot for each column, and then any that the card alone has. `locked` says why it cannot be edited."""
    locked = []
    try:
        if card.place.file not in files:
            files[card.place.file] = card_file(edit.changes, edit.game, card)
        typed = files[card.place.file].slots(card)
    except CardgenError as error:
        typed, locked = shown_slots(card), diagnostics_json(error.diagnostics)
    own = {slot[:2]: slot for slot in typed}
    slots = []
    for field, part in columns:
        # Words in no language stand for the first.
        plain = own.pop((field, ""), None) if part == edit.game.languages[0] else None
        nested = not part and any(slot.field == field and slot.part for slot in typed)
        slots.append(own.pop((field, part), plain or FieldText(field, part, "", "parts" if nested else "text")))
    shown = [slot._asdict() for slot in [*slots, *own.values()]]
    return {"token": edit.identities.token(card), "fields": shown, "locked": locked, "place": card.place.as_json()}


def table(workspace: Workspace, asked: PageRequest) -> Json:
    """One page of the deck that the card is in, and by default the page that has it."""
    edit = Edit(workspace, asked, any_card=True)
    cards = edit.game.cards_of(edit.game.deck_of(edit.card))
    columns, page = columns_of(edit, cards), cards.index(edit.card) // _ROWS
    files: dict[str, CardFile] = {}
    rows = [{"id": card.id} | slots_json(edit, card, columns, files) for card in cards[page * _ROWS :][:_ROWS]]
    firsts = {card.deck: card.id for card in reversed(edit.game.cards)}
    return {
        "columns": [{"field": field, "part": part, "own": field not in keys.CARD} for field, part in columns],
        "rows": rows,
        "page": page,
        "per_page": _ROWS,
        "total": len(cards),
        "pages": [card.id for card in cards[::_ROWS]],
        "deck": edit.card.deck,
        "decks": [[deck.id, firsts[deck.id]] for deck in edit.game.decks if deck.id in firsts],
    }


def set_field(workspace: Workspace, asked: PageRequest) -> Json:
    """The answer says what the text now `was`, for the next letter. A card is `settled` once its field is left."""
    edit = Edit(workspace, asked)
    card, cell, position = edit.card, (asked.text("field"), asked.text("part")), edit.cards.position(edit.card)
    now = _typed_at(edit, card, cell)
    text = edit.typed(now, card.place.file)
    if text != now:
        _bring_icons(edit, text)
        edit.cards.change([(card, {cell: text})], passing=card if edit.goes_on else None)
    # Cards that are built on this one through an anchor change with it.
    pairs = [(old, new) for old, new in zip(edit.game.cards, edit.cards.game.cards, strict=True) if old is not new]
    others = [new.id for old, new in pairs if old is not card and cell[0] != "id" and _differ(old, new, cell[0])]
    was = _typed_at(edit, edit.cards.game.cards[position], cell) if text == asked.text("text") else asked.text("text")
    if asked.ticked("settled"):
        edit.cards.name_id(edit.cards.game.cards[position])
    after = edit.cards.game.cards[position]
    named = edit.cards.places_naming(edit.cards.game, card.id) if cell[0] == "id" and after.id != card.id else []
    answer = _made(edit, msg("change {name}", name=cell[0]), after)
    return answer | {"was": was, "others": some(others), "named": some_places(named)}


def paste_cells(workspace: Workspace, asked: PageRequest) -> Json:
    """From this card down, and from the column `at` across. Rows past the last card become new ones."""
    edit = Edit(workspace, asked)
    deck = edit.game.cards_of(edit.game.deck_of(edit.card))
    every, cards = columns_of(edit, deck), deck[deck.index(edit.card) :]
    start = asked.text("field"), asked.text("part")
    columns = every[
        next((n for n, each in enumerate(every) if each == start or (each[0] == start[0] and not start[1])), 0) :
    ]
    # With a tab, it is read as cells even where it is one column.
    rows = read_pasted(asked.text("text").replace("\r\n", "\n").rstrip("\n") + "\t.", edit.card.place.file).rows
    rows[-1].pop()
    named = {loosely(" ".join(column)): column for column in every}
    if len(rows) > 1 and all(loosely(cell) in named for cell in rows[0]):
        columns = [named[loosely(cell)] for cell in rows.pop(0)]
    if any(any(cells[len(columns) :]) for cells in rows):
        message = msg("there are {n} columns from here on, and more were pasted", n=len(columns))
        raise Fault("edit", message, msg("add a field for each, or paste further to the left"))
    texts: list[Cells] = [dict(zip(columns, map(str, cells), strict=False)) for cells in rows]
    first, last = edit.cards.position(edit.card), edit.cards.position(deck[-1])
    _bring_icons(edit, asked.text("text"))
    edit.cards.change(list(zip(cards, texts, strict=False)))
    if new := [cells for cells in texts[len(cards) :] if any(cells.values())]:
        edit.cards.add_rows(edit.cards.game.cards[last], new)
    for position in range(first, first + min(len(cards), len(texts))):
        edit.cards.name_id(edit.cards.game.cards[position])
    return _made(edit, msg("paste cells"), edit.cards.game.cards[first]) | {"added": len(new)}


def add_card(workspace: Workspace, asked: PageRequest) -> Json:
    edit = Edit(workspace, asked)
    return edit.made(msg("add a card"), edit.cards.add(edit.card, edit.language))


def copy_card(workspace: Workspace, asked: PageRequest) -> Json:
    edit = Edit(workspace, asked)
    return edit.made(msg("copy {name}", name=edit.card.id), edit.cards.copy(edit.card))


def remove_card(workspace: Workspace, asked: PageRequest) -> Json:
    edit = Edit(workspace, asked)
    following = edit.cards.remove(edit.card)
    named = some_places(edit.cards.places_naming(edit.game, edit.card.id))
    return edit.made(msg("remove {name}", name=edit.card.id), following) | {"named": named}


def own_template(workspace: Workspace, asked: PageRequest) -> Json:
    """This side of the card gets a copy of its template, which the other cards do not share."""
    edit = Edit(workspace, asked)
    text = edit.changes.file(f"templates/{edit.template.name}.yaml").text
    name = new_template(edit.changes, f"{loosely(edit.card.id).replace('_', '-')}-{edit.side}", text)
    edit.cards.change([(edit.card, {(edit.side, ""): name})])
    return edit.made(msg("give {name} a layout of its own", name=edit.card.id))


def add_field(workspace: Workspace, asked: PageRequest) -> Json:
    edit = Edit(workspace, asked)
    name, file = fields.checked_name(asked.text("name"), edit.game), card_file(edit.changes, edit.game, edit.card)
    edit.changes.write(file.file.name, file.with_field(edit.card, name))
    edit.cards.read_back()
    return edit.made(msg("add {name}", name=name)) | {"field": name}


def rename_field(workspace: Workspace, asked: PageRequest) -> Json:
    """With no `name`, the field is removed. The answer has the lines that may still read it."""
    edit, field = Edit(workspace, asked), asked.text("field")
    name = fields.checked_name(asked.text("name"), edit.game) if "name" in asked.arguments else None
    position = edit.cards.position(edit.card)
    if field in keys.CARD:
        raise unspliceable()
    if name:
        fields.rename_field(edit.changes, edit.game, field, name, fields_read)
    else:
        fields.rename_in_cards(edit.changes, edit.game, field, None)
    edit.cards.read_back()
    for old, new in zip(edit.game.cards, edit.cards.game.cards, strict=True):
        if field in new.places or (name and repr(old.fields.get(field)) != repr(new.fields.get(name))):
            raise unspliceable()
    if name and loosely(field) in fields_read(edit.changes.project):
        raise _not_followed(edit, field)
    named = some_places(fields.places_naming(edit.changes, edit.game, fields.field_pattern(field)))
    words = msg("rename {name}", name=field) if name else msg("remove {name}", name=field)
    return _made(edit, words, edit.cards.game.cards[position]) | {"named": named}


def fields_read(project: Project) -> set[str]:
    """Those of cards that any face, document or box asks for, in any language."""
    from cardgen.jobs.boxes import draw_box

    game, reads = read_game(project), set[Read]()
    for language in game.languages:
        drawn = draw_cards(Materials(game, Edition(lang=language, draft=True)), draw_face)
        set_documents(drawn, Printer())
        for box in boxes_of(game):
            with drawn.report.catching():
                draw_box(drawn, box, Printer())
        reads.update(drawn.reads, *(drawing.reads for drawing in drawn.drawings.values()))
    return {loosely(read.field) for read in reads if read.kind == "card"}


def _not_followed(edit: Edit, field: str) -> Fault:
    message = msg("'{name}' is also read in a way that a rename cannot follow, so nothing was changed", name=field)
    quoted = some_places(fields.places_naming(edit.changes, edit.game, f"['\"]{re.escape(field)}['\"]"))["first"]
    if not quoted:
        return Fault("edit", message, msg("rename it under Files, in the cards and wherever it is read"))
    hint = msg("rename it under Files, in the cards and wherever it is read, such as {places}")
    return Fault("edit", message, hint.given(places=", ".join(quoted)))


def _made(edit: Edit, words: str, card: Card) -> Json:
    """Of an edit that has left each card in its place, whatever its id is now."""
    answer = edit.made(words, card)
    old, new = (game.cards_of(game.deck(card.deck)) for game in (edit.game, edit.cards.game))
    edit.identities.rename({one.id: other.id for one, other in zip(old, new, strict=False) if one.id != other.id})
    return answer


def _bring_icons(edit: Edit, text: str) -> None:
    """Where a template takes its icons' names from a field, each word may be one."""
    with suppress(CardgenError):
        if "icons/{{" in edit.changes.file(f"templates/{edit.card.front.name}.yaml").text:
            text += re.sub(r"\w+", r" icons/\g<0>", text)
    bring_icons(edit.changes, text)


def _typed_at(edit: Edit, card: Card, cell: Column) -> str:
    slots = {slot[:2]: slot for slot in card_file(edit.changes, edit.cards.game, card).slots(card)}
    with suppress(KeyError):
        slot = slots.get(cell) or slots[cell[0], "" if cell[1] == edit.game.languages[0] else cell[1]]
        if slot.kind == "nested":
            raise unspliceable()
        return slot.text
    if not cell[1] and any(field == cell[0] for field, _ in slots):
        raise unspliceable()
    return ""


def _differ(old: Card, new: Card, field: str) -> bool:
    before, after = (card.fields.get(field, "") for card in (old, new))
    # A table's other rows gain an empty cell with a new column, and a language with a second one.
    return bool(new.place.span) and repr(before) != repr(after)


EDITS: Requests = {
    "card-table": table,
    "set-field": set_field,
    "paste-cells": paste_cells,
    "add-card": add_card,
    "copy-card": copy_card,
    "remove-card": remove_card,
    "own-template": own_template,
    "add-field": add_field,
    "rename-field": rename_field,
}
