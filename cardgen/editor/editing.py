"""The requests that change a game. Each answers with the key of the game that it `edited`, which may be a new copy."""

import math

from cardgen.editor.edited_face import EditedFace
from cardgen.editor.history import Step
from cardgen.editor.inspecting import text_file
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.reading import LoadedProject, read_project
from cardgen.editor.workspace import Requests, Workspace
from cardgen.model.drawing import SIDES
from cardgen.model.game import Game
from cardgen.model.project import Project
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg
from cardgen.splices import cards
from cardgen.splices.art import Hanging, carried, check_picture, ending_of, free_name, stem_of
from cardgen.splices.cards import Edited, Files, changed_meanwhile
from cardgen.splices.elements import shifted, with_key
from cardgen.splices.images import Image, images_on, own_art_first
from cardgen.splices.parts import Route
from cardgen.splices.source_file import SourceFile, unspliceable
from cardgen.template.scope import theme_names

_MOST_NAMED = 8


def set_field(workspace: Workspace, asked: PageRequest) -> Json:
    face, field = EditedFace(workspace, asked), asked.text("field")
    part, text, was = map(asked.text, ("part", "text", "was"))
    readings: list[LoadedProject] = []

    def read(project: Project) -> Game:
        readings.append(read_project(project, face.drawn.reading))
        return readings[0].sound()

    edited = cards.set_field(face.game, face.card, field, part, text, was, read)
    files = edited.files | _art_carried(face, edited)
    answer = _made(workspace, asked, msg("change {name}", name=field), files, edited.card.id)
    workspace.read_ahead(answer["edited"], readings[0])
    # Cards that are built on this one through an anchor change with it.
    pairs = [(old, new) for old, new in zip(face.game.cards, edited.game.cards, strict=True) if old is not new]
    others = [new.id for old, new in pairs if old is not face.card and repr(old.fields) != repr(new.fields)]
    return answer | {"others": {"count": len(others), "first": others[:_MOST_NAMED]}}


def add_card(workspace: Workspace, asked: PageRequest) -> Json:
    face = EditedFace(workspace, asked)
    edited = cards.add_card(face.game, face.card, face.edition.lang or "en")
    return _made(workspace, asked, msg("add a card"), edited.files, edited.card.id)


def copy_card(workspace: Workspace, asked: PageRequest) -> Json:
    face = EditedFace(workspace, asked)
    edited = cards.copy_card(face.game, face.card)
    files = edited.files | _art_carried(face, edited)
    return _made(workspace, asked, msg("copy {name}", name=face.card.id), files, edited.card.id)


def remove_card(workspace: Workspace, asked: PageRequest) -> Json:
    face = EditedFace(workspace, asked)
    edited = cards.remove_card(face.game, face.card)
    return _made(workspace, asked, msg("remove {name}", name=face.card.id), edited.files, edited.card.id)


def set_key(workspace: Workspace, asked: PageRequest) -> Json:
    file, name = _as_seen(workspace, asked), asked.text("field")
    text = with_key(file.text, _route(asked), name, asked.text("part"), asked.text("text"))
    return _saved(workspace, asked, msg("change {name}", name=name), file, text)


def shift(workspace: Workspace, asked: PageRequest) -> Json:
    file = _as_seen(workspace, asked)
    try:
        by = [float(length) for length in asked.texts("by")]
    except ValueError:
        raise unspliceable() from None
    if len(by) != 4 or not all(map(math.isfinite, by)):
        raise unspliceable()
    words = msg("resize an element") if any(by[2:]) else msg("move an element")
    return _saved(workspace, asked, words, file, shifted(file.text, _route(asked), by))


def save_source(workspace: Workspace, asked: PageRequest) -> Json:
    file = _as_seen(workspace, asked)
    return _saved(workspace, asked, msg("change {name}", name=file.name), file, asked.text("text"))


def put_picture(workspace: Workspace, asked: PageRequest) -> Json:
    """Replaces the picture that `src` names, or else the face's own art."""
    face = EditedFace(workspace, asked)
    data, name = asked.files.get("picture", b""), asked.text("name")
    check_picture(data, name)
    images = [image for image in own_art_first(face.images()) if asked.text("src") in ("", image.src)]
    if not images:
        message = msg("this side of the card has no picture to replace")
        raise Fault("edit", message, msg("add an `image` element to its template"))
    words = msg("replace a picture")
    if edited := _in_own_file(face, images[0], data):
        return _made(workspace, asked, words, edited.files, edited.card.id)
    files = Hanging(face.game, face.edition, images[0].src).replaced(data)
    return _made(workspace, asked, words, files, face.card.id)


def restore_picture(workspace: Workspace, asked: PageRequest) -> Json:
    face = EditedFace(workspace, asked)
    files = Hanging(face.game, face.edition, asked.text("src")).restored()
    return _made(workspace, asked, msg("bring back a picture"), files, face.card.id)


def undo(workspace: Workspace, asked: PageRequest) -> Json:
    return _retraced(workspace, asked, forward=False)


def redo(workspace: Workspace, asked: PageRequest) -> Json:
    return _retraced(workspace, asked, forward=True)


def _retraced(workspace: Workspace, asked: PageRequest, *, forward: bool) -> Json:
    retraced = workspace.retrace(asked.text("game"), forward=forward)
    if retraced is None:
        return {}
    key, step = retraced
    return {"edited": key, "card": step.cards[forward], "words": step.words, "gone": key not in workspace.games}


def _made(workspace: Workspace, asked: PageRequest, words: str, files: Files, card: str) -> Json:
    step = Step(words, {}, files, (asked.text("card"), card), asked.text("run"))
    key = workspace.make_step(asked.text("game"), step)
    return {"edited": key, "card": card, "folder": workspace.keeper.whereabouts(key)}


def _saved(workspace: Workspace, asked: PageRequest, words: str, file: SourceFile, text: str) -> Json:
    """The answer has the file's new mark, for the next edit."""
    data = file.saved(text)
    answer = _made(workspace, asked, words, {file.name: data}, asked.text("card"))
    return answer | {"mark": SourceFile(data, file.name).mark}


def _as_seen(workspace: Workspace, asked: PageRequest) -> SourceFile:
    file = text_file(workspace, asked, asked.text("file"))
    if file.mark != asked.text("mark"):
        raise changed_meanwhile(file.name)
    return file


def _route(asked: PageRequest) -> Route:
    steps = asked.arguments.get("route")
    if not isinstance(steps, list) or not all(isinstance(step, str | int) for step in steps):
        raise unspliceable()
    return steps


def _art_carried(face: EditedFace, edited: Edited) -> Files:
    """Art that is named after a card's id goes with the card to its new one."""
    files: Files = {}
    if edited.card.id == face.card.id or "id" not in edited.card.places:
        return files
    materials = face.draft(edited.game)
    for side in SIDES:
        news = {image.src for image in images_on(materials, edited.card, side)}
        for old in images_on(face.materials, face.card, side):
            head, found, tail = old.src.rpartition(str(face.card.fields["id"]))
            src = f"{head}{edited.card.fields['id']}{tail}"
            if found and src in news:
                files |= carried(face.game, old.src, src)
    return files


def _in_own_file(face: EditedFace, image: Image, data: bytes) -> Edited | None:
    """Where a field names the file, and that is missing or is another card's too, the card gets a file of its own."""
    game, card = face.game, face.card
    if card.fields.get(image.field) != image.src or face.edition.theme != theme_names(game)[0]:
        return None
    users = [
        other
        for other in game.cards
        if other.fields.get(image.field) == image.src and other.front.name == card.front.name
    ]
    if len(users) == 1 and (face.materials.pictures.find(image.src) or stem_of(image.src) == image.src):
        return None
    name = free_name(game.project, stem_of(image.src)) + ending_of(data)
    try:
        edited = cards.set_field(game, card, image.field, "", name, image.src)
    except CardgenError:
        # Such as in a workbook, so the file itself is replaced.
        return None
    return edited._replace(files=edited.files | {name: data})


EDITS: Requests = {
    "set-field": set_field,
    "add-card": add_card,
    "copy-card": copy_card,
    "remove-card": remove_card,
    "set-key": set_key,
    "shift": shift,
    "save-source": save_source,
    "put-picture": put_picture,
    "restore-picture": restore_picture,
    "undo": undo,
    "redo": redo,
}
