"""Ways of writing a template that tell the checks what its author means. Each is read from an element's source."""

import re
from collections.abc import Iterator
from functools import lru_cache

from cardgen.template.elements import Element, Setting

_FIELD = r"""card\.(\w+)(?:\s*\|\s*(?:default|d)\((?:''|""|false|none)?\))?"""
_BARE_TEST = re.compile(rf"\s*(?:\{{\{{)?\s*{_FIELD}\s*(?:\}}\}})?\s*")
_INNER_TEST = re.compile(rf"\{{%-?\s*if\s+{_FIELD}\s*-?%\}}")
_STAND_IN = re.compile(rf"""\{{\{{-?\s*{_FIELD}\s+or\s+(?!['"]?0['"]?\s*\}})""")
_FALLBACK = re.compile(r"""\{\{-?\s*card\.(\w+)\s*\|\s*(?:default|d)\((?!['"]?0['"]?,)[^()]*,\s*[tT]rue\)""")
_IF_ITSELF = re.compile(r"""\{\{-?\s*card\.(\w+)\s+if\s+card\.\1\s*(?:else\s+(?!['"]?0['"]?\s*\})|-?\}\})""")
_PRINTED = re.compile(r"\{\{-?\s*card\.(\w+)\s*(?:\||-?\}\})")
_COMPARISON = re.compile(r"([\w.]+)\)?\s*[<>]=?\s*\(?([\w.]+)")


def _settings(element: Element) -> Iterator[Setting]:
    yield from (*element.control.values(), *element.names, *element.varying)
    for child in element.children:
        yield from _settings(child)


@lru_cache(maxsize=1024)
def tested_and_printed(element: Element) -> tuple[str, ...]:
    """The fields that it prints only where Jinja takes them for true, which 0 and false are not."""
    fields = []
    if "if" in element.control and (test := _BARE_TEST.fullmatch(element.control["if"].source)):
        texts = [setting.source for setting in _settings(element) if setting.name == "text"]
        if test[1] in _PRINTED.findall(" ".join(texts)):
            fields.append(test[1])
    for setting in element.varying:
        if setting.name == "text":
            for idiom in _STAND_IN, _FALLBACK, _IF_ITSELF:
                fields += idiom.findall(setting.source)
            if "else" not in setting.words:
                printed = _PRINTED.findall(setting.source)
                fields += [name for name in _INNER_TEST.findall(setting.source) if name in printed]
    return tuple(dict.fromkeys(fields))


@lru_cache(maxsize=1024)
def compared_with_turn(element: Element, turn: str) -> tuple[str, ...]:
    """What a repeat weighs each turn against, such as `card.n` in `item < card.n`."""
    own = (turn, "loop.index", "loop.index0")
    others = []
    for setting in _settings(element):
        for left, right in _COMPARISON.findall(setting.source):
            if left in own:
                others.append(right)
            elif right in own:
                others.append(left)
    return tuple(others)
