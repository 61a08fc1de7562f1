"""The requests that show a game: its cards, its pages and their pictures."""

import time
from collections.abc import Iterable
from dataclasses import replace

from cardgen.check.counts import check_rules
from cardgen.editor.drawn_edition import DrawnEdition, boxes_of
from cardgen.editor.faults import faults_json, marked_faults
from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.search import folded, words_of
from cardgen.editor.wording import plain
from cardgen.editor.workspace import Requests, Workspace
from cardgen.load.ids import name_of
from cardgen.model.frame import Frame
from cardgen.model.game import Card, Component
from cardgen.model.outline import corners, is_shaped
from cardgen.model.units import BLEED, SAFE, Size
from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg, msgc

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


def cards(workspace: Workspace, asked: PageRequest) -> Json:
    """One page of the cards that match. Those in `sight` are drawn first, and each call with `work` does more."""
    drawn = workspace.edition(asked)
    other = _first_language(workspace, asked, drawn)
    editions = [drawn, other] if other else [drawn]
    matching = _matching(drawn, other, asked)
    page, on_show = _page(matching, asked)
    names = dict.fromkeys(card.id for card in on_show)
    sight = [name for name in asked.texts("sight") if name in names] or list(names)[:_FIRST_SEEN]
    if not asked.ticked("work"):
        drawn.draw_first_change(sight)
    elif _waiting(drawn, sight):
        _draw_some([drawn], sight, time.monotonic() + _SLICE)
    else:
        _work(editions, list(names))
    if asked.text("find") or asked.ticked("faulty"):
        # Drawing may have changed which cards match.
        matching = _matching(drawn, other, asked)
        page, on_show = _page(matching, asked)
        names = dict.fromkeys(card.id for card in on_show)
    faults = marked_faults(drawn, other)
    errors = sum(fault.found.severity == "error" for fault in faults)
    first, end = page * PER_PAGE, (page + 1) * PER_PAGE
    return {
        "cards": [card_json(workspace, drawn, card) for card in on_show],
        "panels": _panels(workspace, drawn, asked) if end >= len(matching) else [],
        "page": page,
        "per_page": PER_PAGE,
        "before": matching[first - 1].id if page else None,
        "after": matching[end].id if end < len(matching) else None,
        "kinds": len(matching),
        "copies": sum(card.count for card in matching),
        "decks": [deck_json(deck) for deck in [*drawn.reading.decks.values(), *boxes_of(drawn.reading.game)]],
        "tags": _tags(drawn.reading.cards.values())[:_MOST_TAGS],
        "faults": faults_json(faults, names),
        "found": {"errors": errors, "warnings": len(faults) - errors},
        "stale": drawn.reading.stale,
        "needs": _needs(workspace, drawn) if asked.ticked("needs") else [],
        "pending": _pending(editions),
        "urgent": _waiting(drawn, sight),
    }


def files(workspace: Workspace, asked: PageRequest) -> Json:
    """What `build` would write."""
    drawn = workspace.edition(asked)
    while not drawn.finished:
        drawn.step()
    listed = [
        {"name": name, "stale": stale, "pages": pages_json(workspace, drawn, ("file", name), [p.frame for p in pages])}
        for name, (pages, stale) in drawn.files.items()
    ]
    return {"files": listed}


def picture(workspace: Workspace, asked: PageRequest) -> Reply:
    pixels = asked.whole("pixels", 1, 999_999_999)
    asked.stop_if_wrong()
    png = workspace.thumbnails.png(asked.text("thumbnail"), pixels, press=asked.ticked("press"))
    return Reply({"name": "picture.png", "type": "image/png"}, png)


def card_json(workspace: Workspace, drawn: DrawnEdition, card: Card) -> Json:
    assert drawn.faces
    shown = drawn.faces.shown.get(card.id)
    thumbnails = [workspace.thumbnails.of(face, BLEED) for face in (shown.front, shown.back) if face] if shown else []
    drawn.held[card.id] = thumbnails
    return {
        "id": card.id,
        "name": plain(name_of(card), drawn.faces.materials.game, drawn.edition.lang or "")[:_MOST_NAME],
        "count": card.count,
        "deck": deck_json(drawn.reading.decks[card.deck]),
        "front": thumbnails[0].name if thumbnails else None,
        "back": thumbnails[1].name if len(thumbnails) > 1 else None,
        "stale": bool(drawn.reading.failure or (shown and shown.stale)),
    }


def pages_json(workspace: Workspace, drawn: DrawnEdition, slot: tuple[str, ...], frames: Iterable[Frame]) -> list[Json]:
    """The edition keeps their pictures until others take the same `slot`."""
    thumbnails = [workspace.thumbnails.of(frame) for frame in frames]
    drawn.held[slot] = thumbnails
    return [{"thumbnail": thumbnail.name, "size": thumbnail.size} for thumbnail in thumbnails]


def _panels(workspace: Workspace, drawn: DrawnEdition, asked: PageRequest) -> list[Json]:
    """The boxes' panels, in the form of cards. They follow the last card, unless some cards are being sought."""
    if asked.text("tag") or asked.text("find") or asked.ticked("faulty"):
        return []
    panels = []
    for box in boxes_of(drawn.reading.game):
        if asked.text("deck") not in ("", box.id) or box.id not in drawn.boxes:
            continue
        shown = drawn.boxes[box.id]
        thumbnails = [workspace.thumbnails.of(frame, BLEED) for frame in shown.panels.values()]
        drawn.held["box", box.id] = thumbnails
        for (name, frame), thumbnail in zip(shown.panels.items(), thumbnails, strict=True):
            about = {"id": f"{box.id}/{name}", "name": _PANELS.get(name, name), "count": 0}
            pictures = {"front": thumbnail.name, "back": None, "stale": shown.stale or bool(drawn.reading.failure)}
            panels.append(about | pictures | {"deck": _piece_json(box.id, box.shape, frame.size)})
    return panels


def _first_language(workspace: Workspace, asked: PageRequest, drawn: DrawnEdition) -> DrawnEdition | None:
    """`build` prints the game's first language, so its faults must show whichever is being viewed."""
    game = drawn.reading.game
    if game is None or drawn.edition.lang == game.languages[0]:
        return None
    return workspace.edition(asked, replace(drawn.edition, lang=game.languages[0]))


def _work(editions: list[DrawnEdition], on_show: list[str]) -> None:
    end = time.monotonic() + _SLICE
    _draw_some(editions, on_show, end)
    for drawn in editions:
        while not drawn.finished and time.monotonic() < end:
            drawn.step()


def _draw_some(editions: list[DrawnEdition], names: list[str], end: float) -> None:
    for drawn in editions:
        for name in names:
            if _waiting(drawn, [name]):
                drawn.draw([name])
                if time.monotonic() > end:
                    return


def _waiting(drawn: DrawnEdition, names: list[str]) -> bool:
    return drawn.faces is not None and not drawn.faces.drawn.issuperset(names)


def _pending(editions: list[DrawnEdition]) -> Json | None:
    if all(drawn.finished for drawn in editions):
        return None
    done = sum(drawn.progress[0] for drawn in editions)
    return {"doing": msg("Checking…"), "done": done, "total": sum(drawn.progress[1] for drawn in editions)}


def _matching(drawn: DrawnEdition, other: DrawnEdition | None, asked: PageRequest) -> list[Card]:
    """A tag or a deck that a save has removed no longer filters."""
    found = list(drawn.reading.cards.values())
    if tag := asked.text("tag"):
        found = [card for card in found if tag in card.tags] or found
    deck = asked.text("deck")
    if deck in drawn.reading.decks or deck in [box.id for box in boxes_of(drawn.reading.game)]:
        found = [card for card in found if card.deck == deck]
    if asked.ticked("faulty"):
        faulty = {name for fault in marked_faults(drawn, other) for name in fault.cards}
        found = [card for card in found if card.id in faulty]
    sought = folded(asked.text("find"))
    if sought and drawn.faces:
        found = [card for card in found if sought in words_of(card, drawn.faces)]
    return found


def _page(matching: list[Card], asked: PageRequest) -> tuple[int, list[Card]]:
    last = max(len(matching) - 1, 0) // PER_PAGE
    page = min(asked.whole("page", 0, 999_999), last)
    return page, matching[page * PER_PAGE : (page + 1) * PER_PAGE]


def _tags(all_cards: Iterable[Card]) -> list[str]:
    return list(dict.fromkeys(tag for card in all_cards for tag in card.tags))


def deck_json(deck: Component) -> Json:
    return _piece_json(deck.id, deck.shape, deck.size)


def _piece_json(name: str, shape: str, size: Size) -> Json:
    piece: Json = {"id": name, "shape": shape, "size": size, "bleed": BLEED, "safe": SAFE}
    if is_shaped(shape):
        for line, grown in ("cut", 0), ("inner", -SAFE):
            piece[line] = [(round(x, 2), round(y, 2)) for x, y in corners(shape, size, grown)]
    return piece


def _needs(workspace: Workspace, drawn: DrawnEdition) -> list[Json]:
    """While a slip hides a card, the table is the last one that had them all."""
    reading = drawn.reading
    game = reading.whole if reading.lost else reading.game
    needs = []
    for need in check_rules(game, Report()) if game else ():
        card = reading.cards.get(need.cards)
        drawn.draw([need.cards])
        needs.append(need.as_json() | {"card": card and card_json(workspace, drawn, card)})
    return needs


REQUESTS: Requests = {"cards": cards, "files": files, "picture": picture}
