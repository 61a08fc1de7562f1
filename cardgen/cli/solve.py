"""`cardgen solve`."""

import click


@click.command("solve")
@click.argument("digits", nargs=4, type=click.IntRange(0, 9), metavar="D D D D")
@click.option("--answer", required=True, type=click.IntRange(1, 10), metavar="N", help="The answer to make.")
@click.option("--check", "expression", metavar="EXPR", help='Judge this expression instead, such as "19-9*1".')
@click.option("--game", "source", metavar="GAME", help="Take the symbol cards from an edited copy of the game.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(digits: tuple[int, ...], answer: int, expression: str | None, source: str | None, as_json: bool) -> None:
    """Find the ways to make an answer from four number cards.

    Keeps to rule 1 of the arithmetic game and one player's symbol cards. The simplest expression comes first.
    """
    from cardgen.cli.console import print_json
    from cardgen.games.negaimashite.pack import as_printed, players_cards
    from cardgen.games.negaimashite.referee import judge
    from cardgen.games.negaimashite.solver import Solver, hands
    from cardgen.games.puzzles import puzzle_game

    own = players_cards(puzzle_game(source))
    solutions = [found.text for found in Solver(own).solutions(digits, answer)]
    dealable = tuple(sorted(digits)) in hands(own)
    result: dict[str, object] = {"digits": digits, "answer": answer, "can_be_dealt": dealable, "solutions": solutions}
    hand = " ".join(map(str, digits))
    if expression is not None:
        breach = judge(own, digits, answer, expression)
        rule, message = breach or (None, None)
        result["check"] = {"expression": expression, "correct": not breach, "rule": rule, "message": message}
        lines = [f"Not correct: {message}." if breach else f"Correct: it makes {answer}."]
    elif solutions:
        count = f"{len(solutions)} solutions, simplest first" if len(solutions) > 1 else "1 solution"
        lines = [f"{hand} makes {answer}: {count}.", *(f"  {as_printed(text)} = {answer}" for text in solutions)]
    else:
        lines = [f"There is no solution: {hand} cannot make {answer}."]
    if not dealable:
        lines.append(f"Note: one player's number cards cannot deal {hand}.")
    if as_json:
        print_json(result)
    else:
        click.echo("\n".join(lines))
