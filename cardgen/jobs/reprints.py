"""What to print again, and what to take out of the box: since the last build, or since a recorded version."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.jobs.changes import PRINTED, Digests, Holdings, holdings_of, restamped
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.versions import open_version
from cardgen.layout.faces import draw_face
from cardgen.load.ids import name_of
from cardgen.model.files import LastBuild
from cardgen.model.frame import Frame
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import joined, msg

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

# The copies to print, by card id, and what to tell the person.
Reprint = tuple[dict[str, int], list[str]]


def beyond(one: Holdings, other: Holdings) -> dict[str, int]:
    """The copies in one box that the other lacks. A copy serves any card that looks the same, whatever its id."""
    same = {
        name: min(held.count, other[name].count)
        for name, held in one.items()
        if name in other and other[name].look == held.look
    }
    spare: Counter[str] = Counter()
    for name, held in other.items():
        spare[held.look] += held.count - same.get(name, 0)
    lacking = {}
    for name, held in one.items():
        wanted = held.count - same.get(name, 0)
        served = min(wanted, spare[held.look])
        spare[held.look] -= served
        if wanted > served:
            lacking[name] = wanted - served
    return lacking


def since_last_build(old: Holdings, new: Holdings, last: LastBuild) -> Reprint:
    note = msg("Compared with the last build into {folder}, made {when}.")
    if last.record.get("files") and PRINTED not in last.record:
        note = msg("Another version of cardgen made the last build into {folder}, so every card is printed.")
    elif not old:
        note = msg("There is no earlier build in {folder} to compare with, so every card is printed.")
    return beyond(new, old), [note.given(folder=last.folder, when=last.when), *_taking_out(old, new)]


def since_version(drawn: DrawnGame, name: str, printer: Printer, documents: "Mapping[str, Typeset]") -> Reprint:
    """The version is drawn again beside today's game, with today's stamp, so only the game's own changes show."""
    then = open_version(drawn.game, name)
    try:
        earlier = draw_game(then, drawn.materials.edition, draw=draw_face)
    except CardgenError as error:
        cause = next(found for found in error.diagnostics if found.severity == "error")
        message = msg("version '{name}' cannot be drawn in this edition: {cause}", name=name, cause=cause.message)
        raise Fault("version", message, msg("choose an edition that it has, or print the whole game")) from None
    left_out = drawn.counts.keys() - drawn.pieces.keys()
    old = {card: held for card, held in restamped(earlier, drawn.game.version).items() if card not in left_out}
    new = holdings_of(drawn)
    printed = beyond(new, old)
    notes = [msg("Compared with version {name}.", name=name), *_taking_out(old, new, earlier)]
    if printed and drawn.is_stamped and drawn.game.version == then.version:
        message = msg("the new cards carry the same stamp as the old ones, '{stamp}'", stamp=then.version)
        hint = msg("record a new version first, with `cardgen version`")
        drawn.report.warn("same-version", message, hint, drawn.game.places.get("version", drawn.game.places["id"]))
    if then.version != drawn.game.version and (then.documents or then.boxes):
        earlier = draw_game(replace(then, version=drawn.game.version), drawn.materials.edition, draw=draw_face)
    before, now = _looks(earlier, printer, set_documents(earlier, printer)), _looks(drawn, printer, documents)
    if renewed := [f"{file}.pdf" for file in now if now[file] != before.get(file)]:
        notes.append(msg("These have changed too: {files}.", files=joined(renewed)))
    return printed, notes


def _looks(drawn: DrawnGame, printer: Printer, documents: "Mapping[str, Typeset]") -> dict[str, list[str]]:
    """Of each document's pages and each box's panels. A box changes with the size and number of what it holds too."""
    files: dict[str, Iterable[Frame]] = {name: [page.frame for page in one.pages] for name, one in documents.items()}
    for box in drawn.game.boxes:
        from cardgen.jobs.boxes import draw_box

        if box.id not in drawn.faulty_boxes:
            files[box.id] = draw_box(drawn, box, printer).values()
    digests = Digests()
    return {name: list(map(digests.of, frames)) for name, frames in files.items()}


def _taking_out(old: Holdings, new: Holdings, earlier: DrawnGame | None = None) -> list[str]:
    notes: list[str] = []
    for card, count in beyond(old, new).items():
        if card not in new:
            why = msg("it is no longer in the game")
        elif new[card].look != old[card].look:
            why = msg("it has changed")
        else:
            why = msg("its count went from {old} to {new}", old=old[card].count, new=new[card].count)
        name = _known_as(earlier, card) if earlier else card
        notes.append(msg("Take out {n} × {card}: {why}.", n=count, card=name, why=why))
    return notes


def _known_as(drawn: DrawnGame, card: str) -> str:
    """An old card's id, with what a person would know it by."""
    with suppress(CardgenError):
        name = in_language(name_of(drawn.materials.cards[card]), drawn.materials.language)
        if isinstance(name, str) and name.strip() not in ("", card):
            return f"{card} ({' '.join(drawn.plain(name).split())[:60]})"
    return card
