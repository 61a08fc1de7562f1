"""The requests of the Art view: every picture that a game prints, a delivery of files, and two editions compared."""

import posixpath
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from cardgen import api
from cardgen.editor.downloads import zipped
from cardgen.editor.edit import Edit
from cardgen.editor.gallery import deck_json
from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.thumbnails import LateFrame
from cardgen.editor.wording import plain
from cardgen.editor.workspace import Requests, Workspace
from cardgen.layout.faces import draw_face
from cardgen.load.ids import name_of, slug
from cardgen.model.project import tidy_name
from cardgen.model.units import BLEED
from cardgen.picture.read import stem_of
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices.art import PictureFile, check_picture
from cardgen.template.scope import theme_names

_OFFERED = 3
_MOST_PAIRS = 300


def art(workspace: Workspace, asked: PageRequest) -> Json:
    """Each picture is shown as its first place shows it."""
    from cardgen.jobs.art import list_art
    from cardgen.jobs.versions import version_names

    edit = Edit(workspace, asked)
    game, pictures = edit.game, edit.materials.pictures
    listed = list_art(game, edit.edition, pictures)
    held, tiles = [], []
    for each in listed.pictures:
        tile: Json = each.as_json() | {"places": len(each.places), "problem": each.problem, "thumbnail": None}
        if each.status != "missing":
            with recording():
                picture = pictures.open(pictures.find(each.name) or each.file)
            size, cover = each.places[0].size, each.places[0].cover
            about = picture.file, game.project.stamp(picture.file.partition("#")[0]), picture.framing, size, cover
            late = LateFrame((edit.key, *about), partial(picture.frame, size, cover))
            held.append(workspace.thumbnails.of_late(late, picture.view(size, cover).size))
            tile |= {"thumbnail": held[-1].name, "size": held[-1].size}
        tiles.append(tile)
    edit.drawn.held["art",] = held
    return {"pictures": tiles, "unused": listed.unused, "theme": listed.theme, "versions": version_names(game)}


def match_art(workspace: Workspace, asked: PageRequest) -> Json:
    """For each of some `files`, the picture that it surely is, or else those that it is `near`.

    `pictures` has the cards that show each, since a file may be named after its card.
    """
    edit, files = Edit(workspace, asked), asked.texts("files")
    pictures: dict[str, list[str]] = asked.arguments.get("pictures") or {}
    called: dict[str, list[str]] = {}
    for name, cards in pictures.items():
        words = [posixpath.basename(name)]
        if len(cards) == 1 and (card := edit.materials.cards.get(cards[0])):
            words += [plain(name_of(card), edit.game, language) for language in edit.game.languages]
        for word in dict.fromkeys(filter(None, map(slug, words))):
            called.setdefault(word, []).append(name)
    exact = {file: _named_by(file, list(pictures)) for file in files}
    wanted = Counter(name for names in exact.values() for name in names)
    matches = {}
    for file, names in exact.items():
        stem = slug(stem_of(posixpath.basename(file)))
        within = sorted((word for word in called if f"-{word}-" in f"-{stem}-"), key=len, reverse=True)
        near = [name for word in [*within, *get_close_matches(stem, called, _OFFERED, 0.7)] for name in called[word]]
        # Two files for one picture, or two pictures for one file, are a question.
        is_sure = len(names) == 1 and wanted[names[0]] == 1
        matches[file] = {"picture": names[0]} if is_sure else {"near": list(dict.fromkeys(names + near))[:_OFFERED]}
    return {"matches": matches}


def deliver(workspace: Workspace, asked: PageRequest) -> Json:
    """Each file comes under the name of its picture. The answer says what is `wrong` with those that were left out."""
    from cardgen.jobs.art import surveyed

    edit = Edit(workspace, asked)
    survey = surveyed(edit.game, edit.edition, edit.materials.pictures).survey
    wrong = {}
    with recording():
        # A template may name a picture with an ending, which says where its file must go.
        srcs = {survey.names.key_of(marked.src): marked.src for marked in survey.marked.values()}
    for name, data in asked.files.items():
        try:
            check_picture(data, name)
            PictureFile(edit.changes, edit.game, edit.edition, srcs.get(name, name)).replace(data)
        except CardgenError as error:
            wrong[name] = error.diagnostics[0].message
    return edit.made(msg("take in pictures")) | {"wrong": wrong}


def compare(workspace: Workspace, asked: PageRequest) -> Json:
    """The faces that are different in another theme, which it is compared `with`, or were in a `version`."""
    from cardgen.jobs.art_sheets import differences
    from cardgen.jobs.drawn_game import draw_cards
    from cardgen.jobs.versions import open_version
    from cardgen.layout.materials import Materials

    edit, version = Edit(workspace, asked), asked.text("version")
    # A stamp never counts as a change.
    earlier = replace(open_version(edit.game, version), version=edit.game.version) if version else edit.game
    theme = next((name for name in (asked.text("with"), edit.edition.theme) if name in theme_names(earlier)), None)
    language = edit.language if edit.language in earlier.languages else None
    other = Materials(earlier, replace(edit.materials.edition, theme=theme, lang=language))
    other.pictures.reuse(edit.materials.pictures)
    pairs, held, shown = differences(draw_cards(other, draw_face), draw_cards(edit.materials, draw_face)), [], []
    for pair in pairs[:_MOST_PAIRS]:
        faces = []
        for frame, materials in (pair.before, other), (pair.after, edit.materials):
            if frame:
                held.append(workspace.thumbnails.of(frame, BLEED))
                deck = deck_json(materials.game.deck_of(materials.cards[pair.cards[0]]))
            faces.append(frame and {"front": held[-1].name, "deck": deck})
        shown.append({"cards": pair.cards, "side": pair.side, "faces": faces})
    edit.drawn.held["compared",] = held
    return {"pairs": shown, "total": len(pairs)}


def art_brief(workspace: Workspace, asked: PageRequest) -> Reply:
    edit = Edit(workspace, asked)
    return zipped(api.art_brief(edit.game, None, edition=edit.edition), asked.language)


def _named_by(file: str, pictures: list[str]) -> list[str]:
    """Those of the file's name. Of several, the ones whose folders it is in too."""
    stem = "/" + stem_of(tidy_name(file))
    names = [name for name in pictures if posixpath.basename(name) == posixpath.basename(stem)]
    return [name for name in names if stem.endswith(f"/{name}")] or names


EDITS: Requests = {"art": art, "match-art": match_art, "deliver": deliver, "compare": compare, "art-brief": art_brief}
