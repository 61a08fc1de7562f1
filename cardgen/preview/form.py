"""Reads the page's controls. A wrong entry becomes a key that the page puts into words."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from cardgen.build.class_set import ClassRequest
from cardgen.model import limits
from cardgen.model.edition import INKS, Edition
from cardgen.model.game import Game
from cardgen.model.printer import MOST_OFFSET, SIDES, Printer
from cardgen.model.units import PAPERS
from cardgen.template.scope import theme_names

_MOST_COPIES = 500


class WrongEntries(Exception):
    """By field: `why`, which names a sentence of the page, and that sentence's values."""

    def __init__(self, fields: Mapping[str, Mapping[str, object]]) -> None:
        self.fields = fields


@dataclass(frozen=True)
class Order:
    """Without a `request` for a class, it is for `copies` plain packs."""

    edition: Edition
    printer: Printer
    request: ClassRequest | None
    copies: int
    save_paper: bool


class Form:
    def __init__(self, entries: Mapping[str, str]) -> None:
        self._entries = entries
        self._wrong: dict[str, dict[str, object]] = {}

    def edition(self) -> Edition:
        grade = self._choice("grade", list("1234567"))
        edition = Edition(
            lang=self._entries.get("lang"),
            theme=self._entries.get("theme"),
            ink=self._choice("ink", INKS) or INKS[0],
            grade=int(grade) if grade else None,
        )
        self._stop()
        return edition

    def printer(self, saved: Printer) -> Printer:
        paper, sides = self._choice("paper", [*PAPERS, saved.paper]), self._choice("sides", SIDES)
        offset = self._offset("right"), self._offset("down")
        if paper in PAPERS and 2 * saved.margin >= min(PAPERS[paper]):
            self._wrong["paper"] = {"why": "paper", "papers": []}
        self._stop()
        return replace(
            saved,
            paper=paper or saved.paper,
            sides=sides or saved.sides,
            back_offset=offset,
            gaps="gaps" in self._entries,
            split="split" in self._entries,
        )

    def order(self, game: Game, saved: Printer) -> Order:
        self._choice("theme", theme_names(game))
        self._choice("lang", game.languages)
        request, copies, save_paper = None, 1, "save_paper" in self._entries
        if "copies" in self._entries:
            copies = self._whole("copies", _MOST_COPIES)
        else:
            request = ClassRequest(
                students=self._whole("students", limits.STUDENTS.most),
                rule=self._choice("rule", [rule.id for rule in game.rules]),
                group_size=self._whole("group_size", limits.PLAYERS.most) if self._entries.get("group_size") else None,
                save_paper=save_paper,
                rule_cards="rule_cards" in self._entries,
                boxes="boxes" in self._entries,
            )
        printer = self.printer(saved)
        return Order(self.edition(), printer, request, copies, save_paper)

    def _stop(self) -> None:
        if self._wrong:
            raise WrongEntries(self._wrong)

    def _typed(self, name: str) -> str:
        """Japanese input gives full-width digits, and a long vowel for a minus."""
        return re.sub("[−ー‐]", "-", unicodedata.normalize("NFKC", self._entries.get(name, ""))).strip()

    def _choice(self, name: str, choices: Collection[str]) -> str | None:
        if (value := self._entries.get(name)) and value not in choices:
            self._wrong[name] = {"why": "choice"}
            return None
        return value or None

    def _whole(self, name: str, most: int) -> int:
        if re.fullmatch("[0-9]{1,9}", typed := self._typed(name)) and 1 <= int(typed) <= most:
            return int(typed)
        self._wrong[name] = {"why": name, "most": most}
        return 1

    def _offset(self, name: str) -> float:
        typed = re.sub("[,、。]", ".", self._typed(name)) or "0"
        if re.fullmatch(r"[-+]?([0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9})", typed) and abs(float(typed)) <= MOST_OFFSET:
            return float(typed)
        self._wrong[name] = {"why": "offset", "most": MOST_OFFSET}
        return 0
