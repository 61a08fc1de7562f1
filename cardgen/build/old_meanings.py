"""Each thing that format 2 reads differently, and the edit that keeps its format 1 meaning."""

import json
import re
from collections.abc import Iterator, Sequence

from cardgen.build.splicing import Text
from cardgen.load.columns import COUNT_WORDS
from cardgen.load.nodes import Node
from cardgen.model.diagnostics import Place
from cardgen.model.game import Game, loosely
from cardgen.model.messages import msg
from cardgen.text.markup import TAG

_NEW_MARKUP = re.compile(r"[*<]|^ *([-•・]|[0-9]{1,2}[.)])")
_IN_A_DOCUMENT = re.compile(
    # Jinja, code, an escaped sign and bold are matched only to be passed over.
    r"\{[{%#](?s:.*?)[}%#]\}|`[^`\n]*`|\\.|\*\*|__"
    r"|\*(?P<starred>[^\s*](?:[^*\n]*[^\s*\\])?)\*(?!\*)"
    r"|(?<!\w)_(?P<lined>[^\s_](?:[^_\n]*[^\s_\\])?)_(?!\w)"
    rf"|(?!<br)(?={TAG})(?P<tag><)"
)


def keep_columns(top: Text, game: Game) -> None:
    """A column such as Qty is the count in format 2, unless it is mapped to a field."""
    root = top.tree()
    assert isinstance(root.value, dict)
    decks = root.value["decks"].value if "decks" in root.value else [root]
    for component, deck in zip(game.decks, decks, strict=False):
        cards = game.cards_of(component)
        if (
            not isinstance(deck, Node)
            or not isinstance(deck.value, dict)
            or any("count" in card.places for card in cards)
        ):
            continue
        columns = {field for card in cards for field, place in card.places.items() if place.column}
        if words := sorted(column for column in columns if loosely(column) in COUNT_WORDS):
            _map_columns(top, deck.value["cards"], words)


def _map_columns(top: Text, cards: Node, words: Sequence[str]) -> None:
    quoted = [json.dumps(word, ensure_ascii=False) for word in words]
    columns = "columns: {" + ", ".join(f"{word}: {word}" for word in quoted) + "}"
    why = msg("keeps the column {column} as a field, not as the count", column=", ".join(quoted))
    if isinstance(cards.value, str):
        top.replace(cards, f"{{file: {json.dumps(cards.value, ensure_ascii=False)}, {columns}}}", why)
    elif isinstance(cards.value, dict) and "columns" not in cards.value:
        top.add_key(cards, cards.value["file"], columns, why)


def keep_text(template: Text, place: Place, printed: Sequence[str]) -> None:
    """For the text element at `place`, which `printed` these runs of words in format 1."""
    for node in _mappings(template.tree()):
        if node.place.span != place.span or not isinstance(node.value, dict):
            continue
        keys = node.value
        alignment = template.typed(keys["align"]) if "align" in keys else ""
        if "hyphenate" not in keys and ("justify" in alignment or "{" in alignment):
            template.add_key(node, keys["type"], "hyphenate: false", msg("keeps justified words whole"))
        if "markup" in keys and any(map(_NEW_MARKUP.search, printed)):
            template.replace(keys["markup"], "basic", msg("keeps * and < as plain signs, with `markup: basic`"))


def _mappings(node: Node) -> Iterator[Node]:
    if isinstance(node.value, str):
        return
    yield node
    for inner in node.value.values() if isinstance(node.value, dict) else node.value:
        yield from _mappings(inner)


def keep_stress(document: Text) -> None:
    """Markdown's *stress* was bold, and is italic in format 2. A tag printed as it was typed."""
    for found in _IN_A_DOCUMENT.finditer(document.text):
        if stressed := found["starred"] or found["lined"]:
            document.edit(*found.span(), f"**{stressed}**", msg("keeps stressed words bold"))
        elif found["tag"]:
            document.edit(*found.span(), "\\<", msg("keeps < as a plain sign"))
