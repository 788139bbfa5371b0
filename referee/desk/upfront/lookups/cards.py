"""`card 111` and `card Puma`: what is printed on a card. Nothing here looks at where a card is."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront.host_figures import load_figures
from referee.desk.upfront.lookups import rule_words
from referee.desk.upfront.stored_match import stored_match
from referee.rules.cardplay.hand import card_name, faces
from referee.rules.combat.ordnance import numbers
from referee.rules.data.derived import DERIVED
from referee.rules.men.values import KIA
from referee.rules.model.cards import DECK
from referee.rules.model.forces import ALL_NATIONS, Soldier
from referee.rules.model.game_data import GameData
from referee.rules.model.terms import Terms, name_words
from referee.rules.model.terrain_types import GROUND

MOST_SHOWN, MOST_NAMED = 2, 12


class _Personality(NamedTuple):
    nation: str
    number: int
    card: Soldier

    @property
    def words(self) -> set[str]:
        title = self.card.machine.title if self.card.machine else ""
        return {*name_words(f"{self.nation} {self.card.rank} {self.card.name} {title}"), "".join(name_words(title))}


def _roster(data: GameData) -> Iterator[_Personality]:
    return (_Personality(nation, *each) for nation, cards in data.roster.items() for each in cards.items())


_ASKS = r"(?:(?:what(?:'s| is| does)|show(?: me)?|look ?up|tell me about) (?:the )?)"
_END = r"(?: do| say)?\??"
# With one of these words, or a group's letter, a line that begins with "card" may be an order or talk.
_WORD = r"(?!(?:at|on|onto|to|in|into|with|for|is|was|and|or|group|[a-ez])(?![\w-]))#?[\w'./()-]{1,20}"
_NAME = rf"(?=[^\W\d]){_WORD}(?: {_WORD}){{0,2}}"


def _terms(request: Request) -> Terms | None:
    stored = stored_match(request.seat.game) if request.seat else None
    return stored.terms if stored else None


def _data(request: Request) -> GameData:
    terms = _terms(request)
    return terms.data if terms else load_figures(request.context.config.corrections).data


@command(
    "card 111",
    rf"(?:{_ASKS}?card:? (?:number |no\.? )?#?|{_ASKS}#)(\d{{1,4}}){_END}",
    proof=False,
    everyday=True,
    look_up=True,
)
def action_card(request: Request, digits: str) -> None:
    number, seat = int(digits), request.seat
    if number not in DECK:
        raise MailRefused("lookups.no_card", number=number, last=DECK[-1])
    stored, name, usable = stored_match(seat.game) if seat else None, "", True
    if seat and stored and stored.match and not stored.designing:
        game = stored.match.table.game
        side = game.sides[seat.number]
        name, usable = card_name(game, side, number), bool(faces(game, side, number))
    request.reply.notice("lookups.card", card=_data(request).cards[number], grounds=GROUND, name=name, usable=usable)


@command("card Puma", rf"{_ASKS}?card:? (?:for |of )?({_NAME}){_END}", proof=False, everyday=True, look_up=True)
def personality_card(request: Request, name: str) -> None:
    """The men of his own game come before their namesakes, and a kind of action card is answered by its rule."""
    data, terms = _data(request), _terms(request)
    playing = [
        _Personality(army.nation, *each) for army in (terms.armies if terms else ()) for each in army.men.items()
    ]
    everyone = list(_roster(data))
    if (nation := name.lower().split()[0]) in DERIVED:
        everyone += [_Personality(nation, *each) for each in data.roster[nation].items()]
    if not (found := _named(name, playing) or _named(name, everyone)):
        if any(face.kind == name.lower() for card in data.cards.values() for face in card.faces):
            rule_words.rule_by_word(request, name)
            return
        names = {each.card.name.lower(): each.card.name for each in (*playing, *everyone)}
        raise MailRefused("lookups.no_man", name=name, alike=[names[n] for n in get_close_matches(name.lower(), names)])
    if len(found) > MOST_SHOWN:
        request.reply.notice("lookups.several", name=name, found=found[:MOST_NAMED], count=len(found))
        return
    for each in found:
        weapons = [data.weapons[kind] for kind in (each.card.weapon, each.card.turret, each.card.mg) if kind]
        request.reply.notice("lookups.personality", **each._asdict(), weapons=weapons, numbers=numbers, kia=KIA)


def _named(name: str, among: list[_Personality]) -> list[_Personality]:
    words = ["pzkw" if word == "panzer" else word for word in name_words(name)]
    if re.fullmatch(r"\w+ \d+", " ".join(words)) and words[0] in ALL_NATIONS:
        return [each for each in among if [each.nation, str(each.number)] == words]
    exact = [each for each in among if "".join(name_words(each.card.name)) == "".join(words)]
    whole = [each for each in among if set(words) <= each.words]
    return exact or whole or [each for each in among if _is_mark_of(words, each)]


def _is_mark_of(words: list[str], each: _Personality) -> bool:
    """Such as the IVH of a PzKw IV."""
    return bool(words[1:]) and set(words[:-1]) <= each.words and any(word[:-1] == words[-1] for word in each.words)
