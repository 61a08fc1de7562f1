"""One game in play, under any of the three rules. No player looks at another's workbench, so no card is face down."""

from collections.abc import Iterator, Sequence
from math import floor
from random import Random
from typing import Literal, NamedTuple, TypeVar

from cardgen.games.tontu.deck import Deck, Present
from cardgen.games.tontu.payment import Payment, bid, payment, price
from cardgen.games.tontu.strategy import Outlooks, Player

HAND = 5
REQUESTS_EACH = 5
MATERIAL_SPACES = 2
IDLE_ROUNDS = 2  # this many in a row with no present made are a stall
_Card = TypeVar("_Card")


class Mode(NamedTuple):
    ritual: Literal["janken", "bids", "speed"]
    santa: bool
    last_round: bool


MODES = {
    "rookie": Mode("janken", santa=False, last_round=False),
    "master-jikkuri": Mode("bids", santa=True, last_round=True),
    "master-tekipaki": Mode("speed", santa=True, last_round=True),
}


def score(made: Sequence[Present], santa: Present | None) -> int:
    groups: dict[str, int] = {}
    points = 0
    for present in made:
        groups[present.destination] = size = groups.get(present.destination, 0) + 1
        points += size
    return points + (2 if len(groups) >= 3 else 0) + (groups.get(santa.destination, 0) if santa else 0)


class Play:
    """The material pile is in no order: each card is drawn from it at random, which is quicker than a shuffle."""

    def __init__(self, deck: Deck, mode: Mode, players: int, chance: Random, outlooks: Outlooks) -> None:
        self.mode = mode
        self.roll = chance.random
        self.players = [Player(len(deck.materials), outlooks) for _ in range(players)]
        self.pile = list(deck.pile)
        self.discards: list[int] = []
        self.spaces: list[int] = []
        drawn = self._taken(list(deck.presents), REQUESTS_EACH * players + mode.santa)
        self.santa = drawn.pop() if mode.santa else None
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
            last, before = self.mode.last_round and not self.request_pile, len(self.unmade)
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
        singles = [player.hand.pop(floor(roll() * held)) for player in players]
        rest = players[-1].hand
        for seat, player in enumerate(players, 1 - len(players)):
            rest.append(singles[seat])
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
