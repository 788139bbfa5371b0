"""A derived nation's force, made from the one that a scenario lists for the printed nation. Both are as in a file."""

from referee.rules.data.derived import DERIVED, Derivation
from referee.rules.model.game_data import GameData, Raw

FEWEST = 5  # men, below which no force is cut


class Unavailable(ValueError):
    """The force needs a vehicle or gun that the nation has not."""


def derive_force(listed: Raw, nation: str, troops: str, data: GameData) -> Raw:
    derived, printed, cards = DERIVED[nation], data.roster[DERIVED[nation].like], data.roster[nation]
    parties = [_equipped(party, nation, data) for party in (listed, *listed["later"])]
    men = parties[0]["men"]
    fewer = derived.fewer.get(troops, derived.fewer.get("any", 0))
    size = max(len(men) - fewer, min(len(men), FEWEST))
    held = [number for party in parties for number in party["men"]]
    men += [number for number in derived.joins if number not in held]
    plain = [n for n in men if n in printed and not printed[n].leads and not printed[n].machine]
    riflemen = [n for n in plain if data.weapons[printed[n].weapon].kind.endswith(("rifle", "pistol"))]
    for number in riflemen[::-1][: len(men) - size]:
        men.remove(number)
        riflemen.remove(number)
    steadiest = sorted(riflemen, key=lambda number: -cards[number].morale)
    for number, levy in zip(steadiest[: len(men) * derived.levy_share // 100], derived.levies, strict=False):
        men[men.index(number)] = levy
    men.sort()
    worth = sum(cards[number].points for number in men if number in cards)
    worth -= sum(printed[number].points for number in listed["men"] if number in printed)
    rules = derived.force_rules.get(troops, derived.force_rules.get("any", ()))
    for index, (party, was) in enumerate(zip(parties, (listed, *listed["later"]), strict=True)):
        if derived.gear_rule and {*party["gear"]} - {*was["gear"]}:
            rules = (*rules, {"name": derived.gear_rule, "later": index > 0})
    points = max(listed["points"] + worth, 0) if listed["points"] else 0
    return parties[0] | {"later": parties[1:], "points": points, "against": {}, "specials": rules}


def _equipped(party: Raw, nation: str, data: GameData) -> Raw:
    derived, cards = DERIVED[nation], data.roster[nation]
    blanks = [blank["number"] for blank in party.get("blanks", ())]
    men = list(dict.fromkeys(number if number in blanks else derived.stand_in(number) for number in party["men"]))
    for number in (each for each in men if each not in cards and each not in blanks):
        raise Unavailable(f"they have no {data.roster[derived.like][number].name}")
    return party | {"men": men, "gear": _gear(party["gear"], derived)}


def _gear(listed: list[str], derived: Derivation) -> list[str]:
    """Several weapons that are replaced by the same one become one, as a squad has one demo charge (21.11)."""
    kept = [item for item in listed if item not in derived.gear]
    return kept + sorted({derived.gear[item] for item in listed if derived.gear.get(item)} - {*kept})
