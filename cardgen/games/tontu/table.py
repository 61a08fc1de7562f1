"""One game in play, under any of the three rules. No player looks at another's workbench, so no card is face down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from cardgen.games.tontu.deck import Deck, Present
from cardgen.games.tontu.payment import Payment, bid, payment, price
from cardgen.games.tontu.strategy import choose

HAND = 5
REQUESTS_EACH = 5
MATERIAL_SPACES = 2
IDLE_ROUNDS = 2  # this many in a row with no present made are a stall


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
    groups = Counter(present.destination for present in made)
    bonus = (2 if len(groups) >= 3 else 0) + (groups[santa.destination] if santa else 0)
    return sum(size * (size + 1) // 2 for size in groups.values()) + bonus


class Play:
    def __init__(self, deck: Deck, mode: Mode, players: int, chance: Random) -> None:
        self.mode, self.players, self.chance = mode, players, chance
        self.pile: list[int] = []
        self.discards = list(deck.pile)
        self.spaces: list[int] = []
        self.hands: list[list[int]] = [[] for _ in range(players)]
        self.benches = [[0] * len(deck.materials) for _ in range(players)]
        drawn = chance.sample(deck.presents, REQUESTS_EACH * players + mode.santa)
        self.santa = drawn.pop() if mode.santa else None
        self.requested = tuple(drawn)
        self.request_pile = drawn
        self.requests: list[Present] = []
        self.made: list[list[Present]] = [[] for _ in range(players)]
        self.rounds = self.idle_rounds = self.ties = 0
        self.tie_broken = False
        self.ran_out = self.stalled = False

    @property
    def unmade(self) -> list[Present]:
        return self.requests + self.request_pile

    def steps(self) -> Iterator[None]:
        """Play to the end, pausing after each step."""
        if not self._can_draw(MATERIAL_SPACES + 2 * self.players):
            return
        self._refill()
        for bench in self.benches * 2:
            bench[self._draw()] += 1
        yield
        while self._can_draw(HAND * self.players):
            self.rounds += 1
            last, before = self.mode.last_round and not self.request_pile, len(self.unmade)
            yield from self._round()
            if last or not self.unmade:
                return
            self.idle_rounds = self.idle_rounds + 1 if len(self.unmade) == before else 0
            if self.idle_rounds == IDLE_ROUNDS:
                self.stalled = True
                return

    def _round(self) -> Iterator[None]:
        self.hands = [[self._draw() for _ in range(HAND)] for _ in range(self.players)]
        yield
        for left in range(HAND - 1, 0, -1):
            for hand, bench in zip(self.hands, self.benches, strict=True):
                card = choose(hand, bench, self.requests, self.mode.ritual == "bids")
                hand.remove(card)
                bench[card] += 1
            yield
            self._point()
            yield
            if not self.requests and not self.request_pile:
                return
            self._refill()
            if left > 1:
                self._pass()
            yield
        self.discards += [hand.pop() for hand in self.hands]
        yield

    def _point(self) -> None:
        """Each points at the first request that they can pay for, counting from a random one, or else at a material."""
        claims: dict[int, list[tuple[int, Payment]]] = {}
        reaches: dict[int, list[int]] = {}
        shown, roll = len(self.requests), self.chance.random
        for player, bench in enumerate(self.benches):
            start = int(roll() * shown)
            for step in range(shown):
                place = (start + step) % shown
                if paid := payment(bench, self.requests[place].recipe):
                    claims.setdefault(place, []).append((player, paid))
                    break
            else:
                if self.spaces:
                    reaches.setdefault(int(roll() * len(self.spaces)), []).append(player)
        for place in sorted(claims, reverse=True):
            if self.settle(self.requests[place], claims[place]):
                del self.requests[place]
        for place in sorted(reaches, reverse=True):
            if len(reaches[place]) == 1 or self.mode.ritual == "speed":
                self.benches[self.chance.choice(reaches[place])][self.spaces.pop(place)] += 1

    def settle(self, request: Present, claims: list[tuple[int, Payment]]) -> bool:
        """Whether one of the claimants makes the present. Janken and the race of fingers are both a fair lot."""
        to_beat = -1
        if self.mode.ritual == "bids" and len(claims) > 1:
            bids = [bid(self.benches[player], request.recipe, paid) for player, paid in claims]
            runner_up, highest = sorted(bids)[-2:]
            if runner_up == highest:
                self.ties += 1
                # Equal bidders can raise in step for ever, so after a round with no present they play janken.
                if not self.idle_rounds:
                    return False
                self.tie_broken = True
            to_beat = min(runner_up, highest - 1)
            claims = [claim for claim, offer in zip(claims, bids, strict=True) if offer == highest]
        player, paid = self.chance.choice(claims)
        for kind in price(self.benches[player], request.recipe, paid, to_beat):
            self.benches[player][kind] -= 1
            self.discards.append(kind)
        self.made[player].append(request)
        return True

    def _pass(self) -> None:
        """A random card goes one way and the rest the other. The direction card turns over each round."""
        way = 1 if self.rounds % 2 else -1
        singles = [hand.pop(int(self.chance.random() * len(hand))) for hand in self.hands]
        self.hands = [
            [*self.hands[(seat + way) % self.players], singles[(seat - way) % self.players]]
            for seat in range(self.players)
        ]

    def _refill(self) -> None:
        while self.request_pile and len(self.requests) < self.players - MATERIAL_SPACES:
            self.requests.append(self.request_pile.pop())
        while len(self.spaces) < MATERIAL_SPACES and self._can_draw(1):
            self.spaces.append(self._draw())

    def _can_draw(self, cards: int) -> bool:
        enough = len(self.pile) + len(self.discards) >= cards
        self.ran_out |= not enough
        return enough

    def _draw(self) -> int:
        if not self.pile:
            self.pile, self.discards = self.discards, []
            self.chance.shuffle(self.pile)
        return self.pile.pop()
