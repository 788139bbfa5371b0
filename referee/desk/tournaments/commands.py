"""An entrant's commands, and what anyone may ask about a tournament."""

import re

from referee import audit, limits
from referee.audit.dice import slips
from referee.audit.dice.rolls import link_of, read_throw
from referee.club.names import name_key
from referee.desk import mailer
from referee.desk.club import ladder_store
from referee.desk.dice.stored_round import written
from referee.desk.games.invitations import check_may_play_people
from referee.desk.intake.commands import Rank, command
from referee.desk.people.names import ensure_public_name
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.tournaments.stored_tournament import TOURNAMENT, StoredTournament, by_id, by_name, editing
from referee.mail.message import Attachment
from referee.store import club
from referee.tournament.state import Entrant, Tournament

LISTED_PAST = 5
_SHOW = re.compile(
    r"(?:please,? )?tournament(?::? (?:standings|status|bracket|show)(?: of| for)?\b)?"
    r"(?::? (.{1,80}?))??(?: standings)?\??(?:,? please)?$",
    re.IGNORECASE,
)


def spelled(verb: str) -> str:
    """The pattern of a command that names a tournament, and may say more after a colon."""
    return rf"tournaments?:? (?:{verb})\b:? ?([^:]*?) ?(?:: ?(.*))?"


def named(request: Request, name: str) -> str:
    """The id of the tournament that he names, or else of the one whose game he answers."""
    ladder_store.admit(request)
    own = request.seat.game.state.belongs.get(TOURNAMENT) if request.seat else None
    return own if own and not name else by_name(request.context, name)


def commitment(stored: StoredTournament) -> str:
    return link_of(stored.dice.secret, 0)


@command("tournament join NAME", spelled("join|enter"), Rank.OPENING, everyday=True)
@command(
    "tournament join NAME",
    r"(?:join|enter) tournament ([^:]+?) ?(?:: ?(.*))?",
    Rank.OPENING,
    name="join tournament NAME",
    everyday=True,
)
def join(request: Request, name: str, division: str) -> None:
    sender = request.letter.sender
    with editing(request.context, named(request, name)) as stored:
        state = stored.state
        if state.phase != "open":
            raise MailRefused("tournaments.closed", t=state)
        check_may_play_people(request, sender)
        if request.person.stopped:
            raise MailRefused("tournaments.stopped")
        number, player = _division(state, division), state.number_of(sender)
        if player is not None and (not division or state.entrants[player].division == number):
            raise MailRefused("tournaments.entered_already", t=state)
        if player is not None:
            state.entrants[player].division = number
        elif len(state.entrants) >= limits.MAX_ENTRANTS:
            raise MailRefused("tournaments.full", t=state, most=limits.MAX_ENTRANTS)
        else:
            state.entrants.append(Entrant(address=sender, division=number))
    ensure_public_name(request)
    request.reply.notice("tournaments.joined", t=state, division=number, organiser=stored.name_of(state.organiser))
    request.reply.notice("tournaments.described", rules=state.rules)
    request.reply.notice("tournaments.commitment", t=state, stamp=commitment(stored))


def _division(state: Tournament, name: str) -> int:
    names, wanted = [each.name for each in state.rules.divisions], name_key(re.sub(r"(?i)\bdivision\b", "", name))
    if name and wanted not in map(name_key, names):
        raise MailRefused("tournaments.no_division", t=state, name=name)
    return [*map(name_key, names)].index(wanted) if name else 0


@command("tournament withdraw NAME", spelled("(?:withdraw|drop out)(?: from| of)?|leave"), everyday=True)
def withdraw(request: Request, name: str, _: str) -> None:
    with editing(request.context, named(request, name)) as stored:
        state, player = stored.state, his_number(request, stored.state)
        if state.phase == "open":
            del state.entrants[player]
        else:
            state.entrants[player].left = "withdrew"
    request.reply.notice("tournaments.withdrawn", t=state)


def his_number(request: Request, state: Tournament) -> int:
    player = state.number_of(request.letter.sender)
    if state.phase not in ("open", "playing"):
        raise MailRefused("tournaments.closed", t=state)
    if player is None or state.entrants[player].left:
        raise MailRefused("tournaments.not_entered", t=state)
    return player


@command("tournament again NAME", spelled("again"), everyday=True)
def again(request: Request, name: str, _: str) -> None:
    """Ask for the round's optional second game."""
    with editing(request.context, named(request, name)) as stored:
        state, player = stored.state, his_number(request, stored.state)
        pairings = state.rounds[-1].pairings if state.rounds and state.rules.second_game == "optional" else []
        his = next((each for each in pairings if player in each.players and each.part == "table"), None)
        if not his or len(state.present(his.players)) < 2 or player in his.want_second:
            raise MailRefused("tournaments.no_second_game", t=state, asked=bool(his and player in his.want_second))
        his.want_second.append(player)
        stored.settle()
    other, agreed = state.entrants[his.other(player)].address, len(his.want_second) == 2
    request.reply.notice("tournaments.second_asked", name=stored.name_of(other), agreed=agreed)
    if not agreed:
        text = request.context.words("tournaments.second_offered", t=state, name=request.person.shown)
        ladder_store.tell(request.context, other, [text])


@command("tournaments", r"(?:list )?tournaments\??|tournaments? list", Rank.CLOSING, proof=False, everyday=True)
def tournaments(request: Request) -> None:
    ladder_store.admit(request)
    rows = club.tournament_names(request.context.tx.session)[::-1]
    shown = [row for row in rows if row.live] + [row for row in rows if not row.live][:LISTED_PAST]
    found = [by_id(request.context, row.id).state for row in shown]
    request.reply.notice("tournaments.listed", found=[each for each in found if each.phase != "cancelled"])


@command("tournament table NAME", spelled("(?:cross ?)?table|results"), Rank.CLOSING, proof=False, everyday=True)
def table(request: Request, name: str, _: str) -> None:
    stored = by_id(request.context, named(request, name))
    if not stored.state.rounds:
        raise MailRefused("tournaments.not_started", t=stored.state)
    request.reply.notice("standings.cross_table", sheet=stored.sheet())


@command("tournament lots NAME", spelled("lots"), Rank.CLOSING, proof=False, everyday=True)
def lots(request: Request, name: str, _: str) -> None:
    """Send every lot, with a slip that is the same for all readers and holds no player's address."""
    context = request.context
    stored, key, own = (
        by_id(context, named(request, name)),
        context.tx.keys.derive("signing key"),
        context.config.address,
    )
    rolls = []
    for number, lot in enumerate(stored.state.lots, 1):
        link, throw = link_of(stored.dice.secret, number), read_throw(lot.dice)
        assert throw
        entrants, faces = ", ".join(str(player + 1) for player in lot.players), throw.faces(link)
        rolls.append(
            slips.Roll(
                kind="roll", number=number, by=own, time=written(lot.time), dice=lot.dice, link=link, faces=faces,
                total=throw.total(faces), purpose=f"{lot.purpose}, round {lot.round}, entrants {entrants}",
            )
        )  # fmt: skip
    heading = slips.Dice(kind="dice", id=stored.row.id, people=[own], commitment=commitment(stored))
    signed = slips.sign(key, own, [slips.SlipPage(heading=heading, entries=[*rolls])])
    file = Attachment(f"lots-{stored.row.id}{slips.SUFFIX}", "application/json", signed)
    values = {"stamps": (heading.commitment, audit.fingerprint_text(slips.public_key(key))), "file": file.name}
    text = context.words("standings.lots", t=stored.state, names=stored.names, rolls=rolls, **values)
    send_with_file(request, text, file)


def send_with_file(request: Request, text: str, file: Attachment) -> None:
    """As his answer, once nothing in the mail can be refused."""

    def send() -> None:
        mailer.write(request.context, request.letter.sender, "info", [*request.reply.take(), text], [file])

    request.later.append(send)


def _asks_for_standings(request: Request) -> bool:
    """In a game's mail, a line that begins with the word and names no tournament is a remark."""
    if not request.seat:
        return True
    asked = {name_key(found[1] or "") for line in request.letter.lines if (found := _SHOW.match(line.strip(" .!")))}
    return not asked.isdisjoint(
        ["", *(name_key(each.name) for each in club.tournament_names(request.context.tx.session))]
    )


@command("tournament NAME", _SHOW.pattern, Rank.CLOSING, _asks_for_standings, proof=False, everyday=True)
def show(request: Request, name: str) -> None:
    if not name and not (request.seat and TOURNAMENT in request.seat.game.state.belongs):
        tournaments(request)
        return
    try:
        stored = by_id(request.context, named(request, name))
    except MailRefused as refusal:
        if not (request.seat or request.reply.notices):
            raise
        request.reply.notice(refusal.key, **refusal.values)  # it may be a remark, which must not sink the rest
        return
    state, sheet = stored.state, stored.sheet()
    if state.rounds:
        request.reply.notice("standings.standings", sheet=sheet)
    else:
        request.reply.notice("standings.entrants", sheet=sheet, organiser=stored.name_of(state.organiser))
        request.reply.notice("tournaments.described", rules=state.rules)
