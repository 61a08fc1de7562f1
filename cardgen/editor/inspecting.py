"""The requests that show what there is to lay out: a face with its layers, and what each control can offer."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from cardgen.editor.card_edits import columns_of, slots_json
from cardgen.editor.edit import Edit, some
from cardgen.editor.gallery import card_json
from cardgen.editor.game_edits import template_names
from cardgen.editor.history import History
from cardgen.editor.identities import mark_of
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.load import keys
from cardgen.model.colours import as_hex
from cardgen.model.frame import Colour, Frame, Group, Item, Origin, Shape, Text
from cardgen.model.game import BUNDLED
from cardgen.model.geometry import IDENTITY, Matrix, around, bounds
from cardgen.model.gradient import plain
from cardgen.model.units import BLEED, Box
from cardgen.runtime.diagnostics import CardgenError, Place
from cardgen.splices import bindings, elements
from cardgen.splices.images import images_on, own_art_first
from cardgen.splices.keys import key_slots
from cardgen.splices.new_elements import READY_MADE, additions
from cardgen.splices.parts import Route, route_of
from cardgen.splices.source_file import SourceFile
from cardgen.template.grammar import controls
from cardgen.template.scope import theme_chain
from cardgen.text import fonts

_MOST_HANDLES = 1500
# Cards whose count is 0, which the gallery leaves out.
_MOST_SPARE = 50
_MOST_OFFERED = 200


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


def inspect(workspace: Workspace, asked: PageRequest) -> Json:
    """Where the game cannot be read, there is no `card`, and only its files and its history can mend it."""
    key = asked.text("game")
    reading = workspace.read(key)
    history = workspace.histories.get(key, History())
    answer: Json = {
        "undo": history.done[-1].words if history.done else "",
        "redo": history.undone[-1].words if history.undone else "",
        "fixed": key in workspace.keeper.fixed,
        "card": None,
    }
    if reading.failure or not (reading.game and reading.game.cards):
        return answer
    edit = Edit(workspace, asked, any_card=True)
    card, game = edit.card, edit.game
    if card.deck not in reading.decks:
        return answer
    frame = edit.frame(edit.materials)
    thumbnail = workspace.thumbnails.of(frame, BLEED)
    edit.drawn.held["edited",] = [thumbnail]
    layers = _Layers(edit, frame)
    spare = [each for each in game.cards if not each.count and each.deck in reading.decks][:_MOST_SPARE]
    columns = columns_of(edit, [card, *(each for each in edit.peers if each.deck == card.deck)])
    return answer | {
        "card": card_json(workspace, edit.drawn, card) | {"front": thumbnail.name, "back": None, "stale": False},
        "side": edit.side,
        "two_sides": bool(card.back),
        "shared": len(edit.peers) > 1,
        "handles": layers.handles,
        "layers": list(layers.by_key.values()),
        "art": next((image.src for image in own_art_first(layers.images)), ""),
        "spare": [card_json(workspace, edit.drawn, each) for each in spare],
        "found": card.id == edit.identities.card(asked.text("card")),
        "languages": game.languages,
        "choices": _choices(edit, [field for field, _ in columns]),
        **slots_json(edit, card, columns, {}),
    }


def reach(workspace: Workspace, asked: PageRequest) -> Json:
    """The other cards that show an element, a template's ground or a picture, among those drawn so far."""
    edit, src = Edit(workspace, asked), asked.text("src")
    faces = edit.drawn.faces
    assert faces
    if src:
        names = [name for name in faces.shown if any(read[:2] == ("picture", src) for read in faces.reads(name))]
    else:
        file, route = edit.find(asked.text("element"))
        start, known = file.yaml.root.at(route).start, dict[int, bool]()

        def is_it(place: Place) -> bool:
            is_here = place.span and place.file.replace(BUNDLED, "templates/") == file.name
            return bool(is_here and place.span and file.yaml.offset(*place.span[:2]) == start)

        def shows(frame: Frame | None) -> bool:
            if frame and id(frame) not in known:
                known[id(frame)] = any(is_it(handle.origin.place) for handle in handles_of(frame.items))
            return known.get(id(frame), False)

        names = [name for name, shown in faces.shown.items() if shows(shown.front) or shows(shown.back)]
        names = names if route else [card.id for card in edit.peers]
    names, on_show = [name for name in names if name != edit.card.id], set(asked.texts("among"))
    whole = len(faces.shown) >= len(edit.drawn.reading.cards)
    return some(names) | {"among": [name for name in names if name in on_show], "whole": whole}


def _choices(edit: Edit, fields: list[str]) -> Json:
    game, colours = edit.game, {}
    for theme in [next(iter(game.themes)), *theme_chain(game, edit.edition)]:
        for name, value in game.themes.get(theme, {}).items():
            if isinstance(value, str) and value.startswith("#") and name.isidentifier():
                colours[name] = value
    return {
        "fields": [field for field in dict.fromkeys(fields) if field not in keys.CARD],
        "font": [*fonts.BUNDLED, *game.fonts],
        "colours": colours,
        "template": template_names(edit.changes),
        "card": [card.id for card in game.cards[:_MOST_OFFERED]],
    }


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
            file = edit.changes.file(f"templates/{edit.template.name}.yaml")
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
            file = self._edit.changes.file(place.file)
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
        condition = bindings.condition_in(part.text("if"), card)
        self.by_key[key] = {
            "key": key,
            "mark": mark_of(file, route),
            "parent": parent,
            "type": part.text("type") if route else "",
            "file": file.name,
            "line": file.yaml.line_of(part.start),
            "last_line": file.yaml.line_of(part.end),
            "stacked": elements.is_stacked(root, route),
            "free": elements.freedom(root, route),
            "box": elements.typed_box(root, route),
            "slots": [slot._asdict() for slot in slots],
            "bound": {slot.field: field for slot in slots if (field := bindings.bound_field(slot.text, card))},
            "when": condition and condition._asdict(),
        }
        self._add_held(file, route, key)
        if name := part.text("template"):
            with suppress(CardgenError):
                self._add_held(self._edit.changes.file(f"templates/{name}.yaml"), (), key)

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


EDITS: Requests = {"declarations": declarations, "inspect": inspect, "reach": reach}
