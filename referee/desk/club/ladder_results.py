"""What the ladder does unasked: entering results, and all that time brings."""

from referee.club.ladder import Ladder
from referee.club.ladder_state import LadderMatch
from referee.desk import mailer
from referee.desk.club import ladder_store, ratings
from referee.desk.club.ladder_commands import LADDER
from referee.desk.club.ladder_store import LadderView
from referee.desk.context import Context
from referee.desk.games import outgoing
from referee.desk.games.protocol import Json
from referee.desk.games.stored_game import StoredGame
from referee.desk.reply import MailRefused
from referee.store import club


def enter_result(game: StoredGame, result: Json) -> None:
    if LADDER not in game.state.belongs:
        return
    context, forfeit = game.context, False
    with ladder_store.editing(context) as ladder:
        match = ladder.match_in(game.id)
        if not match:
            return
        if result["why"] == "expired":
            forfeit = match.obliged and not _excused(context, ladder, match)
        if forfeit:
            ladder.finish(match, match.challenger, context.words("ladder.by_forfeit"))  # 8, 15
        elif ratings.counts(game, result):
            winner = match.players[result["winners"][0]] if len(result["winners"]) == 1 else 0
            ladder.finish(match, winner, result["why"], *game.play.sides())
        else:
            ladder.dissolve(match)
            for seat in game.people if game.begun else ():
                seat.state.news.append(context.words("ladder.void"))
            return
    for seat in game.people:
        seat.state.news.append(
            context.words("ladder.result", view=LadderView(context, ladder), match=match, forfeit=forfeit)
        )
    if forfeit and ladder_store.takes_mail(context.person(game.seats[1].address)):
        outgoing.tell(game.seats[1], [])


def take_back(game: StoredGame) -> None:
    if LADDER not in game.state.belongs or not ratings.counted(game):
        return
    with ladder_store.editing(game.context) as ladder:
        restored = ladder.annul(game.id)
        ladder.annul_unnamed(game.row.moved, (ladder.number_of(seat.address) for seat in game.people))
    for seat in game.people:
        seat.state.news.append(game.context.words("annulling.ladder", restored=restored))


def refuse_substitute(game: StoredGame, seat: int, address: str) -> None:
    if LADDER in game.state.belongs:
        raise MailRefused("substitutes.ladder")


def _excused(context: Context, ladder: Ladder, match: LadderMatch) -> bool:
    """Whether the defender gave notice (9) or could not answer. To write `stop` is no excuse."""
    person = LadderView(context, ladder).person(match.defender)
    return bool((person.away_until and person.away_until > context.now) or person.bounced or person.blocked)


def pass_time(context: Context) -> None:
    if not club.ladder_is_due(context.tx.session, context.now):
        return
    with ladder_store.editing(context) as ladder:
        passed = ladder.pass_time()
    view, keeper = LadderView(context, ladder), ladder_store.keeper(context, ladder)
    for match in passed.overdue:
        text = context.words("ladder.overdue", view=view, match=match)
        for person in map(view.person, match.players):
            if person.address != keeper:
                ladder_store.tell(context, person.address, [text])
        if keeper and (keeper == context.config.host or ladder_store.takes_mail(context.person(keeper))):
            mailer.write(context, keeper, "info", [text, context.words("ladder.call_a_panel", match=match)])
    for player in passed.honoured:
        ladder_store.tell(
            context, view.person(player).address, [context.words("ladder.honoured", view=view, player=player)]
        )
    for player in dict.fromkeys(move.player for move in ladder.moves if move.why == "inactive"):
        ladder_store.tell(
            context, view.person(player).address, [context.words("ladder.resting", view=view, player=player)]
        )


def check_impartial(game: StoredGame) -> bool:
    """Whether the players have named an arbiter. Raises MailRefused if the Keeper would judge his own match (18)."""
    ladder = ladder_store.load(game.context)
    match = ladder.match_in(game.id)
    if match and ladder_store.keeper_plays(game.context, ladder, match) and not match.arbiter:
        raise MailRefused("ladder.needs_arbiter")
    return bool(match and match.arbiter)


def forget(context: Context, address: str) -> None:
    with ladder_store.editing(context) as ladder:
        if player := ladder.number_of(address):
            ladder.forget(player)
        if ladder.book.keeper == address:
            ladder.book.keeper = ""


def change_address(context: Context, old: str, new: str) -> None:
    with ladder_store.editing(context) as ladder:
        player, double = ladder.number_of(old), ladder.number_of(new)
        if ladder.rung(player) and ladder.rung(double):
            raise MailRefused("ladder.both_on")
        if player and double:
            ladder.forget(player if ladder.rung(double) else double)
        if player in ladder.book.members:
            ladder.book.members[player].address = new
        if ladder.book.keeper == old:
            ladder.book.keeper = new
