"""A toy card game that emits the real card events, and a referee who logs and signs whatever he is given."""

import hashlib
import random
from datetime import UTC, datetime

import verify_audit
from referee import audit
from referee.rules.model.events import Event

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
SEATS = [audit.LoggedSeat("Alice"), audit.LoggedSeat("Bob")]


def keys_for(number=0):
    parts = (hashlib.sha256(f"{use} {number}".encode()).digest() for use in ("sign", "secret", "salt"))
    return audit.GameKeys(f"toy-{number}", *parts)


class Toy:
    """Each turn a seat plays a card to the table, draws some face up, discards one unseen and refills."""

    def __init__(self, keys, seats=SEATS, choices=0):
        self.keys, self.seats, self.choice = keys, seats, random.Random(choices)
        self.seeds = [f"words of {seat.name}" for seat in seats]
        self.places = {"discard": list(range(1, 163)), "table": [], "removed": []}
        self.places |= {f"hand:{seat}": [] for seat in range(len(seats))}
        self.pile, self.position, self.shuffles, self.turn = [], 0, 0, 0
        self.events = [audit.invite(keys, "toy 1", seats, {"scenario": "toy"})]

    def play(self, turns, finish=True):
        for at, seat in sorted(enumerate(self.seats), key=lambda it: it[1].holder == "player"):
            self.events.append(audit.seed(at, self.seeds[at], seat.holder))
        self.events.append(audit.begin({"men": ["Müller", "Smith"], "night": False, "river": None}))
        for seat in range(len(self.seats)):
            self.refill(seat)
        for _ in range(turns):
            self.play_turn(self.turn % len(self.seats))
        if finish:
            self.events.append(audit.end(self.keys, {"winner": 0}))
        return self.events

    def play_turn(self, seat):
        self.turn += 1
        hand = f"hand:{seat}"
        played, dropped = self.choice.sample(self.places[hand], 2)
        self.events.append(Event("turn", "4.1", {"number": self.turn, "seat": seat}))
        self.events.append(Event("order", "", {"seat": seat, "question": "act"}, seat, self.order(dropped)))
        self.move(hand, "table", played)
        for _ in range(self.choice.randint(1, 3)):
            self.events.append(Event("shot", "6.5", {"roll": self.draw() % 7, "hit": True}))
        self.move("table", "removed" if self.turn % 25 == 0 else "discard", played)
        self.move(hand, "discard", dropped, hidden_from_all_but=seat)
        self.refill(seat)

    def order(self, dropped):
        return {"order": f"discard #{dropped}"}

    def stack(self, number):
        return audit.shuffle(self.keys.secret, self.seeds, number)

    def reshuffle_if_empty(self):
        if self.position < len(self.pile):
            return
        self.shuffles += 1
        self.pile = [card for card in self.stack(self.shuffles) if card in self.places["discard"]]
        self.places["discard"], self.position = [], 0
        facts = {"number": self.shuffles, "size": len(self.pile)}
        self.events.append(Event("shuffle", "16.2", facts, None, {"pile": list(self.pile)}))

    def take(self, count, to):
        self.reshuffle_if_empty()
        facts = {"shuffle": self.shuffles, "position": self.position, "to": to}
        cards = self.pile[self.position : self.position + count]
        self.position += len(cards)
        self.places[to] += cards
        return facts, cards

    def draw(self):
        facts, (card,) = self.take(1, "discard")
        self.events.append(Event("draw", "6.5", facts | {"card": card}))
        return card

    def refill(self, seat):
        while missing := 5 - len(self.places[f"hand:{seat}"]):
            facts, cards = self.take(missing, f"hand:{seat}")
            self.events.append(Event("deal", "4.5", facts | {"count": len(cards)}, seat, {"cards": cards}))

    def move(self, source, to, card, hidden_from_all_but=None):
        self.places[source].remove(card)
        self.places[to].append(card)
        facts = {"from": source, "to": to, "count": 1}
        if hidden_from_all_but is None:
            self.events.append(Event("cards", "4.4", facts | {"cards": [card]}))
        else:
            self.events.append(Event("cards", "4.4", facts, hidden_from_all_but, {"cards": [card]}))


def signed_file(keys, events, seat=None):
    log = audit.Log(keys)
    entries = log.append(events, NOON)
    return audit.export(entries, log.head(), seat)


def holds(data):
    """The verdict on a file that both verifiers must accept."""
    assert verify_audit.check(data)[0], verify_audit.check(data)[1]
    return audit.verify(data)


def fails(data):
    """The error for a file that both verifiers must refuse, at the same place and in one harmless line."""
    passed, text = verify_audit.check(data)
    assert not passed
    try:
        audit.verify(data)
    except audit.AuditError as error:
        assert all(line.isascii() and line.isprintable() and len(line) < 400 for line in (text, str(error)))
        if error.entry is None:
            assert not text.startswith("FAILED: entry")
        else:
            assert text.startswith(f"FAILED: entry {error.entry}, turn {error.turn}: "), (text, str(error))
        return error
    raise AssertionError(f"only the small verifier refuses it: {text}")
