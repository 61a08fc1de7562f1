"""A box's panels, each drawn by a template and checked as a card's face is."""

from collections.abc import Mapping
from typing import NamedTuple

from cardgen.check.faces import check_panel
from cardgen.document.look import look_of
from cardgen.impose.carton import Carton, notch_box, panel_sizes
from cardgen.jobs.documents import markup_of
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.layout.faces import draw_panel
from cardgen.load.ids import name_of
from cardgen.model.colours import as_hex
from cardgen.model.frame import Frame
from cardgen.model.game import Card, Named
from cardgen.model.units import Size
from cardgen.runtime.ledger import current, note
from cardgen.runtime.messages import msgc, worded
from cardgen.runtime.script import has_japanese
from cardgen.text.markup import escape

PLAIN_TEMPLATE = "class/box"
_NUMBER_TEMPLATE = "class/box-number"
_MOST_KINDS = 5


class _Kind(NamedTuple):
    """One line of a box's list of contents. `name` is markup."""

    name: str
    cards: list[Card]


def misread_when_turned(number: int) -> bool:
    """Upside down, 6 is 9 and 18 is 81. But 8 is still 8, and 01 is no pack's number."""
    digits = str(number)
    turned = digits[::-1].translate(str.maketrans("69", "96"))
    return set(digits) <= set("01689") and turned != digits and turned[0] != "0"


class Panels:
    """The panels of a box that holds `counts` cards, by name. Their faults go to the game's report."""

    def __init__(self, drawn: DrawnGame, carton: Carton, counts: Mapping[str, int], *, numbered: bool) -> None:
        self._drawn = drawn
        self._notch = notch_box(carton)
        self._sizes = panel_sizes(carton)
        with drawn.recording(drawn.game.places["title"]):
            self._box = {**carton._asdict(), **_described(drawn, counts), "numbered": numbered}

    def art(self, template: Named) -> dict[str, Frame]:
        return {name: self._panel(template, name, size, {}, checked=True) for name, size in self._sizes.items()}

    def number(self, number: int | None) -> dict[str, Frame]:
        """What goes over the art of one pack's box."""
        template = Named(_NUMBER_TEMPLATE, self._drawn.game.places["title"])
        own = {"number": number or "", "underlined": bool(number and misread_when_turned(number))}
        return {name: self._panel(template, name, size, own, checked=False) for name, size in self._sizes.items()}

    def _panel(self, template: Named, name: str, size: Size, own: Mapping[str, object], *, checked: bool) -> Frame:
        materials = self._drawn.materials
        with self._drawn.recording(template.place):
            drawing = draw_panel(materials, template, size, {"panel": name, "box": self._box, **own})
            found = list(drawing.diagnostics)
            if checked and not drawing.failed:
                found += check_panel(materials, template, drawing.frame, self._notch if name == "front" else None)
            # A narrow panel lies between two folds, and has no room for a margin.
            if name not in ("front", "back"):
                found = [each for each in found if each.code != "safe-zone"]
            note(found)
            current().reads.extend(drawing.reads)
        return drawing.frame


def _described(drawn: DrawnGame, counts: Mapping[str, int]) -> dict[str, object]:
    """What a template sees as `box`, beside its measures."""
    language = drawn.materials.language
    look = look_of(drawn.materials, 10)
    total = sum(counts.values())
    in_all = msgc("box", "{n} card", n=total) if total == 1 else msgc("box", "{n} cards", n=total)
    words = {"pack": msgc("box", "Pack"), "contents": msgc("box", "Contents"), "total": in_all}
    contents = []
    for name, cards in _kinds(drawn, counts):
        count = sum(counts[card.id] for card in cards)
        size = drawn.game.deck_of(cards[0]).size
        looks: dict[Frame, str] = {}
        for card in cards:
            looks.setdefault(drawn.pieces[card.id].front, card.id)
        times = worded(msgc("box", "× {n}", n=count), language)
        kind = {"name": name, "count": count, "times": times, "cards": list(looks.values())}
        contents.append({**kind, "aspect": size.width / size.height})
    return {
        "title": markup_of(drawn, drawn.game.title),
        "total": total,
        "contents": contents,
        "words": {key: worded(message, language) for key, message in words.items()},
        "accent": as_hex(look.accent),
        "font": look.font,
        "heading_font": look.heading_font,
    }


def _kinds(drawn: DrawnGame, counts: Mapping[str, int]) -> list[_Kind]:
    """Cards by their first tag, or singly if they have none."""
    groups: dict[tuple[str, str], list[Card]] = {}
    for card_id in counts:
        card = drawn.materials.cards[card_id]
        key = ("tag", card.tags[0]) if card.tags else ("card", card.id)
        groups.setdefault(key, []).append(card)
    named, rest = list(groups.values()), []
    if len(named) > _MOST_KINDS:
        named, rest = named[: _MOST_KINDS - 1], named[_MOST_KINDS - 1 :]
    kinds = [_Kind(_name(drawn, cards[0]), cards) for cards in named]
    if rest:
        others = worded(msgc("box", "Others"), drawn.materials.language)
        kinds.append(_Kind(others, [card for cards in rest for card in cards]))
    return kinds


def _name(drawn: DrawnGame, card: Card) -> str:
    """Of a card's kind. `values.tag_names` may name the tags."""
    word, given = card.id, name_of(card)
    if card.tags:
        names = drawn.game.values.get("tag_names")
        word = card.tags[0]
        given = names.get(word) if isinstance(names, Mapping) else None
    if given and not isinstance(given, Exception):
        return markup_of(drawn, given)
    # An English tag means nothing to a Japanese child, and the pictures say more.
    if drawn.materials.language == "ja" and not has_japanese(word):
        return ""
    return escape(word.capitalize())
