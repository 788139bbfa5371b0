"""Matches in memory, and a seat's data for the page."""

from random import Random

from referee.pages.seat_data import SeatMail, seat_data
from referee.play import Match
from referee.players.player_list import PLAYERS
from referee.players.simulation import shuffler
from referee.reports import Templates

TEMPLATES = Templates()


def data_of(match, seat=None, names=None, events=()):
    names = names or [f"Player {each}" for each in range(len(match.held.seats))]
    mail = SeatMail("g1", names, events, "referee+token-1@club.test", "A game [token]")
    return seat_data(match, match.waiting_for if seat is None else seat, mail, TEMPLATES)


def copy_of(match):
    return Match.resume(match.save(), match.table.game.shuffler)


def positions(terms, seed, mails):
    """The match before each mail. The players are asked every question, and half their turns are played at random."""
    match, chance = Match.start(terms, shuffler(seed)), Random(seed)
    for seat in range(len(terms.armies)):
        match.submit(seat, ["ask all"])
    for _ in range(mails):
        if match.waiting_for is None:
            return
        yield match
        match.player = PLAYERS[chance.choice(["auto", "random"])]
        assert not match.submit(match.waiting_for, ["auto"], luck=chance.randbytes(8)).refusal
