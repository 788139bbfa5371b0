"""A match's side of `GamePlay` in games/protocol.py."""

from collections.abc import Mapping, Sequence

from referee.desk.games import ending, invitations, outgoing
from referee.desk.games.protocol import MailBody
from referee.desk.reply import OrdersOutcome, Reply
from referee.desk.upfront import match_reports, turns
from referee.desk.upfront.host_figures import corrections_notice
from referee.desk.upfront.stored_match import StoredMatch
from referee.orders.writing import write
from referee.play.outcome import Outcome
from referee.rules.engine import Table
from referee.rules.model.terms import Terms
from referee.rules.sequence.victory import with_allies
from referee.rules.variants.common.radio_contact import out_of_contact


class MatchPlay(StoredMatch):
    reminder = "clocks.reminder"
    audit_note = "help.audit"
    rated = True

    @property
    def stuck(self) -> bool:
        return not self.match

    @property
    def has_report(self) -> bool:
        return bool(self.match)

    def save(self) -> None:
        """`turns` has saved the match already, each time that it logged the match's events."""

    def invite(self, said: Sequence[str], reply: Reply) -> Mapping[int, str]:
        game, terms = self.game, self.offered
        assert terms
        corrections = corrections_notice(game.context, terms.data)
        if game.solo:
            reply.notice("invitations.solo")
            reply.notices += corrections
            game.seats[0].state.small_print.append(invitations.commitment(game.seats[0]))
            turns.begin(self, reply, 0)
            return {}
        values = {"game": game, "terms": terms, "said": said, "weapons": terms.data.weapons, "corrections": corrections}
        line_ups = self._line_ups(terms)
        return {
            seat.number: game.context.words(
                "invitations.invitation", seat=seat, line_up=line_ups.get(seat.number, ""), **values
            )
            for seat in game.people
        }

    def _line_ups(self, terms: Terms) -> dict[int, str]:
        """A line-up to suggest to each seat. The last is not played, so nothing is shuffled."""
        table, found = Table.start(terms, self.game.shuffle, recorded=False), dict[int, str]()
        while table.asked and table.asked.kind == "deploy":
            order = next(table.options())
            found[table.asked.side.seat] = write(order, table)
            if len(found) == len(self.game.seats):
                break
            table.answer(order)
        return found

    def is_choice(self, line: str) -> bool:
        return False

    def reads_as_orders(self, seat: int, lines: Sequence[str]) -> bool:
        match, query = self.match, turns.query_of(self.game.seats[seat])
        return bool(match and not self.designing and match.reads_as_orders(seat, lines, query))

    def note_refusal(self, seat: int, outcome: Outcome) -> None:
        turns.keep_query(self.game.seats[seat], outcome)

    def take_orders(self, seat: int, lines: Sequence[str], reply: Reply) -> OrdersOutcome:
        return turns.play(self, self.game.seats[seat], lines, reply)

    def time_out(self, seat: int) -> None:
        outgoing.tell_others(self.game.seats[seat], "clocks.overdue")

    def concede(self, seat: int, why: str, reply: Reply | None, mover: int | None) -> None:
        """If two others who are enemies remain, and not all that remain are automatic, they play on."""
        loser = self.game.seats[seat]
        left = [rival.number for rival in loser.rivals]
        if not self.match:
            self.stop(left, why, reply, mover)
            return
        game = self.match.table.game
        opposed = any(other not in game.sides[each].team for each in left for other in left)
        if opposed and any(rival.address for rival in loser.rivals):
            outgoing.tell_others(loser, "endings.retired", why=why)
            self.match.retire(seat, luck=None)
            turns.publish(self, reply, mover)
        else:
            enemies = [each for each in left if each not in game.sides[seat].team]
            self.stop(with_allies(game, enemies), why, reply, mover)

    def out_of_contact(self, seat: int) -> Sequence[int]:
        return out_of_contact(self.match.table.game, seat) if self.match and not self.match.result else ()

    def stop(self, winners: list[int], why: str, reply: Reply | None, mover: int | None) -> None:
        game = self.game
        if self.match:
            self.match.stop(winners, why)
            turns.publish(self, reply, mover)
            return
        ending.close(game, {"winners": winners, "why": why})
        text = game.context.words("endings.stopped", winners=[game.seats[n].name for n in winners], why=why)
        ending.announce(game, lambda seat: [text, game.log.head().text()], match_reports.last_files(game), reply, mover)

    def standing(self, seat: int) -> str:
        game = self.game
        awaited = [game.waiting] if game.waiting else [each for each in game.seats if not each.state.accepted]
        names, yours = [each.name for each in awaited], game.seats[seat] in awaited
        return game.context.words(
            "game.standing", row=game.row, names=names, yours=yours, disputed=bool(game.state.dispute)
        )

    def report(self, seat: int, notices: Sequence[str], outcome: Outcome | None, first: int) -> MailBody:
        return match_reports.report(self, self.game.seats[seat], notices, outcome, first)

    def sides(self) -> tuple[str, tuple[str, ...]]:
        if not self.match or (terms := self.match.table.game.terms).design:
            return "", ()
        return terms.scenario.id, tuple(army.nation for army in terms.armies)

    def audit_file(self, log: bytes) -> bytes:
        return log
