"""Random reinforcements (48)."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.corrections import ANY_SUBSTITUTE, PARTISAN_REINFORCEMENTS
from referee.rules.data.derived import parent_of
from referee.rules.dyo.tables import available
from referee.rules.men.values import names
from referee.rules.model.forces import Machine, Soldier
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import CardDrawn, EndingActions, TurnBegins
from referee.rules.model.hooks import Special, at, on
from referee.rules.model.questions import Asking, Illegal, Order, Procedure, Question, choose
from referee.rules.model.state import Game, Man, Side, Waiting
from referee.rules.movement.man_transfer import MOST
from referee.rules.sequence.action import may_act
from referee.rules.sequence.setup import DrawnYear, recruit, waiting_men
from referee.rules.variants.common.events import MaySummonEvent, NewSniperEvent, SummonedEvent, SummonsEvent
from referee.rules.variants.nations.troop_types import Marines, Partisans, make_marine

HIS_CHOICE = 0


@dataclass(frozen=True)
class Summon(Order, key="Summon"):
    """Try for them, once for each chance, as the whole of a turn (48.2)."""

    untimely = ("48.1", "you have no random reinforcements in this game, or it is not your turn")

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        may_act(side)
        if not side.summons:
            raise Illegal(
                "48.2", "a try is earned by a shuffle, or by the enemy's black 6, and only for your next turn"
            )
        if side.actions:
            raise Illegal("48.21", "trying for reinforcements must be all that you do this turn")
        game.announce(EndingActions(side))

    def play(self, game: Game, side: Side) -> Procedure:
        side.actions, side.spent, coming = 1, "48.22", Waiting([], [], either_flank=True)
        side.reserves.append(coming)
        rule = next(each for each in game.specials.of(RandomReinforcements) if each.binds(side.seat))
        for _ in range(side.summons):
            if not game.stopped:
                card = deck.draw(game)
                game.tell(SummonsEvent("48.2", seat=side.seat, drawn=card, answered=not card.red))
                if not card.red:
                    yield from rule.bring(game, card.rnc, coming)
        # They come as one group, as far as they can: a vehicle is a group by itself (28.11).
        side.reserves.remove(coming)
        men = [man for man in coming.men if not man.afv]
        parties = [men[at : at + MOST] for at in range(0, len(men), MOST)] + [[man] for man in coming.men if man.afv]
        side.reserves += [Waiting(party, [], either_flank=True) for party in parties]
        side.summons = 0


def _answer(game: Game, side: Side, number: int, coming: Waiting) -> Procedure:
    if not number:
        if "sniper" in side.cower:
            side.cower, side.snipers = [kind for kind in side.cower if kind != "sniper"], 0
        side.shots, side.snipers = (side.shots + 1 if side.snipers else 1), side.snipers + 1  # 48.4, 48.43, 14.41
        game.tell(NewSniperEvent("48.4", seat=side.seat, shots=side.shots))
        return
    men, free = [], _free(game, side)
    # Those who are free come first, so that none of them is used up as a substitute for another.
    for wanted in sorted(game.data.reinforcements(side.nation, number), key=lambda each: each not in free):
        found = (yield from _pick(game, side)) if wanted == HIS_CHOICE else _substitute(game, side, wanted)
        if found:
            men.append(found)
            coming.men.append(found)
    game.tell(SummonedEvent("48.3", seat=side.seat, men=names(men)))


def _partisans(game: Game, side: Side) -> bool:
    return Partisans.name in side.doctrine.specials and game.corrected(PARTISAN_REINFORCEMENTS)


def _exists(game: Game, side: Side, machine: Machine) -> bool:
    """Whether this side can have such a gun or vehicle (37.1, 48.32)."""
    year = game.notes.of(DrawnYear).year if game.corrected(ANY_SUBSTITUTE) else ""
    return not _partisans(game, side) and available(machine.available, year, side.enemies)


def _free(game: Game, side: Side) -> dict[int, Soldier]:
    used = {man.number for man in (*(man for _, man in side.men()), *waiting_men(side))} | {
        each.number for each in side.losses
    }
    return {
        number: card
        for number, card in game.data.roster[side.nation].items()
        if number not in used and (not card.machine or _exists(game, side, card.machine))
    }


def _enlist(game: Game, side: Side, number: int) -> Man:
    card = game.data.roster[side.nation][number]
    shared = sum(other.name == card.name for other in game.data.roster[side.nation].values()) > 1
    man = recruit(game, side.seat, number, card, f"{card.rank} {card.name}" if shared else card.name)
    man.panic += 0 if man.machine else side.doctrine.panic[0]  # 50.42
    if _partisans(game, side):
        man.panic -= 1  # 37.1
        listed = any(each.leads for each in game.terms.armies[side.seat].men.values())
        if listed or side.command or any(each.leads for each in waiting_men(side)):
            man.leads = ""  # 37.1
    if Marines.name in side.doctrine.specials:
        make_marine(game, side, man)
    return man


def _substitute(game: Game, side: Side, wanted: int) -> Man | None:
    """The card itself, or the best that costs no more, with the same weapon if there is one (48.32)."""
    listed = game.data.roster[side.nation].get(wanted) or game.data.roster[parent_of(side.nation)][wanted]
    free = _free(game, side)
    cheaper = [
        n for n, card in free.items() if card.points <= listed.points and bool(card.machine) == bool(listed.machine)
    ]
    if not cheaper and game.corrected(ANY_SUBSTITUTE):
        cheaper = [n for n, card in free.items() if card.points <= listed.points]
    cheaper.sort(key=lambda n: (n != wanted, free[n].weapon != listed.weapon, -free[n].points))
    return _enlist(game, side, cheaper[0]) if cheaper else None


def _pick(game: Game, side: Side) -> Asking[Man | None]:
    free = {
        n: card
        for n, card in _free(game, side).items()
        if not card.machine and game.data.weapons[card.weapon].kind != "mmg"
    }
    if not free:
        return None
    choices = {f"pick {n} {free[n].name}": n for n in sorted(free, key=lambda n: -free[n].points)}
    man = _enlist(game, side, (yield from choose("recruit", "48.31", side, choices)))
    if man.weapon and man.weapon.spec.kind.endswith(("rifle", "pistol")):
        items = ["demo charge", *side.doctrine.issued, ""]
        item = yield from choose(
            "equip", "48.31", side, {f"issue {item or 'nothing'}": item for item in items}, man=man
        )
        man.secondary = game.new_weapon(f"any/{item}", side.seat) if item else None
    return man


@dataclass(frozen=True)
class RandomReinforcements(Special):
    name = "random reinforcements"
    orders = (Summon,)
    about = 'may try for random reinforcements (48){{ " in deck %s" % it.decks|join(" and ") if it.decks }}.'
    set_up_words = """{{ whom.title() }} side earns a try for reinforcements with each shuffle, and each black 6
        that the enemy draws [48.2]."""
    asks = {
        "recruit": "your reinforcement is a man of your choice. Who comes?",
        "equip": "what does {{ q.man }}, your reinforcement, carry besides his own weapon?",
    }
    personal = ("recruit",)
    decks: list[int] | None = None  # those that were paid for; by default, all (48.1)
    year: int | None = None  # of a battle for which none is drawn (48.32)

    @at(Stage.BEFORE_SET_UP)
    def note_year(self, game: Game) -> None:
        if self.year:
            game.notes.of(DrawnYear).year = f"{self.year}b"

    def bring(self, game: Game, number: int, coming: Waiting) -> Procedure:
        """A try has drawn this black number. Add the men that it brings to those who are coming."""
        yield from _answer(game, self.side(game), number, coming)

    def earn(self, game: Game, number: int) -> None:
        if self.decks is None or number in self.decks:
            self.side(game).summons_earned += 1

    @on(CardDrawn)
    def earn_by_black_six(self, game: Game, drawn: CardDrawn) -> None:
        if drawn.for_number and drawn.by != self.seat and drawn.card.signed == 6:
            self.earn(game, game.deck.number)  # 48.2

    @at(Stage.NEW_DECK)
    def earn_by_shuffle(self, game: Game) -> None:
        self.earn(game, game.deck.number - 1)  # 48.2

    @on(TurnBegins)
    def offer_tries(self, game: Game, turn: TurnBegins) -> None:
        side = turn.side
        side.summons, side.summons_earned = side.summons_earned, 0
        if side.summons:
            game.tell(MaySummonEvent("48.2", seat=side.seat, count=side.summons))
