"""The requests that change cards and their fields. A declared total follows, and so do a card's art and what names it.

Each change is read back before the next, so a card is known by its position in `edit.game.cards`.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cardgen.editor.edit import Edit, some, some_places
from cardgen.editor.inspecting import columns_of
from cardgen.editor.page_request import Json
from cardgen.load import keys
from cardgen.load.ids import naming_field, slug
from cardgen.model.game import Card, Game, loosely
from cardgen.model.values import names_in
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg, worded
from cardgen.splices import art
from cardgen.splices.entries import Cells, Column, card_file
from cardgen.splices.fields import jinja_texts, only_printed, own_fields, places_naming, template_fields
from cardgen.splices.looks import bring_icons
from cardgen.splices.parts import Route, unspliceable
from cardgen.splices.source_file import numbered
from cardgen.splices.yaml_splices import with_value
from cardgen.tables.delimited import read_pasted

_ID = "id", ""
# An id that the page gave, and that the card's name may take the place of.
_GIVEN_ID = re.compile(r"card-[0-9]+")


def set_field(edit: Edit) -> Json:
    """The answer says what the text now `was`, for the next letter. A card is `settled` once its field is left."""
    asked, card, position = edit.asked, edit.card, position_of(edit, edit.card)
    field, _ = cell = asked.text("field"), asked.text("part")
    now = _typed_at(edit, card, cell)
    text = edit.typed(now, card.place.file)
    if text != now:
        _bring_icons(edit, text)
        change_cards(edit, [(card, {cell: text})], passing=card if edit.history.goes_on(asked.text("run")) else None)
    # Cards that are built on this one through an anchor change with it. A table has none such.
    pairs = zip(edit.before.cards, edit.game.cards, strict=True) if card.place.span and field != "id" else ()
    others = [new.id for old, new in pairs if old is not card and _said(old, field) != _said(new, field)]
    was = _typed_at(edit, edit.game.cards[position], cell) if text == asked.text("text") else asked.text("text")
    if asked.ticked("settled"):
        _name_id(edit, edit.game.cards[position])
    name = edit.game.cards[position].id
    named = _places_naming(edit, edit.game, card.id) if field == "id" and name != card.id else []
    answer = edit.made(msg("change {name}", name=field), name)
    return answer | {"was": was, "others": some(others), "named": some_places(named)}


def paste_cells(edit: Edit) -> Json:
    """From this card down, and from one column across. Rows past the last card become new ones."""
    asked, deck = edit.asked, edit.game.cards_of(edit.game.deck_of(edit.card))
    every, cards = columns_of(edit, deck), deck[deck.index(edit.card) :]
    field, part = asked.text("field"), asked.text("part")
    start = next((n for n, column in enumerate(every) if column[0] == field and part in ("", column[1])), 0)
    # With a tab, it is read as cells even where it is one column.
    rows = read_pasted(asked.text("text").replace("\r\n", "\n").rstrip("\n") + "\t.", edit.card.place.file).rows
    rows[-1].pop()
    columns, named = every[start:], {loosely(" ".join(column)): column for column in every}
    if len(rows) > 1 and all(loosely(cell) in named for cell in rows[0]):
        columns = [named[loosely(cell)] for cell in rows.pop(0)]
    if any(any(cells[len(columns) :]) for cells in rows):
        message = msg("there are {n} columns from here on, and more were pasted", n=len(columns))
        raise Fault("edit", message, msg("add a field for each, or paste further to the left"))
    texts: list[Cells] = [dict(zip(columns, map(str, cells), strict=False)) for cells in rows]
    first = position_of(edit, edit.card)
    _bring_icons(edit, asked.text("text"))
    change_cards(edit, list(zip(cards, texts, strict=False)))
    if new := [cells for cells in texts[len(cards) :] if any(cells.values())]:
        _add_rows(edit, edit.game.cards[first + len(cards) - 1], new)
    for position in range(first, first + min(len(cards), len(texts))):
        _name_id(edit, edit.game.cards[position])
    return edit.made(msg("paste cells"), edit.game.cards[first].id) | {"added": len(new)}


def add_card(edit: Edit) -> Json:
    """Of this card's fields, the new one has only those that a template may not do without."""
    model = edit.card
    cells: dict[Column, str | None] = {}
    if "id" in model.places:
        cells[_ID] = next(_free_ids(edit, model, "card", len(edit.game.cards) + 1))
    name, needs, printed = naming_field(model.places), template_fields(edit, model), only_printed(edit, model)
    for field, part, _, kind in card_file(edit, edit.game, model).slots(model):
        if field == "count" and model.count != 1:
            cells[field, part] = None
        elif field == name and kind == "text" and (name in ("name", "title") or "id" not in model.places):
            cells[field, part] = worded(msg("New card"), part or edit.language)
        elif field not in keys.CARD and (needs.get(field) is False or field in printed):
            cells[field, part] = "" if needs[field] else None
    return edit.made(msg("add a card"), _copied(edit, cells).id)


def copy_card(edit: Edit) -> Json:
    card = edit.card
    copy = _copied(edit, {_ID: next(_free_ids(edit, card, card.id))} if "id" in card.places else {})
    pictures = art.named_after_id(edit.before, card)
    for old, new in zip(pictures(card.fields["id"]), pictures(copy.fields["id"]), strict=True):
        art.carry(edit, old, new, keep=True)
    return edit.made(msg("copy {name}", name=card.id), copy.id)


def remove_card(edit: Edit) -> Json:
    """Its own art is put away, so that no later card of that id gets it."""
    card, before, position = edit.card, edit.before, position_of(edit, edit.card)
    if len(before.cards_of(before.deck_of(card))) == 1:
        raise Fault("edit", msg("a deck needs at least one card"), msg("add another before you remove this one"))
    edit.write(card.place.file, card_file(edit, before, card).removed(card))
    check_cards(edit, -1)
    for src in art.named_after_id(before, card)(card.fields["id"]):
        if not _is_typed(edit, src):
            art.put_away(edit, src)
    following, named = edit.game.cards[: position + 1][-1], some_places(_places_naming(edit, before, card.id))
    return edit.made(msg("remove {name}", name=card.id), following.id) | {"named": named}


def own_template(edit: Edit) -> Json:
    """This side of the card gets a copy of its template, which the other cards do not share."""
    stem = f"{loosely(edit.card.id).replace('_', '-')}-{edit.side}"
    change_cards(edit, [(edit.card, {(edit.side, ""): edit.new_template(stem, edit.template(edit.layout.name).text)})])
    return edit.made(msg("give {name} a layout of its own", name=edit.card.id))


def position_of(edit: Edit, card: Card) -> int:
    return [each.id for each in edit.game.cards].index(card.id)


def change_cards(edit: Edit, edits: Sequence[tuple[Card, Cells]], passing: Card | None = None) -> None:
    """The cards are of one file. A field that is emptied is taken out.

    A card that is `passing` has its id only from a half-typed name, so nothing of that name is its own.
    """
    old = edit.game
    _write(edit, [(card, _tidied(edit, card, cells)) for card, cells in edits])
    pairs = list(zip(old.cards, edit.game.cards, strict=True))
    edited = {card.id: cells for card, cells in edits}
    now = {after.id for before, after in pairs if before.id in edited}
    for position, (before, after) in enumerate(pairs):
        # Rows that are pasted back in another order pass their ids among them, and rename nothing.
        if before.id == after.id or (before.id in edited and (before.id in now or after.id in edited)):
            continue
        if _ID in edited.get(before.id, ()):
            _follow_id(edit, old, before, after)
        elif before is not passing and old.meanings.generated_cards and _is_named(edit, old, before):
            # Its id is made from its name. Typed in, it keeps its art and its place in the rules.
            _write(edit, [(edit.game.cards[position], {_ID: before.id})])


def check_cards(edit: Edit, added: int = 0, changed: Sequence[Card] = ()) -> None:
    """Reads the changes back. They may not cost a card, or give one that was `changed` an error."""
    old, errors = edit.game, edit.read_back()
    for card in changed if errors else ():
        # With the line that a new key would take.
        lines = range(card.place.line, card.place.span.end_line + 2 if card.place.span else card.place.line + 1)
        own = [found for found in errors if found.file == card.place.file and found.line in lines]
        if own := [found for found in own if found.code != "unknown-card"]:
            raise CardgenError(own)
    if len(edit.game.cards) != len(old.cards) + added:
        raise CardgenError(errors) if errors else unspliceable()
    if old.pack_size != edit.game.pack_size:
        follow_totals(edit, old)


def follow_totals(edit: Edit, old: Game) -> None:
    """One that was already wrong is left for its fault to tell."""
    source = edit.file(GAME_FILE).yaml
    totals: list[tuple[Route, str]] = [(["decks", n, "total"], deck.id) for n, deck in enumerate(old.decks)]
    for route, deck in [(["total"], ""), *totals]:
        before, after = (sum(card.count for card in game.cards if deck in ("", card.deck)) for game in (old, edit.game))
        if source.root.text(*route) == str(before):
            source = with_value(source, route, str(after))
    edit.write(GAME_FILE, source)
    edit.read_back()


def _write(edit: Edit, edits: Sequence[tuple[Card, Cells]]) -> None:
    cards = [card for card, _ in edits]
    edit.write(cards[0].place.file, card_file(edit, edit.game, cards[0]).changed(edits))
    check_cards(edit, 0, cards)


def _copied(edit: Edit, cells: Cells) -> Card:
    card, position = edit.card, position_of(edit, edit.card)
    edit.write(card.place.file, card_file(edit, edit.game, card).copied(card, cells))
    check_cards(edit, 1)
    return edit.game.cards[position + 1]


def _add_rows(edit: Edit, last: Card, rows: Sequence[Cells]) -> None:
    """New cards after this one, each with only its own fields and those that the templates need."""
    needs, name = template_fields(edit, last), naming_field(last.places)
    taken, unnamed, entries = set[str](), _free_ids(edit, last, "card", len(edit.game.cards) + 1), []
    for cells in rows:
        entry = {key: text for key, text in cells.items() if text}
        if "id" in last.places and _ID not in entry:
            stem = slug(next((text for (field, _), text in entry.items() if field == name), ""))
            free = _free_ids(edit, None, stem) if stem else unnamed
            entry = {_ID: next(each for each in free if each not in taken), **entry}
            taken.add(entry[_ID])
        lacking = [field for field in own_fields([last]) if needs.get(field) and field not in dict(entry.keys())]
        entries.append(entry | {(field, ""): "" for field in lacking})
    edit.write(last.place.file, card_file(edit, edit.game, last).added(last, entries))
    check_cards(edit, len(rows))


def _typed_at(edit: Edit, card: Card, cell: Column) -> str:
    """Words in no language stand for the first."""
    field, part = cell
    slots = {slot.part: slot for slot in card_file(edit, edit.game, card).slots(card) if slot.field == field}
    slot = slots.get(part) or (slots.get("") if part == edit.game.languages[0] else None)
    if slot.kind == "nested" if slot else slots and not part:
        raise unspliceable()
    return slot.text if slot else ""


def _said(card: Card, field: str) -> str:
    return repr(card.fields.get(field, ""))


def _bring_icons(edit: Edit, text: str) -> None:
    """Where a template takes its icons' names from a field, each word may be one."""
    with suppress(CardgenError):
        if "icons/{{" in edit.template(edit.card.front.name).text:
            text += re.sub(r"\w+", r" icons/\g<0>", text)
    bring_icons(edit, text)


def _tidied(edit: Edit, card: Card, cells: Cells) -> Cells:
    tidied = dict(cells)
    for (field, part), text in cells.items():
        if field == "count":
            tidied[field, part] = text = unicodedata.normalize("NFKC", text or "").strip()
        if not text:
            tidied[field, part] = "" if _must_stay(edit, card, field, part, cells) else None
    return tidied


def _must_stay(edit: Edit, card: Card, field: str, part: str, cells: Cells) -> bool:
    """If a template needs it, or if it would otherwise be gone from the game."""
    others = getattr(card.fields.get(field), "by_language", {}).keys() - {part}
    if field in keys.CARD or field not in card.places or any(cells.get((field, code), "x") for code in others):
        return False
    is_last = not any(field in other.places for other in edit.game.cards if other is not card)
    return template_fields(edit, card).get(field, is_last)


def _free_ids(edit: Edit, card: Card | None, stem: str, first: int = 0) -> Iterator[str]:
    """Those with a number have no art yet, where pictures are named after such a `card`."""
    taken = {str(name) for each in edit.game.cards for name in (each.id, each.fields["id"])}
    pictures = art.named_after_id(edit.game, card) if card else None
    for name in numbered(stem, first):
        has_art = pictures and name != stem and any(art.files_of(edit.project, src) for src in pictures(name))
        if name not in taken and not has_art:
            yield name


def _name_id(edit: Edit, card: Card) -> None:
    """Once a new card has its name, the id that it was given follows that."""
    field = naming_field(card.places)
    if field in ("name", "title") and "id" in card.places and _GIVEN_ID.fullmatch(card.id):
        text = next((slot.text for slot in card_file(edit, edit.game, card).slots(card) if slot.field == field), "")
        if slug(text) and text not in [worded(msg("New card"), language) for language in ("en", "ja")]:
            change_cards(edit, [(card, {_ID: next(_free_ids(edit, card, slug(text)))})])


def _is_named(edit: Edit, game: Game, card: Card) -> bool:
    has_art = any(art.files_of(game.project, src) for src in art.named_after_id(game, card)(card.id))
    return has_art or bool(_places_naming(edit, game, card.id))


def _is_typed(edit: Edit, src: str) -> bool:
    """Whether something names this picture outright, and so still wants it."""
    in_cards = any(src in str(value) for card in edit.game.cards for value in card.fields.values())
    return in_cards or bool(places_naming(edit, edit.game, rf"{re.escape(src)}(?![\w-])"))


def _places_naming(edit: Edit, game: Game, name: str) -> list[Place]:
    """Where `game` names this id, or may."""
    word = re.escape(name)
    pattern = rf"""['"]{word}['"]|cards\.{word}\b|:{word}\]\]|\bid: {word}\s*([,}}]|$)"""
    uses = [use.place for rule in game.rules for use in rule.uses if name in use.cards and not use.tag + use.deck]
    return uses + [card.places[field] for card, field in _referring(game, name)] + places_naming(edit, game, pattern)


def _referring(game: Game, name: str) -> Iterator[tuple[Card, str]]:
    for reference in game.references:
        for card in game.cards:
            value = card.fields.get(reference.field, "")
            if name in (map(str, value) if isinstance(value, list) else names_in(str(value))):
                yield card, reference.field


def _follow_id(edit: Edit, old: Game, before: Card, after: Card) -> None:
    """Its pictures, other cards' references, the rules, and whatever Jinja or markup surely names it."""
    word, pictures = re.escape(before.id), art.named_after_id(old, before)

    def renamed(names: str) -> str:
        return re.sub(rf"(?<![\w-]){word}(?![\w-])", lambda _: after.id, names)

    for src, new in zip(pictures(before.fields["id"]), pictures(after.fields["id"]), strict=True):
        art.carry(edit, src, new, keep=_is_typed(edit, src))
    for position, field in [(position_of(edit, card), field) for card, field in _referring(edit.game, before.id)]:
        with suppress(CardgenError):
            card = edit.game.cards[position]
            slots = card_file(edit, edit.game, card).slots(card)
            _write(edit, [(card, {slot[:2]: renamed(slot.text) for slot in slots if slot.field == field})])
    file, to_rules = edit.home_of("rules")
    source, rules = file.yaml, file.yaml.root.find(to_rules)
    for route, part in rules.walk(to_rules) if rules else ():
        if part.kind == "text" and {"cards", "only"} & set(route[-2:]):
            source = with_value(source, route, renamed(part.value))
    edit.write(file.name, source)
    sure = rf"""(\[\[(?:card|back):|cards\[['"]|card\.id *[!=]= *['"]){word}(?=\]\]|['"])"""
    as_key = f"cards.{after.id}" if after.id.isidentifier() else f"cards['{after.id}']"
    for label in {*jinja_texts(edit, old), *(card.place.file for card in old.cards)}:
        with suppress(CardgenError):
            text = re.sub(sure, lambda found: found[1] + after.id, edit.file(label).text)
            edit.write(label, re.sub(rf"(?<![\w./-])cards\.{word}(?=[.\[])", lambda _: as_key, text))
    edit.read_back()
