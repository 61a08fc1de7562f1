"""Each thing that format 2 reads differently, and the edit that keeps its format 1 meaning."""

import re
from collections.abc import Iterator, Sequence

from cardgen.jobs.author.revision import Revision
from cardgen.load.nodes import Node, parse_yaml
from cardgen.model.game import Card, Game, loosely
from cardgen.runtime.diagnostics import Place, Report
from cardgen.runtime.messages import msg
from cardgen.splices.parts import route_of
from cardgen.splices.yaml_splices import with_value
from cardgen.tables.vocabulary import COUNT_WORDS
from cardgen.text.markup import TAG

_NEW_MARKUP = re.compile(r"[*<]|^ *([-•・]|[0-9]{1,2}[.)])")
_IN_A_DOCUMENT = re.compile(
    # Jinja, code, an escaped sign and bold are matched only to be passed over.
    r"\{[{%#](?s:.*?)[}%#]\}|`[^`\n]*`|\\.|\*\*|__"
    r"|\*(?P<starred>[^\s*](?:[^*\n]*[^\s*\\])?)\*(?!\*)"
    r"|(?<!\w)_(?P<lined>[^\s_](?:[^_\n]*[^\s_\\])?)_(?!\w)"
    rf"|(?!<br)(?={TAG})(?P<tag><)"
)


def keep_columns(top: Revision, game: Game) -> None:
    """A column such as Qty is the count in format 2, unless it is mapped to a field."""
    root = _tree(top)
    assert isinstance(root.value, dict)
    decks = root.value["decks"].value if "decks" in root.value else [root]
    for component, deck in zip(game.decks, decks, strict=False):
        words = _count_words(game.cards_of(component))
        if words and isinstance(deck, Node) and isinstance(deck.value, dict):
            _map_columns(top, deck.value["cards"], words)


def _count_words(cards: Sequence[Card]) -> list[str]:
    """The columns that format 2 would take for these cards' count."""
    if any("count" in card.places for card in cards):
        return []
    columns = {field for card in cards for field, place in card.places.items() if place.column}
    return sorted(column for column in columns if loosely(column) in COUNT_WORDS)


def _map_columns(top: Revision, cards: Node, words: Sequence[str]) -> None:
    route = route_of(top.original.text, cards.place.span)
    columns = {word: word for word in words}
    quoted = ", ".join(f'"{word}"' for word in words)
    why = msg("keeps the column {column} as a field, not as the count", column=quoted)
    if isinstance(cards.value, str):
        top.change(with_value(top.text, route, {"file": cards.value, "columns": columns}), why)
    elif isinstance(cards.value, dict) and "columns" not in cards.value:
        top.change(with_value(top.text, [*route, "columns"], columns, after="file"), why)


def keep_text(template: Revision, place: Place, printed: Sequence[str]) -> None:
    """For the text element at `place`, which `printed` these runs of words in format 1."""
    route = route_of(template.original.text, place.span)
    keys = next(node.value for node in _mappings(_tree(template)) if node.place.span == place.span)
    assert isinstance(keys, dict)
    if "hyphenate" not in keys and "align" in keys and _may_justify(keys["align"]):
        changed = with_value(template.text, [*route, "hyphenate"], "false", after="type")
        template.change(changed, msg("keeps justified words whole"))
    if "markup" in keys and any(map(_NEW_MARKUP.search, printed)):
        changed = with_value(template.text, [*route, "markup"], "basic", after="type")
        template.change(changed, msg("keeps * and < as plain signs, with `markup: basic`"))


def _may_justify(align: Node) -> bool:
    """It may be worked out, or differ by language."""
    return not isinstance(align.value, str) or "justify" in align.value or "{" in align.value


def _tree(file: Revision) -> Node:
    return parse_yaml(file.original.text, file.original.name, Report())


def _mappings(node: Node) -> Iterator[Node]:
    if isinstance(node.value, str):
        return
    yield node
    for inner in node.value.values() if isinstance(node.value, dict) else node.value:
        yield from _mappings(inner)


def keep_stress(document: Revision) -> None:
    """Markdown's *stress* was bold, and is italic in format 2. A tag printed as it was typed."""
    # From the end, so that each change leaves the earlier offsets as they are.
    for found in reversed(list(_IN_A_DOCUMENT.finditer(document.text))):
        before, after = document.text[: found.start()], document.text[found.end() :]
        if stressed := found["starred"] or found["lined"]:
            document.change(f"{before}**{stressed}**{after}", msg("keeps stressed words bold"))
        elif found["tag"]:
            document.change(f"{before}\\<{after}", msg("keeps < as a plain sign"))
