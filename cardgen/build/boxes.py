"""A fold-up box for each pack of a class set."""

import math
from collections.abc import Mapping
from dataclasses import replace

from cardgen.build.box_art import BoxArt, fitted
from cardgen.build.cards import PrintRun
from cardgen.build.deck import Deck
from cardgen.impose.carton import Blank, Carton, Nest, blanks, nest
from cardgen.impose.plan import scaled
from cardgen.impose.slug import ruler
from cardgen.model import limits
from cardgen.model.diagnostics import WrongCall
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Page, Shape
from cardgen.model.geometry import Matrix, hatching, move, polyline, rectangle, turn
from cardgen.model.printer import Printer
from cardgen.model.script import own_language
from cardgen.model.units import PAPERS, Box, Size
from cardgen.text.label import label
from cardgen.text.note import note
from cardgen.text.setting import Style

THICKNESS = 0.3
CLEARANCE = 2.0
_SHALLOWEST = 7.0
_CAPTION = Size(130, 24)
_CUT = Shape((), None, BLACK, 0.3, join="round")
_FOLD = Shape((), None, BLACK, 0.15, dash=(1.6, 1.2))
_WORDS = {
    "en": {
        "cut": "Cut",
        "fold": "Score, and fold away from you",
        "glue": "Glue",
        "ruler": "50 mm at 100%",
        "one": "Glue the side flap inside the far wall, to make a tube.",
        "two": "Each box has two pieces with the same number. "
        "Glue each side flap inside the other piece, to make a tube.",
        "close": " Fold in the small flaps, and glue the base's flap inside the back. The lid tucks in.",
        "fits": "Box {:g}×{:g}×{:g} mm, for {cards} cards {each:g} mm thick{pairs}, with {spare:g} mm to spare.",
        "pairs": " ({} of them glued pairs, {:g} mm)",
    },
    "ja": {
        "cut": "切る",
        "fold": "すじをつけて山折り",
        "glue": "のりしろ",
        "ruler": "100% で 50 mm",
        "one": "横ののりしろを反対側の内側にはって、筒にします。",
        "two": "同じ番号の2枚で1箱です。横ののりしろをたがいの内側にはって、筒にします。",
        "close": "小さな耳を折りこみ、底ののりしろを背の内側にはります。ふたは差しこみます。",
        "fits": "箱は {:g}×{:g}×{:g} mm。"
        "厚さ {each:g} mm のカード{cards}枚{pairs}に、{spare:g} mm のゆとりを見ています。",
        "pairs": "（うち{}枚は、はり合わせて {:g} mm）",
    },
}


def box_pages(deck: Deck, counts: Mapping[str, int], packs: int, run: PrintRun, *, master: bool = False) -> list[Page]:
    """`run` is the packs as laid out, since that decides which cards are two layers thick.

    A `master` is one pack's box, with its rings left empty for the pack's mark.
    """
    words, printer = _WORDS[own_language(deck.materials.language)], run.printer
    size = scaled(deck.game.deck_of(deck.materials.cards[next(iter(counts))]).size, run.scale)
    carton, assumed = _carton(size, sum(counts.values()), run.loose_sides // packs, printer, words)
    if not (plan := _plan(carton, printer)):
        raise _too_large(carton, printer)
    pieces, sheet = plan
    limits.PAGES.check(math.ceil(packs * len(pieces) / len(sheet.places)))
    art = BoxArt(deck, counts)
    with deck.recording(deck.game.places["title"]):
        drawn = [_drawn(blank, art, words["glue"]) for blank in pieces]
    text = f"{words['one' if len(pieces) == 1 else 'two']}{words['close']}\n{assumed}"
    caption = Group((_caption(text, words, min(sheet.measure, 200)),), sheet.caption)
    copies: list[tuple[Item, ...]] = [
        (frame, *(Group(tuple(art.number(None if master else number, ring)), at) for at, ring in rings))
        for number in range(1, packs + 1)
        for frame, rings in drawn
    ]
    batches = (copies[start : start + len(sheet.places)] for start in range(0, len(copies), len(sheet.places)))
    return [Page(Frame(printer.size, [caption, *map(Group, batch, sheet.places)])) for batch in batches]


def _carton(card: Size, cards: int, pairs: int, printer: Printer, words: Mapping[str, str]) -> tuple[Carton, str]:
    """The box, and a sentence that says what its depth assumes."""
    each = THICKNESS * (2 if printer.sides == "fold" else 1)
    depth = max(round((cards + pairs) * each + CLEARANCE, 1), _SHALLOWEST)
    carton = Carton(round(card.width + CLEARANCE, 2), round(card.height + CLEARANCE, 2), depth)
    glued = words["pairs"].format(pairs, 2 * each) if pairs else ""
    return carton, words["fits"].format(*carton, cards=cards, each=each, pairs=glued, spare=CLEARANCE)


def _cell(pieces: list[Blank]) -> Size:
    return Size(max(blank.box.width for blank in pieces), max(blank.box.height for blank in pieces))


def _plan(carton: Carton, printer: Printer) -> tuple[list[Blank], Nest] | None:
    area = Box(0, 0, *printer.size).grown(-printer.margin - _CUT.width / 2)
    for count in 1, 2:
        if sheet := nest(_cell(pieces := blanks(carton, count)), area, _CAPTION):
            return pieces, sheet
    return None


def _too_large(carton: Carton, printer: Printer) -> WrongCall:
    papers = [name for name, size in PAPERS.items() if 2 * printer.margin < min(size)]
    ways = [name for name in sorted(papers, key=PAPERS.__getitem__) if _plan(carton, replace(printer, paper=name))]
    cell, edges = _cell(blanks(carton, 2)), 2 * printer.margin + 1
    least = (
        f"{math.ceil(max(cell.width, _CAPTION.width) + edges)}x{math.ceil(cell.height + _CAPTION.height + 3 + edges)}mm"
    )
    box = "{:g}×{:g}×{:g} mm".format(*carton)
    message = (
        f"a {box} box does not fit on {printer.paper_name} paper with a {printer.margin:g} mm margin, even in halves"
    )
    return WrongCall("boxes", message, f"use --paper {(ways or [least])[0]}, or leave out --boxes")


def _drawn(blank: Blank, art: BoxArt, glue: str) -> tuple[Frame, list[tuple[Matrix, Box]]]:
    """What every pack's piece shares, and where each number goes."""
    corner = move(-blank.box.x, -blank.box.y)
    items: list[Item] = []
    rings = []
    for name, box in blank.panels:
        # Lettering runs down the sides, and the lid reads from the front of the closed box.
        angle = {"side": 90, "seam": 90, "lid": 180}.get(name, 0)
        size = box.size.turned() if angle == 90 else box.size
        at = move(-size.width / 2, -size.height / 2).then(turn(angle)).then(move(*box.centre)).then(corner)
        if name in ("seam", "glue"):
            drawing = _hatched(Box(0, 0, *size).grown(-1), glue)
        else:
            drawing, ring = art.panel(name, size)
            rings.append((at, ring))
        items.append(Group(tuple(drawing), at))
    lines = Group((_FOLD._replace(path=blank.folds), _CUT._replace(path=blank.cut)), corner)
    return Frame(blank.box.size, [*items, lines]), rings


def _hatched(box: Box, word: str = "") -> list[Item]:
    lines = Shape(hatching(box, 2), None, BLACK, 0.08)
    items: list[Item] = [Group((lines,), clip=rectangle(box))]
    if word:
        text = label(word, 8)
        clearing = Box(box.centre[0] - text.size.width / 2 - 1.5, box.y - 0.1, text.size.width + 3, box.height + 0.2)
        items += [Shape(rectangle(clearing), WHITE), fitted(text, box)]
    return items


def _caption(text: str, words: Mapping[str, str], measure: float) -> Frame:
    items: list[Item] = []
    x, stroke = 0.0, polyline((0, 1.5), (7, 1.5))
    samples: tuple[list[Item], ...]
    samples = [_CUT._replace(path=stroke)], [_FOLD._replace(path=stroke)], _hatched(Box(0, 0, 7, 3))
    for sample, name in zip(samples, ("cut", "fold", "glue"), strict=True):
        word = label(words[name], 8, bold=True)
        items += [Group(tuple(sample), move(x, 1)), Group(word.items, move(x + 8.5, 1.1))]
        x += word.size.width + 13
    items += note(text, Box(0, 5.8, measure, 14), Style(8, line_height=1.4, wrap="anywhere"))
    items.append(Group((ruler(50, words["ruler"]),), move(0, _CAPTION.height - 3)))
    return Frame(Size(measure, _CAPTION.height), items)
