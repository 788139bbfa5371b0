"""The defender's groups, by the draw (Nagel 49.22 to 49.28)."""

from dataclasses import replace

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Order, Question, allows, options
from referee.rules.model.state import Game, Man, Side
from referee.rules.movement.man_transfer import MOST, automatic
from referee.rules.movement.ranges import CLOSEST
from referee.rules.sequence.lineup import LineUp
from referee.rules.sequence.setup import Deploy
from referee.rules.variants.common.pillbox import Pillbox
from referee.rules.variants.nagel.events import NagelGroupsEvent, NagelMovedEvent, NagelPartedEvent, NagelSetUpEvent
from referee.rules.variants.nagel.tie_breaks import best_by_rank, crew_served, pick_by_draw

Squad = list[list[Man]]
NATIONS = {"german": -1, "british": -1, "russian": 1, "italian": 1}  # Nagel 49.22
GROUPS = (2, 2, 3, 3, 3, 4, 4)  # by Random Number
TRIES = 5


def deployment(game: Game, asked: Question) -> Order:
    """A line-up that the rulebook or the scenario forbids is drawn again."""
    for _ in range(TRIES):
        order = _drawn(game, asked.side)
        if allows(game, asked, order):
            break
        game.tell(NagelSetUpEvent("Nagel 49.24", what="again"))
    else:
        game.tell(NagelSetUpEvent("Nagel 49.24", what="suggested"))
        order = next(each for each in options(game, asked, (Deploy,)) if isinstance(each, Deploy))
    deck.gather(game, "Nagel 49.31")
    return order


def _drawn(game: Game, side: Side) -> Deploy:
    has_pillbox = any(special.seat == side.seat for special in game.specials.of(Pillbox))
    count = group_count(game, side, has_pillbox)
    men, tanks = [man for man in side.muster.men if not man.afv], [[man] for man in side.muster.men if man.afv]
    pillbox = garrison(game, men) if has_pillbox else []
    others = len(tanks) + has_pillbox
    groups = deal_out(game, [man for man in men if man not in pillbox], max(count - others, 1))
    correct_groups(game, groups, others)
    groups = lettered(game, groups + tanks, pillbox)
    lines = [in_line(each) for each in groups]
    carriers = {man: men for men in groups if men is not pillbox for man in men}
    return Deploy(tuple(issue(game, side, carriers, lines)))


def group_count(game: Game, side: Side, has_pillbox: bool) -> int:
    card, change = deck.turn_up(game), NATIONS.get(side.nation, 0) - 2 * has_pillbox
    count = GROUPS[min(max(card.rnc + change, 0), 6)]
    game.tell(NagelGroupsEvent("Nagel 49.22", drawn=card, change=change, count=count))
    return count


def garrison(game: Game, men: list[Man]) -> list[Man]:
    rule = "Nagel 49.23"
    inside = [man for man in men if man.leads == "SL"]
    if gunners := [man for man in men if automatic(man.weapon)]:
        gunner = best_by_rank(
            game, rule, "the Pillbox's gunner", gunners, lambda m: m.weapon and m.weapon.spec.firepower[CLOSEST]
        )
        inside += [gunner] * (gunner not in inside)
    fit = [man for man in men if man not in (*inside, *gunners) and not man.machine and not crew_served(man)]  # 23.3
    if fit:
        inside.append(best_by_rank(game, rule, "the Pillbox's weakest man", fit, lambda man: -man.morale))
    return inside


def deal_out(game: Game, men: list[Man], count: int) -> Squad:
    groups: Squad = [[] for _ in range(count)]
    for man in men:
        pick_by_draw(game, "Nagel 49.24", f"{man.name}'s group", groups).append(man)
    return [each for each in groups if each]  # Nagel 49.25


def correct_groups(game: Game, groups: Squad, others: int = 0) -> None:
    """`others` counts his groups that these men cannot join: the Pillbox, and vehicles."""
    if len(groups) == 1 and not others:
        _split(game, groups)
    for men in list(groups):
        while len(men) > game.value(Value.LARGEST_GROUP, MOST, game.active):
            _move(game, "Nagel 49.242", men[-1], groups, _smallest(game, "Nagel 49.242", groups, [men]))
    _pair_up(game, groups)
    _part_leaders(game, groups)
    for men in list(groups):
        for gunner in [man for man in men if automatic(man.weapon)][1:]:
            armed = [each for each in groups if any(automatic(man.weapon) for man in each)]
            _move(game, "46.4", gunner, groups, _smallest(game, "46.4", groups, armed))
    _pair_up(game, groups)
    for men in groups:
        for commissar in [man for man in men if man.leads == "commissar" and len(men) < max(map(len, groups))]:
            _move(game, "15.51", commissar, groups, max(groups, key=len))


def _move(game: Game, rule: str, man: Man, groups: Squad, to: list[Man]) -> None:
    next(men for men in groups if man in men).remove(man)
    to.append(man)
    game.tell(NagelMovedEvent(rule, man=man))


def _smallest(game: Game, rule: str, groups: Squad, but: Squad) -> list[Man]:
    """Of the other groups; a new one if there is none."""
    if rest := [men for men in groups if all(men is not each for each in but)]:
        return best_by_rank(game, rule, "the group that takes him", rest, lambda men: -len(men))
    groups.append([])
    return groups[-1]


def _split(game: Game, groups: Squad) -> None:
    rule, (men,) = "Nagel 49.241", groups
    groups.append([])
    lmg = any(man.leads == "SL" and man.weapon and man.weapon.spec.kind == "lmg" for man in men)
    for leader in [man for man in men if man.leads == ("ASL" if lmg else "SL")]:
        _move(game, rule, leader, groups, groups[1])
    if rest := _rank_and_file(men):
        _move(
            game, rule, best_by_rank(game, rule, "who goes with him", rest, lambda man: man.morale), groups, groups[1]
        )


def _rank_and_file(men: list[Man]) -> list[Man]:
    return [man for man in men if man.leads not in ("SL", "ASL") and not man.machine]


def _pair_up(game: Game, groups: Squad) -> None:
    for men in groups:
        if len(men) == 1:
            _join(game, groups, men)


def _join(game: Game, groups: Squad, lone: list[Man]) -> None:
    rule, largest, arm = "Nagel 49.243", max(map(len, groups)), lone[0].weapon and lone[0].weapon.type
    spare = [man for men in groups if len(men) == largest > 2 for man in _rank_and_file(men)]
    if spare:
        why = f"who joins {lone[0].name}"
        man = best_by_rank(game, rule, why, spare, lambda m: (m.morale, (m.weapon and m.weapon.type) == arm))
        _move(game, rule, man, groups, lone)


def _part_leaders(game: Game, groups: Squad) -> None:
    rule = "Nagel 49.244"
    for men in groups:
        chiefs = {man.leads: man for man in men}
        if "SL" in chiefs and "ASL" in chiefs and len(groups) > 1:
            card = deck.turn_up(game)
            leaving = chiefs["SL" if card.red else "ASL"]
            game.tell(NagelPartedEvent(rule, drawn=card, man=leaving))
            men.remove(leaving)
            pick_by_draw(game, rule, f"{leaving.name}'s group", [each for each in groups if each is not men]).append(
                leaving
            )


def lettered(game: Game, groups: Squad, pillbox: list[Man]) -> Squad:
    """From A."""
    left = list(groups)

    def take(sign: int) -> list[Man]:
        men = best_by_rank(game, "Nagel 49.26", "a letter, among equal groups", left, lambda each: sign * len(each))
        left.remove(men)
        return men

    found = [take(1), pillbox] if pillbox else [take(-1)]
    return found + [take(1) for _ in list(left)]


def in_line(men: list[Man]) -> LineUp:
    """From the left (Nagel 49.27). Any other crew-served weapon is crewed as an automatic one is."""
    gunners = sorted(
        (man for man in men if automatic(man.weapon) or crew_served(man)), key=lambda m: automatic(m.weapon)
    )
    rest = sorted((man for man in men if man not in gunners), key=lambda m: (m.leads in ("SL", "ASL"), -m.morale))
    right: list[Man] = []
    crews = []
    for gunner in reversed(gunners):
        right.insert(0, gunner)
        if crew_served(gunner) and (helper := assistant(rest)):
            rest.remove(helper)
            right.insert(0, helper)
            crews.append((gunner.number, helper.number))
    return LineUp(tuple(man.number for man in (*rest, *right)), tuple(crews))


def assistant(men: list[Man]) -> Man | None:
    fit = [man for man in men if not man.machine]
    return max(fit, key=lambda man: (man.leads == "SL", man.leads == "ASL", man.morale), default=None)


def issue(game: Game, side: Side, groups: dict[Man, list[Man]], lines: list[LineUp]) -> list[LineUp]:
    """`groups` has each man who may carry something, with his group."""
    rule, gear, given = "Nagel 49.28", list(side.muster.gear), dict[int, str]()
    fit = [man for man in groups if not man.machine and man.weapon and man.weapon.spec.light]  # 21.1
    serving = {helper for line in lines for _, helper in line.crews}
    while gear and fit:
        alike = len({each.type for each in gear}) == 1
        weapon = gear[0] if alike else pick_by_draw(game, rule, "the next secondary weapon", gear)
        able = [man for man in fit if man.number not in serving and any(each.leads for each in groups[man])]  # 40.1
        among = (able if weapon.spec.kind == "radio" else []) or fit
        man = best_by_rank(game, rule, f"who carries the {weapon.spec.name}", among, lambda each: each.morale)
        gear.remove(weapon)
        fit.remove(man)
        given[man.number] = weapon.spec.word
    return [replace(line, gear=tuple((n, given[n]) for n in line.men if n in given)) for line in lines]
