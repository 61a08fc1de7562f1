"""Fold-up boxes: a game's own, and one for each pack of a class set."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardgen.check.faces import check_panel
from cardgen.document.look import look_of
from cardgen.impose.carton import Carton, Nest, blank_of, least_room, nest
from cardgen.impose.grid import scaled
from cardgen.jobs.cards import PrintRun, file_title, on_sheets, pdf_product
from cardgen.jobs.documents import markup_of
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.layout.faces import draw_panel
from cardgen.load.ids import name_of
from cardgen.model.colours import as_hex
from cardgen.model.files import File
from cardgen.model.frame import Frame, Group, Item, Page
from cardgen.model.game import Card, Component, Named
from cardgen.model.geometry import move
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, PAPERS, Size
from cardgen.picture.path import moved
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, WrongCall
from cardgen.runtime.ledger import current, note
from cardgen.runtime.messages import msg, msgc, worded
from cardgen.runtime.options import Option
from cardgen.runtime.script import has_japanese
from cardgen.text.markup import escape

if TYPE_CHECKING:
    from cardgen.export.decks import Flat

# In mm.
_THICKNESS, _CLEARANCE, _SHALLOWEST = 0.3, 2.0, 7.0
_PLAIN_TEMPLATE, _NUMBER_TEMPLATE = "class/box", "class/box-number"
_MOST_KINDS = 5


class _Stack(NamedTuple):
    """What a box holds: so many of each card, of which `pairs` in all are two pieces glued together."""

    card: Size
    counts: Mapping[str, int]
    pairs: int
    printer: Printer

    @property
    def each(self) -> float:
        return 2 * _THICKNESS if self.printer.sides == "fold" else _THICKNESS

    @property
    def carton(self) -> Carton:
        depth = max(round((sum(self.counts.values()) + self.pairs) * self.each + _CLEARANCE, 1), _SHALLOWEST)
        return Carton(round(self.card.width + _CLEARANCE, 2), round(self.card.height + _CLEARANCE, 2), depth)


def box_pages(
    drawn: DrawnGame, counts: Mapping[str, int], packs: int, run: PrintRun, *, master: bool = False
) -> list[Page]:
    """`run` is the packs as laid out, since that decides which cards are two layers thick.

    A `master` is one pack's box, with its rings left empty for the pack's mark.
    """
    language, place = drawn.materials.language, drawn.game.places["title"]
    size = scaled(drawn.game.deck_of(drawn.materials.cards[next(iter(counts))]).size, run.scale)
    stack = _Stack(size, counts, run.loose_sides // packs, run.printer)
    sheet = nest(stack.carton, run.printer, 0, math.inf)
    if sheet is None:
        hint = msg("use {paper}, or leave out {boxes}", paper=_paper_for(stack, 0), boxes=Option("boxes", True))
        raise WrongCall("boxes", _too_large(stack), hint)
    limits.PAGES.check(math.ceil(packs * len(sheet.blanks) / len(sheet.places)))
    box = _described(drawn, stack) | {"numbered": True}
    art = _panels(drawn, stack.carton, Named(_PLAIN_TEMPLATE, place), {"box": box})
    frames = [blank.printed(art, 0, language) for blank in sheet.blanks]
    copies: list[Item] = []
    for number in range(1, packs + 1):
        names = {"box": box, "number": "" if master else number, "underlined": misread_when_turned(number)}
        marks = _panels(drawn, stack.carton, Named(_NUMBER_TEMPLATE, place), names, checked=False)
        copies += [Group((frame, blank.overprint(marks))) for frame, blank in zip(frames, sheet.blanks, strict=True)]
    drawn.report.stop_on_errors()
    halves = msgc(
        "box",
        "Each box has two pieces with the same number. Glue each side flap inside the other piece, to make a tube.",
    )
    return sheet.pages(copies, _instructions(stack, sheet, halves, language), run.printer.size, language)


def misread_when_turned(number: int) -> bool:
    """Upside down, 6 is 9 and 18 is 81. But 8 is still 8, and 01 is no pack's number."""
    digits = str(number)
    turned = digits[::-1].translate(str.maketrans("69", "96"))
    return set(digits) <= set("01689") and turned != digits and turned[0] != "0"


def draw_box(drawn: DrawnGame, box: Component, printer: Printer) -> dict[str, Frame]:
    """The panels of a game's own box, whose depth depends on how the cards are printed. Faults go to the report."""
    stack = _held(drawn, box, printer)
    if not stack.counts:
        message = msg("the box '{box}' has nothing to hold", box=box.id)
        drawn.report.error("no-cards", message, msg("give its cards a count, or remove it"), box.place)
        return {}
    names = {"box": _described(drawn, stack) | {"numbered": False}}
    return _panels(drawn, stack.carton, box.front or Named(_PLAIN_TEMPLATE, box.place), names)


def box_file(drawn: DrawnGame, box: Component, printer: Printer, copies: int = 1) -> File:
    pages = box_sheets(drawn, box, printer, copies)
    how = on_sheets(len(pages), printer, msg("one-sided, on card"))
    return pdf_product(box.id, pages, file_title(drawn, box.id), how, language=drawn.materials.language)


def box_sheets(drawn: DrawnGame, box: Component, printer: Printer, copies: int = 1) -> list[Page]:
    language, stack = drawn.materials.language, _held(drawn, box, printer)
    sheet = nest(stack.carton, printer, BLEED, copies)
    if sheet is None:
        hint = msg("use {paper}, or share the decks among several boxes", paper=_paper_for(stack, BLEED))
        raise Fault("paper", _too_large(stack), hint, box.place)
    limits.PAGES.check(math.ceil(copies * len(sheet.blanks) / len(sheet.places)))
    art = draw_box(drawn, box, printer)
    frames = [blank.printed(art, BLEED, language) for blank in sheet.blanks]
    halves = msgc("box", "The box has two pieces. Glue each side flap inside the other piece, to make a tube.")
    return sheet.pages(frames * copies, _instructions(stack, sheet, halves, language), printer.size, language)


def flat_box(drawn: DrawnGame, box: Component) -> "Flat":
    """In one piece, as a shop takes it. A shop prints both sides of one card, as the default printer does."""
    from cardgen.export.decks import Flat

    carton = _held(drawn, box, Printer()).carton
    blank = blank_of(carton)
    to_corner = move(-blank.box.x, -blank.box.y)
    art = Frame(blank.box.size, [Group(tuple(blank.art(draw_box(drawn, box, Printer()), BLEED)), to_corner)])
    return Flat(art, moved(blank.cut, to_corner), moved(blank.folds, to_corner), carton.measures)


def _held(drawn: DrawnGame, box: Component, printer: Printer) -> _Stack:
    cards = [card for card in drawn.game.cards if card.count and card.deck in box.holds]
    pairs = sum(card.count for card in cards if card.two_sided and card.back) if printer.sides == "fronts" else 0
    return _Stack(box.size, {card.id: card.count for card in cards}, pairs, printer)


def _too_large(stack: _Stack) -> str:
    message = msg("a {size} mm box does not fit on {paper} paper with a {margin:g} mm margin, even in halves")
    return message.given(size=stack.carton.measures, paper=stack.printer.paper_name, margin=stack.printer.margin)


def _paper_for(stack: _Stack, bleed: float) -> Option:
    """The smallest paper with a name that takes the box, or else a size that does."""
    edges = 2 * stack.printer.margin
    for name in sorted(PAPERS, key=PAPERS.__getitem__):
        if edges < min(PAPERS[name]) and nest(stack.carton, replace(stack.printer, paper=name), bleed, 1):
            return Option("paper", name)
    width, height = (math.ceil(side + edges + 1) for side in least_room(stack.carton, bleed))
    return Option("paper", f"{width}x{height}mm")


def _instructions(stack: _Stack, sheet: Nest, halves: str, language: str) -> str:
    """How to make it up, and what its depth assumes."""
    tube = halves if len(sheet.blanks) > 1 else msgc("box", "Glue the side flap inside the far wall, to make a tube.")
    steps = msgc("box", "{tube} Fold in the small flaps, and glue the base's flap inside the back. The lid tucks in.")
    pairs = msgc("box", " ({n} of them glued pairs, {each:g} mm)", n=stack.pairs, each=2 * stack.each)
    fits = msgc("box", "Box {size} mm, for {cards} cards {each:g} mm thick{pairs}, with {spare:g} mm to spare.")
    fits = fits.given(size=stack.carton.measures, cards=sum(stack.counts.values()), each=stack.each)
    fits = fits.given(pairs=pairs if stack.pairs else "", spare=_CLEARANCE)
    return "\n".join([worded(steps.given(tube=tube), language), worded(fits, language)])


def _panels(
    drawn: DrawnGame, carton: Carton, template: Named, names: Mapping[str, object], *, checked: bool = True
) -> dict[str, Frame]:
    """Each is drawn by the template, and checked as a card's face is. Their faults go to the game's report."""
    panels = {}
    for name, size in carton.panels.items():
        with drawn.recording(template.place):
            drawing = draw_panel(drawn.materials, template, size, {"panel": name, **names})
            found = list(drawing.diagnostics)
            if checked and not drawing.failed:
                notch = carton.notch_box if name == "front" else None
                found += check_panel(drawn.materials, template, drawing.frame, notch)
            # A narrow panel lies between two folds, and has no room for a margin.
            note([each for each in found if each.code != "safe-zone" or name in ("front", "back")])
            current().reads.extend(drawing.reads)
        panels[name] = drawing.frame
    return panels


def _described(drawn: DrawnGame, stack: _Stack) -> dict[str, object]:
    """What a template sees as `box`."""
    language, total = drawn.materials.language, sum(stack.counts.values())
    in_all = msgc("box", "{n} card", n=total) if total == 1 else msgc("box", "{n} cards", n=total)
    words = {"pack": msgc("box", "Pack"), "contents": msgc("box", "Contents"), "total": in_all}
    with drawn.recording(drawn.game.places["title"]):
        look = look_of(drawn.materials, 10)
        return stack.carton._asdict() | {
            "title": markup_of(drawn, drawn.game.title),
            "total": total,
            "contents": _contents(drawn, stack.counts),
            "words": {key: worded(message, language) for key, message in words.items()},
            "accent": as_hex(look.accent),
            "font": look.font,
            "heading_font": look.heading_font,
        }


def _contents(drawn: DrawnGame, counts: Mapping[str, int]) -> list[dict[str, object]]:
    """Cards by their first tag, or singly if they have none."""
    groups: dict[tuple[str, str], list[Card]] = {}
    for card in map(drawn.materials.cards.__getitem__, counts):
        groups.setdefault(("tag", card.tags[0]) if card.tags else ("card", card.id), []).append(card)
    named = list(groups.values())[: _MOST_KINDS - 1 if len(groups) > _MOST_KINDS else None]
    kinds = [(_name(drawn, cards[0]), cards) for cards in named]
    if rest := [card for cards in list(groups.values())[len(named) :] for card in cards]:
        kinds.append((worded(msgc("box", "Others"), drawn.materials.language), rest))
    contents: list[dict[str, object]] = []
    for name, cards in kinds:
        count, size = sum(counts[card.id] for card in cards), drawn.game.deck_of(cards[0]).size
        looks: dict[Frame, str] = {}
        for card in cards:
            looks.setdefault(drawn.pieces[card.id].front, card.id)
        times = worded(msgc("box", "× {n}", n=count), drawn.materials.language)
        aspect = size.width / size.height
        contents.append({"name": name, "count": count, "times": times, "cards": list(looks.values()), "aspect": aspect})
    return contents


def _name(drawn: DrawnGame, card: Card) -> str:
    """Of a card's kind, as markup. `values.tag_names` may name the tags."""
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
