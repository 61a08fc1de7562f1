"""The requests that change a template's elements. One that moves some among the others says which to choose next."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence

from cardgen.editor.edit import Edit
from cardgen.editor.page_request import Json
from cardgen.model.units import SAFE, Size
from cardgen.model.values import as_typed, figures
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices import elements, fields
from cardgen.splices.elements import held_by, is_stacked, millimetres, shifted, typed_box, typed_number, with_new
from cardgen.splices.keys import FieldText, control_for, key_slots, with_key, with_path
from cardgen.splices.looks import bring_icons
from cardgen.splices.merging import Clash
from cardgen.splices.parts import Part, Route, YamlText, unspliceable
from cardgen.splices.source_file import SourceFile
from cardgen.splices.yaml_splices import lines_of, with_copy, with_items, with_value, without

# In mm: how far a copy lies from its original.
_ASIDE = 2
# In pt: type is not fitted to less.
_LEAST_TYPE = 6


def add_element(edit: Edit) -> Json:
    """It may go `into` a row or a column."""
    into = edit.asked.text("into")
    file, stack = edit.find(into) if into else (None, ())
    if not file or not is_stacked(file.yaml.root, [*stack, "elements", 0]):
        file, stack = edit.template(edit.layout.name), ()
    source, route = with_new(
        file.yaml, edit.asked.text("kind"), edit.game.deck_of(edit.card).size, edit.language, stack
    )
    bring_icons(edit, lines_of(source, route))
    return _made(edit, msg("add an element"), file, source, [route])


def shift(edit: Edit) -> Json:
    """`moves` has what to add to each element's x, y, width and height."""
    try:
        moves = {str(name): [float(length) for length in by] for name, by in edit.asked.arguments["moves"].items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        raise unspliceable() from None
    for name, by in moves.items():
        if len(by) != 4 or not all(map(math.isfinite, by)):
            raise unspliceable()
        file, route = edit.find(name)
        edit.write_in_place(file.name, shifted(file.yaml, route, by))
    return edit.made(msg("resize an element") if any(any(by[2:]) for by in moves.values()) else msg("move an element"))


def remove_elements(edit: Edit) -> Json:
    file, routes = _chosen(edit)
    return _made(edit, msg("remove an element"), file, _without_all(file.yaml, routes), [])


def copy_elements(edit: Edit) -> Json:
    (file, routes), copies = _chosen(edit), []
    source = file.yaml
    for route in reversed(routes):
        source, copy = with_copy(source, route), _beside(route, 1)
        source = shifted(source, copy, [_ASIDE * free for free in elements.freedom(source.root, copy)[:2]] + [0, 0])
        copies.append(_beside(copy, sum(other[:-1] == route[:-1] for other in routes[: routes.index(route)])))
    return _made(edit, msg("copy an element"), file, source, copies)


def reorder_element(edit: Edit) -> Json:
    """It goes `by` so many places towards the top, among those that it lies beside."""
    file, (route, *_) = _chosen(edit)
    source, by, position = file.yaml, edit.asked.arguments.get("by"), int(route[-1])
    by = max(-position, min(by if isinstance(by, int) else 0, source.root.positions(*route[:-1])[-1] - position))
    if by:
        source = with_items(without(source, route, comments=True), _beside(route, by), [lines_of(source, route)])
    return _made(edit, msg("reorder an element"), file, source, [_beside(route, by)])


def group_elements(edit: Edit) -> Json:
    """The group takes the place of the uppermost."""
    file, routes = _chosen(edit)
    if len({tuple(route[:-1]) for route in routes}) > 1 or is_stacked(file.yaml.root, routes[0]):
        message = msg("only elements that lie loose side by side can be grouped")
        raise Fault("edit", message, msg("choose some that are at one level of the layers, and in no row or column"))
    lines = textwrap.indent("\n".join(lines_of(file.yaml, route) for route in routes), "    ")
    source = with_items(file.yaml, _beside(routes[-1], 1), [f"- type: group\n  elements:\n{lines}"])
    group = _beside(routes[-1], 1 - len(routes))
    return _made(edit, msg("group elements"), file, _without_all(source, routes), [group])


def ungroup_element(edit: Edit) -> Json:
    """Its elements stay where they are on the card."""
    file, (route, *_) = _chosen(edit)
    source, root = file.yaml, file.yaml.root
    at = [millimetres(root.find([*route, "at", axis])) for axis in (0, 1)] if root.find([*route, "at"]) else [0, 0]
    if root.at(route).inner.keys() - {"type", "name", "elements", "at"} or None in at or is_stacked(root, route):
        message = msg("this does more than hold its elements, so they would change")
        raise Fault("edit", message, msg("empty its other settings first"))
    held = list(held_by(root, route))
    for inner in held:
        source = shifted(source, inner, [at[0] or 0, at[1] or 0, 0, 0])
    if held:
        source = with_items(source, _beside(route, 1), [lines_of(source, inner) for inner in held])
    freed = [_beside(route, number) for number in range(len(held))]
    return _made(edit, msg("ungroup elements"), file, without(source, route), freed)


def bind(edit: Edit) -> Json:
    """The element's `key` takes its value from a `field`, which may be `new`."""
    file, (route, *_) = _chosen(edit)
    source, key, field = file.yaml, edit.asked.text("key"), edit.asked.text("field")
    if edit.asked.ticked("new") and field not in fields.own_fields(edit.game.cards):
        field = fields.checked_name(field, edit.game)
    control = control_for(key, elements.keys_of(source.root, route).get(key))
    jinja, values = fields.read_by_all(field, edit.peers), [card.fields.get(field, "") for card in edit.peers]
    texts = [text for value in values if (text := str(value).strip())]
    if control == "repeat":
        source = _repeated(
            source, route, jinja, in_words=not all(map(figures, texts)), is_list=list in map(type, values)
        )
    else:
        if control != "lines" and len(texts) < len(values) and not source.root.find([*route, "if"]):
            # Only text can be empty.
            source = with_path(source, [*route, "if"], fields.condition_text(fields.Condition(field), edit.peers))
            jinja = fields.as_jinja(field)
        with recording():
            is_bare = control == "picture" and not any("/" in src or edit.materials.pictures.find(src) for src in texts)
        folder = "art/" if (is_bare and texts) or (control, field) == ("picture", "id") else ""
        source = with_path(source, [*route, key], f"{folder}{{{{ {jinja} }}}}")
    if "icons/{{" in lines_of(source, route):
        bring_icons(edit, re.sub(r"\w+", r" icons/\g<0>", " ".join(texts)))
    edit.write_in_place(file.name, source)
    return edit.made(msg("change {name}", name=key)) | {"field": field}


def _repeated(source: YamlText, route: Route, jinja: str, *, in_words: bool, is_list: bool) -> YamlText:
    """By a number, it is the same each time. By words, each names an icon, or is printed."""
    root = source.root
    source = with_path(source, [*route, "repeat"], f"{jinja} | names" if in_words and not is_list else jinja)
    declared = elements.declaration_of(root, route)
    if in_words and declared and declared.content:
        item = "icons/{{ item }}" if declared.traits.picture else "{{ item }}"
        source = with_value(source, [*route, declared.content], item)
    if "step" in elements.keys_of(root, route) and not root.find([*route, "step"]):
        box = typed_box(root, route) or [0, 0, 11, 11]
        source = with_path(source, [*route, "step"], [typed_number(box[2] + 1), "0"])
    return source


def show_when(edit: Edit) -> Json:
    """With no `field`, it is always shown. Two conditions are not merged, since that could say what neither meant."""
    edit.any_card, asked = True, edit.asked
    file, route = edit.find(asked.text("node"))
    condition = fields.Condition(*map(asked.text, ("field", "test", "text")))
    text = fields.condition_text(condition, edit.peers) if condition.field else ""
    table = elements.keys_of(file.yaml.root, route)
    now = next((slot.text for slot in key_slots(file.yaml.root.at(route), table) if slot.field == "if"), "")
    if now not in (asked.text("was"), text) and asked.text("prefer") != "mine":
        raise Clash(file.name, text, now)
    edit.write_in_place(file.name, with_key(file.yaml, route, table, FieldText("if", "", text)))
    return edit.made(msg("change when an element shows")) | {"was": text}


def fit_layout(edit: Edit) -> Json:
    """The templates of the card's deck were laid out for a `width` and a `height`. Shared ones stay."""
    old = Size(edit.asked.length("width", 1, 10_000), edit.asked.length("height", 1, 10_000))
    edit.asked.stop_if_wrong()
    deck = edit.game.deck_of(edit.card)
    uses = {(side.name, card.deck == deck.id) for card in edit.game.cards for side in (card.front, card.back) if side}
    for file in [edit.template(name) for name, _ in uses if (name, False) not in uses]:
        source = file.yaml
        for route, length in _fitted(source.root, (), old, deck.size, is_local=False):
            source = with_value(source, route, typed_number(length))
        edit.write_in_place(file.name, source)
    return edit.made(msg("fit the layout to the card"))


def _fitted(root: Part, route: Route, old: Size, new: Size, *, is_local: bool) -> Iterator[tuple[Route, float]]:
    """Each length and type size, in halves. What is square stays so, the safe margin stays, and Jinja is left."""
    stretch = [(now - 2 * SAFE) / max(before - 2 * SAFE, 1) for before, now in zip(old, new, strict=True)]
    even = min(stretch)

    def placed(length: float, axis: int) -> float:
        inside = min(max(length, SAFE), old[axis] - SAFE)
        return length * stretch[axis] if is_local else length - inside + SAFE + (inside - SAFE) * stretch[axis]

    if box := typed_box(root, route):
        for axis in 0, 1:
            start, end = placed(box[axis], axis), placed(box[axis] + box[axis + 2], axis)
            if box[2] == box[3]:
                start = box[axis] * even if is_local else (start + end - box[2] * even) / 2
                end = start + box[2] * even
            yield [*route, "box", axis], round(2 * start) / 2
            yield [*route, "box", axis + 2], max((round(2 * end) - round(2 * start)) / 2, min(box[axis + 2], 0.5))
    for to_length in elements.lengths_of(root, route):
        if "box" not in to_length[-2:] and (length := millimetres(root.at(to_length))) is not None:
            yield to_length, round(2 * placed(length, int(to_length[-1]))) / 2
    for name in "size", "min_size":
        if route and (size := as_typed(root.text(*route, name))) and isinstance(size, int | float):
            yield [*route, name], max(round(2 * size * even) / 2, min(size, _LEAST_TYPE))
    for inner in held_by(root, route):
        yield from _fitted(root, inner, old, new, is_local=is_local or bool(root.find([*route, "at"])))


def _chosen(edit: Edit) -> tuple[SourceFile, list[Route]]:
    """In the order that they are typed. An element that lies in another of them goes with that."""
    found = [edit.find(name) for name in edit.asked.texts("elements")]
    if len({file.name for file, _ in found}) > 1:
        raise Fault("edit", msg("these elements are in different templates"), msg("choose those of one at a time"))
    routes = sorted({tuple(route) for _, route in found if route and isinstance(route[-1], int)})
    if not routes:
        raise unspliceable()
    return found[0][0], [one for one in routes if not any(one[: len(other)] == other != one for other in routes)]


def _beside(route: Route, by: int) -> Route:
    return *route[:-1], int(route[-1]) + by


def _without_all(source: YamlText, routes: Sequence[Route]) -> YamlText:
    for route in reversed(routes):
        source = without(source, route, comments=True)
    return source


def _made(edit: Edit, words: str, file: SourceFile, source: YamlText, chosen: Sequence[Route]) -> Json:
    edit.write(file.name, source)
    answer, file = edit.made(words), edit.file(file.name)
    return answer | {"elements": [edit.identities.name(file, route) for route in chosen]}
