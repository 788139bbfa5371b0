"""Taking a battle's force from the roster (42.1, 42.2, 42.41).

Each card that the scenario lists is a place. A listed man who is fit takes his own. Leaders are appointed next, and one
who comes from outside the list takes a missing leader's place. The other places are filled by like-armed men for as
long as there are any, and only then by differently armed men or replacements.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from referee.campaign.choices import Wishes
from referee.campaign.leaders import LEADERS_ARMS, Posts, could_assist, could_lead, holder
from referee.campaign.roster import COMMISSAR, NAMESAKE, RosterEditor, RosterLine
from referee.campaign.terms import OTHER_GUNNER, PAID_RIFLES
from referee.rules.model.forces import Soldier
from referee.rules.shipped import WEAPONS

SMALL_ARMS = ("rifle", "machine pistol")
Fill = Callable[[], None]


@dataclass
class Muster:
    book: RosterEditor
    men: dict[int, RosterLine]  # the roster's, or those of a squad apart
    wishes: Wishes
    places: dict[int, int | None]  # a listed card, and who takes its place
    lots: Sequence[int] = ()  # if substitutes come by lot, the order in which they do
    no_replacements: bool = False  # special rule R
    spare_points: Callable[[], int] | None = None  # beyond what the force could lose, where that limits it
    sl: RosterLine | None = None
    asl: RosterLine | None = None
    weapons: dict[int, str] = field(default_factory=dict)  # in place of a man's own

    @property
    def force(self) -> list[RosterLine]:
        return [self.men[number] for number in self.places.values() if number in self.men]

    @property
    def empty(self) -> list[RosterLine]:
        return [self.men[listed] for listed, number in self.places.items() if number is None]

    def card(self, man: RosterLine) -> Soldier:
        card = man.soldier("SL" if man is self.sl else "ASL" if man is self.asl else "")
        return card.model_copy(update={"weapon": self.weapons.get(man.number, card.weapon)})

    def _drawn(self, men: list[RosterLine]) -> list[RosterLine]:
        """Those among whom he may choose. No lot falls on a remnant, who need never be used."""
        regulars = [man for man in men if not man.remnant]
        if not self.lots or not regulars:
            return men
        return [min(regulars, key=lambda man: self.lots.index(man.number)), *(man for man in men if man.remnant)]

    def _put(self, listed: RosterLine, man: RosterLine, rule: str) -> None:
        self.places[listed.number] = man.number
        if man is not listed:
            rule = "Short Campaign 4.4" if self.lots and rule == "42.1" else rule
            self.book.note(rule, f"{man.name} stands in for {listed.name}")

    # ---- Leaders ----

    def appoint(self, posts: Posts) -> None:
        self._add_namesake()
        self.sl = holder(self.men, posts.sl)
        if posts.sl is not None and not self.sl:
            able = self._within_reach(could_lead(self.men.values(), self.book.terms.historical))
            armed = [man for man in able if man.arm in LEADERS_ARMS]
            if choices := {f"SL {man.name}": man for man in (self._drawn(armed or able) if self.lots else able)}:
                self.sl = self._post(self.wishes.pick("Who is your SL?", "42.2", choices), "SL")
        self.asl = listed if (listed := holder(self.men, posts.asl)) is not self.sl else None
        if posts.asl is not None and not self.asl:
            able = self._drawn(self._within_reach(could_assist(self.men.values(), self.sl)))
            guns = [each.arm for each in self.empty if each.card.leads and each.arm not in LEADERS_ARMS]
            able.sort(key=lambda man: man.arm not in guns)  # or the squad would lose its machine gun
            men: dict[str, RosterLine | None] = {f"ASL {man.name}": man for man in able if self._usual(man)}
            men |= {"no ASL": None} | {f"ASL {man.name}": man for man in able}
            if man := self.wishes.pick("Who is your ASL? You need not have one.", "42.2", men):
                self.asl = self._post(man, "ASL")
        if self.sl and self.asl and self.asl.outranks(self.sl):  # 42.2
            self.sl, self.asl = self.asl, self.sl
            self.book.note("42.2", f"{self.sl.name} outranks {self.asl.name}, so they change posts")
        for post, leader in ("SL", self.sl), ("ASL", self.asl):
            if leader:
                self.wishes.grant(f"{post} {leader.name}")

    def _usual(self, man: RosterLine) -> bool:
        """A man with a heavy weapon that the scenario does not list is not sent unless he is asked for."""
        wanted = [each.arm for each in self.empty if each.card.leads]
        return man in self.force or man.arm in (*LEADERS_ARMS, *wanted)

    def _within_reach(self, able: list[RosterLine]) -> list[RosterLine]:
        return [man for man in able if man in self.force or any(each.card.leads for each in self.empty)]

    def _post(self, man: RosterLine, post: str) -> RosterLine:
        if man not in self.force:
            self.places[min((each for each in self.empty if each.card.leads), key=_rank_of_post).number] = man.number
        self.book.note("Short Campaign 4.4" if self.lots else "42.2", f"{man.name} is the {post}")
        return man

    def arm_leader(self) -> None:
        """An SL with a heavier weapon swaps it with another man's."""
        leader = self.sl
        if not leader or leader.arm in LEADERS_ARMS or leader not in self.force:
            return
        able = [man for man in self.force if man.arm in LEADERS_ARMS and not self.card(man).leads]
        if choices := {f"swap with {man.name}": man for man in sorted(able, key=lambda man: -man.morale)}:
            about = f"As SL, {leader.name} must swap his {WEAPONS[leader.card.weapon].name} for another man's weapon."
            man = self.wishes.pick(about, "42.2", choices)
            self.weapons |= {leader.number: man.card.weapon, man.number: leader.card.weapon}
            self.book.note("42.2", f"{leader.name} and {man.name} swap weapons")

    # ---- The other places ----

    def _spare(self, *arms: str) -> list[RosterLine]:
        """A spare leader does not serve in the ranks (42.1)."""
        taken = self.places.values()
        men = [man for man in self.men.values() if man.fit and not man.leads and man.number not in taken]
        return sorted((man for man in men if man.arm in arms), key=lambda man: -man.morale - man.panic)

    def _like(self, listed: RosterLine) -> list[RosterLine]:
        both = self.book.terms.short and listed.arm.endswith("bazooka")  # Short Campaign 4.1
        return self._spare(*(("bazooka", "later bazooka") if both else (listed.arm,)))

    def _uses(self, listed: RosterLine, men: list[RosterLine], rule: str = "42.1") -> dict[str, Fill]:
        return {f"use {man.name} for {listed.name}": partial(self._use, listed, man, rule) for man in men}

    def _use(self, listed: RosterLine, man: RosterLine, rule: str) -> None:
        if man.arm != listed.arm and man.arm.endswith("bazooka"):
            self.weapons[man.number], rule = listed.card.weapon, "Short Campaign 4.1"
        self._put(listed, man, "Ardennes 4" if man.remnant else rule)
        if rule == "Ardennes 7" and PAID_RIFLES in self.book.terms.options:
            self.book.score(f"{man.name}'s assault rifle", -1, rule)

    def _commissar(self, listed: RosterLine) -> dict[str, Fill]:
        idle = [man for man in self.men.values() if man.rank == COMMISSAR and man.fit and man not in self.force]
        return self._uses(listed, idle, "Short Campaign 4.3") if self.book.terms.short else {}

    def _about(self, listed: RosterLine) -> str:
        return f"{listed.name} ({WEAPONS[listed.card.weapon].name}) is {listed.gone or 'wounded'}."

    def fill(self) -> None:
        if (namesake := self.men.get(NAMESAKE)) and not namesake.fit:
            self._replace_namesake(namesake)
        for listed in sorted(self.empty, key=self._turn):
            like = self._like(listed)
            if not all(man.remnant for man in like):
                choices = self._uses(listed, self._drawn(sorted(like, key=lambda man: man.remnant)))
                choices |= self._commissar(listed) if listed.arm == "machine pistol" else {}
                self.wishes.pick(f"{self._about(listed)} A like-armed man must take his place.", "42.1", choices)()
        for listed in self.empty:
            if self.places[listed.number] is None:
                self._last_resort(listed)

    def _turn(self, listed: RosterLine) -> int:
        """Like-armed men go first where he has put them, and last where he wants something else."""
        if any(map(self.wishes.has, self._uses(listed, self._like(listed)))):
            return 0
        return 3 if self.wishes.names(listed.number) else 2 if listed.card.leads else 1

    def _add_namesake(self) -> None:
        """He is an extra man, whatever post he holds (42.9)."""
        if NAMESAKE in self.men and self.men[NAMESAKE].fit:
            self.places[NAMESAKE] = NAMESAKE

    def _replace_namesake(self, man: RosterLine) -> None:
        choices = {f"without {man.name}": False} if man.out_for else {}
        barred = self.no_replacements or (self.spare_points and not self.book.roster.points)
        choices |= {} if barred else {f"replace {man.name}": True}
        if not choices:
            return
        if self.wishes.pick(self._about(man), "42.9", choices):
            self.book.replace(man, "42.9")
            self._add_namesake()

    def _last_resort(self, listed: RosterLine) -> None:
        terms, choices = self.book.terms, self._uses(listed, self._like(listed))  # only remnants are left
        price = ""
        if listed.arm in SMALL_ARMS:
            others = self._uses(listed, self._drawn(self._spare(*SMALL_ARMS))) | self._commissar(listed)
            spare = self._drawn(self._spare("assault rifle")) if terms.plan.assault_rifles else []
            rifles, paid = self._uses(listed, spare, "Ardennes 7"), PAID_RIFLES in terms.options
            choices |= others | rifles if paid else rifles | others
            if paid and spare:
                price = f" An assault rifle costs 1 point a battle: {', '.join(man.name for man in spare)}."
        elif self.no_replacements:
            choices |= self._uses(listed, self._drawn(self._spare(*SMALL_ARMS)), "Historical R")
        without = {f"without {listed.name}": partial(self._without, listed)}
        replacements = self._replacements(listed)
        cost = self.book.replacement_cost()
        if self.spare_points and self.spare_points() <= cost:
            choices = without | choices | (replacements if self.book.roster.points > cost else {})
        else:
            choices |= replacements | (without if listed.card.leads or not listed.gone or not replacements else {})
        price += f" A replacement is green, and costs {cost} point{'s' * (cost != 1)}." * bool(replacements)
        self.wishes.pick(f"{self._about(listed)} No like-armed man is left.{price}", "42.41", choices)()

    def _without(self, listed: RosterLine) -> None:
        rule = "Historical R" if self.no_replacements else "42.41"
        self.book.note(rule, f"{listed.name}'s place stays empty")

    def _replacements(self, listed: RosterLine) -> dict[str, Fill]:
        """A leader's card is never replaced, but for the Russian gunner of the Short Campaign."""
        if self.no_replacements:
            return {}
        if not listed.card.leads:
            return {f"replace {listed.name}": partial(self._replace, listed, listed, "42.41")}
        if not (self.book.terms.short and listed.arm == "lmg"):
            return {}
        others = [man for man in self.men.values() if man.arm == "lmg" and man.gone and not man.card.leads]
        men = [listed] * bool(listed.gone) + (others if OTHER_GUNNER in self.book.terms.options else [])
        return {f"replace {man.name}": partial(self._replace, listed, man, "Short Campaign 4.2") for man in men}

    def _replace(self, listed: RosterLine, man: RosterLine, rule: str) -> None:
        self.book.replace(man, rule)
        self._put(listed, man, rule)


def _rank_of_post(man: RosterLine) -> int:
    return ("SL", "ASL", "commissar").index(man.card.leads)
