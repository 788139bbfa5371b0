"""After a battle: the points (42.8), and what it did to each man (42.4 to 42.46)."""

from collections.abc import Collection

from referee.campaign.choices import Wishes
from referee.campaign.roster import COMMISSAR, FIRST_REMNANT, RANKS, RosterEditor, RosterLine, fresh_men, named_apart
from referee.rules.data.derived import parent_of
from referee.rules.variants.campaign.battle_result import Came, Debrief, Squad

WIN, PROMOTED_OUT = 12, 4  # campaign points
FOR_WINNING, FOR_LASTING, PRICE = 1, 2, 5  # elan
WOUND, SEASONED, SLASHES, BEST = 3, 5, 10, 7
SHORT = 8  # battles, at most, for the quick promotions of the Short Campaign
LOST = ("killed", "captured")


def _both_rounds(first: Squad, second: Squad) -> Squad:
    cards = {card.number: card.model_copy(update={"unpinned": False}) for card in first.cards}
    for card in second.cards:
        if before := cards.get(card.number):
            fate = card.fate or ("routed" if before.fate == "routed" else "")
            card = card.model_copy(
                update={"fate": fate, "wounded": before.wounded or card.wounded, "elan": before.elan + card.elan}
            )
        cards[card.number] = card
    return second.model_copy(update={"cards": tuple(cards.values()), "crew": first.crew + second.crew})


def squads(debrief: Debrief, seat: int) -> list[Squad]:
    """The last is the roster's own. A first line of defence was another squad."""
    last = debrief.squads[seat]
    if not debrief.first_round:
        return [last]
    first = debrief.first_round[seat]
    return [_both_rounds(first, last)] if debrief.went_on == seat else [first, last]


def frostbitten(debrief: Debrief) -> Debrief:
    """With every wounded man who was not captured counted as killed (Attu 5)."""

    def squad(each: Squad) -> Squad:
        dead = [card.wounded and card.fate != "captured" for card in each.cards]
        cards = [
            c.model_copy(update={"fate": "killed"}) if dies else c for c, dies in zip(each.cards, dead, strict=True)
        ]
        return each.model_copy(update={"cards": tuple(cards)})

    changed = {"squads": tuple(map(squad, debrief.squads)), "first_round": tuple(map(squad, debrief.first_round))}
    return debrief.model_copy(update=changed)


def score(book: RosterEditor, debrief: Debrief) -> None:
    if book.seat in debrief.winners:
        book.score("the battle won", WIN, "42.8")
    for seat, what, amount, rule in debrief.awards:
        book.score(what, amount * (seat == book.seat), rule)
    for squad in squads(debrief, book.seat):
        men = [card for card in squad.cards if not card.cost]
        killed, taken = ([card.name for card in men if card.fate == fate] for fate in LOST)
        book.score(f"{len(killed)} killed: {', '.join(killed)}", -len(killed), "42.8")
        book.score(
            f"{len(taken)} captured: {', '.join(taken)}", -len(taken) * book.terms.historical, "Historical prisoners"
        )
        book.score(f"{squad.crew} killed in crews", -squad.crew, "42.8")
        for card in squad.cards:
            book.score(f"the {card.name} lost", -card.cost * bool(card.fate), "42.8")
    floor(book)


def floor(book: RosterEditor) -> None:
    if book.terms.historical and book.roster.points < 0:
        book.score("a total never falls below 0", -book.roster.points, "Historical points")


def heal(book: RosterEditor) -> None:
    """One more battle has gone by."""
    for man in book.roster.men.values():
        if man.out_for:
            book.change(man, "mending" if man.out_for > 1 else "fit again", "42.4", out_for=man.out_for - 1)


def fought(book: RosterEditor, debrief: Debrief, fielded: Collection[int]) -> list[tuple[RosterLine, Came]]:
    """Random reinforcements are no men of the roster, whatever their cards."""
    cards, men = squads(debrief, book.seat)[-1].cards, book.roster.men
    return [(men[card.number], card) for card in cards if card.number in men and card.number in fielded]


def enter(book: RosterEditor, man: RosterLine, came: Came, won: bool) -> None:
    """All that follows with no choice."""
    if came.fate in LOST:
        book.change(man, came.fate, "42.4", gone=came.fate)
        return
    if came.wounded:
        book.change(man, "wounded", "42.4", out_for=WOUND)
    book.change(man, "survived", "42.45", survivals=man.survivals + 1)
    if book.terms.short and len(book.terms.plan.battles) <= SHORT:
        book.change(man, "survived", "Short Campaign 1", promotions=man.promotions + 1)
    if came.fate == "routed":
        book.change(man, "routed", "42.42", elan=0)
        return
    earned = [(what, amount) for what, amount, _ in came.elan] + [("the win", FOR_WINNING)] * won
    earned += [("wounded", FOR_LASTING)] * came.wounded + [("unpinned", FOR_LASTING)] * came.unpinned
    _earn(book, man, sum(amount for _, amount in earned), ", ".join(f"{what} +{n}" for what, n in earned), "42.43")


def _earn(book: RosterEditor, man: RosterLine, elan: int, what: str, rule: str) -> None:
    if man.morale < BEST or man.panic < BEST:  # the rulebook's answer on 42.42
        book.change(man, what, rule, elan=man.elan + elan)


def _steps(book: RosterEditor, man: RosterLine, way: int) -> dict[str, dict[str, int]]:
    """The figures that may go up or down by one, the usual first. An Italian's Panic may be one under his Morale."""
    slack = int(parent_of(book.roster.nation) == "italian")  # 50.41
    steps = {"morale": (man.morale + way, man.panic), "panic": (man.morale, man.panic + way)}
    order = ("morale", "panic") if way > 0 else ("panic", "morale")
    legal = [name for name in order if min(steps[name]) >= 0 and max(steps[name]) <= BEST]
    return {name: {name: getattr(man, name) + way} for name in legal if steps[name][1] >= steps[name][0] - slack}


def _shake(book: RosterEditor, man: RosterLine, wishes: Wishes | None) -> None:
    choices = {f"lower {man.name} {name}": step for name, step in _steps(book, man, -1).items()}
    about = f"{man.name} (Morale {man.morale}, Panic {man.panic}) routed, and one figure falls."
    step = wishes.pick(about, "42.42", choices) if wishes else next(iter(choices.values()))
    book.change(man, "routed", "42.42", **step)
    if not man.morale and not man.panic:
        book.change(man, "his nerve is gone, and he counts as killed", "42.42", gone="killed")
        book.score(f"{man.name} counts as killed", -1, "42.8")


def _improve(book: RosterEditor, man: RosterLine, wishes: Wishes) -> None:
    choices = {f"improve {man.name} {name}": step for name, step in _steps(book, man, 1).items()}
    about = f"{man.name} (Morale {man.morale}, Panic {man.panic}) has {man.elan} elan, and may trade {PRICE}."
    if choices and (step := wishes.pick(about, "42.44", choices | {f"save {man.name}": {}})):
        book.change(man, "traded elan", "42.44", **step, elan=man.elan - PRICE, promotions=man.promotions + 1)
    if man.morale == man.panic == BEST:
        book.change(man, "he can improve no more", "42.44", elan=0)


def _next_rank(man: RosterLine, nation: str) -> str | None:
    ladder = [rank for rank in RANKS if rank != ("PFC" if parent_of(nation) == "russian" else "JR SGT")]
    return None if man.rank in (COMMISSAR, ladder[-1]) else ladder[ladder.index(man.rank) + 1]  # 42.46


def _season(book: RosterEditor, man: RosterLine) -> bool:
    """Whether he is promoted."""
    if man.green and man.survivals >= SEASONED:
        book.change(man, "green no more", "42.45", green=False, survivals=0)
    rank = _next_rank(man, book.roster.nation) if man.survivals + man.promotions >= SLASHES else None
    if rank:
        book.change(man, "promoted", "42.46", rank=rank, survivals=0, promotions=0)
    return bool(rank)


def _outgrown(book: RosterEditor, man: RosterLine) -> bool:
    leaders = [each for each in book.roster.men.values() if each.leads == "SL" and not each.gone]
    return any(map(man.outranks, leaders)) if man.leads == "ASL" else not man.leads and man.rank == "SGT"


def review(book: RosterEditor, men: list[tuple[RosterLine, Came]], wishes: Wishes) -> None:
    for man, came in men:
        if came.fate == "routed":
            _shake(book, man, wishes)
        elif not man.gone and man.elan >= PRICE:
            _improve(book, man, wishes)
    survivors = [man for man, _ in men if not man.gone]
    promoted = [man for man in survivors if _season(book, man)]
    leaving = [man for man in promoted if book.terms.historical and _outgrown(book, man)]
    for man in leaving:
        book.score(f"{man.name} promoted out of the squad", PROMOTED_OUT, "Historical promotion")
        book.renew(man, "promoted out, and replaced", "Historical promotion", green=not man.leads)
        for other in (each for each in survivors if each not in leaving):
            _earn(book, other, 1, f"{man.name}'s promotion +1", "Historical promotion")
    floor(book)


def remnants(book: RosterEditor, debrief: Debrief, wishes: Wishes) -> None:
    """The best men of a squad apart that broke, but did not surrender, may join the roster."""
    printed, men = fresh_men(book.terms, book.seat), book.roster.men
    scattered = [squad for squad in squads(debrief, book.seat) if squad.broken and not squad.surrendered]
    left = {c.number: c for squad in scattered for c in squad.cards if c.fate not in LOST and c.number in printed}
    again = False
    while left and (room := book.terms.plan.remnants - sum(man.remnant for man in men.values())):
        best = sorted(left, key=lambda n: (bool(left[n].fate) or left[n].wounded, -printed[n].morale))
        choices: dict[str, int | None] = {f"keep {printed[number].name}": number for number in best}
        # Once he has named any man, the referee adds none.
        usual = choices | {"keep nobody": None} if not wishes.given or not again else {"keep nobody": None} | choices
        number = wishes.pick(f"Up to {room} men of the broken squad may join your roster.", "Ardennes 4", usual, again)
        if number is None:
            return
        place, came, again = FIRST_REMNANT + book.terms.plan.remnants - room, left.pop(number), True
        book.enrol(man := RosterLine.of(place, named_apart(printed[number].card, men)), "a remnant", "Ardennes 4")
        enter(book, man, came, book.seat in debrief.winners)
        if came.fate == "routed":
            _shake(book, man, None)
