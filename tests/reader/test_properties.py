"""What holds of any mail, in positions from seeded games."""

import os
import time
from functools import cache
from pathlib import Path
from random import Random

import pytest

from referee.orders.writing import write
from referee.play import Match
from referee.play.held import HeldOrders, SeatOrders
from referee.play.parsing.position import Position, copy_for
from referee.players.memory import Memory
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import shuffler
from referee.reader.scene import Scene
from referee.reader.segments import find_parts
from referee.reader.triage import triage
from referee.rules.cardplay.hand import card_name
from referee.rules.engine import Table
from referee.rules.model.questions import Order
from referee.rules.movement.fieldworks import Entrench
from tests.games import seeds, varied_terms

ROWS = Path(__file__).with_name("lines.txt").read_text(encoding="utf-8").splitlines()
LINES = [row.rsplit(" => ", 1)[0].replace("\\n", " ") for row in ROWS if " => " in row]
WORDS = sorted({word for line in LINES for word in line.split()} | {*"()[]+-/:;#?!", "#999", "٣", "퟿", "{{x}}"})
FRAMES = [
    "{}, I suppose", "do the usual with {}", "{} should be fine", "what about {}?", "not {}", "I wish {} were better",
    "{} again, like last turn", "blah {} blah", "your move, and mind {}", "{} goes", "Thanks. {} too!", "and {}",
]  # fmt: skip


@cache
def positions(seed):
    """Every twelfth of a game's first questions."""
    table, chance, found = Table.start(varied_terms(seed), shuffler(seed)), Random(seed), []
    for count in range(120):
        if not table.asked:
            break
        if count % 12 == 0 or table.asked.choices:
            found.append(table.save())
        table.answer(PLAYERS["random"](Decision(table, []), chance))
    return found


def match_from(saved, seed):
    table = Table.resume(saved, shuffler(seed))
    seats = range(len(table.game.sides))
    return Match(table, HeldOrders([SeatOrders() for _ in seats]), [Memory(seat) for seat in seats])


def pieces(table):
    side = table.asked.side
    cards = [f"the {card_name(table.game, side, card)} card" for card in side.hand] + [f"#{card}" for card in side.hand]
    men = [man.name for _, man in side.men()]
    return [*(f"group {group.letter}" for group in side.groups), *cards, *men]


def mangled(chance):
    words = chance.choice(LINES).split()
    for _ in range(chance.choice([0, 1, 1, 2, 5])):
        at = chance.randrange(len(words) + 1)
        other = chance.choice(LINES).split()
        words[at : at + chance.randrange(2)] = chance.choice(
            [[chance.choice(WORDS)], other[-3:], other, words[-2:] * 6]
        )
    return chance.choice([" ", " ", " ", " ", ""]).join(words)


@pytest.mark.parametrize("seed", seeds(1, 40))
def test_a_line_that_names_a_group_man_or_card_is_never_left_aside_while_the_turn_ends(seed):
    chance, tried = Random(seed), 0
    for game, saved in ((each, saved) for each in range(seed, 400, 40) for saved in positions(each)):
        if tried and game != seed:  # further games only where no group of the first could entrench
            break
        table = match_from(saved, game).table
        good = next(table.options(Entrench), None) if table.asked.kind == "turn" else None
        for _ in range(8 if good else 0):
            match, line = match_from(saved, game), chance.choice(FRAMES).format(chance.choice(pieces(table)))
            outcome = match.submit(match.waiting_for, chance.sample([write(good, table), line], 2))
            assert outcome.refusal or any(line in order.typed for order in outcome.script.orders), line
            tried += 1
    assert tried


@pytest.mark.parametrize("seed", seeds(1, 40))
def test_the_notation_is_never_read_as_another_order(seed):
    """With "please" before it, an order is left to the reader, who must find it or be in doubt."""
    chance, sure = Random(seed), 0
    for saved in positions(seed):
        table = match_from(saved, seed).table
        kinds: dict[type, list[Order]] = {}
        for order in table.options():
            kinds.setdefault(type(order), []).append(order)
        for order in map(chance.choice, kinds.values()):
            text, seat = write(order, table), table.asked.side.seat
            scene = Scene(table, seat)
            wanted = triage(find_parts([(0, f"Please, {text}")], scene), scene, [])
            slots = [Position(table, seat, [], copy_for).settle(each, [text]) for each in wanted]
            assert any(slots), text
            if not any(slot.why for slot in slots if slot):
                assert [slot.choices[0].words.partition(" #")[0] for slot in slots if slot] == [text.partition(" #")[0]]
                sure += 1
    assert sure


@pytest.mark.parametrize("seed", seeds(1, 20))
def test_no_question_or_suggestion_depends_on_a_hidden_card(seed):
    """The other hands and the pile change places, and the answer to a mail that is not played stays the same."""
    chance, answered = Random(seed), 0
    for saved in positions(seed):
        one, other = match_from(saved, seed), match_from(saved, seed)
        seat, game = one.waiting_for, other.table.game
        if one.table.asked.kind != "turn":
            continue
        holders = [game.deck.pile, *(side.hand for side in game.sides if side.seat != seat)]
        unseen = chance.sample([card for cards in holders for card in cards], sum(map(len, holders)))
        for cards in holders:
            cards[:] = [unseen.pop() for _ in cards]
        other.table = Table(game, game.shuffler)
        other.table.go_on()
        assert other.save() != one.save()
        attack = [write(order, one.table) for order in one.table.options() if order.key in ("Fire", "Entrench")][:1]
        for _ in range(4):
            lines = [*attack, mangled(chance), f"what about {chance.choice(pieces(one.table))}?", "check"]
            outcome = one.submit(seat, lines)
            assert outcome == other.submit(seat, lines), lines
            answered += bool(outcome.query)
    assert answered


@pytest.mark.parametrize("seed", seeds(1, 40))
def test_fuzzed_words_are_played_or_refused_whole(seed):
    """FUZZ_SECONDS makes it run for that long."""
    chance, until, tried = Random(seed), time.monotonic() + float(os.environ.get("FUZZ_SECONDS", 0)), 0
    while tried < 60 or time.monotonic() < until:
        match = match_from(chance.choice(positions(seed)), seed)
        seat = match.waiting_for if chance.random() < 0.9 else 1 - min(match.waiting_for, 1)
        names = [*pieces(match.table), *WORDS[:: len(WORDS) // 8]]
        lines = [mangled(chance).replace("Beck", chance.choice(names)) for _ in range(chance.choice([1, 1, 2, 3]))]
        before = match.save()
        outcome = match.submit(seat, lines)
        if outcome.refusal:
            assert match.save() == before, lines
            match.submit(seat, [chance.choice(["yes", "1", "skip"])], query=outcome.query)
        tried += 1
