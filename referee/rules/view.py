"""What one seat may know, built up field by field. Reports and automatic players get this and never the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from referee.rules.cardplay.deck import removal
from referee.rules.cardplay.discards import allowance
from referee.rules.cardplay.hand import card_name, denied, faces, is_terrain_for, terrain_kind
from referee.rules.combat.attack import Attack, add_modifiers, hull_down, printed_cover
from referee.rules.combat.fire import halvings
from referee.rules.combat.firepower import firers, flanking, marksmanship, total
from referee.rules.combat.infiltration import column
from referee.rules.combat.ordnance import check_piece, hit, numbers, piece, pieces, sight
from referee.rules.men import values as figures
from referee.rules.men.leaders import hand_size
from referee.rules.model.cards import Face
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.events import Facts
from referee.rules.model.forces import Machine, WeaponType, usual_troops
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hooks import Special
from referee.rules.model.outcomes import Loss, Result
from referee.rules.model.questions import Illegal, Question
from referee.rules.model.state import Game, Group, Hull, Laid, Man, Side, Spot, Waiting, Weapon
from referee.rules.model.tally import Tally
from referee.rules.model.terms import Clause, HouseRule, Scenario
from referee.rules.model.terrain_types import GROUND, Ground
from referee.rules.movement.man_transfer import MOST
from referee.rules.movement.ranges import CLOSEST, as_seen, behind, cannot_fire, relative_range
from referee.rules.sequence.setup import FRONT, frontage, largest_group
from referee.rules.sequence.victory import breaking_point, points, sheltered

NO_SEAT = -1


@dataclass(slots=True)
class CardView:
    number: int
    name: str
    rnc: int
    red: bool
    faces: list[Face]  # what it can be played as; none, for a Cower card
    ground: Ground | None  # what it stands for, if it is terrain
    due_for_removal: bool
    cower: str = ""  # the rule that makes it a Cower card, if one does
    removals_left: int = 0  # of its kind, if it is due for removal


@dataclass(slots=True)
class WeaponView:
    id: int
    spec: WeaponType
    broken: bool
    captured: bool
    acquired: Spot | None = None


@dataclass(slots=True)
class ManView:
    number: int
    rank: str
    name: str
    leads: str
    morale: int  # these four as they stand now
    panic: int
    kia: int
    combat: int
    weapon: WeaponView | None
    secondary: WeaponView | None
    pinned: bool = False
    wounded: bool = False
    berserk: bool = False
    hero: bool = False
    assistant: bool = False
    assists: str = ""  # his gunner's name, if the gunner lives
    infiltrates: Spot | None = None
    bound_for: str = ""
    prisoners: int = 0
    was_guard: bool = False
    machine: Machine | None = None
    hull: Hull | None = None
    turret: WeaponView | None = None
    rally_needed: int = 0
    hit_points: int | None = None
    changes: Tally | None = None  # why his Morale, or his Panic if he is pinned, is not as printed


@dataclass(slots=True)
class Shot:
    """How one piece of ordnance stands to hit a group, before any Concealed card."""

    man: str
    weapon: str
    rung: int  # of the ladder in ordnance.py
    numbers: str  # the same, as the cards print it
    black_only: bool
    least: int  # the strength of a hit
    most: int
    at_armour: bool


@dataclass(slots=True)
class Aim:
    """How one group stands to fire at another."""

    target: Spot
    range: int
    blocked: str  # the rule, if it cannot see it
    firepower: int
    flanking: bool
    halvings: list[tuple[str, str]]  # why each Fire card would be halved, and by which rule
    modifiers: Tally
    infiltration: Tally | None  # the column, at Relative Range 5
    flame: int = 0  # how much of the firepower is a flamethrower's
    shots: list[Shot] = field(default_factory=list)
    nearer: int | None = None  # its firepower one Relative Range nearer, if it can get there
    why_blocked: str = ""


@dataclass(slots=True)
class GroupView:
    spot: Spot
    chit: int
    men: list[ManView]
    leaving: list[ManView]
    ground: Ground  # where it is: Open Ground, under two Movement cards
    cover: int  # of that ground alone
    beneath: str  # the terrain card on the table, even under two Movement cards
    moves: list[int]  # each Movement card on it: 1 forward, 0 sideways, -1 back
    smoke: int
    wire: int
    entrenched: bool
    sheltered: bool  # counts for a victory condition that asks for protective terrain
    offered: Ground | None
    offered_cover: int
    loose: list[WeaponView]
    flanks: list[Spot]
    encircled: bool
    heading: str
    banzai: Spot | None
    surrendered: bool
    starshell: bool
    acted: bool
    aims: list[Aim]
    hull_down: bool = False  # to at least one enemy group
    hidden: str = ""  # as for a Group; another seat is given none of its men
    steady_charge: bool = False  # its Banzai is a Charge, in which a pin does not kill
    detour: bool = False  # a rule holds it until it plays a sideways card
    marksmanship: int = 0  # added to the firepower that its Fire cards need


@dataclass(slots=True)
class SideView:
    seat: int
    nation: str
    troops: str
    role: str
    doctrine: Doctrine
    groups: list[GroupView]
    forming: list[GroupView]
    muster: list[ManView]  # before they are in groups
    gear: list[str]
    reserves: list[tuple[int, list[ManView]]]  # after how many decks, and who
    cards: int  # in hand
    hand_size: Tally
    losses: list[Loss]
    strength: int
    breaks_at: int
    points: Tally
    aims: list[dict[str, int | str]]  # its victory conditions, and limits that are shown with them
    snipers: int
    passed: bool
    actions: int
    out: bool = False  # of a game that others play on
    allies: tuple[int, ...] = ()
    sniper_shots: int = 1
    summons: int = 0  # tries for random reinforcements, this turn
    fewest_groups: int = 2  # these four at set-up
    largest_group: int = MOST
    frontage: str = FRONT
    surrounds: bool = False  # it also has groups behind the enemy
    scoring_ground: list[str] = field(default_factory=list)
    mired: bool = False  # a group needs a sideways card on it before it changes its chit


@dataclass(slots=True)
class Asked:
    seat: int
    kind: str
    rule: str
    facts: Facts


@dataclass(slots=True)
class View:
    seat: int
    scenario: Scenario
    conditions: tuple[str, ...]
    turn: int
    active: int
    sides: list[SideView]
    hand: list[CardView]  # in number order
    discarding: list[tuple[CardView, Spot | None]]
    may_discard: int  # in all, after the actions of this turn so far
    deck: int
    pile: int
    to_remove: dict[str, int]
    asked: Asked | None
    result: Result | None
    house: tuple[HouseRule, ...] = ()
    added: Sequence[tuple[int | None, Clause]] = ()  # other rules beyond the scenario's, and whose
    remarks: Sequence[str] = ()
    figures: str = ""  # as in the terms
    order: Sequence[int] = ()  # the seats, as they play

    @property
    def own(self) -> SideView:
        return self.sides[self.seat]

    @property
    def enemies(self) -> list[SideView]:
        return [side for side in self.sides if side.seat != self.seat and self.seat not in side.allies]

    @property
    def allies(self) -> list[SideView]:
        return [side for side in self.sides if self.seat in side.allies]

    @property
    def crowded(self) -> bool:
        """Whether more than three sides are left, so that a brief report must say less of each."""
        return sum(not side.out for side in self.sides) > 3

    @property
    def listed(self) -> list[SideView]:
        """All the sides, as a report lists them."""
        return [self.own, *self.allies, *self.enemies]


def view(game: Game, seat: int, asked: Question | None, enemy_aims: bool = True) -> View:
    """An automatic player does without the enemy's aims, and all firepower at a nearer range: they are much work."""
    side = game.sides[seat]
    remarks = [each for remarks_of in game.specials.overriding(Special.remarks) for each in remarks_of(game, seat)]
    return View(
        seat=seat,
        scenario=game.terms.scenario,
        conditions=game.conditions,
        turn=game.turn_number,
        active=game.active,
        sides=[_side(game, each, seat, enemy_aims or each is side, enemy_aims) for each in game.sides],
        hand=[card_view(game, side, card) for card in sorted(side.hand)],
        discarding=[(card_view(game, side, each.card), each.target) for each in side.discarding],
        may_discard=allowance(side) if seat == game.active else side.doctrine.discards[0][0],
        deck=game.deck.number,
        pile=0 if game.stopped and game.stopped[0] == "time" else len(game.deck.pile),
        to_remove=dict(game.deck.to_remove),
        asked=Asked(asked.side.seat, asked.kind, asked.rule, dict(asked.facts)) if asked else None,
        result=game.result,
        house=game.terms.house,
        figures=game.terms.figures,
        order=tuple(game.order),
        added=[(whose, clause) for whose, clause in game.terms.added() if not _secret_from(game, whose, seat)],
        remarks=list(dict.fromkeys(filter(None, remarks))),
    )


def onlooker_view(game: Game, seat: int) -> View:
    """The table from that seat's side, without its hand, its hidden groups and its secret force."""
    return replace(
        view(game, seat, None, enemy_aims=False),
        sides=[_side(game, each, NO_SEAT, aims=True, nearer=False) for each in game.sides],
        hand=[],
        discarding=[],
        added=[(whose, clause) for whose, clause in game.terms.added() if not _secret_from(game, whose, NO_SEAT)],
        remarks=[],
    )


def public_sides(game: Game) -> list[SideView]:
    """The sides as someone sees them who holds no seat."""
    return [_side(game, each, NO_SEAT, aims=False, nearer=False) for each in game.sides]


def card_view(game: Game, side: Side, number: int) -> CardView:
    card = game.cards[number]
    kind = card.faces[0].kind
    ground = GROUND[terrain_kind(game, side, kind)] if is_terrain_for(side, kind) else None
    name, due = card_name(game, side, number), removal(game, number)
    usable = faces(game, side, number)
    cower = "" if usable else _cower_rule(game, side, number)
    left = game.deck.to_remove.get(due, 0)
    return CardView(number, name, card.rnc, card.red, usable, ground, bool(due), cower, left)


def _cower_rule(game: Game, side: Side, number: int) -> str:
    refusals = (denied(game, side, number, kind) for kind in side.doctrine.faces[number])
    return next((refusal[0] for refusal in refusals if refusal), side.doctrine.marks[1])


def _secret_from(game: Game, whose: int | None, seat: int) -> bool:
    return whose not in (None, seat) and bool(game.value(Value.SECRET_FORCE, 0, whose))


def _declared(game: Game, side: Side) -> Side:
    """What others know of a secret force: only its nation until it has set up, and never who is still to come."""
    if side.groups or game.phase != "deploy":
        known = replace(side, reserves=[])
        known.doctrine = side.doctrine
    else:
        known = Side(side.seat, side.nation, usual_troops(side.nation, "line"), side.enemies, Waiting([], []))
        game.give_doctrine(known)
    return known


def _side(game: Game, side: Side, seat: int, aims: bool, nearer: bool) -> SideView:
    side = _declared(game, side) if _secret_from(game, side.seat, seat) else side
    return SideView(
        seat=side.seat,
        nation=side.nation,
        troops=side.troops,
        role=game.terms.scenario.sides[side.seat].role,
        doctrine=side.doctrine,
        groups=[_group(game, as_seen(group, seat), seat, aims, nearer) for group in side.groups],
        forming=[_group(game, group, seat, aims, nearer) for group in side.forming],
        muster=_waiting(game, side, side.muster),
        gear=[weapon.spec.word for weapon in side.muster.gear],
        reserves=[(waiting.after, _waiting(game, side, waiting)) for waiting in side.reserves],
        cards=len(side.hand) + len(side.discarding),
        hand_size=hand_size(game, side),
        losses=list(side.losses),
        strength=side.strength,
        breaks_at=breaking_point(side),
        points=points(game, side),
        aims=[aim for aim_of in game.specials.overriding(Special.aim) if (aim := aim_of(game, side.seat))],
        snipers=0 if "sniper" in side.cower else side.snipers,
        passed=side.passed,
        actions=side.actions,
        out=side.out,
        allies=side.allies,
        sniper_shots=side.shots,
        summons=side.summons,
        fewest_groups=game.value(Value.FEWEST_GROUPS, 2, side.seat),
        largest_group=largest_group(game, side),
        frontage=frontage(game, side),
        surrounds=bool(game.value(Value.REAR_CHIT, 0, side.seat)),
        mired=bool(game.value(Value.MIRED, 0, side.seat)),
        scoring_ground=[GROUND[terrain_kind(game, side, kind)].name for kind in game.terms.scenario.scoring_ground],
    )


def _waiting(game: Game, side: Side, waiting: Waiting) -> list[ManView]:
    nowhere = Group(0, side.seat, "A")
    return [_man(game, nowhere, man) for man in waiting.men]


def _group(game: Game, group: Group, seat: int, aims: bool, nearer: bool) -> GroupView:
    targets = game.enemies(group.seat) if aims and group.men else []
    offered = Group(0, group.seat, group.letter, terrain=group.offered)
    return GroupView(
        spot=group.spot,
        chit=group.chit,
        men=[_man(game, group, man) for man in group.men],
        leaving=[_man(game, group, man) for man in group.leaving],
        ground=group.ground,
        cover=printed_cover(game, group),
        beneath=_name(group.terrain),
        moves=[step.way for step in group.moves],
        smoke=len(group.smoke),
        wire=len(group.wire),
        entrenched=group.entrenched,
        sheltered=sheltered(game, group),
        offered=offered.ground if group.offered else None,
        offered_cover=printed_cover(game, offered),
        loose=[_weapon(game, weapon, group.seat) for weapon in group.loose],
        flanks=[spot for each in group.flanks if (spot := _spot(game, each))],
        encircled=bool(group.encirclers),
        heading=group.heading,
        banzai=_spot(game, group.charge.target) if group.charge else None,
        surrendered=group.surrendered,
        starshell=bool(group.starshell),
        acted=group.acted,
        aims=[_aim(game, group, as_seen(target, seat), nearer) for target in targets],
        hidden=group.hidden,
        hull_down=any(hull_down(game, enemy, group) for enemy in game.enemies(group.seat)),
        steady_charge=bool(group.charge and group.charge.steady),
        detour=bool(game.value(Value.DETOUR, 0, group.seat, group)),
        marksmanship=marksmanship(game, group)[0],
    )


def _name(laid: Laid | None) -> str:
    return GROUND[laid.kind if laid else "open"].name


def _spot(game: Game, group_id: int | None) -> Spot | None:
    group = None if group_id is None else game.find(group_id)
    return group.spot if group else None


def _aim(game: Game, group: Group, target: Group, nearer: bool) -> Aim:
    firing, distance = firers(game, group, target), relative_range(group, target)
    flames = [firer for firer in firing if firer.weapon and firer.weapon.spec.flame]
    attack = Attack("fire", group, target, flame=bool(flames))
    add_modifiers(game, attack)
    blind = cannot_fire(game, group, target)
    return Aim(
        target=target.spot,
        range=distance,
        blocked=blind[0] if blind else "",
        firepower=total(firing),
        flanking=bool(flanking(group, target)),
        halvings=list(halvings(game, group, target, all_flame=group.men[0].hit_points is not None)),
        modifiers=attack.strength,
        infiltration=column(game, group, target) if distance == CLOSEST else None,
        flame=total(flames),
        shots=list(_shots(game, group, target)),
        nearer=_nearer_firepower(game, group, target, distance) if nearer else None,
        why_blocked=blind[1] if blind else "",
    )


def _nearer_firepower(game: Game, group: Group, target: Group, distance: int) -> int | None:
    """With all else as it stands. Below Relative Range 0, it takes more than one chit to gain a range (5.51)."""
    way = -1 if behind(group, target) else 1
    for chits in range(1, CLOSEST + 1):
        moved = replace(target, chit=target.chit + way * chits)
        if relative_range(group, moved) > distance:
            return total(firers(game, group, moved))
    return None


def _shots(game: Game, group: Group, target: Group) -> Iterator[Shot]:
    for man in group.unpinned:
        for slot in () if man.hull and man.hull.stunned else pieces(man):
            try:
                check_piece(game, group, man, piece(man, slot), target)
            except Illegal:
                continue
            yield shot(game, group, man, piece(man, slot), target)


def shot(game: Game, group: Group, man: Man, weapon: Weapon, target: Group, at_crew: bool = False) -> Shot:
    seen = sight(game, group, man, weapon, target)
    rung = seen.to_hit.total
    least, most = (hit(game, group, weapon, target, at_crew, number) for number in (0, min(max(rung - 1, 0), 6)))
    strengths = least.strength.total, most.strength.total  # 25.4, 25.43
    return Shot(man.name, weapon.spec.name, rung, numbers(rung), bool(seen.black_only), *strengths, least.at_armour)


def _weapon(game: Game, weapon: Weapon, seat: int) -> WeaponView:
    return WeaponView(weapon.id, weapon.spec, weapon.broken, weapon.owner != seat, _spot(game, weapon.acquired))


def _man(game: Game, group: Group, man: Man) -> ManView:
    gunner = group.gunner(man) if man.serves is not None else None
    morale, panic = figures.morale(group, man), figures.panic(group, man)
    as_printed = panic == man.panic if man.pinned else morale == man.morale
    return ManView(
        number=man.number,
        rank=man.rank,
        name=man.name,
        leads=man.leads,
        morale=morale,
        panic=panic,
        kia=figures.kia(man),
        combat=figures.combat_value(group, man).total,
        weapon=_weapon(game, man.weapon, group.seat) if man.weapon else None,
        secondary=_weapon(game, man.secondary, group.seat) if man.secondary else None,
        pinned=man.pinned,
        wounded=man.wounded,
        berserk=man.berserk,
        hero=bool(man.heroes),
        assistant=man.serves is not None,
        assists=gunner.name if gunner else "",
        infiltrates=_spot(game, man.infiltrates),
        bound_for=man.bound_for,
        prisoners=len(man.prisoners),
        was_guard=man.was_guard,
        machine=man.machine,
        hull=replace(man.hull, credit_cards=[]) if man.hull else None,
        turret=_weapon(game, man.turret, group.seat) if man.turret else None,
        rally_needed=man.rally_needed,
        hit_points=man.hit_points,
        changes=None if as_printed else figures.defence_modifiers(group, man),
    )
