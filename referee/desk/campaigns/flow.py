"""A campaign from its acceptance to its result: choices, then a battle, then the rosters, and so on.

A campaign is stored as a game with a `Series` in place of a match, so it has a game's log, secret, marks and clock.
Both seats may answer at once, but one clock runs at a time. Each battle is an ordinary game that belongs to it.
"""

from dataclasses import replace

from referee import audit
from referee.audit.campaign import battles
from referee.campaign import Campaign
from referee.desk import hooks
from referee.desk.campaigns import pages, read_choices
from referee.desk.context import Context
from referee.desk.games import clock, invitations, outgoing, turns
from referee.desk.games.stored_game import Seat, Series, StoredGame
from referee.desk.recovery import memos
from referee.desk.request import MailRefused, Request
from referee.orders import Unreadable
from referee.play import looks_like_order
from referee.play.outcome import Outcome
from referee.rules.model.events import Event, Facts
from referee.rules.model.questions import Illegal
from referee.store.games import INVITED, OVER, PLAYING

CAMPAIGN = "campaign"  # in a battle's `belongs`


def campaign_of(game: StoredGame) -> StoredGame | None:
    """The campaign that it is, or is a battle of."""
    name = game.state.belongs.get(CAMPAIGN)
    return StoredGame.find(game.context, name) if name else game if game.state.series else None


def _parts(game: StoredGame) -> tuple[Series, Campaign]:
    assert game.state.series and game.campaign
    return game.state.series, game.campaign


def play(request: Request) -> Outcome:
    """The lines of a reply to a campaign's own mail that are no commands."""
    seat, game = request.seated, request.seated.game
    if game.row.phase == INVITED:
        return _before(request, seat)
    if game.campaign and game.row.phase == PLAYING and not game.row.paused and seat.number in game.campaign.state.asked:
        return _choose(request, seat, game.campaign)
    meant = (line for line in request.orders if read_choices.is_order(line, request))
    if line := next((line for line in meant if read_choices.bare(line).lower() not in read_choices.AGREEING), ""):
        raise MailRefused("campaigns.not_now", line=line)
    return Outcome(ignored=request.orders)


def _before(request: Request, seat: Seat) -> Outcome:
    game = seat.game
    others = [
        line
        for line in request.orders
        if read_choices.bare(line).lower() not in (*read_choices.USUAL, *read_choices.AGREEING)
    ]
    if line := next(filter(looks_like_order, others), ""):
        raise MailRefused("campaigns.too_early", line=line)
    if all(each.state.accepted and each.state.seed for each in game.seats):
        begin(game, request, seat)
    elif seat.number and request.progress and not request.answered:
        game.row.due = request.context.now + invitations.OPEN_FOR
        outgoing.announce(seat, "waiting", [*request.answer(), outgoing.standing(seat)])
        challenger = game.seats[0]
        outgoing.announce(
            challenger, "your-move", [request.context.words("campaigns.seed_wanted", name=seat.name, game=game)]
        )
    elif seat.state.accepted and others != request.orders:
        request.notice("campaigns.ready")
    return Outcome(ignored=others)


def begin(game: StoredGame, request: Request, seat: Seat) -> None:
    """Once both seeds are in, since the first battle may need a lot."""
    series = game.state.series
    assert series and series.terms
    game.record([audit.begin({"campaign": series.terms.model_dump(mode="json")})])
    game.campaign, series.terms = Campaign.start(series.terms, game.lots), None
    game.row.phase, game.row.due = PLAYING, None
    for other in seat.others if seat.number else ():
        other.state.news.append(game.context.words("campaigns.accepted", name=seat.name))
    _go_on(game, request, seat, everyone=True)


def _choose(request: Request, seat: Seat, campaign: Campaign) -> Outcome:
    answer = read_choices.read(request.orders, campaign, seat.number)
    if not (answer.lines or answer.usual):
        return Outcome(ignored=request.orders)
    try:
        settled = campaign.check(seat.number, answer.lines)
    except (Illegal, Unreadable) as error:
        raise MailRefused(
            "campaigns.refused", show_report=True, why=error.why, rule=getattr(error, "rule", "")
        ) from None
    request.notice("campaigns.receipt", lines=settled, checked=answer.check)
    if answer.ignored:
        request.notice("intake.noted", settings=[], ignored=answer.ignored)
    if not answer.check:
        _answer(seat, "mail", {"lines": answer.lines, "mail": request.letter.message_id})
        _go_on(seat.game, request, seat)
    return Outcome()


def _answer(seat: Seat, by: str, mail: Facts | None = None) -> None:
    game, (_, campaign) = seat.game, _parts(seat.game)
    _log(game)
    game.record([Event("answer", "", {"seat": seat.number, "by": by}, seat.number if mail else None, mail)])
    for other in seat.others:
        other.state.wants_draw = False
    campaign.answer(seat.number, mail["lines"] if mail else [])
    if not campaign.state.answers or seat is game.waiting:
        clock.end_turn(game)
        game.row.waiting = None


def _log(game: StoredGame) -> None:
    series, campaign = _parts(game)
    turns.note_version(game)
    game.record(campaign.take_events(), played=True)
    series.campaign = campaign.save()


def _question(campaign: Campaign) -> str:
    return f"{campaign.state.at}-{campaign.state.step.replace(' ', '-')}"


def time_out(seat: Seat) -> None:
    """It may lead to lots and a new game, so a restored store must do it at the same point: hence the memo."""
    game = seat.game
    memos.write(game.context, "usual", game.id, seat.number, _question(_parts(game)[1]))
    seat.state.news.append(game.context.words("campaigns.timed_out"))
    _answer(seat, "time")
    _go_on(game, None, seat)


@hooks.action("usual")
def _time_out_again(context: Context, memo: memos.Memo) -> None:
    name, number, question = memo.about
    game = StoredGame.find(context, name)
    campaign = game.campaign if game and game.row.phase == PLAYING else None
    if game and campaign and _question(campaign) == question and int(number) in campaign.waiting:
        time_out(game.seats[int(number)])


def _go_on(game: StoredGame, request: Request | None, mover: Seat | None, *, everyone: bool = False) -> None:
    """Log what has happened, and ask for choices, open the next battle or end the campaign."""
    (_, campaign), context = _parts(game), game.context
    fresh = not campaign.state.answers
    while automatic := [game.seats[number] for number in campaign.waiting if not game.seats[number].address]:
        _answer(automatic[0], "auto")
    _log(game)
    game.row.moved = context.now
    if request:
        request.progress = True
    if campaign.winners is not None:
        turns.stop(game, [game.seats[n] for n in campaign.winners], context.words("campaigns.on_points"), request)
        return
    battle = _open_battle(game) if campaign.game else None
    if game.row.waiting is None and campaign.waiting:
        game.row.waiting = campaign.waiting[0]
        if not fresh:  # else it starts when his mail has left
            clock.start(game, context.now)
    for seat in game.people:
        asked = seat.number in campaign.waiting
        if seat is mover or everyone or battle or (asked and fresh):
            notices = request.answer() if request and seat is mover else []
            news, seat.state.news = seat.state.news, []
            outgoing.announce(seat, "your-move" if asked else "waiting", [*notices, *news, *pages.new_page(seat)])
    if battle:
        turns.begin(battle)
        for seat in battle.people:
            if not seat.state.reports:
                outgoing.report(seat)


def _open_battle(game: StoredGame) -> StoredGame:
    """Its id and secret follow from the campaign's log, and not from what brought it on, which may be a clock."""
    series, campaign = _parts(game)
    terms, number = campaign.game, campaign.state.at + 1
    assert terms
    context = replace(game.context, cause=f"battle {game.state.origin} {game.log.tip.hash}", letter=None, _made=0)
    values = {"campaign": campaign, "terms": terms, "names": [seat.name for seat in game.seats]}
    about, offered = context.words("campaigns.battle_about", **values), {"campaign": game.id, "battle": number}
    addresses = [seat.address for seat in game.seats]
    battle = invitations.open_game(context, addresses, game.state.days, about, audit.offered(terms) | offered, terms)
    battle.state.belongs, battle.state.title = {CAMPAIGN: game.id}, context.words("campaigns.battle_title", **values)
    for seat in battle.seats:
        seat.state.accepted = True
        seat.state.news.append(context.words("campaigns.battle_begun", **values))
        seat.state.small_print.append(invitations.commitment(seat))
    for seat in game.seats:
        seat.state.wants_draw = False
    series.battle = battle.id
    game.note("opened", battle=number, game=battle.id, commitment=battle.log.keys.commitment)
    return battle


@hooks.after_last_reports
def _after_battle(battle: StoredGame) -> None:
    if game := CAMPAIGN in battle.state.belongs and campaign_of(battle):
        take_result(game)


def take_result(game: StoredGame) -> None:
    """Go on from the battle in hand, if it is over. A campaign that is paused does so when it is resumed."""
    series, context = game.state.series, game.context
    battle = StoredGame.find(context, series.battle) if series and series.battle else None
    if not (series and battle and battle.row.phase == OVER) or game.row.paused:
        return
    events = battle.all_events(notes=True)
    game.note("fought", game=battle.id, count=battle.log.tip.count, hash=battle.log.tip.hash)
    series.battle, series.fought = "", [*series.fought, battle.id]
    if game.row.phase == OVER:
        return
    if battles.ending(events).facts.get("why") == context.words("incidents.forgotten"):
        return  # the campaign is closed next
    late, was_late, campaign = battles.late(events), series.late, _parts(game)[1]
    series.late = late
    if debrief := battles.debrief(events):
        campaign.report(debrief)
    else:
        for seat in game.people:
            seat.state.news.append(context.words("campaigns.again", game=battle.id))
    if late is not None and late == was_late and campaign.winners is None:
        _log(game)
        turns.stop(game, game.seats[late].rivals, context.words("campaigns.on_time"))
    else:
        _go_on(game, None, None, everyone=True)


@hooks.after_game
def _after_campaign(game: StoredGame, result: Facts) -> None:
    """The battle in hand ends with it, and is bound into its log."""
    if not (series := game.state.series):
        return
    series.result = result
    battle = StoredGame.find(game.context, series.battle) if series.battle else None
    if battle and battle.row.phase == PLAYING:
        last, why = battles.ending(game.all_events(notes=True)), game.context.words("campaigns.with_it")
        if last.kind == "resign":
            battle.note("resign", seat=last.facts["seat"], campaign=True)
            turns.stop(battle, battle.seats[last.facts["seat"]].rivals, why)
        else:
            battle.note("ruling", outcome="void", winners=[], why=why)
            turns.stop(battle, [], why)
    take_result(game)
