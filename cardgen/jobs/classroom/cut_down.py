"""A pack with fewer cards than its game has, and the rules that it can still play."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardgen.check.counts import needs_of
from cardgen.check.sharing import overdraft
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.layout.materials import Materials
from cardgen.model.game import Game, Rule, Use


def can_play(game: Game, rule: Rule, counts: Mapping[str, int]) -> bool:
    """Whether these cards make up the rule's card list. A rule that lists none is taken to need the whole pack."""
    needed = tuple(use for use in rule.uses if not use.optional)
    if not needed or not all(_is_met(rule, use, counts) for use in needed):
        return False
    held = {card.id: card.count for card in game.cards}
    # Rules that say "shuffle them all" would deal the spare copies too.
    if any(counts.get(name, 0) > held[name] for use in rule.uses if use.each for name in use.cards):
        return False
    rule = replace(rule, uses=needed)
    return overdraft(rule, counts) is None or overdraft(rule, held) is not None


def cut_game(drawn: DrawnGame, counts: Mapping[str, int], playable: Sequence[str]) -> tuple[DrawnGame, list[str]]:
    """The game as if it had these counts, since a face may show them. Also what its teacher should know."""
    from cardgen.games.puzzles import recounted

    cards = []
    for card in drawn.game.cards:
        count = counts.get(card.id, 0)
        cards.append(replace(card, count=count, fields={**card.fields, "count": count}))
    rules = []
    for rule in drawn.game.rules:
        uses = tuple(use for use in rule.uses if not use.optional or _is_met(rule, use, counts))
        rules.append(replace(rule, uses=uses))
    decks = tuple(replace(component, total=None) for component in drawn.game.decks)
    game = replace(drawn.game, cards=tuple(cards), rules=tuple(rules), decks=decks, total=None)
    game, notes = recounted(game, playable)
    # The whole game has been checked, and these checks would only find the cards that were left out on purpose.
    met = [replace(rule, uses=tuple(use for use in rule.uses if _is_met(rule, use, counts))) for rule in rules]
    redrawn = draw_game(replace(game, rules=tuple(met), references=()), drawn.materials.edition)
    drawn.report.add(found for found in redrawn.report.diagnostics if found.code != "shared-cards")
    materials = Materials(game, drawn.materials.edition)
    return replace(redrawn, materials=materials, report=drawn.report, reads=drawn.reads), notes


def _is_met(rule: Rule, use: Use, counts: Mapping[str, int]) -> bool:
    return all(need.ok for need in needs_of(rule, use, dict(counts)).values())
