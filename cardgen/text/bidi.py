"""The order of text that runs both ways, by Unicode's bidirectional algorithm. An odd level runs right to left."""

import re
from collections.abc import Sequence
from typing import Any

_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# python-bidi knows the embeddings, but not the isolates that replaced them.
_EMBEDDINGS = str.maketrans("\u2066\u2067\u2068\u2069", "\u202a\u202b\u202a\u202c")
_BRACKETS = {")": "(", "]": "[", "}": "{", "）": "（"}


def levels_of(text: str, direction: str = "auto") -> tuple[list[int], list[int]]:
    """Each character's level and its paragraph's. There are none where everything runs left to right."""
    if direction != "rtl" and (text.isascii() or not re.search(_RIGHT_TO_LEFT, text)):
        return [], []
    from bidi import algorithm

    levels: list[int] = []
    bases: list[int] = []
    # A line with no letters, such as a number, follows the text around it.
    base = algorithm.get_base_level(text)
    for line in text.translate(_EMBEDDINGS).split("\n"):
        if direction in ("ltr", "rtl"):
            base = int(direction == "rtl")
        elif any(map(str.isalpha, line)):
            base = algorithm.get_base_level(line)
        levels += [*_resolve(algorithm, line, base), base]
        bases += [base] * (len(line) + 1)
    return levels, bases


def runs_backward(text: str) -> bool:
    """Whether a paragraph starts at the right."""
    return levels_of(text)[1][:1] == [1]


def _resolve(algorithm: Any, line: str, base: int) -> list[int]:
    storage = algorithm.get_empty_storage()
    storage["base_level"], storage["base_dir"] = base, "LR"[base]
    algorithm.get_embedding_levels(line, storage)
    chars = list(storage["chars"])
    for char in chars:
        if char["type"] in ("", "B"):
            char["type"] = char["orig"] = "ON"
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    _pair_brackets(storage["chars"])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    # The algorithm drops joiners and controls, which go with the character before them.
    kept = set(map(id, storage["chars"]))
    levels = [base]
    for char in chars:
        levels.append(char["level"] if id(char) in kept else levels[-1])
    return levels[1:]


def _pair_brackets(chars: list[dict[str, Any]]) -> None:
    """Rule N0, which python-bidi lacks: both brackets of a pair face the same way."""
    strong = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
    opened: list[int] = []
    pairs = []
    for index, char in enumerate(chars):
        if char["ch"] in _BRACKETS.values() and len(opened) < 63:
            opened.append(index)
        elif opened and chars[opened[-1]]["ch"] == _BRACKETS.get(char["ch"]):
            pairs.append((opened.pop(), index))
    for first, last in sorted(pairs):
        side = "LR"[chars[first]["level"] % 2]
        inside = {strong.get(char["type"]) for char in chars[first:last]} - {None}
        if not inside:
            continue
        if side not in inside:
            earlier = (strong.get(chars[index]["type"]) for index in range(first - 1, -1, -1))
            side = next(filter(None, earlier), side)
        chars[first]["type"] = chars[last]["type"] = side


def visual_order(levels: Sequence[int]) -> list[int]:
    """The runs of one line, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or levels[order[end]] < level:
                order[start:end] = reversed(order[start:end])
                start = end + 1
    return order
