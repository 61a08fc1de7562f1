"""Edits to a game's cards. A declared total follows a change that is made on purpose."""

import itertools
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from cardgen.load.game import read_game
from cardgen.load.ids import naming_field
from cardgen.model.game import Card, Game
from cardgen.model.project import Project
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg, worded
from cardgen.splices.entries import TypedEntry, entry_of
from cardgen.splices.parts import parsed
from cardgen.splices.source_file import SourceFile, unspliceable
from cardgen.splices.yaml_splices import with_value

Files = dict[str, bytes | None]
Read = Callable[[Project], Game]


class Edited(NamedTuple):
    """The changed files, the game that they give, and in it the card to look at next."""

    files: Files
    game: Game
    card: Card


def changed_meanwhile(file: str) -> Fault:
    message = msg("'{name}' was changed elsewhere meanwhile, so it was left as it is", name=file)
    return Fault("changed", message, msg("look at what it says now, then try again"))


def set_field(game: Game, card: Card, field: str, part: str, text: str, was: str, read: Read = read_game) -> Edited:
    """`was` is the text that the person saw. `read` reads the result back."""
    entry = entry_of(game, card)
    slots = [slot for slot in entry.slots() if slot[:2] == (field, part)]
    if not slots or slots[0].text != was:
        raise changed_meanwhile(entry.file.name)
    if slots[0].kind == "nested":
        raise unspliceable()
    if field == "count":
        text = unicodedata.normalize("NFKC", text).strip()
    return _edited(entry, entry.with_field(field, part, text), 0, read)


def copy_card(game: Game, card: Card) -> Edited:
    entry = entry_of(game, card)
    return _edited(entry, entry.copied(_new_id(entry, card.id, 2)), 1)


def add_card(game: Game, model: Card, language: str) -> Edited:
    """It starts with the model's other fields, since the template needs a value for each."""
    entry = entry_of(game, model)
    changes = _new_id(entry, "card", len(game.cards) + 1)
    name = naming_field(model.places)
    for slot in entry.slots():
        if slot.field == "count" and model.count != 1:
            changes["count", ""] = "1"
        elif slot.field == name and slot.kind == "text" and (name in ("name", "title") or not changes):
            changes[slot.field, slot.part] = worded(msg("New card"), slot.part or language)
    return _edited(entry, entry.copied(changes), 1)


def remove_card(game: Game, card: Card) -> Edited:
    entry = entry_of(game, card)
    if len(game.cards_of(game.deck_of(card))) == 1:
        raise Fault("edit", msg("a deck needs at least one card"), msg("add another before you remove this one"))
    return _edited(entry, entry.removed(), -1)


def _new_id(entry: TypedEntry, stem: str, first: int) -> dict[tuple[str, str], str]:
    """Nothing, where ids are not typed."""
    if "id" not in entry.card.places:
        return {}
    taken = {str(name) for card in entry.game.cards for name in (card.id, card.fields["id"])}
    names = (f"{stem}-{number}" for number in itertools.count(first))
    return {("id", ""): next(name for name in names if name not in taken)}


def _edited(entry: TypedEntry, text: str, added: int, read: Read = read_game) -> Edited:
    old, file = entry.game, entry.file.name
    files: Files = {file: entry.file.saved(text)}
    game = read(old.project.with_files(files))
    known = {found.message for found in old.diagnostics}
    errors = [found for found in game.diagnostics if found.severity == "error" and found.message not in known]
    position = next(n for n, card in enumerate(old.cards) if card is entry.card) + max(added, 0)
    if added == 0 and (own := [found for found in errors if found.place[:2] in _lines(entry.card)]):
        raise CardgenError(own)
    if len(game.cards) != len(old.cards) + added:
        raise CardgenError(errors) if errors else unspliceable()
    files |= _totals(old, game)
    return Edited(files, game, game.cards[min(position, len(game.cards) - 1)])


def _lines(card: Card) -> set[tuple[str, int]]:
    """With the one that a new key would take."""
    last = card.place.span.end_line + 1 if card.place.span else card.place.line
    return {(card.place.file, line) for line in range(card.place.line, last + 1)}


def _totals(old: Game, new: Game) -> Files:
    """One that was already wrong is left for its fault to tell."""
    if old.pack_size == new.pack_size:
        return {}
    file = SourceFile.of(new.project, GAME_FILE)
    text = file.text
    root = parsed(text)
    sizes: list[tuple[list[str | int], Callable[[Game], int]]] = [(["total"], lambda game: game.pack_size)]
    for position, deck in enumerate(old.decks):
        sizes.append((["decks", position, "total"], _size_of(deck.id)))
    for route, size in sizes:
        typed = root.find(route)
        if typed and typed.value == str(size(old)):
            text = with_value(text, route, str(size(new)))
    return {GAME_FILE: file.saved(text)} if text != file.text else {}


def _size_of(deck: str) -> Callable[[Game], int]:
    return lambda game: sum(card.count for card in game.cards if card.deck == deck)
