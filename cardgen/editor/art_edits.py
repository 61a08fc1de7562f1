"""The requests that show and change a game's pictures."""

from contextlib import suppress
from dataclasses import replace

from cardgen.editor.edit import Edit
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.layout.pictures import FramedPicture
from cardgen.model.art import MOST_ZOOM
from cardgen.model.frame import Frame
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, Size
from cardgen.picture.artwork import View
from cardgen.picture.read import ending_of, stem_of
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices.art import PictureFile, check_picture, free_name, set_framing
from cardgen.splices.elements import figures
from cardgen.splices.images import images_on, own_art_first
from cardgen.splices.looks import our_pictures
from cardgen.template.scope import theme_names

_MOST_ICONS = 120
_MOST_PLACES = 6
# In mm: how wide a whole picture is drawn, to be dragged.
_WHOLE = 70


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


def art_places(workspace: Workspace, asked: PageRequest) -> Json:
    """Some places where a picture prints, unlike each other. The first is on the card on show, if one is."""
    from cardgen.jobs.art import surveyed
    from cardgen.jobs.documents import set_documents

    edit = Edit(workspace, asked, any_card=True)
    drawn, survey, pictures = surveyed(edit.game, edit.edition, edit.materials.pictures)
    with recording():
        name = survey.names.key_of(asked.text("src"))
    places = [place for picture in pictures if picture.name == name for place in picture.places]
    places.sort(key=lambda place: (place[:3] != ("card", edit.card.id, edit.side), place.kind != "card"))
    unlike = {(place.kind, place.side, *map(round, place.size)): place for place in reversed(places)}
    shown = sorted(unlike.values(), key=places.index)[:_MOST_PLACES]
    documents = set_documents(drawn, Printer()) if any(place.kind == "document" for place in shown) else {}
    listed = []
    for place in shown:
        pages = [page.frame for page in documents[place.id].pages] if place.kind == "document" else []
        where = {"kind": place.kind, "id": place.id, "side": place.side}
        box = {"box": place.marker.size, "matrix": place.matrix, "cover": place.cover, "size": place.face.size}
        listed.append(where | box | {"page": pages.index(place.face) if place.face in pages else 0})
    return {"places": listed, "src": survey.marked[shown[0].marker].src if shown else name, "total": len(places)}


def framing(workspace: Workspace, asked: PageRequest) -> Json:
    """How a picture is framed, all of it before that, and its `places` as they now print."""
    edit = Edit(workspace, asked, any_card=True)
    picture = _opened(edit)
    whole = View(Size(_WHOLE, _WHOLE / picture.aspect), window=picture.part, pixel_art=picture.framing.pixel_art)
    with recording():
        faces = [picture.artwork.frame(whole), *(_face_at(edit, place) for place in asked.arguments.get("places", ()))]
    held = edit.drawn.held["framing",] = [workspace.thumbnails.of(face) for face in faces]
    focus, zoom, trim, *_ = picture.framing
    state = {"file": picture.file, "aspect": picture.aspect, "focus": focus or (0.5, 0.5), "zoom": zoom, "trim": trim}
    return state | {"whole": held[0].name, "faces": [each.name for each in held[1:]], "most": MOST_ZOOM}


def frame_picture(workspace: Workspace, asked: PageRequest) -> Json:
    edit = Edit(workspace, asked, any_card=True)
    focus = [f"{figures(round(asked.length(axis, 0, 100), 1))}%" for axis in ("across", "down")]
    zoom, trim = figures(round(asked.length("zoom", 1, MOST_ZOOM), 2)), "true" if asked.ticked("trim") else "false"
    asked.stop_if_wrong()
    set_framing(edit.changes, edit.game, _opened(edit).key, {"focus": focus, "zoom": zoom, "trim": trim})
    edit.read_back()
    return edit.made(msg("frame a picture"))


def _opened(edit: Edit) -> FramedPicture:
    pictures, src = edit.materials.pictures, edit.asked.text("src")
    with recording():
        if not (file := pictures.find(src)):
            raise pictures.names.missing(src)
        return pictures.open(file)


def _face_at(edit: Edit, place: Json) -> Frame:
    """One of `art_places`. It is blank where a save has since taken it away."""
    from cardgen.document.pages import typeset
    from cardgen.jobs.boxes import draw_box

    game, materials, name = edit.game, edit.materials, place["id"]
    with suppress(CardgenError, LookupError, StopIteration):
        if place["kind"] == "document":
            document = next(each for each in game.documents if each.id == name)
            frame: Frame = typeset(materials, document, Printer()).pages[place["page"]].frame
            return frame
        if place["kind"] == "box":
            return draw_box(edit.drawn.drawn(), game.deck(name), Printer())[place["side"]]
        if drawing := draw_face(materials, materials.cards[name], place["side"]):
            return drawing.frame
    return Frame(Size(*place["size"]))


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
    "art-places": art_places,
    "framing": framing,
    "frame-picture": frame_picture,
    "icons": icons,
}
