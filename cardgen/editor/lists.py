"""The requests that make cards from a list. The page holds the list, so none of the workspace's games is touched."""

import io
import posixpath
import zipfile
from dataclasses import dataclass, field, replace

from cardgen.editor.downloads import printed, zipped
from cardgen.editor.estimate import batch_json, order_batch
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.lists_table import REGISTER, PageList, read_choices
from cardgen.editor.order import PrintOrder, laid_to_controls, read_order
from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.thumbnails import Thumbnail
from cardgen.editor.workspace import Requests, Step, Workspace
from cardgen.export.files import add_file
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import Kit, kits
from cardgen.kits.listed import Listed, from_plan, from_sample
from cardgen.kits.ready import READY, ready_list
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.units import BLEED, SAFE
from cardgen.runtime import limits
from cardgen.runtime.devices import not_a_device
from cardgen.runtime.diagnostics import abridged
from cardgen.runtime.messages import msg, worded
from cardgen.runtime.script import own_language

_AT_A_GLANCE = 8
_ON_A_COVER = 3
_RESEND: Json = {"resend": True}


@dataclass
class _Held:
    """What outlasts a request: the dropped files, which the page names by a token, and the pictures on show."""

    # The list's, and the names box's.
    files: dict[bool, tuple[str, dict[str, bytes]]] = field(default_factory=dict)
    thumbnails: dict[str, list[Thumbnail]] = field(default_factory=dict)
    covers: dict[str, list[Json]] = field(default_factory=dict)


def covers(workspace: Workspace, asked: PageRequest) -> list[Json]:
    """Each kit with a few of its sample's cards."""
    held, language = workspace.kept(_Held), own_language(asked.language)
    if language not in held.covers:
        held.covers[language] = [_cover(workspace, kit, language) for kit in kits().values()]
    return held.covers[language]


def table(workspace: Workspace, asked: PageRequest) -> Json:
    """The list's cells, with what is sure of them. Nothing is drawn."""
    files = _files(workspace, asked)
    return _RESEND if files is None else PageList(asked, files).as_json()


def show(workspace: Workspace, asked: PageRequest) -> Json:
    """With `glance`, only the first few cards are drawn, and nothing is laid out."""
    if (listed := _listed(workspace, asked)) is None:
        return _RESEND
    game = listed.game()
    partial = asked.ticked("glance")
    with laid_to_controls(asked, game):
        order = _order(workspace, asked, game)
        drawn = draw_game(replace(game, cards=game.cards[:_AT_A_GLANCE]) if partial else game, order.edition)
        answer = {
            "cards": _cards_json(workspace, drawn, "glance" if partial else "whole"),
            "partial": partial,
            "total": game.pack_size,
            "notes": _notes(listed),
            "has_backs": any(card.back for card in game.cards),
        }
        if not partial and all(found.severity != "error" for found in drawn.report.diagnostics):
            answer["estimate"] = batch_json(order_batch(drawn, order, steps=False), drawn.title)
    return answer | {"faults": diagnostics_json(drawn.report.diagnostics)}


def download(workspace: Workspace, asked: PageRequest) -> Json | Reply:
    """The PDF alone, unless there are more or `with_steps` asks for a zip."""
    if (listed := _listed(workspace, asked)) is None:
        return _RESEND
    game = listed.game()
    with laid_to_controls(asked, game):
        order = _order(workspace, asked, game)
        result = printed(game, order)
    if order.job == "packs" and len(result.files) == 2 and not asked.ticked("with_steps"):
        answer = {"name": f"{game.id}.pdf", "type": "application/pdf", "faults": diagnostics_json(result.warnings)}
        return Reply(answer, result.files[1].data)
    return zipped(result, asked.language)


def save_set(workspace: Workspace, asked: PageRequest) -> Json | Reply:
    """The set as a game in a zip, which `cardgen build` builds and the editor opens."""
    if (found := _set_files(workspace, asked)) is None:
        return _RESEND
    name, files = found
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for inner, data in files.items():
            add_file(archive, inner, data)
    return Reply({"name": f"{name}.zip", "type": "application/zip"}, file.getvalue())


def edit_set(workspace: Workspace, asked: PageRequest) -> Json:
    """Starts a game of the set's own words and pictures."""
    if (found := _set_files(workspace, asked)) is None:
        return _RESEND
    name, files = found
    key = workspace.start_game(name, files)
    workspace.histories[key].add(Step(worded(msg("start {name}", name=key), asked.language), {}, files))
    return {"edited": key, "folder": workspace.keeper.whereabouts(key)}


def _set_files(workspace: Workspace, asked: PageRequest) -> tuple[str, dict[str, bytes]] | None:
    from cardgen.jobs.author.scaffold import id_from

    name = not_a_device(id_from(asked.text("name").strip() or asked.text("kit") or "cards"))
    if (listed := _listed(workspace, asked, name)) is None:
        return None
    return name, {file: listed.project.read(file) for file in listed.project.walk()}


def _files(workspace: Workspace, asked: PageRequest) -> dict[str, bytes] | None:
    """None where the page must send them again."""
    held, token, slot = workspace.kept(_Held), asked.text("token"), asked.text("kit") == REGISTER
    if asked.files or not token:
        limits.LIST_FILES.check(len(asked.files))
        limits.LIST_BYTES.check(sum(map(len, asked.files.values())))
        held.files[slot] = token, dict(asked.files)
    known, files = held.files.get(slot, ("", {}))
    return files if known == token else None


def _listed(workspace: Workspace, asked: PageRequest, game_id: str | None = None) -> Listed | None:
    """The kit's sample stands in for an empty list."""
    if (files := _files(workspace, asked)) is None:
        return None
    given = PageList(asked, files)
    plan = given.plan(given.kit.sample(asked.language))
    name = asked.text("name").strip() or posixpath.splitext(asked.text("table"))[0]
    choices = read_choices(asked, given.kit)
    return from_plan(plan, name or worded(given.kit.name, asked.language), given.beside, choices, game_id)


def _order(workspace: Workspace, asked: PageRequest, game: Game) -> PrintOrder:
    job = "class" if asked.text("job") == "class" else "packs"
    order = read_order(
        PageRequest({**asked.arguments, "theme": "", "lang": "", "rule": ""}, {}), game, workspace.printer, job
    )
    ink = asked.edition().ink if asked.text("ink") else workspace.ink
    return order._replace(edition=Edition(lang=own_language(asked.language), ink=ink))


def _notes(listed: Listed) -> list[str]:
    """How the list was read is on show in its table."""
    notes: list[str] = [note for note in listed.notes if note not in listed.plan.notes()]
    if listed.unused_pictures:
        note = msg("Not on any card: {names}. Type each file’s name in a column of its own.")
        if not listed.plan.kit.picture_field():
            note = msg("These cards have no place for a picture, so {names} will not print.")
        notes.append(note.given(names=abridged(listed.unused_pictures, 8)))
    return notes


def _cover(workspace: Workspace, kit: Kit, language: str) -> Json:
    game = from_sample(KitChoices(kit=kit.id, students=_ON_A_COVER if kit.sheets else None), language).game()
    cards = game.cards_of(game.decks[0])
    chosen = [cards[index * len(cards) // (_ON_A_COVER + 1)] for index in reversed(range(_ON_A_COVER))]
    shown = tuple(replace(card, back=None) for card in {card.id: card for card in chosen}.values())
    drawn = draw_game(replace(game, cards=shown), Edition(lang=language))
    ready = [{"id": name, "name": own.name, "text": ready_list(name, language)} for name, own in READY.items()]
    return {
        "id": kit.id,
        "name": kit.name,
        "about": kit.about,
        "sample": kit.sample(language),
        "sizes": [[cut.id, msg("{name} ({size})", name=cut.name, size=cut.size)] for cut in kit.cuts],
        "ready": ready if kit.sums else [],
        "hole": kit.hole,
        "sheets": kit.sheets,
        "cards": _cards_json(workspace, drawn, f"{kit.id} {language}"),
    }


def _cards_json(workspace: Workspace, drawn: DrawnGame, slot: str) -> list[Json]:
    """Their pictures last until others take the same `slot`."""
    shapes = {
        deck.id: {"id": deck.id, "shape": "card", "size": deck.size, "bleed": BLEED, "safe": SAFE}
        for deck in drawn.game.decks
    }
    held: list[Thumbnail] = []
    cards = []
    for card in drawn.game.cards:
        if card.id not in drawn.pieces:
            continue
        faces = [workspace.thumbnails.of(face, BLEED) for face in drawn.pieces[card.id] if face]
        held += faces
        back = faces[1].name if len(faces) > 1 else None
        cards.append(
            {"id": card.id, "row": card.place.line, "deck": shapes[card.deck], "front": faces[0].name, "back": back}
        )
    workspace.kept(_Held).thumbnails[slot] = held
    return cards


REQUESTS: Requests = {"list-table": table, "list": show, "list-download": download, "list-set": save_set}
EDITS: Requests = {"list-edit": edit_set}
