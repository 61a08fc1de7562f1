"""The requests that show a game: its cards, its pages and their pictures."""

import time
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from cardgen.check.counts import check_rules
from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.faults import faults_json, marked_faults
from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.search import folded, words_of
from cardgen.editor.wording import plain
from cardgen.load.ids import name_of
from cardgen.model.frame import Frame
from cardgen.model.game import Card, Component
from cardgen.model.outline import corners, is_shaped
from cardgen.model.units import BLEED, SAFE, Size
from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg, msgc

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio

PER_PAGE = 120
# About as many as a window shows, for when the page cannot yet say which those are.
_FIRST_SEEN = 15
_MOST_TAGS = 60
_MOST_NAME = 80
# Seconds. Nothing else is answered meanwhile.
_SLICE = 0.05
_PANELS = {
    "front": msgc("panel", "Front"),
    "back": msgc("panel", "Back"),
    "side": msgc("panel", "Side"),
    "top": msgc("panel", "Top"),
    "bottom": msgc("panel", "Bottom"),
}


def cards(studio: "Studio", asked: PageRequest) -> Json:
    """One page of the cards that match. Those in `sight` are drawn first, and each call with `work` does more."""
    proof = studio.proof(asked)
    other = _first_language(studio, asked, proof)
    proofs = [proof, other] if other else [proof]
    matching = _matching(proof, other, asked)
    page, on_show = _page(matching, asked)
    names = dict.fromkeys(card.id for card in on_show)
    sight = [name for name in asked.texts("sight") if name in names] or list(names)[:_FIRST_SEEN]
    if not asked.ticked("work"):
        proof.draw_first_change(sight)
    elif _waiting(proof, sight):
        _draw_some([proof], sight, time.monotonic() + _SLICE)
    else:
        _work(proofs, list(names))
    if asked.text("find") or asked.ticked("faulty"):
        # Drawing may have changed which cards match.
        matching = _matching(proof, other, asked)
        page, on_show = _page(matching, asked)
        names = dict.fromkeys(card.id for card in on_show)
    faults = marked_faults(proof, other)
    errors = sum(fault.found.severity == "error" for fault in faults)
    first, end = page * PER_PAGE, (page + 1) * PER_PAGE
    return {
        "cards": [card_json(studio, proof, card) for card in on_show],
        "panels": _panels(studio, proof, asked) if end >= len(matching) else [],
        "page": page,
        "per_page": PER_PAGE,
        "before": matching[first - 1].id if page else None,
        "after": matching[end].id if end < len(matching) else None,
        "kinds": len(matching),
        "copies": sum(card.count for card in matching),
        "decks": [_deck_json(deck) for deck in [*proof.reading.decks.values(), *_boxes(proof)]],
        "tags": _tags(proof.reading.cards.values())[:_MOST_TAGS],
        "faults": faults_json(faults, names),
        "found": {"errors": errors, "warnings": len(faults) - errors},
        "stale": proof.reading.stale,
        "needs": _needs(studio, proof) if asked.ticked("needs") else [],
        "pending": _pending(proofs),
        "urgent": _waiting(proof, sight),
    }


def files(studio: "Studio", asked: PageRequest) -> Json:
    """What `build` would write."""
    proof = studio.proof(asked)
    while not proof.finished:
        proof.step()
    listed = [
        {"name": name, "stale": stale, "pages": pages_json(studio, proof, ("file", name), [p.frame for p in pages])}
        for name, (pages, stale) in proof.files.items()
    ]
    return {"files": listed}


def picture(studio: "Studio", asked: PageRequest) -> Reply:
    pixels = asked.whole("pixels", 1, 999_999_999)
    asked.stop_if_wrong()
    png = studio.plates.png(asked.text("plate"), pixels)
    return Reply({"name": "picture.png", "type": "image/png"}, png)


def card_json(studio: "Studio", proof: DrawnEdition, card: Card) -> Json:
    assert proof.faces
    shown = proof.faces.shown.get(card.id)
    plates = [studio.plates.of(face, BLEED) for face in (shown.front, shown.back) if face] if shown else []
    proof.plates[card.id] = plates
    return {
        "id": card.id,
        "name": plain(name_of(card), proof.faces.materials.game, proof.edition.lang or "")[:_MOST_NAME],
        "count": card.count,
        "deck": _deck_json(proof.reading.decks[card.deck]),
        "front": plates[0].name if plates else None,
        "back": plates[1].name if len(plates) > 1 else None,
        "stale": bool(proof.reading.failure or (shown and shown.stale)),
    }


def pages_json(studio: "Studio", proof: DrawnEdition, slot: tuple[str, ...], frames: Iterable[Frame]) -> list[Json]:
    """The proof keeps their pictures until others take the same `slot`."""
    plates = [studio.plates.of(frame) for frame in frames]
    proof.plates[slot] = plates
    return [{"plate": plate.name, "size": plate.size} for plate in plates]


def _boxes(proof: DrawnEdition) -> list[Component]:
    game = proof.reading.game
    return [deck for deck in game.decks if deck.shape == "box"] if game else []


def _panels(studio: "Studio", proof: DrawnEdition, asked: PageRequest) -> list[Json]:
    """The boxes' panels, in the form of cards. They follow the last card, unless some cards are being sought."""
    if asked.text("tag") or asked.text("find") or asked.ticked("faulty"):
        return []
    panels = []
    for box in _boxes(proof):
        if asked.text("deck") not in ("", box.id) or box.id not in proof.boxes:
            continue
        shown = proof.boxes[box.id]
        plates = [studio.plates.of(frame, BLEED) for frame in shown.panels.values()]
        proof.plates["box", box.id] = plates
        for (name, frame), plate in zip(shown.panels.items(), plates, strict=True):
            about = {"id": f"{box.id}/{name}", "name": _PANELS.get(name, name), "count": 0}
            pictures = {"front": plate.name, "back": None, "stale": shown.stale or bool(proof.reading.failure)}
            panels.append(about | pictures | {"deck": _piece_json(box.id, box.shape, frame.size)})
    return panels


def _first_language(studio: "Studio", asked: PageRequest, proof: DrawnEdition) -> DrawnEdition | None:
    """`build` prints the game's first language, so its faults must show whichever is being viewed."""
    game = proof.reading.game
    if game is None or proof.edition.lang == game.languages[0]:
        return None
    return studio.proof(asked, replace(proof.edition, lang=game.languages[0]))


def _work(proofs: list[DrawnEdition], on_show: list[str]) -> None:
    end = time.monotonic() + _SLICE
    _draw_some(proofs, on_show, end)
    for proof in proofs:
        while not proof.finished and time.monotonic() < end:
            proof.step()


def _draw_some(proofs: list[DrawnEdition], names: list[str], end: float) -> None:
    for proof in proofs:
        for name in names:
            if _waiting(proof, [name]):
                proof.draw([name])
                if time.monotonic() > end:
                    return


def _waiting(proof: DrawnEdition, names: list[str]) -> bool:
    return proof.faces is not None and not proof.faces.drawn.issuperset(names)


def _pending(proofs: list[DrawnEdition]) -> Json | None:
    if all(proof.finished for proof in proofs):
        return None
    done = sum(proof.progress[0] for proof in proofs)
    return {"doing": msg("Checking…"), "done": done, "total": sum(proof.progress[1] for proof in proofs)}


def _matching(proof: DrawnEdition, other: DrawnEdition | None, asked: PageRequest) -> list[Card]:
    """A tag or a deck that a save has removed no longer filters."""
    found = list(proof.reading.cards.values())
    if tag := asked.text("tag"):
        found = [card for card in found if tag in card.tags] or found
    deck = asked.text("deck")
    if deck in proof.reading.decks or deck in [box.id for box in _boxes(proof)]:
        found = [card for card in found if card.deck == deck]
    if asked.ticked("faulty"):
        faulty = {name for fault in marked_faults(proof, other) for name in fault.cards}
        found = [card for card in found if card.id in faulty]
    sought = folded(asked.text("find"))
    if sought and proof.faces:
        found = [card for card in found if sought in words_of(card, proof.faces)]
    return found


def _page(matching: list[Card], asked: PageRequest) -> tuple[int, list[Card]]:
    last = max(len(matching) - 1, 0) // PER_PAGE
    page = min(asked.whole("page", 0, 999_999), last)
    return page, matching[page * PER_PAGE : (page + 1) * PER_PAGE]


def _tags(all_cards: Iterable[Card]) -> list[str]:
    return list(dict.fromkeys(tag for card in all_cards for tag in card.tags))


def _deck_json(deck: Component) -> Json:
    return _piece_json(deck.id, deck.shape, deck.size)


@lru_cache(maxsize=64)
def _piece_json(name: str, shape: str, size: Size) -> Json:
    piece: Json = {"id": name, "shape": shape, "size": size, "bleed": BLEED, "safe": SAFE}
    if is_shaped(shape):
        for line, grown in ("cut", 0), ("inner", -SAFE):
            piece[line] = [(round(x, 2), round(y, 2)) for x, y in corners(shape, size, grown)]
    return piece


def _needs(studio: "Studio", proof: DrawnEdition) -> list[Json]:
    """While a slip hides a card, the table is the last one that had them all."""
    reading = proof.reading
    game = reading.whole if reading.lost else reading.game
    needs = []
    for need in check_rules(game, Report()) if game else ():
        card = reading.cards.get(need.cards)
        proof.draw([need.cards])
        needs.append(need.as_json() | {"card": card and card_json(studio, proof, card)})
    return needs
