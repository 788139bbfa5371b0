"""Preparing to play (3): the forces, their groups, the deal and the first terrain."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import face_name, faces, holding, terrain_kind, unlike
from referee.rules.corrections import newest_version
from referee.rules.men.leaders import enlist, staff_sergeant
from referee.rules.men.values import names
from referee.rules.model.forces import Soldier
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ProposedLineUp
from referee.rules.model.hooks import Special, run, run_stage
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Decline, Illegal, Order, Procedure, Question, allows, any_group
from referee.rules.model.state import REAR, Game, Group, Hull, Laid, Man, Side, Spot, Waiting
from referee.rules.model.terms import Army, Draft, Terms
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.man_transfer import automatic, may_escort, most_men
from referee.rules.movement.terrain_cards import accept
from referee.rules.sequence.events import DealtEvent, DeployedEvent, PlacedEvent
from referee.rules.sequence.lineup import LineUp, check_line_ups, check_teams, form, outfit
from referee.rules.vehicles.damage import barred
from referee.stored import key

AXIS = ("german", "japanese", "italian", "french")
FRONT = "ABCD"
WIDEST_FRONT = "ZABCDE"


@dataclass(slots=True)
class FirstTurn(RuleState):
    seat: Annotated[int | None, key("moves first")] = None  # if the scenario does not say who has it
    order: Annotated[tuple[int, ...], key("order of play")] = ()  # of all the seats, if that was drawn


@dataclass(slots=True)
class DrawnYear(RuleState):
    year: Annotated[str, key("year")] = ""  # of a designed game, such as "1943b" (43.2)


def new_game(terms: Terms, version: int = 0) -> Game:
    """Under the newest version of the rules, unless another is given."""
    order = _order_of_play(terms)
    game = Game(terms, [], order, order[0], phase="design" if terms.design else "deploy")
    game.version = version or newest_version()
    game.deck.to_remove = {str(kind): count for kind, count in terms.scenario.remove.items()}  # 16.1
    game.sides = [new_side(game, seat) for seat in range(len(terms.armies))]
    return game


def new_side(game: Game, seat: int) -> Side:
    scenario, army = game.terms.scenario, game.terms.armies[seat]
    enemies = tuple(other.nation for other in game.terms.armies if other is not army)
    side = Side(seat, army.nation, army.troops, enemies, _muster(game, seat, army, army.force))  # 3.1
    game.give_doctrine(side)
    for later in army.force.later:
        side.reserves.append(_muster(game, seat, army, later))
        side.reserves[-1].after = later.after
    side.cower = [*scenario.cower, *scenario.sides[seat].cower]
    for man in waiting_men(side):
        man.panic += 0 if man.machine else side.doctrine.panic[0]  # 50.42
    return side


def waiting_men(side: Side) -> list[Man]:
    return [man for waiting in (side.muster, *side.reserves) for man in waiting.men]


def _order_of_play(terms: Terms) -> list[int]:
    scenario, seats = terms.scenario, range(len(terms.armies))
    if scenario.first != "axis":
        return sorted(seats, key=lambda seat: scenario.sides[seat].role != scenario.first)

    def precedence(seat: int) -> tuple[bool, int, int]:  # 4.1
        army = terms.armies[seat]
        return army.nation != "german", army.force.points, (*AXIS, army.nation).index(army.nation)

    return sorted(seats, key=precedence)


def _muster(game: Game, seat: int, army: Army, draft: Draft) -> Waiting:
    surnames = Counter(soldier.name for soldier in army.men.values())
    men = []
    for number in draft.men:
        card = army.men[number]
        name = card.name if surnames[card.name] == 1 else f"{card.rank} {card.name}"
        men.append(recruit(game, seat, number, card, name))
    return Waiting(men, [game.new_weapon(f"any/{item}", seat) for item in draft.gear])


def recruit(game: Game, seat: int, number: int, card: Soldier, name: str) -> Man:
    main, mg, turret = (game.new_weapon(key, seat) if key else None for key in (card.weapon, card.mg, card.turret))
    man = Man(number, card.rank, name, card.morale, card.panic, card.rout, card.leads, main, mg, turret=turret)
    if card.machine:
        worth = 6 if card.machine.towed else 10 + ((main and main.spec.boxed) or 0)  # 16.4
        man.machine, man.hull = card.machine, Hull(len(man.weapons()), bool(main and main.spec.flame), worth)
    return man


@dataclass(frozen=True)
class Deploy(Order, key="Deploy"):
    groups: Annotated[tuple[LineUp, ...], key("groups")]  # from the first letter, with no gaps
    rear: Annotated[tuple[LineUp, ...], key("rear")] = ()  # from P, for a side that surrounds the enemy
    first: Annotated[str, key("first")] = "A"
    untimely = ("3.2", "groups are formed once, at the start")

    def lettered(self) -> dict[str, LineUp]:
        front = WIDEST_FRONT[WIDEST_FRONT.find(self.first) :]
        return dict(zip(front, self.groups, strict=False)) | dict(zip(REAR, self.rear, strict=False))

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        fewest, largest = game.value(Value.FEWEST_GROUPS, 2, side.seat), largest_group(game, side)
        letters = frontage(game, side)
        if not fewest <= len(self.groups) <= len(letters):
            raise Illegal("3.2", f"form {' or '.join(map(str, range(fewest, len(letters) + 1)))} groups")
        if self.first != letters[0]:
            raise Illegal("3.2", f"your groups are lettered from {letters[0]}")
        if len(self.rear) not in ((2, 3, 4) if game.value(Value.REAR_CHIT, 0, side.seat) else (0,)):
            raise Illegal("2.4", "only a side that surrounds the enemy has groups behind him, and it needs P and Q")
        lines = self.lettered()
        groups = dict(zip(lines, check_line_ups(game, side.seat, side.muster, list(lines.values())), strict=True))
        for letter, men in groups.items():
            if not (1 if men and men[0].machine else min(len(side.muster.men), 2)) <= len(men) <= largest:  # 34.2
                raise Illegal("3.2", f"group {letter} has {len(men)}, and a group starts with 2 to {largest} men")
            if any(man.leads == "commissar" for man in men) and len(men) < max(map(len, groups.values())):
                raise Illegal("15.51", "the commissar starts in the largest group")
        check_teams(game, side.seat, list(groups.values()))
        laden = [man for man in side.muster.men if any(man.number == n for g in lines.values() for n, _ in g.gear)]
        game.announce(ProposedLineUp(side, groups, laden))

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        """The first that is legal is the line-up that the referee suggests."""
        side = asked.side
        men, tanks = [man for man in side.muster.men if not man.afv], [[man] for man in side.muster.men if man.afv]
        letters = frontage(game, side)
        if len(side.muster.men) == 1 or not men:
            yield cls(outfit(tanks or [men], side.muster), first=letters[0])
            return
        most = min(len(letters) - len(tanks), len(men) // 2)
        fewest = max(2, sum(automatic(man.weapon) for man in men), -(-len(men) // 8))
        for count in range(min(fewest, most), most + 1):
            rooms = [_room(game, side, letter) for letter in letters[:count]]
            cramped = next((i for i, room in enumerate(rooms) if room < max(rooms)), None)
            lines = outfit(_divide(men, rooms) + tanks, side.muster, cramped)
            yield (order := cls(lines, first=letters[0]))
            if not allows(game, asked, order):
                yield replace(order, groups=tuple(replace(line, crews=()) for line in lines))
                yield cls(lines[2:0:-1], lines[3::-3])  # the best two guns on either side of the enemy
        yield from (cls(outfit(groups, side.muster), first=letters[0]) for groups in _varied(game, side, men, tanks))


def _varied(game: Game, side: Side, men: list[Man], tanks: list[list[Man]]) -> Iterator[list[list[Man]]]:
    """Groups that only a rule object allows: men with the first vehicle, or all the machine guns in B."""
    room = largest_group(game, side)
    escort = [man for man in men if may_escort(man) and not man.leads and not automatic(man.weapon)]
    if tanks and (escort := escort[: min(game.value(Value.MEN_WITH_VEHICLE, 0, side.seat), max(len(men) - 4, 0))]):
        yield [*_divide([man for man in men if man not in escort], [room] * 2), tanks[0] + escort, *tanks[1:]]
    guns = [man for man in men if automatic(man.weapon)]
    if guns[1:] and not game.value(Value.GUNS_APART, 1, side.seat):
        first, second = _divide([man for man in men if man not in guns[1:]], [room, room - len(guns[1:])])
        yield [first, second + guns[1:], *tanks]


def frontage(game: Game, side: Side) -> str:
    """The letters at which it may set up."""
    skipped = game.value(Value.LETTERS_SKIPPED, 0, side.seat)
    return WIDEST_FRONT[1 + skipped :][: game.value(Value.MOST_GROUPS, len(FRONT) - skipped, side.seat)]


def largest_group(game: Game, side: Side) -> int:
    return game.value(Value.LARGEST_GROUP, most_men(game, side.seat), side.seat)


def _room(game: Game, side: Side, letter: str) -> int:
    return game.value(Value.SUGGESTED_GROUP_SIZE, largest_group(game, side), side.seat, Group(0, side.seat, letter))


def _divide(men: list[Man], rooms: list[int]) -> list[list[Man]]:
    """A fire base in B around the best gun; the steadiest riflemen in A, to advance."""
    sizes = [2] * len(rooms)
    shares = [3 if index == 1 else 2 for index in range(len(rooms))]
    for _ in range(len(men) - sum(sizes)):
        open_ = [index for index, size in enumerate(sizes) if size < rooms[index]] or [0]
        sizes[min(open_, key=lambda index: sizes[index] / shares[index])] += 1
    groups: list[list[Man]] = [[] for _ in rooms]
    by_size = sorted(range(len(rooms)), key=lambda index: -sizes[index])

    def post(man: Man, *wanted: int) -> None:
        index = next((i for i in (*wanted, *range(len(rooms))) if i < len(rooms) and len(groups[i]) < sizes[i]), 0)
        groups[index].append(man)

    guns = sorted((m for m in men if automatic(m.weapon)), key=lambda m: -m.weapon.spec.firepower[0] if m.weapon else 0)
    for man, index in zip(guns, [1, *(i for i in range(len(rooms)) if i != 1)], strict=False):
        post(man, index)
    rest = [man for man in men if not any(man in group for group in groups)]
    roomy = rooms[1:2] == [max(rooms)]  # B is not a Pillbox
    for man in sorted(rest, key=lambda each: (each.leads != "commissar", not each.leads, -each.morale)):
        post(man, *{"commissar": by_size, "SL": [0], "ASL": [1]}.get(man.leads, [1 if man.gun and roomy else 0]))
    return groups


def deploy(game: Game) -> Procedure:
    """One seat forms its groups; or all do, and nothing is on the table until the last has chosen."""
    if not game.turn and not game.groups():
        yield from run_stage(game, Stage.BEFORE_LINE_UPS)
    chosen: dict[int, Deploy] = {}
    while not chosen or (game.value(Value.HIDDEN_SET_UP, 0, None) and game.active != game.order[0]):
        sent = {"sent": list(chosen)} if chosen else {}
        chosen[game.active] = yield Question("deploy", "3.2", game.sides[game.active], (Deploy,), sent)
        game.active = game.next_seat()
    for seat, order in chosen.items():
        _form_up(game, game.sides[seat], order)
    if game.active == game.order[0]:
        yield from _begin_placing(game)


def _form_up(game: Game, side: Side, order: Deploy) -> None:
    enlist(side, side.muster.men)
    for letter, line in order.lettered().items():
        group = form(game, side, side.muster, letter, line)
        group.chit = game.value(Value.REAR_CHIT, 0, side.seat) if letter in REAR else 0  # 3.4
        side.groups.append(group)
        group.hidden = "men" if game.value(Value.SETS_UP_HIDDEN, 0, side.seat) else ""
        game.tell(DeployedEvent("3.2", group=group, men=[] if group.hidden else names(group.men)))
    side.muster.men = []


def _begin_placing(game: Game) -> Procedure:
    yield from run_stage(game, Stage.AFTER_LINE_UPS)
    if not game.deck.pile:
        deck.shuffle(game)
    yield from run_stage(game, Stage.BEFORE_DEAL)
    _deal(game, top_up=False)
    game.reach(Stage.AFTER_DEAL)
    game.phase = "place"


def _deal(game: Game, top_up: bool) -> None:
    for seat in game.order:
        side = game.sides[seat]
        full = side.doctrine.hand[0] + staff_sergeant(side)
        wanted = full - len(side.hand) if top_up else game.value(Value.FIRST_DEAL, full, seat)
        if count := len(deck.deal(game, side, wanted)):
            game.tell(DealtEvent("3.5", seat=seat, count=count))


@dataclass(frozen=True)
class Place(Order, key="Place"):
    card: Annotated[int, key("card")]
    target: Annotated[Spot, key("target")]
    untimely = ("3.6", "terrain is placed freely only before play begins")

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        holding(side, self.card)
        kind = game.cards[self.card].faces[0].kind
        if kind not in GROUND or not faces(game, side, self.card):
            raise Illegal("3.6", "only terrain may be placed: no Wire, Smoke, Open Ground or Cower card")
        target = any_group(game, self.target)
        if target.terrain:
            raise Illegal("3.6", f"that group is already in {target.ground.name}")
        if refusal := barred(game, target, Laid(self.card, terrain_kind(game, side, kind))):
            raise Illegal(*refusal)
        ground = GROUND[terrain_kind(game, side, kind)]
        if ground.mined:
            raise Illegal(ground.trap or "24.3", f"a {ground.name} is discarded on a moving group, and not placed")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        cards = [card for card in unlike(game, sorted(asked.side.hand)) if game.cards[card].faces[0].kind in GROUND]
        return (cls(card, group.spot) for card in cards for group in game.groups())


def place(game: Game) -> Procedure:
    """One seat places a terrain card or passes. Play begins when all have passed in a row (3.6)."""
    side = game.sides[game.active]
    added = [kind for special in game.specials.of(Special) for kind in special.placings]
    room = added or not all(group.terrain for group in game.groups())  # a scenario may have dealt it all
    order = (yield Question("place", "3.6", side, (Decline, Place, *added))) if room else Decline()
    side.passed = isinstance(order, Decline)
    yield from run(order.play(game, side))
    if isinstance(order, Place):
        for other in game.sides:
            other.passed = False
        face, target = game.cards[order.card].faces[0], any_group(game, order.target)
        deck.lay(game, side, order.card)
        game.tell(PlacedEvent("3.6", seat=side.seat, target=target, card=order.card, name=face_name(game, side, face)))
        yield from accept(game, target, Laid(order.card, terrain_kind(game, side, face.kind)))
    game.active = game.next_seat()
    if all(other.passed for other in game.sides) or all(group.terrain for group in game.groups()):
        _deal(game, top_up=True)
        yield from run_stage(game, Stage.BEFORE_FIRST_TURN)
        for other in game.sides:
            other.passed = False
        scenario = game.terms.scenario
        first = [seat for seat in game.order if scenario.moves_first in ("", scenario.sides[seat].role)]
        chosen = game.notes.of(FirstTurn).seat
        game.phase, game.active = "open", first[0] if chosen is None else chosen  # 4.1
