"""The requests that show what there is to edit: a face with its layers, the cards' fields, and the controls."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from cardgen.editor.edit import Edit, some
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.gallery import card_json
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.load import keys
from cardgen.model.colours import as_hex
from cardgen.model.frame import Colour, Frame, Group, Item, Origin, Shape, Text
from cardgen.model.game import BUNDLED, Card
from cardgen.model.geometry import IDENTITY, Matrix, around, bounds
from cardgen.model.gradient import plain
from cardgen.model.units import BLEED, Box
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import CardgenError, Place
from cardgen.splices import elements, fields
from cardgen.splices.art import images_on, own_art_first
from cardgen.splices.elements import READY_MADE, additions
from cardgen.splices.entries import Column, card_file
from cardgen.splices.keys import FieldText, key_slots
from cardgen.splices.parts import Route, route_of
from cardgen.splices.source_file import SourceFile
from cardgen.template.grammar import controls
from cardgen.template.scope import theme_chain
from cardgen.text import fonts

_MOST_HANDLES = 1500
# Cards whose count is 0, which the gallery leaves out.
_MOST_SPARE = 50
_MOST_OFFERED = 200
_ROWS = 100
# Neither a colour, a number nor a file's name.
_PROSE = re.compile(r"(?!#|\S*/|\S*\.\w+$).*[^\W\d]", re.DOTALL)


class Handle(NamedTuple):
    """Where an element is drawn. `matrix` leads from the `box` to the face, and `outer` from whatever holds it."""

    origin: Origin
    box: Box
    matrix: Matrix
    outer: Matrix
    colour: Colour | None


def handles_of(items: Iterable[Item], outer: Matrix = IDENTITY) -> Iterator[Handle]:
    """In the order that they are drawn. A card that is shown on a card is one thing."""
    for item in items:
        if not isinstance(item, Group):
            continue
        matrix, origin = item.matrix.then(outer), item.origin
        if origin and (box := origin.box or _extent(item.items)):
            yield Handle(origin, box, matrix, outer, _colour(item.items))
        if not (origin and origin.traits.content):
            yield from handles_of(item.items, matrix)


def declarations(_workspace: Workspace, _asked: PageRequest) -> Json:
    """The controls of every type of element, and what can be added."""
    offered = [{"kind": name, "label": each.label, "ready": name in READY_MADE} for name, each in additions().items()]
    return controls() | {"additions": offered}


def inspect(edit: Edit) -> Json:
    """Where the game cannot be read, there is no `card`, and only its files and its history can mend it."""
    history, game, edit.any_card = edit.history, edit.drawn.reading.saved, True
    answer: Json = {
        "undo": history.done[-1].words if history.done else "",
        "redo": history.undone[-1].words if history.undone else "",
        "fixed": edit.key in edit.workspace.keeper.fixed,
        "card": None,
    }
    if not (game and game.cards):
        return answer
    card, frame = edit.card, edit.frame()
    face = {"front": edit.thumbnails("edited", [frame], BLEED)[0], "back": None, "stale": False}
    layers, spare = _Layers(edit, frame), [each for each in game.cards if not each.count][:_MOST_SPARE]
    columns = columns_of(edit, [card, *(each for each in edit.peers if each.deck == card.deck)])
    colours = {
        name: value
        for theme in [next(iter(game.themes)), *theme_chain(game, edit.edition)]
        for name, value in game.themes.get(theme, {}).items()
        if isinstance(value, str) and value.startswith("#") and name.isidentifier()
    }
    return answer | {
        **_rows(edit, [card], columns)[0],
        "card": card_json(edit.workspace, edit.drawn, card) | face,
        "side": edit.side,
        "two_sides": bool(card.back),
        "shared": len(edit.peers) > 1,
        "handles": layers.handles,
        "layers": list(layers.by_key.values()),
        "art": next((image.src for image in own_art_first(layers.images)), ""),
        "spare": [card_json(edit.workspace, edit.drawn, each) for each in spare],
        "found": card.id == edit.identities.card(edit.asked.text("card")),
        "languages": game.languages,
        "choices": {
            "fields": [field for field in dict(columns) if field not in keys.CARD],
            "font": [*fonts.BUNDLED, *game.fonts],
            "colours": colours,
            "template": edit.template_names(),
            "card": [card.id for card in game.cards[:_MOST_OFFERED]],
        },
    }


def card_table(edit: Edit) -> Json:
    """The page that has the card, of the deck that it is in."""
    game, edit.any_card = edit.game, True
    cards = game.cards_of(game.deck_of(edit.card))
    columns, page = columns_of(edit, cards), cards.index(edit.card) // _ROWS
    firsts = {card.deck: card.id for card in reversed(game.cards)}
    return {
        "columns": [{"field": field, "part": part, "own": field not in keys.CARD} for field, part in columns],
        "rows": _rows(edit, cards[page * _ROWS :][:_ROWS], columns),
        "page": page,
        "per_page": _ROWS,
        "total": len(cards),
        "pages": [card.id for card in cards[::_ROWS]],
        "deck": edit.card.deck,
        "decks": [[deck.id, firsts[deck.id]] for deck in game.decks if deck.id in firsts],
    }


def reach(edit: Edit) -> Json:
    """The other cards that show an element, a template's ground or a picture, among those drawn so far."""
    faces, src = edit.drawn.faces, edit.asked.text("src")
    assert faces
    if src:
        names = [name for name in faces.shown if any(read[:2] == ("picture", src) for read in faces.reads(name))]
    else:
        file, route = edit.find(edit.asked.text("element"))
        start = file.yaml.root.at(route).start

        def shows(frame: Frame) -> bool:
            places = (handle.origin.place for handle in handles_of(frame.items))
            spans = (place.span for place in places if place.file.replace(BUNDLED, "templates/") == file.name)
            return any(span and file.yaml.offset(*span[:2]) == start for span in spans)

        # Many cards have the very same back.
        frames = {id(frame): frame for shown in faces.shown.values() for frame in shown.frames}
        showing = {key for key, frame in frames.items() if route and shows(frame)}
        names = [name for name, shown in faces.shown.items() if showing.intersection(map(id, shown.frames))]
        names = names if route else [card.id for card in edit.peers]
    names, on_show = [name for name in names if name != edit.card.id], set(edit.asked.texts("among"))
    whole = len(faces.shown) >= len(edit.drawn.reading.cards)
    return some(names) | {"among": [name for name in names if name in on_show], "whole": whole}


def columns_of(edit: Edit, cards: Sequence[Card]) -> list[Column]:
    """Every field that one of these cards has, or that its templates read. Words get a column for each language."""
    languages, model = edit.game.languages, cards[0]
    in_templates = [name for name in fields.template_fields(edit, model) if name not in model.fields]
    typed = {name for order in {tuple(card.places) for card in cards} for name in order}
    columns: list[Column] = [("id", "")] * ("id" in typed) + [("count", "")]
    for field in dict.fromkeys([*fields.own_fields(cards), *in_templates]):
        values = [card.fields.get(field) for card in cards] if len(languages) > 1 else []
        if Translated in map(type, values):
            columns += [(field, code) for code in languages]
        elif edit.language != languages[0] and any(isinstance(value, str) and _PROSE.match(value) for value in values):
            columns += [(field, languages[0]), (field, edit.language)]
        else:
            columns.append((field, ""))
    return columns + [(name, "") for name in keys.CARD if name in (typed | {"tags"}) - {"id", "count"}]


def _rows(edit: Edit, cards: Sequence[Card], columns: Sequence[Column]) -> list[Json]:
    """Each has a slot for each column, and then any that it alone has. `locked` says why it cannot be edited."""
    firsts, rows = {card.place.file: card for card in cards}, []
    file_of = cache(lambda label: card_file(edit, edit.game, firsts[label]))
    for card in cards:
        try:
            typed, locked = file_of(card.place.file).slots(card), []
        except CardgenError as error:
            typed, locked = list(_read_slots(card)), diagnostics_json(error.diagnostics)
        own, slots = {slot[:2]: slot for slot in typed}, []
        for field, part in columns:
            # Words in no language stand for the first.
            plain = own.pop((field, ""), None) if part == edit.game.languages[0] else None
            nested = not part and any(slot.field == field and slot.part for slot in typed)
            slots.append(own.pop((field, part), plain or FieldText(field, part, "", "parts" if nested else "text")))
        about = {"id": card.id, "token": edit.identities.card_tokens[card.id], "place": card.place.as_json()}
        rows.append(about | {"fields": [slot._asdict() for slot in [*slots, *own.values()]], "locked": locked})
    return rows


def _read_slots(card: Card) -> Iterator[FieldText]:
    """As the loader read them, for a card that cannot be edited."""
    for field, value in card.fields.items():
        if isinstance(value, Translated):
            yield from (FieldText(field, code, str(text)) for code, text in value.by_language.items())
        elif field in card.places or field == "count":
            text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
            yield FieldText(field, "", "" if isinstance(value, CardgenError) else text)


class _Layers:
    """A face's template as a tree, in the order that it is drawn, and a handle for each place where a layer is."""

    def __init__(self, edit: Edit, frame: Frame) -> None:
        self._edit = edit
        self._keys: dict[Place, str] = {}
        self._files: set[str] = set()
        self.by_key: dict[str, Json] = {}
        self.images = images_on(edit.materials, edit.card, edit.side)
        self.handles: list[Json] = []
        with suppress(CardgenError):
            file = edit.template(edit.layout.name)
            self._add(file, (), "")
            colour = plain(frame.background) if frame.background else None
            self._handle(file.name, Handle(Origin(Place(), ""), frame.box, IDENTITY, IDENTITY, colour), "")
        images = list(self.images)
        for handle in itertools.islice(handles_of(frame.items), _MOST_HANDLES):
            # An element's pictures come in the order of its handles.
            image = next((image for image in images if image.place == handle.origin.place), None)
            if image:
                images.remove(image)
            with suppress(CardgenError):
                self._handle(self._key_at(handle.origin.place), handle, image.src if image else "")

    def _key_at(self, place: Place) -> str:
        if place not in self._keys:
            file = self._edit.file(place.file)
            # A part whose template is worked out is only met as it is drawn.
            self._add_held(file, (), next(iter(self.by_key), ""))
            self._keys[place] = self._edit.identities.name(file, route_of(file.yaml, place.span))
        return self._keys[place]

    def _handle(self, key: str, handle: Handle, src: str) -> None:
        if key in self.by_key:
            place = {"box": handle.box, "matrix": handle.matrix, "outer": handle.outer}
            about = {"field": handle.origin.field, "src": src, "colour": as_hex(handle.colour or (0, 0, 0))}
            self.handles.append({"element": key, **place, **about})

    def _add(self, file: SourceFile, route: Route, parent: str) -> None:
        root, card = file.yaml.root, self._edit.card
        part, key = root.at(route), self._edit.identities.name(file, route)
        slots = key_slots(part, elements.keys_of(root, route))
        condition = fields.condition_in(part.text("if"), card)
        self.by_key[key] = {
            "key": key,
            "mark": self._edit.identities.mark(file, route),
            "parent": parent,
            "type": part.text("type") if route else "",
            "file": file.name,
            "line": file.yaml.line_of(part.start),
            "last_line": file.yaml.line_of(part.end),
            "stacked": elements.is_stacked(root, route),
            "free": elements.freedom(root, route),
            "box": elements.typed_box(root, route),
            "slots": [slot._asdict() for slot in slots],
            "bound": {slot.field: field for slot in slots if (field := fields.bound_field(slot.text, card))},
            "when": condition and condition._asdict(),
        }
        self._add_held(file, route, key)
        if name := part.text("template"):
            with suppress(CardgenError):
                self._add_held(self._edit.template(name), (), key)

    def _add_held(self, file: SourceFile, route: Route, parent: str) -> None:
        """A template that is used twice is listed where it first is."""
        if route or file.name not in self._files:
            self._files.add(file.name)
            for inner in elements.held_by(file.yaml.root, route):
                self._add(file, inner, parent)


def _extent(items: Iterable[Item]) -> Box | None:
    """A text counts by its box, and not by its letters."""
    boxes = [box for box in map(_box_of, items) if box]
    return around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom))) if boxes else None


def _box_of(item: Item) -> Box | None:
    if isinstance(item, Shape):
        return bounds(item.path) if item.path else None
    if isinstance(item, Group):
        box = (item.origin and item.origin.box) or _extent(item.items)
        return item.matrix.box(box) if box else None
    return item.box


def _colour(items: Iterable[Item]) -> Colour | None:
    """Where a colour picker starts."""
    for item in reversed(list(items)):
        if isinstance(item, Text):
            return item.colour
        if isinstance(item, Shape):
            return plain(item.fill) if item.fill else item.stroke
    return None


EDITS: Requests = {"declarations": declarations}
