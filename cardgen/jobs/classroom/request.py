"""What a teacher asks of a class set."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike

from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import Names, Packs, option, request

LONGEST_NAME = 100


@request
class ClassRequest(Packs):
    students: int | None = option(
        default=None,
        least=1,
        limit=limits.STUDENTS,
        label=msg("Number of pupils"),
        section="what",
        help=msg("How many pupils there are."),
    )
    names: Names = option(
        default=(),
        accepts=Iterable[str] | str | PathLike[str],
        metavar="FILE",
        label=msg("Pupils’ names"),
        section="what",
        help=msg("Or a list of their names, to list the groups by name."),
    )
    rule: str | None = option(
        default=None,
        metavar="ID",
        label=msg("What to print"),
        section="what",
        help=msg("The rule to play. Without it, there is enough for every rule."),
    )
    group_size: int | None = option(
        default=None, label=msg("Group size"), help=msg("The most pupils in a group. [default: the rule's most]")
    )
    rule_cards: bool = option(
        default=False,
        label=msg("Only the cards that the rule uses"),
        help=msg("Print only the copies that the rule needs."),
    )
    subset: str | None = option(
        default=None,
        metavar="ID",
        label=msg("Cards to play with"),
        section="what",
        help=msg("Print one of the game's cut-down packs, such as year-2."),
    )
    duplicator: bool = option(
        default=False,
        label=msg("Duplicator: one master of each sheet"),
        section="printer",
        help=msg("Give each sheet once, in one ink, with how many to run."),
    )
    scale: int = option(
        default=100,
        least=50,
        most=100,
        metavar="PERCENT",
        label=msg("Card size"),
        section="printer",
        help=msg("Print smaller cards."),
    )
    boxes: bool = option(
        default=False, label=msg("A fold-up box for each pack"), help=msg("Add a fold-up box for each pack.")
    )

    def check(self) -> None:
        if self.subset and self.only:
            message = msg("{one} and {other} both choose the cards", one=Option("subset"), other=Option("only"))
            raise WrongCall("subset", message, msg("leave out one of them"))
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
