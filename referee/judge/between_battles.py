"""Cases between the battles of a campaign: rosters, outcomes, choices and what follows. See docs/cases.md."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from referee.campaign import CAMPAIGNS, Campaign, Plan, read_campaign_terms
from referee.campaign.roster import RANKS, RosterLine
from referee.judge import denials
from referee.judge.case_file import BadCase, Case
from referee.judge.denials import Vocabulary
from referee.judge.expectations import ExpectationFailed, check_claims, check_rule
from referee.judge.position import split_commas
from referee.judge.position_settings import toml_value
from referee.judge.stack_deck import find
from referee.judge.verdict import REFUSAL, CaseRunner
from referee.orders.errors import Unreadable
from referee.orders.words import fold
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import SCENARIOS
from referee.rules.shipped import CARDS, WEAPONS
from referee.rules.variants.campaign.battle_result import Came, Debrief, Squad, at_stake

FIGURES = {"morale": "morale", "panic": "panic", "elan": "elan", "survivals": "survivals", "slashes": "promotions"}
FATES = ("killed", "routed", "captured")


class CampaignCaseRun(CaseRunner):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.lots: list[int] = []  # the top card of each shuffle to come
        self.rules: set[str] = set()  # applied since the last outcome or choice
        self.started = False
        self.campaign: Campaign

    def run(self) -> None:
        first, plans = self._next(), dict(CAMPAIGNS)
        own: dict[str, Any] = {"id": "own", "name": "Own"}
        while self.steps and (match := re.fullmatch(r"(plan|battle) (\{.*)", self.steps[0][1])):
            self._next()
            keys = toml_value(match[2])
            own |= keys if match[1] == "plan" else {"battles": [*own.get("battles", ()), keys]}
        if "battles" in own:
            plans["own"] = Plan.model_validate(own)
        self.campaign = Campaign.prepare(read_campaign_terms(first, plans), self._shuffle)
        while self.steps:
            self._step(self._next())
        self._unexpected_refusal()
        if self.lots:
            raise ExpectationFailed(f"{len(self.lots)} of the stacked cards were never drawn")

    def _shuffle(self, number: int) -> list[int]:
        if not self.lots:
            raise ExpectationFailed("a card was drawn that the case did not stack")
        top = self.lots.pop(0)
        return [top, *(card for card in CARDS if card != top)]

    def _seat(self, nation: str) -> int:
        if nation not in self.campaign.terms.nations:
            raise BadCase(f'"{nation}" is not one of the sides')
        return self.campaign.terms.nations.index(nation)

    def _man(self, seat: int, name: str) -> RosterLine:
        for man in self.campaign.state.rosters[seat].men.values():
            if fold(name) in (fold(man.name), str(man.number)):
                return man
        raise BadCase(f'the roster has no "{name}"')

    def _step(self, line: str) -> None:
        if match := REFUSAL.fullmatch(line):
            if match[1]:
                self._expect_no_refusal(match[2], self._vocabulary())
            else:
                self._expect_refusal(match[2])
            return
        self._unexpected_refusal()
        if line.startswith("draws:"):
            self.lots += [find(each, list(CARDS)) for each in split_commas(line.removeprefix("draws:"))]
        elif not self.started and not re.match(r"\w+>|expect|outcome:|usual$", line):
            self._arrange(line)
        else:
            if not self.started:
                self.started = True
                self.campaign.go_on()
            self._play(line)
        for event in self.campaign.take_events():
            self.rules.add(fold(event.rule))
            self.verdict.rules.add(event.rule)

    def _arrange(self, line: str) -> None:
        state = self.campaign.state
        if match := re.fullmatch(r"at battle (\d+)", line):
            if not 1 <= int(match[1]) <= len(state.terms.plan.battles):
                raise BadCase("the campaign has no such battle")
            state.at = int(match[1]) - 1
        elif match := re.fullmatch(r"([\w-]+) has (-?\d+) points?", line):
            state.rosters[self._seat(match[1])].points = int(match[2])
        elif match := re.fullmatch(r"([\w-]+) (.+): (.+)", line):
            for name in _names(match[2]):
                for trait in split_commas(fold(match[3])):
                    _apply_trait(self._man(self._seat(match[1]), name), trait)
        else:
            raise BadCase("this line does not describe a roster")

    def _play(self, line: str) -> None:
        campaign = self.campaign
        if match := re.fullmatch(r"([\w-]+)> (.+)", line):
            self.rules = set()
            try:
                step = campaign.state.at, campaign.state.step
                campaign.answer(self._seat(match[1]), [match[2]])
                self._usual(step)
            except (Illegal, Unreadable) as refusal:
                self.refusal = refusal
        elif line == "usual":
            self._usual((campaign.state.at, campaign.state.step))
        elif line.startswith("outcome:"):
            while campaign.waiting:
                campaign.answer(campaign.waiting[0], [])
            campaign.take_events()
            self.rules = set()
            campaign.report(self._debrief(line.removeprefix("outcome:")))
        elif match := re.fullmatch(r"expect (not? )?rule (.+)", line):
            self.rules |= {fold(event.rule) for event in campaign.take_events()}
            check_rule(self.rules, fold(match[2]), bool(match[1]), self._vocabulary())
        elif match := re.fullmatch(r"expect ([\w-]+)(?: ([^:]+))?: (.+)", line):
            check_claims(*self._facts(match[1], match[2]), fold(match[3]), self._vocabulary())
        else:
            raise BadCase('after the rosters come only "draws:", "outcome:", "usual", choices and "expect"')

    def _usual(self, step: tuple[int, str]) -> None:
        campaign = self.campaign
        while campaign.waiting and (campaign.state.at, campaign.state.step) == step:
            campaign.answer(campaign.waiting[0], [])

    def _debrief(self, text: str) -> Debrief:
        """The debrief for an `outcome:` line. A man whom it does not name survived unpinned."""
        game = self.campaign.game
        if not game:
            raise ExpectationFailed("there is no battle to fight")
        cards = [
            {
                n: Came(
                    number=n,
                    name=c.name,
                    unpinned=True,
                    cost=at_stake(SHIPPED, c.machine, c.weapon) if c.machine else 0,
                )
                for n, c in army.men.items()
            }
            for army in game.armies
        ]
        winners, squads = [], [dict[str, Any](), dict[str, Any]()]
        for said in (fold(part) for part in text.split(";") if fold(part) != "drawn"):
            nation, _, rest = said.partition(" ")
            seat = self._seat(nation)
            if rest == "won":
                winners.append(seat)
            elif rest in ("broken", "surrendered"):
                squads[seat] |= {"broken": True, rest: True}
            elif match := re.fullmatch(r"(\d+) crew killed", rest):
                squads[seat]["crew"] = int(match[1])
            elif match := re.fullmatch(rf"(.+) ({'|'.join(FATES)}|wounded|pinned|earned \d+)", rest):
                for name in _names(match[1]):
                    came = next((c for c in cards[seat].values() if name in (fold(c.name), str(c.number))), None)
                    if not came:
                        raise BadCase(f'"{name}" is not in the {nation} force')
                    cards[seat][came.number] = came.model_copy(update=_outcome_fields(match[2]))
            else:
                raise BadCase(f'"{rest}" cannot be said in an outcome')
        both = (Squad(cards=tuple(own.values()), **more) for own, more in zip(cards, squads, strict=True))
        return Debrief(winners=tuple(winners), squads=tuple(both))

    def _vocabulary(self) -> Vocabulary:
        men = (man.name for roster in self.campaign.state.rosters for man in roster.men.values())
        return Vocabulary(men, (name for scenario in SCENARIOS.values() for name in (scenario.id, *scenario.names)))

    def _facts(self, subject: str, name: str | None) -> tuple[Iterable[str], str]:
        """What is so of a subject, and the pattern of what could be."""
        if subject == "campaign":
            return self._of_campaign(), denials.CAMPAIGN
        seat = self._seat(subject)
        if name:
            return self._of_man(seat, self._man(seat, name)), denials.ROSTER_MAN
        return self._of_side(seat), denials.ROSTER_SIDE

    def _of_campaign(self) -> Iterator[str]:
        campaign, game = self.campaign, self.campaign.state.game
        yield from (f"{len(campaign.terms.plan.battles)} battles", f"battle {campaign.state.at + 1}")
        if game:
            yield from (f"scenario {game.scenario.id}", *game.conditions)
            yield from (f"removes {count} {kind}" for kind, count in game.scenario.remove.items())
            yield from (_has(each.name, each.model_extra) for each in game.specials)
        if campaign.winners is not None:
            yield from ("over", *([f"won by {campaign.terms.nations[seat]}" for seat in campaign.winners] or ["tied"]))

    def _of_side(self, seat: int) -> Iterator[str]:
        campaign, state = self.campaign, self.campaign.state
        yield from (f"{state.rosters[seat].points} points", f"{len(state.rosters[seat].men)} on the roster")
        yield from ["attacks"] * (state.attacker == seat) + [f"asked {state.step}"] * (seat in campaign.waiting)
        if game := campaign.game:
            army = game.armies[seat]
            yield from (f"{army.troops} troops", f"{len(army.men)} cards")
            yield from (f"fields {label}" for number, card in army.men.items() for label in (number, card.name))
            yield from (f"carries {item}" for item in army.force.gear)
            yield from (_has(c.name, c.model_extra) for c in (*game.scenario.sides[seat].specials, *army.specials))

    def _of_man(self, seat: int, man: RosterLine) -> Iterator[str]:
        yield from (f"{word} {getattr(man, name)}" for word, name in FIGURES.items())
        yield from (f"rank {man.rank}", f"kia {man.kia}", man.gone or ("fit" if man.fit else "wounded"))
        yield from ["green"] * man.green + [f"out for {man.out_for}"] * bool(man.out_for)
        if (game := self.campaign.game) and (card := game.armies[seat].men.get(man.number)):
            yield from ("fielded", card.leads or "in the ranks", f"with {card.weapon.partition('/')[2]}")
            yield f"card {card.morale} {card.panic} {card.rout}"
            yield f"with {WEAPONS[card.weapon].word}"


def _has(name: str, figures: dict[str, Any] | None) -> str:
    return " ".join(["has", name, *(f"{key} {value}" for key, value in (figures or {}).items())])


def _names(text: str) -> Iterator[str]:
    for part in split_commas(text):
        span = re.fullmatch(r"(\d{1,2})-(\d{1,2})", part)
        yield from map(str, range(int(span[1]), int(span[2]) + 1)) if span else [part]


def _outcome_fields(what: str) -> dict[str, Any]:
    if what.startswith("earned"):
        return {"elan": (("deeds", int(what.split()[1]), "42.43"),)}
    return {"wounded": True} if what == "wounded" else {"unpinned": False, "fate": what if what in FATES else ""}


def _apply_trait(man: RosterLine, trait: str) -> None:
    match trait.split(" ", 1):
        case [word, number] if word in FIGURES and number.isdigit():
            setattr(man, FIGURES[word], int(number))
        case ["killed"]:
            man.gone = "killed"
        case ["wounded"]:
            man.out_for = 3
        case ["green"]:
            man.green = True
        case ["rank", rank] if rank.upper() in RANKS:
            man.rank = rank.upper()
        case _:
            raise BadCase(f'"{trait}" cannot be said of a man on a roster')
