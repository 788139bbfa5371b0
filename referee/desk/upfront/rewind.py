"""Going on with a game whose action in hand would not go as it was logged, now that a rule is corrected.

The action is taken back: men and groups stand as before it, and the cards played for it return. The cards that
it drew stay drawn, so nobody knows what comes next.
"""

from pydantic import TypeAdapter

from referee.desk.games.stored_game import Clock, StoredGame
from referee.desk.reply import MailRefused
from referee.desk.upfront import turns
from referee.desk.upfront.stored_match import stored_match
from referee.play import Match
from referee.rules.engine import Table
from referee.rules.model import state
from referee.rules.model.cards import CARDS
from referee.rules.model.events import Event


def take_back(game: StoredGame) -> None:
    saved, stored = game.state.match, stored_match(game)
    assert saved and stored
    before = TypeAdapter(state.Game).validate_json(saved["table"]["before"])
    returns = _return_cards(before, game.all_events())
    table = Table(before, game.shuffle)
    table.go_on()
    game.record([*returns, *table.take_events()], played=True)
    stored.match = match = Match.resume(saved | {"table": table.save()}, game.shuffle)
    for chair in match.sitting.chairs:
        chair.lines, chair.auto, chair.acted, chair.consulted = [], "", False, False
    if match.waiting_for is not None and match.sitting.chairs[match.waiting_for].automatic:
        match.submit(match.waiting_for, ["auto"], luck=None)
    game.state.dispute, game.state.clock = None, Clock()
    game.row.paused, game.row.waiting = False, None
    turns.publish(stored, None, None, everyone=True)


def _return_cards(before: state.Game, events: list[Event]) -> list[Event]:
    """Take the drawn cards off the earlier table's pile, and give the moves that put all others where they were."""
    deck, hands = before.deck, {f"hand:{side.seat}": side for side in before.sides}
    if sum(event.kind == "shuffle" for event in events) != deck.shuffles:
        raise MailRefused("disputes.shuffled")
    was = (
        dict.fromkeys(CARDS, "table") | dict.fromkeys(deck.discard, "discard") | dict.fromkeys(deck.removed, "removed")
    )
    for place, side in hands.items():
        was |= dict.fromkeys([*side.hand, *(each.card for each in side.discarding)], place)
    moves = _last_moves(events)
    while deck.pile and deck.pile[-1] in moves:
        card = deck.pile.pop()
        to = moves[card].facts["to"]
        was[card] = to if to in hands else "discard"
        (hands[to].hand if to in hands else deck.discard).append(card)
        deck.drawn += 1
    return [_undo(move, card, was[card]) for card, move in moves.items() if move.facts["to"] != was[card]]


def _last_moves(events: list[Event]) -> dict[int, Event]:
    """Of each card that has moved since the last shuffle."""
    moves: dict[int, Event] = {}
    for event in events:
        if event.kind == "shuffle":
            moves.clear()
        elif event.kind == "draw":
            moves[event.facts["card"]] = event
        elif event.kind in ("deal", "cards"):
            moves |= dict.fromkeys((event.private or event.facts)["cards"], event)
    return moves


def _undo(move: Event, card: int, to: str) -> Event:
    facts = {"from": move.facts["to"], "to": to, "count": 1}
    if move.private:
        return Event("cards", move.rule, facts, move.seat, {"cards": [card]})
    return Event("cards", move.rule, facts | {"cards": [card]})
