"""The requests that show a game: its cards, those that are sought, its pages and their pictures."""

import time
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cardgen.check.counts import check_rules
from cardgen.editor.drawn_edition import DrawnEdition, Faces, boxes_of
from cardgen.editor.faults import faults_json, marked_faults
from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.workspace import Requests, Workspace
from cardgen.load.ids import name_of
from cardgen.model.frame import Frame, Group, Item, Text
from cardgen.model.game import Card, Component, Game
from cardgen.model.outline import corners, is_shaped
from cardgen.model.units import BLEED, SAFE
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg, msgc
from cardgen.text.glossary import in_print

_PER_PAGE = 120
# About as many as a window shows, for when the page cannot yet say which those are.
_FIRST_SEEN = 15
_MOST_TAGS = 60
_MOST_NAME = 80
# Seconds. Nothing else is answered meanwhile.
_SLICE = 0.05
_FOLDS = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)} | {ord("−"): ord("-"), ord(" "): None}
_PANELS = {
    "front": msgc("panel", "Front"),
    "back": msgc("panel", "Back"),
    "side": msgc("panel", "Side"),
    "top": msgc("panel", "Top"),
    "bottom": msgc("panel", "Bottom"),
}


def cards(workspace: Workspace, asked: PageRequest) -> Json:
    """One page of the cards that match. Those in `sight` are drawn first, and each call with `work` does more."""
    editions = [drawn := workspace.edition(asked)]
    reading, game = drawn.reading, drawn.reading.game
    if game and drawn.edition.lang != game.languages[0]:
        # `build` prints the game's first language, so its faults must show whichever is being viewed.
        editions.append(workspace.edition(asked, replace(drawn.edition, lang=game.languages[0])))
    matching, first, on_show = _matching(editions, asked)
    sight = [name for name in asked.texts("sight") if name in on_show] or list(on_show)[:_FIRST_SEEN]
    if asked.ticked("work"):
        _work(editions, sight, list(on_show))
    else:
        for name in sight:
            # The page can show the first change while the next is drawn.
            if drawn.draw([name]):
                break
    if asked.text("find") or asked.ticked("faulty"):
        # Drawing may have changed which cards match.
        matching, first, on_show = _matching(editions, asked)
    faults, end = marked_faults(editions), first + _PER_PAGE
    errors = sum(fault.found.severity == "error" for fault in faults)
    used = {card.deck for card in reading.cards.values()}
    progress = {"done": sum(each.position for each in editions), "total": len(editions) * len(reading.cards)}
    return {
        "cards": [card_json(workspace, drawn, card) for card in on_show.values()],
        "panels": _panels(workspace, drawn, asked) if end >= len(matching) else [],
        "page": first // _PER_PAGE,
        "per_page": _PER_PAGE,
        "before": matching[first - 1].id if first else None,
        "after": matching[end].id if end < len(matching) else None,
        "kinds": len(matching),
        "copies": sum(card.count for card in matching),
        "decks": [deck_json(deck) for deck in (game.decks if game else ()) if deck.id in used or deck.shape == "box"],
        "tags": tags_of(reading.cards.values())[:_MOST_TAGS],
        "faults": faults_json(faults, on_show),
        "found": {"errors": errors, "warnings": len(faults) - errors},
        "stale": reading.stale,
        "needs": _needs(workspace, drawn, game) if game and asked.ticked("needs") else [],
        "pending": None if all(each.finished for each in editions) else {"doing": msg("Checking…"), **progress},
        "urgent": bool(drawn.undrawn(sight)),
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
    game, shown = drawn.faces.materials.game, drawn.faces.shown.get(card.id)
    held = drawn.held[card.id] = [workspace.thumbnails.of(face, BLEED) for face in (shown.frames if shown else ())]
    return {
        "id": card.id,
        "name": plain(name_of(card), game, drawn.edition.lang or "")[:_MOST_NAME],
        "count": card.count,
        "deck": deck_json(game.deck_of(card)),
        "front": held[0].name if held else None,
        "back": held[1].name if len(held) > 1 else None,
        "stale": bool(drawn.reading.failure or card.id in drawn.reading.lost or (shown and shown.stale)),
    }


def deck_json(deck: Component) -> Json:
    piece: Json = {"id": deck.id, "shape": deck.shape, "size": deck.size, "bleed": BLEED, "safe": SAFE}
    if is_shaped(deck.shape):
        for line, grown in ("cut", 0), ("inner", -SAFE):
            piece[line] = [(round(x, 2), round(y, 2)) for x, y in corners(deck.shape, deck.size, grown)]
    return piece


def pages_json(workspace: Workspace, drawn: DrawnEdition, slot: tuple[str, ...], frames: Iterable[Frame]) -> list[Json]:
    """The edition keeps their pictures until others take the same `slot`."""
    held = drawn.held[slot] = [workspace.thumbnails.of(frame) for frame in frames]
    return [{"thumbnail": thumbnail.name, "size": thumbnail.size} for thumbnail in held]


def plain(value: object, game: Game, language: str) -> str:
    """A game's own text without markup, in this language where it has that."""
    if isinstance(value, Translated):
        value = value.by_language.get(language) or next(iter(value.by_language.values()), "")
    if not isinstance(value, str | int | float):
        return ""
    return in_print(value, game, language)


def tags_of(all_cards: Iterable[Card]) -> list[str]:
    return list(dict.fromkeys(tag for card in all_cards for tag in card.tags))


def _panels(workspace: Workspace, drawn: DrawnEdition, asked: PageRequest) -> list[Json]:
    """The boxes' panels, in the form of cards. They follow the last card, unless some cards are being sought."""
    panels, is_seeking = [], asked.text("tag") or asked.text("find") or asked.ticked("faulty")
    for box in boxes_of(drawn.reading.game):
        if is_seeking or asked.text("deck") not in ("", box.id) or box.id not in drawn.boxes:
            continue
        frames, stale = drawn.boxes[box.id]
        held = drawn.held["box", box.id] = [workspace.thumbnails.of(frame, BLEED) for frame in frames.values()]
        for (name, frame), thumbnail in zip(frames.items(), held, strict=True):
            about = {"id": f"{box.id}/{name}", "name": _PANELS.get(name, name), "count": 0}
            pictures = {"front": thumbnail.name, "back": None, "stale": stale or bool(drawn.reading.failure)}
            panels.append(about | pictures | {"deck": deck_json(box) | {"size": frame.size}})
    return panels


def _needs(workspace: Workspace, drawn: DrawnEdition, game: Game) -> list[Json]:
    needs = []
    for need in check_rules(game, Report()):
        card = drawn.reading.cards.get(need.cards)
        drawn.draw([need.cards])
        needs.append(need.as_json() | {"card": card and card_json(workspace, drawn, card)})
    return needs


def _work(editions: list[DrawnEdition], sight: list[str], on_show: list[str]) -> None:
    """While any card in sight is left, it does no other."""
    end, is_urgent = time.monotonic() + _SLICE, bool(editions[0].undrawn(sight))
    for drawn in editions[:1] if is_urgent else editions:
        for name in drawn.undrawn(sight if is_urgent else on_show):
            drawn.draw([name])
            if time.monotonic() > end:
                return
    for drawn in editions:
        while not (is_urgent or drawn.finished) and time.monotonic() < end:
            drawn.step()


def _matching(editions: list[DrawnEdition], asked: PageRequest) -> tuple[list[Card], int, dict[str, Card]]:
    """All that match, where the page starts among them, and its own. A tag or a deck that has gone filters nothing."""
    reading, faces, deck = editions[0].reading, editions[0].faces, asked.text("deck")
    found = list(reading.cards.values())
    if tag := asked.text("tag"):
        found = [card for card in found if tag in card.tags] or found
    if deck and deck in {card.deck for card in reading.cards.values()} | {box.id for box in boxes_of(reading.game)}:
        found = [card for card in found if card.deck == deck]
    if asked.ticked("faulty"):
        faulty = {name for fault in marked_faults(editions) for name in fault.cards}
        found = [card for card in found if card.id in faulty]
    if faces and (sought := _folded(asked.text("find"))):
        found = [card for card in found if sought in _folded(_words_of(card, faces))]
    first = min(asked.whole("page", 0, 999_999), max(len(found) - 1, 0) // _PER_PAGE) * _PER_PAGE
    return found, first, {card.id: card for card in found[first : first + _PER_PAGE]}


def _folded(text: str) -> str:
    """Without differences of width, case, spacing, or hiragana and katakana."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_FOLDS)


def _words_of(card: Card, faces: Faces) -> str:
    """Its id and name, the text on its faces, and each field that they show, but for colours, in every language."""
    game, shown = faces.materials.game, faces.shown.get(card.id)
    texts = [card.id, "".join(_runs(shown.frames if shown else ()))]
    fields = [card.fields.get(read.field) for read in faces.reads(card.id) if read[:2] == ("card", card.id)]
    for value in name_of(card), *(each for each in fields if not str(each).startswith("#")):
        languages = value.by_language if isinstance(value, Translated) else game.languages[:1]
        texts += [plain(value, game, language) for language in languages]
    return "\n".join(texts)


def _runs(items: Iterable[Item]) -> Iterator[str]:
    """An element's runs join up, so that a word is found across a line's end."""
    for item in items:
        if isinstance(item, Text):
            yield item.string
        elif isinstance(item, Frame | Group):
            yield from _runs(item.items)
            if isinstance(item, Group) and item.origin:
                yield "\n"


REQUESTS: Requests = {"cards": cards, "files": files, "picture": picture}
