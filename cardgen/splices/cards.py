"""Edits to a game's cards. A declared total follows them, and so do a card's art and what names it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from cardgen.load import keys
from cardgen.load.ids import naming_field, slug
from cardgen.model.game import Card, Game
from cardgen.model.project import Project
from cardgen.model.values import names_in
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg, worded
from cardgen.splices import art
from cardgen.splices.entries import Cells, card_file
from cardgen.splices.fields import jinja_files, only_printed, own_fields, places_naming, template_fields
from cardgen.splices.images import named_after_id
from cardgen.splices.parts import Route, YamlText, unspliceable
from cardgen.splices.settings import home_of
from cardgen.splices.source_file import FileChanges, numbered
from cardgen.splices.yaml_splices import with_value

# An id that the page gave, and that the card's name may take the place of.
_GIVEN_ID = re.compile(r"card-[0-9]+")


class CardEdits:
    """`game` is as the `changes` so far leave it. Each is read back, by `read`, before the next."""

    def __init__(self, changes: FileChanges, game: Game, read: Callable[[Project], Game]) -> None:
        self.changes = changes
        self.game = game
        self._read = read

    def position(self, card: Card) -> int:
        return next(position for position, each in enumerate(self.game.cards) if each is card)

    def change(self, edits: Sequence[tuple[Card, Cells]], passing: Card | None = None) -> None:
        """The cards are of one file. A field that is emptied is taken out.

        A card that is `passing` has its id only from a half-typed name, so nothing of that name is its own.
        """
        old, file = self.game, card_file(self.changes, self.game, edits[0][0])
        edits = [(card, self._tidied(card, cells)) for card, cells in edits]
        self._write(file.file.name, file.changed(edits), 0, [card for card, _ in edits])
        typed = {card.id for card, cells in edits if ("id", "") in cells}
        for position, (before, after) in enumerate(zip(old.cards, self.game.cards, strict=True)):
            if before.id == after.id:
                continue
            if before.id in typed:
                self._follow_id(old, before, after)
            elif before is not passing and old.meanings.generated_cards and self._is_named(old, before):
                # Its id is made from its name. Typed in, it keeps its art and its place in the rules.
                file = card_file(self.changes, self.game, after)
                card = self.game.cards[position]
                self._write(file.file.name, file.changed([(card, {("id", ""): before.id})]), 0)

    def name_id(self, card: Card) -> None:
        """Once a new card has its name, the id that it was given follows that."""
        field = naming_field(card.places)
        if field and "id" in card.places and _GIVEN_ID.fullmatch(card.id):
            texts = [slot.text for slot in card_file(self.changes, self.game, card).slots(card) if slot.field == field]
            new_names = [worded(msg("New card"), language) for language in ("en", "ja")]
            if field in ("name", "title") and texts and slug(texts[0]) and texts[0] not in new_names:
                self.change([(card, {("id", ""): next(self._free_ids(card, slug(texts[0])))})])

    def copy(self, card: Card) -> Card:
        cells = {("id", ""): next(self._free_ids(card, card.id))} if "id" in card.places else {}
        old, copy = self.game, self._copied(card, cells)
        for head, tail in named_after_id(old, card):
            art.carry(self.changes, f"{head}{card.fields['id']}{tail}", f"{head}{copy.fields['id']}{tail}", keep=True)
        return copy

    def add(self, model: Card, language: str) -> Card:
        """Of the model's fields, it has only those that a template may not do without."""
        cells: dict[tuple[str, str], str | None] = {}
        if "id" in model.places:
            cells["id", ""] = next(self._free_ids(model, "card", len(self.game.cards) + 1))
        name, needs = naming_field(model.places), template_fields(self.changes, model)
        printed = only_printed(self.changes, model)
        for slot in card_file(self.changes, self.game, model).slots(model):
            if slot.field == "count" and model.count != 1:
                cells["count", ""] = None
            elif slot.field == name and slot.kind == "text" and (name in ("name", "title") or "id" not in model.places):
                cells[slot.field, slot.part] = worded(msg("New card"), slot.part or language)
            elif slot.field not in keys.CARD and (needs.get(slot.field) is False or slot.field in printed):
                cells[slot.field, slot.part] = "" if needs[slot.field] else None
        return self._copied(model, cells)

    def add_rows(self, last: Card, rows: Sequence[Cells]) -> None:
        """New cards after this one, each with only its own fields and those that the templates need."""
        needs = template_fields(self.changes, last)
        needed = {(field, ""): "" for field in own_fields([last]) if needs.get(field)}
        name, taken, entries = naming_field(last.places), set[str](), []
        for number, cells in enumerate(rows, len(self.game.cards) + 1):
            entry = {key: text for key, text in cells.items() if text}
            if "id" in last.places and ("id", "") not in entry:
                stem = slug(next((text for (field, _), text in entry.items() if field == name), ""))
                free = self._free_ids(None, stem) if stem else self._free_ids(last, "card", number)
                entry = {("id", ""): next(each for each in free if each not in taken), **entry}
                taken.add(entry["id", ""])
            given = {field for field, _ in entry}
            entries.append(entry | {key: text for key, text in needed.items() if key[0] not in given})
        file = card_file(self.changes, self.game, last)
        self._write(file.file.name, file.added(last, entries), len(rows))

    def remove(self, card: Card) -> Card:
        """Gives the card to look at next. Its own art is put away, so that no later card of that id gets it."""
        old, position, file = self.game, self.position(card), card_file(self.changes, self.game, card)
        if len(old.cards_of(old.deck_of(card))) == 1:
            raise Fault("edit", msg("a deck needs at least one card"), msg("add another before you remove this one"))
        self._write(file.file.name, file.removed(card), -1)
        for head, tail in named_after_id(old, card):
            if not self._is_typed(src := f"{head}{card.fields['id']}{tail}"):
                art.put_away(self.changes, src)
        return self.game.cards[min(position, len(self.game.cards) - 1)]

    def places_naming(self, game: Game, name: str) -> list[Place]:
        """Where `game` names this id, or may."""
        word = re.escape(name)
        pattern = rf"""['"]{word}['"]|cards\.{word}\b|:{word}\]\]|\bid: {word}\s*([,}}]|$)"""
        uses = [use.place for rule in game.rules for use in rule.uses if name in use.cards and not use.tag + use.deck]
        cards = [card.places[field] for card, field in _referring(game, name)]
        return uses + cards + places_naming(self.changes, game, pattern)

    def read_back(self) -> None:
        """For changes that were made elsewhere. They may not cost a card."""
        self._checked(0, ())

    def _copied(self, card: Card, cells: Cells) -> Card:
        position, file = self.position(card), card_file(self.changes, self.game, card)
        self._write(file.file.name, file.copied(card, cells), 1)
        return self.game.cards[position + 1]

    def _tidied(self, card: Card, cells: Cells) -> Cells:
        tidied = dict(cells)
        for (field, part), text in cells.items():
            if field == "count":
                tidied[field, part] = text = unicodedata.normalize("NFKC", text or "").strip()
            if not text:
                tidied[field, part] = "" if self._must_stay(card, field, part, cells) else None
        return tidied

    def _must_stay(self, card: Card, field: str, part: str, cells: Cells) -> bool:
        """If a template needs it, or if it would otherwise be gone from the game."""
        others = getattr(card.fields.get(field), "by_language", {}).keys() - {part}
        if field in keys.CARD or field not in card.places or any(cells.get((field, code), "x") for code in others):
            return False
        is_last = not any(field in other.places for other in self.game.cards if other is not card)
        return template_fields(self.changes, card).get(field, is_last)

    def _free_ids(self, card: Card | None, stem: str, first: int = 0) -> Iterator[str]:
        """Those with a number have no art yet, where pictures are named after such a `card`."""
        taken = {str(name) for each in self.game.cards for name in (each.id, each.fields["id"])}
        pictures = named_after_id(self.game, card) if card else []
        for name in numbered(stem, first):
            has_art = name != stem and any(art.files_of(self.changes.project, h + name + t) for h, t in pictures)
            if name not in taken and not has_art:
                yield name

    def _write(self, name: str, text: str, added: int, changed: Sequence[Card] = ()) -> None:
        self.changes.write(name, text)
        self._checked(added, changed)

    def _checked(self, added: int, changed: Sequence[Card]) -> None:
        old, game = self.game, self._read(self.changes.project)
        known = {found.message for found in old.diagnostics}
        errors = [found for found in game.diagnostics if found.severity == "error" and found.message not in known]
        lines = {line for card in changed for line in _lines(card)} if errors else set()
        if own := [found for found in errors if found.place[:2] in lines and found.code != "unknown-card"]:
            raise CardgenError(own)
        if len(game.cards) != len(old.cards) + added:
            raise CardgenError(errors) if errors else unspliceable()
        self.game = game
        if old.pack_size != game.pack_size and self._follow_totals(old):
            self.game = self._read(self.changes.project)

    def _follow_totals(self, old: Game) -> bool:
        """One that was already wrong is left for its fault to tell."""
        source = first = self.changes.file(GAME_FILE).yaml
        totals: list[tuple[Route, str]] = [(["decks", n, "total"], deck.id) for n, deck in enumerate(old.decks)]
        for route, deck in [(["total"], ""), *totals]:
            before, after = (sum(c.count for c in game.cards if deck in ("", c.deck)) for game in (old, self.game))
            if source.root.text(*route) == str(before):
                source = with_value(source, route, str(after))
        self.changes.write(GAME_FILE, source)
        return source is not first

    def _is_named(self, game: Game, card: Card) -> bool:
        pictures = (f"{head}{card.id}{tail}" for head, tail in named_after_id(game, card))
        return any(art.files_of(game.project, src) for src in pictures) or bool(self.places_naming(game, card.id))

    def _is_typed(self, src: str) -> bool:
        """Whether something names this picture outright, and so still wants it."""
        in_cards = any(src in str(value) for card in self.game.cards for value in card.fields.values())
        return in_cards or bool(places_naming(self.changes, self.game, rf"{re.escape(src)}(?![\w-])"))

    def _follow_id(self, old: Game, before: Card, after: Card) -> None:
        changes, word = self.changes, re.escape(before.id)
        for head, tail in named_after_id(old, before):
            src = f"{head}{before.fields['id']}{tail}"
            art.carry(changes, src, f"{head}{after.fields['id']}{tail}", keep=self._is_typed(src))
        for card, field in list(_referring(self.game, before.id)):
            with suppress(CardgenError):
                file = card_file(changes, self.game, card)
                texts = {slot[:2]: slot.text for slot in file.slots(card) if slot.field == field}
                cells = {key: _with_name(text, before.id, after.id) for key, text in texts.items()}
                self._write(file.file.name, file.changed([(card, cells)]), 0)
        name, route = home_of(changes, "rules")
        changes.write(name, _rules_following(changes.file(name).yaml, route, before.id, after.id))
        sure = rf"""(\[\[(?:card|back):|cards\[['"]|card\.id *[!=]= *['"]){word}(?=\]\]|['"])"""
        as_key = f"cards.{after.id}" if after.id.isidentifier() else f"cards['{after.id}']"
        for label in {*jinja_files(changes.project, old), *(card.place.file for card in old.cards)}:
            with suppress(CardgenError):
                text = re.sub(sure, lambda found: found[1] + after.id, changes.file(label).text)
                changes.write(label, re.sub(rf"(?<![\w./-])cards\.{word}(?=[.\[])", lambda _: as_key, text))
        self.game = replace(self._read(changes.project), project=changes.project)


def _referring(game: Game, name: str) -> Iterator[tuple[Card, str]]:
    for reference in game.references:
        for card in game.cards:
            value = card.fields.get(reference.field, "")
            if name in (map(str, value) if isinstance(value, list) else names_in(str(value))):
                yield card, reference.field


def _rules_following(source: YamlText, rules: Route, old: str, new: str) -> YamlText:
    holder = source.root.find(rules)
    for route, part in holder.walk(rules) if holder else ():
        if part.kind == "text" and {"cards", "only"} & set(route[-2:]):
            source = with_value(source, route, _with_name(part.value, old, new))
    return source


def _with_name(names: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![\w-]){re.escape(old)}(?![\w-])", lambda _: new, names)


def _lines(card: Card) -> set[tuple[str, int]]:
    """With the one that a new key would take."""
    last = card.place.span.end_line + 1 if card.place.span else card.place.line
    return {(card.place.file, line) for line in range(card.place.line, last + 1)}
