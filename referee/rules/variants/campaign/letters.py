"""The Historical Campaigns' special rules, from their letters to rule objects. See docs/special-rules.md."""

from collections.abc import Iterable

from referee.rules.model.terms import BadTerms, Clause, Terms

ALL, ATTACKER, DEFENDER = "", "attacker", "defender"
ROLES = {"a": ATTACKER, "d": DEFENDER}
# In the order in which they are called: lost men are taken off before the prizes are given.
LETTERS: dict[str, tuple[tuple[str, str], ...]] = {
    "M": ((ALL, "pockets"),),
    "B": ((DEFENDER, "cut off"),),
    "A": ((DEFENDER, "giving ground"),),
    "C": ((ALL, "strongpoint"),),
    "D": ((ATTACKER, "beach landing"),),
    "E": ((DEFENDER, "prepared defence"),),
    "F": ((ATTACKER, "strongpoint prize"),),
    "G": ((DEFENDER, "optional pillbox"),),
    "H": ((ATTACKER, "breakthrough"),),
    "I": ((ALL, "house to house"),),
    "Jd": (),
    "Jl": ((ALL, "light rain"),),
    "Jh": ((ALL, "heavy rain"),),
    "Jm": ((ALL, "deep mud"),),
    "Jf": ((ALL, "frozen"),),
    "Js": ((ALL, "deep snow"),),
    "K": ((ALL, "caves"), (ATTACKER, "outside the caves")),
    "L": ((ALL, "worsening weather"),),
    "N": ((ATTACKER, "barrages"), (DEFENDER, "barrages")),
    "O": ((ALL, "armoured relief"),),
    "P": ((ALL, "open flanks"),),
    "Q": ((ALL, "edge of town"),),
    "R": (),  # acts between games
    "S": ((ALL, "bare heights"),),
}
DIVISIBLE = "CIMNOPQRS"  # these may be given to one side
WEATHERS = "Jd dry, Jl light rain, Jh heavy rain, Jm mud, Jf frozen, Js snow"
CHOICES = f'the letters A to S; {", ".join(DIVISIBLE)} may end in "a" or "d" for one side; J is one of {WEATHERS}'


def _read(code: str) -> tuple[str, set[str]]:
    """Its key in LETTERS, and the sides that it holds for."""
    code = code.strip().capitalize()
    if code in LETTERS:
        return code, {ATTACKER, DEFENDER}
    letter, role = code[:-1], ROLES.get(code[-1:])
    if letter not in LETTERS or not role:
        raise BadTerms(f'there is no special rule "{code[:20]}": choose from {CHOICES}')
    if letter in DIVISIBLE:
        return letter, {role}
    if [owner for owner, _ in LETTERS[letter]] != [role]:
        raise BadTerms(f'special rule {letter} cannot be given to the {role} alone: write "{letter}"')
    return letter, {ATTACKER, DEFENDER}


def _check_together(chosen: dict[str, set[str]]) -> None:
    weathers = sorted(code for code in chosen if code.startswith("J"))
    if weathers[1:] and weathers != ["Jh", "Jm"]:
        raise BadTerms(f"the weathers {' and '.join(weathers)} contradict each other: choose one, or Jh with Jm")
    if "G" in chosen and "C" in chosen:
        raise BadTerms("special rule C makes the Pillbox card a building, and G uses it as a Pillbox: choose one")
    if "H" in chosen and ATTACKER in chosen.get("I", ()):
        raise BadTerms(
            'special rules H and I score the attacker\'s ground in different ways: choose one, or write "Id"'
        )


def clauses(codes: Iterable[str], winter: bool = False) -> list[tuple[str, Clause]]:
    """Each rule object with the role whose it is, or "" for all. In winter, rule L goes on to frost and snow."""
    chosen: dict[str, set[str]] = {}
    for letter, roles in map(_read, codes):
        chosen.setdefault(letter, set()).update(roles)
    _check_together(chosen)
    found = []
    for letter, parts in LETTERS.items():
        roles = chosen.get(letter, set())
        for owner, name in parts if roles else ():
            figures = {"winter": True} if letter == "L" and winter else {}
            if owner in (ALL, *roles):
                found.append((owner if roles == {ATTACKER, DEFENDER} else min(roles), Clause(name=name, **figures)))
    return found


def with_letters(terms: Terms, codes: Iterable[str], attacker: int, winter: bool = False) -> Terms:
    """The terms under these special rules, which prevail over the scenario's own. `attacker` is a seat."""
    found = clauses(codes, winter)
    armies, parts = [], []
    for seat, (army, part) in enumerate(zip(terms.armies, terms.scenario.sides, strict=True)):
        role = ATTACKER if seat == attacker else DEFENDER
        own = [clause for owner, clause in found if owner == role]
        armies.append(army.model_copy(update={"specials": (*army.specials, *own)}))
        building = any(clause.name == "strongpoint" and owner in (ALL, role) for owner, clause in found)
        if building and any(clause.name == "hold the pillbox" for clause in part.specials):
            kept = [clause for clause in part.specials if clause.name not in ("pillbox", "hold the pillbox")]
            part = part.model_copy(update={"specials": (Clause(name="hold the strongpoint"), *kept)})
        parts.append(part)
    shared = (*terms.specials, *(clause for owner, clause in found if owner == ALL))
    scenario = terms.scenario.model_copy(update={"sides": tuple(parts)})
    return terms.model_copy(update={"scenario": scenario, "armies": tuple(armies), "specials": shared})
