"""Cards in one face-down pile must not be told apart by their backs."""

from collections.abc import Callable, Collection, Mapping

from cardgen.model.frame import Frame
from cardgen.model.game import Game, Use
from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg


def check_backs(
    game: Game,
    backs: Mapping[str, Frame | None],
    faulty: Collection[str],
    look_alike: Callable[[Frame, Frame], bool],
    report: Report,
) -> None:
    """`look_alike` compares two backs that are drawn differently, by their pixels."""
    printed = backs.keys() - set(faulty)
    for rule in game.rules:
        piles: dict[str, dict[Frame | None, tuple[str, Use]]] = {}
        for use in rule.uses:
            for name in use.cards:
                if use.pile and name in printed:
                    piles.setdefault(use.pile, {}).setdefault(backs[name], (name, use))
        for pile in piles.values():
            (first, (first_name, _)), *others = pile.items()
            for back, (name, use) in others:
                if first is None or back is None or not look_alike(first, back):
                    message = msg("rule '{rule}' hides '{one}' and '{other}' in one pile, but their backs differ")
                    message = message.given(rule=rule.id, one=first_name, other=name)
                    hint = msg("give them one `back` template, which uses no field that differs between them")
                    report.error("backs", message, hint, use.place)
                    break
