"""Whether rosters add up: a second reckoning, which shares no code or figure with the one that keeps them.

It never reads a debrief. Points, deaths, wounds and survivals come from each game's own rulings and its table as it
ended. From the campaign it takes only what was chosen or drawn: who was replaced, transferred, improved or lowered.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.campaign.events import (
    CAMPAIGN_EVENTS,
    BattleOutcomeEvent,
    BattleSetEvent,
    CampaignOverEvent,
    ManChangedEvent,
    ManJoinsEvent,
    PointsEvent,
)
from referee.campaign.terms import CampaignTerms
from referee.rules.combat.events import FreedEvent, LostEvent, WoundedEvent
from referee.rules.data.derived import parent_of
from referee.rules.event_kinds import GAME_EVENTS
from referee.rules.model.events import Event, Facts
from referee.rules.model.state import Game
from referee.rules.sequence.events import DeployedEvent, EntersEvent
from referee.rules.shipped import WEAPONS
from referee.rules.variants.campaign.battle_result import BattleRecord
from referee.rules.variants.campaign.events import ElanEvent
from referee.rules.variants.common.events import SecondRoundEvent
from referee.rules.variants.equipment.events import TreatedEvent
from referee.rules.vehicles.events import CrewKilledEvent
from referee.scenarios.p_evacuation.events import StartsWoundedEvent

FIGURES = ("rank", "morale", "panic", "green", "gone", "out_for", "elan", "survivals", "promotions")
_BLANK: Facts = {"green": False, "gone": "", "out_for": 0, "elan": 0, "survivals": 0, "promotions": 0}


class Unsound(Exception):
    """A roster is not what its battles make it."""


@dataclass
class _Part:
    """One man's part in a battle."""

    fate: str = ""
    wounded: bool = False
    standing: bool = False
    elan: int = 0


class Sums:
    def __init__(self, terms: CampaignTerms) -> None:
        self.terms, self.points, self.replaced = terms, [0, 0], [0, 0]
        self.men: list[dict[int, Facts]] = [{}, {}]
        self.parts: list[dict[int, _Part]] = [{}, {}]
        self.unsettled: list[tuple[int, int]] = []  # the routed, until one figure has fallen
        self.at = 0
        self.begun = False  # the first battle has been set

    def _man(self, seat: int, number: int) -> Facts:
        return self.men[seat].setdefault(number, self._printed(seat, number))

    def _printed(self, seat: int, number: int) -> Facts:
        if number in self.men[seat] and number not in self.terms.cards[seat]:
            blank: Facts = self.men[seat][number]["card"]
            return _BLANK | blank | {"card": blank}
        card = self.terms.cards[seat].get(number)
        if not card:
            return {}
        marine = card.morale == 1 and self.terms.nations[seat] == "american" and self.terms.marines
        return _BLANK | {
            "rank": card.rank,
            "morale": 2 if marine else card.morale,
            "panic": 3 if marine else card.panic,
        }

    # ---- From a game ----

    def battle(self, game: Game, events: Sequence[Event]) -> None:
        winners = game.result.winners if game.result else []
        cut = next((at for at, event in enumerate(events) if SecondRoundEvent.from_log(event)), None)
        for side in game.sides:
            seat, fielded = side.seat, game.terms.armies[side.seat].men
            for number, card in fielded.items():
                man = None if card.machine or self._apart(game, seat) else self._man(seat, number)
                if man and (
                    man["gone"] or man["out_for"] or (card.morale, card.panic) != (man["morale"], man["panic"])
                ):
                    raise Unsound(f"{card.name} took the field unfit, or not with his own figures")
            twice = any(each.seat != seat for each in SecondRoundEvent.all_in(events))
            before = self._parts(game, seat, events[:cut], ended=False) if twice else {}
            parts = self._parts(game, seat, events[cut:] if twice else events, ended=True)
            for part in (*before.values(), *parts.values()) if self.terms.plan.frostbite else ():
                part.fate = "killed" if part.wounded and part.fate != "captured" else part.fate
            if self.terms.pooled:
                self.points[seat] += 100 * (seat in winners) + self._returns(game, seat, parts)
                continue
            self.points[seat] += 12 * (seat in winners) - sum(self._cost(game, seat, each) for each in (before, parts))
            self.points[seat] -= self._crews(seat, events)
            self.points[seat] += sum(n for to, _, n, _ in game.notes.of(BattleRecord).awards if to == seat)
            own = [] if self._apart(game, seat) else [n for n, card in fielded.items() if not card.machine]
            self.parts[seat] = {number: part for number, part in parts.items() if number in own}

    def _returns(self, game: Game, seat: int, parts: dict[int, _Part]) -> int:
        """What a battle does to a pool, but for the win."""
        army = game.terms.armies[seat]
        halves = {"": 2, "routed": 1}
        back = sum(card.points * halves.get(parts.get(n, _Part()).fate, 0) for n, card in army.men.items())
        return back // 2 - army.force.points

    def _apart(self, game: Game, seat: int) -> bool:
        plan, army = self.terms.plan, game.terms.armies[seat]
        irregular = army.troops == "partisan" or any(each.name == "partisans" for each in army.specials)
        role = game.terms.scenario.sides[seat].role
        other = any(c.apart and c.fits(army.nation, role) for c in (*plan.sides, *plan.battles[self.at].sides))
        return other or (irregular and plan.rules == "historical")

    def _parts(self, game: Game, seat: int, events: Sequence[Event], ended: bool) -> dict[int, _Part]:
        side = game.sides[seat]
        numbers = {card.name: number for number, card in game.terms.armies[seat].men.items()}
        numbers |= {each.name: each.number for each in side.losses} | {man.name: man.number for _, man in side.men()}
        parts: dict[int, _Part] = {}
        for event in map(GAME_EVENTS.read, events):
            match event:
                case DeployedEvent() | EntersEvent() if event.group.seat == seat:
                    for name in event.men:
                        part = parts.setdefault(numbers[name], _Part())
                        part.fate = "routed" if part.fate == "routed" else ""
                case LostEvent() if event.group.seat == seat:
                    parts[numbers[event.man]].fate = event.fate
                case FreedEvent() if event.seat == seat:
                    parts[numbers[event.man]].fate = ""
                case WoundedEvent() | StartsWoundedEvent() if event.group.seat == seat:
                    parts[numbers[event.man]].wounded = True
                case TreatedEvent(outcome="saved" | "healed") if event.group.seat == seat:
                    parts[numbers[event.man]].fate, parts[numbers[event.man]].wounded = "", event.outcome == "saved"
                case ElanEvent() if event.seat == seat:
                    parts[numbers[event.man]].elan += event.points
        if ended:
            for number, part in parts.items():
                part.standing = all(loss.number != number for loss in side.losses) and not part.fate
            for loss in side.losses:
                parts.setdefault(loss.number, _Part()).fate = "" if loss.fate == "freed" else loss.fate
            away = [(n, pinned) for of, n, _, pinned in game.notes.of(BattleRecord).withdrawn if of == seat]
            for number, pinned in [*away, *((man.number, man.pinned) for _, man in side.men())]:
                parts.setdefault(number, _Part()).standing = not pinned
        return parts

    def _cost(self, game: Game, seat: int, parts: dict[int, _Part]) -> int:
        cost = 0
        for number, part in parts.items():
            card = self.terms.cards[seat].get(number)
            if card and card.machine and part.fate:
                cost += (3 if card.machine.towed else 5) + ((WEAPONS[card.weapon].boxed or 0) if card.weapon else 0)
            else:
                cost += part.fate == "killed" or (part.fate == "captured" and self.terms.plan.rules == "historical")
        return cost

    def _crews(self, seat: int, events: Sequence[Event]) -> int:
        return sum(each.group.seat == seat and each.count < 3 for each in CrewKilledEvent.all_in(events))

    # ---- From the campaign ----

    def follow(self, events: Sequence[Event]) -> None:
        for event in map(CAMPAIGN_EVENTS.read, events):
            match event:
                case BattleOutcomeEvent():
                    self._outcome(event.winners, event.played)
                case BattleSetEvent():
                    self._close()
                    self.at, self.begun = event.number - 1, True
                case CampaignOverEvent():
                    self._close()
                case ManJoinsEvent():
                    card = {name: event.record[name] for name in ("rank", "morale", "panic")}
                    self.men[event.seat][event.number] = _BLANK | card | {"card": card, "joined": event.rule != "42.9"}
                case ManChangedEvent():
                    self._chosen(event.seat, event.number, event.rule, event.changes)
                case PointsEvent() if event.rule == "Ardennes 7" or (
                    event.rule in ("Historical points", "Attu pool") and not self.begun
                ):
                    self.points[event.seat] += event.amount

    def _outcome(self, winners: list[int], played: bool) -> None:
        quick = self.terms.plan.rules == "short" and len(self.terms.plan.battles) < 9
        for seat in 0, 1:
            if not played:
                self.parts[seat] = {}
                self.points[seat] += (100 if self.terms.pooled else 12) * (seat in winners)
            self._floor(seat)
            for man in self.men[seat].values():
                man["out_for"] = max(man["out_for"] - 1, 0)
            for number, part in self.parts[seat].items():
                man = self._man(seat, number)
                if part.fate in ("killed", "captured"):
                    man["gone"] = part.fate
                    continue
                man["out_for"], man["survivals"] = 3 * part.wounded, man["survivals"] + 1
                man["promotions"] += quick
                man["elan"] += part.elan + (seat in winners) + 2 * part.wounded + 2 * part.standing
                if part.fate == "routed" or man["morale"] + man["panic"] == 14:
                    man["elan"] = 0
                self.unsettled += [(seat, number)] * (part.fate == "routed")

    def _floor(self, seat: int) -> None:
        if self.terms.plan.rules == "historical":
            self.points[seat] = max(self.points[seat], 0)

    def _chosen(self, seat: int, number: int, rule: str, changes: Facts) -> None:
        man = self._man(seat, number)
        figure = next((name for name in ("morale", "panic") if name in changes), None)
        if man.get("joined"):  # a remnant's first battle was another squad's
            man |= {name: now for name, (_, now) in changes.items()}
            self.points[seat] -= "gone" in changes
        elif "replaced" in changes:
            self._new_man(seat, number, rule)
        elif figure and rule == "42.42" and (seat, number) in self.unsettled:
            self.unsettled.remove((seat, number))
            man[figure] -= 1
            if man["morale"] == man["panic"] == 0:
                man["gone"] = "killed"
                self.points[seat] -= 1
        elif figure and rule == "42.44" and man["elan"] >= 5 and number in self.parts[seat]:
            man[figure], man["promotions"] = man[figure] + 1, man["promotions"] + 1
            man["elan"] = man["elan"] - 5 if man["morale"] + man["panic"] < 14 else 0

    def _new_man(self, seat: int, number: int, rule: str) -> None:
        card = self.terms.cards[seat].get(number)
        if rule == "Historical promotion":
            self.points[seat] += 4
            self.men[seat][number] = self._printed(seat, number) | {"green": not (card and card.leads)}
            self.men[seat][number]["promoted out"] = True
        elif rule == "42.5":
            self.points[seat] -= 7
            self.men[seat][number] = self._printed(seat, number)
        else:
            rates = {"german": 1.5, "russian": 0.5, "japanese": 0.5, "italian": 0.5}
            rate = rates.get(self.terms.nations[seat], 1) if "manpower costs" in self.terms.options else 1
            self.replaced[seat] += 1
            self.points[seat] -= int(rate * self.replaced[seat] + 0.5) - int(rate * (self.replaced[seat] - 1) + 0.5)
            self.men[seat][number] = self._printed(seat, number) | {"rank": "PVT", "green": True}

    def _close(self) -> None:
        if self.unsettled:
            raise Unsound(f"a rout cost nothing: seats and cards {self.unsettled}")
        for seat, nation in enumerate(self.terms.nations):
            ranks = (
                ["PVT", "CPL", "JR SGT", "SGT", "SSG"]
                if parent_of(nation) == "russian"
                else ["PVT", "PFC", "CPL", "SGT", "SSG"]
            )
            out = [number for number, man in self.men[seat].items() if man.pop("promoted out", False)]
            for man in (self._man(seat, number) for number in self.parts[seat] if number not in out):
                if man["gone"]:
                    continue
                if man["green"] and man["survivals"] >= 5:
                    man["green"], man["survivals"] = False, 0
                if man["survivals"] + man["promotions"] >= 10 and man["rank"] in ranks[:-1]:
                    man |= {"rank": ranks[ranks.index(man["rank"]) + 1], "survivals": 0, "promotions": 0}
                man["elan"] += len(out) * (man["morale"] + man["panic"] < 14)
            for man in self.men[seat].values():
                man.pop("joined", None)
            self.parts[seat] = {}
            self._floor(seat)

    def hold_against(self, rosters: Sequence[dict[str, Any]]) -> None:
        """Raises Unsound. The rosters are as they are stored."""
        for seat, roster in enumerate(rosters):
            if roster.get("points", 0) != self.points[seat]:
                raise Unsound(f"the {roster['nation']} points are {roster.get('points', 0)}, not {self.points[seat]}")
            for number, record in roster["men"].items():
                kept, reckoned = _BLANK | record, self._man(seat, int(number))
                name = f"{roster['nation']} card {number}"
                for figure in (figure for figure in FIGURES if kept[figure] != reckoned[figure]):
                    raise Unsound(f"{name} has {figure} {kept[figure]!r}, not {reckoned[figure]!r}")
                if not 0 <= kept["panic"] <= 7 or not 0 <= kept["morale"] <= kept["panic"] + (
                    parent_of(roster["nation"]) == "italian"
                ):
                    raise Unsound(f"{name} has Morale {kept['morale']} and Panic {kept['panic']}")
