"""What a teacher asks of a class set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

SMALLEST_SCALE = 50
LONGEST_NAME = 100


@dataclass(frozen=True, kw_only=True)
class ClassRequest:
    """With no `rule`, there is enough for every rule. `rule_cards` leaves out cards that the rule does not use.

    `names` can stand in for `students`. `subset` is the id of a cut-down pack that the game offers.
    `scale` is the cards' size in per cent. A `duplicator` gets each sheet once, in one ink.
    """

    students: int | None = None
    names: Sequence[str] = ()
    rule: str | None = None
    group_size: int | None = None
    save_paper: bool = False
    rule_cards: bool = False
    only: Sequence[str] = ()
    subset: str | None = None
    boxes: bool = False
    duplicator: bool = False
    scale: int = 100

    def __post_init__(self) -> None:
        if not SMALLEST_SCALE <= self.scale <= 100:
            message = msg("cards cannot be printed at {scale}%", scale=self.scale)
            raise WrongCall("scale", message, msg("give a percentage from {least} to 100", least=SMALLEST_SCALE))
        if self.subset and self.only:
            message = msg("{one} and {other} both choose the cards", one=Option("subset"), other=Option("only"))
            raise WrongCall("subset", message, msg("leave out one of them"))
        self._check_pupils()

    def _check_pupils(self) -> None:
        if self.students is None and not self.names:
            hint = msg("give {students} or {names}", students=Option("students"), names=Option("names"))
            raise WrongCall("students", msg("the number of pupils is missing"), hint)
        limits.STUDENTS.check(len(self.names))
        if self.names and self.students not in (None, len(self.names)):
            message = msg(
                "the list has {names} names, for {students} pupils", names=len(self.names), students=self.students
            )
            raise WrongCall("names", message, msg("write one name on each line, or correct the number of pupils"))
        for name in self.names:
            if len(name) > LONGEST_NAME:
                message = msg("'{name}…' is over {most} characters long", name=name[:20], most=LONGEST_NAME)
                raise WrongCall("names", message, msg("write one name on each line"))

    @property
    def pupils(self) -> int:
        return len(self.names) if self.students is None else self.students

    def edition(self, edition: Edition) -> Edition:
        """The edition to draw the cards in."""
        return replace(edition, ink="mono") if self.duplicator else edition

    def kept(self, game: Game) -> Sequence[str]:
        """The ids and tags of the cards to print, or none for the whole pack."""
        if not self.subset:
            return self.only
        subsets = {subset.id: subset for rule in game.rules for subset in rule.subsets}
        if self.subset not in subsets:
            message = msg("{game} has no subset '{name}'", game=game.id, name=self.subset)
            raise WrongCall("subset", message, did_you_mean(self.subset, subsets))
        return subsets[self.subset].only
