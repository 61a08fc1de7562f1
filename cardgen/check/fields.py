"""Fields that were typed and that nothing reads, where that is unlikely to be meant."""

import re
from collections.abc import Iterable, Mapping

from cardgen.load.ids import naming_field
from cardgen.model.game import Card, Game, loosely
from cardgen.runtime.diagnostics import Report, abridged
from cardgen.runtime.ledger import Read
from cardgen.runtime.messages import msg

_OWN_KEYS = ("id", "count", "tags", "two_sided", "deck")
_COUNT_WORD = (
    r"count|cop(y|ies)|qty|^cnt$|quant|amount|how.?many|number.?of|^num$|anzahl|cantidad|枚|個数|数量|部数|^数$"
)
_REMARK = r"note|memo|comment|remark|artist|todo|備考|メモ"
_MOST_COPIES = 100


def check_fields(game: Game, reads: Iterable[Read], report: Report) -> None:
    """`reads` is everything that the faces and documents looked at, found or not."""
    wanted: dict[str, list[str]] = {}
    for read in reads:
        if read.kind == "card":
            wanted.setdefault(read.name, []).append(read.field)
    anywhere = {reference.field for reference in game.references}.union(*wanted.values())
    if "" in anywhere:
        return  # A template goes through all of a card's fields.
    told = {found.place for found in report.diagnostics}
    slipped = {found.place for found in report.diagnostics if found.code == "unknown-key"}
    # The loader tells of a column once, at its first cell.
    named = (
        {name for card in game.cards for name, place in card.places.items() if place in slipped} if slipped else set()
    )
    slips: dict[tuple[str, frozenset[str]], str] = {}
    for card in game.cards:
        if not card.count:
            continue
        read_here = set(wanted.get(card.id, ()))
        typed = [name for name, value in card.fields.items() if name not in _OWN_KEYS and value != ""]
        unread = [name for name in typed if name not in anywhere]
        for name in unread:
            place = card.places.get(name, card.place)
            if name in named or place in told:
                continue
            lacking = frozenset(field for field in read_here if card.fields.get(field, "") == "")
            if (name, lacking) not in slips:
                slips[name, lacking] = _nearest(name, lacking)
            meant = slips[name, lacking]
            if "name" in lacking and "id" in read_here and _gives_id(card, name):
                meant = "name"
            if meant:
                message = msg("nothing reads '{name}', and the template looks for '{meant}'", name=name, meant=meant)
                report.warn("unused-field", message, msg("rename it to '{meant}'", meant=meant), place, card.id)
                named.add(name)
            elif _looks_like_count(card, name):
                message = msg("nothing reads '{name}', so one copy of each card prints", name=name)
                report.warn("unused-field", message, msg("if it is the number of copies, rename it to `count`"), place)
                named.add(name)
        if unread and len(unread) == len(typed) and not named.issuperset(unread):
            _warn_if_silent(card, unread, read_here, report)
            named.update(unread)


def _nearest(name: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    by_spelling: Mapping[str, str] = {_plain(choice): choice for choice in sorted(choices)}
    near = get_close_matches(_plain(name), by_spelling, n=1, cutoff=0.74)
    # `cost2` is another field than `cost1`, and no slip.
    if not near or re.findall(r"\d+", near[0]) != re.findall(r"\d+", _plain(name)):
        return ""
    return by_spelling[near[0]]


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name[:100].casefold())


def _gives_id(card: Card, name: str) -> bool:
    """Then a template that prints the id for want of a name prints this field, misspelt."""
    return "id" not in card.places and name == naming_field(card.places)


def _looks_like_count(card: Card, name: str) -> bool:
    value = card.fields[name]
    if "count" in card.places or not isinstance(value, int) or not 1 < value <= _MOST_COPIES:
        return False
    return re.search(_COUNT_WORD, name.casefold()) is not None


def _warn_if_silent(card: Card, unread: list[str], read: set[str], report: Report) -> None:
    """None of the card's own fields prints. A name is of use to exports, unless the template wanted something else."""
    unread = [name for name in unread if not re.search(_REMARK, name.casefold())]
    wants_other = "id" not in read and any(field not in card.fields for field in read)
    if not unread or (unread == ["name"] and not wants_other):
        return
    message = msg("none of what this card says is printed: nothing reads {fields}", fields=abridged(unread, 6))
    hint = msg('print a field with "{{ card.{name} }}" in its template, or rename it to what the template reads')
    spelling = loosely(unread[0]) if card.aliases else unread[0]
    report.warn("unused-field", message, hint.given(name=spelling), card.places.get(unread[0], card.place), card.id)
