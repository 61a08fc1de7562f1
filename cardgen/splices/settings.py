"""Edits that give a game something that it lacks: a back, a deck, a rule, a rulebook, a font or a theme."""

import posixpath
import re
import textwrap
from collections.abc import Collection

from cardgen.load import kinds
from cardgen.load.ids import slug
from cardgen.model.game import ONLY_DECK, Card, Game
from cardgen.model.lettering import FontFamily
from cardgen.model.units import Size
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, worded
from cardgen.splices.keys import with_path
from cardgen.splices.looks import look_file
from cardgen.splices.parts import Route
from cardgen.splices.source_file import FileChanges, numbered
from cardgen.splices.yaml_splices import Value, as_item, lines_of, with_block, with_items, with_value, without
from cardgen.text.fonts import BUNDLED, Fonts

FONT_FILES = (".ttf", ".otf", ".ttc")


def home_of(changes: FileChanges, key: str) -> tuple[str, Route]:
    """The file where a key of game.yaml has its value, and the route to it there."""
    name = changes.file(GAME_FILE).yaml.root.text(key)
    return (name, ()) if name.lower().endswith((".yaml", ".yml")) else (GAME_FILE, (key,))


def deck_route(changes: FileChanges, game: Game, deck: str) -> Route:
    """In game.yaml. A game with no `decks` has its one at the top."""
    if not changes.file(GAME_FILE).yaml.root.find(["decks"]):
        return ()
    return "decks", [each.id for each in game.decks].index(deck)


def new_template(changes: FileChanges, name: str, text: str) -> str:
    """Gives the name that it got."""
    taken = [file.removesuffix(".yaml") for file in changes.project.names("templates")]
    name = _free(name, taken)
    changes.put({f"templates/{name}.yaml": text.encode()})
    return name


def add_back(changes: FileChanges, game: Game, card: Card) -> None:
    """For the card's whole deck."""
    route, size = deck_route(changes, game, card.deck), game.deck_of(card).size
    name = new_template(changes, f"{card.deck}-back" if route else "back", look_file("blank/back", size))
    changes.write(GAME_FILE, with_value(changes.file(GAME_FILE).yaml, [*route, "back"], name, after="front"))


def add_deck(changes: FileChanges, game: Game, name: str, size_name: str, language: str) -> str:
    """Gives the id of its first card."""
    size: Size = kinds.CARD_SIZE.read(size_name)
    deck = _free(_named(name), _file_names(game))
    source = changes.file(GAME_FILE).yaml
    if not source.root.find(["decks"]):
        # The deck that was at the top becomes the first of the list.
        moved = [key for key in ("shape", "card_size", "front", "back", "cards") if source.root.find([key])]
        lines = "\n".join([f"id: {ONLY_DECK}", *(lines_of(source, [key]) for key in moved)])
        source = with_block(source, ["decks"], "- " + textwrap.indent(lines, "  ")[2:], after="cards")
        for key in moved:
            source = without(source, [key], comments=True)
    if source.root.text("total") == str(game.pack_size):
        source = with_value(source, ["total"], str(game.pack_size + 1))
    front = new_template(changes, deck, look_file("blank/front", size))
    entry = as_item({"id": deck, "card_size": size_name, "front": front, "cards": f"{deck}.yaml"})
    changes.write(GAME_FILE, with_items(source, ["decks", len(game.decks)], [entry]))
    taken = {card.id for card in game.cards}
    card = next(name for name in numbered("card", len(taken) + 1) if name not in taken)
    changes.put({f"{deck}.yaml": f"{as_item({'id': card, 'name': worded(msg('New card'), language)})}\n".encode()})
    return card


def add_rule(changes: FileChanges, game: Game) -> None:
    name, route = home_of(changes, "rules")
    source = changes.file(name).yaml
    rule: dict[str, Value] = {"id": _free("basic", [rule.id for rule in game.rules]), "players": "2-4"}
    entry = as_item(rule | {"uses": [_first_use(game)]})
    changes.write(name, with_items(source, [*route, len(source.root.positions(*route))], [entry]))


def add_use(changes: FileChanges, game: Game, name: str, rule: Route) -> None:
    source = changes.file(name).yaml
    route = [*rule, "uses", len(source.root.positions(*rule, "uses"))]
    changes.write(name, with_items(source, route, [as_item(_first_use(game))]))


def remove_entry(changes: FileChanges, name: str, route: Route) -> None:
    """Such as a rule. A list of game.yaml that is left empty goes too."""
    source = without(changes.file(name).yaml, route, comments=True)
    if name == GAME_FILE and len(route) == 2 and not source.root.at(route[:1]).inner:
        source = without(source, route[:1])
    changes.write(name, source)


def add_rulebook(changes: FileChanges, game: Game, language: str) -> str:
    """Gives its file."""
    name = _free("rulebook", _file_names(game))
    headings = [worded(words, language) for words in (msg("Setting up"), msg("A turn"), msg("Winning"))]
    text = "# {{ game.title }}\n" + "".join(f"\n## {heading}\n\n…\n" for heading in headings)
    changes.put({f"{name}.md": text.encode()})
    source = changes.file(GAME_FILE).yaml
    route: Route = ["documents", len(source.root.positions("documents"))]
    changes.write(GAME_FILE, with_items(source, route, [as_item({"id": name, "source": f"{name}.md"})]))
    return f"{name}.md"


def add_font(changes: FileChanges, game: Game, file: str, data: bytes) -> str:
    """Gives its name. One that cannot be printed with is refused."""
    stem, ending = posixpath.splitext(posixpath.basename(file))
    for name, family in game.fonts.items():
        if changes.project.has_file(family.regular) and changes.project.read(family.regular) == data:
            return name
    Fonts({"new": FontFamily(file)}, lambda _: data, strict=True).face("new")
    stems = [posixpath.splitext(each)[0] for each in changes.project.names("fonts")]
    name = _free(slug(stem) or "font", [*BUNDLED, *game.fonts, *stems])
    path = f"fonts/{name}{ending.lower() if ending.lower() in FONT_FILES else FONT_FILES[0]}"
    changes.put({path: data})
    changes.write(GAME_FILE, with_path(changes.file(GAME_FILE).yaml, ["fonts", name], path))
    return name


def add_theme(changes: FileChanges, game: Game, title: str) -> str:
    """It starts with nothing of its own. Gives its name."""
    theme = _free(_named(title), game.themes)
    name, route = home_of(changes, "themes")
    source = changes.file(name).yaml
    for each in next(iter(game.themes)), theme:
        if not source.root.find([*route, each]):
            source = with_path(source, [*route, each], {})
    changes.write(name, source)
    return theme


def _first_use(game: Game) -> dict[str, Value]:
    return {"cards": [next((card for card in game.cards if card.count), game.cards[0]).id], "each": "1"}


def _file_names(game: Game) -> list[str]:
    """Those that its files and its PDFs have, without their endings."""
    stems = [posixpath.splitext(file)[0] for file in game.project.names(".")]
    return [*stems, ONLY_DECK, *(deck.id for deck in game.decks), *(document.id for document in game.documents)]


def _named(title: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", name := slug(title)):
        raise Fault("edit", msg("it needs a name"), msg("use up to 60 letters and digits"))
    return name


def _free(stem: str, taken: Collection[str]) -> str:
    """Not even in another case, which many disks do not tell apart."""
    return next(name for name in numbered(stem) if name.casefold() not in {each.casefold() for each in taken})
