"""A nation that is derived from a printed one, as data. See derived_nations.toml, which explains each key."""

from typing import Any

from pydantic import Field

from referee.rules.data import Figures, load

Row = dict[str, Any]


class Borrowed(Figures):
    """Another nation's vehicle or gun, perhaps with other figures."""

    nation: str
    card: int
    name: str = ""
    title: str = ""
    mg: int = 0  # added to each firepower of its machine gun
    armour: int = 0
    flank: int = 0

    def row(self, vehicles: Row) -> Row:
        """As vehicles.toml would have it. It has no dates, since they are those of its maker's war."""
        row = vehicles[self.nation][str(self.card)]
        machine = row["machine"] | {"title": self.title or row["machine"]["title"], "available": ""}
        for facing, change in ("armour", self.armour), ("flank", self.flank):
            machine |= {facing: [each + change for each in machine[facing]]} if change else {}
        changed: Row = row | {"name": self.name or row["name"], "machine": machine}
        for mode in ("firepower", "buttoned") if self.mg else ():
            changed["mg"] = changed["mg"] | {mode: [each + self.mg for each in row["mg"][mode]]}
        return changed


class Derivation(Figures):
    like: str
    about: str
    aliases: tuple[str, ...] = ()
    year: int = 0
    conditions: tuple[str, ...] = ()
    doctrine: Row = Field(default_factory=dict)
    troops: dict[str, Row] | None = None
    prices: Row = Field(default_factory=dict)
    reinforcements: tuple[tuple[int, ...], ...] = ()
    # Its cards.
    men_of: str = ""
    morale: int = 0
    panic: int = 0
    arms: dict[str, str] = Field(default_factory=dict)
    weapons: dict[str, Row] = Field(default_factory=dict)
    men: dict[int, Row] = Field(default_factory=dict)
    vehicles: tuple[int, ...] | None = None
    guns: tuple[int, ...] | None = None
    borrowed: dict[int, Borrowed] = Field(default_factory=dict)
    # Its forces.
    forces: dict[str, tuple[Row, ...]] = Field(default_factory=dict)
    infantry_only: bool = False
    stand_ins: dict[int, tuple[int, ...]] = Field(default_factory=dict)
    gear: dict[str, str] = Field(default_factory=dict)
    gear_rule: str = ""
    joins: tuple[int, ...] = ()
    fewer: dict[str, int] = Field(default_factory=dict)
    levies: tuple[int, ...] = ()
    levy_share: int = 0
    force_rules: dict[str, tuple[Row, ...]] = Field(default_factory=dict)

    def nation_row(self, name: str, nations: Row) -> Row:
        """As nations.toml would have it. Troop types that it inherits go by their plain names."""
        parent, troops = nations[self.like], self.troops
        if troops is None:
            rows: Row = {"line": {}} | {kind: row for kind, row in parent["troops"].items() if kind != "line"}
            troops = {kind: row | {"name": kind.title()} if row else {} for kind, row in rows.items()}
        row: Row = (
            parent
            | {"name": name.title(), "national": " ".join(self.about.split())}
            | self.doctrine
            | {"troops": troops}
        )
        return row

    def man_rows(self, men: Row) -> dict[int, Row]:
        """As men.toml would have them, but with each weapon's nation before it."""
        source, rows = self.men_of or self.like, dict[int, Row]()
        printed = {int(number): row for number, row in men[source].items()}
        for number in printed | self.men:
            own = dict(self.men.get(number, {}))
            row = printed[own.pop("like", number)]
            panic = own.get("panic", row["panic"] + self.panic)
            changed = {
                "morale": row["morale"] + self.morale,
                "panic": panic,
                "rout": row["rout"] + panic - row["panic"],
            }
            if weapon := self.arms.get(row["weapon"], f"{source}/{row['weapon']}"):
                rows[number] = row | changed | {"weapon": weapon} | own
        return rows

    def stand_in(self, number: int) -> int:
        return next((card for card, listed in self.stand_ins.items() if number in listed), number)


def _read() -> dict[str, Derivation]:
    rows = load("derived_nations.toml")
    for name, row in rows.items():
        if "as" in row:
            rows[name] = rows[row.pop("as")] | {"aliases": ()} | row
    return {name: Derivation.model_validate(row) for name, row in sorted(rows.items())}


DERIVED = _read()


def parent_of(nation: str) -> str:
    """The printed nation whose forces, prices and tables it uses."""
    return DERIVED[nation].like if nation in DERIVED else nation
