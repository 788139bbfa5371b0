"""What the automatic player would do in a seat's place."""

from collections.abc import Sequence
from random import Random

from referee.orders.writing import write
from referee.play.dry_run import blind_copy
from referee.play.standing_orders.answer import answer
from referee.play.standing_orders.model import Standing
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.rules.engine import Table
from referee.rules.sequence.turn import EndTurn

_TURN = ("terrain", "turn")


def suggest(table: Table, gone: Sequence[int]) -> list[str]:
    """The lines for the question that is waiting, and for the rest of that turn.

    It plays on a copy without the hidden cards, in which every draw is a black 0 and nobody answers with a card.
    """
    assert table.asked
    seat, whole_turn = table.asked.side.seat, table.asked.kind in _TURN
    copy, chance, lines = blind_copy(table, seat), Random(table.game.turn_number), list[str]()
    while asked := copy.asked:
        if not lines or (asked.side.seat == seat and asked.kind in _TURN):
            order = PLAYERS["auto"](Decision(copy, gone), chance)
            if not (lines and order == EndTurn() and not _only_answers(copy)):
                lines.append(write(order, copy))
            if isinstance(order, EndTurn) or not whole_turn:
                break
        elif asked.kind in (*_TURN, "deploy", "place"):
            break
        else:
            order = answer(Standing(hero="nobody", conceal_in_combat=False), copy)
        copy.answer(order)
    return lines


def _only_answers(table: Table) -> bool:
    """Whether nothing has been done that makes the turn end with the mail."""
    side = table.game.sides[table.game.active]
    return not (side.actions or side.discarding)
