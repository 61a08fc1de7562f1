"""What a request of the editor works on: a game, the card and the side that it names, and the changes so far."""

from collections.abc import Sequence
from functools import cached_property

from cardgen.editor.history import History, Step
from cardgen.editor.identities import gone
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.reading import read_project
from cardgen.editor.workspace import Workspace
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.frame import Frame, Side
from cardgen.model.game import Card, Game, Named
from cardgen.model.project import Project
from cardgen.runtime.diagnostics import CardgenError, Place
from cardgen.runtime.messages import worded
from cardgen.splices.cards import CardEdits
from cardgen.splices.merging import merged
from cardgen.splices.parts import Route
from cardgen.splices.source_file import SourceFile

# Of cards or places in one notice.
MOST_NAMED = 8


class Edit:
    """Nothing is saved before `made`. A card that is gone is refused, unless `any_card` will do."""

    def __init__(self, workspace: Workspace, asked: PageRequest, *, any_card: bool = False) -> None:
        self.workspace = workspace
        self.asked = asked
        self.key = asked.text("game")
        self.changes = workspace.changes(self.key)
        self.identities = workspace.identities(self.key)
        self.drawn = workspace.edition(asked)
        self.edition = self.drawn.edition
        self._any_card = any_card or not asked.text("card")
        self._reading = self.drawn.reading

    @cached_property
    def game(self) -> Game:
        return self.drawn.reading.sound()

    @property
    def language(self) -> str:
        return self.edition.lang or self.game.languages[0]

    @cached_property
    def card(self) -> Card:
        name = self.identities.card(self.asked.text("card"))
        for card in self.game.cards:
            if card.id == name:
                return card
        if self._any_card and self.game.cards:
            return self.game.cards[0]
        raise gone()

    @property
    def side(self) -> Side:
        return "back" if self.asked.text("side") == "back" and self.card.back else "front"

    @property
    def template(self) -> Named:
        return self.card.back if self.card.back and self.side == "back" else self.card.front

    @cached_property
    def peers(self) -> list[Card]:
        """The cards that have this side's template."""
        sides = ((card, card.back if self.side == "back" else card.front) for card in self.game.cards)
        return [card for card, side in sides if side and side.name == self.template.name]

    @cached_property
    def cards(self) -> CardEdits:
        return CardEdits(self.changes, self.game, self.read)

    @cached_property
    def materials(self) -> Materials:
        return self.draft(self.game)

    def draft(self, game: Game) -> Materials:
        assert self.drawn.faces
        return self.drawn.faces.draft(game)

    def frame(self, materials: Materials) -> Frame:
        drawing = draw_face(materials, self.card, self.side)
        return drawing.frame if drawing else Frame(self.game.deck_of(self.card).size)

    @property
    def goes_on(self) -> bool:
        """Whether it is one more of the last step's run, such as the next letter."""
        done = self.workspace.histories.get(self.key, History()).done
        return bool(done and done[-1].run) and done[-1].run == self.asked.text("run")

    def find(self, name: str) -> tuple[SourceFile, Route]:
        return self.identities.find(self.changes, name, self.asked.text("mark"))

    def typed(self, now: str, file: str) -> str:
        """The `text` that was typed over what it `was`, together with whatever has been saved there since."""
        return merged(self.asked.text("was"), self.asked.text("text"), now, file, self.asked.text("prefer"))

    def read(self, project: Project) -> Game:
        self._reading = read_project(project, self._reading)
        return self._reading.sound()

    def read_back(self) -> Game:
        """Changes that give the game a new error in its own settings are refused."""
        known = {found.message for found in self.game.diagnostics}
        game = self.read(self.changes.project)
        if errors := [found for found in game.diagnostics if found.severity == "error" and found.message not in known]:
            raise CardgenError(errors)
        return game

    def made(self, words: str, card: Card | str = "") -> Json:
        """The answer has the key of the game that was `edited`, which may be a new copy, and the card to look at."""
        asked, name = self.asked, card if isinstance(card, str) else card.id
        shown = self.identities.card(asked.text("card"))
        step = Step(worded(words, asked.language), {}, self.changes.files, (shown, name or shown), asked.text("run"))
        key = self.workspace.make_step(self.key, step)
        if self._reading is not self.drawn.reading:
            self.workspace.read_ahead(key, self._reading)
        return {"edited": key, "card": name or shown, "folder": self.workspace.keeper.whereabouts(key)}


def some(names: Sequence[str]) -> Json:
    return {"count": len(names), "first": names[:MOST_NAMED]}


def some_places(places: Sequence[Place]) -> Json:
    return some(list(dict.fromkeys(f"{place.file}:{place.line}" for place in places)))
