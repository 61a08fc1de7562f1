"""An SVG file as a tree of elements, without what editors keep in their own namespaces."""

import re
from typing import cast
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from cardgen.picture.faults import not_a_picture
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.limits import NESTING, SVG_ELEMENTS, TEXT_FILE
from cardgen.runtime.messages import msg

SVG = "http://www.w3.org/2000/svg"
_KEPT = {"http://www.w3.org/1999/xlink href": "href", "http://www.w3.org/XML/1998/namespace space": "xml:space"}
_ENCODING = re.compile(rb"""<\?xml[^>]{0,80}encoding=["']([\w-]+)""")
_ANIMATIONS = {"set", "animate", "animateMotion", "animateTransform"}
_NOT_DRAWN = {"metadata", "title", "desc", "script", *_ANIMATIONS}


class SvgNode(Element):
    line = 0
    parent: "SvgNode | None" = None

    def value(self, name: str, default: str = "") -> str:
        return self.attrib.get(name, default)

    def inherited(self, name: str) -> str:
        value = self.value(name, "inherit")
        if value != "inherit":
            return value
        return "" if self.parent is None else self.parent.inherited(name)

    @property
    def children(self) -> "list[SvgNode]":
        return cast("list[SvgNode]", list(self))

    def walk(self) -> "list[SvgNode]":
        return cast("list[SvgNode]", list(self.iter()))

    def fault(self, message: str, hint: str) -> Fault:
        return Fault("svg", self.about(message), hint)

    def about(self, message: str) -> str:
        return msg("<{tag}> on line {line}: {message}", tag=self.tag, line=self.line, message=message)


def parse_svg(data: bytes, name: str) -> SvgNode:
    text = _decoded(data)
    if not text.lstrip().startswith("<"):
        raise not_a_picture()
    reader = _Reader(text.count("&"))
    try:
        reader.parser.Parse(text, True)
    except expat.ExpatError as error:
        message = msg("this is not well-formed SVG: {why}", why=expat.ErrorString(error.code))
        hint = msg("correct this line, or save the picture again")
        raise Fault("svg", message, hint, Place(name, error.lineno)) from None
    return cast(SvgNode, reader.builder.close())


def _decoded(data: bytes) -> str:
    """Expat itself knows no Shift_JIS."""
    encoding = "utf-8-sig"
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        encoding = "utf-16"
    elif declared := _ENCODING.match(data):
        encoding = re.sub("shift.jis|windows-31j", "cp932", declared[1].decode().lower())
    try:
        return data.decode(encoding).encode().decode()
    except (LookupError, ValueError):
        if b"<svg" not in data:
            raise not_a_picture() from None
        raise Fault("svg", msg("the text is not in the encoding that it declares"), msg("save it as UTF-8")) from None


class _Reader:
    def __init__(self, references: int) -> None:
        self.builder = TreeBuilder(element_factory=SvgNode)
        self.references = references
        self.elements = self.defaults = 0
        # None stands for an element that is left out.
        self.open: list[SvgNode | None] = []
        self.parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.ProcessingInstructionHandler = self.characters, self.instruction
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self.entity
        parser.AttlistDeclHandler = self.attribute_default

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        SVG_ELEMENTS.check(self.elements)
        NESTING.check(len(self.open) + 1)
        namespace, _, tag = name.rpartition(" ")
        foreign = namespace not in ("", SVG)
        if not self.open and (foreign or tag != "svg"):
            raise not_a_picture()
        parent = self.open[-1] if self.open else None
        if tag in _ANIMATIONS and parent is not None:
            parent.set("animation", f"<{tag}>")
        if foreign or tag in _NOT_DRAWN or None in self.open:
            self.open.append(None)
            return
        kept = {key: value.strip() for key, value in attributes.items() if " " not in key}
        for theirs, ours in _KEPT.items():
            if theirs in attributes:
                kept.setdefault(ours, attributes[theirs].strip())
        node = cast(SvgNode, self.builder.start(tag, kept))
        node.line, node.parent = self.parser.CurrentLineNumber, parent
        self.open.append(node)

    def end(self, _: str) -> None:
        node = self.open.pop()
        if node is None:
            return
        self.builder.end(node.tag)
        # A stray click with the text tool leaves one of these.
        if node.tag in ("text", "flowRoot") and not "".join(node.itertext()).strip() and node.find(".//tref") is None:
            node.set("display", "none")
            node.attrib.pop("style", None)

    def characters(self, text: str) -> None:
        if self.open[-1] is not None:
            self.builder.data(text)

    def entity(self, name: str, is_parameter: bool, value: str | None = None, *_: object) -> None:
        # Illustrator abbreviates namespaces and styles this way. Anything more could read a file or fill the memory.
        if is_parameter or value is None or "&" in value or "<" in value:
            raise _refused(msg("the entity '{name}' is not defined as plain text", name=name))
        TEXT_FILE.check(len(value) * self.references)

    def attribute_default(self, _tag: str, name: str, _type: str, default: str | None, _required: bool) -> None:
        self.defaults += len(name) + len(default or "")
        if self.defaults > 200:
            raise _refused(msg("its DOCTYPE sets attributes"))

    def instruction(self, target: str, _: str) -> None:
        if target == "xml-stylesheet":
            raise _refused(msg("it needs a style sheet from another file"))


def _refused(why: str) -> Fault:
    return Fault("svg", why, msg("save the picture as plain SVG"))
