"""The kinds of terrain (8), as data. A trait holds the number of the rule that gives it, or is empty."""

from referee.rules.data import Figures, load

Modifier = tuple[int, str]  # the amount and its rule
NONE: Modifier = (0, "")


class Ground(Figures):
    name: str
    counts_as: str  # for a scenario that scores only some ground: its own kind, or that of the ground it is `like`
    rule: str
    cover: Modifier = NONE
    printed: bool = False
    sturdier: int = 0  # added to the printed figure
    shell_cover: Modifier | None = None  # replaces cover against mortars and artillery
    fire: Modifier = NONE
    creep: Modifier = NONE
    hidden: str = ""  # out of sight, but from high ground or the closest range
    high: str = ""
    facing: str = ""  # gives its full cover only against the group opposite
    fort: str = ""
    underground: str = ""  # holds few men, who use no Concealed card and have no cover as they transfer
    hampers: str = ""  # crew-served weapons fire badly or not at all
    two_moves: str = ""  # takes two Movement cards to leave
    sideways: str = ""  # is left sideways
    ford: str = ""
    forced: str = ""  # cannot be rejected
    no_repair: str = ""
    no_smoke: str = ""
    no_wire: str = ""
    sinks: str = ""  # a dropped weapon is lost
    wet: str = ""  # hinders a Banzai's close combat
    digs: str = ""  # may be entrenched
    digs_black: str = ""
    roofed: str = ""  # no mortar fires from it
    impassable: str = ""  # nobody enters it
    no_vehicle: str = ""
    no_gun: str = ""
    no_dense: str = ""  # no vehicle, if it is the -3 card
    vehicle_sideways: str = ""
    bogs: Modifier | None = None  # a vehicle checks for Bog, with this column shift
    strains: str = ""  # a gun checks morale
    close_quarters: str = ""  # is dangerous to overrun (29.4)
    stalking: int = 0  # helps close combat against a vehicle in it (28.81)
    mined: str = ""
    trap: str = ""  # attacks once and is no terrain
    dummy: str = ""  # may prove harmless
    mirage: str = ""  # may prove not to be there
    heartens: str = ""

    @property
    def bare(self) -> bool:
        """Whether it is Open Ground, or counts as that."""
        return self.counts_as == "open"

    def times(self, printed: int) -> int:
        """How many times `cover` counts, on a card with this figure."""
        return printed + self.sturdier if self.printed else 1


def _read() -> dict[str, Ground]:
    rows = load("terrain.toml")
    for kind, row in rows.items():
        if "like" in row:
            rows[kind] = rows[row.pop("like")] | row
        rows[kind].setdefault("counts_as", kind)
    return {kind: Ground.model_validate(row) for kind, row in rows.items()}


GROUND = _read()
OPEN = GROUND["open"]
