"""What only one game knows: the solver, the puzzles and the simulators.

A loaded `Game` goes in, and names its simulator. Solutions, puzzles, odds and playtest figures come out.
"""

from cardgen.model.game import Game


def has_puzzles(game: Game) -> bool:
    return game.simulator == "negaimashite"
