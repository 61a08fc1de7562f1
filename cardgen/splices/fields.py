"""How a game's templates name the cards' fields, and the edits that must keep the two in step."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from cardgen.load import keys
from cardgen.model.game import Card, Game, loosely
from cardgen.model.project import Project
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg
from cardgen.splices.entries import card_file
from cardgen.splices.source_file import FileChanges
from cardgen.splices.yaml_splices import with_value

# The text must keep its own quoting and layout, so names are found in it and not in Jinja's tree.
_CARD = r"card|cards\.\w+|cards\[[^\]]+\]"
_STEP = re.compile(r"""\.(?P<dotted>\w++)(?!\()|\[['"](?P<quoted>[^'"\n]+)['"]\]""")
_NAMED = re.compile(
    rf"(?<![\w.])(?P<card>{_CARD})(?:{_STEP.pattern})"
    r"(?:(?=\s*\|\s*(?P<default>default|d)\b)|(?=\s+is\s+(?:not\s+)?(?P<tested>defined|undefined)))?"
)
# What a step is taken from: a name, and any steps before.
_HOLDER = re.compile(r"(?<![\w.])[^\W\d]\w*+(?:\.\w++|\[[^\[\]\n]++\])*+\Z")
_LONGEST_HOLDER = 200
_METHODS = ("get", "items", "keys", "values")
# The names of the cards' fields that a game's printing asks for, whether or not they are there.
FieldsRead: TypeAlias = Callable[[Project], set[str]]


class _Mention(NamedTuple):
    """The field is named from `start` to `end`, just after the `holder` that it is taken from."""

    label: str
    holder: str
    start: int
    end: int


def own_fields(cards: Sequence[Card]) -> list[str]:
    orders = dict.fromkeys(tuple(card.places) for card in cards)
    return list(dict.fromkeys(field for order in orders for field in order if field not in keys.CARD))


def as_jinja(field: str) -> str:
    return f"card.{field}" if field.isidentifier() and field not in _METHODS else f"card[{field!r}]"


def field_in(source: str, card: Card) -> str:
    """The first field that some Jinja reads."""
    found = _NAMED.search(source)
    return _field_of(found, card) if found else ""


def template_fields(changes: FileChanges, card: Card) -> dict[str, bool]:
    """The fields that a card's templates read, each with whether they need it to be there."""
    needs: dict[str, bool] = {}
    names = [side.name for side in (card.front, card.back) if side]
    for name in names:
        with suppress(CardgenError):
            text = changes.file(f"templates/{name}.yaml").text
            parts = re.findall(r"""\btemplate: *["']?([\w/.-]+)""", text)
            names += [part for part in dict.fromkeys(parts) if part not in names]
            named = [found for found in _NAMED.finditer(text) if found["card"] == "card"]
            tested = {_field_of(found, card) for found in named if found["tested"]}
            for found in named:
                field = _field_of(found, card)
                needs[field] = needs.get(field, False) or not (found["default"] or field in tested)
    return needs


def only_printed(changes: FileChanges, card: Card) -> set[str]:
    """The fields that are no more to a card's front than the whole of a text, and so may be empty."""
    uses: dict[str, bool] = {}
    with suppress(CardgenError):
        for route, part in changes.file(f"templates/{card.front.name}.yaml").yaml.root.walk():
            for found in _NAMED.finditer(part.value) if route[-1:] != ("if",) else ():
                is_whole = route[-1:] == ("text",) and re.fullmatch(r"\{\{ *card[^ |]+ *\}\}", part.value)
                uses[_field_of(found, card)] = uses.get(_field_of(found, card), True) and bool(is_whole)
    return {field for field, is_printed in uses.items() if is_printed}


def checked_name(name: str, game: Game) -> str:
    """As a table's header and a template can both spell it."""
    field = loosely(name.strip())
    if not re.fullmatch(r"\w{1,60}", field):
        raise Fault("edit", msg("a field needs a name"), msg("use up to 60 letters and digits"))
    if field in keys.CARD or field == "generate" or field in map(loosely, own_fields(game.cards)):
        raise Fault("edit", msg("there is a field called '{name}' already", name=field), msg("choose another name"))
    return field


def rename_field(changes: FileChanges, game: Game, field: str, name: str, fields_read: FieldsRead) -> None:
    """In every card, and in whatever surely names it."""
    model = next((card for card in game.cards if field in card.places), game.cards[0])
    texts = _jinja_texts(changes, game)
    mentions = [each for label, text in texts.items() for each in _mentions(label, text, field, model)]
    for label, _, start, end in reversed(_of_cards(changes, texts, mentions, fields_read)):
        texts[label] = texts[label][:start] + as_jinja(name).removeprefix("card") + texts[label][end:]
    for label, text in texts.items():
        changes.write(label, text)
    rename_in_cards(changes, game, field, name)
    source = changes.file(GAME_FILE).yaml
    for position in source.root.positions("references"):
        if source.root.text("references", position, "field") == field:
            source = with_value(source, ["references", position, "field"], name)
    changes.write(GAME_FILE, source)


def rename_in_cards(changes: FileChanges, game: Game, field: str, name: str | None) -> None:
    """With no `name`, it is taken out of them."""
    for card in {card.place.file: card for card in game.cards if field in card.places}.values():
        file = card_file(changes, game, card)
        changes.write(file.file.name, file.renamed(field, name))


def places_naming(changes: FileChanges, game: Game, pattern: str) -> list[Place]:
    """The lines of templates and documents that match, for a person to look at."""
    return [
        Place(label, number)
        for label, text in _jinja_texts(changes, game).items()
        for number, line in enumerate(text.split("\n"), 1)
        if re.search(pattern, line)
    ]


def field_pattern(field: str) -> str:
    """Whatever may be reading it, under any name for the card."""
    name = "|".join(map(re.escape, {field, loosely(field)}))
    return rf"""(?<!theme)(?<!values)(?<!game)(?<!loop)(?<=[\w\]])\.(?:{name})\b|['"](?:{name})['"]\s*[\]),]"""


def jinja_files(project: Project, game: Game) -> list[str]:
    """Its templates, with the bundled ones that its cards use, and its documents."""
    sides = {side.name for card in game.cards for side in (card.front, card.back) if side}
    sources = [getattr(each.source, "by_language", {"": each.source}).values() for each in game.documents]
    own = [f"templates/{name}" for name in project.walk("templates") if name.endswith(".yaml")]
    own += [str(name) for names in sources for name in names]
    return list(dict.fromkeys([*own, *(f"templates/{name}.yaml" for name in sorted(sides))]))


def _jinja_texts(changes: FileChanges, game: Game) -> dict[str, str]:
    texts = {}
    for label in jinja_files(changes.project, game):
        with suppress(CardgenError):
            texts[label] = changes.file(label).text
    return texts


def _mentions(label: str, text: str, field: str, model: Card) -> Iterator[_Mention]:
    for step in _STEP.finditer(text):
        start = step.start()
        if _field_of(step, model) == field and (holder := _HOLDER.search(text, max(start - _LONGEST_HOLDER, 0), start)):
            yield _Mention(label, holder[0], *step.span())


def _of_cards(
    changes: FileChanges, texts: Mapping[str, str], mentions: list[_Mention], fields_read: FieldsRead
) -> list[_Mention]:
    """Whether `c.cost` is a card's is only known as it is drawn. So in a trial, `c` is asked for a telltale field."""
    telltales = {each: f"telltale{n}" for n, each in enumerate(mentions) if not re.fullmatch(_CARD, each.holder)}
    insertions = []
    for (label, holder, start, _), telltale in telltales.items():
        insertions += [(label, start - len(holder), "("), (label, start, f" if {holder}.{telltale} is undefined)")]
    trial = {label: texts[label] for label, *_ in telltales}
    for label, offset, words in sorted(insertions, reverse=True):
        trial[label] = trial[label][:offset] + words + trial[label][offset:]
    files = {changes.file(label).name: text.encode() for label, text in trial.items()}
    read = fields_read(changes.project.with_files(files)) if files else set()
    return [each for each in mentions if each not in telltales or telltales[each] in read]


def _field_of(found: re.Match[str], card: Card) -> str:
    name = found["dotted"] or found["quoted"]
    if name in card.fields:
        return name
    return name.lower() if name.lower() in card.fields else card.aliases.get(loosely(name), name)
