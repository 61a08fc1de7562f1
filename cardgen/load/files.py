"""The files that game.yaml names, and notes on how each was read."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import pairwise

from cardgen.load.folder import text_and_notes
from cardgen.load.nodes import Composer, Node, parse_yaml
from cardgen.model.project import Project
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Report, Span
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import Message, joined, msg
from cardgen.tables.book import Book, size_limit
from cardgen.tables.sheet import CellPicture

# Each stretch of YAML that one reading parsed, by its text, file and first line. It has the count of its values too.
KnownCards = dict[tuple[str, str, int], tuple[Node, int]]
_readings: ContextVar[tuple[KnownCards, KnownCards] | None] = ContextVar("readings", default=None)
_STRETCH = 20


@contextmanager
def reusing(earlier: KnownCards) -> Iterator[KnownCards]:
    """A game that is read in the block parses only what `earlier` lacks. Gives what to pass the next time."""
    known: KnownCards = {}
    token = _readings.set((earlier, known))
    try:
        yield known
    finally:
        _readings.reset(token)


class GameFiles:
    """`parsed` has trees that stand for some of the YAML files."""

    def __init__(self, project: Project, report: Report, parsed: Mapping[str, Node]) -> None:
        self.project = project
        self.notes: list[Message] = []
        # Several decks may come from one workbook, which is opened once.
        self.books: dict[str, Book] = {}
        self.sheets_used: dict[str, list[str]] = {}
        self.pictures: dict[str, bytes] = {}
        self._report, self._parsed = report, parsed

    def all_notes(self, documents: Iterable[str]) -> tuple[Message, ...]:
        """With those on the templates and documents, whose faults are not told until they are drawn."""
        names = list(documents)
        with suppress(CardgenError):
            names += [f"templates/{name}" for name in self.project.walk("templates") if name.endswith(".yaml")]
        # The editor reads the game at each letter, and shows none of these.
        for name in () if _readings.get() else names:
            # Only a note depends on this, so it does not count among the game's reads.
            with suppress(CardgenError), recording():
                self._text(name)
        notes = [note for name, titles in self.sheets_used.items() for note in self.books[name].notes(titles)]
        return tuple(dict.fromkeys(notes + self.notes))

    def yaml(self, name: str) -> Node:
        if name in self._parsed:
            return self._parsed[name]
        text, readings = self._text(name), _readings.get()
        return (readings and _in_stretches(text, name, *readings)) or parse_yaml(text, name, self._report)

    def part(self, key: str, node: Node, other_endings: Sequence[str] = ()) -> Node:
        """A key's value, or the contents of the YAML file that it names."""
        name = node.value
        if not isinstance(name, str) or not name:
            return node
        try:
            if not name.lower().endswith((".yaml", ".yml")):
                endings = joined([".yaml", *other_endings])
                hint = msg("write the {key} here, or name a {endings} file", key=key, endings=endings)
                raise Fault("value", msg("cannot read '{name}'", name=name), hint)
            return self.yaml(name)
        except CardgenError as error:
            raise error.about(key, node.place) from None

    def book(self, name: str, languages: Sequence[str], encoding: str | None) -> Book:
        if name not in self.books:
            data = self.project.read(name, limit=size_limit(name))
            self.books[name] = Book(
                data, name, languages, encoding, lambda codec: f"`{{file: {name}, encoding: {codec}}}`"
            )
        return self.books[name]

    def add_picture(self, workbook: str, picture: CellPicture) -> str:
        """Gives a workbook's picture a name among the game's files."""
        name = f"{posixpath.splitext(workbook)[0]} pictures/{posixpath.basename(picture.name)}"
        if picture.read and name not in self.pictures:
            self.pictures[name] = picture.read()
        return name

    def has_template(self, name: str) -> bool:
        file = f"templates/{name}.yaml"
        with suppress(CardgenError, OSError, ValueError):
            # The game depends on which templates there are, and not on what they say.
            self.project.has_folder(posixpath.dirname(file))
            with recording():
                return self.project.has_file(file) or (assets.TEMPLATES / f"{name}.yaml").is_file()
        return False

    def _text(self, name: str) -> str:
        text, notes = text_and_notes(self.project, name)
        self.notes += notes
        return text


def _in_stretches(text: str, name: str, earlier: KnownCards, known: KnownCards) -> Node | None:
    """A list is cut every few entries, so that a save costs the parsing of the one stretch that it changed.

    None where a stretch has anything to report, as one with an alias from another has.
    """
    # Comments and a `---` may come first. `...` ends a document, and YAML has more line ends than \\n.
    is_list = re.match(r"(?:(?:---)? *(?:#.*)?\n)*-[ \n]", text) and not re.search(r"\n\.\.\.|[\x85\u2028\u2029]", text)
    cuts = [found.start() + 1 for found in re.finditer(r"\n-[ \n]", text)][_STRETCH::_STRETCH] if is_list else []
    nodes, line, values = [], 1, 0
    for start, end in pairwise([0, *cuts, len(text)]):
        key = text[start:end], name, line
        if key in earlier:
            node, count = earlier[key]
        else:
            composer = Composer(key[0], name, report := Report(), line)
            with report.catching():
                node, count = composer.document(), composer.count
            if report.diagnostics:
                return None
        known[key] = node, count
        nodes.append(node)
        line, values = line + key[0].count("\n"), values + count
        if values > limits.YAML_VALUES.most:
            return None
    first, last = nodes[0].place.span, nodes[-1].place.span
    if not (cuts and first and last):
        return nodes[0]
    items = [item for node in nodes if isinstance(node.value, list) for item in node.value]
    return Node(items, nodes[0].place._replace(span=Span(*first[:2], *last[2:])))
