"""One entry of a card list that stands for every combination of some values, such as suits × ranks."""

import itertools
import re

from cardgen.load.ids import Entries, slug
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model.values import names_in
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

KEY = "generate"
_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:\.\.|[-~〜～–])\s*(\d{1,9})\s*")


def generated(item: Node, reader: Reader, room: int) -> list[Node]:
    """The entry's other keys are shared by all its cards, and its `id` goes in front of theirs."""
    shared = dict(reader.mapping(item, msg("a card")))
    node = shared.pop(KEY)
    axes: dict[str, list[Entries]] = {}
    count, width = 1, len(shared)
    for field, values in reader.mapping(node, KEY).items():
        axes[field] = _choices(field, values, reader)
        count *= len(axes[field])
        if not count:
            break
        if count > room:
            raise limits.CARDS.fault(node.place)
        width += max(len(choice) + len(_tags(choice)) for choice in axes[field])
    if not axes or not count:
        hint = msg("list each field's values, as in `generate: {suit: [sun, moon], rank: 1..9}`")
        raise Fault("value", msg("there is nothing to generate"), hint, node.place)
    limits.TABLE_CELLS.check(count * (width + len(_tags(shared))), node.place)
    cards = []
    for combination in itertools.product(*axes.values()):
        entries = dict(shared)
        tags = _tags(shared)
        words = [str(shared["id"].value)] if "id" in shared else []
        for field, choice in zip(axes, combination, strict=True):
            entries |= choice
            tags += _tags(choice)
            words.append(_word(choice.get("id", choice[field])))
        entries["id"] = Node("-".join(words), item.place, quoted=True)
        if tags:
            entries["tags"] = Node(tags, item.place)
        cards.append(Node(entries, item.place))
    return cards


def _choices(field: str, node: Node, reader: Reader) -> list[Entries]:
    """The fields that each value gives. A value may bring others with it: `{suit: sun, colour: gold}`."""
    choices: list[Entries] = []
    for item in node.value if isinstance(node.value, list) else [node]:
        span = _RANGE.fullmatch(item.value) if isinstance(item.value, str) and not item.quoted else None
        if span:
            first, last = int(span[1]), int(span[2])
            limits.CARDS.check(len(choices) + abs(last - first), item.place)
            step = 1 if first <= last else -1
            choices += [{field: Node(str(number), item.place)} for number in range(first, last + step, step)]
        elif isinstance(item.value, str) or reader.is_translated(item):
            choices.append({field: item})
        elif isinstance(item.value, dict) and field in item.value:
            choices.append(item.value)
        else:
            message = msg("this value of `{field}` does not say what `{field}` is", field=field)
            hint = msg("write a plain value, or one with its own fields, as in `{suit: sun, colour: gold}`")
            raise Fault("value", message, hint, item.place)
    return choices


def _tags(entries: Entries) -> list[Node]:
    if "tags" not in entries:
        return []
    node = entries["tags"]
    return [Node(name, node.place, quoted=True) for name in names_in(node.data())]


def _word(node: Node) -> str:
    """A value's part of the id. One that is only a sign, such as ♠, is kept."""
    value = node.value
    if isinstance(value, dict):
        value = next((inner.value for inner in value.values()), "")
    text = value if isinstance(value, str) else ""
    if text[:1].isalnum() and text[-1:].isalnum():
        return slug(text)
    return "".join(text.split())
