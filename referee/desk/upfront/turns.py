"""From a seat's orders to the log and the reports.

Whoever gave the orders gets one answer. Anyone else gets mail only when the game has come to wait for him, or
has ended; so neither his mail nor its timing tells him what another's standing orders did or did not do.

The match is always run with `luck=None`, so that it stops where the automatic player must decide. `publish` then
queues a job, and the reports wait for it.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Annotated

from pydantic import TypeAdapter

from referee import audit
from referee.desk.games import clock, ending, jobs, outgoing
from referee.desk.games.protocol import Json
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.reply import MailRefused, NotPlayed, Reply
from referee.desk.upfront import dyo_orders, match_reports
from referee.desk.upfront.new_rulings import tell_corrections
from referee.desk.upfront.stored_match import StoredMatch, stored_match
from referee.play import Match, looks_like_order
from referee.play.lines import Script
from referee.play.outcome import Outcome
from referee.play.query import Query, read_answer
from referee.play.standing_orders.settings import is_setting
from referee.rules.model.questions import Order
from referee.store.games import INVITED, PLAYING
from referee.stored import StoredModel, key, opening

_SCRIPT = TypeAdapter(Script)
_QUERY = TypeAdapter(Query)


class PlayedLines(StoredModel):
    """What the report says of a mail whose lines were taken."""

    ordered: Annotated[bool, key("ordered")]
    settings: Annotated[list[str], key("settings")]
    ignored: Annotated[list[str], key("ignored")]


class Unreported(StoredModel):
    """A stretch of play that has not been reported yet. It is the task of the automatic player's job."""

    luck_at: Annotated[int, key("luck_at")]  # the length of the log when it began
    mover: Annotated[int | None, key("mover")]  # the seat whose mail it answers
    notices: Annotated[list[str], key("notices")]  # for the mover
    lines: Annotated[PlayedLines | None, key("lines")]
    begins: Annotated[bool, key("begins")]  # the game has just begun
    everyone: Annotated[bool, key("everyone")]  # every person gets a report
    wants_table: Annotated[bool, key("wants_table")] = False  # the mover asked for it beside his orders


def play(stored: StoredMatch, seat: Seat, lines: Sequence[str], reply: Reply) -> Outcome:
    game = seat.game
    if game.row.phase == INVITED:
        return _before_the_game(stored, seat, lines, reply)
    if game.row.phase == PLAYING and stored.match and not (game.state.dispute or game.state.on_hold or seat.state.out):
        if not stored.designing:
            return _submit(stored, seat, lines, reply) if lines else Outcome()
        if dyo_orders.submit(seat, stored.match, lines, reply):
            _decline_draw(seat)
            publish(stored, reply, seat.number)
        return Outcome()
    if order := next(filter(looks_like_order, lines), ""):
        raise MailRefused("game.cannot_play", show_report=True, line=order)
    return Outcome(ignored=list(lines))


def _played(outcome: Outcome) -> Outcome:
    if outcome.refusal or outcome.checked:
        raise NotPlayed(outcome)
    return outcome


def _decline_draw(seat: Seat) -> None:
    """To play on is to decline the others' offers."""
    for other in seat.others:
        other.state.wants_draw = False


def _submit(stored: StoredMatch, seat: Seat, lines: Sequence[str], reply: Reply) -> Outcome:
    game, match = seat.game, stored.match
    assert match
    match.names = [each.name for each in game.seats] if game.seats[2:] else ()
    outcome = _played(match.submit(seat.number, lines, game.context.message_id, None, query_of(seat)))
    if outcome.ordered or any(map(read_answer, lines)):
        seat.state.query = {}
    if outcome.ordered or match.waiting_for != game.row.waiting:
        _decline_draw(seat)
        publish(stored, reply, seat.number, outcome)
    else:
        game.record(match.take_events(), played=True)
        game.state.match = match.save()
    return outcome


def query_of(seat: Seat) -> Query | None:
    """What the answer to his last orders asked him."""
    with opening(f"Game {seat.game.id}"):
        return _QUERY.validate_python(seat.state.query) if seat.state.query else None


def keep_query(seat: Seat, outcome: Outcome) -> None:
    """Only a mail with no error in it can be played by an answer."""
    if outcome.refusal:
        answerable = outcome.refusal.kind == "unsure" and seat.game.row.phase == PLAYING
        seat.state.query = (
            _QUERY.dump_python(outcome.query, mode="json", exclude_defaults=True)
            if outcome.query and answerable
            else {}
        )


def _before_the_game(stored: StoredMatch, seat: Seat, lines: Sequence[str], reply: Reply) -> Outcome:
    assert stored.offered
    if stored.designing:
        dyo_orders.refuse_early(lines)
    if not seat.state.accepted and (order := next(filter(looks_like_order, lines), "")):
        raise MailRefused("invitations.accept_first", line=order)
    outcome = _played(Match.vet(stored.offered, seat.number, lines))
    if outcome.ordered and not seat.state.accepted:
        raise MailRefused("invitations.accept_first", line=outcome.script.lines[0])
    if outcome.ordered or outcome.settings:
        seat.state.early = [line for line in seat.state.early if is_setting(line) or not outcome.ordered]
        script = _early_script(seat).followed_by(outcome.script)
        seat.state.early_script = _SCRIPT.dump_python(script, mode="json", exclude_defaults=True)
    if all(each.state.accepted for each in seat.game.seats):
        begin(stored, reply, seat.number, outcome)
    elif outcome.ordered or (reply.progress and not reply.answered):
        reply.notice("invitations.kept", orders=outcome.ordered)
        outgoing.announce(seat, "waiting", [*reply.take(), outgoing.standing(seat)])
    return outcome


def _early_script(seat: Seat) -> Script:
    with opening(f"Game {seat.game.id}"):
        return _SCRIPT.validate_python(seat.state.early_script)


def begin(stored: StoredMatch, reply: Reply | None, mover: int | None, outcome: Outcome | None = None) -> None:
    """No card is shuffled until the last line-up is in, and each person's comes with or after his seed."""
    game, terms = stored.game, stored.offered
    assert terms
    game.record([audit.begin({"terms": terms.model_dump(mode="json")})])
    automatic = tuple(each.number for each in game.seats if not each.address)
    stored.match = Match.start(terms, game.shuffle, automatic, luck=None, version=int(game.state.version))
    game.row.phase, game.row.due, game.state.terms, stored.offered = PLAYING, None, None, None
    publish(stored, reply, mover, outcome, begins=True, everyone=mover is None)


def publish(
    stored: StoredMatch,
    reply: Reply | None,
    mover: int | None,
    outcome: Outcome | None = None,
    *,
    begins: bool = False,
    everyone: bool = False,
) -> None:
    """Log what has happened on the table. Send the reports, now or once the automatic player has moved."""
    if reply:
        reply.progress = True
    _lapse_undo(stored)
    unreported = Unreported(
        luck_at=stored.game.log.tip.count,
        mover=mover,
        notices=reply.take() if reply else [],
        lines=outcome and PlayedLines(ordered=outcome.ordered, settings=outcome.settings, ignored=outcome.ignored),
        begins=begins,
        everyone=everyone,
        wants_table=bool(reply and reply.show_report),
    )
    _go_on(stored, unreported)


def _lapse_undo(stored: StoredMatch) -> None:
    game = stored.game
    asked, game.state.undo = game.state.undo, None
    if asked and stored.match and not stored.match.result:
        for seat in game.people:
            seat.state.news.append(game.context.words("undo.lapsed", turn=asked.turn))


def think(game: StoredGame, task: Json) -> Callable[[], list[Order]]:
    saved, luck = game.state.match, game.luck(_read_task(game, task).luck_at)
    assert saved
    pause = game.context.tx.pause
    return lambda: Match.resume(saved, game.shuffle).think(luck, pause)


def apply(game: StoredGame, task: Json, decided: list[Order]) -> None:
    stored = stored_match(game)
    assert stored and stored.match
    stored.match.play_automatic(decided)
    _go_on(stored, _read_task(game, task))


def _read_task(game: StoredGame, task: Json) -> Unreported:
    with opening(f"Game {game.id}"):
        return Unreported.model_validate(task)


def _go_on(stored: StoredMatch, unreported: Unreported) -> None:
    game, match = stored.game, stored.match
    assert match
    if unreported.begins:
        _play_early_lines(game, match, unreported.mover)
    tell_corrections(game, match.table.game.version, match.table.game.terms)
    game.record(match.take_events(), played=True)
    if match.needs_automatic:
        game.state.match = match.save()
        jobs.queue(game, unreported.model_dump(mode="json"))
    else:
        _send_reports(stored, match, unreported)


def _play_early_lines(game: StoredGame, match: Match, mover: int | None) -> None:
    """Play what each person sent before the game began. After a job, it goes on with those who are left."""
    context = game.context
    for seat in game.people:
        outcomes = []
        if seat.state.early and not match.needs_automatic:
            lines, seat.state.early = seat.state.early, []
            outcomes.append(match.submit(seat.number, lines, luck=None))
        if seat.state.early_script and not match.needs_automatic:
            script, seat.state.early_script = _early_script(seat), {}
            outcomes.append(match.play(seat.number, script, context.message_id * (seat.number == mover), luck=None))
        seat.state.news += [context.words("game.refusal", outcome=each) for each in outcomes if each.refusal]
    if mover is not None and not match.needs_automatic:
        for other in game.seats[mover].others:
            other.state.news.append(context.words("invitations.accepted", name=game.seats[mover].name))


def _send_reports(stored: StoredMatch, match: Match, unreported: Unreported) -> None:
    game = stored.game
    row, awaited, lines, last_turn = game.row, game.row.waiting, unreported.lines, game.row.turn
    if (match.waiting_for, match.turn) != (awaited, row.turn):
        clock.end_turn(game)
    elif unreported.mover == awaited:
        clock.stop(game)
    row.waiting, row.turn, row.moved = match.waiting_for, match.turn, game.context.now
    if match.result:
        ending.close(game, asdict(match.result))
    files, out = (match_reports.last_files(game), []) if match.result else ({}, _newly_out(game, match))
    untold = []
    for seat in game.people:
        if seat.number == unreported.mover:
            outcome = Outcome(ordered=lines.ordered, settings=lines.settings, ignored=lines.ignored) if lines else None
            receipt = not (unreported.wants_table or unreported.begins)
            match_reports.send_new(
                stored, seat, unreported.notices, outcome, files.get(seat.number, ()), receipt=receipt
            )
        elif match.result or seat in out or seat.number == row.waiting != awaited:
            match_reports.send_new(stored, seat, attachments=files.get(seat.number, ()))
        else:
            untold.append(seat)
    game.state.match = match.save()
    for seat in untold if unreported.everyone else ():
        match_reports.send_new(stored, seat)
    if match.result:
        ending.after_last_reports(game)
    elif row.turn != last_turn:
        for hook in game.context.services.hooks.after_turn:
            hook(game, last_turn)


def _newly_out(game: StoredGame, match: Match) -> list[Seat]:
    """Mark the seats that have just left a game which goes on without them, and return them."""
    out = []
    for seat, side, orders in zip(game.seats, match.table.game.sides, match.held.seats, strict=True):
        if not seat.state.out and (side.out or orders.retiring):
            seat.state.out = True
            seat.state.news.append(game.context.words("endings.out", broken=not orders.retiring))
            out.append(seat)
    return out
