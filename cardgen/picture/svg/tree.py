"""An SVG file as a tree of plain elements, without what editors keep in their own namespaces."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from cardgen.model.diagnostics import Fault, Place
from cardgen.model.limits import NESTING, SVG_ELEMENTS, TEXT_FILE
from cardgen.picture.faults import not_a_picture

SVG = "http://www.w3.org/2000/svg"
_KEPT = {"http://www.w3.org/1999/xlink href": "href", "http://www.w3.org/XML/1998/namespace space": "xml:space"}
_ENCODING = re.compile(rb"""<\?xml[^>]{0,80}encoding=["']([\w-]+)""")
_WITH_TEXT = {"text", "tspan", "textPath", "a", "style", "flowPara", "flowSpan", "flowDiv", "flowRoot"}
_NOT_DRAWN = {"metadata", "title", "desc", "script", "set", "animate", "animateMotion", "animateTransform"}


class Node:
    """An element. `content` holds its children and, where it counts, the text between them."""

    __slots__ = ("attributes", "content", "line", "parent", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], line: int, parent: "Node | None") -> None:
        self.tag, self.attributes, self.line, self.parent = tag, attributes, line, parent
        self.content: list[Node | str] = []

    def get(self, name: str, default: str = "") -> str:
        return self.attributes.get(name, default)

    def inherited(self, name: str) -> str:
        value = self.get(name, "inherit")
        return value if value != "inherit" else self.parent.inherited(name) if self.parent else ""

    @property
    def children(self) -> "list[Node]":
        return [part for part in self.content if isinstance(part, Node)]

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.content)

    def walk(self) -> "Iterator[Node]":
        yield self
        for child in self.children:
            yield from child.walk()

    def fault(self, message: str, hint: str) -> Fault:
        return Fault("svg", f"<{self.tag}> on line {self.line}: {message}", hint)


def parse_svg(data: bytes, name: str) -> Node:
    text = _decoded(data)
    if not text.lstrip().startswith("<"):
        raise not_a_picture()
    builder = _Builder(text.count("&"))
    try:
        builder.parser.Parse(text, True)
    except expat.ExpatError as error:
        message = f"this is not well-formed SVG: {expat.ErrorString(error.code)}"
        hint = "correct this line, or save the picture again"
        raise Fault("svg", message, hint, Place(name, error.lineno)) from None
    if [root.tag for root in builder.top.children] != ["svg"]:
        raise not_a_picture()
    root = builder.top.children[0]
    root.parent = None
    return root


def _decoded(data: bytes) -> str:
    """Expat itself knows no Shift_JIS."""
    declared = match[1].decode().lower() if (match := _ENCODING.match(data)) else "utf-8-sig"
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        declared = "utf-16"
    try:
        text = data.decode("cp932" if declared in ("shift_jis", "shift-jis", "windows-31j") else declared)
        text.encode()
    except (LookupError, ValueError):
        if b"<svg" not in data:
            raise not_a_picture() from None
        raise Fault("svg", "the text is not in the encoding that it declares", "save it as UTF-8") from None
    return text


class _Builder:
    def __init__(self, references: int) -> None:
        self.top = self.node = Node("", {}, 0, None)
        self.references = references
        self.elements = self.depth = self.skipping = self.defaults = 0
        self.parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.characters
        parser.EntityDeclHandler, parser.SkippedEntityHandler = self.entity, self.unknown_entity
        parser.AttlistDeclHandler = self.attribute_default
        parser.ProcessingInstructionHandler = self.instruction

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        self.depth += 1
        SVG_ELEMENTS.check(self.elements)
        NESTING.check(self.depth)
        namespace, _, tag = name.rpartition(" ")
        if self.skipping or namespace not in ("", SVG) or tag in _NOT_DRAWN or self.node.tag == "foreignObject":
            self.skipping += 1
            return
        if tag == "tref":
            raise _refused("<tref> is not supported")
        kept = {ours: attributes[theirs] for theirs, ours in _KEPT.items() if theirs in attributes}
        kept |= {key: value.strip() for key, value in attributes.items() if " " not in key}
        node = Node(tag, kept, self.parser.CurrentLineNumber, self.node)
        self.node.content.append(node)
        self.node = node

    def end(self, _: str) -> None:
        self.depth -= 1
        if self.skipping:
            self.skipping -= 1
            return
        ended, self.node = self.node, self.node.parent or self.top
        # A stray click with the text tool leaves one of these.
        if ended.tag in ("text", "flowRoot") and not ended.text.strip():
            self.node.content.pop()

    def characters(self, text: str) -> None:
        if not self.skipping and self.node.tag in _WITH_TEXT:
            self.node.content.append(text)

    def entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Illustrator abbreviates namespaces and styles this way. Anything more could read a file or fill the memory.
        if is_parameter or value is None or "&" in value or "<" in value:
            raise _refused(f"the entity '{name}' is more than plain text")
        TEXT_FILE.check(len(value) * self.references)

    def unknown_entity(self, name: str, _: bool) -> None:
        raise _refused(f"the entity '{name}' is not defined")

    def attribute_default(self, _tag: str, name: str, _type: str, default: str | None, _required: bool) -> None:
        self.defaults += len(name) + len(default or "")
        if self.defaults > 200:
            raise _refused("its DOCTYPE sets attributes")

    def instruction(self, target: str, _: str) -> None:
        if target == "xml-stylesheet":
            raise _refused("it needs a style sheet from another file")


def _refused(why: str) -> Fault:
    return Fault("svg", why, "save the picture as plain SVG")
