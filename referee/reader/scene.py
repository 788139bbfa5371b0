"""What a seat can name: its own men and cards, and the groups on the table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from referee.orders.grammar.synonyms import Synonyms
from referee.orders.grammar.topics import SYNONYMS
from referee.orders.names import RANKS, UMLAUTS, Names, bare
from referee.orders.words import fold
from referee.reader.lexicon import ENTRIES
from referee.reader.recent import RecentOrders
from referee.rules.cardplay.hand import face_name, faces
from referee.rules.engine import Table
from referee.rules.model.cards import NO_CARD, Face
from referee.rules.model.game_data import FIRST
from referee.rules.model.questions import Choose, Question, named
from referee.rules.model.state import Group, Man, Spot
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.ranges import as_seen
from referee.rules.sequence.turn import turn_orders

_TERRAIN_NAMES = frozenset([*GROUND, *(fold(ground.name) for ground in GROUND.values())])


class Scene:
    """It looks only at the seat's own hand and at the table."""

    def __init__(
        self,
        table: Table,
        seat: int,
        ahead: Table | None = None,
        players: Sequence[str] = (),
        recent: RecentOrders | None = None,
    ) -> None:
        """`ahead` is the table on which his orders will be played, if a question comes first. `players` are names."""
        self.table, self.game, self.side = ahead or table, table.game, table.game.sides[seat]
        self.now, self.players, self.recent = table, players, recent or RecentOrders()
        mine = table.asked if table.asked and table.asked.side.seat == seat else None
        self.asked = mine or Question("", "", self.side, ())
        self.names = Names(self.game, self.asked)
        self.men = {man.number: man for man in self.names.everyone()}
        self.enemies = [as_seen(group, seat) for side in self.game.rivals(seat) for group in side.groups]
        self._fitting: dict[tuple[str, int | None], list[int]] = {}
        self.letters = {group.letter for group in (*self.side.groups, *self.enemies)}

    @cached_property
    def spellings(self) -> dict[str, tuple[set[int], set[Spot]]]:
        """Each way to write a name, to his own men of that name and the enemy groups that have one."""
        found: dict[str, tuple[set[int], set[Spot]]] = defaultdict(lambda: (set(), set()))
        for man in self.men.values():
            for spelling in _spellings(man):
                found[spelling][0].add(man.number)
        for loss in self.side.losses:
            found[bare(loss.name)][0].add(loss.number)
        for group in self.enemies:
            for spelling in (each for man in group.men for each in _spellings(man)):
                found[spelling][1].add(group.spot)
        return dict(found)

    @cached_property
    def name_beginnings(self) -> frozenset[str]:
        return frozenset(name[:length] for name in self.spellings for length in range(len(name) + 1))

    @cached_property
    def vehicle_names(self) -> set[str]:
        men = (*self.men.values(), *(man for group in self.enemies for man in group.men))
        return {spelling for man in men if man.afv for spelling in _spellings(man)}

    @cached_property
    def synonyms(self) -> list[Synonyms]:
        """Those of the orders that his turns have, and of the answers that he may give now."""
        kinds = {*(() if self.game.setting_up else turn_orders(self.game, self.side)), *self.asked.accepts}
        answers = [Choose(choice) for choice in self.asked.choices]
        found = [each for each in SYNONYMS if each.kind in kinds]
        return [each for each in found if each.kind is not Choose or any(map(each.fit, answers))]

    @cached_property
    def dropped(self) -> set[str]:
        """The names of the terrain that waits for his answer."""
        return {name for group in self.side.groups if group.offered for name in ground_names(group.offered.kind)}

    @cached_property
    def may_charge(self) -> bool:
        """Whether "charge" is an order of its own in this game."""
        return any(kind.key == "DeclareCharge" for kind in self.table.asked.accepts) if self.table.asked else False

    def last_target(self, letter: str) -> Spot | None:
        """The enemy group that this group last attacked, if it is still there."""
        group = self.side.group(letter)
        aimed = self.recent.targets.get(group.id) if group else None
        return next((each.spot for each in self.enemies if each.id == aimed), None)

    @property
    def new_cards(self) -> list[int]:
        """Those that he has drawn since his last order."""
        return [card for card in sorted(self.side.hand) if self.recent.turn and card not in self.recent.kept]

    def last_attempt(self, letter: str) -> str:
        """What this group tried on his last turn without a card, in the notation."""
        group = self.side.group(letter)
        return self.recent.attempts.get(group.id, "") if group else ""

    def name(self, number: int) -> str:
        return self.men[number].name if number in self.men else str(number)

    def letter_of(self, number: int) -> str:
        return next((group.letter for group, man in self.side.men() if man.number == number), "")

    def enemy(self, spot: Spot) -> str:
        """As the notation writes it."""
        return named(self.game, spot)

    def group_at(self, spot: Spot) -> Group | None:
        group = self.game.sides[spot.seat].group(spot.letter)
        return as_seen(group, self.side.seat) if group else None

    def called(self, face: Face) -> set[str]:
        name = fold(face_name(self.game, self.side, face)).rstrip(" -0123456789").removesuffix(" all")
        return {name, face.kind}

    def figure(self, face: Face) -> int:
        """The one in its name."""
        last = face_name(self.game, self.side, face)[-1]
        return int(last) if last.isdigit() else face.value

    def shown(self, card: int) -> list[Face]:
        """The halves by which the report names it."""
        return [*self.side.doctrine.faces[card].values()] or [*self.game.cards[card].faces]

    def is_cower(self, card: int) -> bool:
        return not faces(self.game, self.side, card)

    def fitting(self, kind: str, figure: int | None = None) -> list[int]:
        """The cards in hand of that name: those that are nothing else, or failing them those that can be."""
        if (kind, figure) not in self._fitting:
            self._fitting[kind, figure] = self._find_fitting(kind, figure)
        return list(self._fitting[kind, figure])

    def _find_fitting(self, kind: str, figure: int | None) -> list[int]:
        def fits(face: Face) -> bool:
            return kind in self.called(face) and figure in (None, self.figure(face))

        hand = sorted(self.side.hand)
        if kind == "cower":
            return [card for card in hand if self.is_cower(card)]
        usable = [card for card in hand if any(map(fits, self.shown(card)))]
        return usable or [card for card in hand if any(map(fits, self.game.cards[card].faces))]


def is_terrain(kind: str) -> bool:
    return kind in _TERRAIN_NAMES


def ground_names(kind: str) -> set[str]:
    return {kind, fold(GROUND[kind].name)}


def surroundings(group: Group) -> set[str]:
    """The names of the cards that lie on it."""
    laid = [each for each in (group.terrain, group.offered) if each and each.hidden_by is None]
    names = {name for each in laid for name in ground_names(each.kind)}
    names |= {FIRST.cards[each.card].faces[0].kind for each in laid if each.card != NO_CARD}
    lying = {"wire": group.wire, "smoke": group.smoke, "open": group.ground is GROUND["open"]}
    return names | {name for name, there in lying.items() if there}


def carries(man: Man, kinds: Iterable[str]) -> bool:
    return any(weapon.spec.kind in kinds for weapon in man.weapons())


def has_role(man: Man, role: str) -> bool:
    return man.afv if role == "vehicle" else role == man.leads or role in man.rank.split()


def _spellings(man: Man) -> set[str]:
    surname = " ".join(word for word in man.name.split() if word.lower() not in RANKS)
    found = {bare(man.name), bare(surname), bare(surname.lower().translate(UMLAUTS))}
    if man.machine:
        title = man.machine.title.split()
        runs = {bare("".join(title[start:end])) for end in range(len(title) + 1) for start in range(end)}
        runs |= {bare(word) for word in re.findall(r"[A-Z][a-z]{3,}|^[A-Z]+-?\d+|^Pz[IV]+", man.name)}
        runs |= {bare(man.name).replace("pz", "panzer"), *(run.replace("pz", "panzer") for run in runs)}
        found |= {run for run in runs if len(run) > 2 and not run.isdigit() and (run,) not in ENTRIES}
    return found
