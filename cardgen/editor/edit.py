"""What a request of the editor works on: a game, the card and the side that it names, and the changes so far."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from cardgen.editor.identities import gone
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.reading import read_project
from cardgen.editor.workspace import Step, Workspace
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.frame import Frame, Side
from cardgen.model.game import Card, Game, Named
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Place
from cardgen.runtime.messages import worded
from cardgen.splices.merging import merged
from cardgen.splices.parts import Route
from cardgen.splices.source_file import FileChanges, SourceFile

# Of cards or places in one notice.
_MOST_NAMED = 8


class Edit(FileChanges):
    """Nothing is saved before `made`. A card that is gone is refused, unless `any_card` will do."""

    def __init__(self, workspace: Workspace, asked: PageRequest) -> None:
        self.workspace = workspace
        self.asked = asked
        self.key = asked.text("game")
        self.drawn = workspace.edition(asked)
        self.edition = self.drawn.edition
        self.identities = workspace.identities[self.key]
        self.history = workspace.history(self.key)
        self.any_card = not asked.text("card")
        self._reading = reading = self.drawn.reading
        super().__init__(reading.project, self.identities.files, reading.game.encodings if reading.game else {})

    @property
    def before(self) -> Game:
        return self.drawn.reading.sound()

    @property
    def game(self) -> Game:
        """As it was last read back."""
        return self._reading.sound()

    @property
    def language(self) -> str:
        return self.edition.lang or self.before.languages[0]

    @cached_property
    def card(self) -> Card:
        """As it was `before`."""
        name, cards = self.identities.card(self.asked.text("card")), self.before.cards
        card = next((card for card in cards if card.id == name), cards[0] if self.any_card and cards else None)
        if card is None:
            raise gone()
        return card

    @property
    def side(self) -> Side:
        return "back" if self.asked.text("side") == "back" and self.card.back else "front"

    @property
    def layout(self) -> Named:
        """This side's template."""
        return self.card.back if self.card.back and self.side == "back" else self.card.front

    @cached_property
    def peers(self) -> list[Card]:
        """The cards that have this side's template."""
        side, name = self.side, self.layout.name
        return [card for card in self.before.cards if (own := getattr(card, side)) and own.name == name]

    @cached_property
    def materials(self) -> Materials:
        """A draft of the game as it is when this is first wanted."""
        assert self.drawn.faces
        return self.drawn.faces.draft(self.game)

    def frame(self) -> Frame:
        drawing = draw_face(self.materials, self.card, self.side)
        return drawing.frame if drawing else Frame(self.before.deck_of(self.card).size)

    def thumbnails(self, slot: str, frames: Iterable[Frame], bleed: float = 0) -> list[str]:
        """Their names, which hold until others take the same `slot`."""
        held = self.drawn.held[slot,] = [self.workspace.thumbnails.of(frame, bleed) for frame in frames]
        return [thumbnail.name for thumbnail in held]

    def find(self, name: str) -> tuple[SourceFile, Route]:
        """An element or a setting, by the name that the page was given for it."""
        label, *steps = name.split("|")
        file = self.file(label)
        return file, self.identities.route(file, steps, self.asked.text("mark"))

    def write_in_place(self, label: str, text: str) -> None:
        """For a change that moves no element among the others, however much it alters them."""
        self.write(label, text)
        self.identities.stay(self.file(label))

    def typed(self, now: str, file: str) -> str:
        """The `text` that was typed over what it `was`, together with whatever has been saved there since."""
        return merged(self.asked.text("was"), self.asked.text("text"), now, file, self.asked.text("prefer"))

    def read_back(self) -> list[Diagnostic]:
        """Brings `game` up to date with the changes, and gives the errors that are new in it."""
        known = {found.message for found in self.game.diagnostics}
        self._reading = read_project(self.project, self._reading)
        return [found for found in self.game.diagnostics if found.severity == "error" and found.message not in known]

    def check(self) -> None:
        """Reads the changes back, and refuses them if they give the game a new error."""
        if errors := self.read_back():
            raise CardgenError(errors)

    def made(self, words: str, card: str = "") -> Json:
        """The answer has the key of the game that was `edited`, which may be a new copy, and the card to look at."""
        asked = self.asked
        shown = self.identities.card(asked.text("card"))
        step = Step(worded(words, asked.language), {}, self.files, (shown, card or shown), asked.text("run"))
        key = self.workspace.make_step(self.key, step)
        if self._reading is not self.drawn.reading:
            self.identities.follow_cards(self.game.cards, in_place=len(self.game.cards) == len(self.before.cards))
            # If the files turn out the same, they are not read again.
            self.workspace.readings[key] = self._reading
        return {"edited": key, "card": card or shown, "folder": self.workspace.keeper.whereabouts(key)}


def some(names: Sequence[str]) -> Json:
    return {"count": len(names), "first": names[:_MOST_NAMED]}


def some_places(places: Sequence[Place]) -> Json:
    return some(list(dict.fromkeys(f"{place.file}:{place.line}" for place in places)))
