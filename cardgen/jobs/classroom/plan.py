"""Splits a class into groups. Pure arithmetic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from cardgen.model.game import Game, Rule
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import joined, msg, msgc
from cardgen.runtime.options import Option


@dataclass(frozen=True)
class RulePlan:
    """`groups` holds the pupils in each group, largest first."""

    rule: Rule
    groups: tuple[int, ...]

    @property
    def packs(self) -> int:
        return len(self.groups) * self.rule.packs

    def how(self, pupils: int) -> Literal["full", "ruling", "teacher"]:
        """How a group of this size plays."""
        if pupils > self.rule.players[-1]:
            return "ruling"
        if pupils >= self.rule.players[0]:
            return "full"
        return "ruling" if pupils >= _fewest(self.rule) else "teacher"

    @property
    def ruling(self) -> object:
        """For the groups that play by one. No class has groups both too large and too small."""
        return self.rule.large_ruling if self.groups[0] > self.rule.players[-1] else self.rule.short_ruling

    def members(self, names: Sequence[str]) -> list[list[str]]:
        """In the order given, so that the teacher decides who plays together."""
        waiting = iter(names)
        return [list(islice(waiting, size)) for size in self.groups] if names else []

    @property
    def adults(self) -> int:
        return sum(self.how(pupils) == "teacher" for pupils in self.groups)


def plan_class(game: Game, students: int, rule_id: str | None = None, group_size: int | None = None) -> list[RulePlan]:
    """A plan for one rule, or else for each. The plan that needs most packs comes first."""
    if students < 1:
        raise WrongCall(
            "students", msg("a class cannot have {students} pupils", students=students), msg("give 1 or more")
        )
    limits.STUDENTS.check(students)
    if not game.rules:
        hint = msg(
            "add a rule with `players` to game.yaml, or build several packs with {copies}", copies=Option("copies")
        )
        raise WrongCall("rule", msg("{game} has no rules to plan groups from", game=game.id), hint)
    rules = [game.rule(rule_id)] if rule_id else game.rules
    if group_size is not None and not any(_allows(rule, group_size) for rule in rules):
        spans = [msg("'{rule}' is for {span} players", rule=rule.id, span=_span(rule)) for rule in rules]
        raise WrongCall("group-size", msg("groups of {size} cannot play", size=group_size), joined(spans, "; "))
    plans = [_plan(rule, students, group_size if _allows(rule, group_size) else None) for rule in rules]
    return sorted(plans, key=lambda plan: -plan.packs)


def _span(rule: Rule) -> str:
    return joined(dict.fromkeys([rule.players[0], rule.players[-1]]), msgc("a range", " to "))


def _fewest(rule: Rule) -> int:
    return min(rule.players[0], rule.short_players or rule.players[0])


def _allows(rule: Rule, group_size: int | None) -> bool:
    most = max(rule.players[-1], rule.large_players or 0)
    return group_size is not None and _fewest(rule) <= group_size <= most


def _split(students: int, most: int) -> tuple[int, ...]:
    count = math.ceil(students / most)
    size, larger = divmod(students, count)
    return (size + 1,) * larger + (size,) * (count - larger)


def _plan(rule: Rule, students: int, group_size: int | None) -> RulePlan:
    # The teacher can make up one player.
    least = _fewest(rule) - 1
    groups = _split(students, group_size or rule.players[-1])
    if groups[-1] >= least:
        return RulePlan(rule, groups)
    if students < least:
        message = msg(
            "{students} is too few pupils for '{rule}', even with the teacher", students=students, rule=rule.id
        )
        hint = msg("it is for {span} players, so it takes at least {least} pupils", span=_span(rule), least=least)
        raise WrongCall("students", message, hint)
    sizes = [size for size in rule.players if _split(students, size)[-1] >= least]
    near = [n for n in range(max(1, students - 200), students + 200) if _split(n, rule.players[-1])[-1] >= least]
    below = max((n for n in near if n <= students), default=near[0])
    above = min(n for n in near if n >= students)
    message = msg("{students} pupils make a group of {size}, too few for '{rule}' even with the teacher")
    message = message.given(students=students, size=groups[-1], rule=rule.id)
    if sizes:
        raise WrongCall("group-size", message, msg("groups of up to {size} would work", size=sizes[-1]))
    raise WrongCall("students", message, msg("{below} or {above} pupils would work", below=below, above=above))
