"""Finds cards by what they show, however it is typed."""

import unicodedata
from collections.abc import Iterable, Iterator

from cardgen.editor.faces import Faces
from cardgen.editor.wording import plain
from cardgen.load.ids import name_of
from cardgen.model.frame import Frame, Group, Item, Text
from cardgen.model.game import Card, Game
from cardgen.model.values import Translated

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_FOLDS = {**_HIRAGANA, ord("−"): ord("-"), ord(" "): None}


def folded(text: str) -> str:
    """Without differences of width, case, spacing, or hiragana and katakana."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_FOLDS)


def words_of(card: Card, faces: Faces) -> str:
    """Its id and name, the text on its faces, and each field that they show, but for colours, in every language."""
    game = faces.materials.game
    parts = [card.id, *_texts(name_of(card), game)]
    if shown := faces.shown.get(card.id):
        parts.append("".join(_runs(face for face in (shown.front, shown.back) if face)))
    for read in faces.reads(card.id):
        if read.kind == "card" and read.name == card.id:
            parts += [text for text in _texts(card.fields.get(read.field), game) if not text.startswith("#")]
    return folded("\n".join(parts))


def _texts(value: object, game: Game) -> list[str]:
    languages = value.by_language if isinstance(value, Translated) else game.languages[:1]
    return [plain(value, game, language) for language in languages]


def _runs(items: Iterable[Item]) -> Iterator[str]:
    """An element's runs join up, so that a word is found across a line's end."""
    for item in items:
        if isinstance(item, Text):
            yield item.string
        elif isinstance(item, Frame | Group):
            yield from _runs(item.items)
            if isinstance(item, Group) and item.origin:
                yield "\n"
