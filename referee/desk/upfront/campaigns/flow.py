"""A campaign from its acceptance to its result: choices, then a battle, then the rosters, and so on.

Both seats may answer at once, but one clock runs at a time. Each battle is an ordinary game that belongs to it.
"""

from collections.abc import Sequence
from dataclasses import replace

from referee import audit
from referee.audit.campaign import battles
from referee.campaign import Campaign
from referee.desk.games import annulling, clock, ending, invitations, jobs, outgoing
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.reply import MailRefused, Reply
from referee.desk.upfront import challenge_terms, turns
from referee.desk.upfront.campaigns import pages, read_choices
from referee.desk.upfront.campaigns.stored_campaign import CAMPAIGN, StoredCampaign, campaign_of, stored_campaign
from referee.desk.upfront.new_rulings import tell_corrections
from referee.desk.upfront.stored_match import StoredMatch, stored_match
from referee.orders.errors import Unreadable
from referee.play import looks_like_order
from referee.play.outcome import Outcome
from referee.rules.corrections import newest_version
from referee.rules.model.events import Event, Facts
from referee.rules.model.questions import Illegal
from referee.store.games import INVITED, OVER, PLAYING


def play(stored: StoredCampaign, seat: Seat, lines: Sequence[str], reply: Reply) -> Outcome:
    """Take the lines of a reply to a campaign's own mail that are no commands."""
    row, campaign = seat.game.row, stored.campaign
    if row.phase == INVITED:
        return _before(stored, seat, lines, reply)
    if campaign and row.phase == PLAYING and not row.paused and seat.number in campaign.state.asked:
        return _choose(stored, seat, lines, reply)
    meant = (line for line in lines if read_choices.is_meant(line) or looks_like_order(line))
    if line := next((line for line in meant if read_choices.bare(line).lower() not in read_choices.AGREEING), ""):
        raise MailRefused("campaigns.not_now", line=line)
    return Outcome(ignored=list(lines))


def _before(stored: StoredCampaign, seat: Seat, lines: Sequence[str], reply: Reply) -> Outcome:
    game, context = seat.game, seat.game.context
    agreeing = (*read_choices.USUAL, *read_choices.AGREEING)
    others = [line for line in lines if read_choices.bare(line).lower() not in agreeing]
    if line := next(filter(looks_like_order, others), ""):
        raise MailRefused("campaigns.too_early", line=line)
    if all(each.state.accepted and each.state.seed for each in game.seats):
        _begin(stored, seat, reply)
    elif seat.number and reply.progress and not reply.answered:
        game.row.moved, game.row.due = context.now, context.now + invitations.OPEN_FOR
        outgoing.announce(seat, "waiting", [*reply.take(), outgoing.standing(seat)])
        wanted = context.words("campaigns.seed_wanted", name=seat.name, game=game)
        outgoing.announce(game.seats[0], "your-move", [wanted])
    elif seat.state.accepted and len(others) < len(lines):
        reply.notice("campaigns.ready")
    return Outcome(ignored=others)


def _begin(stored: StoredCampaign, seat: Seat, reply: Reply) -> None:
    """Only once both seeds are in, since the first battle may need a lot."""
    game, series = stored.game, stored.series
    assert series.terms
    game.record([audit.begin({"campaign": series.terms.model_dump(mode="json")})])
    stored.campaign, series.terms = Campaign.start(series.terms, stored.lots, int(game.state.version)), None
    game.row.phase, game.row.due = PLAYING, None
    for other in seat.others if seat.number else ():
        other.state.news.append(game.context.words("campaigns.accepted", name=seat.name))
    _go_on(stored, reply, seat, everyone=True)


def _choose(stored: StoredCampaign, seat: Seat, lines: Sequence[str], reply: Reply) -> Outcome:
    choices = read_choices.read(lines, stored.begun, seat.number)
    if not (choices.lines or choices.usual):
        return Outcome(ignored=list(lines))
    try:
        settled = stored.begun.check(seat.number, choices.lines)
    except (Illegal, Unreadable) as error:
        rule = getattr(error, "rule", "")
        raise MailRefused("campaigns.refused", show_report=True, why=error.why, rule=rule) from None
    reply.notice("campaigns.receipt", lines=settled, checked=choices.check)
    if choices.ignored:
        reply.notice("intake.noted", settings=[], ignored=choices.ignored)
    if not choices.check:
        reading = {"read": settled, "usual": settled == stored.begun.question(seat.number).usual}
        _answer(stored, seat, "mail", {"lines": choices.lines, "mail": seat.game.context.message_id} | reading)
        _go_on(stored, reply, seat)
    return Outcome()


def _answer(stored: StoredCampaign, seat: Seat, by: str, mail: Facts | None = None) -> None:
    game, campaign = stored.game, stored.begun
    _log(stored)
    game.record([Event("answer", "", {"seat": seat.number, "by": by}, seat.number if mail else None, mail)])
    for other in seat.others:
        other.state.wants_draw = False
    campaign.answer(seat.number, mail["lines"] if mail else [])
    if not campaign.state.answers or seat is game.waiting:
        clock.end_turn(game)
        game.row.waiting = None


def _log(stored: StoredCampaign) -> None:
    tell_corrections(stored.game, newest_version(), stored.begun.terms)
    stored.game.record(stored.begun.take_events(), played=True)
    stored.series.campaign = stored.begun.save()


def time_out(stored: StoredCampaign, seat: Seat) -> None:
    """Take the usual choices."""
    game = stored.game
    seat.state.news.append(game.context.words("campaigns.timed_out"))
    _answer(stored, seat, "time")
    _go_on(stored, None, seat)


def _go_on(stored: StoredCampaign, reply: Reply | None, mover: Seat | None, *, everyone: bool = False) -> None:
    """Log what has happened, and ask for choices, open the next battle or end the campaign."""
    game, campaign, context = stored.game, stored.begun, stored.game.context
    fresh = not campaign.state.answers
    while automatic := [game.seats[number] for number in campaign.waiting if not game.seats[number].address]:
        _answer(stored, automatic[0], "auto")
    _log(stored)
    game.row.moved = context.now
    if reply:
        reply.progress = True
    if campaign.winners is not None:
        why = context.words("campaigns.by_last_battle" if campaign.terms.linked else "campaigns.on_points")
        stop(stored, list(campaign.winners), why, reply, mover.number if mover else None)
        return
    battle = _open_battle(stored) if campaign.game else None
    if game.row.waiting is None and campaign.waiting:
        game.row.waiting = campaign.waiting[0]
        if not fresh:  # else it starts when his mail has left
            clock.start(game, context.now)
    for seat in game.people:
        asked = seat.number in campaign.waiting
        if seat is mover or everyone or battle or (asked and fresh):
            notices = reply.take() if reply and seat is mover else []
            news, seat.state.news = seat.state.news, []
            paragraphs = [*notices, *news, *pages.new_page(stored, seat)]
            outgoing.announce(seat, "your-move" if asked else "waiting", paragraphs)
    if battle:
        turns.begin(battle, None, None)


def stop(
    stored: StoredCampaign, winners: list[int], why: str, reply: Reply | None = None, mover: int | None = None
) -> None:
    game = stored.game
    on_points = stored.campaign and stored.campaign.winners is not None
    ending.close(game, {"winners": winners, "why": why} | ({"rule": "42.8"} if on_points else {}))
    whole = game.audit_file(None)
    files = {seat.number: [whole] for seat in game.people}
    ending.announce(game, lambda seat: pages.new_page(stored, seat), files, reply, mover)


def _open_battle(stored: StoredCampaign) -> StoredMatch:
    """Its id and secret follow from the campaign's log, and not from what brought it on, which may be a clock."""
    game, campaign = stored.game, stored.begun
    terms, number = campaign.game, campaign.state.at + 1
    assert terms
    cause = f"battle {game.state.origin} {game.log.tip.hash}"
    context = replace(game.context, cause=cause, derived=0, sender="", message_id="")
    values = {"campaign": campaign, "terms": terms, "names": [seat.name for seat in game.seats]}
    offer = challenge_terms.offer_of(terms, context.words("campaigns.battle_about", **values))
    offer = replace(offer, logged=offer.logged | {"campaign": game.id, "battle": number})
    battle = invitations.open_game(context, offer, [seat.address for seat in game.seats], game.state.days)
    battle.state.belongs, battle.state.title = {CAMPAIGN: game.id}, context.words("campaigns.battle_title", **values)
    for seat in battle.seats:
        seat.state.accepted = True
        seat.state.news.append(context.words("campaigns.battle_begun", **values))
        seat.state.small_print.append(invitations.commitment(seat))
    for seat in game.seats:
        seat.state.wants_draw = False
    stored.series.battle = battle.id
    game.note("opened", battle=number, game=battle.id, commitment=battle.log.keys.commitment)
    opened = stored_match(battle)
    assert opened
    return opened


def after_battle(game: StoredGame) -> None:
    if CAMPAIGN in game.state.belongs and (stored := campaign_of(game)):
        _take_result(stored)


def after_resume(game: StoredGame) -> None:
    """Its battle may have ended while the campaign was paused."""
    if stored := stored_campaign(game):
        _take_result(stored)


def _battle_in_hand(stored: StoredCampaign) -> StoredGame | None:
    return StoredGame.find(stored.game.context, stored.series.battle) if stored.series.battle else None


def _take_result(stored: StoredCampaign) -> None:
    """Go on from the battle in hand, if it is over and the campaign is not paused."""
    game, series, context, battle = stored.game, stored.series, stored.game.context, _battle_in_hand(stored)
    if not (battle and battle.row.phase == OVER) or game.row.paused:
        return
    events = battle.all_events(notes=True)
    game.state.version = max(game.state.version, battle.state.version, key=int)  # the battle has told the players
    game.note("fought", game=battle.id, count=battle.log.tip.count, hash=battle.log.tip.hash)
    series.battle, series.fought = "", [*series.fought, battle.id]
    if game.row.phase == OVER or game.erasing:
        return
    late, was_late, campaign = battles.late(events), series.late, stored.begun
    series.late = late
    if debrief := battles.debrief(events):
        campaign.report(debrief)
    else:
        for seat in game.people:
            seat.state.news.append(context.words("campaigns.again", game=battle.id))
    if late is not None and late == was_late and campaign.winners is None:
        _log(stored)
        stop(stored, [rival.number for rival in game.seats[late].rivals], context.words("campaigns.on_time"))
    else:
        _go_on(stored, None, None, everyone=True)


def end_battle_with_campaign(game: StoredGame, result: Facts) -> None:
    """End the battle in hand of a campaign that has ended, and bind it into the campaign's log."""
    if not (stored := stored_campaign(game)):
        return
    stored.series.result = result
    if battle := _battle_in_hand(stored):
        jobs.finish_now(battle)
    if battle and battle.row.phase == PLAYING:
        last, why = battles.ending(game.all_events(notes=True)), game.context.words("campaigns.with_it")
        if last.kind == "resign":
            battle.note("resign", seat=last.facts["seat"], campaign=True)
            ending.stop(battle, battle.seats[last.facts["seat"]].rivals, why)
        else:
            battle.note("ruling", outcome="void", winners=[], why=why)
            ending.stop(battle, [], why)
    _take_result(stored)


def annul_battles(game: StoredGame) -> None:
    """The battles of an annulled campaign fall with it, the last first."""
    stored = stored_campaign(game)
    for name in reversed(stored.series.fought if stored else []):
        if (battle := StoredGame.find(game.context, name)) and not battle.state.annulled:
            annulling.take_back(battle)
            for seat, own in zip(battle.seats, game.seats, strict=True):
                if seat.state.news and seat.address == own.address:
                    own.state.news = seat.state.news  # only the last figure is of use
                seat.state.news = []
