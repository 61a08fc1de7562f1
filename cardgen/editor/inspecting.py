"""The requests that show what there is to edit: a face with its elements and fields, and a file's text."""

import itertools
from contextlib import suppress
from dataclasses import replace

from cardgen.editor.edited_face import EditedFace
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.gallery import card_json
from cardgen.editor.handles import Handle, handles_of
from cardgen.editor.history import History
from cardgen.editor.page_request import Json, PageRequest, WrongEntries
from cardgen.editor.workspace import Requests, Workspace
from cardgen.load.record import Key
from cardgen.model.frame import Frame, Origin
from cardgen.model.game import BUNDLED, Game
from cardgen.model.geometry import IDENTITY
from cardgen.model.gradient import plain
from cardgen.model.units import BLEED
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Place
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices.art import Hanging
from cardgen.splices.elements import element_slots, freedom, keys_of
from cardgen.splices.entries import FieldText, entry_of, offset_of, shown_slots
from cardgen.splices.images import Image, own_art_first
from cardgen.splices.parts import Route, line_starts, parsed, route_of
from cardgen.splices.source_file import SourceFile
from cardgen.tables.book import WORKBOOKS
from cardgen.text import fonts

TEXT_FILES = (".yaml", ".yml", ".md", ".csv", ".tsv", ".txt")
_MOST_HANDLES = 1500
_MOST_NAMED = 8
# Cards whose count is 0, which the gallery leaves out.
_MOST_SPARE = 50


def inspect(workspace: Workspace, asked: PageRequest) -> Json:
    """Where the game cannot be read, there is no `card`, and only its files and its history can mend it."""
    key = asked.text("game")
    reading = workspace.read(key)
    history = workspace.histories.get(key, History())
    answer: Json = {
        "undo": history.done[-1].words if history.done else "",
        "redo": history.undone[-1].words if history.undone else "",
        "fixed": key in workspace.keeper.fixed,
        "folder": workspace.keeper.whereabouts(key),
        "card": None,
    }
    if reading.failure or not (reading.game and reading.game.cards):
        return answer
    face = EditedFace(workspace, asked, any_card=True)
    if face.card.deck not in reading.decks:
        return answer
    frame = face.frame(face.materials)
    thumbnail = workspace.thumbnails.of(frame, BLEED)
    face.drawn.held["face",] = [thumbnail]
    images = face.images()
    elements = _Elements(face.game, images)
    drawn = [*_ground(face, frame), *itertools.islice(handles_of(frame.items), _MOST_HANDLES)]
    handles = [elements.add(handle) for handle in drawn]
    spare = [card for card in face.game.cards if not card.count and card.deck in reading.decks][:_MOST_SPARE]
    art = own_art_first(images)
    return answer | {
        "card": card_json(workspace, face.drawn, face.card) | {"front": thumbnail.name, "back": None, "stale": False},
        "side": face.side,
        "two_sides": bool(face.card.back),
        "handles": [handle for handle in handles if handle],
        "elements": elements.by_key,
        "art": art[0].src if art else "",
        "spare": [card_json(workspace, face.drawn, card) for card in spare],
        **_fields_json(face),
    }


def reach(workspace: Workspace, asked: PageRequest) -> Json:
    """The other cards that show an element, a template's ground or a picture, among those drawn so far."""
    drawn = workspace.edition(asked)
    file, line, column = asked.text("file"), asked.text("line"), asked.text("column")
    src = asked.text("src")
    known: dict[int, bool] = {}

    def is_it(handle: Handle) -> bool:
        place = handle.origin.place
        return bool(place.span) and (place.file, *map(str, (place.span or ())[:2])) == (file, line, column)

    def shows(frame: Frame | None) -> bool:
        if frame and id(frame) not in known:
            known[id(frame)] = any(map(is_it, handles_of(frame.items)))
        return known.get(id(frame), False)

    shown = drawn.faces.shown if drawn.faces else {}
    if src and drawn.faces:
        names = [name for name in shown if any(read[:2] == ("picture", src) for read in drawn.faces.reads(name))]
    elif asked.ticked("ground"):
        stem = file.removesuffix(".yaml").removeprefix("templates/").removeprefix(BUNDLED)
        cards = drawn.reading.cards.values()
        names = [card.id for card in cards if stem in (card.front.name, card.back and card.back.name)]
    else:
        names = [name for name, faces in shown.items() if shows(faces.front) or shows(faces.back)]
    names = [name for name in names if name != asked.text("card")]
    on_show = set(asked.texts("among"))
    return {
        "count": len(names),
        "first": names[:_MOST_NAMED],
        "among": [name for name in names if name in on_show],
        "whole": len(shown) >= len(drawn.reading.cards),
    }


def earlier_art(workspace: Workspace, asked: PageRequest) -> Json:
    """The face as it would be with the picture before, if there was one."""
    face = EditedFace(workspace, asked)
    hanging = Hanging(face.game, face.edition, asked.text("src"))
    files = hanging.restored()
    if not files:
        return {"file": hanging.file, "plate": None}
    game = replace(face.game, project=face.game.project.with_files(files))
    thumbnail = workspace.thumbnails.of(face.frame(face.draft(game)), BLEED)
    face.drawn.held["earlier",] = [thumbnail]
    return {"file": hanging.file, "plate": thumbnail.name}


def source(workspace: Workspace, asked: PageRequest) -> Json:
    """A file's text, the `line` of it where a place is, and the other files that can be edited as text."""
    from cardgen.jobs.author.own_files import visible_files

    project = workspace.read(asked.text("game")).project
    label = asked.text("file") or GAME_FILE
    if label.lower().endswith(WORKBOOKS):
        raise WrongEntries(file=msg("A workbook is not rewritten here. Edit it in your spreadsheet program."))
    file = text_file(workspace, asked, label)
    place = Place(label, int(asked.text("line")) if asked.text("line").isdecimal() else 0, asked.text("column"))
    names = [name for name in visible_files(project) if name.lower().endswith(TEXT_FILES)]
    return {
        "file": label,
        "text": file.text,
        "mark": file.mark,
        "line": file.text.count("\n", 0, offset_of(file, place)) + 1,
        "files": sorted({*names, label}, key=lambda name: (name != GAME_FILE, "/" in name, name)),
    }


def text_file(workspace: Workspace, asked: PageRequest, label: str) -> SourceFile:
    if not label.lower().endswith((*TEXT_FILES, ".svg")):
        raise WrongEntries(file=msg("{name} is not a text file, so it cannot be edited here.", name=label))
    return SourceFile.of(workspace.read(asked.text("game")).project, label)


def _ground(face: EditedFace, frame: Frame) -> list[Handle]:
    """The template itself, which has the background."""
    with recording():
        template = face.materials.templates.get(*face.template)
    if template.broken:
        return []
    colour = plain(frame.background) if frame.background else None
    return [Handle(Origin(template.place, "template"), frame.box, IDENTITY, IDENTITY, 0, colour)]


def _fields_json(face: EditedFace) -> Json:
    card = face.card
    locked = []
    try:
        slots = entry_of(face.game, card).slots()
    except CardgenError as error:
        slots, locked = shown_slots(card), diagnostics_json(error.diagnostics)
    return {"fields": [slot._asdict() for slot in slots], "locked": locked, "place": card.place.as_json()}


class _Elements:
    """Each element is described once, however often it is drawn. Its key is its file and its route."""

    def __init__(self, game: Game, images: list[Image]) -> None:
        self._images = list(images)
        self.by_key: dict[str, Json] = {}
        self._game = game
        self._files: dict[str, SourceFile] = {}

    def add(self, handle: Handle) -> Json | None:
        origin = handle.origin
        label = origin.place.file
        with suppress(CardgenError):
            if label not in self._files:
                self._files[label] = SourceFile.of(self._game.project, label)
            route = route_of(self._files[label].text, origin.place.span)
            key = "/".join(map(str, [label, *route]))
            if key not in self.by_key:
                self.by_key[key] = self._described(label, route, origin.kind)
            return {
                "element": key,
                "box": handle.box,
                "matrix": handle.matrix,
                "outer": handle.outer,
                "depth": handle.depth,
                "field": origin.field,
                "src": self._src(origin.place),
                "colour": "#" + bytes(map(round, handle.colour or (0, 0, 0))).hex(),
            }
        return None

    def _src(self, place: Place) -> str:
        """An element's pictures come in the order of its handles."""
        for image in self._images:
            if image.place == place:
                self._images.remove(image)
                return image.src
        return ""

    def _described(self, label: str, route: Route, kind: str) -> Json:
        file = self._files[label]
        root = parsed(file.text)
        start = root.at(route).start
        line = file.text.count("\n", 0, start)
        table = keys_of(root, route)
        return {
            "file": label,
            "route": route,
            "mark": file.mark,
            "line": line + 1,
            "column": start - line_starts(file.text)[line] + 1,
            "last_line": file.text.count("\n", 0, root.at(route).end) + 1,
            "kind": kind,
            "holds": "elements" in root.at(route).inner,
            "free": freedom(root, route),
            "slots": [self._slot_json(slot, table.get(slot.field)) for slot in element_slots(root, route)],
        }

    def _slot_json(self, slot: FieldText, key: Key | None) -> Json:
        choices: list[object] = []
        if slot.field == "font":
            choices = [*fonts.BUNDLED, *self._game.fonts]
        elif key and key.kind.schema.get("type") == "boolean":
            choices = [True, False]
        elif key and isinstance(listed := key.kind.schema.get("enum"), list):
            choices = listed
        words = [str(choice).lower() if isinstance(choice, bool) else str(choice) for choice in choices]
        return slot._asdict() | {"choices": words, "about": key.about if key else ""}


EDITS: Requests = {"inspect": inspect, "reach": reach, "earlier-art": earlier_art, "source": source}
