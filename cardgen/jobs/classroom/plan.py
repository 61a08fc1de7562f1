"""What a teacher asks of a class set, the groups that it comes to, and the cards that their rules need."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from os import PathLike
from typing import Literal, NamedTuple

from cardgen.model.edition import Edition
from cardgen.model.game import Game, Rule
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import joined, msg, msgc
from cardgen.runtime.options import Option
from cardgen.runtime.requests import Names, Packs, option, request
from cardgen.template.scope import amounts_of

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
            message = msg("the list has {names} names, for {students} pupils")
            message = message.given(names=len(self.names), students=self.students)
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


class RulePlan(NamedTuple):
    """`groups` holds the pupils in each group, largest first. A rule with no id stands for playing by none."""

    rule: Rule
    groups: tuple[int, ...]

    @property
    def packs(self) -> int:
        return len(self.groups) * self.rule.packs

    @property
    def shared(self) -> bool:
        """Whether the whole class has one pack and no rule, as for bingo."""
        return not self.rule.id and self.packs == 1

    def how(self, pupils: int) -> Literal["full", "ruling", "teacher"]:
        """How a group of this size plays."""
        if pupils > self.rule.players[-1]:
            return "ruling"
        if pupils >= self.rule.players[0]:
            return "full"
        return "ruling" if pupils >= _fewest(self.rule) else "teacher"

    def figures(self, plain: Callable[[object], str], names: Sequence[str]) -> dict[str, object]:
        """`plain` words a text of the game's. The teacher decides who plays together, by the names' order."""
        rule, groups, waiting = self.rule, self.groups, iter(names)
        return {
            "id": rule.id,
            "name": plain(rule.name),
            "groups": list(groups),
            "packs": self.packs,
            "packs_per_group": rule.packs,
            "sizes": [
                {"pupils": size, "groups": count, "how": self.how(size)} for size, count in Counter(groups).items()
            ],
            # No class has groups both too large and too small.
            "ruling": plain(rule.large_ruling if groups[0] > rule.players[-1] else rule.short_ruling),
            "adults": sum(self.how(size) == "teacher" for size in groups),
            "equipment": plain(rule.equipment),
            "members": [list(islice(waiting, size)) for size in groups] if names else [],
        }


def plan_class(game: Game, students: int, rule_id: str | None = None, group_size: int | None = None) -> list[RulePlan]:
    """A plan for one rule, or else for each. The plan that needs most packs comes first."""
    if not game.rules and not rule_id:
        return [_without_rules(game, students, group_size)]
    rules = [game.rule(rule_id)] if rule_id else game.rules
    if group_size is not None and not any(_allows(rule, group_size) for rule in rules):
        spans = [msg("'{rule}' is for {span} players", rule=rule.id, span=_span(rule)) for rule in rules]
        raise WrongCall("group-size", msg("groups of {size} cannot play", size=group_size), joined(spans, "; "))
    plans = [_plan(rule, students, group_size if _allows(rule, group_size) else None) for rule in rules]
    return sorted(plans, key=lambda plan: -plan.packs)


def _without_rules(game: Game, students: int, group_size: int | None) -> RulePlan:
    """A kit gives its `group_size` among its values, where 0 is the whole class."""
    size = game.values.get("group_size") if group_size is None else group_size
    if not isinstance(size, int) or size < 0:
        hint = msg("say how many pupils share a pack, such as {option}", option=Option("group_size", 4))
        raise WrongCall("group-size", msg("{game} has no rules to plan groups from", game=game.id), hint)
    size = min(size or students, students)
    return RulePlan(Rule("", range(1, size + 1)), _split(students, size))


def needed_counts(plans: Sequence[RulePlan], held: Mapping[str, int]) -> dict[str, int]:
    """The copies in a pack that these rules need. Where any of several cards will do, all of them are played."""
    most: Counter[str] = Counter()
    for plan in plans:
        rule = plan.rule
        if not rule.uses:
            # With no card list, it is taken to need the whole pack.
            return dict(held)
        asked: Counter[str] = Counter()
        for use in rule.uses:
            amount = max(amounts_of(use, rule.players).values())
            for name in use.cards:
                asked[name] += amount if use.each or len(use.cards) == 1 else held.get(name, 0) * rule.packs
        most |= Counter({name: math.ceil(copies / rule.packs) for name, copies in asked.items()})
    return {name: min(count, most[name]) for name, count in held.items() if most[name]}


def _span(rule: Rule) -> str:
    return joined(dict.fromkeys([rule.players[0], rule.players[-1]]), msgc("a range", " to "))


def _fewest(rule: Rule) -> int:
    return min(rule.players[0], rule.short_players or rule.players[0])


def _allows(rule: Rule, group_size: int | None) -> bool:
    most = max(rule.players[-1], rule.large_players or 0)
    return group_size is not None and _fewest(rule) <= group_size <= most


def _split(students: int, most: int) -> tuple[int, ...]:
    return _shared_out(students, math.ceil(students / most))


def _shared_out(students: int, count: int) -> tuple[int, ...]:
    size, larger = divmod(students, count)
    return (size + 1,) * larger + (size,) * (count - larger)


def _plan(rule: Rule, students: int, group_size: int | None) -> RulePlan:
    # The teacher can make up one player.
    least = _fewest(rule) - 1
    groups = _split(students, group_size or rule.players[-1])
    if not group_size and groups[-1] < _fewest(rule) and len(groups) > 1:
        # An odd child joins a larger group where the rule has a ruling for one, so that the teacher is free.
        fewer = _shared_out(students, len(groups) - 1)
        if _allows(rule, fewer[0]):
            groups = fewer
    if groups[-1] >= least:
        return RulePlan(rule, groups)
    message = msg("a group of {size} is too few for '{rule}', even with the teacher", size=groups[-1], rule=rule.id)
    if sizes := [size for size in rule.players if _split(students, size)[-1] >= least]:
        raise WrongCall("group-size", message, msg("groups of up to {size} would work", size=sizes[-1]))
    most = rule.players[-1]
    near = [n for n in range(max(students - most, 1), students + most + 1) if _split(n, most)[-1] >= least]
    nearest = [n for n in near if n < students][-1:] + [n for n in near if n > students][:1]
    hint = msg("{numbers} pupils would work", numbers=joined(nearest, msgc("between two numbers", " or ")))
    raise WrongCall("students", message, hint)
