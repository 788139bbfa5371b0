"""What a tournament does by itself: pairing rounds, opening games, writing to entrants, and keeping deadlines.

One step does a bounded part of this, so that other mail is handled in between.

A game's end takes its own lock and then the club's. A step already holds the club's, so it never waits for a game:
it tries the lock, and comes back later if that is taken.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from referee import limits
from referee.desk import mailer
from referee.desk.club import ladder_store
from referee.desk.context import Context
from referee.desk.games import invitations
from referee.desk.games.protocol import Offer
from referee.desk.games.stored_game import StoredGame
from referee.desk.reply import MailRefused
from referee.desk.tournaments import forfeits
from referee.desk.tournaments.stored_tournament import AT_ONCE, OPEN_FOR, TOURNAMENT, StoredTournament, editing
from referee.store import club, inbox
from referee.store.downtime import downtime
from referee.tournament import brackets, flow, squad_swap
from referee.tournament.sides import Sides
from referee.tournament.state import Pairing, TournamentGame, Unsent

LANE = "tournaments"
LONGEST_BOUNCE = timedelta(days=7)  # then he is taken out
LOOK_AGAIN = timedelta(days=1)  # for entrants who can no longer be reached
TRY_AGAIN = timedelta(minutes=5)  # for a game that is busy or paused, or terms that cannot be read
NOTICE = timedelta(days=7)  # of a deadline, or half the round if that is shorter


def work(context: Context) -> None:
    if due := club.tournaments_due(context.tx.session, context.now):
        # Not always the first, so that one whose step keeps failing does not hold up the others.
        _step(context, due[int.from_bytes(context.fresh()) % len(due)])
        context.tx.timed_work_due = club.any_tournament_due(context.tx.session, context.now)


def _step(context: Context, id_: str) -> None:
    with editing(context, id_) as stored:
        more = advance(stored)
    if more:
        return
    times = [context.now + LOOK_AGAIN] if stored.state.phase == "playing" else []
    times += [context.now + TRY_AGAIN] if stored.state.fault else []
    for _, entry in stored.state.unfinished():
        if entry.id and (when := _needs_attention(stored, entry)) > context.now:
            times.append(when)
        elif entry.id and _attend(stored, entry):
            return
        else:
            times.append(context.now + TRY_AGAIN)
    if stored.state.phase != "open":
        stored.row.due = min(times, default=None)


def advance(stored: StoredTournament) -> bool:
    """The part of a step that touches no game in play. Returns whether more of it is left."""
    state = stored.state
    state.steps += 1
    # Two steps may run at one moment, and must not make the same ids.
    cause = f"{stored.context.cause} {stored.row.id} {state.steps}"
    stored = replace(stored, context=replace(stored.context, cause=cause, derived=0, sender="", message_id=""))
    if state.phase == "open" and state.created + OPEN_FOR <= stored.context.now:
        cancel(stored, "lapsed")
    if state.phase == "playing":
        _take_out_unreachable(stored)
        stored.settle()
        try:
            if not state.unfinished():
                flow.next_round(state, stored.dice, partial(sides_of, stored.context))
                announce_round(stored)
            _open_games(stored)
            state.fault = ""
        except MailRefused as refusal:
            # An empty fault would mean none, and the step would be tried again at once, for ever.
            why = refusal.values.get("why") or stored.context.words(refusal.key, **refusal.values)
            _tell_of_fault(stored, str(why).rstrip("."))
    _send_unsent(stored)
    waiting = state.unfinished()
    unopened = state.phase == "playing" and not (waiting and all(entry.id for _, entry in waiting))
    return bool(state.unsent) or (unopened and not state.fault)


def sides_of(context: Context, terms: str) -> Sides:
    try:
        return context.services.game_type.read_tournament_offer(context, terms, 0).sides
    except MailRefused:  # the round is paired all the same, and its games wait for the fault to be mended
        return ()


def cancel(stored: StoredTournament, about: str, but: str = "") -> None:
    """Games that have begun go on as ordinary ones."""
    state = stored.state
    told = [player for player, each in enumerate(state.entrants) if not each.left and each.address != but]
    state.phase, state.fault, state.unsent = "cancelled", "", [Unsent(player=each, about=about) for each in told]
    if state.organiser not in ("", but) and state.number_of(state.organiser) not in told:
        ladder_store.tell(stored.context, state.organiser, [stored.context.words(f"tournaments.{about}", t=state)])


def is_unreachable(context: Context, address: str, *, new_round: bool) -> bool:
    """He who has written `stop` may finish his games, and gets no new round."""
    person, config = context.person(address), context.config
    barred = person.blocked or not config.admits(person) or config.owns_mailbox(address)
    bouncing = person.bounced and person.bounced + LONGEST_BOUNCE <= context.now
    return bool(barred or bouncing or (person.stopped and new_round))


def _take_out_unreachable(stored: StoredTournament) -> None:
    state, context = stored.state, stored.context
    context.load_people([each.address for each in state.entrants])
    between_rounds = not state.unfinished()
    for player, entrant in enumerate(state.entrants):
        gone = not entrant.left and is_unreachable(context, entrant.address, new_round=between_rounds)
        if gone and not brackets.is_out(state, player):
            entrant.left = "unreachable"


def announce_round(stored: StoredTournament) -> None:
    """Write to those whom no game's mail will tell of the new round, or to everyone at the end."""
    state, context = stored.state, stored.context
    present, current = state.present(list(range(len(state.entrants)))), state.rounds[-1]
    if state.phase == "over":
        state.unsent += [Unsent(player=player, about="over") for player in present]
        if state.organiser and state.number_of(state.organiser) not in present:
            ladder_store.tell(context, state.organiser, _letter(stored, Unsent(player=-1, about="over")))
        return
    before = (
        {each for pairing in state.rounds[-2].pairings for each in pairing.players} if state.rounds[1:] else present
    )
    pairings = {player: pairing for pairing in current.pairings for player in pairing.players}
    for player in present:
        pairing = pairings.get(player)
        if pairing and (pairing.is_bye or all(game.result for game in pairing.games)):
            state.unsent.append(
                Unsent(player=player, about="bye" if pairing.is_bye else "walkover", round=current.number)
            )
        elif not pairing and player in before and not brackets.is_out(state, player):
            missed = state.rules.cut and current.number and not state.entrants[player].qualified
            state.unsent.append(
                Unsent(player=player, about="missed_cut" if missed else "no_game", round=current.number)
            )


def _letter(stored: StoredTournament, unsent: Unsent) -> list[str]:
    words = stored.context.words
    if unsent.about in ("bye", "walkover", "no_game"):
        return [words(f"tournaments.{unsent.about}", t=stored.state, round=unsent.round)]
    standings = [words("standings.standings", sheet=stored.sheet())] if unsent.about in ("over", "missed_cut") else []
    return [words(f"tournaments.{unsent.about}", t=stored.state), *standings]


def _send_unsent(stored: StoredTournament) -> None:
    state, context, most = stored.state, stored.context, limits.MAX_STEP_MAILS
    batch, state.unsent, letters = state.unsent[:most], state.unsent[most:], dict[tuple[str, int], list[str]]()
    for each in batch:
        address, kind = state.entrants[each.player].address, (each.about, each.round)
        if ladder_store.takes_mail(context.person(address)):
            letters[kind] = letters.get(kind) or _letter(stored, each)
            mailer.write(context, address, "info", letters[kind], subject=context.words("tournaments.subject", t=state))


def _tell_of_fault(stored: StoredTournament, why: str) -> None:
    state, context = stored.state, stored.context
    if why != state.fault:
        for address in filter(None, dict.fromkeys([state.organiser, context.config.host])):
            ladder_store.tell(context, address, [context.words("tournaments.cannot_open", t=state, why=why)])
    state.fault = why


def _open_games(stored: StoredTournament) -> None:
    state, context = stored.state, stored.context
    unopened = [(pairing, entry) for pairing, entry in state.unfinished() if not entry.id]
    for pairing, entry in unopened[: limits.MAX_STEP_GAMES]:
        division = state.entrants[entry.players[0]].division
        chit = state.rules.divisions[division].start_chit if pairing.part == "teaching" else 0
        squads = squad_swap.deal(state, entry, stored.dice) if state.rules.squads else []
        offer = context.services.game_type.read_tournament_offer(context, pairing.terms, chit, squads)
        _open(stored, pairing, entry, offer)


def _open(stored: StoredTournament, pairing: Pairing, entry: TournamentGame, offer: Offer) -> None:
    state, context, number = stored.state, stored.context, stored.state.rounds[-1].number
    offer = replace(offer, logged=offer.logged | {"tournament": state.name, "round": number})
    addresses = [state.entrants[player].address for player in entry.players]
    game = invitations.open_game(context, offer, addresses, state.rules.turn_days)
    entry.id, entry.opened, entry.deadline = game.id, context.now, context.now + timedelta(days=state.rules.round_days)
    if entry.kind == "second" and not entry.replay:  # it has what is left of the round's time
        entry.deadline = pairing.games[0].deadline or entry.deadline
    values = {"t": state, "round": number, "pairing": pairing, "entry": entry}
    game.state.belongs, game.state.unrated = {TOURNAMENT: stored.row.id}, pairing.part == "teaching"
    game.state.title = context.words("tournaments.title", names=[seat.name for seat in game.seats], **values)
    for seat in game.seats:
        seat.state.accepted = True
        seat.state.news.append(context.words("tournaments.begun", seat=seat, **values))
        seat.state.small_print.append(invitations.commitment(seat))
    context.services.game_type.begin_unasked(game)


def _deadline(stored: StoredTournament, entry: TournamentGame) -> datetime:
    """Time for which the referee was down is added."""
    assert entry.opened and entry.deadline
    context = stored.context
    passed = entry.deadline <= context.now
    return entry.deadline + (downtime(context.tx, entry.opened, context.now) if passed else timedelta())


def _needs_attention(stored: StoredTournament, entry: TournamentGame) -> datetime:
    if len(stored.state.present(entry.players)) < 2:
        return AT_ONCE
    notice = timedelta() if entry.reminded else min(NOTICE, timedelta(days=stored.state.rules.round_days) / 2)
    return _deadline(stored, entry) - notice


def _attend(stored: StoredTournament, entry: TournamentGame) -> bool:
    """End a game or remind its players. Returns whether that could be done now."""
    context, present = stored.context, stored.state.present(entry.players)
    if not context.tx.lock(entry.id, wait=False) or inbox.head(context.tx.session, entry.id):
        return False
    game, seats = StoredGame.find(context, entry.id), [entry.players.index(player) for player in present]
    assert game
    if len(present) < 2:
        forfeits.after_leaving(game, seats)
    elif _deadline(stored, entry) > context.now:
        forfeits.remind(game)
    elif game.state.dispute and not game.state.in_doubt:  # it has a deadline of its own
        return False
    else:
        forfeits.at_deadline(game)
    return True
