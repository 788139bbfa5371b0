"""From a seat's orders to the log and the reports.

Whoever gave the orders gets one answer. Anyone else gets mail only when the game has come to wait for him, or
has ended; so neither his mail nor its timing tells him what another's standing orders did or did not do.
"""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from datetime import datetime

from referee import audit, rules, thinking
from referee.desk import hooks
from referee.desk.campaigns import pages
from referee.desk.games import clock, outgoing
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.request import MailRefused, NotPlayed, Request
from referee.desk.upfront import dyo_orders, dyo_pages
from referee.mail.message import Attachment
from referee.play import Match, looks_like_order
from referee.play.outcome import Outcome
from referee.play.standing_orders.parse import is_setting
from referee.replay import replay_page
from referee.rules.model.events import Facts
from referee.store.games import INVITED, OVER, PLAYING


def play(request: Request) -> Outcome | None:
    """Nothing may refuse the mail after this: that would take back cards that have been drawn."""
    seat = request.seat
    order = next(filter(looks_like_order, request.orders), "")
    if seat and seat.game.row.phase == INVITED:
        return _before_the_game(request, seat, order)
    if seat and seat.game.row.phase == PLAYING and seat.game.match and not (seat.game.state.dispute or seat.state.out):
        if dyo_pages.designing(seat.game):
            return _submit_design(request, seat, seat.game.match)
        return _submit(request, seat, seat.game.match) if request.orders else None
    if order:
        raise MailRefused("game.cannot_play" if seat else "intake.no_game", show_report=True, line=order)
    return Outcome(ignored=request.orders)


def _played(outcome: Outcome) -> Outcome:
    if outcome.refusal or outcome.checked:
        raise NotPlayed(outcome)
    return outcome


def _submit(request: Request, seat: Seat, match: Match) -> Outcome:
    game = seat.game
    # The order in which a ladder's or a campaign's games end matters, so no mail may overtake theirs.
    with thinking.apart(None) if game.state.belongs and not game.solo else nullcontext():
        outcome = _played(match.submit(seat.number, request.orders, mail=request.letter.message_id, luck=game.luck()))
    if outcome.ordered or match.waiting_for != game.row.waiting:
        for other in seat.others:
            other.state.wants_draw = False  # to play on is to decline
        publish(game, request, seat, outcome)
    else:
        game.record(match.take_events(), played=True)
        game.state.match = match.save()
    return outcome


def _submit_design(request: Request, seat: Seat, match: Match) -> Outcome | None:
    if dyo_orders.submit(request, seat, match):
        for other in seat.others:
            other.state.wants_draw = False
        publish(seat.game, request, seat)
    return None


def _before_the_game(request: Request, seat: Seat, order: str) -> Outcome:
    game = seat.game
    assert game.state.terms
    if game.state.terms.design:
        dyo_orders.refuse_early(request)
    if order and not seat.state.accepted:
        raise MailRefused("invitations.accept_first", line=order)
    outcome = _played(Match.vet(game.state.terms, seat.number, request.orders))
    if outcome.ordered or outcome.settings:
        earlier = [line for line in seat.state.early if is_setting(line) or not outcome.ordered]
        seat.state.early = [*earlier, *request.orders]  # a second line-up replaces the first
    if all(each.state.accepted for each in game.seats):
        begin(game, request, seat, outcome)
    elif outcome.ordered or (request.progress and not request.answered):
        request.notice("invitations.kept", orders=outcome.ordered)
        outgoing.announce(seat, "waiting", [*request.answer(), outgoing.standing(seat)])
    return outcome


def begin(
    game: StoredGame, request: Request | None = None, seat: Seat | None = None, outcome: Outcome | None = None
) -> None:
    """No card is shuffled until the last line-up is in, and each person's comes with or after his seed."""
    terms = game.state.terms
    assert terms
    game.record([audit.begin({"terms": terms.model_dump(mode="json")})])
    automatic = tuple(each.number for each in game.seats if not each.address)
    game.match = match = Match.start(terms, game.shuffle, automatic=automatic, luck=game.luck())
    game.row.phase, game.row.due, game.state.terms = PLAYING, None, None
    for each in game.people:
        lines, each.state.early = each.state.early, []
        mail = request.letter.message_id if request and each is seat else ""
        if lines and (refusal := match.submit(each.number, lines, mail=mail, luck=game.luck()).refusal):
            each.state.news.append(game.context.words("game.refusal", refusal=refusal))
        if seat and each is not seat:
            each.state.news.append(game.context.words("invitations.accepted", name=seat.name))
    publish(game, request, seat, outcome)


def publish(game: StoredGame, request: Request | None, mover: Seat | None, outcome: Outcome | None = None) -> None:
    """Log what has happened on the table, and send the reports."""
    match, row, awaited = game.match, game.row, game.waiting
    assert match
    note_version(game)
    game.record(match.take_events(), played=True)
    if (match.waiting_for, match.turn) != (row.waiting, row.turn):
        clock.end_turn(game)
    elif mover is awaited:
        clock.stop(game)
    row.waiting, row.turn, row.moved = match.waiting_for, match.turn, game.context.now
    if match.result:
        close(game, asdict(match.result))
    files, newly_out = (_last_files(game), []) if match.result else ({}, _newly_out(game, match))
    for seat in game.people:
        if request and seat is mover:
            request.progress = True
            outgoing.report(seat, request.answer(), outcome, files.get(seat.number, ()))
        elif match.result or seat in newly_out or (seat is game.waiting and seat is not awaited):
            outgoing.report(seat, attachments=files.get(seat.number, ()))
    game.state.match = match.save()
    if match.result:
        _sequels(game)


def _sequels(game: StoredGame) -> None:
    for sequel in hooks.SEQUELS:
        sequel(game)


def _last_files(game: StoredGame) -> dict[int, list[Attachment]]:
    """For each seat, the whole log and the replay from his side of the table."""
    log = game.audit_file(None)
    files = {seat.number: [log] for seat in game.people}
    if game.state.series:
        return files
    try:
        verdict = audit.verify(log.content)
        for seat, attached in files.items():
            page = replay_page(verdict, seat, game.context.templates).encode(errors="replace")
            attached.append(Attachment(f"{game.id}.replay.html", "text/html; charset=utf-8", page))
    except audit.AuditError as error:  # the game must end all the same
        logging.getLogger(__name__).error("Game %s has no replay: it fails at entry %s", game.id, error.entry)
    return files


def _newly_out(game: StoredGame, match: Match) -> list[Seat]:
    """The seats that have just left a game which goes on without them."""
    newly_out = []
    for seat, side, chair in zip(game.seats, match.table.game.sides, match.sitting.chairs, strict=True):
        if not seat.state.out and (side.out or chair.retiring):
            seat.state.out = True
            seat.state.news.append(game.context.words("endings.out", broken=not chair.retiring))
            newly_out.append(seat)
    return newly_out


def note_version(game: StoredGame) -> None:
    if game.state.version != rules.VERSION:
        old, game.state.version = game.state.version, rules.VERSION
        game.note("version", rules=rules.VERSION, before=old)
        for seat in game.people:
            seat.state.news.append(game.context.words("game.new_rules", old=old, new=rules.VERSION))


def close(game: StoredGame, result: Facts, when: datetime | None = None) -> None:
    game.record([audit.end(game.log.keys, result)], when=when)
    game.row.phase, game.row.waiting, game.row.due, game.row.paused = OVER, None, None, False
    for seat in game.seats:
        seat.row.live = False
    for listener in hooks.LISTENERS:
        listener(game, result)


def stop(game: StoredGame, winners: Sequence[Seat], why: str, request: Request | None = None) -> None:
    """End a game in play off the table."""
    numbers, mover = [seat.number for seat in winners], request.seat if request else None
    if game.match:
        game.match.stop(numbers, why)
        publish(game, request, mover)
        return
    close(game, {"winners": numbers, "why": why})
    text = game.context.words("endings.stopped", winners=[seat.name for seat in winners], why=why)
    files = _last_files(game)
    for seat in game.people:
        notices = request.answer() if request and seat is mover else []
        told = pages.new_page(seat) if game.state.series else [text, game.log.head().text()]
        outgoing.announce(seat, "finished", [*notices, *told], files[seat.number])
    _sequels(game)
