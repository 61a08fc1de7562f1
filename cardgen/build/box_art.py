"""What is printed on a box's panels."""

from collections.abc import Mapping

from cardgen.build.deck import Deck
from cardgen.document.look import look_of
from cardgen.layout.faces import loose_spot
from cardgen.layout.images import small_card
from cardgen.layout.lettering import draw_text
from cardgen.model.diagnostics import Fault
from cardgen.model.frame import BLACK, Frame, Group, Item, Shape
from cardgen.model.geometry import centre_on, ellipse, move, polyline, rectangle
from cardgen.model.script import has_japanese, own_language
from cardgen.model.units import PT, Box, Size
from cardgen.template.keys import ELEMENTS
from cardgen.text.label import label
from cardgen.text.markup import as_markup, escape, unmarked

_WORDS = {
    "en": {"pack": "Pack", "contents": "Contents", "cards": "{} card(s)", "count": "× {}", "rest": "Others"},
    "ja": {"pack": "セット", "contents": "なかみ", "cards": "ぜんぶで {}まい", "count": "{}まい", "rest": "そのほか"},
}
_MOST_ROWS = 5


def fitted(frame: Frame, box: Box) -> Item:
    """Centred, and shrunk if it must be."""
    scale = min(1, box.width / frame.size.width, box.height / frame.size.height)
    return Group(frame.items, centre_on(frame.size, *box.centre, scale))


def _misread_when_turned(number: int) -> bool:
    """Upside down, 6 is 9 and 18 is 81. But 8 is still 8, and 01 is no pack's number."""
    digits = str(number)
    turned = digits[::-1].translate(str.maketrans("69", "96"))
    return set(digits) <= set("01689") and turned != digits and turned[0] != "0"


class BoxArt:
    """Each panel is drawn in its own coordinates, and comes with the place for the pack's number."""

    def __init__(self, deck: Deck, counts: Mapping[str, int]) -> None:
        self.deck, self.counts, self.materials = deck, counts, deck.materials
        self.look = look_of(deck.materials, 10)
        self.words = _WORDS[own_language(deck.materials.language)]
        self.title = self._markup(deck.game.title)
        self.total = self.words["cards"].format(total := sum(counts.values())).replace("(s)", "s" * (total > 1))

    def panel(self, name: str, size: Size) -> tuple[list[Item], Box]:
        if name not in ("front", "back"):
            return self._strip(size)
        # The faces are designed 60 wide or deep, and scaled to the box.
        scale = min(size) / 60
        items, ring = (self._front if name == "front" else self._back)(size.width / scale, size.height / scale, scale)
        return [Group(tuple(items), move(0, 0, scale))], move(0, 0, scale).box(ring)

    def number(self, number: int | None, ring: Box) -> list[Item]:
        edge = Shape(ellipse(ring), None, self.look.accent, 0.2 + ring.height / 60)
        if number is None:
            return [edge]
        digits = label(str(number), ring.height * 0.66 / PT, bold=True)
        room = ring.grown(-0.14 * ring.height)
        if not _misread_when_turned(number):
            return [edge, fitted(digits, room)]
        (x, y), across = ring.centre, ring.height
        bar = polyline((x - 0.17 * across, y + 0.33 * across), (x + 0.17 * across, y + 0.33 * across))
        above = room._replace(y=room.y - 0.03 * across, height=room.height - 0.08 * across)
        return [edge, fitted(digits, above), Shape(bar, None, BLACK, 0.055 * across, "round")]

    def _front(self, width: float, height: float, scale: float) -> tuple[list[Item], Box]:
        head, across = 0.24 * height, min(36, 0.36 * height)
        ring = Box((width - across) / 2, (9 + head + height - 8 - across) / 2 + 1.5, across, across)
        left, right, low = 3, width - 3, height - 3
        # The border is open at the top, where the thumb notch is.
        border = polyline((width / 2 - 11, 3), (left, 3), (left, low), (right, low), (right, 3), (width / 2 + 11, 3))
        return [
            Shape(border, None, self.look.accent, 0.5, "round", "round"),
            *self._text(self.title, Box(6, 7, width - 12, head), 15, scale, heading=True),
            *self._text(self.words["pack"], Box(6, ring.y - 4.2, width - 12, 3.4), 8, scale),
            *self._text(self.total, Box(6, height - 8.8, width - 12, 4.5), 9, scale),
        ], ring

    def _back(self, width: float, height: float, scale: float) -> tuple[list[Item], Box]:
        heading = f"{self.words['contents']}\n{self.total}"
        items = [
            Shape(rectangle(Box(0, 0, width, height).grown(-3)), None, self.look.accent, 0.5, join="round"),
            *self._text(heading, Box(6, 5.5, width - 23, 9), 9, scale, heading=True, align="left"),
        ]
        rows = self._contents()
        pitch = min((height - 20.5) / len(rows), 32)
        for index, (name, ids) in enumerate(rows):
            row = Box(6, 16.5 + index * pitch, width - 12, pitch)
            if pitch > 22:
                line, room = row._replace(y=row.y + 1, height=7), Box(row.x, row.y + 8.5, row.width, pitch - 12)
            else:
                room = Box(row.x, row.y + 1.2, 19 if name else row.width - 14, pitch - 2.4)
                line = row._replace(x=row.x + 20.5, width=row.width - 20.5)
            count = self.words["count"].format(sum(self.counts[card] for card in ids))
            items += [
                Shape(polyline((row.x, row.y), (row.right, row.y)), None, self.look.accent, 0.15),
                *self._samples(ids, room, scale),
                *self._text(name, line._replace(width=line.width - 12.5), 8, scale, align="left"),
                *self._text(count, line._replace(x=line.right - 12, width=12), 8.5, scale, align="right"),
            ]
        return items, Box(width - 15, 5.5, 9, 9)

    def _strip(self, size: Size) -> tuple[list[Item], Box]:
        across = min(size.height * 0.75, size.width * 0.3)
        ring = Box(size.width - across - 4, (size.height - across) / 2, across, across)
        room = Box(4, size.height * 0.12, ring.x - 6, size.height * 0.76)
        return self._text(self.title, room, 11, 1, heading=True, align="left"), ring

    def _contents(self) -> list[tuple[str, list[str]]]:
        """Cards by their first tag, or singly if they have none. `values.tag_names` may name the tags."""
        groups: dict[tuple[str, str], list[str]] = {}
        for card in map(self.materials.cards.__getitem__, self.counts):
            groups.setdefault((card.tags[0], "") if card.tags else ("", card.id), []).append(card.id)
        names = self.deck.game.values.get("tag_names")
        rows = []
        for (tag, card_id), ids in groups.items():
            given = (names if tag else self.materials.cards[card_id].fields) or {}
            if name := isinstance(given, Mapping) and given.get(tag or "name"):
                rows.append((self._markup(name), ids))
            else:
                # An English tag means nothing to a Japanese child, and the pictures say more.
                shown = self.materials.language != "ja" or has_japanese(tag + card_id)
                rows.append((escape((tag + card_id).capitalize()) * shown, ids))
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = [(self.words["rest"], [card for _, ids in rows[_MOST_ROWS - 1 :] for card in ids])]
        return rows

    def _samples(self, ids: list[str], room: Box, scale: float) -> list[Item]:
        card = self.deck.game.card_size
        zoom = min(room.height / card.height, (11.5 if room.width > 40 else 9) / card.width)
        pitch = card.width * zoom + 0.6
        faces = list(dict.fromkeys(self.deck.pieces[name].front for name in ids))
        count = min(len(faces), int((room.width + 0.6) / pitch))
        top = room.centre[1] - card.height * zoom / 2
        small = (
            small_card(faces[n * len(faces) // count], card.width * zoom * scale, self.look.mono) for n in range(count)
        )
        return [Group((face,), move(room.x + n * pitch, top, zoom)) for n, face in enumerate(small)]

    def _markup(self, value: object) -> str:
        return as_markup(str(self.materials.translator.value(value, self.deck.game.places["title"])))

    def _text(
        self, markup: str, box: Box, size: float, scale: float, *, heading: bool = False, align: str = "center"
    ) -> list[Item]:
        look = self.look
        font, colour = (look.heading_font, look.accent) if heading else (look.font, BLACK)
        spec = {"text": markup, "markup": True, "box": box, "size": size, "min_size": size * 0.55, "font": font}
        spec |= {"bold": heading, "color": colour, "align": align, "valign": "middle", "line_height": 1.25}
        spot = loose_spot(self.materials, move(0, 0, scale).box(box))._replace(matrix=move(0, 0, scale))
        try:
            return draw_text({name: key.default for name, key in ELEMENTS["text"].items()} | spec, spot)
        except Fault as fault:
            if fault.diagnostics[0].code != "overflow":
                raise
            return [fitted(label(unmarked(markup), size, self.materials.fonts, colour=colour), box)]
