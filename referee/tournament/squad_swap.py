"""A squad swap: each entrant hands in squads, and each game deals him one of somebody else's."""

from collections import Counter

from referee.tournament.lots import TournamentDice
from referee.tournament.scoring import score_of
from referee.tournament.state import SquadList, Tournament, TournamentGame

FEWEST_ENTRANTS = 3  # two play, with a third one's squads
SquadKey = tuple[int, int]  # its entrant, and its place among his


def squad(tournament: Tournament, key: SquadKey) -> SquadList:
    return tournament.entrants[key[0]].squads[key[1]]


def deal(tournament: Tournament, game: TournamentGame, dice: TournamentDice) -> list[SquadList]:
    """Give each seat a squad that neither player handed in, of different nations. A game is dealt only once.

    One that either has met before comes only if there is no other, and the least played come first. A lot decides
    among equals.
    """
    others = [each for _, _, each in tournament.games() if each is not game]
    played = Counter(key for each in others for key in each.squads)
    met = Counter(key for each in others if set(each.players) & set(game.players) for key in each.squads)
    for player in game.players[len(game.squads) :]:
        taken = [squad(tournament, key).nation for key in game.squads]
        wear = {
            (owner, at): (met[owner, at], played[owner, at])
            for owner, entrant in enumerate(tournament.entrants)
            for at, each in enumerate(entrant.squads)
            if owner not in game.players and each.nation not in taken
        }
        least = min(wear.values())
        best = [key for key in wear if wear[key] == least]
        game.squads = [*game.squads, best[dice.pick(len(best), tournament.rounds[-1].number, player)]]
    return [squad(tournament, key) for key in game.squads]


def records(tournament: Tournament) -> dict[SquadKey, Counter[str]]:
    """Each squad that has been dealt, with its wins, draws and losses in the games that were played out."""
    found: dict[SquadKey, Counter[str]] = {}
    for _, _, game in tournament.games():
        for player, key in zip(game.players, game.squads, strict=False):
            record = found.setdefault(key, Counter())
            if game.result and game.result.outcome != "forfeit" and (score := score_of(game.result, player)):
                record[score] += 1
    return dict(sorted(found.items()))
