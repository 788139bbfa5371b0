"""Real games in memory, logged as the desk logs them, by a referee who signs whatever he is given."""

from copy import deepcopy
from functools import cache
from itertools import count
from random import Random

from referee import audit
from referee.play import Match
from referee.players.player_list import PLAYERS
from referee.players.simulation import MOST_DECISIONS
from referee.rules.corrections import newest_version
from referee.rules.model.events import Event
from referee.rules.model.terms import SCENARIOS, agree
from tests.audit.toy import keys_for

PATROL = agree(SCENARIOS["A"], ("german", "american"))
NAMES = "Alice", "Bob", "Carol", "Dave", "Erin", "Fay", "Gus"
STANDING = ["ask conceal", "ask nothing", "standing conceal always", "standing conceal at 4", "standing hero anyone"]


class Real:
    """`cheat` is called with the match before each mail."""

    def __init__(self, number=0, terms=PATROL, automatic=(), keys=None):
        self.keys, self.terms, self.automatic = keys or keys_for(number), terms, automatic
        self.chance = Random(number)
        holders = ["auto" if seat in automatic else "player" for seat in range(len(terms.armies))]
        self.seats = [audit.LoggedSeat(*each) for each in zip(NAMES, holders, strict=False)]
        self.seeds = [f"words of {seat.name}" for seat in self.seats]

    def stack(self, number):
        return audit.shuffle(self.keys.secret, self.seeds, number)

    def cheat(self, match):
        pass

    def mail(self, match, seat):
        """Now and then a standing order; mostly single orders in the notation, else `auto`."""
        if self.chance.random() < 0.1:
            other = self.chance.choice([at for at in range(len(self.seats)) if at not in self.automatic])
            match.submit(other, [self.chance.choice(STANDING)], mail="<standing>")
        if self.chance.random() < 0.3 and (options := match.briefing(seat).options):
            lines = [self.chance.choice(options).text, *self.chance.choice([[], ["more"], ["auto"], ["Good luck!"]])]
            if not match.submit(seat, lines, mail="<written>", luck=b"luck").refusal:
                return
        match.submit(seat, ["auto"], mail="<auto>", luck=self.chance.randbytes(8))

    def opening(self):
        events = [audit.invite(self.keys, str(newest_version()), self.seats, {"days": 2} | audit.offered(self.terms))]
        for at, seat in sorted(enumerate(self.seats), key=lambda it: it[1].holder == "player"):
            events.append(audit.seed(at, self.seeds[at], seat.holder))
        return [*events, audit.begin({"terms": self.terms.model_dump(mode="json")})]

    def play(self, turns=10_000, player="auto"):
        events = self.opening()
        self.match = match = Match.start(self.terms, self.stack, self.automatic)
        match.player = PLAYERS[player]
        while match.waiting_for is not None and match.turn < turns:
            self.cheat(match)
            self.mail(match, match.waiting_for)
        events += match.take_events()
        return events + self.ending() if match.result else events

    def play_without_mail(self, player):
        """A whole game in which every seat is automatic."""
        self.match = match = Match.start(self.terms, self.stack, self.automatic, luck=None)
        match.player, decisions = PLAYERS[player], count()

        def check_length():
            assert next(decisions) < MOST_DECISIONS, "the game does not end"

        match.think(self.chance.randbytes(8), check_length)
        return [*self.opening(), *match.take_events(), *self.ending()]

    def ending(self):
        result = self.match.result
        return [audit.end(self.keys, {"winners": result.winners, "why": result.why, "points": result.points})]

    def resigned(self, turns):
        """A whole game, though a short one."""
        return self.play(turns) + self.resignation()

    def resignation(self):
        self.match.stop([0], "resignation")
        return [note("resign", seat=1), *self.match.take_events(), *self.ending()]


def note(kind, **facts):
    return Event(kind, "", facts)


@cache
def _short():
    return Real().resigned(24)


def short_game():
    """A copy of its own for each test to tamper with."""
    return deepcopy(_short())


def check(data):
    return audit.check_rulings(audit.verify(data))
