"""A campaign's side of `GamePlay` in games/protocol.py."""

from collections.abc import Mapping, Sequence

from referee.audit.campaign import campaign_file
from referee.campaign import options
from referee.desk.games import outgoing
from referee.desk.games.protocol import MailBody
from referee.desk.games.stored_game import StoredGame
from referee.desk.reply import OrdersOutcome, Reply
from referee.desk.upfront.campaigns import flow, pages, read_choices
from referee.desk.upfront.campaigns.stored_campaign import StoredCampaign
from referee.desk.upfront.host_figures import corrections_notice
from referee.desk.upfront.scenario_library import load_library


class CampaignPlay(StoredCampaign):
    reminder = "campaigns.reminder"
    audit_note = "help.campaign_audit"
    rated = False  # its battles are

    @property
    def stuck(self) -> bool:
        return self.game.state.in_doubt

    @property
    def has_report(self) -> bool:
        return bool(self.campaign)

    def save(self) -> None:
        self.game.state.series = self.series.model_dump(mode="json")

    def invite(self, said: Sequence[str], reply: Reply) -> Mapping[int, str]:
        game, context, terms = self.game, self.game.context, self.series.terms
        assert terms
        plan = load_library(context.config.scenarios).campaigns[terms.plan.id]
        values = {"game": game, "terms": terms, "said": said, "corrections": corrections_notice(context, terms.data)}
        values |= {"rules": pages.special_rules(terms.plan, terms.options), "options": options(plan)}
        return {seat.number: context.words("campaigns.invitation", seat=seat, **values) for seat in game.people}

    def is_choice(self, line: str) -> bool:
        return read_choices.is_meant(line)

    def reads_as_orders(self, seat: int, lines: Sequence[str]) -> bool:
        return False

    def note_refusal(self, seat: int, outcome: OrdersOutcome) -> None:
        """A campaign asks nothing about a refused choice."""

    def take_orders(self, seat: int, lines: Sequence[str], reply: Reply) -> OrdersOutcome:
        return flow.play(self, self.game.seats[seat], lines, reply)

    def time_out(self, seat: int) -> None:
        flow.time_out(self, self.game.seats[seat])

    def concede(self, seat: int, why: str, reply: Reply | None, mover: int | None) -> None:
        self.stop([rival.number for rival in self.game.seats[seat].rivals], why, reply, mover)

    def stop(self, winners: list[int], why: str, reply: Reply | None, mover: int | None) -> None:
        flow.stop(self, winners, why, reply, mover)

    def out_of_contact(self, seat: int) -> Sequence[int]:
        return ()

    def standing(self, seat: int) -> str:
        return pages.standing(self, self.game.seats[seat])

    def report(self, seat: int, notices: Sequence[str], outcome: object, first: int) -> MailBody:
        reader = self.game.seats[seat]
        return outgoing.plain(reader, [*notices, *pages.page(self, reader, first)])

    def sides(self) -> tuple[str, tuple[str, ...]]:
        return "", ()

    def audit_file(self, log: bytes) -> bytes:
        battles = (StoredGame.find(self.game.context, name) for name in self.series.fought)
        return campaign_file.export(log, [each.audit_file(None).content if each else None for each in battles])
