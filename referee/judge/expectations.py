"""Checks a case's `expect` lines against the table and the latest events."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from referee.judge import denials
from referee.judge.case_file import BadCase
from referee.judge.denials import Vocabulary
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
    words = Vocabulary.of_game(game.terms)
    if cited := re.fullmatch(r"(not? )?rule (.+)", fold(text)):
        check_rule({fold(rule) for event in events for rule in event.rules()}, cited[2], bool(cited[1]), words)
    elif noted := re.fullmatch(r"note (.+?): (not )?(.+)", text):
        with reading_note(noted[1]):
            if game.notes.holds(noted[1], toml_value(noted[3])) == bool(noted[2]):
                raise ExpectationFailed(f"the notes were {game.notes.stored()}")
    elif described := _described(game, subject):
        check_claims(*described, claims, words)
    else:
        _happened(events, subject, claims, words)


def check_rule(applied: set[str], rule: str, denied: bool, words: Vocabulary) -> None:
    if (rule in applied) == denied:
        raise ExpectationFailed(f"the rules applied were {', '.join(sorted(applied)) or 'none'}")
    if denied:
        words.check_rule(rule)


def check_claims(described: Iterable[str], sayable: str, claims: str, words: Vocabulary) -> None:
    """`sayable` is the pattern of all that may be denied of this subject."""
    if not claims:
        raise BadCase("say what is expected, after a colon")
    facts = set(map(fold, described))
    for claim in split_commas(claims):
        denied = claim.removeprefix("not ")
        if (claim not in facts) if denied == claim else any(f"{fact} ".startswith(f"{denied} ") for fact in facts):
            raise ExpectationFailed(f'"{claim}" does not hold; found: {", ".join(sorted(facts))}')
        if denied != claim:
            words.check_state(sayable, denied)


def _described(game: Game, subject: str) -> tuple[Iterable[str], str] | None:
    """What is so of a subject, and the pattern of what could be."""
    if subject == "game":
        return _describe_game(game), denials.GAME
    for side in game.sides:
        name = subject.removeprefix(f"{side.nation} ")
        if subject == side.nation:
            return _describe_side(game, side), denials.SIDE
        if name != subject and re.fullmatch(denials.LETTER, name):
            group = side.group(name.upper())
            return describe_group(game, group) if group else ["gone"], denials.GROUP
        for group, man in side.men():
            if fold(man.name) == name:
                return describe_man(game, group, man), denials.MAN
        for loss in side.losses:
            if fold(loss.name) == name:
                return [loss.fate, "gone"], denials.MAN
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
        name = card_name(game, side, card) if faces(game, side, card) else "cower"
        yield from (f"holds {each}" for each in (name, *name.split(" / ")))


def _happened(events: Sequence[Event], subject: str, claims: str, words: Vocabulary) -> None:
    named = re.sub(r"^not? ", "", subject)
    kind, absent = named.replace(" ", "_"), named != subject
    if kind not in KINDS:
        raise BadCase(f'"{subject}" is not a nation, group, man or kind of event')
    wanted = [_without_not(claim) for claim in split_commas(claims)]
    for claim, denied in wanted:
        if denied or absent:
            words.check_event(kind, claim)
    same = [event for event in events if event.kind == kind]
    if any(all(_fits(event, claim) != denied for claim, denied in wanted) for event in same) == absent:
        told = [f"{event.rule} {event.facts}" for event in same]
        others = [event.kind for event in events if event.kind not in UNEXPLAINED]
        raise ExpectationFailed("; ".join(told) or f"what happened was: {', '.join(others) or 'nothing'}")


def _without_not(claim: str) -> tuple[str, bool]:
    """A claim about an event, and whether it was denied: "not effect pin" or "effect not pin"."""
    plain = re.sub(r"^(\w+ )??not ", r"\1", claim)
    return plain, plain != claim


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
        named = [(name, term[1]) for term in value for name in (term[0], *(f"rule {n}" for n in term[2:]))]
        terms = (words for name, amount in named for words in (f"has {name}", f"has {name} {amount}"))
        return {str(sum(term[1] for term in value)), *map(fold, terms)}
    return {fold(" ".join(map(str, value))), fold(str(value[-1])) if isinstance(value[0], int) else ""} - {""}
