"""From an order to the shortest words that read back as it."""

from collections.abc import Iterable
from contextlib import suppress

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.names import Names
from referee.orders.reading import read
from referee.rules.asking import Choose, Decline, Illegal, Order
from referee.rules.attack import Conceal
from referee.rules.cards import CARDS
from referee.rules.casualties import Panic
from referee.rules.combat import CloseCombat
from referee.rules.crews import Arrange, ChangeGuard, Crew, Uncrew
from referee.rules.discards import Discard
from referee.rules.driving import ButtonUp, FireSmoke, Overrun, Unbog
from referee.rules.explosives import CallArtillery
from referee.rules.fieldworks import Entrench, LaySmoke
from referee.rules.fire import Fire
from referee.rules.ground import GROUND
from referee.rules.hand import face_name
from referee.rules.infiltration import Attempt, Infiltrate, Withdraw
from referee.rules.lineup import LineUp
from referee.rules.mines import ClearMines
from referee.rules.movement import Move, RemoveWire, Swap
from referee.rules.ordnance import Round, Shell
from referee.rules.rally import Hero, Rally
from referee.rules.reinforcements import Enter
from referee.rules.setup import Deploy, Place
from referee.rules.snipers import SniperCheck
from referee.rules.specials.banzai import CancelBanzai, Counterattack, DeclareBanzai, Storm
from referee.rules.specials.night import Observe, Starshell
from referee.rules.specials.summons import Summon
from referee.rules.state import Spot
from referee.rules.table import Table
from referee.rules.terrain import Respond, TakeTerrain, offered
from referee.rules.transfer import Receive, Transfer
from referee.rules.turn import EndTurn
from referee.rules.weapons import Abandon, GiveUp, HandOver, PickUp, Repair, within_reach

UNNAMED, NAMED, NUMBERED = range(3)


def write(order: Order, table: Table) -> str:
    """A legal order, in words. A line-up has one group after another, parted by semicolons."""
    assert table.asked
    names = Names(table.game, table.asked)
    texts = list(dict.fromkeys(Pen(names, detail).order(order) for detail in (UNNAMED, NAMED, NUMBERED)))
    for text in texts[:-1]:
        with suppress(Unreadable, Illegal, Ambiguous):
            if read(text, table) == order:
                return text
    return texts[-1]


class Pen:
    def __init__(self, names: Names, detail: int) -> None:
        self.names, self.detail = names, detail

    def card(self, card: int, kind: str = "") -> str:
        names = self.names
        usable = [*names.side.doctrine.faces[card].values()] or [*CARDS[card].faces]
        face = next((face for face in usable if face.kind == kind), usable[0])
        name = face_name(names.game, names.side, face).lower()
        return f"{name} #{card}" if self.detail == NUMBERED else name

    def using(self, *cards: int, kind: str = "movement") -> str:
        return "" if self.detail == UNNAMED else " with " + " + ".join(self.card(card, kind) for card in cards)

    def men(self, numbers: Iterable[int]) -> str:
        return ", ".join(self.names.person(number).name for number in numbers)

    def man(self, number: int) -> str:
        return self.men([number])

    def line(self, numbers: tuple[int, ...]) -> str:
        return f" order {self.men(numbers)}" if numbers else ""

    def enemy(self, spot: Spot) -> str:
        sides = self.names.game.sides
        return spot.letter if len(sides) == 2 else f"{sides[spot.seat].nation} {spot.letter}"

    def spot(self, spot: Spot) -> str:
        if spot.seat == self.names.side.seat:
            return f"my {spot.letter}"
        return "their " * (len(self.names.game.sides) == 2) + self.enemy(spot)

    def order(self, order: Order) -> str:
        side, asked = self.names.side, self.names.asked
        match order:
            case Discard(card, target, also):
                where = " then ".join(self.enemy(spot) for spot in (target, *also) if spot)
                return f"discard {self.card(card)}" + f" on {where}" * bool(where)
            case Summon():
                return "summon"
            case EndTurn(draws):
                return ("end turn" if side.actions or side.discarding else "pass") + " without drawing" * (not draws)
            case Respond(letter, accepts):
                laid = next(group.offered for group in offered(side) if group.letter == letter and group.offered)
                return f"{'accept' if accepts else 'reject'} {GROUND[laid.kind].name.lower()} on {letter}"
            case Hero(card, man):
                return f"{self.card(card)} {self.man(man)}"
            case Panic(man):
                return f"panic {self.man(man)}"
            case Conceal(card):
                return self.card(card, "concealed").replace("concealed", "conceal")
            case Decline():
                return "no terrain" if asked.kind == "place" else f"no {asked.kind}"
            case Choose(answer):
                return answer
            case Place(card, target):
                return f"place {self.card(card)} on {self.spot(target)}"
            case Deploy():
                return "; ".join(f"group {letter}: {self.line_up(line)}" for letter, line in order.lettered().items())
            case Enter():
                return self.enter(order)
        return (
            f"{order.group}: {self.fighting(order) or self.gunnery(order) or self.moving(order) or self.tending(order)}"  # type: ignore[attr-defined]
        )

    def line_up(self, line: LineUp) -> str:
        gear, text = dict(line.gear), ""
        for index, man in enumerate(line.men):
            crewed = index and any({man, line.men[index - 1]} == set(crew) for crew in line.crews)
            text += " + " if crewed else ", " if index else ""
            text += self.man(man) + (f" with {gear[man]}" if man in gear else "")
        return text

    def enter(self, order: Enter) -> str:
        text = "enter" + (f" at {order.chit}" if order.chit else "")
        text += f" flanking {self.enemy(order.flank)}" if order.flank else ""
        text += f" in {self.card(order.cover[1])} + {self.card(order.cover[0], 'concealed')}" if order.cover else ""
        return text + self.using(order.card) + (f" as {self.line_up(order.line)}" if order.line else "")

    def moving(self, order: Order) -> str:
        match order:
            case Move(_, card, way, flank, encircle, to):
                purposes = [f"flank {self.enemy(flank)}"] if flank else []
                purposes += [f"encircle {self.enemy(encircle)}"] if encircle else []
                purposes += [f"shift to {to}"] if to else []
                return (" and ".join(purposes) or ("sideways", "advance", "retreat")[way]) + self.using(card)
            case Swap(_, other, cards):
                return f"swap with {other}{self.using(*cards)}"
            case RemoveWire(_, card):
                return f"remove wire{self.using(card)}"
            case TakeTerrain(_, card, face_down, under):
                return f"open with {self.card(card)}{' under smoke' * under}" if face_down else self.card(card)
            case Transfer(_, men, cards, to):
                return f"transfer {self.men(men)} to {to}{self.using(*cards)}"
            case Receive(_, line):
                return f"receive{self.line(line)}"
            case ClearMines(_, man):
                return f"clear mines with {self.man(man)}"
        return ""

    def fighting(self, order: Order) -> str:
        match order:
            case Fire(_, cards, target, heroes, hold, ambush):
                text = f"{' + '.join(map(self.card, cards))} at {self.enemy(target)}"
                text += "".join(f" with {self.card(card)} {self.man(man)}" for card, man in heroes)
                text += f" without {self.men(hold)}" if hold else ""
                return text + ("" if ambush is None else f" with ambush {self.card(ambush, 'concealed')}")
            case Infiltrate(_, attempts):
                first = attempts[0].target
                return (
                    f"infiltrate {self.enemy(first)} with {', '.join(self.attempt(each, first) for each in attempts)}"
                )
            case CloseCombat(_, men):
                each = (self.man(man) + (f" with {self.card(card, 'movement')}" if card else "") for man, card in men)
                return f"close combat {', '.join(each)}"
            case Withdraw(_, man):
                return f"withdraw {self.man(man)}"
            case CallArtillery(_, card, target):
                return f"radio at {self.enemy(target)}{self.using(card, kind='radio')}"
            case DeclareBanzai(_, card, target):
                return f"banzai at {self.enemy(target)}{self.using(card)}"
            case Counterattack(_, target, men):
                return f"counterattack {self.enemy(target)}" + (f" with {self.men(men)}" if men else "")
            case Observe(_, target):
                return f"observe {self.enemy(target)}"
            case Starshell(_, target):
                return f"starshell at {self.enemy(target)}"
        return {Storm: "charge", CancelBanzai: "cancel banzai", SniperCheck: "sniper check"}.get(type(order), "")

    def gunnery(self, order: Order) -> str:
        match order:
            case Shell(_, rounds, target):
                lone = self.detail == UNNAMED and len(rounds) == 1
                pieces = ", ".join(self.round(each, lone) for each in rounds)
                return f"shell {self.enemy(target)}{'' if lone else ' by'} {pieces}"
            case Overrun(_, card, target, flank):
                flanking = f" and flank {self.enemy(flank)}" if flank else ""
                return f"overrun {self.enemy(target)}{flanking}{self.using(card)}"
            case Unbog(_, card):
                return f"unbog{self.using(card)}"
            case FireSmoke(_, card, target):
                return f"{self.card(card, 'smoke')} on {self.spot(target)}"
        return "button up" if isinstance(order, ButtonUp) else ""

    def round(self, each: Round, lone: bool) -> str:
        words = [] if lone else [self.man(each.man), *[each.slot] * (each.slot != "weapon")]
        words += [f"with {self.card(each.card)}", *["aiming at crew"] * each.at_crew]
        return " ".join(words + ([] if each.hero is None else [f"with {self.card(each.hero)}"]))

    def attempt(self, attempt: Attempt, usual: Spot) -> str:
        cards = [(attempt.movement, "movement"), (attempt.concealed, "concealed")]
        helps = " + ".join(self.card(card, kind) for card, kind in cards if card is not None)
        text = self.man(attempt.man) + (f" into {self.enemy(attempt.target)}" if attempt.target != usual else "")
        return (
            text
            + f" with {helps}" * bool(helps)
            + " keeping charge" * attempt.keeps_charge
            + " dropping weapon" * attempt.drops
        )

    def tending(self, order: Order) -> str:
        match order:
            case Rally(_, card, men, also):
                return f"{self.card(card, 'rally')} {f'with {also}' if also else self.men(men)}".strip()
            case LaySmoke(_, card):
                return self.card(card, "smoke")
            case Entrench():
                return "entrench"
            case Repair(_, man, secondary, turret):
                return f"repair {'secondary ' * secondary}{'turret ' * turret}{self.man(man)}"
            case PickUp(letter, man, wanted, line):
                reach = within_reach(self.names.game, self.names.group(letter), self.names.person(man))
                name = next(weapon.spec.name for _, weapon in reach if weapon.id == wanted)
                return (
                    f"pick up {name}{f' no {wanted}' * (self.detail == NUMBERED)} with {self.man(man)}{self.line(line)}"
                )
            case Crew(_, gunner, assistant, line):
                return f"crew {self.man(gunner)} + {self.man(assistant)}{self.line(line)}"
            case Uncrew(_, man, line):
                return f"uncrew {self.man(man)}{self.line(line)}"
            case Arrange(_, line):
                return self.line(line).strip()
            case HandOver(_, giver, taker, secondary):
                verb, word = ("hand over", "to") if secondary else ("exchange", "with")
                return f"{verb} {self.man(giver)} {word} {self.man(taker)}"
            case GiveUp(_, man, destroys):
                return f"{'destroy' if destroys else 'abandon'} weapon {self.man(man)}"
            case Abandon(_, man):
                return f"abandon weapon {self.man(man)}"
            case ChangeGuard(_, man):
                return f"guard {self.man(man)}"
        raise TypeError(f"the notation has no words for {type(order).__name__}")
