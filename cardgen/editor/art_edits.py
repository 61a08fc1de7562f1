"""The requests that show and change a game's pictures."""

from contextlib import suppress
from dataclasses import replace

from cardgen.editor.edit import Edit
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.layout.materials import Materials
from cardgen.model.units import BLEED, Size
from cardgen.picture.read import ending_of, stem_of
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices.art import PictureFile, check_picture, free_name
from cardgen.splices.images import images_on, own_art_first
from cardgen.splices.looks import our_pictures
from cardgen.template.scope import theme_names

_MOST_ICONS = 120


def put_picture(workspace: Workspace, asked: PageRequest) -> Json:
    """Replaces the picture that `src` names, or fills an empty `field`, or else replaces the face's own art."""
    edit = Edit(workspace, asked)
    data, card, field = asked.files.get("picture", b""), edit.card, asked.text("field")
    check_picture(data, asked.text("name"))
    images = own_art_first(images_on(edit.materials, card, edit.side))
    image = next((image for image in images if asked.text("src") in ("", image.src)), None)
    if field and not str(card.fields.get(field, "")).strip():
        _in_own_file(edit, field, f"art/{card.id}", data)
    elif image is None:
        raise Fault("edit", msg("this side of the card has no picture to replace"), msg("add a picture to it first"))
    elif not (_wants_own_file(edit, image.field, image.src) and _in_own_file(edit, image.field, image.src, data)):
        PictureFile(edit.changes, edit.game, edit.edition, image.src).replace(data)
    return edit.made(msg("replace a picture"))


def restore_picture(workspace: Workspace, asked: PageRequest) -> Json:
    edit = Edit(workspace, asked)
    PictureFile(edit.changes, edit.game, edit.edition, asked.text("src")).restore()
    return edit.made(msg("bring back a picture"))


def earlier_art(workspace: Workspace, asked: PageRequest) -> Json:
    """The face as it would be with the picture before, if there was one."""
    edit = Edit(workspace, asked)
    picture = PictureFile(edit.changes, edit.game, edit.edition, asked.text("src"))
    picture.restore()
    if not edit.changes.files:
        return {"file": picture.file, "thumbnail": None}
    thumbnail = workspace.thumbnails.of(edit.frame(edit.draft(edit.read(edit.changes.project))), BLEED)
    edit.drawn.held["earlier",] = [thumbnail]
    return {"file": picture.file, "thumbnail": thumbnail.name}


def icons(workspace: Workspace, asked: PageRequest) -> Json:
    """The game's own, and then ours, each of which is copied in when it is first named."""
    edit = Edit(workspace, asked)
    own = [stem_of(name) for name in edit.game.project.names("icons") if stem_of(name) != name][:_MOST_ICONS]
    ours = {file: data for file, data in our_pictures("icons").items() if stem_of(file)[6:] not in own}
    pictures = Materials(replace(edit.game, project=edit.game.project.with_files(ours)), edit.edition).pictures
    found = {}
    for name in [*own, *(stem_of(file)[6:] for file in ours)]:
        with suppress(CardgenError), recording():
            frame = pictures.open(pictures.find(f"icons/{name}") or "").frame(Size(10, 10), False)
            found[name] = workspace.thumbnails.of(frame)
    edit.drawn.held["icons",] = list(found.values())
    return {"icons": [{"name": name, "thumbnail": each.name, "size": each.size} for name, each in found.items()]}


def _wants_own_file(edit: Edit, field: str, src: str) -> bool:
    """Where a field names the file, and that is missing or is another card's too."""
    if edit.card.fields.get(field) != src or edit.edition.theme != theme_names(edit.game)[0]:
        return False
    users = [other for other in edit.peers if other.fields.get(field) == src]
    return len(users) > 1 or not (edit.materials.pictures.find(src) or stem_of(src) == src)


def _in_own_file(edit: Edit, field: str, src: str, data: bytes) -> bool:
    """Not where the field cannot be changed, as in a workbook."""
    name = free_name(edit.game.project, stem_of(src)) + ending_of(data)
    try:
        edit.cards.change([(edit.card, {(field, ""): name})])
    except CardgenError:
        if edit.changes.files or not edit.card.fields.get(field):
            raise
        return False
    edit.changes.put({name: data})
    return True


EDITS: Requests = {
    "put-picture": put_picture,
    "restore-picture": restore_picture,
    "earlier-art": earlier_art,
    "icons": icons,
}
