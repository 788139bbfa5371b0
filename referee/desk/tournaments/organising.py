"""Creating and running a tournament. Any member may create one, and is then its organiser."""

import re
from datetime import timedelta
from functools import partial

from referee import limits
from referee.club.names import name_key
from referee.club.ratings import Skill
from referee.desk.club import ladder_store
from referee.desk.context import Context
from referee.desk.host import officers
from referee.desk.intake.commands import Rank, command
from referee.desk.intake.reply_tokens import spell
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.tournaments import rounds
from referee.desk.tournaments.commands import commitment, named, send_with_file, spelled
from referee.desk.tournaments.create_line import CREATE, check_games, read_rules
from referee.desk.tournaments.stored_tournament import StoredTournament, by_id, editing
from referee.mail.message import Attachment
from referee.store import club
from referee.store.club import TournamentRow
from referee.tournament import flow, squad_swap
from referee.tournament.formats import LONGEST_ROUND
from referee.tournament.state import Tournament, Unsent


@command(CREATE, spelled("create|new"), Rank.FIRST, everyday=True)
@command(
    CREATE,
    r"create tournament ([^:]+?) ?: ?(.*)",
    Rank.FIRST,
    name="create tournament NAME: FORMAT, GAME",
    everyday=True,
)
def create(request: Request, name: str, words: str) -> None:
    ladder_store.admit(request)
    context, session, sender = request.context, request.context.tx.session, request.letter.sender
    if not words:
        raise MailRefused("tournaments.bad_format", why="its name needs a colon after it, and then its format")
    words = " ".join([words, *(call.line for call in request.take("clock"))])
    rules, name = (
        read_rules(context, words, [call.line for call in request.take("house")]),
        _checked_name(request, name),
    )
    context.tx.lock(club.LANE)
    live = [by_id(context, row.id).state for row in club.tournament_names(session) if row.live]
    if any(name_key(each.name) == name_key(name) for each in live):
        raise MailRefused("tournaments.name_taken", name=name)
    his = sum(each.organiser == sender for each in live)
    if not officers.is_confirmed(request) and (his >= limits.MAX_ORGANISED or len(live) >= limits.MAX_TOURNAMENTS):
        raise MailRefused("tournaments.too_many", most=limits.MAX_ORGANISED, his=his >= limits.MAX_ORGANISED)
    while club.tournament(session, id_ := spell(context.fresh())):
        pass
    state = Tournament(name=name, origin=context.cause, organiser=sender, rules=rules, created=context.now)
    stored = StoredTournament(context, TournamentRow(id=id_, name=name, created=context.now), state)
    stored.save()
    names.ensure_public_name(request)
    request.reply.notice("tournaments.created", t=state)
    request.reply.notice("tournaments.described", rules=rules)
    request.reply.notice("tournaments.commitment", t=state, stamp=commitment(stored))


def _checked_name(request: Request, text: str) -> str:
    """`tournament NAME` must ask for its standings, and be no other command."""
    name = names.as_name(text.strip("\"'“”"))
    call = next(iter(request.context.services.commands.fitting(f"tournament {name}")), None)
    free = call and call.command.name == "tournament NAME" and name_key(call.words[0]) == name_key(name)
    if not (free and re.search(r"[^\W_]", name)) or len(text) > names.LONGEST_NAME or re.search(r"[@\[\]]", name):
        raise MailRefused("tournaments.bad_name", longest=names.LONGEST_NAME)
    return name


def _check_may_run(request: Request, stored: StoredTournament, act: str, address: str = "") -> None:
    """The host and his deputies always may. The organiser may too, but not once he is playing in it."""
    state, sender = stored.state, request.letter.sender
    if not stored.row.live:
        raise MailRefused("tournaments.closed", t=state)
    plays = state.phase == "playing" and state.number_of(sender) is not None
    if officers.is_confirmed(request):
        officers.log_act(request.context, f"tournament {act}", state.name, address)
    elif sender != state.organiser or plays:
        values = {"officer": officers.is_officer(request.context, sender), "plays": sender == state.organiser}
        raise MailRefused("tournaments.not_his", t=state, name=stored.name_of(state.organiser), **values)


@command("tournament start NAME", spelled("start|begin"), everyday=True)
def start(request: Request, name: str, _: str) -> None:
    context = request.context
    with editing(context, named(request, name)) as stored:
        state = stored.state
        if state.phase == "playing":
            raise MailRefused("tournaments.closed", t=state)
        _check_may_run(request, stored, "start")
        check_games(context, state.rules)
        absent = [each for each in state.entrants if rounds.is_unreachable(context, each.address, new_round=True)]
        state.entrants = [each for each in state.entrants if each not in absent]
        if len(state.entrants) < 2:
            raise MailRefused("tournaments.too_few", t=state)
        short = [stored.name_of(each.address) for each in state.entrants if len(each.squads) < state.rules.squads]
        if short or (state.rules.squads and len(state.entrants) < squad_swap.FEWEST_ENTRANTS):
            raise MailRefused("tournaments.squads_wanted", t=state, names=short, fewest=squad_swap.FEWEST_ENTRANTS)
        flow.start(state, _strengths(context, state), stored.dice, partial(rounds.sides_of, context))
        rounds.announce_round(stored)
        if not request.games_begun:  # else the scheduler opens them
            request.games_begun += 1
            rounds.advance(stored)
    request.reply.progress = True
    request.reply.notice("tournaments.started", t=state, names=[stored.name_of(each.address) for each in absent])
    request.reply.notice("standings.standings", sheet=stored.sheet())


def _strengths(context: Context, state: Tournament) -> list[tuple[float, ...]]:
    """By the ladder, those who are not on it follow by rating. The unrated count as newcomers."""
    ratings, ladder, seeding = club.ratings(context.tx.session), ladder_store.load(context), state.rules.seeding
    found: list[tuple[float, ...]] = []
    for address in (each.address for each in state.entrants):
        rung = ladder.rung(ladder.number_of(address)) if seeding == "ladder" else 0
        rating = ratings[address].mean if address in ratings else Skill().mean
        found.append(() if seeding == "lot" else (bool(rung), -(rung or 0), rating))
    return found


@command("tournament cancel NAME", spelled("cancel"), everyday=True)
def cancel(request: Request, name: str, _: str) -> None:
    with editing(request.context, named(request, name)) as stored:
        _check_may_run(request, stored, "cancel")
        rounds.cancel(stored, "cancelled", but=request.letter.sender)
    request.reply.notice("tournaments.cancelled", t=stored.state)


@command("tournament remove NAME: PLAYER", spelled("remove"), everyday=True)
def remove(request: Request, name: str, whom: str) -> None:
    context = request.context
    with editing(context, named(request, name)) as stored:
        state = stored.state
        among = [context.person(each.address) for each in state.entrants if each.address and not each.left]
        example = f"tournament remove {state.name.replace('%', '%%')}: %s"
        person = names.find(whom, among, example, by_address=officers.is_confirmed(request))
        _check_may_run(request, stored, "remove", person.address)
        player = state.number_of(person.address)
        assert player is not None
        pair = {player, state.number_of(request.letter.sender)}
        if any({*game.players} == pair for _, game in state.unfinished()):  # he would win it by forfeit
            raise MailRefused("tournaments.own_opponent", name=person.shown)
        if state.phase == "open":
            del state.entrants[player]
        else:
            state.entrants[player].left = "removed"
    ladder_store.tell(context, person.address, [context.words("tournaments.removed", t=state, name="")])
    request.reply.notice("tournaments.removed", t=state, name=person.shown)


@command("tournament extend NAME: 7 days", spelled("extend"), everyday=True)
def extend(request: Request, name: str, time: str) -> None:
    """Put off the deadline of every game that is being played."""
    with editing(request.context, named(request, name)) as stored:
        state, found = stored.state, re.fullmatch(r"(?i)(?:by )?(\d{1,3})(?: days?)?", time)
        _check_may_run(request, stored, "extend")
        if not state.rounds:
            raise MailRefused("tournaments.not_started", t=state)
        if not found or not 1 <= int(found[1]) <= LONGEST_ROUND:
            raise MailRefused("tournaments.bad_extension", t=state, most=LONGEST_ROUND)
        playing = set()
        for _, entry in state.unfinished():
            if entry.deadline:
                entry.deadline, entry.reminded = entry.deadline + timedelta(days=int(found[1])), False
                playing |= set(entry.players)
        told = (Unsent(player=player, about="extended") for player in sorted(playing))
        state.unsent += [each for each in told if each not in state.unsent]
    request.reply.notice("tournaments.extended", t=state)


@command(
    "tournament formats", r"tournaments? formats?(?::? ([a-z0-9-]+))?\??", Rank.CLOSING, proof=False, everyday=True
)
def formats(request: Request, id_: str) -> None:
    """List the formats, or describe one and attach its file."""
    words, found = request.context.words, request.context.services.game_type.tournament_formats(request.context)
    if not id_:
        request.reply.notice("tournaments.formats", formats=[each for each, _ in found.values()])
        return
    if id_.lower() not in found:
        raise MailRefused("tournaments.no_format", name=id_, names=list(found))
    rules, text = found[id_.lower()]
    file = Attachment(f"{rules.id}.toml", "text/plain; charset=utf-8", text.encode())
    described = words("tournaments.described", rules=rules), words("tournaments.format_file", rules=rules)
    send_with_file(request, "\n\n".join(described), file)
