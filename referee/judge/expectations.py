"""Checks a case's `expect` lines against the table and the latest events."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from referee.judge.case_file import BadCase
from referee.judge.position import describe_group, describe_man, split_commas
from referee.judge.position_settings import reading_note, toml_value
from referee.orders.words import fold
from referee.rules.cardplay.discards import allowance
from referee.rules.cardplay.events import CardsMovedEvent, DealEvent, DrawEvent, ShuffleEvent
from referee.rules.cardplay.hand import card_name, faces
from referee.rules.event_kinds import KINDS
from referee.rules.men.leaders import hand_size
from referee.rules.model.events import Event
from referee.rules.model.state import Game, Side
from referee.rules.sequence.events import OrderEvent
from referee.rules.sequence.victory import breaking_point, points

UNEXPLAINED = {each.kind for each in (DrawEvent, DealEvent, CardsMovedEvent, OrderEvent, ShuffleEvent)}


class ExpectationFailed(Exception):
    """The referee did not rule as the case expects."""


def expect(game: Game, events: Sequence[Event], text: str) -> None:
    subject, _, claims = (part.strip() for part in fold(text).partition(":"))
    if cited := re.fullmatch(r"(no )?rule (.+)", subject):
        applied = {fold(rule) for event in events for rule in event.rules()}
        if (cited[2] in applied) == bool(cited[1]):
            raise ExpectationFailed(f"the rules applied were {', '.join(sorted(applied)) or 'none'}")
    elif noted := re.fullmatch(r"note (.+?): (.+)", text):
        with reading_note(noted[1]):
            if not game.notes.holds(noted[1], toml_value(noted[2])):
                raise ExpectationFailed(f"the notes were {game.notes.stored()}")
    elif (facts := _described(game, subject)) is not None:
        check_claims({fold(fact) for fact in facts}, claims)
    else:
        _happened(events, subject, claims)


def check_claims(facts: set[str], claims: str, deniable: str = "") -> None:
    if not claims:
        raise BadCase("say what is expected, after a colon")
    for claim in split_commas(claims):
        denied = claim.removeprefix("not ")
        if denied != claim and not re.match(deniable or _DENIABLE, denied):
            raise BadCase(f'"{denied}" is never said of anything, so "not" would always hold')
        if (claim not in facts) if denied == claim else any(f"{fact} ".startswith(f"{denied} ") for fact in facts):
            raise ExpectationFailed(f'"{claim}" does not hold; found: {", ".join(sorted(facts))}')


_DENIABLE = (
    r"(pinned|unpinned|wounded|berserk|broken|unarmed|assistant|with|infiltrating|going|guarding|killed|routed|captured"
    r"|entrenched|surrendered|moving|halted|smoke|wire|loose|flanking|encircled|banzai|lit|acted|shifting|gone|over"
    r"|buttoned|bogged|immobile|revealed|stunned|acquired|holds|sniper|won|removing|out)\b"
)


def _described(game: Game, subject: str) -> Iterable[str] | None:
    if subject == "game":
        return _describe_game(game)
    for side in game.sides:
        name = subject.removeprefix(f"{side.nation} ")
        if subject == side.nation:
            return _describe_side(game, side)
        if name != subject and len(name) == 1:
            group = side.group(name.upper())
            return describe_group(game, group) if group else ["gone"]
        for group, man in side.men():
            if fold(man.name) == name:
                return describe_man(game, group, man)
        for loss in side.losses:
            if fold(loss.name) == name:
                return [loss.fate, "gone"]
    return None


def _describe_game(game: Game) -> Iterator[str]:
    yield from (f"deck {game.deck.number}", f"{game.sides[game.active].nation} to play")
    yield from (f"{len(game.deck.removed)} removed", f"{len(game.deck.pile)} in the pile")
    yield from (f"removing {count} {kind}" for kind, count in game.deck.to_remove.items())
    if game.result:
        yield from ("over", f"by {game.result.why}")
        yield from [f"won by {game.sides[seat].nation}" for seat in game.result.winners] or ["no winner"]


def _describe_side(game: Game, side: Side) -> Iterator[str]:
    yield from (f"{len(side.hand)} cards", f"hand size {hand_size(game, side).total}", f"may discard {allowance(side)}")
    yield from (f"{points(game, side).total} points", f"{len(side.losses)} lost", f"breaks at {breaking_point(side)}")
    yield from (f"{len(side.groups)} groups", *["sniper"] * bool(side.snipers), *["out"] * side.out)
    yield f"{sum(len(waiting.men) for waiting in side.reserves)} waiting"
    for card in side.hand:
        yield f"holds {card_name(game, side, card) if faces(game, side, card) else 'cower'}"


def _happened(events: Sequence[Event], subject: str, claims: str) -> None:
    kind = subject.removeprefix("no ").replace(" ", "_")
    if kind not in KINDS:
        raise BadCase(f'"{subject}" is not a nation, group, man or kind of event')
    same = [event for event in events if event.kind == kind]
    found = any(all(_fits(event, claim) for claim in split_commas(claims)) for event in same)
    if found == subject.startswith("no "):
        told = [f"{event.rule} {event.facts}" for event in same]
        others = [event.kind for event in events if event.kind not in UNEXPLAINED]
        raise ExpectationFailed("; ".join(told) or f"what happened was: {', '.join(others) or 'nothing'}")


def _fits(event: Event, claim: str) -> bool:
    name, _, wanted = claim.partition(" ")
    if name == "rule":
        return wanted in map(fold, event.rules())
    if name not in event.facts:
        raise BadCase(f"{event.kind} has no fact {name}, only {', '.join(event.facts)}")
    return wanted in _spellings(event.facts[name])


def _spellings(value: Any) -> set[str]:
    """The ways in which a case may write a fact."""
    if value is None or isinstance(value, bool):
        return {"yes" if value else "no"}
    if isinstance(value, dict):
        return {f"{'red' if value['red'] else 'black'} {value['rnc']}"}
    if not isinstance(value, list):
        return {fold(str(value))}
    if all(isinstance(term, list) for term in value):
        terms = (f"has {name} {term[1]}" for term in value for name in (term[0], *(f"rule {n}" for n in term[2:])))
        return {str(sum(term[1] for term in value)), *map(fold, terms)}
    return {fold(" ".join(map(str, value))), fold(str(value[-1])) if isinstance(value[0], int) else ""} - {""}
