"""A campaign in progress.

It goes through the same steps for each battle, and stops where a seat has a choice or the battle must be played.
Answers are kept until all are in, so neither player chooses with the other's choices in view. Everything follows from
the terms, the answers, the debriefs and the shuffles, in that order of arrival: a verifier gives the same four again.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from referee.campaign import after_battle, bidding, personal, pool, setting
from referee.campaign.choices import Matter, Wishes
from referee.campaign.events import (
    BattleOutcomeEvent,
    BattleSetEvent,
    CampaignEvent,
    CampaignOverEvent,
    ChoicesEvent,
    LotDrawnEvent,
)
from referee.campaign.fielding import Fielding
from referee.campaign.leaders import Draw, transfer_asl, transfer_sl
from referee.campaign.plan import Battle, ForceSwap
from referee.campaign.roster import Roster, RosterEditor, fresh_men, starting_points
from referee.campaign.terms import BY_LOT, MOST_WINS, PERSONAL, CampaignTerms, attackers
from referee.rules.corrections import FIRST_VERSION, newest_version, version_event
from referee.rules.dyo.tables import decks_for, design_tables, situation
from referee.rules.model.cards import Card
from referee.rules.model.events import Event
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Shuffler
from referee.rules.model.terms import Terms
from referee.rules.variants.campaign.battle_result import Debrief, Squad
from referee.rules.variants.campaign.events import DebriefEvent
from referee.stored import StoredModel, check_format, key, opening

FORMAT = 2
SEATS = (0, 1)
Step = Literal["enlist", "bid", "set", "transfer SL", "transfer ASL", "muster", "battle", "review", "over"]
RULES = {
    "enlist": "42.9",
    "bid": "43.1",
    "transfer SL": "42.5",
    "transfer ASL": "42.5",
    "muster": "42.1",
    "review": "42.4",
}


class Fought(StoredModel):
    scenario: Annotated[str, key("scenario")]
    attacker: Annotated[int | None, key("attacker")]
    winners: Annotated[tuple[int, ...], key("winners")]
    played: Annotated[bool, key("played")] = True  # False if a side could field no force


class CampaignState(StoredModel):
    format: Annotated[int, key("format")]
    terms: Annotated[CampaignTerms, key("terms")]
    rosters: Annotated[list[Roster], key("rosters")]
    step: Annotated[Step, key("step")] = "enlist"
    at: Annotated[int, key("at")] = 0  # the battle in hand, from 0
    attacker: Annotated[int | None, key("attacker")] = None
    game: Annotated[Terms | None, key("game")] = None  # as listed, and from the muster on as fielded
    lots: Annotated[list[int], key("lots")] = Field(default_factory=list)
    fog_gone: Annotated[bool, key("fog_gone")] = False
    debrief: Annotated[Debrief | None, key("debrief")] = None
    fought: Annotated[list[Fought], key("fought")] = Field(default_factory=list)
    shuffles: Annotated[int, key("shuffles")] = 0
    asked: Annotated[list[int], key("asked")] = Field(default_factory=list)
    # Each whole answer, in the referee's own spelling. Format 1 stored an empty one for the usual answer.
    answers: Annotated[dict[int, list[str]], key("answers")] = Field(default_factory=dict)
    usual: Annotated[list[int], key("usual")] = Field(default_factory=list)  # the seats whose answer is the usual one
    bids: Annotated[list[bidding.RoleBid], key("bids")] = Field(default_factory=list)  # by seat, once both are in
    version: Annotated[int, key("version")] = FIRST_VERSION  # of the rules


@dataclass(frozen=True)
class CampaignQuestion:
    kind: str  # the step
    rule: str
    matters: list[Matter]
    usual: list[str]  # the whole answer that an empty one stands for; the automatic player gives it too


def debrief_of(events: Iterable[Event]) -> Debrief:
    """From the events of a finished game, as anyone may see them."""
    for event in DebriefEvent.all_in(events):
        return Debrief.model_validate(event.sheet)
    raise ValueError("the game is not over, or is no battle of a campaign")


def forfeit(*winners: int) -> Debrief:
    """For a battle that was decided before any man took the field."""
    return Debrief(winners=winners, squads=(Squad(), Squad()))


class Campaign:
    def __init__(self, state: CampaignState, shuffler: Shuffler) -> None:
        self.state, self.terms, self._shuffler = state, state.terms, shuffler
        self._events: list[Event] = []
        self.next_version = state.version  # of the rules, from the next step on

    @classmethod
    def prepare(cls, terms: CampaignTerms, shuffler: Shuffler, version: int = 0) -> Self:
        """With its rosters drawn up, and nothing asked or drawn yet."""
        rosters = [
            Roster(nation=terms.nations[seat], men={} if terms.linked else fresh_men(terms, seat)) for seat in SEATS
        ]
        state = CampaignState(format=FORMAT, terms=terms, rosters=rosters, version=version or newest_version())
        campaign = cls(state, shuffler)
        for seat in SEATS if terms.historical else ():
            points = starting_points(terms.nations[seat], terms.plan.year or 0)
            campaign._editor(seat).score(f"to start with, in {terms.plan.year}", points, "Historical points")
        for seat in SEATS if terms.pooled else ():
            campaign._editor(seat).score("the pool to start with", pool.starting_pool(terms, seat), pool.RULE)
        return campaign

    @classmethod
    def start(cls, terms: CampaignTerms, shuffler: Shuffler, version: int = 0) -> Self:
        campaign = cls.prepare(terms, shuffler, version)
        campaign.next_version = newest_version()
        campaign.go_on()
        return campaign

    def save(self) -> dict[str, Any]:
        return self.state.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def resume(cls, saved: dict[str, Any], shuffler: Shuffler) -> Self:
        check_format(saved["format"], FORMAT, "The campaign")
        with opening("The campaign"):
            campaign = cls(CampaignState.model_validate(saved | {"format": FORMAT}), shuffler)
        state, campaign.next_version = campaign.state, newest_version()
        check_format(state.version, campaign.next_version, "The campaign")
        for seat in [seat for seat, lines in state.answers.items() if not lines and saved["format"] == 1]:
            state.answers[seat], state.usual = campaign.question(seat).usual, [*state.usual, seat]
        return campaign

    def take_events(self) -> list[Event]:
        """What has happened since they were last taken. All of it is public."""
        events, self._events = self._events, []
        return events

    @property
    def battle(self) -> Battle:
        return self.terms.plan.battles[min(self.state.at, len(self.terms.plan.battles) - 1)]

    @property
    def waiting(self) -> list[int]:
        """The seats that owe an answer."""
        return [seat for seat in self.state.asked if seat not in self.state.answers]

    @property
    def game(self) -> Terms | None:
        """The terms of the game that is now to be played, if it waits for one."""
        return self.state.game if self.state.step == "battle" else None

    @property
    def winners(self) -> list[int] | None:
        """None until it is over; empty for a tie (42.8)."""
        if self.state.step != "over":
            return None
        if self.terms.linked:
            return list(self.state.fought[-1].winners)
        scores = self._scores()
        return [seat for seat in SEATS if scores[seat] > scores[1 - seat]]

    def _scores(self) -> list[int]:
        """What decides it: the battles won, or else the points."""
        if MOST_WINS in self.terms.options:
            return [sum(each.winners == (seat,) for each in self.state.fought) for seat in SEATS]
        return [roster.points for roster in self.state.rosters]

    # ---- What it is given ----

    def question(self, seat: int) -> CampaignQuestion:
        wishes = self._rehearse(seat, [])
        return CampaignQuestion(self.state.step, RULES[self.state.step], wishes.matters, wishes.settled)

    def check(self, seat: int, lines: Sequence[str]) -> list[str]:
        """The whole answer that these lines make. It draws nothing. Raises Illegal or Unreadable."""
        if seat not in self.state.asked:
            raise Illegal("42.1", "the campaign has no choice for you to make now")
        usual = self.question(seat).usual
        if list(lines) == usual:
            return usual
        settled = self._rehearse(seat, lines).settled
        if sorted(settled) == sorted(usual):
            return usual
        # With every choice spelt out the places are filled in another order. That is the form which is logged.
        return self._rehearse(seat, settled).settled

    def answer(self, seat: int, lines: Sequence[str]) -> None:
        """Until the other seat's is in, a new answer takes the place of the old."""
        settled = self.check(seat, lines)
        self.settle(seat, settled, usual=settled == self.question(seat).usual)

    def settle(self, seat: int, settled: Sequence[str], usual: bool) -> None:
        """Take a whole answer in the referee's own spelling, as it is logged. Raises Illegal or Unreadable."""
        state = self.state
        if seat not in state.asked or sorted(self._rehearse(seat, settled, usual).settled) != sorted(settled):
            raise Illegal("42.1", "that is not a whole answer to the choices that are open now")
        state.answers[seat] = list(settled)
        state.usual = [each for each in state.usual if each != seat] + [seat] * usual
        self.go_on()

    def report(self, debrief: Debrief) -> None:
        state = self.state
        if state.step != "battle":
            raise ValueError("the campaign is not waiting for a battle")
        self._enter(debrief, played=True)
        self.go_on()

    # ---- The steps ----

    def go_on(self) -> None:
        state = self.state
        while state.step not in ("battle", "over") and not self.waiting:
            if not state.asked and self.next_version > state.version:
                self._events.append(version_event(state.version, self.next_version))
                state.version = self.next_version
            if state.step == "set" and self.battle.bids and not state.bids:
                state.step = "bid"
            if state.step == "set":
                self._set()
                continue
            if not state.asked and not self._choices_are_void():
                state.asked = [seat for seat in SEATS if self._rehearse(seat, []).matters]
            if not self.waiting:
                self._carry_out()

    def _choices_are_void(self) -> bool:
        """After the last battle no choice can change the points, but by a promotion out of the squad."""
        last = self.state.at == len(self.terms.plan.battles) - 1
        return self.state.step == "review" and last and not self.terms.historical

    def _editor(self, seat: int) -> RosterEditor:
        return RosterEditor(self.terms, seat, self.state.rosters[seat], self._events, self.state.version)

    def _rehearse(self, seat: int, lines: Sequence[str], usual: bool = False) -> Wishes:
        roster = self.state.rosters[seat]
        men = {number: man.model_copy() for number, man in roster.men.items()}
        book = RosterEditor(self.terms, seat, roster.model_copy(update={"men": men}), [], self.state.version)
        wishes = self._wishes(seat, lines, usual)
        self._take_step(book, wishes, lambda what, rule, among: min(among))
        wishes.finish(RULES[self.state.step])
        return wishes

    def _wishes(self, seat: int, lines: Sequence[str], usual: bool) -> Wishes:
        machines = {number: str(number) for number, card in self.terms.cards[seat].items() if card.machine}
        men = {number: man.name for number, man in self.state.rosters[seat].men.items()}
        return Wishes(lines, men | machines, usual)

    def _take_step(self, book: RosterEditor, wishes: Wishes, draw: Draw) -> Terms | None:
        state = self.state
        if state.step == "enlist":
            if PERSONAL in self.terms.options:
                personal.enlist(book, wishes)
            return None
        if state.step == "bid":
            bidding.read_bid(self.battle, wishes)
            return None
        assert state.game
        fielding = Fielding(book, self.battle, state.attacker, state.game, state.lots)
        if state.step == "muster":
            return fielding.field(wishes)
        if state.step == "review":
            assert state.debrief
            if fielding.apart:
                after_battle.remnants(book, state.debrief, wishes)
            else:
                after_battle.review(book, after_battle.fought(book, state.debrief, fielding.army.men), wishes)
        elif not fielding.apart:
            (transfer_sl if state.step == "transfer SL" else transfer_asl)(book, fielding.posts(), wishes, draw)
        return None

    def _carry_out(self) -> None:
        state, able = self.state, []
        for seat in SEATS:
            lines = state.answers.get(seat, [])
            book, wishes = self._editor(seat), self._wishes(seat, lines, seat in state.usual)
            if seat in state.asked:
                said = "; ".join(lines)
                self._tell(ChoicesEvent(RULES[state.step], what=said, seat=seat, step=state.step, lines=lines))
            if game := self._take_step(book, wishes, self._draw):
                state.game = game
                able.append(seat)
        if state.step == "bid":
            state.bids = [bidding.read_bid(self.battle, Wishes(state.answers[seat], {})) for seat in SEATS]
        state.asked, state.answers, state.usual = [], {}, []
        if state.step == "muster" and len(able) < len(SEATS):
            for seat in sorted({*SEATS} - {*able}):
                self._editor(seat).note("42.1", "too few are left to take the field, so the battle is given up")
            self._enter(forfeit(*able), played=False)
        elif state.step == "review":
            self._next_battle()
        else:
            following: dict[Step, Step] = {
                "enlist": "set", "bid": "set", "transfer SL": "transfer ASL", "transfer ASL": "muster",
                "muster": "battle",
            }  # fmt: skip
            state.step = following[state.step]

    def _tell(self, event: CampaignEvent) -> None:
        self._events.append(event.to_log())

    def _shuffle(self) -> Sequence[int]:
        self.state.shuffles += 1
        return self._shuffler(self.state.shuffles)

    def _draw(self, what: str, rule: str, among: dict[int, str]) -> int:
        """Of these card numbers, the one that lies highest in a fresh shuffle."""
        if len(among) == 1:
            return min(among)
        number = next(card for card in self._shuffle() if card in among)
        said = f"{what}, drawn from {len(among)}: {among[number]}"
        self._tell(LotDrawnEvent(rule, what=said, shuffle=self.state.shuffles, among=sorted(among), card=number))
        return number

    def _attacker(self) -> tuple[int | None, str]:
        state, nations = self.state, self.terms.nations
        seats = attackers(self.battle, self.terms.scenarios[self.battle.scenario], nations)
        if len(seats) == 1:
            return seats[0], "as the campaign lays down"
        if state.bids:
            best = {seat + 1: nations[seat] for seat in bidding.best_bidders(self.battle, state.bids)}
            return self._draw("the attacker", "43.1", best) - 1, "by lot" if len(best) > 1 else "by the bids"
        points = [roster.points for roster in state.rosters]
        if points[0] != points[1]:
            return points.index(max(points)), f"leading by {max(points)} points to {min(points)}"
        if state.fought and state.fought[-1].winners:
            return state.fought[-1].winners[0], "level on points, having won the last battle"
        return self._draw("the attacker", "42.8", {seat + 1: nations[seat] for seat in SEATS}) - 1, "by lot"

    def _fog(self) -> int:
        state, fog = self.state, self.battle.fog
        if fog and fog.clears and not state.fog_gone:
            card = self.terms.data.cards[self._shuffle()[0]]
            state.fog_gone = card.rnc in fog.clears
            said = f"the fog {'lifts for good' if state.fog_gone else 'stays'}: {card.rnc} was drawn"
            said += f", and it lifts on {', '.join(map(str, fog.clears))}"
            self._tell(LotDrawnEvent("Ardennes 5", what=said, shuffle=state.shuffles, among=[], card=card.number))
        return fog.level if fog and not state.fog_gone else 0

    def _variant(self, seat: int, swaps: Sequence[ForceSwap]) -> ForceSwap:
        """One that would add a commissar who is not fit is left out of the draw."""
        men = self.state.rosters[seat].men
        unfit = {number for number, man in men.items() if man.leads == "commissar" and not man.fit}
        open_ = [swap for swap in swaps if unfit.isdisjoint(swap.add)] or list(swaps)
        among = {at: f"cards {', '.join(map(str, swap.add))}" for at, swap in enumerate(open_, 1)}
        return open_[self._draw(f"the {self.terms.nations[seat]} force", "42.1", among) - 1]

    def _turn_up(self, rule: str, what: str, meaning: Callable[[Card], object]) -> Card:
        """The top card of a fresh shuffle."""
        card = self.terms.data.cards[self._shuffle()[0]]
        said = f"card #{card.number} was drawn for {what}: {meaning(card)}"
        self._tell(LotDrawnEvent(rule, what=said, shuffle=self.state.shuffles, among=[], card=card.number))
        return card

    def _as_drawn(self) -> tuple[CampaignTerms, Battle]:
        """With the scenario and the conditions that the battle in hand leaves to the cards."""
        terms, battle, tables = self.terms, self.battle, design_tables(self.terms.data)
        if battle.scenario == bidding.DRAWN:
            rows = len(tables.situations)
            goal = self._turn_up("43.33", "the goal", lambda card: situation(tables, card.position(rows), 1).name)
            time = self._turn_up("43.34", "the time limit", lambda card: f"{decks_for(card)} decks")
            drawn = situation(tables, goal.position(rows), decks_for(time))
            terms = terms.model_copy(update={"scenarios": terms.scenarios | {battle.scenario: drawn}})
        cards = {
            each: self._turn_up("42.1", each, lambda card: "red, so no" if card.red else "black, so yes")
            for each in battle.maybe
        }
        conditions = (*battle.conditions, *(each for each, card in cards.items() if not card.red))
        return terms, battle.model_copy(update={"conditions": conditions})

    def _set(self) -> None:
        state = self.state
        state.attacker, why = self._attacker()
        terms, battle = self._as_drawn()
        scenario, count = terms.scenarios[battle.scenario], len(terms.plan.battles)
        said = f"battle {state.at + 1} of {count}{f', {battle.name},' * bool(battle.name)} is scenario {scenario.id}"
        said += f", {scenario.name}"
        if state.attacker is not None:
            said += f"; the {self.terms.nations[state.attacker].title()} side attacks, {why}"
        self._tell(
            BattleSetEvent("42.1", what=said, number=state.at + 1, scenario=scenario.id, attacker=state.attacker)
        )
        state.game = setting.setting(terms, battle, state.attacker, self._variant, self._fog())
        if state.bids:
            priced = bidding.with_budgets(state.game.scenario, battle, state.bids)
            state.game, state.bids = state.game.model_copy(update={"scenario": priced}), []
        if BY_LOT in self.terms.options:
            state.lots = list(self._shuffle())
            said = "substitutes come in the order of their card numbers in a shuffle"
            self._tell(
                LotDrawnEvent("Short Campaign 4.4", what=said, shuffle=state.shuffles, among=[], card=state.lots[0])
            )
        state.step = "battle" if self.terms.linked else "transfer SL"

    def _enter(self, debrief: Debrief, played: bool) -> None:
        state = self.state
        assert state.game
        debrief = after_battle.frostbitten(debrief) if self.terms.plan.frostbite else debrief
        state.debrief, state.step = debrief, "review"
        scenario = state.game.scenario.id
        state.fought.append(Fought(scenario=scenario, attacker=state.attacker, winners=debrief.winners, played=played))
        won = "".join(f"the {self.terms.nations[seat].title()} side" for seat in debrief.winners) or "nobody"
        said = f"{won} won battle {state.at + 1}"
        self._tell(
            BattleOutcomeEvent("42.8", what=said, number=state.at + 1, winners=list(debrief.winners), played=played)
        )
        if self.terms.linked:
            self._next_battle(
                last=any(self.terms.nations[seat] == self.battle.last_if_won_by for seat in debrief.winners)
            )
            return
        for seat in SEATS:
            book = self._editor(seat)
            if self.terms.pooled:
                pool.settle(book, debrief, state.game.armies[seat], played)
            else:
                after_battle.score(book, debrief)
            after_battle.heal(book)
            if not setting.apart(self.terms, self.battle, seat, state.attacker):
                for man, came in after_battle.fought(book, debrief, state.game.armies[seat].men):
                    after_battle.enter(book, man, came, seat in debrief.winners)

    def _next_battle(self, last: bool = False) -> None:
        state = self.state
        state.at, state.game, state.debrief, state.attacker, state.lots = state.at + 1, None, None, None, []
        state.step = "set" if state.at < len(self.terms.plan.battles) and not last else "over"
        if (winners := self.winners) is not None:
            points = [roster.points for roster in state.rosters]
            won = "".join(f"the {self.terms.nations[seat].title()} side" for seat in winners) or "nobody"
            scores, unit = self._scores(), "battles" if MOST_WINS in self.terms.options else "points"
            how = "by its last battle" if self.terms.linked else f"at {max(scores)} {unit} to {min(scores)}"
            said = f"{won} won the campaign, {how}"
            self._tell(CampaignOverEvent("42.8", what=said, winners=winners, points=points))
