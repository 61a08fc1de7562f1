"""The requests that show and change a game's pictures: one on a card, its framing, the whole list, and a delivery."""

import posixpath
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from cardgen.editor.card_edits import change_cards
from cardgen.editor.edit import Edit
from cardgen.editor.gallery import deck_json, pages_json, plain
from cardgen.editor.page_request import Json, Reply
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.layout.pictures import FramedPicture
from cardgen.load.ids import name_of, slug
from cardgen.model.art import MOST_ZOOM
from cardgen.model.frame import Frame
from cardgen.model.printer import Printer
from cardgen.model.project import tidy_name
from cardgen.model.units import BLEED, Size
from cardgen.picture.artwork import View
from cardgen.picture.read import ending_of, stem_of
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices.art import PictureFile, check_picture, images_on, own_art_first, set_framing, with_stem
from cardgen.splices.elements import typed_number
from cardgen.splices.looks import our_pictures
from cardgen.splices.source_file import numbered
from cardgen.template.scope import theme_names

_MOST_ICONS = 120
_MOST_PLACES = 6
_MOST_OFFERED = 3
_MOST_PAIRS = 300
# In mm: how wide a whole picture is drawn, to be dragged.
_WHOLE = 70


def put_picture(edit: Edit) -> Json:
    """Replaces the picture that `src` names, or fills an empty `field`, or else replaces the face's own art."""
    asked, card = edit.asked, edit.card
    data, field = asked.files.get("picture", b""), asked.text("field")
    check_picture(data, asked.text("name"))
    images = own_art_first(images_on(edit.materials, card, edit.side))
    image = next((image for image in images if asked.text("src") in ("", image.src)), None)
    if field and not str(card.fields.get(field, "")).strip():
        _in_own_file(edit, field, f"art/{card.id}", data)
    elif image is None:
        raise Fault("edit", msg("this side of the card has no picture to replace"), msg("add a picture to it first"))
    elif not (_wants_own_file(edit, image.field, image.src) and _in_own_file(edit, image.field, image.src, data)):
        _file(edit, image.src).replace(data)
    return edit.made(msg("replace a picture"))


def _wants_own_file(edit: Edit, field: str, src: str) -> bool:
    """Where a field names the file, and that is missing or is another card's too."""
    if edit.card.fields.get(field) != src or edit.edition.theme != theme_names(edit.game)[0]:
        return False
    users = [other for other in edit.peers if other.fields.get(field) == src]
    return len(users) > 1 or not (edit.materials.pictures.find(src) or stem_of(src) == src)


def _in_own_file(edit: Edit, field: str, src: str, data: bytes) -> bool:
    """Not where the field cannot be changed, as in a workbook."""
    name = next(stem for stem in numbered(stem_of(src)) if not with_stem(edit.project, stem)) + ending_of(data)
    try:
        change_cards(edit, [(edit.card, {(field, ""): name})])
    except CardgenError:
        if edit.files or not edit.card.fields.get(field):
            raise
        return False
    edit.put({name: data})
    return True


def _file(edit: Edit, src: str) -> PictureFile:
    return PictureFile(edit, edit.game, edit.edition, src)


def restore_picture(edit: Edit) -> Json:
    _file(edit, edit.asked.text("src")).restore()
    return edit.made(msg("bring back a picture"))


def earlier_art(edit: Edit) -> Json:
    """The face as it would be with the picture before, if there was one."""
    picture = _file(edit, edit.asked.text("src"))
    picture.restore()
    if not edit.files:
        return {"file": picture.file, "thumbnail": None}
    edit.read_back()
    return {"file": picture.file, "thumbnail": edit.thumbnails("earlier", [edit.frame()], BLEED)[0]}


def art_places(edit: Edit) -> Json:
    """Some places where a picture prints, unlike each other. The first is on the card on show, if one is."""
    from cardgen.jobs.art import surveyed
    from cardgen.jobs.documents import set_documents

    edit.any_card = True
    drawn, survey, pictures = surveyed(edit.game, edit.edition, edit.materials.pictures)
    with recording():
        name = survey.names.key_of(edit.asked.text("src"))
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
    return {"places": listed, "src": survey.marked[shown[0].marker].src if shown else name}


def framing(edit: Edit) -> Json:
    """How a picture is framed, all of it before that, and its `places` as they now print."""
    picture, places = _opened(edit), edit.asked.arguments.get("places", ())
    view = View(Size(_WHOLE, _WHOLE / picture.aspect), window=picture.part, pixel_art=picture.framing.pixel_art)
    with recording():
        whole, *faces = edit.thumbnails("framing", [picture.artwork.frame(view), *map(partial(_face_at, edit), places)])
    focus, zoom, trim, *_ = picture.framing
    state = {"file": picture.file, "aspect": picture.aspect, "focus": focus or (0.5, 0.5), "zoom": zoom, "trim": trim}
    return state | {"whole": whole, "faces": faces, "most": MOST_ZOOM}


def frame_picture(edit: Edit) -> Json:
    asked = edit.asked
    focus = [f"{typed_number(round(asked.length(axis, 0, 100), 1))}%" for axis in ("across", "down")]
    zoom, trim = typed_number(round(asked.length("zoom", 1, MOST_ZOOM), 2)), str(asked.ticked("trim")).lower()
    asked.stop_if_wrong()
    set_framing(edit, edit.game, _opened(edit).key, {"focus": focus, "zoom": zoom, "trim": trim})
    edit.check()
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
            return typeset(materials, document, Printer()).pages[int(place["page"])].frame
        if place["kind"] == "box":
            return draw_box(edit.drawn.drawn(), game.deck(name), Printer())[place["side"]]
        if drawing := draw_face(materials, materials.cards[name], place["side"]):
            return drawing.frame
    return Frame(Size(*place["size"]))


def icons(edit: Edit) -> Json:
    """The game's own, and then ours, each of which is copied in when it is first named."""
    own = [f"icons/{stem_of(name)}" for name in edit.project.names("icons") if stem_of(name) != name][:_MOST_ICONS]
    ours = {file: data for file, data in our_pictures("icons").items() if stem_of(file) not in own}
    pictures = Materials(replace(edit.game, project=edit.game.project.with_files(ours)), edit.edition).pictures
    frames = {}
    for src in [*own, *map(stem_of, ours)]:
        with suppress(CardgenError), recording():
            frames[posixpath.basename(src)] = pictures.open(pictures.find(src) or "").frame(Size(10, 10), False)
    pages = pages_json(edit.workspace, edit.drawn, ("icons",), frames.values())
    return {"icons": [page | {"name": name} for name, page in zip(frames, pages, strict=True)]}


def art(edit: Edit) -> Json:
    """Each picture is shown as its first place shows it."""
    from cardgen.jobs.art import list_art
    from cardgen.jobs.versions import version_names

    game, pictures = edit.game, edit.materials.pictures
    listed = list_art(game, edit.edition, pictures)
    held, tiles = [], []
    for each in listed.pictures:
        tile: Json = each.as_json() | {"problem": each.problem, "thumbnail": None}
        if each.status != "missing":
            with recording():
                picture = pictures.open(pictures.find(each.name) or each.file)
            box = each.places[0].size, each.places[0].cover
            about = edit.key, picture.file, game.project.stamp(picture.file.partition("#")[0]), picture.framing, box
            held.append(edit.workspace.thumbnails.later(about, partial(picture.frame, *box), picture.view(*box).size))
            tile |= {"thumbnail": held[-1].name, "size": held[-1].size}
        tiles.append(tile)
    edit.drawn.held["art",] = held
    return {"pictures": tiles, "unused": listed.unused, "theme": listed.theme, "versions": version_names(game)}


def match_art(edit: Edit) -> Json:
    """For each of some `files`, the picture that it surely is, or else those that it is `near`.

    `pictures` has the cards that show each, since a file may be named after its card.
    """
    pictures: dict[str, list[str]] = edit.asked.arguments.get("pictures") or {}
    called: dict[str, list[str]] = {}
    for name, cards in pictures.items():
        words = [posixpath.basename(name)]
        if len(cards) == 1 and (card := edit.materials.cards.get(cards[0])):
            words += [plain(name_of(card), edit.game, language) for language in edit.game.languages]
        for word in dict.fromkeys(filter(None, map(slug, words))):
            called.setdefault(word, []).append(name)
    exact = {file: _named_by(file, list(pictures)) for file in edit.asked.texts("files")}
    wanted = Counter(name for names in exact.values() for name in names)
    matches: Json = {}
    for file, names in exact.items():
        # Two files for one picture, or two pictures for one file, are a question.
        if len(names) == 1 and wanted[names[0]] == 1:
            matches[file] = {"picture": names[0]}
            continue
        stem = slug(stem_of(posixpath.basename(file)))
        within = sorted((word for word in called if f"-{word}-" in f"-{stem}-"), key=len, reverse=True)
        near = [name for word in within + get_close_matches(stem, called, _MOST_OFFERED, 0.7) for name in called[word]]
        matches[file] = {"near": list(dict.fromkeys(names + near))[:_MOST_OFFERED]}
    return {"matches": matches}


def _named_by(file: str, pictures: list[str]) -> list[str]:
    """Those of the file's name. Of several, the ones whose folders it is in too."""
    stem = "/" + stem_of(tidy_name(file))
    names = [name for name in pictures if posixpath.basename(name) == posixpath.basename(stem)]
    return [name for name in names if stem.endswith(f"/{name}")] or names


def deliver(edit: Edit) -> Json:
    """Each file comes under the name of its picture. The answer says what is `wrong` with those that were left out."""
    from cardgen.jobs.art import surveyed

    survey, wrong = surveyed(edit.game, edit.edition, edit.materials.pictures).survey, {}
    with recording():
        # A template may name a picture with an ending, which says where its file must go.
        srcs = {survey.names.key_of(marked.src): marked.src for marked in survey.marked.values()}
    for name, data in edit.asked.files.items():
        try:
            check_picture(data, name)
            _file(edit, srcs.get(name, name)).replace(data)
        except CardgenError as error:
            wrong[name] = error.diagnostics[0].message
    return edit.made(msg("take in pictures")) | {"wrong": wrong}


def compare(edit: Edit) -> Json:
    """The faces that are different in another theme, which it is compared `with`, or were in a `version`."""
    from cardgen.jobs.art_sheets import differences
    from cardgen.jobs.drawn_game import draw_cards
    from cardgen.jobs.versions import open_version

    asked, version = edit.asked, edit.asked.text("version")
    # A stamp never counts as a change.
    earlier = replace(open_version(edit.game, version), version=edit.game.version) if version else edit.game
    theme = next((name for name in (asked.text("with"), edit.edition.theme) if name in theme_names(earlier)), None)
    language = edit.language if edit.language in earlier.languages else None
    other = Materials(earlier, replace(edit.materials.edition, theme=theme, lang=language), edit.materials)
    pairs, held, shown = differences(draw_cards(other, draw_face), draw_cards(edit.materials, draw_face)), [], []
    for pair in pairs[:_MOST_PAIRS]:
        faces = []
        for frame, materials in (pair.before, other), (pair.after, edit.materials):
            if frame:
                held.append(edit.workspace.thumbnails.of(frame, BLEED))
                deck = deck_json(materials.game.deck_of(materials.cards[pair.cards[0]]))
            faces.append(frame and {"front": held[-1].name, "deck": deck})
        shown.append({"cards": pair.cards, "side": pair.side, "faces": faces})
    edit.drawn.held["compared",] = held
    return {"pairs": shown, "total": len(pairs)}


def art_brief(edit: Edit) -> Reply:
    from cardgen import api
    from cardgen.editor.downloads import zipped

    return zipped(api.art_brief(edit.game, None, edition=edit.edition), edit.asked.language)
