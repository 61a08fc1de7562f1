"""The pages that each group is handed, and the teacher's lesson. None is given out that is false for the pack."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardgen.check.counts import needs_of, overdraft
from cardgen.document.pages import Typeset, typeset
from cardgen.jobs.documents import REFEREE
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.layout.materials import Materials
from cardgen.load.folder import read_text
from cardgen.model.frame import Page
from cardgen.model.game import Document, Game, Rule, Use
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime.codes import DOUBTS
from cardgen.runtime.messages import msg

WHOLE_PACK = msg("print the whole pack, or explain the game yourself")


def _handed_out(game: Game, rule: Rule) -> list[tuple[str, str]]:
    """Each document's id, with one of its sections or else none."""
    names = [named.name for named in rule.handouts] or [one.id for one in game.documents if not one.teacher]
    return [name.partition("/")[::2] for name in names]


def set_handout(
    materials: Materials, rule_id: str | None, document: Document, printer: Printer, **variables: object
) -> Typeset:
    """Enlarged to fill its paper. For one rule, only what that hands out is set."""
    game = materials.game
    sections = {""}
    for rule in game.rules:
        if rule.id == rule_id and not document.teacher:
            sections = {section for name, section in _handed_out(game, rule) if name == document.id}
    if not sections:
        return Typeset("", [], {})
    only = None if "" in sections else sections
    return typeset(materials, document, printer, variables=variables, enlarge=True, sections=only)


class Handouts:
    """For the rules `in_play`, with the cards of `drawn`, which may be cut down from the `whole` game.

    `checked` has the whole game's documents. `notes` gathers what the teacher is told of those that are left out.
    """

    def __init__(
        self, drawn: DrawnGame, whole: Game, printer: Printer, checked: Mapping[str, Typeset], in_play: Sequence[str]
    ) -> None:
        self.notes: list[str] = []
        self._drawn = drawn
        self._whole = whole
        self._printer = printer
        self._checked = checked
        self._in_play = in_play
        self._documents = {document.id: document for document in whole.documents}
        self._set: dict[str, Typeset | None] = dict(checked) if drawn.game is whole else {}

    def for_group(self, rule: Rule) -> list[Page]:
        """They print one-sided, since score sheets are cut up and rules are read beside them."""
        pages: list[Page] = []
        for name, section in _handed_out(self._whole, rule):
            if name in self._checked:
                pages += self._pages(name, section)
            elif f"{name}/{section}" == REFEREE:
                from cardgen.jobs.worksheet import referee_pages

                pages += referee_pages(self._drawn, self._printer)
        return [page._replace(bookmarks=()) for page in pages]

    def lesson(self) -> list[Page]:
        """The teacher's documents. Of one with sections named after rules, only those of the rules in play."""
        pages: list[Page] = []
        for name, found in self._checked.items():
            by_rule = [rule.id for rule in self._whole.rules if rule.id in found.sections]
            sections = [section for section in by_rule if section in self._in_play] if by_rule else [""]
            if self._documents[name].teacher and self._in_play:
                pages += [page for section in sections for page in self._pages(name, section)]
        return pages

    def _pages(self, name: str, section: str) -> list[Page]:
        if name not in self._set:
            self._set[name] = self._for_these_cards(self._documents[name])
        if (found := self._set[name]) is None:
            return []
        return found.sections.get(section, []) if section else found.pages

    def _for_these_cards(self, document: Document) -> Typeset | None:
        """None, if it does not hold for them."""
        only = self._in_play[0] if len(self._in_play) == 1 else None
        found = set_handout(self._drawn.materials, only, document, self._printer, in_play=list(self._in_play))
        cause = self._why_false(document, found)
        if not cause:
            self._drawn.report.add(found.diagnostics)
            return found
        message = msg("'{id}' is not handed out, as it does not hold for these cards: {cause}")
        message = message.given(id=document.id, cause=cause)
        self._drawn.report.warn("cut-down", message, WHOLE_PACK, document.place)
        self.notes.append(msg("Note: {what}.", what=message))
        return None

    def _why_false(self, document: Document, found: Typeset) -> str:
        total = self._whole.pack_size
        if self._drawn.game.pack_size != total:
            # A count that is typed as plain words cannot follow the pack.
            text = read_text(self._whole.project, str(in_language(document.source, self._drawn.materials.language)))
            if re.search(rf"(?<![\d.]){total}[\s*-]*(cards?\b|枚|まい)", text):
                return msg("it says that there are {total} cards", total=total)
        known = self._checked[document.id].diagnostics
        for fault in found.diagnostics:
            if fault.severity == "error" or (fault.code in (*DOUBTS, "author") and fault not in known):
                return fault.message
        return ""


def can_play(game: Game, rule: Rule, counts: Mapping[str, int]) -> bool:
    """Whether these cards make up the rule's card list. A rule that lists none is taken to need the whole pack."""
    needed = tuple(use for use in rule.uses if not use.optional)
    if not needed or not all(_is_met(rule, use, counts) for use in needed):
        return False
    held = {card.id: card.count for card in game.cards}
    # Rules that say "shuffle them all" would deal the spare copies too.
    if any(counts.get(name, 0) > held[name] for use in rule.uses if use.each for name in use.cards):
        return False
    rule = rule._replace(uses=needed)
    return overdraft(rule, counts) is None or overdraft(rule, held) is not None


def cut_game(drawn: DrawnGame, counts: Mapping[str, int], playable: Sequence[str]) -> tuple[DrawnGame, list[str]]:
    """The game as if it had these counts, since a face may show them. Also what its teacher should know."""
    from cardgen.games.puzzles import recounted

    cards = []
    for card in drawn.game.cards:
        count = counts.get(card.id, 0)
        cards.append(card._replace(count=count, fields={**card.fields, "count": count}))
    rules = []
    for rule in drawn.game.rules:
        uses = tuple(use for use in rule.uses if not use.optional or _is_met(rule, use, counts))
        rules.append(rule._replace(uses=uses))
    decks = tuple(component._replace(total=None) for component in drawn.game.decks)
    game = replace(drawn.game, cards=tuple(cards), rules=tuple(rules), decks=decks, total=None)
    game, notes = recounted(game, playable)
    # The whole game has been checked, and these checks would only find the cards that were left out on purpose.
    met = [rule._replace(uses=tuple(use for use in rule.uses if _is_met(rule, use, counts))) for rule in rules]
    redrawn = draw_game(replace(game, rules=tuple(met), references=()), drawn.materials.edition)
    drawn.report.add(found for found in redrawn.report.diagnostics if found.code != "shared-cards")
    materials = Materials(game, drawn.materials.edition)
    return replace(redrawn, materials=materials, report=drawn.report, reads=drawn.reads), notes


def _is_met(rule: Rule, use: Use, counts: Mapping[str, int]) -> bool:
    return all(need.ok for need in needs_of(rule, use, dict(counts)).values())
