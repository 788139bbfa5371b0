"""Following what happens to a tournament's games and people: results, annulments, substitutes and addresses."""

from referee.desk.club import ratings
from referee.desk.context import Context
from referee.desk.games import outgoing
from referee.desk.games.protocol import Json
from referee.desk.games.stored_game import StoredGame
from referee.desk.people.names import PickedNames
from referee.desk.reply import MailRefused
from referee.desk.tournaments.forfeits import entry_of, mark_no_show
from referee.desk.tournaments.stored_tournament import TOURNAMENT, by_id, editing, naming
from referee.tournament import brackets, flow
from referee.tournament.scoring import points_for
from referee.tournament.state import GameResult, Pairing, TournamentGame


def enter_result(game: StoredGame, result: Json) -> None:
    if TOURNAMENT not in game.state.belongs:
        return
    with entry_of(game) as (stored, pairing, entry):
        state = stored.state
        if state.phase != "playing" or entry.result:
            return
        entry.result = _result(game, result, pairing, entry)
        if silent := not game.begun and result["why"] == "expired":
            mark_no_show(stored, entry, game.seats[1])
        stored.settle()
    for seat, player in zip(game.seats, entry.players, strict=True):
        points, out = points_for(state.rules, entry, player), brackets.is_out(state, player)
        values = {"t": state, "pairing": pairing, "entry": entry, "player": player, "points": points, "out": out}
        seat.state.news.append(game.context.words("tournaments.result", **values))
    if silent:  # a lapsed invitation is not otherwise told to the one who was invited
        outgoing.tell(game.seats[1], [])


def _result(game: StoredGame, result: Json, pairing: Pairing, entry: TournamentGame) -> GameResult:
    if not game.begun and result["why"] != "closed":  # it waited for the second seat, unless the first has cancelled
        return GameResult(outcome="forfeit", winner=entry.players[result["why"] == "cancelled"])
    if not ratings.counts(game, result):
        return GameResult(outcome="void")
    winner = entry.players[result["winners"][0]] if len(result["winners"]) == 1 else None
    if game.state.unrated and pairing.part != "teaching":
        return GameResult(outcome="forfeit", winner=winner)
    return game.context.services.game_type.tournament_result(game, winner)


def annul(game: StoredGame) -> None:
    if TOURNAMENT not in game.state.belongs:
        return
    with entry_of(game) as (stored, pairing, entry):
        if not entry.result or entry.result.outcome == "void":
            return
        flow.strike_out(stored.state, pairing, entry)
        stored.settle()
    again = any(each.replay and not each.result for each in pairing.games)
    for seat in game.seats:
        seat.state.news.append(game.context.words("tournaments.struck_out", t=stored.state, again=again))


def check_substitute(game: StoredGame, seat: int, address: str) -> None:
    if TOURNAMENT in game.state.belongs:
        state = by_id(game.context, game.state.belongs[TOURNAMENT]).state
        player = next(entry.players[seat] for _, _, entry in state.games() if entry.id == game.id)
        if state.phase == "playing" and state.number_of(address) not in (None, player):
            raise MailRefused("tournaments.substitute_plays", t=state)


def take_over(game: StoredGame, seat: int, old: str) -> None:
    """A substitute takes the entrant's place in the tournament too, with his points."""
    if TOURNAMENT not in game.state.belongs:
        return
    context, new = game.context, game.seats[seat]
    with entry_of(game) as (stored, _, entry):
        if stored.state.phase == "playing":
            stored.state.entrants[entry.players[seat]].address = new.address
            if not context.person(new.address).named:
                PickedNames(context).assign(context.enrol(new.address))
            new.state.news.append(context.words("tournaments.taken_over", t=stored.state, name=stored.name_of(old)))


def forget(context: Context, address: str) -> None:
    """His results stay, since the others' depend on them, under no name."""
    for id_ in naming(context, address):
        with editing(context, id_) as stored:
            state = stored.state
            state.organiser = "" if state.organiser == address else state.organiser
            if state.phase == "open":
                state.entrants = [each for each in state.entrants if each.address != address]
            for entrant in (each for each in state.entrants if each.address == address):
                entrant.address, entrant.left = "", entrant.left or ("forgotten" if state.phase == "playing" else None)


def change_address(context: Context, old: str, new: str) -> None:
    for id_ in naming(context, old):
        with editing(context, id_) as stored:
            state = stored.state
            state.organiser = new if state.organiser == old else state.organiser
            if stored.row.live and None not in (state.number_of(old), state.number_of(new)):
                raise MailRefused("tournaments.both_entered", t=state)
            for entrant in (each for each in state.entrants if each.address == old):
                entrant.address = new
