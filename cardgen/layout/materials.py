"""What one edition of a game is drawn with."""

from collections.abc import Hashable
from functools import cached_property

from cardgen.layout.pictures import Pictures
from cardgen.layout.reuse import Sharing
from cardgen.model.edition import Edition
from cardgen.model.frame import Drawing, Frame
from cardgen.model.game import Game
from cardgen.runtime.diagnostics import Choices
from cardgen.template.elements import Templates
from cardgen.template.fields import COLUMNS, CardFields, Columns, Translator
from cardgen.template.scope import game_scope, language_of, theme_chain
from cardgen.text.fonts import Fonts
from cardgen.text.glossary import dialect_of
from cardgen.text.markup import DIALECT


class Materials:
    """An edition's templates, pictures and fonts, and the names that its Jinja sees.

    All of it follows from the game and the edition. Each part is made when it is first wanted, and then remembered.
    Templates and pictures whose files have not changed are taken over from `earlier` materials.
    """

    def __init__(self, game: Game, edition: Edition, earlier: "Materials | None" = None) -> None:
        self.game = game
        self.edition = edition
        self.language = language_of(game, edition)
        self.translator = Translator(game, self.language)
        self.cards = {card.id: card for card in game.cards}
        self.fields = {card.id: CardFields(card, self.translator) for card in game.cards}
        self.scope = game_scope(game, edition, self.translator, self.fields)
        self.templates: Templates = Templates(game, self.language, earlier.templates if earlier else None)
        self.pictures: Pictures = Pictures(game.project, theme_chain(game, edition), game.art)
        if earlier:
            self.pictures.reuse(earlier.pictures)
        self.fonts = Fonts(
            game.fonts,
            lambda name: game.project.read(name, "font"),
            strict=game.meanings.strict_fonts,
            grey=edition.mono,
        )
        self.dialect = dialect_of(game, self.translator.value)
        self.columns = Columns(game)
        self.scope |= {DIALECT: self.dialect, COLUMNS: self.columns}
        self.shared = Sharing()
        self.faces: dict[Hashable, Drawing] = {}
        # Equal faces of one template become one object, which is quick to compare and to store.
        self.frames: dict[tuple[str, Frame], Frame] = {}

    @cached_property
    def card_ids(self) -> Choices:
        return Choices(self.cards)
