"""The simulators that `simulator:` in game.yaml can name, and the rules that each plays."""

from collections.abc import Mapping

from cardgen.games.figures import Simulator
from cardgen.games.negaimashite import golf, magic_circle, race, twenty_one
from cardgen.games.tontu import survey
from cardgen.games.tontu.table import MATERIAL_SPACES
from cardgen.runtime import limits
from cardgen.runtime.messages import msg

_TWO = range(2, 3)
# With fewer, the two materials leave no place for a request.
_TABLE = range(MATERIAL_SPACES + 1, limits.PLAYERS.most + 1)

SIMULATORS: Mapping[str, Mapping[str, Simulator]] = {
    "negaimashite": {
        "negaimashite": Simulator(
            race.measure, _TWO, msg("who finds an expression first: only the deals are simulated")
        ),
        "twenty-one": Simulator(
            twenty_one.measure, _TWO, msg("players who guess each other's hands from the cards given")
        ),
        "magic-circle": Simulator(magic_circle.measure, _TWO, msg("partners who plan together, or who overlook a win")),
        "golf": Simulator(golf.measure, range(2, 5), msg("a caddie who reads the golfer, or a team that gives up")),
    },
    "tontu": {
        "rookie": Simulator(survey.measure, _TABLE, msg("players who plan for a destination or block each other")),
        "master-jikkuri": Simulator(survey.measure, _TABLE, msg("bluffing, or players who outguess each other")),
        "master-tekipaki": Simulator(
            survey.measure,
            _TABLE,
            msg("reflexes or hasty mistakes: the first finger is drawn by lot, and can always pay"),
        ),
    },
}
