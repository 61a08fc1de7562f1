"""`cardgen class`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardgen.cli.console import print_json
from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import EDITION, PRINTER, choices, chosen_game, only_names, shared

if TYPE_CHECKING:
    from cardgen.build.class_set import ClassSet


@click.command("class")
@click.argument("game", required=False)
@click.option("--students", type=int, required=True, metavar="N", help="How many pupils there are.")
@click.option("--rule", metavar="ID", help="The rule to play. Without it, there is enough for every rule.")
@click.option("--group-size", type=int, metavar="N", help="The most pupils in a group. [default: the rule's most]")
@click.option("--rule-cards", is_flag=True, help="Leave out the cards that the rule does not use.")
@click.option("--boxes", is_flag=True, help="Add a fold-up box for each pack.")
@shared("save_paper", "only", "out", "json", *PRINTER, *EDITION)
def command(game: str | None, out: Path, as_json: bool, **options: Any) -> None:
    """Write numbered packs, each group's rules and score sheet, and a one-page plan into OUT/<id>/class/."""
    from cardgen.build.class_set import ClassRequest, class_batch, lay_out_class
    from cardgen.build.deck import draw_deck
    from cardgen.cli.summary import ACTUAL_SIZE, print_result
    from cardgen.disk.delivery import deliver
    from cardgen.load.game import read_game

    edition, printer = choices(options)
    own = {name: options[name] for name in ("students", "rule", "group_size", "rule_cards", "boxes", "save_paper")}
    request = ClassRequest(**own, only=only_names(options["only"]))
    laid = lay_out_class(draw_deck(read_game(chosen_game(game)), edition), printer, request)
    result = deliver(class_batch(laid), out)
    if as_json:
        print_diagnostics(result.warnings)
        print_json({**laid.figures, "folder": str(result.folder), "notes": result.notes})
        return
    _print_groups(laid)
    print_result(result)
    click.echo(ACTUAL_SIZE)


def _print_groups(laid: "ClassSet") -> None:
    from cardgen.build.products import counted

    short = {"full": "", "teacher": " (the teacher joins)", "ruling": " (see the plan for how it plays)"}
    for plan in laid.plans:
        sizes = (
            f"{counted(plan.groups.count(size), 'group')} of {size}{short[plan.how(size)]}"
            for size in dict.fromkeys(plan.groups)
        )
        click.echo(f"{plan.rule.id}: {', '.join(sizes)}")
    sheets = sum(stack.sheets for stack in laid.stacks)
    click.echo(f"{counted(laid.plans[0].packs, 'pack')}, and {counted(sheets, 'sheet')} in all:")
