"""The requests that change a template's elements. Each answers with those to choose next."""

import math
import re
from collections.abc import Sequence

from cardgen.editor.edit import Edit
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.model.units import Size
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices import bindings, elements, fields
from cardgen.splices.entries import FieldText
from cardgen.splices.keys import key_slots, with_key
from cardgen.splices.looks import bring_icons
from cardgen.splices.merging import Clash
from cardgen.splices.new_elements import with_new
from cardgen.splices.parts import Route, YamlText, unspliceable
from cardgen.splices.source_file import SourceFile
from cardgen.splices.yaml_splices import lines_of


def add_element(workspace: Workspace, asked: PageRequest) -> Json:
    """It may go `into` a row or a column."""
    edit = Edit(workspace, asked)
    file = edit.changes.file(f"templates/{edit.template.name}.yaml")
    stack: Route = ()
    if name := asked.text("into"):
        chosen, route = edit.find(name)
        if elements.is_stacked(chosen.yaml.root, [*route, "elements", 0]):
            file, stack = chosen, tuple(route)
    source, route = with_new(file.yaml, asked.text("kind"), edit.game.deck_of(edit.card).size, edit.language, stack)
    bring_icons(edit.changes, lines_of(source, route))
    return _made(edit, msg("add an element"), file, source, [route])


def shift(workspace: Workspace, asked: PageRequest) -> Json:
    """`moves` has what to add to each element's x, y, width and height."""
    edit, resized = Edit(workspace, asked), False
    try:
        moves = {str(name): [float(length) for length in by] for name, by in asked.arguments["moves"].items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        raise unspliceable() from None
    for name, by in moves.items():
        if len(by) != 4 or not all(map(math.isfinite, by)):
            raise unspliceable()
        file, route = edit.find(name)
        edit.changes.write(file.name, elements.shifted(file.yaml, route, by))
        edit.identities.stay(edit.changes.file(file.name))
        resized = resized or any(by[2:])
    return edit.made(msg("resize an element") if resized else msg("move an element"))


def fit_layout(workspace: Workspace, asked: PageRequest) -> Json:
    """The templates of the card's deck were laid out for a `width` and a `height`. Shared ones stay."""
    edit = Edit(workspace, asked)
    old = Size(asked.length("width", 1, 10_000), asked.length("height", 1, 10_000))
    asked.stop_if_wrong()
    new = edit.game.deck_of(edit.card).size
    users: dict[str, set[str]] = {}
    for card in edit.game.cards:
        for side in filter(None, (card.front, card.back)):
            users.setdefault(f"templates/{side.name}.yaml", set()).add(card.deck)
    for name, decks in users.items():
        if decks == {edit.card.deck}:
            edit.changes.write(name, elements.fitted(edit.changes.file(name).yaml, old, new))
            edit.identities.stay(edit.changes.file(name))
    return edit.made(msg("fit the layout to the card"))


def remove_elements(workspace: Workspace, asked: PageRequest) -> Json:
    edit, file, routes = _chosen(workspace, asked)
    return _made(edit, msg("remove an element"), file, elements.removed(file.yaml, routes), [])


def copy_elements(workspace: Workspace, asked: PageRequest) -> Json:
    edit, file, routes = _chosen(workspace, asked)
    source, copies = file.yaml, []
    for route in sorted(routes, reverse=True):
        source, copy = elements.copied(source, route)
        earlier = sum(other[:-1] == route[:-1] and other < route for other in routes)
        copies.append((*copy[:-1], int(copy[-1]) + earlier))
    return _made(edit, msg("copy an element"), file, source, copies)


def reorder_element(workspace: Workspace, asked: PageRequest) -> Json:
    """It goes `by` so many places towards the top, among those that it lies beside."""
    edit, file, (route, *_) = _chosen(workspace, asked)
    by = asked.arguments.get("by")
    source, moved = elements.reordered(file.yaml, route, int(route[-1]) + (by if isinstance(by, int) else 0))
    return _made(edit, msg("reorder an element"), file, source, [moved])


def group_elements(workspace: Workspace, asked: PageRequest) -> Json:
    edit, file, routes = _chosen(workspace, asked)
    source, group = elements.grouped(file.yaml, routes)
    return _made(edit, msg("group elements"), file, source, [group])


def ungroup_element(workspace: Workspace, asked: PageRequest) -> Json:
    edit, file, (route, *_) = _chosen(workspace, asked)
    return _made(edit, msg("ungroup elements"), file, *elements.ungrouped(file.yaml, route))


def bind(workspace: Workspace, asked: PageRequest) -> Json:
    """The element's `key` takes its value from a `field`, which may be `new`."""
    edit, file, (route, *_) = _chosen(workspace, asked)
    field = asked.text("field")
    if asked.ticked("new") and field not in fields.own_fields(edit.game.cards):
        field = fields.checked_name(field, edit.game)

    def is_picture(src: str) -> bool:
        with recording():
            return "/" in src or bool(edit.materials.pictures.find(src))

    source = bindings.bound(file.yaml, route, asked.text("key"), field, edit.peers, is_picture)
    if "icons/{{" in lines_of(source, route):
        names = {name for card in edit.peers for name in re.findall(r"\w+", str(card.fields.get(field, "")))}
        bring_icons(edit.changes, " ".join(f"icons/{name}" for name in names))
    return _made(edit, msg("change {name}", name=asked.text("key")), file, source, None) | {"field": field}


def show_when(workspace: Workspace, asked: PageRequest) -> Json:
    """With no `field`, it is always shown. Two conditions are not merged, since that could say what neither meant."""
    edit = Edit(workspace, asked, any_card=True)
    file, route = edit.find(asked.text("node"))
    condition = bindings.Condition(*map(asked.text, ("field", "test", "text")))
    text = bindings.condition_text(condition, edit.peers) if condition.field else ""
    table = elements.keys_of(file.yaml.root, route)
    now = next((slot.text for slot in key_slots(file.yaml.root.at(route), table) if slot.field == "if"), "")
    if now not in (asked.text("was"), text) and asked.text("prefer") != "mine":
        raise Clash(file.name, text, now)
    source = with_key(file.yaml, route, table, FieldText("if", "", text))
    return _made(edit, msg("change when an element shows"), file, source, None) | {"was": text}


def _chosen(workspace: Workspace, asked: PageRequest) -> tuple[Edit, SourceFile, list[tuple[str | int, ...]]]:
    """An element that lies in another of them goes with that."""
    edit = Edit(workspace, asked)
    found = [edit.find(name) for name in asked.texts("elements")]
    if len({file.name for file, _ in found}) > 1:
        raise Fault("edit", msg("these elements are in different templates"), msg("choose those of one at a time"))
    routes = [tuple(route) for _, route in found if route and isinstance(route[-1], int)]
    if not routes:
        raise unspliceable()
    outermost = [one for one in routes if not any(one[: len(other)] == other != one for other in routes)]
    return edit, found[0][0], list(dict.fromkeys(outermost))


def _made(edit: Edit, words: str, file: SourceFile, source: YamlText, chosen: Sequence[Route] | None) -> Json:
    """With no `chosen`, every element has stayed in its place."""
    edit.changes.write(file.name, source)
    answer, file = edit.made(words), edit.changes.file(file.name)
    if chosen is None:
        edit.identities.stay(file)
        return answer
    return answer | {"elements": [edit.identities.name(file, route) for route in chosen]}


EDITS: Requests = {
    "add-element": add_element,
    "shift": shift,
    "fit-layout": fit_layout,
    "remove-elements": remove_elements,
    "copy-elements": copy_elements,
    "reorder-element": reorder_element,
    "group-elements": group_elements,
    "ungroup-element": ungroup_element,
    "bind": bind,
    "show-when": show_when,
}
