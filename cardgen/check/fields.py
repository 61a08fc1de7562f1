"""Fields that are typed and never read, or read and never typed, where that is unlikely to be meant."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, zip_longest

from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load.ids import naming_field
from cardgen.model.frame import SIDES, Drawing, Side
from cardgen.model.game import Card, Game, loosely
from cardgen.runtime.codes import waives
from cardgen.runtime.diagnostics import Diagnostic, Place, Report, abridged
from cardgen.runtime.ledger import Read
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element

_OWN_KEYS = ("id", "count", "tags", "two_sided", "deck")
_COUNT_WORD = (
    r"(?<!dis)count(?!er)|cop(y|ies)|qty|^cnt$|quant|amount|how.?many|(number|no).{0,2}of|^num$|duplicat"
    r"|in.?(deck|box)|^cards$|anzahl|cantidad|枚|個数|数量|部数|^数$"
)
_REMARK = r"note|memo|comment|remark|artist|todo|備考|メモ"
_MOST_COPIES = 100
_RENAME = msg("rename it to '{meant}'")
_Drawings = Mapping[tuple[str, Side], Drawing]


def check_fields(materials: Materials, drawings: _Drawings, reads: Iterable[Read], report: Report) -> None:
    """`reads` is what everything but the faces looked at, found or not."""
    game, drawn = materials.game, {name for name, _ in drawings}
    wanted: dict[str, set[str]] = {}
    _gather(chain(reads, *(drawing.reads for drawing in drawings.values())), wanted)
    found = list(_unread(game, drawings, wanted, report))
    if found and (rest := [card for card in game.cards if card.count and card.id not in drawn]):
        # A card that this job leaves out may be the one that reads it.
        faces = (draw_face(materials, card, side) for card in rest for side in SIDES)
        _gather((read for face in faces if face for read in face.reads), wanted)
        found = list(_unread(game, drawings, wanted, report))
    report.add(found or _never_typed(materials, drawings, wanted))


def _gather(reads: Iterable[Read], wanted: dict[str, set[str]]) -> None:
    for kind, card_id, field in reads:
        if kind == "card":
            wanted.setdefault(card_id, set()).add(field)


def _unread(game: Game, drawings: _Drawings, wanted: Mapping[str, set[str]], report: Report) -> Iterator[Diagnostic]:
    used = {reference.field for reference in game.references}.union(_OWN_KEYS, *wanted.values())
    # With "", a template goes through all of a card's fields.
    if "" in used or all(used.issuperset(card.fields) for card in game.cards):
        return
    typed_at_all = {name for card in game.cards for name, value in card.fields.items() if value != ""}
    # The loader tells of a column once, at its first cell.
    told = {found.place for found in report.diagnostics}
    named = {name for card in game.cards for name, place in card.places.items() if place in told} if told else set()
    slip_for = cache(lambda name, lacking: _slip_for(name, lacking) or _like(name, lacking - typed_at_all))
    for card in game.cards:
        typed = [name for name, value in card.fields.items() if name not in _OWN_KEYS and value != ""]
        unread = [name for name in typed if name not in used]
        if named.issuperset(unread) or (card.id, "front") not in drawings:
            continue
        read = wanted.get(card.id, set())
        lacking = frozenset(field for field in read if card.fields.get(field, "") == "")
        for name in unread:
            # A template that prints the id for want of a name prints the field that gave the id, misspelt.
            is_name = (
                "name" in lacking and "id" in read and "id" not in card.places and name == naming_field(card.places)
            )
            if name not in named and (
                found := _misnamed(game, card, name, "name" if is_name else slip_for(name, lacking))
            ):
                named.add(name)
                yield found
        if unread == typed and not named.issuperset(unread):
            reads = chain(*(drawings[card.id, side].reads for side in SIDES if (card.id, side) in drawings))
            yield from _silent(card, unread, read, any(one.kind == "picture" for one in reads))
            named.update(unread)


def _misnamed(game: Game, card: Card, name: str, meant: str) -> Diagnostic | None:
    """`meant` is a field that the template looks for in vain, if this one's name is a slip for it."""
    value, place = card.fields[name], card.places.get(name, card.place)
    if meant:
        message = msg("nothing reads '{name}', and the template looks for '{meant}'", name=name, meant=meant)
        return Diagnostic("unused-field", message, _RENAME.given(meant=meant), place, "warning", card.id)
    may_count = "count" not in card.places and isinstance(value, int) and 1 < value <= _MOST_COPIES
    if may_count and (re.search(_COUNT_WORD, name.casefold()) or _slip_for(name, ["count"])):
        message = msg("nothing reads '{name}', so one copy of each card prints", name=name)
        hint = msg("if it is the number of copies, rename it to `count`")
        return Diagnostic("unused-field", message, hint, place, "warning")
    if (side := _slip_for(name, SIDES)) and f"{value}.yaml" in game.project.names("templates"):
        message = msg("nothing reads '{name}', and its value is the name of a template", name=name)
        return Diagnostic("unused-field", message, _RENAME.given(meant=side), place, "warning")
    return None


def _silent(card: Card, unread: list[str], read: set[str], has_art: bool) -> Iterator[Diagnostic]:
    """None of the card's own fields prints. That is sure to be wrong only where the template looked for others.

    A card that `has_art` may have its words in the picture.
    """
    unread = [name for name in unread if not re.search(_REMARK, name.casefold())]
    wants_other = any(field not in card.fields for field in read)
    if not unread or (unread == ["name"] and ("id" in read or not wants_other)) or (has_art and not wants_other):
        return
    message = msg("none of what this card says is printed: nothing reads {fields}", fields=abridged(unread, 6))
    hint = msg('print a field with "{{ card.{name} }}" in its template, or rename it to what the template reads')
    hint = hint.given(name=loosely(unread[0]) if card.aliases else unread[0])
    place = card.places.get(unread[0], card.place)
    yield Diagnostic("unused-field" if wants_other else "unprinted", message, hint, place, "warning", card.id)


def _never_typed(materials: Materials, drawings: _Drawings, wanted: Mapping[str, set[str]]) -> Iterator[Diagnostic]:
    """A `default` or an `if` takes such a field for empty, on every card."""
    typed = set().union(*(card.fields for card in materials.game.cards))
    for field in sorted(set().union(*wanted.values()).difference(typed, SIDES)):
        if not (meant := _slip_for(field, typed.difference(_OWN_KEYS))):
            continue
        read = (key for key, drawing in drawings.items() if Read("card", key[0], field) in drawing.reads)
        if (key := next(read, None)) and (reader := _reader(materials, drawings[key], field)):
            message = msg("no card has the field '{field}'", field=field)
            found = Diagnostic("unused-field", message, msg("did you mean '{name}'?", name=meant), reader, "warning")
            yield materials.cards[key[0]].blamed(found)


def _reader(materials: Materials, drawing: Drawing, field: str) -> Place | None:
    """The line of the game's own template that names a field, unless its element allows that."""
    for read in drawing.reads:
        found = re.fullmatch(r"templates/(.+)\.ya?ml", read.name)
        if read.kind != "file" or not found or not materials.game.project.has_file(read.name):
            continue
        lines = materials.game.project.read(read.name).decode(errors="replace").splitlines()
        for number, line in enumerate(lines, 1):
            if re.search(rf"""[.'"]{re.escape(field)}\b""", line, re.IGNORECASE):
                place = Place(read.name, number)
                return None if _allows(materials.templates.get(found[1], place), number) else place
    return None


def _allows(element: Element, line: int) -> bool:
    before = [child for child in element.children if child.place.line <= line]
    return waives(element.fixed["allow"], "unused-field") or (bool(before) and _allows(before[-1], line))


def _slip_for(name: str, choices: Iterable[str]) -> str:
    """The choice that differs by one letter added, dropped or changed, or by two that have swapped."""
    word = _plain(name)
    for choice in sorted(choices):
        other = _plain(choice)
        # `cost2` and `cost_b` are other fields than `cost` and `cost_a`, and short words are all alike.
        if other != word and (min(len(word), len(other)) < 4 or _stem(name) == _stem(choice)):
            continue
        same = next((at for at, pair in enumerate(zip_longest(word, other)) if pair[0] != pair[1]), 0)
        one, two = word[same:], other[same:]
        # People get the first letter right: `fame` is no slip for `name`.
        is_one_off = same and (one[1:] in (two, two[1:]) or one == two[1:])
        if one == two or is_one_off or one[1::-1] + one[2:] == two:
            return choice
    return ""


def _like(name: str, choices: Iterable[str]) -> str:
    """Where one field is never read and another is never typed, less likeness is enough."""
    from difflib import get_close_matches

    by_spelling = {_plain(choice): choice for choice in sorted(choices) if _plain(choice)[:1] == _plain(name)[:1]}
    near = get_close_matches(_plain(name), by_spelling, n=1, cutoff=0.74)
    if not near or re.findall(r"\d+", near[0]) != re.findall(r"\d+", _plain(name)):
        return ""
    return by_spelling[near[0]]


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name[:100].casefold())


def _stem(name: str) -> str:
    return _plain(re.sub(r"\d|(?:[\s_-].|[A-Z])$", "", name))
