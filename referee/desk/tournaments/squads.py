"""Handing in squads for a squad swap, and their records."""

from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.tournaments.commands import his_number, named, spelled
from referee.desk.tournaments.stored_tournament import by_id, editing
from referee.tournament import squad_swap
from referee.tournament.state import Tournament


def _check_swap(state: Tournament) -> None:
    if not state.rules.squads:
        raise MailRefused("tournaments.no_squads", t=state)


@command("tournament squad NAME: NATION, CARDS", spelled("squad"), free_text=True, paragraph=True, everyday=True)
def hand_in(request: Request, name: str, words: str) -> None:
    """A squad takes the place of his earlier one of that nation, or else of his oldest if he has enough."""
    with editing(request.context, named(request, name)) as stored:
        state = stored.state
        _check_swap(state)
        entrant = state.entrants[his_number(request, state)]
        if state.phase != "open":
            raise MailRefused("tournaments.closed", t=state)
        squad = request.context.services.game_type.read_squad(request.context, state.rules.games[0], words)
        entrant.squads = [*(each for each in entrant.squads if each.nation != squad.nation), squad][
            -state.rules.squads :
        ]
    request.reply.notice("tournaments.squad_taken", t=state, squad=squad, squads=entrant.squads)


@command("tournament squads NAME", spelled("squads"), Rank.CLOSING, everyday=True)
def listed(request: Request, name: str, _: str) -> None:
    stored = by_id(request.context, named(request, name))
    state, player = stored.state, stored.state.number_of(request.letter.sender)
    _check_swap(state)
    dealt = [(key[0], squad_swap.squad(state, key), record) for key, record in squad_swap.records(state).items()]
    own = None if player is None else state.entrants[player].squads
    request.reply.notice("tournaments.squads", t=state, own=own, dealt=dealt, names=stored.names)
