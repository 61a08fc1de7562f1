"""The requests that change a game. Each answers with the key of the game that it `edited`, which may be a new copy."""

import math
from typing import TYPE_CHECKING

from cardgen.editor.edited_face import EditedFace
from cardgen.editor.inspecting import text_file
from cardgen.editor.keeping import Step, make_step, retrace
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.reading import LoadedProject, read_project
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

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio

_MOST_NAMED = 8


def set_field(studio: "Studio", asked: PageRequest) -> Json:
    bench, field = EditedFace(studio, asked), asked.text("field")
    part, text, was = map(asked.text, ("part", "text", "was"))
    readings: list[LoadedProject] = []

    def read(project: Project) -> Game:
        readings.append(read_project(project, bench.proof.reading))
        return readings[0].sound()

    edited = cards.set_field(bench.game, bench.card, field, part, text, was, read)
    files = edited.files | _art_carried(bench, edited)
    answer = _made(studio, asked, msg("change {name}", name=field), files, edited.card.id)
    studio.read_ahead(answer["edited"], readings[0])
    # Cards that are built on this one through an anchor change with it.
    pairs = [(old, new) for old, new in zip(bench.game.cards, edited.game.cards, strict=True) if old is not new]
    others = [new.id for old, new in pairs if old is not bench.card and repr(old.fields) != repr(new.fields)]
    return answer | {"others": {"count": len(others), "first": others[:_MOST_NAMED]}}


def add_card(studio: "Studio", asked: PageRequest) -> Json:
    bench = EditedFace(studio, asked)
    edited = cards.add_card(bench.game, bench.card, bench.edition.lang or "en")
    return _made(studio, asked, msg("add a card"), edited.files, edited.card.id)


def copy_card(studio: "Studio", asked: PageRequest) -> Json:
    bench = EditedFace(studio, asked)
    edited = cards.copy_card(bench.game, bench.card)
    files = edited.files | _art_carried(bench, edited)
    return _made(studio, asked, msg("copy {name}", name=bench.card.id), files, edited.card.id)


def remove_card(studio: "Studio", asked: PageRequest) -> Json:
    bench = EditedFace(studio, asked)
    edited = cards.remove_card(bench.game, bench.card)
    return _made(studio, asked, msg("remove {name}", name=bench.card.id), edited.files, edited.card.id)


def set_key(studio: "Studio", asked: PageRequest) -> Json:
    file, name = _as_seen(studio, asked), asked.text("field")
    text = with_key(file.text, _route(asked), name, asked.text("part"), asked.text("text"))
    return _saved(studio, asked, msg("change {name}", name=name), file, text)


def shift(studio: "Studio", asked: PageRequest) -> Json:
    file = _as_seen(studio, asked)
    try:
        by = [float(length) for length in asked.texts("by")]
    except ValueError:
        raise unspliceable() from None
    if len(by) != 4 or not all(map(math.isfinite, by)):
        raise unspliceable()
    words = msg("resize an element") if any(by[2:]) else msg("move an element")
    return _saved(studio, asked, words, file, shifted(file.text, _route(asked), by))


def save_source(studio: "Studio", asked: PageRequest) -> Json:
    file = _as_seen(studio, asked)
    return _saved(studio, asked, msg("change {name}", name=file.name), file, asked.text("text"))


def put_picture(studio: "Studio", asked: PageRequest) -> Json:
    """Replaces the picture that `src` names, or else the face's own art."""
    bench = EditedFace(studio, asked)
    data, name = asked.files.get("picture", b""), asked.text("name")
    check_picture(data, name)
    images = [image for image in own_art_first(bench.images()) if asked.text("src") in ("", image.src)]
    if not images:
        message = msg("this side of the card has no picture to replace")
        raise Fault("edit", message, msg("add an `image` element to its template"))
    words = msg("replace a picture")
    if edited := _in_own_file(bench, images[0], data):
        return _made(studio, asked, words, edited.files, edited.card.id)
    files = Hanging(bench.game, bench.edition, images[0].src).replaced(data)
    return _made(studio, asked, words, files, bench.card.id)


def restore_picture(studio: "Studio", asked: PageRequest) -> Json:
    bench = EditedFace(studio, asked)
    files = Hanging(bench.game, bench.edition, asked.text("src")).restored()
    return _made(studio, asked, msg("bring back a picture"), files, bench.card.id)


def undo(studio: "Studio", asked: PageRequest) -> Json:
    return _retraced(studio, asked, forward=False)


def redo(studio: "Studio", asked: PageRequest) -> Json:
    return _retraced(studio, asked, forward=True)


def _retraced(studio: "Studio", asked: PageRequest, *, forward: bool) -> Json:
    retraced = retrace(studio, asked.text("game"), forward=forward)
    if retraced is None:
        return {}
    key, step = retraced
    return {"edited": key, "card": step.cards[forward], "words": step.words, "gone": key not in studio.games}


def _made(studio: "Studio", asked: PageRequest, words: str, files: Files, card: str) -> Json:
    step = Step(words, {}, files, (asked.text("card"), card), asked.text("run"))
    key = make_step(studio, asked.text("game"), step)
    return {"edited": key, "card": card, "folder": studio.keeper.whereabouts(key)}


def _saved(studio: "Studio", asked: PageRequest, words: str, file: SourceFile, text: str) -> Json:
    """The answer has the file's new mark, for the next edit."""
    data = file.saved(text)
    answer = _made(studio, asked, words, {file.name: data}, asked.text("card"))
    return answer | {"mark": SourceFile(data, file.name).mark}


def _as_seen(studio: "Studio", asked: PageRequest) -> SourceFile:
    file = text_file(studio, asked, asked.text("file"))
    if file.mark != asked.text("mark"):
        raise changed_meanwhile(file.name)
    return file


def _route(asked: PageRequest) -> Route:
    steps = asked.arguments.get("route")
    if not isinstance(steps, list) or not all(isinstance(step, str | int) for step in steps):
        raise unspliceable()
    return steps


def _art_carried(bench: EditedFace, edited: Edited) -> Files:
    """Art that is named after a card's id goes with the card to its new one."""
    files: Files = {}
    if edited.card.id == bench.card.id or "id" not in edited.card.places:
        return files
    materials = bench.draft(edited.game)
    for side in SIDES:
        news = {image.src for image in images_on(materials, edited.card, side)}
        for old in images_on(bench.materials, bench.card, side):
            head, found, tail = old.src.rpartition(str(bench.card.fields["id"]))
            src = f"{head}{edited.card.fields['id']}{tail}"
            if found and src in news:
                files |= carried(bench.game, old.src, src)
    return files


def _in_own_file(bench: EditedFace, image: Image, data: bytes) -> Edited | None:
    """Where a field names the file, and that is missing or is another card's too, the card gets a file of its own."""
    game, card = bench.game, bench.card
    if card.fields.get(image.field) != image.src or bench.edition.theme != theme_names(game)[0]:
        return None
    users = [
        other
        for other in game.cards
        if other.fields.get(image.field) == image.src and other.front.name == card.front.name
    ]
    if len(users) == 1 and (bench.materials.pictures.find(image.src) or stem_of(image.src) == image.src):
        return None
    name = free_name(game.project, stem_of(image.src)) + ending_of(data)
    try:
        edited = cards.set_field(game, card, image.field, "", name, image.src)
    except CardgenError:
        # Such as in a workbook, so the file itself is replaced.
        return None
    return edited._replace(files=edited.files | {name: data})
