"""A tournament from its start to its end. The desk opens the games that `settle` asks for, and enters their results."""

from collections.abc import Callable, Sequence

from referee.tournament import brackets, pairing, sides, standings
from referee.tournament.lots import TournamentDice
from referee.tournament.scoring import score_of
from referee.tournament.state import GameResult, Pairing, Part, Tournament, TournamentGame, TournamentRound

SidesOf = Callable[[str], sides.Sides]  # gets a game's terms


def start(
    tournament: Tournament, strengths: Sequence[tuple[float, ...]], dice: TournamentDice, sides_of: SidesOf
) -> None:
    """Seed the entrants, the strongest first and equals by lot, and pair the first round."""
    entrants, lots = tournament.entrants, dice.for_seeds()
    by_lot = sorted(range(len(entrants)), key=lambda player: lots[player])
    for seed, player in enumerate(sorted(by_lot, key=lambda player: strengths[player], reverse=True), 1):
        entrants[player].seed = seed
    for division in tournament.divisions()[::-1]:
        alone, *others = tournament.players_in(division)
        if not others:
            rest = [each for each in tournament.divisions() if each != division]
            entrants[alone].division = min(rest, key=lambda each: abs(each - division))
    tournament.phase = "playing"
    if teaching := [each for division in tournament.divisions() for each in _teaching(tournament, division)]:
        tournament.rounds.append(TournamentRound(number=0, pairings=teaching))
        settle(tournament, dice)
    else:
        next_round(tournament, dice, sides_of)


def _teaching(tournament: Tournament, division: int) -> list[Pairing]:
    """The strongest teaches the weakest, and takes the first side. Of an odd number, the middle one sits out."""
    terms = tournament.rules.divisions[division].teaching if tournament.rules.divisions else None
    players = tournament.players_in(division)
    pairs = zip(players[: len(players) // 2], players[::-1], strict=False)
    return [Pairing(players=pair, part="teaching", terms=terms) for pair in pairs] if terms else []


def next_round(tournament: Tournament, dice: TournamentDice, sides_of: SidesOf) -> None:
    """Pair a new round, or end the tournament. The last round must have no unfinished game."""
    number = tournament.rounds[-1].number + 1 if tournament.rounds else 1
    pairings, equal = [], []
    for division in tournament.divisions():
        terms, pairs, lean = _pairs(tournament, division, sides_of)
        # With one game throughout, a round robin's own order balances the sides exactly.
        fixed = tournament.rules.system == "round robin" and len(tournament.rules.games) == 1
        for part, pair in pairs:
            as_given = len(pair) == 1 or (fixed and part == "table")
            order = pair if as_given else sides.seated(pair, lean)
            pairings.append(Pairing(players=order or pair, part=part, terms=terms if pair[1:] else ""))
            equal += [] if order else pairings[-1:]
    for each, keeps in zip(equal, dice.toss("sides", number, [each.players[0] for each in equal]), strict=True):
        each.players = each.players if keeps else each.players[::-1]
    if pairings:
        tournament.rounds.append(TournamentRound(number=number, pairings=pairings))
        settle(tournament, dice)
    else:
        tournament.phase = "over"


def _pairs(
    tournament: Tournament, division: int, sides_of: SidesOf
) -> tuple[str, list[tuple[Part, tuple[int, ...]]], dict[int, int]]:
    """The division's next game, who plays it, and what each has had of its sides."""
    rules = tournament.rules
    table, knockout = (len(tournament.rounds_of(division, *parts)) for parts in (("table",), brackets.PARTS))
    terms = rules.games[(table + knockout) % len(rules.games)]
    if rules.has_table and not knockout:
        lean = sides.leans(tournament, sides_of(terms))
        if pairs := pairing.next_pairs(tournament, division, lean):
            return terms, [("table", pair) for pair in pairs], lean
        _make_cut(tournament, division)
    terms = rules.cut_games[knockout % len(rules.cut_games)] if rules.cut_games else terms
    matches = brackets.next_pairs(tournament, division)
    return terms, matches, sides.leans(tournament, sides_of(terms)) if matches else {}


def _make_cut(tournament: Tournament, division: int) -> None:
    """Seed the knock-out by the table, but give its byes to the best who have had none."""
    best = tournament.present([each.player for each in standings.table(tournament, division)])[: tournament.rules.cut]
    had = {each.players[0] for pairings in tournament.rounds_of(division, "table") for each in pairings if each.is_bye}
    byes = sum(len(pair) == 1 for pair in brackets.first_round(best))
    first = sorted(best, key=lambda player: player in had)[:byes]
    for seed, player in enumerate(sorted(best, key=lambda player: player not in first), 1):
        tournament.entrants[player].qualified = seed


def settle(tournament: Tournament, dice: TournamentDice) -> None:
    """Bring the round up to date: add the games that are now needed, enter forfeits, and name who goes on."""
    if tournament.phase != "playing":
        return
    current = tournament.rounds[-1]
    for each in current.pairings:
        if not each.is_bye:
            each.games += _more_games(tournament, each)
        present = tournament.present(each.players)
        for game in each.games if len(present) < 2 else ():
            if not game.id and not game.result:
                game.result = (
                    GameResult(outcome="forfeit", winner=present[0]) if present else GameResult(outcome="void")
                )
        if each.eliminates and each.winner is None and all(game.result for game in each.games):
            each.winner = _goes_on(tournament, each)
            if each.winner is None:
                each.by_lot = True
                each.winner = each.players[not dice.toss("tie", current.number, [each.players[0]])[0]]


def _more_games(tournament: Tournament, pairing: Pairing) -> list[TournamentGame]:
    one, other = pairing.players
    games, second = pairing.games, tournament.rules.second_game if pairing.part != "teaching" else "never"
    if not games:
        both = [TournamentGame(players=(one, other)), TournamentGame(players=(other, one), kind="second")]
        return both[: 1 + (second == "always")]
    if pairing.part == "teaching" or pairing.winner is not None or len(tournament.present(pairing.players)) < 2:
        return []
    kinds = [game.kind for game in games]
    void = [game for game in games if game.result and game.result.outcome == "void" and kinds.count(game.kind) == 1]
    if void or not all(game.result for game in games):
        return [TournamentGame(players=game.players, kind=game.kind, replay=True) for game in void]
    if second == "optional" and len(pairing.want_second) == 2 and "second" not in kinds:
        return [TournamentGame(players=(other, one), kind="second")]
    if pairing.eliminates and "play-off" not in kinds and _goes_on(tournament, pairing) is None:
        return [TournamentGame(players=(games[-1].players[1], games[-1].players[0]), kind="play-off")]
    return []


def _goes_on(tournament: Tournament, pairing: Pairing) -> int | None:
    """The winner of a knock-out pairing whose games are over; or None if they are level."""
    present = tournament.present(pairing.players)
    wins = {each: sum(score_of(game.result, each) == "win" for game in pairing.games) for each in pairing.players}
    best = [each for each in wins if wins[each] == max(wins.values())]
    if tournament.rules.cut_adds_points:  # the totals decide, so a drawn final stands
        ranked = standings.places(tournament, tournament.entrants[pairing.players[0]].division)
        return next(each.player for _, each in ranked if each.player in pairing.players)
    if len(best) == 1 or len(present) == 2:
        return best[0] if len(best) == 1 else None
    return min(present or best, key=lambda each: tournament.entrants[each].seed)


def strike_out(tournament: Tournament, pairing: Pairing, game: TournamentGame) -> None:
    """Make a game void. If its round is over, whoever went on from it stays on."""
    game.result = GameResult(outcome="void")
    if tournament.phase == "playing" and any(each is pairing for each in tournament.rounds[-1].pairings):
        pairing.winner, pairing.by_lot = None, False
