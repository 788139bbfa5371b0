"""What a player's words name: his cards, his men, and groups on the table."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from referee.orders.errors import Unreadable
from referee.orders.words import AND, SYNONYMS, fold
from referee.rules.cardplay.hand import card_name, face_name, faces
from referee.rules.model.forces import ALL_NATIONS
from referee.rules.model.questions import Illegal, Question, listed, own_group
from referee.rules.model.state import Game, Group, Man, Side, Spot
from referee.rules.sequence.setup import waiting_men

RANKS = {"pvt", "pfc", "cpl", "sgt", "jr", "comm", "and"}
_LONE_RANK = re.compile(r"\b(pvt|pfc|cpl|sgt|jr|comm) ?(?:[,+]|and\b|$)")
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def bare(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", fold(name))


def find_men(text: str, roll: dict[int, str]) -> tuple[int, ...]:
    """Men by name or card number, from a roll of their names."""
    known = {
        bare(spelling): number
        for number, name in roll.items()
        for spelling in (name.lower().translate(UMLAUTS), name, str(number))
    }
    if rank := _LONE_RANK.search(text):
        raise Unreadable(f'"{rank[1]}" is a rank, and needs a name after it')
    words, found = re.split(r"[ ,+]+", text.strip(" ,+")), []
    while words:
        runs = {count: bare("".join(words[:count])) for count in (3, 2) if len(words) >= count}  # Mac Gowan II
        if count := next((count for count, run in runs.items() if run in known and not run.isdigit()), 0):
            found.append(known[runs[count]])
            del words[:count]
        elif (word := bare(words.pop(0))) in known:
            found.append(known[word])
        elif word not in RANKS:
            spelt = {bare(name): name for name in roll.values()}
            if close := get_close_matches(word, spelt, 1):
                raise Unreadable(f'you have no man "{word}"; the nearest is {spelt[close[0]]}')
            raise Unreadable(f'you have no man "{word}"; yours are {listed(roll.values())}')
    return tuple(found)


def _everyone(side: Side) -> list[Man]:
    return [man for _, man in side.men()] + waiting_men(side)


def roll(side: Side) -> dict[int, str]:
    """The names of all its men, the lost among them."""
    return {man.number: man.name for man in _everyone(side)} | {loss.number: loss.name for loss in side.losses}


class Names:
    """It looks only at the seat's own hand and at the table, so a refusal can give nothing away."""

    def __init__(self, game: Game, asked: Question) -> None:
        self.game, self.asked, self.side = game, asked, asked.side

    def everyone(self) -> list[Man]:
        return _everyone(self.side)

    def men(self, text: str | None, rule: str = "") -> tuple[int, ...]:
        numbers = find_men(text, roll(self.side)) if text else ()
        for loss in self.side.losses:
            if loss.number in numbers:
                raise Illegal(
                    rule or {"killed": "6.51", "routed": "6.531"}.get(loss.fate, "32.1"),
                    f"{loss.name} is out of the game",
                )
        return numbers

    def man(self, text: str, rule: str = "") -> int:
        numbers = self.men(text, rule)
        if len(numbers) != 1:
            raise Unreadable("name one man here")
        return numbers[0]

    def person(self, number: int) -> Man:
        return next(man for man in self.everyone() if man.number == number)

    def anyone(self, letter: str, text: str | None) -> list[int]:
        """The man who is named, or else each in the group."""
        return [self.man(text)] if text else [man.number for man in self.group(letter).men]

    def group(self, letter: str) -> Group:
        return own_group(self.side, letter)

    def enemy(self, text: str) -> Spot:
        letter, rivals = text[-1].upper(), self.game.rivals(self.side.seat)
        named = [side for side in self.game.sides if side.nation == text.split()[0]]  # even an ally, or one that is out
        if text.split()[0] == self.side.nation:
            raise Unreadable("that is your own side")
        if not named and self.game.sides[2:] and text.split()[0] in ALL_NATIONS:
            raise Unreadable(f"there is no {text.split()[0].title()} side in this game")
        there = named or [side for side in rivals if side.group(letter)] or rivals[:1]
        if len(there) > 1:
            raise Unreadable("say whose group", [f"{side.nation} {letter}" for side in there])
        return Spot(there[0].seat, letter)

    def spots(self, own: str | None, either: str | None, enemy: str | None) -> list[Spot]:
        """The groups meant by one of: my A, A, their A."""
        spots = [Spot(self.side.seat, letter.upper()) for letter in (own, either) if letter]
        return spots + [self.enemy(text) for text in (either, enemy) if text]

    def gunner_first(self, one: int, other: int) -> tuple[int, int]:
        weapon = self.person(one).weapon
        return (one, other) if weapon and weapon.spec.bracketed else (other, one)

    def cards(self, text: str | None, kind: str = "") -> list[int]:
        """The cards in hand that the words fit. With no words, those of the kind."""
        words, _, number = (text or kind).partition("#")
        wanted = [_plain(part) for part in words.removesuffix(" ").removesuffix(" card").split(" / ") if part.strip()]
        fitting = [card for card in sorted(self.side.hand) if all(each in self._called(card) for each in wanted)]
        if not number:
            if not fitting:
                raise Illegal("3.5", f"you hold no {words.strip().title() or 'card'}{' card' * bool(words)}")
            return fitting
        if int(number) not in self.side.hand:
            raise Illegal("3.5", f"card #{int(number)} is not in your hand")
        if int(number) not in fitting:
            raise Unreadable(f"#{int(number)} is {card_name(self.game, self.side, int(number))}")
        return [int(number)]

    def _called(self, card: int) -> set[str]:
        called = set() if faces(self.game, self.side, card) else {"cower"}
        for face in (*self.game.cards[card].faces, *self.side.doctrine.faces[card].values()):
            name = _plain(fold(face_name(self.game, self.side, face)))
            called |= {name, name.rstrip(" 0123456789"), face.kind, f"{face.kind} {face.value}"}
        return called

    def several(self, texts: Sequence[str | None], kinds: Sequence[str]) -> Iterator[tuple[int, ...]]:
        """Each way of finding a different card for each of these."""
        if len(texts) > len(self.side.hand):
            raise Illegal("3.5", f"you hold too few cards for that: it takes {len(texts)}")
        ways: list[tuple[int, ...]] = [()]
        for text, kind in zip(texts, kinds, strict=True):
            ways = [(*way, card) for way in ways for card in self.cards(text, kind) if card not in way]
        if not ways:
            raise Illegal("3.5", "you do not hold enough of those cards")
        return iter(ways)

    def each(self, text: str | None, count: int, kind: str) -> Iterator[tuple[int, ...]]:
        texts: list[str | None] = [*AND.split(text)] if text else []
        texts += [None] * (count - len(texts))
        return self.several(texts, [kind] * len(texts))

    def powers(self, card: int) -> frozenset[str]:
        """All that its holder could do with a card."""
        usable = self.side.doctrine.faces[card].values() or self.game.cards[card].faces
        powers = {f"{face.kind} {face.value} {face.needs} {face.pins} {face.kills}" for face in usable}
        return frozenset(powers | {"flank" for face in usable if face.flank} | {"ford" for face in usable if face.ford})


def _plain(name: str) -> str:
    word, _, rest = name.strip().replace("-", "").partition(" ")
    return f"{SYNONYMS.get(word, word)} {rest}".strip()
