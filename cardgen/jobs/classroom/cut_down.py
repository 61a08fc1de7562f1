"""A pack with fewer cards than its game has, and the handouts that are still true for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.check.counts import needs_of
from cardgen.check.sharing import overdraft
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.layout.materials import Materials
from cardgen.load.source import read_text
from cardgen.model.game import Document, Game, Rule, Use
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime.messages import msg

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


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
    from cardgen.games.handouts import recounted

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


def true_documents(
    cut: DrawnGame, whole: Game, printer: Printer, names: Sequence[str], playable: Sequence[str]
) -> "dict[str, Typeset]":
    """The named documents, set for the cut-down pack. One that does not hold for it is left out, with a warning."""
    from cardgen.document.pages import typeset

    documents = {}
    for document in cut.game.documents:
        if document.id not in names:
            continue
        found = typeset(cut.materials, document, printer, variables={"in_play": list(playable)})
        cause = _stated_total(cut, whole, document)
        for fault in found.diagnostics:
            if fault.severity == "error" or (fault.code == "author" and fault not in cut.report.diagnostics):
                cause = cause or fault.message
        if cause:
            message = msg("'{id}' is not handed out, as it does not hold for these cards: {cause}")
            hint = msg("print the whole pack, or explain the game yourself")
            cut.report.warn("cut-down", message.given(id=document.id, cause=cause), hint, document.place)
        else:
            cut.report.add(found.diagnostics)
            documents[document.id] = found
    return documents


def _stated_total(cut: DrawnGame, whole: Game, document: Document) -> str:
    """A count that is typed as plain words cannot follow the pack."""
    if cut.game.pack_size == whole.pack_size:
        return ""
    text = read_text(whole.project, str(in_language(document.source, cut.materials.language)))
    if re.search(rf"(?<![\d.]){whole.pack_size}[\s*-]*(cards?\b|枚|まい)", text):
        return msg("it says that there are {total} cards", total=whole.pack_size)
    return ""


def _is_met(rule: Rule, use: Use, counts: Mapping[str, int]) -> bool:
    return all(need.ok for need in needs_of(rule, use, dict(counts)).values())
