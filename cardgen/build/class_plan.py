"""Splits a class into groups. Pure arithmetic."""

import math
from dataclasses import dataclass
from typing import Literal

from cardgen.model import limits
from cardgen.model.diagnostics import WrongCall
from cardgen.model.game import Game, Rule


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
        if pupils >= self.rule.players[0]:
            return "full"
        return "ruling" if pupils >= _fewest(self.rule) else "teacher"

    @property
    def adults(self) -> int:
        return sum(self.how(pupils) == "teacher" for pupils in self.groups)


def plan_class(game: Game, students: int, rule_id: str | None = None, group_size: int | None = None) -> list[RulePlan]:
    """A plan for one rule, or else for each. The plan that needs most packs comes first."""
    if students < 1:
        raise WrongCall("students", f"a class cannot have {students} pupils", "give 1 or more")
    limits.STUDENTS.check(students)
    if not game.rules:
        hint = "add a rule with `players` to game.yaml, or print packs with `cardgen build --copies N`"
        raise WrongCall("rule", f"{game.id} has no rules to plan groups from", hint)
    rules = [game.rule(rule_id)] if rule_id else game.rules
    if group_size is not None and not any(_allows(rule, group_size) for rule in rules):
        ranges = "; ".join(f"'{rule.id}' is for {rule.player_span(' to ')} players" for rule in rules)
        raise WrongCall("group-size", f"groups of {group_size} cannot play", ranges)
    plans = [_plan(rule, students, group_size if _allows(rule, group_size) else None) for rule in rules]
    return sorted(plans, key=lambda plan: -plan.packs)


def _fewest(rule: Rule) -> int:
    return min(rule.players[0], rule.short_players or rule.players[0])


def _allows(rule: Rule, group_size: int | None) -> bool:
    return group_size is not None and _fewest(rule) <= group_size <= rule.players[-1]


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
        message = f"{students} is too few pupils for '{rule.id}', even with the teacher"
        raise WrongCall(
            "students", message, f"it is for {rule.player_span(' to ')} players, so it takes at least {least} pupils"
        )
    sizes = [size for size in rule.players if _split(students, size)[-1] >= least]
    near = [n for n in range(max(1, students - 200), students + 200) if _split(n, rule.players[-1])[-1] >= least]
    below = max((n for n in near if n <= students), default=near[0])
    above = min(n for n in near if n >= students)
    hint = f"groups of up to {sizes[-1]} would work" if sizes else f"{below} or {above} pupils would work"
    message = f"{students} pupils make a group of {groups[-1]}, too few for '{rule.id}' even with the teacher"
    raise WrongCall("group-size" if sizes else "students", message, hint)
