"""When something other than a player holds a game up: bounces, changed rules, lost mail, the host."""

from datetime import datetime

from referee.desk import clocks, invitations, mailing, playing, timing
from referee.desk.errand import Errand
from referee.desk.game import Game, seats_of
from referee.desk.marks import marks_in
from referee.mail.letter import Letter
from referee.store import games, people
from referee.store.games import INVITED, PLAYING


def read_bounce(errand: Errand, letter: Letter) -> None:
    """A bounce counts only if it quotes a seat's present mark, which no other player knows."""
    for message_id in letter.bounced:
        for mark in marks_in(message_id, errand.tx.keys, ""):
            game = None if mark.personal else Game.find(errand, mark.game)
            if game and game.seats[mark.seat].mark == mark:
                bouncing(errand, game.seats[mark.seat].address)
                return


def bouncing(errand: Errand, address: str) -> None:
    for seat in seats_of(errand, address):
        if not seat.state.accepted:
            invitations.call_off(seat.game, "undeliverable", seat)
    person = errand.person(address)
    if person.proved and not person.bounced:
        person.bounced = errand.now
        for seat in clocks.retime(errand, address):
            mailing.tell_others(seat, "troubles.bouncing", days=timing.LONGEST_BOUNCE.days)


def heard_from(errand: Errand, address: str) -> None:
    person = errand.person(address)
    if person.bounced:
        person.bounced = None
        for seat in clocks.retime(errand, address):
            mailing.repeat(seat, "info", [errand.words("troubles.missed")])
            mailing.tell_others(seat, "troubles.back")


def watch_rules(game: Game) -> None:
    """Pause a game that this release cannot take up as it was logged, and go on once a release can."""
    errand, diverged = game.errand, game.row.phase == PLAYING and not game.match
    if diverged == game.row.paused:
        return
    game.row.paused = diverged
    timing.stop(game)
    timing.start(game, errand.now)
    for seat in game.people:
        mailing.tell(seat, [errand.words("troubles.diverged" if diverged else "troubles.mended")])
    if diverged and errand.house.host:
        errand.write(errand.house.host, "info", [errand.words("troubles.tell_host", game=game.id)])


def mail_lost(errand: Errand, since: datetime) -> None:
    """Nothing is logged: a game whose mail all survives must come to the very heads that its players hold."""
    for name in [row.id for row in games.in_phases(errand.tx.session, INVITED, PLAYING)]:
        game = Game.find(errand, name)
        for seat in game.people if game else ():
            if seat.state.accepted:
                mailing.tell(seat, [errand.words("troubles.mail_lost", since=since)])
        errand.save()
        errand.start_over()


def forget(errand: Errand, address: str) -> int:
    """His name is signed into each log, so his games go whole. The others get the audit file first."""
    seats = seats_of(errand, address, live_only=False)
    for seat in seats:
        if seat.game.row.phase == INVITED:
            invitations.call_off(seat.game, "closed", seat)
        elif seat.game.row.phase == PLAYING:
            playing.stop(seat.game, [], errand.words("troubles.forgotten"))
    errand.save()
    errand.start_over()
    errand.tx.session.flush()
    for seat in seats:
        games.erase(errand.tx.session, seat.game.id)
    people.erase(errand.tx.session, address)
    return len(seats)
