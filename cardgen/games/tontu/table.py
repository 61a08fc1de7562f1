"""Games under any of the three rules, and the check that a deck must pass.

No player looks at another's workbench, so no card is face down.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import floor
from random import Random
from typing import Literal, NamedTuple, TypeVar

from cardgen.games.simulation import Estimate, Findings, mean, need, share
from cardgen.games.tontu.deck import Deck, Payment, Present, Recipe, bid, payment, price, read_deck, singles
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

HAND = 5
REQUESTS_EACH = 5
MATERIAL_SPACES = 2
IDLE_ROUNDS = 2  # this many in a row with no present made are a stall
_Card = TypeVar("_Card")
# What a card that would only raise a bid is worth, beside 1 for the last that a recipe lacks.
_RAISE = 0.1
# A deck of very many materials could have more outlooks than are worth keeping.
_OUTLOOKS_KEPT = 20_000
_Row = tuple[Payment, int, list[float]]
BREAKDOWNS_BELOW = 0.005
UNMADE_AT_MOST = 0.10


class Mode(NamedTuple):
    """A `master` game has Santa's present, and ends a round after the last request is laid out."""

    ritual: Literal["janken", "bids", "speed"]
    master: bool


MODES = {"rookie": Mode("janken", False), "master-jikkuri": Mode("bids", True), "master-tekipaki": Mode("speed", True)}


def score(made: Sequence[Present], santa: Present | None) -> int:
    groups: dict[str, int] = {}
    points = 0
    for present in made:
        groups[present.destination] = size = groups.get(present.destination, 0) + 1
        points += size
    return points + (2 if len(groups) >= 3 else 0) + (groups.get(santa.destination, 0) if santa else 0)


class Outlook:
    """What a workbench means for each recipe, by its number.

    `missing` counts the materials that single cards leave unpaid, `paid` is those cards, and `wants` has each
    material's worth. `after` has the outlook with one more of a material, once it has been met.
    """

    __slots__ = ("after", "missing", "paid", "wants")

    def __init__(self, materials: int, rows: Sequence[_Row]) -> None:
        self.after: list[Outlook | None] = [None] * materials
        self.paid, self.missing, self.wants = zip(*rows, strict=True)


class Outlooks:
    """Workbenches that differ only in copies which no recipe could use share one outlook, worked out once."""

    def __init__(self, deck: Deck, bidding: bool) -> None:
        self._recipes = deck.recipes
        self._bidding = bidding
        self._known: dict[tuple[int, ...], Outlook] = {}
        self._rows: dict[tuple[int, tuple[int, ...]], _Row] = {}
        self._useful = [0] * len(deck.materials)
        for recipe in deck.recipes:
            subs = sum(copies for _, copies, sub in recipe.needs if sub)
            own = {kind: copies for kind, copies, _ in recipe.needs}
            for kind in recipe.counted:
                self._useful[kind] = max(self._useful[kind], own.get(kind, 0) + subs * (kind in recipe.stand_ins))

    def of(self, bench: Sequence[int]) -> Outlook:
        held = tuple(bench)
        if (outlook := self._known.get(held)) is None:
            if len(self._known) > _OUTLOOKS_KEPT:
                self._known.clear()
                self._rows.clear()
            useful = tuple([count if count < most else most for count, most in zip(held, self._useful, strict=False)])
            if useful not in self._known:
                self._known[useful] = Outlook(len(held), [self._row(recipe, useful) for recipe in self._recipes])
            outlook = self._known[held] = self._known[useful]
        return outlook

    def _row(self, recipe: Recipe, held: tuple[int, ...]) -> _Row:
        key = recipe.number, recipe.counts_in(held)
        if (row := self._rows.get(key)) is None:
            cards, missing = singles(held, recipe)
            row = self._rows[key] = Payment(cards, ()), missing, _wants(recipe, held, self._bidding)
        return row


class Player:
    """`bench` counts each material on the workbench, and `triples` the sets of three alike there."""

    __slots__ = ("_outlooks", "bench", "hand", "made", "outlook", "triples")

    def __init__(self, materials: int, outlooks: Outlooks) -> None:
        self._outlooks = outlooks
        self.hand: list[int] = []
        self.made: list[Present] = []
        self.bench = [0] * materials
        self.outlook = outlooks.of(self.bench)
        self.triples = 0

    def gain(self, kind: int) -> None:
        held = self.bench[kind] = self.bench[kind] + 1
        if held % 3 == 0:
            self.triples += 1
        if (after := self.outlook.after[kind]) is None:
            after = self.outlook.after[kind] = self._outlooks.of(self.bench)
        self.outlook = after

    def lose(self, cards: Sequence[int]) -> None:
        bench = self.bench
        for kind in cards:
            if bench[kind] % 3 == 0:
                self.triples -= 1
            bench[kind] -= 1
        self.outlook = self._outlooks.of(bench)

    def show(self, asked: Sequence[int]) -> None:
        """Plays the card that the recipes `asked` for want most, and among equals the kind held least."""
        bench, wants = self.bench, self.outlook.wants
        best, most = 0, -1.0
        for kind in self.hand:
            want = 0.0
            for number in asked:
                want += wants[number][kind]
            if want > most or (want == most and bench[kind] < bench[best]):
                best, most = kind, want
        self.hand.remove(best)
        self.gain(best)


def _wants(recipe: Recipe, held: Sequence[int], bidding: bool) -> list[float]:
    """A lacking material, the more so the fewer are lacking; and a little, any card that would raise a bid."""
    wants = [0.0] * len(held)
    for kind in recipe.counted if bidding else ():
        wants[kind] = _RAISE
    lacking = [(kind, sub) for kind, copies, sub in recipe.needs if held[kind] < copies]
    for kind, sub in lacking:
        wants[kind] += 1 / len(lacking)
        for stand_in in recipe.stand_ins if sub else ():
            wants[stand_in] += 1 / len(lacking) ** 2
    return wants


class Play:
    """The material pile is in no order: each card is drawn from it at random, which is quicker than a shuffle."""

    def __init__(self, deck: Deck, mode: Mode, players: int, chance: Random, outlooks: Outlooks) -> None:
        self.mode = mode
        self.roll = chance.random
        self.players = [Player(len(deck.materials), outlooks) for _ in range(players)]
        self.pile = list(deck.pile)
        self.discards: list[int] = []
        self.spaces: list[int] = []
        drawn = self._taken(list(deck.presents), REQUESTS_EACH * players + mode.master)
        self.santa = drawn.pop() if mode.master else None
        self.requested = tuple(drawn)
        self.request_pile = drawn
        self.requests: list[Present] = []
        self.rounds = self.idle_rounds = self.ties = 0
        self.tie_broken = False
        self.ran_out = self.stalled = False

    @property
    def unmade(self) -> list[Present]:
        return self.requests + self.request_pile

    def turns(self) -> Iterator[None]:
        """Play to the end, pausing after each turn."""
        if not self._can_draw(MATERIAL_SPACES + 2 * len(self.players)):
            return
        self._refill()
        for player, card in zip(self.players * 2, self._draw(2 * len(self.players)), strict=True):
            player.gain(card)
        while self._can_draw(HAND * len(self.players)):
            self.rounds += 1
            last, before = self.mode.master and not self.request_pile, len(self.unmade)
            yield from self._round()
            left = len(self.unmade)
            if last or not left:
                return
            self.idle_rounds = self.idle_rounds + 1 if left == before else 0
            if self.idle_rounds == IDLE_ROUNDS:
                self.stalled = True
                return

    def _round(self) -> Iterator[None]:
        dealt = self._draw(HAND * len(self.players))
        for seat, player in enumerate(self.players):
            player.hand = dealt[seat :: len(self.players)]
        for left in range(HAND - 1, 0, -1):
            self._show_and_point()
            yield
            if not self.requests and not self.request_pile:
                return
            self._refill()
            if left > 1:
                self._pass(left)
        self.discards += [player.hand.pop() for player in self.players]

    def _show_and_point(self) -> None:
        """Each points at the first request that they can pay for, counting from a random one, or else at a material."""
        requests, roll = self.requests, self.roll
        asked = [request.recipe.number for request in requests]
        shown = len(asked)
        claims: dict[int, list[tuple[Player, Payment]]] = {}
        reaches: dict[int, list[Player]] = {}
        for player in self.players:
            player.show(asked)
            outlook, place = player.outlook, floor(roll() * shown)
            for _ in asked:
                place = (place or shown) - 1
                missing = outlook.missing[asked[place]]
                if missing > player.triples:
                    continue
                if paid := payment(player.bench, requests[place].recipe) if missing else outlook.paid[asked[place]]:
                    claims.setdefault(place, []).append((player, paid))
                    break
            else:
                if self.spaces:
                    reaches.setdefault(floor(roll() * len(self.spaces)), []).append(player)
        for place in sorted(claims, reverse=True):
            if self.settle(requests[place], claims[place]):
                del requests[place]
        for place in sorted(reaches, reverse=True):
            hands = reaches[place]
            if len(hands) == 1 or self.mode.ritual == "speed":
                hands[floor(roll() * len(hands))].gain(self.spaces.pop(place))

    def settle(self, request: Present, claims: list[tuple[Player, Payment]]) -> bool:
        """Whether one of the claimants makes the present. Janken and the race of fingers are both a fair lot."""
        to_beat = -1
        if self.mode.ritual == "bids" and len(claims) > 1:
            bids = [bid(player.bench, request.recipe, paid) for player, paid in claims]
            runner_up, highest = sorted(bids)[-2:]
            if runner_up == highest:
                self.ties += 1
                # Equal bidders can raise in step for ever, so after a round with no present they play janken.
                if not self.idle_rounds:
                    return False
                self.tie_broken = True
            to_beat = min(runner_up, highest - 1)
            claims = [claim for claim, offer in zip(claims, bids, strict=True) if offer == highest]
        player, paid = claims[floor(self.roll() * len(claims))]
        cards = price(player.bench, request.recipe, paid, to_beat) if paid.triples or to_beat > 0 else paid.singles
        player.lose(cards)
        player.made.append(request)
        self.discards += cards
        return True

    def _pass(self, held: int) -> None:
        """A random card goes one way and the rest the other. The direction card turns over each round."""
        players, roll = self.players if self.rounds % 2 else self.players[::-1], self.roll
        # Going round the table, each takes the rest from one neighbour, and gives that neighbour a card.
        passed = [player.hand.pop(floor(roll() * held)) for player in players]
        rest = players[-1].hand
        for seat, player in enumerate(players, 1 - len(players)):
            rest.append(passed[seat])
            player.hand, rest = rest, player.hand

    def _refill(self) -> None:
        requests, spaces = self.requests, self.spaces
        while self.request_pile and len(requests) < len(self.players) - MATERIAL_SPACES:
            requests.append(self.request_pile.pop())
        while len(spaces) < MATERIAL_SPACES and (self.pile or self._can_draw(1)):
            if not self.pile:
                self.pile, self.discards = self.discards, []
            spaces.append(self.pile.pop(floor(self.roll() * len(self.pile))))

    def _can_draw(self, cards: int) -> bool:
        enough = len(self.pile) + len(self.discards) >= cards
        self.ran_out |= not enough
        return enough

    def _draw(self, cards: int) -> list[int]:
        if len(self.pile) >= cards:
            return self._taken(self.pile, cards)
        last = self._taken(self.pile, len(self.pile))
        self.pile, self.discards = self.discards, []
        return last + self._taken(self.pile, cards - len(last))

    def _taken(self, pile: list[_Card], cards: int) -> list[_Card]:
        roll = self.roll
        return [pile.pop(floor(roll() * size)) for size in range(len(pile), len(pile) - cards, -1)]


class _Outcome(NamedTuple):
    """Of one game. `scores` ascend."""

    scores: list[int]
    rounds: int
    ran_out: bool
    stalled: bool
    ties: int
    tie_broken: bool


def survey(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    deck, mode = read_deck(game, rule.packs), MODES[rule.id]
    fewest = REQUESTS_EACH * players + mode.master
    need(rule, msg("presents for {players} players", players=players), len(deck.presents), fewest)
    outlooks = Outlooks(deck, mode.ritual == "bids")
    played = []
    # For each kind of present, whether it was made in each game that requested it.
    made: dict[str, list[bool]] = {present.kind: [] for present in deck.presents}
    for chance in games:
        table = Play(deck, mode, players, chance, outlooks)
        for _ in table.turns():
            pass
        scores = sorted(score(player.made, table.santa) for player in table.players)
        played.append(_Outcome(scores, table.rounds, table.ran_out, table.stalled, table.ties, table.tie_broken))
        unmade = {present.kind for present in table.unmade}
        for kind in {present.kind for present in table.requested}:
            made[kind].append(kind not in unmade)
    broke_down = share("broke_down", msg("Runs out or stalls"), [one.ran_out or one.stalled for one in played])
    figures = [
        mean("rounds", msg("Rounds"), [one.rounds for one in played]),
        share("ran_out", msg("The materials run out"), [one.ran_out for one in played]),
        share("stalled", msg("Play stalls"), [one.stalled for one in played]),
        broke_down,
        mean("winning_score", msg("Highest score"), [one.scores[-1] for one in played]),
        mean("lowest_score", msg("Lowest score"), [one.scores[0] for one in played]),
        mean("score_spread", msg("Spread, highest to lowest"), [one.scores[-1] - one.scores[0] for one in played]),
        share("shared_win", msg("The win is shared"), [one.scores[-1] == one.scores[-2] for one in played]),
    ]
    if mode.ritual == "bids":
        figures.append(mean("ties", msg("Tied bids in a game"), [one.ties for one in played]))
        figures.append(share("tie_broken", msg("Janken has to break a tie"), [one.tie_broken for one in played]))
    presents = [share(kind, msg("{kind} is made", kind=kind), times) for kind, times in made.items() if times]
    return Findings(figures, presents, failures(broke_down, presents))


def failures(broke_down: Estimate, presents: Iterable[Estimate]) -> tuple[str, ...]:
    found: list[str] = []
    if broke_down.value >= BREAKDOWNS_BELOW:
        message = msg("the materials run out or play stalls in {share:.2%} of games, which must be under {most:.1%}")
        found.append(message.given(share=broke_down.value, most=BREAKDOWNS_BELOW))
    if rare := [f"{one.id} ({1 - one.value:.1%})" for one in presents if one.value < 1 - UNMADE_AT_MOST]:
        message = msg("unmade in over {most:.0%} of the games that request it: {names}")
        found.append(message.given(most=UNMADE_AT_MOST, names=", ".join(rare)))
    return tuple(found)
