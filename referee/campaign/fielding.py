"""From a battle's setting and a roster to the army that takes the field."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.campaign import setting
from referee.campaign.buying import Depot, buy
from referee.campaign.choices import Wishes
from referee.campaign.leaders import Posts, listed_posts
from referee.campaign.muster import Muster
from referee.campaign.plan import Battle
from referee.campaign.roster import NAMESAKE, RosterEditor, RosterLine, fresh_men
from referee.rules.corrections import ANY_SUBSTITUTE
from referee.rules.loading.playable import check_force
from referee.rules.men.values import KIA
from referee.rules.model.forces import Soldier
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import Army, Draft, Force, Terms
from referee.rules.variants.campaign.battle_result import at_stake
from referee.rules.variants.common.random_reinforcements import RandomReinforcements

SPRINGFIELD = "american/bolt-action rifle"
VETERAN = 5  # survivals
FEW = 5  # men; with no more than this, the usual thing to withhold is a vehicle or gun


@dataclass
class Fielding:
    book: RosterEditor
    battle: Battle
    attacker: int | None
    game: Terms  # as listed
    lots: Sequence[int] = ()

    def __post_init__(self) -> None:
        self.seat, self.terms = self.book.seat, self.book.terms
        self.whose = self.terms, self.battle, self.seat, self.attacker
        self.apart = setting.apart(*self.whose)
        self.men = fresh_men(self.terms, self.seat) if self.apart else self.book.roster.men
        letters = {code.strip().lower() for code in self.battle.letters}
        self.no_replacements = bool(letters & {"r", f"r{setting.role_of(self.seat, self.attacker)[:1]}"})

    @property
    def army(self) -> Army:
        return self.game.armies[self.seat]

    def posts(self) -> Posts:
        """A force that is still to be bought has both, and no card for either."""
        if setting.buys(*self.whose):
            return Posts(0, 0)
        return listed_posts([self.men[number] for number in self.army.men if number in self.men])

    def field(self, wishes: Wishes) -> Terms | None:
        """The battle's terms with this side's army in them, or None if it can field none. Raises Illegal."""
        posts = self._buy(wishes) if setting.buys(*self.whose) else self.posts()
        places = {n: n if n not in self.men or self.men[n].fit else None for n in self.army.men}
        muster = Muster(self.book, self.men, wishes, places, self.lots, self.no_replacements)
        if self.terms.historical:
            muster.spare_points = lambda: self.book.roster.points - sum(self._stakes(muster).values())
        muster.appoint(posts)
        muster.fill()
        self._withhold(muster)
        muster.arm_leader()
        return self._formed(self._army(muster), wishes)

    def _buy(self, wishes: Wishes) -> Posts:
        year, cards = self.terms.plan.year, self.terms.cards[self.seat]
        changes, listed = setting.changes(*self.whose), setting.budget(self.game.scenario, self.seat)
        budget = self.book.roster.points if self.terms.pooled else listed
        depot = Depot(
            "43.2", self.game, self.seat, budget, f"{year}b" if year else "",
            usual=min(budget, sum(each.allowance for each in changes) or listed),
            bars=tuple(each for change in changes for each in change.bars),
            no_premium=any(each.no_premium for each in changes),
            men=self.men, machines={number: card for number, card in cards.items() if card.machine},
            replaces=not self.no_replacements, partisans=setting.partisans(*self.whose),
            means=self.book.roster.points if self.terms.historical else None,
        )  # fmt: skip
        self.game = buy(depot, wishes)
        if year and self.book.corrected(ANY_SUBSTITUTE):
            self.game = _dated(self.game, year)
        bought = [self.men[number] for number in self.army.men if number in self.men]
        for man in bought:
            if man.gone:
                self.book.replace(man)
        posts = listed_posts([man for man in bought if man.leads])
        return Posts(posts.sl or 0, None if depot.partisans else posts.asl or 0)

    def _card(self, muster: Muster, number: int) -> Soldier:
        card = muster.card(self.men[number]) if number in self.men else self.army.men[number]
        early = "japanese" in self.terms.nations and any(each.weapon == SPRINGFIELD for each in self.army.men.values())
        if early and card.weapon == "american/semi-automatic rifle":  # 46.5, by the force as listed or bought
            return card.model_copy(update={"weapon": SPRINGFIELD})
        return card

    def _stakes(self, muster: Muster) -> dict[int, int]:
        """What the loss of each card that starts the battle would cost, by its place."""
        later = [number for party in self.army.force.later for number in party.men]
        cards = {place: self._card(muster, n) for place, n in muster.places.items() if n and place not in later}
        return {place: at_stake(self.terms.data, card.machine, card.weapon) for place, card in cards.items()}

    def _withhold(self, muster: Muster) -> None:
        points, again = self.book.roster.points, False
        while self.terms.historical and (staked := sum((stakes := self._stakes(muster)).values())) > points:
            cards = {place: self._card(muster, muster.places[place] or 0) for place in stakes}
            few = sum(not card.machine for card in cards.values()) <= FEW
            worth = {p: (bool(c.machine) != few, bool(c.leads), c.points, c.morale) for p, c in cards.items()}
            choices = {
                f"withhold {place if cards[place].machine else cards[place].name}": place
                for place in sorted(cards, key=worth.__getitem__)
            }
            about = (
                f"Your force could lose {staked} campaign points, and you have {points}. Withhold cards until it fits."
            )
            place = muster.wishes.pick(about, "Historical points", choices, again)
            muster.places[place], again = None, True
            self.book.note("Historical points", f"{cards[place].name} is withheld")

    def _army(self, muster: Muster) -> Army:
        def present(draft: Draft) -> tuple[int, ...]:
            return tuple(number for place in draft.men if (number := muster.places[place]))

        listed = self.army.force
        parties = [party.model_copy(update={"men": present(party)}) for party in listed.later]
        # One man alone is no group (35.1).
        later = tuple(party for party in parties if len(party.men) > 1 or not set(party.men) <= set(self.men))
        start = (*present(listed), *[NAMESAKE] * bool(muster.places.get(NAMESAKE)))
        force = Force(men=start, gear=listed.gear, points=listed.points, later=later, specials=listed.specials)
        cards = {number: self._card(muster, number) for draft in (force, *later) for number in draft.men}
        records = [self.men[number] for number in cards if number in self.men]
        specials = [setting.clause("roster", green=[man.number for man in records if man.green])]
        if self.terms.historical:
            specials.append(setting.clause("within means", points=self.book.roster.points))
        changed = {"force": force, "men": cards, "troops": self._troops(records)}
        return self.army.model_copy(update=changed | {"specials": (*specials, *self.army.specials)})

    def _troops(self, men: list[RosterLine]) -> str:
        """In a historical campaign, a scenario's own elite must be veterans, and its second line must not be."""
        troops = self.army.troops
        given = setting.named_troops(*self.whose) or troops != self.game.scenario.sides[self.seat].troops
        if not self.terms.historical or given or self.apart or troops not in ("elite", "second line"):
            return troops
        veterans = sum(man.survivals >= VETERAN and (man.kia == KIA or troops != "elite") for man in men)
        holds = 2 * veterans > len(men) if troops == "elite" else 2 * veterans < len(men)
        what = f"{veterans} of {len(men)} men are veterans, so the squad is {troops if holds else 'line'}"
        self.book.note("Historical troops", what)
        return troops if holds else "line"

    def _formed(self, army: Army, wishes: Wishes) -> Terms | None:
        """Secondary weapons that nobody is left to carry stay behind."""
        for kept in range(max(len(draft.gear) for draft in (army.force, *army.force.later)), -1, -1):
            later = tuple(party.model_copy(update={"gear": party.gear[:kept]}) for party in army.force.later)
            force = army.force.model_copy(update={"gear": army.force.gear[:kept], "later": later})
            armies = list(self.game.armies)
            armies[self.seat] = army.model_copy(update={"force": force})
            game = self.game.model_copy(update={"armies": tuple(armies)})
            try:
                check_force(game, self.seat)
                return game
            except Illegal:
                if not kept and wishes.given:
                    raise
        return None


def _dated(game: Terms, year: int) -> Terms:
    """The year that limits what is bought limits random reinforcements too (48.32)."""
    sides = []
    for part in game.scenario.sides:
        specials = tuple(
            each.model_copy(update={"year": year}) if each.name == RandomReinforcements.name else each
            for each in part.specials
        )
        sides.append(part.model_copy(update={"specials": specials}))
    return game.model_copy(update={"scenario": game.scenario.model_copy(update={"sides": tuple(sides)})})
