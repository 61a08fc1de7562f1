"""Rewrites a format 1 game for format 2, and proves by drawing both that no page changes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from cardgen.jobs.changes import Digests
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import draw_game
from cardgen.load.game import read_game
from cardgen.load.keys import FORMAT
from cardgen.load.nodes import Node, parse_yaml
from cardgen.model.edition import INKS, Edition
from cardgen.model.files import Batch, File
from cardgen.model.frame import Frame, Group, Item, Text, leaves
from cardgen.model.game import Card, Game, Meanings, loosely
from cardgen.model.printer import Printer
from cardgen.model.project import tidy_name
from cardgen.model.values import in_language
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Place, Report, Span
from cardgen.runtime.messages import joined, msg
from cardgen.splices.parts import route_of
from cardgen.splices.source_file import SourceFile
from cardgen.splices.yaml_splices import with_value
from cardgen.tables.vocabulary import COUNT_WORDS
from cardgen.template.scope import theme_names
from cardgen.text.markup import TAG

_NEW_MARKUP = re.compile(r"[*<]|^ *([-•・]|[0-9]{1,2}[.)])")
_IN_A_DOCUMENT = re.compile(
    # Jinja, code, an escaped sign and bold are matched only to be passed over.
    r"\{[{%#](?s:.*?)[}%#]\}|`[^`\n]*`|\\.|\*\*|__"
    r"|\*(?P<starred>[^\s*](?:[^*\n]*[^\s*\\])?)\*(?!\*)"
    r"|(?<!\w)_(?P<lined>[^\s_](?:[^_\n]*[^\s_\\])?)_(?!\w)"
    rf"|(?!<br)(?={TAG})(?P<tag><)"
)


class _Revision:
    """One file with the changes so far, and their reasons. Places in the game still count in `original.text`."""

    def __init__(self, game: Game, name: str) -> None:
        self.original = SourceFile(game.project.read(name), name)
        self.text = self.original.text
        self.reasons: list[str] = []

    def change(self, text: str, why: str) -> None:
        if text != self.text and why not in self.reasons:
            self.reasons.append(why)
        self.text = text

    def file(self) -> File:
        return File(self.original.name, self.original.saved(self.text), how=joined(self.reasons, msg("; ")))


class _Appearance:
    """How each card, document and text element looks, in every edition."""

    def __init__(self, game: Game) -> None:
        self.cards: dict[str, list[object]] = {}
        self.documents: dict[str, list[str]] = {}
        self.elements: dict[Place, dict[str, Group]] = {}
        self.report = Report()
        self._looks = Digests()
        for language, theme, ink in product(game.languages, theme_names(game), INKS):
            # In draft, a picture that is not yet drawn does not stand in the way.
            self._draw(game, Edition(lang=language, theme=theme, ink=ink, draft=True))

    def _draw(self, game: Game, edition: Edition) -> None:
        drawn, looks = draw_game(game, edition), self._looks
        frames: list[Frame] = []
        for name, piece in drawn.pieces.items():
            self.cards.setdefault(name, []).append((drawn.materials.cards[name].count, *map(looks.of, piece)))
            frames += filter(None, piece)
        for name, document in set_documents(drawn, Printer()).items():
            self.documents.setdefault(name, []).extend(looks.of(page.frame) for page in document.pages)
            frames += [page.frame for page in document.pages]
        for place, group in _text_elements(frames, set()):
            self.elements.setdefault(place, {})[looks.of(group)] = group
        self.report.add(drawn.report.diagnostics)


def upgrade_batch(game: Game) -> Batch:
    """The files to replace. Raises if the game has an error, or if any page would change."""
    if game.meanings == Meanings():
        return Batch("", [], [msg("The game is in format {format} already.", format=FORMAT)])
    revisions: dict[str, _Revision] = {}

    def revision(name: str) -> _Revision:
        if (name := tidy_name(name)) not in revisions:
            revisions[name] = _Revision(game, name)
        return revisions[name]

    def revised() -> _Appearance:
        files = {name: one.file().data for name, one in revisions.items()}
        return _Appearance(read_game(game.project.with_files(files)))

    before = _Appearance(game)
    _stop_on_errors(before.report.diagnostics)
    top = revision(GAME_FILE)
    top.change(with_value(top.text, ["format"], "2", after="id"), msg("says format 2"))
    _keep_columns(top, game)
    after = revised()
    # Only what came out differently is touched.
    for place, drawn in before.elements.items():
        if drawn.keys() != after.elements.get(place, {}).keys() and game.project.has_file(place.file):
            runs = [item.string for item, _ in leaves(drawn.values()) if isinstance(item, Text)]
            _keep_text(revision(place.file), place, runs)
    for document, language in product(game.documents, game.languages):
        if before.documents.get(document.id) != after.documents.get(document.id):
            _keep_stress(revision(str(in_language(document.source, language))))
    if len(revisions) > 1:
        after = revised()
    _stop_on_errors([*after.report.diagnostics, *_differences(game, before, after)])
    files = [one.file() for one in revisions.values() if one.reasons]
    return Batch("", files, [msg("Every card and document looks as it did, in each language, theme and ink.")])


def _differences(game: Game, before: _Appearance, after: _Appearance) -> Iterator[Diagnostic]:
    hint = msg(
        "put a backslash before any sign that format 2 reads as markup, or stay with format 1, which always works"
    )
    for card in game.cards:
        if before.cards.get(card.id) != after.cards.get(card.id):
            message = msg("it would print differently in format 2, so no file was changed")
            yield Diagnostic("upgrade", message, hint, card.place, card=card.id)
    for document in game.documents:
        if before.documents.get(document.id) != after.documents.get(document.id):
            message = msg("'{name}' would print differently in format 2, so no file was changed", name=document.id)
            yield Diagnostic("upgrade", message, hint, document.place)


def _stop_on_errors(diagnostics: Iterable[Diagnostic]) -> None:
    errors = [found for found in diagnostics if found.severity == "error"]
    if errors:
        raise CardgenError(errors)


def _text_elements(items: Iterable[Item], seen: set[int]) -> Iterator[tuple[Place, Group]]:
    for item in items:
        if isinstance(item, Group) and item.origin and item.origin.traits.words:
            yield item.origin.place, item
        if isinstance(item, Group | Frame) and id(item) not in seen:
            seen.add(id(item))
            yield from _text_elements(item.items, seen)


def _keep_columns(top: _Revision, game: Game) -> None:
    """A column such as Qty is the count in format 2, unless it is mapped to a field."""
    for deck in game.decks:
        if not (words := _count_words(game.cards_of(deck))):
            continue
        route = route_of(top.original.text, deck.places["cards"].span)
        cards, columns = top.original.yaml.root.at(route), {word: word for word in words}
        quoted = ", ".join(f'"{word}"' for word in words)
        why = msg("keeps the column {column} as a field, not as the count", column=quoted)
        if cards.kind == "text":
            top.change(with_value(top.text, route, {"file": cards.value, "columns": columns}), why)
        elif "columns" not in cards.inner:
            top.change(with_value(top.text, [*route, "columns"], columns, after="file"), why)


def _count_words(cards: Sequence[Card]) -> list[str]:
    """The columns that format 2 would take for these cards' count."""
    if any("count" in card.places for card in cards):
        return []
    columns = {field for card in cards for field, place in card.places.items() if place.column}
    return sorted(column for column in columns if loosely(column) in COUNT_WORDS)


def _keep_text(template: _Revision, place: Place, printed: Sequence[str]) -> None:
    """For the text element at `place`, which `printed` these runs of words in format 1."""
    route = route_of(template.original.text, place.span)
    tree = parse_yaml(template.original.text, place.file, Report())
    keys = next(keys for span, keys in _mappings(tree) if span == place.span)
    if "hyphenate" not in keys and "align" in keys and _may_justify(keys["align"]):
        changed = with_value(template.text, [*route, "hyphenate"], "false", after="type")
        template.change(changed, msg("keeps justified words whole"))
    if "markup" in keys and any(map(_NEW_MARKUP.search, printed)):
        changed = with_value(template.text, [*route, "markup"], "basic", after="type")
        template.change(changed, msg("keeps * and < as plain signs, with `markup: basic`"))


def _may_justify(align: Node) -> bool:
    """It may be worked out, or differ by language."""
    return not isinstance(align.value, str) or "justify" in align.value or "{" in align.value


def _mappings(node: Node) -> Iterator[tuple[Span | None, dict[str, Node]]]:
    """With the keys that `<<` merges into each."""
    if isinstance(node.value, dict):
        yield node.place.span, node.value
    if not isinstance(node.value, str):
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _mappings(inner)


def _keep_stress(document: _Revision) -> None:
    """Markdown's *stress* was bold, and is italic in format 2. A tag printed as it was typed."""
    # From the end, so that each change leaves the earlier offsets as they are.
    for found in reversed(list(_IN_A_DOCUMENT.finditer(document.text))):
        before, after = document.text[: found.start()], document.text[found.end() :]
        if stressed := found["starred"] or found["lined"]:
            document.change(f"{before}**{stressed}**{after}", msg("keeps stressed words bold"))
        elif found["tag"]:
            document.change(f"{before}\\<{after}", msg("keeps < as a plain sign"))
