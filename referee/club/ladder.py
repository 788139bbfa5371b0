"""The ladder of Greg Courter's "Rung by Bloody Rung!" (Relative Range 5). Numbers in comments are his rules.

docs/ladder.md gives the reading that is taken where a rule leaves room.
"""

from calendar import monthrange
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from math import ceil
from typing import Literal

from referee.club.ladder_settings import LadderSettings
from referee.club.ladder_state import Honour, LadderMatch, LadderResult, LadderState, Last, Member, RungMove, Why

MOVES_KEPT, RESULTS_KEPT = 30, 200

Absence = Literal["away", "unreachable"]


class Barred(Exception):
    """The ladder does not allow it. `why` names the wording, and `players` are those whom that speaks of."""

    def __init__(self, why: str, rule: int, *players: int) -> None:
        super().__init__(why)
        self.why, self.rule, self.players = why, rule, players


def months_after(when: datetime, months: int) -> datetime:
    year, month = divmod(when.year * 12 + when.month - 1 + months, 12)
    return when.replace(year=year, month=month + 1, day=min(when.day, monthrange(year, month + 1)[1]))


@dataclass
class Passed:
    """What `pass_time` found."""

    overdue: list[LadderMatch] = field(default_factory=list)
    honoured: list[int] = field(default_factory=list)


@dataclass
class Ladder:
    book: LadderState  # hosts' copies of the ladder's templates use this name
    settings: LadderSettings
    now: datetime
    absent: Mapping[int, Absence] = field(default_factory=dict)
    moves: list[RungMove] = field(default_factory=list)  # made since the state was loaded

    def number_of(self, address: str) -> int:
        """A member's number, or 0 for someone who was never a member."""
        return next((number for number, member in self.book.members.items() if member.address == address), 0)

    def rung(self, player: int) -> int:
        """His rung, or 0 for someone who is not on the ladder."""
        return self._rungs.get(player, 0)

    @cached_property
    def _rungs(self) -> dict[int, int]:
        return {player: rung for rung, player in enumerate(self.book.rungs, 1)}

    def inactive(self, player: int) -> bool:
        return self.book.members[player].next_drop is not None

    def match_of(self, player: int) -> LadderMatch | None:
        return next((match for match in self.book.matches if player in match.players), None)

    def match_in(self, game: str) -> LadderMatch | None:
        return next((match for match in self.book.matches if match.game == game), None)

    def _counts(self, player: int) -> bool:
        return not self.inactive(player) and self.absent.get(player) != "unreachable"  # 20

    def in_reach(self, player: int) -> list[int]:
        """The players whom he is near enough to challenge, from the highest down."""
        rung, settings = self.rung(player), self.settings
        reach = max(ceil(rung / settings.ladder_reach_divisor), settings.ladder_reach_least)  # 2
        return [each for each in self.book.rungs[: rung - 1] if self._counts(each)][-reach:]

    def vulnerable(self, player: int) -> bool:
        last = self.book.members[player].last
        if not last or player == next(filter(self._counts, self.book.rungs), 0):
            return True
        return last.lower or self.now >= months_after(last.when, self.settings.ladder_idle_months)  # 16, 17

    def hindrance(self, player: int) -> Barred | None:
        """Why he can challenge nobody."""
        if not self.rung(player):
            return Barred("not_joined", 22)
        if self.inactive(player):
            return Barred("you_inactive", 20)
        if self.absent.get(player) == "unreachable":
            return Barred("you_unreachable", 15)
        if match := self.match_of(player):
            return Barred("you_busy", 5, match.against(player))
        return None

    def obstacle(self, player: int, target: int) -> Barred | None:
        last, reached = self.book.members[player].last, self.in_reach(player)
        if self.rung(target) >= self.rung(player):
            return Barred("not_above", 2, target)
        if self.inactive(target):
            return Barred("inactive", 20, target)
        if absence := self.absent.get(target):
            return Barred(absence, 9, target)
        if target not in reached:
            return Barred("out_of_reach", 2, target, reached[0])
        if match := self.match_of(target):
            return Barred("busy", 5, target, match.against(target))
        if last and last.lost and last.opponent == target:
            return Barred("rematch", 10, target)
        return None

    def targets(self, player: int) -> list[int]:
        """Whom he may challenge now."""
        if self.hindrance(player):
            return []
        free = [each for each in self.in_reach(player) if not self.obstacle(player, each)]
        return [each for each in free if self.vulnerable(each)] or free  # 15

    def check_challenge(self, player: int, target: int) -> None:
        if barred := self.hindrance(player) or self.obstacle(player, target):
            raise barred
        if target not in self.targets(player):
            raise Barred("not_vulnerable", 15, target)

    def challenge(self, player: int, target: int, game: str) -> LadderMatch:
        self.check_challenge(player, target)
        deadline = months_after(self.now, self.settings.ladder_match_months)  # 4
        match = LadderMatch(
            game=game, challenger=player, defender=target, deadline=deadline, obliged=self.vulnerable(target)
        )
        self.book.matches.append(match)
        return match

    def dissolve(self, match: LadderMatch) -> None:
        """Remove a match, with no result."""
        self.book.matches.remove(match)

    def finish(
        self, match: LadderMatch, winner: int, how: str, scenario: str = "", nations: tuple[str, ...] = ()
    ) -> None:
        """A winner of 0 is a draw. The rungs are taken as they stand now, since other matches have moved them."""
        book, (lower, higher) = self.book, match.players
        self.dissolve(match)
        before, lasts = tuple(map(self.rung, match.players)), tuple(book.members[each].last for each in match.players)
        for player in match.players:
            lost = winner not in (0, player)
            last = Last(when=self.now, opponent=match.against(player), lost=lost, lower=player == lower)
            book.members[player].last = last
        result = LadderResult(
            when=self.now,
            players=match.players,
            winner=winner,
            how=how,
            scenario=scenario,
            nations=nations,
            game=match.game,
            before=before,
            after=before,
            lasts=lasts,
        )
        book.results = [*book.results, result][-RESULTS_KEPT:]  # 11
        book.year = book.year or self.now.year
        place = self.rung(higher)
        if winner != lower or self.rung(lower) < place:  # 3
            return
        rungs = _put(book.rungs, lower, place)
        reasons: dict[int, tuple[Why, int]] = {lower: ("won", higher)}
        if place == 1:
            fall = min(ceil(len(rungs) / self.settings.ladder_fall_divisor), self.settings.ladder_fall_most)
            rungs, reasons[higher] = _put(rungs, higher, 1 + fall), ("fell", lower)
        self._rearrange(rungs, reasons)
        result.after = tuple(map(self.rung, match.players))

    def annul(self, game: str) -> bool:
        """Strike out a result. Returns whether its players are as before it: they stay if either has moved since."""
        book = self.book
        if not (result := next((each for each in book.results if each.game == game), None)):
            return False
        since = {player for each in book.results[book.results.index(result) + 1 :] for player in each.players}
        book.results.remove(result)
        book.year = book.year if any(each.when.year >= book.year for each in book.results) else 0
        for player, last in zip(result.players, result.lasts, strict=True):
            if (member := book.members.get(player)) and player not in since:
                member.last = last
        if result.before != result.after == tuple(map(self.rung, result.players)):
            self.seed(dict(zip(result.players, result.before, strict=True)))
            return True
        return result.before == result.after

    def annul_unnamed(self, ended: datetime, players: Iterable[int]) -> None:
        """Strike out a result from release 0.1.0, which kept neither its game nor the rungs before it."""
        wanted = "", ended, set(players)
        self.book.results = [each for each in self.book.results if (each.game, each.when, set(each.players)) != wanted]

    def enrol(self, addresses: Iterable[str]) -> dict[str, int]:
        """Make members of those who are none, without a rung. Returns every member's number."""
        book, numbers = self.book, {member.address: number for number, member in self.book.members.items()}
        for address in addresses:
            if address not in numbers:
                numbers[address] = book.enrolled = book.enrolled + 1
                book.members[book.enrolled] = Member(address=address)
        return numbers

    def join(self, address: str) -> int:
        book, player = self.book, self.enrol([address])[address]
        if not self.rung(player):
            self._rearrange([*book.rungs, player], {player: ("joined", 0)})  # 12
        return player

    def _check_free(self, player: int) -> None:
        if not self.rung(player):
            raise Barred("not_joined", 22)
        if match := self.match_of(player):
            raise Barred("finish_first", 4, player, match.against(player))

    def leave(self, player: int) -> None:
        self._check_free(player)
        self.book.members[player].next_drop = None
        self._rearrange([each for each in self.book.rungs if each != player], {player: ("left", 0)})

    def forget(self, player: int) -> None:
        """Erase a member. His number may stay in the others' history, where it then names nobody."""
        if match := self.match_of(player):
            self.dissolve(match)
        if self.rung(player):
            self.leave(player)
        if self.book.ballot:
            self.book.ballot.votes.pop(player, None)
        del self.book.members[player]

    def place(self, player: int, rung: int) -> None:
        self._rearrange(_put(self.book.rungs, player, rung), {player: ("placed", 0)})  # 12, 18

    def seed(self, wanted: Mapping[int, int]) -> None:
        """Give these players these rungs, or the nearest. The rest keep their order."""
        order = [each for each in self.book.rungs if each not in wanted]
        for player in sorted(wanted, key=wanted.__getitem__):
            order.insert(wanted[player] - 1, player)
        if wanted:
            self._rearrange(order, {player: ("placed" if self.rung(player) else "joined", 0) for player in wanted})

    def rest(self, player: int, *, drop: bool = True) -> None:
        """He becomes inactive. Without `drop`, his rung allows for that already."""
        self._check_free(player)
        if not self.inactive(player):
            self._drop(player, self.now, drop)

    def come_back(self, player: int) -> None:
        if not self.rung(player):
            raise Barred("not_joined", 22)
        self.book.members[player].next_drop = None

    def _drop(self, player: int, when: datetime, drop: bool = True) -> None:
        rungs, settings = self.book.rungs, self.settings
        places = min(ceil(len(rungs) / settings.ladder_drop_divisor), settings.ladder_drop_most) if drop else 0  # 20
        self.book.members[player].next_drop = months_after(when, settings.ladder_drop_months)
        if places:
            self._rearrange(_put(rungs, player, self.rung(player) + places), {player: ("inactive", 0)})

    def _rearrange(self, rungs: list[int], reasons: dict[int, tuple[Why, int]]) -> None:
        """The one place where rungs change, so that each change has its reason. The first reason moves the rest."""
        before, self.book.rungs = self._rungs, rungs
        after = self._rungs = {player: rung for rung, player in enumerate(rungs, 1)}
        mover, (cause, _) = next(iter(reasons.items()))
        for player in before | after:
            old, new = before.get(player, 0), after.get(player, 0)
            if old != new:
                why, other = reasons.get(player, ("shifted", mover))
                move = RungMove(when=self.now, player=player, before=old, after=new, why=why, cause=cause, other=other)
                member = self.book.members[player]
                member.moves = [*member.moves, move][-MOVES_KEPT:]
                self.moves.append(move)

    def follow_date(self, jumped: int, year_reached: int) -> None:
        """Move all that is running by the date's jumps, so that they use up no time and add none.

        `year_reached` is the year from which the date once went back, if it has since got there again.
        """
        book = self.book
        jump, book.jumped = timedelta(seconds=jumped - book.jumped), jumped
        if not jump:
            return
        for match in book.matches:
            match.deadline += jump
        for member in book.members.values():
            member.next_drop = member.next_drop and member.next_drop + jump
            if member.last:
                member.last.when += jump
        if book.year and jump < timedelta():
            book.year = min(book.year, self.now.year)
        elif book.year and book.year < year_reached:
            book.year = year_reached

    def _new_year(self) -> datetime | None:
        return datetime(self.book.year + 1, 1, 1, tzinfo=UTC) if self.book.year else None

    def due(self) -> datetime | None:
        """The next deadline, drop or year's end."""
        deadlines = [match.deadline for match in self.book.matches if not match.overdue]
        drops = [member.next_drop for member in self.book.members.values()]
        return min(filter(None, [*deadlines, *drops, self._new_year()]), default=None)

    def pass_time(self) -> Passed:
        book, passed = self.book, Passed()
        while (moment := self.due()) and moment <= self.now:
            if moment == self._new_year():  # 13
                passed.honoured = [each for each in book.rungs if not self.inactive(each)][
                    : self.settings.ladder_honours
                ]
                for place, player in enumerate(passed.honoured, 1):
                    book.members[player].honours.append(Honour(year=book.year, place=place))
                book.year = self.now.year if book.results[-1].when >= moment else 0
            for match in book.matches:
                if match.deadline == moment:  # 4
                    match.overdue = True
                    passed.overdue.append(match)
            for player in book.rungs[::-1]:  # from below, so that two who drop together keep their order
                if book.members[player].next_drop == moment:
                    self._drop(player, moment)
        return passed

    def count_votes(self) -> tuple[int, int, bool]:
        """For, against, and whether more than half of all on the ladder are for (14)."""
        cast = self.book.ballot.votes if self.book.ballot else {}
        votes = [vote for player, vote in cast.items() if self.rung(player)]
        return sum(votes), len(votes) - sum(votes), 2 * sum(votes) > len(self.book.rungs)


def _put(rungs: list[int], player: int, rung: int) -> list[int]:
    others = [each for each in rungs if each != player]
    return [*others[: rung - 1], player, *others[rung - 1 :]]
