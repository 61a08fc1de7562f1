"""Splits a class into groups, and counts the cards that their rules need."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from cardgen.model.game import Game, Rule
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import joined, msg, msgc
from cardgen.runtime.options import Option
from cardgen.template.scope import amounts_of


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
