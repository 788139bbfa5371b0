"""What a seat is sent of a match: its report, its history, and the files that come with the last report."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from referee import audit
from referee.desk.complaints import concern
from referee.desk.courtesies import without_courtesies
from referee.desk.games import clock, outgoing
from referee.desk.games.protocol import MailBody
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.guests import replay_notes
from referee.desk.intake import quote_check
from referee.desk.intake.commands import command
from referee.desk.request import Request
from referee.desk.upfront import dyo_pages, seat_page
from referee.desk.upfront.campaigns.stored_campaign import CAMPAIGN
from referee.desk.upfront.stored_match import StoredMatch, match_of
from referee.mail.message import Attachment
from referee.pages.table_page import table_link
from referee.play.outcome import Outcome
from referee.replay import TurnNote, WholeLog, replay_page
from referee.reports.inputs import Report
from referee.reports.narration import card_settings
from referee.rules.sequence.undo import UndoEvent
from referee.store.games import OVER

HISTORY_TURNS, MOST_TURNS = 6, 40
log = logging.getLogger(__name__)


def send_new(
    stored: StoredMatch,
    seat: Seat,
    notices: Sequence[str] = (),
    outcome: Outcome | None = None,
    attachments: Sequence[Attachment] = (),
    *,
    receipt: bool = False,
) -> None:
    """Send a new report, which makes all earlier ones old. A `receipt` has no table if he must now wait."""
    game, state = seat.game, seat.state
    state.reports += 1
    state.shown = state.shown[1], game.log.tip.count
    status = "finished" if game.row.phase == OVER else "your-move" if game.waiting is seat else "waiting"
    with_table = not (receipt and status == "waiting")
    body = report(stored, seat, notices, outcome, state.shown[0], new=True, with_table=with_table, files=attachments)
    outgoing.send(seat, status, body, attachments, new_report=True)


def report(
    stored: StoredMatch,
    seat: Seat,
    notices: Sequence[str],
    outcome: Outcome | None,
    first: int,
    *,
    new: bool = False,
    with_table: bool = True,
    files: Sequence[Attachment] = (),
) -> MailBody:
    game, context, match = seat.game, seat.game.context, stored.match
    assert match
    quote_check.note_own(seat, outcome.ignored if outcome else [])
    events = game.events(seat.number, first)
    if stored.designing:
        ending = filter(None, [clock.in_words(seat), game.log.head().text()])
        return outgoing.plain(seat, [*notices, *dyo_pages.news(seat, events), *dyo_pages.page(seat, match), *ending])
    address, subject = outgoing.link_target(seat)
    site = context.config.site_url if with_table and not match.result else ""
    notes = seat.state.private_notes
    if notes and context.words("lookups.notes", notes=notes) in notices:  # he has just asked for them
        notes = []
    receipt = match.take_receipt(seat.number)
    if outcome:
        outcome = replace(outcome, ignored=without_courtesies(outcome.ignored, seat.name))
        doubted = outcome.query.doubts if outcome.query else []
        typed = [*outcome.ignored, *(each.typed for each in doubted), *(each.typed for each in receipt.readings)]
        if not match.result and (kind := concern(typed)):
            notices = [*notices, context.words(f"intake.{kind}")]
    return context.words.reports.report(
        Report(
            game=game.id,
            number=seat.state.reports,
            names=[each.name for each in game.seats],
            briefing=match.briefing(seat.number),
            events=events,
            head=game.log.head().text(),
            reply_to=address,
            subject=subject,
            receipt=receipt,
            outcome=outcome,
            notices=_paragraphs([*notices, *seat.state.news, *([outgoing.standing(seat)] if game.row.paused else [])]),
            footer=_paragraphs(seat.state.small_print),
            clock=clock.in_words(seat),
            sent=context.words("game.moment", when=context.now),
            full=context.person(seat.address).full_reports,
            new=new,
            with_table=with_table,
            first=first == 0 or any(event.kind == "design" for event in events),
            due=clock.due(seat),
            files=[each.name for each in files],
            notes=notes,
            table_link=site and table_link(site, seat_page.page_data(seat, match, events)),
            rematch=CAMPAIGN not in game.state.belongs,
        )
    )


def _paragraphs(texts: Sequence[str]) -> list[str]:
    return [paragraph for text in texts for paragraph in text.split("\n\n")]


def last_files(game: StoredGame) -> dict[int, list[Attachment]]:
    """For each seat, the whole log and the replay from his side of the table."""
    whole, seats, tx = game.audit_file(None), [seat.number for seat in game.people], game.context.tx
    draw = _replay_drawer(game, whole, seats)
    if tx.lane == game.id and not game.ends_in_order:
        pages = tx.slow_result(hashlib.sha256(whole.content + repr((seats, turn_notes(game))).encode()).digest(), draw)
    else:
        pages = draw()
    return {seat: [whole, *pages[at : at + 1]] for at, seat in enumerate(seats)}


def replay_files(game: StoredGame, seat: int) -> list[Attachment]:
    whole = WholeLog(game.all_events(notes=True), game.shuffle)
    return _replay_drawer(game, game.audit_file(seat), [seat], whole)()


def turn_notes(game: StoredGame) -> list[TurnNote]:
    """The players' and the commentator's notes, of which a game in play has none to show."""
    return [TurnNote(each.turn, each.author, each.text, each.seat is None) for each in replay_notes.notes_of(game)]


def _replay_drawer(
    game: StoredGame, file: Attachment, seats: Sequence[int], whole: WholeLog | None = None
) -> Callable[[], list[Attachment]]:
    """What draws these seats' replays. It needs no transaction."""
    name, templates, pause = game.id, game.context.words.templates, game.context.tx.pause
    page = partial(replay_page, templates=templates, notes=turn_notes(game), whole=whole, pause=pause)

    def draw() -> list[Attachment]:
        try:
            verdict = audit.verify(file.content)
            pages = [page(verdict, seat).encode(errors="replace") for seat in seats]
        except audit.AuditError as error:  # the mail must go all the same
            log.error("Game %s has no replay: it fails at entry %s", name, error.entry)
            return []
        return [Attachment(f"{name}.replay.html", "text/html; charset=utf-8", each) for each in pages]

    return draw


@command("history 6", r"history(?: (\d{1,4})(?: turns?)?)?", in_game=True)
def history(request: Request, turns: str) -> None:
    seat = request.seated
    game, count = seat.game, min(max(int(turns or HISTORY_TURNS), 1), MOST_TURNS)
    if not (match := match_of(game)):
        request.reply.show_report = True
        return
    first = game.row.turn - count + 1 if game.row.turn > count else 0
    events, names = game.events(seat.number, turn=first), [each.name for each in game.seats]
    terms = match.table.game.terms
    nations, troops = [army.nation for army in terms.armies], [army.troops for army in terms.armies]
    setting = card_settings(terms)
    story = game.context.words.reports.story(events, nations, seat.number, names, troops=troops, conditions=setting)
    request.reply.notice("help.history", first=first, chapters=story)
    for undo in UndoEvent.all_in(game.all_events(turn=first, notes=True)):
        request.reply.notice("undo.in_history", name=names[undo.seat], turn=undo.turn)
