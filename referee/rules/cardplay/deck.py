"""Moving cards between the piles, the hands and the table (4.4, 16.1, 16.2). Every move is an event."""

from collections.abc import Sequence

from referee.rules.cardplay.events import (
    CardsMovedEvent,
    DealEvent,
    DeckEndsEvent,
    DrawEvent,
    PositionEvent,
    RemovedEvent,
    ShuffleEvent,
)
from referee.rules.model.cards import NO_CARD, Card
from referee.rules.model.events import Event
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import CardDrawn, PositionDraw, Reshuffle
from referee.rules.model.state import Game, Group, Hull, Laid, Man, Side
from referee.rules.movement.events import SmokeClearsEvent


def shuffle(game: Game) -> None:
    deck = game.deck
    deck.shuffles += 1
    present = {*deck.discard, *deck.pile}
    pile = [card for card in game.shuffler(deck.shuffles) if card in present]
    deck.pile, deck.discard, deck.drawn = pile[::-1], [], 0
    game.record(ShuffleEvent("16.2", number=deck.shuffles, size=len(pile), pile=pile))


def _top(game: Game, removes: bool) -> Card:
    deck = game.deck
    if not deck.pile:
        shuffle(game)  # 16.3
    card = game.cards[deck.pile.pop()]
    due = removal(game, card.number) if removes else ""
    to = "removed" if due else "discard"
    game.record(DrawEvent("2.2", shuffle=deck.shuffles, position=deck.drawn, card=card.number, to=to))
    deck.drawn += 1
    (deck.removed if due else deck.discard).append(card.number)  # 4.4
    game.in_use.append(card.number)
    if due:
        _count_removal(game, card.number, due)
    return card


def turn_up(game: Game) -> Card:
    """Show the top card for a scenario's set-up, which shuffles it back in."""
    return _top(game, removes=False)


def _dealt(game: Game, rule: str, cards: list[int], to: str) -> DealEvent:
    return DealEvent(rule, shuffle=game.deck.shuffles, position=game.deck.drawn, count=len(cards), to=to, cards=cards)


def gather(game: Game, rule: str = "43.3") -> None:
    """After draws made before set-up, the rest of the pile joins them unseen: all 162 cards are together again."""
    deck = game.deck
    if cards := deck.pile[::-1]:
        game.record(_dealt(game, rule, cards, "discard"))
        deck.pile, deck.discard = [], deck.discard + cards


def draw(game: Game, by: int | None = None, number: bool = True) -> Card:
    """Turn up the top card, by default for the active seat and for its Random Number rather than a position."""
    card = _top(game, removes=True)
    if card.breeze:
        _breeze(game)  # 13.243
    game.announce(CardDrawn(card, game.active if by is None else by, number))
    if not game.deck.pile:
        _run_out(game)
    return card


def pick(game: Game, group: Group, men: Sequence[Man], why: str) -> Man:
    """Draw for one of these men by position (14.6)."""
    if len(men) == 1:
        return men[0]  # 2.2
    card = draw(game, number=False)
    if man := game.modify(PositionDraw(group, men, card, why)).man:
        return man
    column = min(len(men), 10)
    position = card.position(column)
    man = men[position - 1]
    game.tell(PositionEvent("14.6", group=group, why=why, drawn=card, column=column, position=position, man=man))
    return man


def deal(game: Game, side: Side, count: int) -> list[int]:
    deck = game.deck
    dealt: list[int] = []
    game.in_use = []
    while len(dealt) < count and not game.stopped:
        cards = [deck.pile.pop() for _ in range(min(count - len(dealt), len(deck.pile)))]
        game.record(_dealt(game, "4.5", cards, _hand(side)), side.seat)
        deck.drawn += len(cards)
        side.hand += cards
        dealt += cards
        if not deck.pile:
            _run_out(game)
    return dealt


def spend(game: Game, side: Side, *cards: int) -> None:
    """Play cards face up to the discard pile."""
    for card in cards:
        side.hand.remove(card)
    game.in_use += cards
    _move(game, cards, _hand(side), "discard")


def lay(game: Game, side: Side, card: int, face_down: bool = False) -> None:
    side.hand.remove(card)
    _move(game, (card,), _hand(side), "table", side.seat if face_down else None)


def throw_away(game: Game, side: Side, card: int, shown: bool) -> None:
    """Discard a card unused. One that is due for removal cannot be hidden (16.1)."""
    side.hand.remove(card)
    due = removal(game, card)
    _move(game, (card,), _hand(side), "removed" if due else "discard", None if shown or due else side.seat)
    if due:
        _count_removal(game, card, due)


def remove(game: Game, side: Side, card: int) -> None:
    side.hand.remove(card)
    _move(game, (card,), _hand(side), "removed")


def set_out(game: Game, card: int) -> None:
    """Put a card on the table before the first shuffle."""
    game.deck.discard.remove(card)
    _move(game, (card,), "discard", "table")


def hand_out(game: Game, side: Side, card: int, face_down: bool = False) -> None:
    """Put a card in a hand before the first shuffle."""
    game.deck.discard.remove(card)
    side.hand.append(card)
    game.events.append(cards_moved("2.4", [card], "discard", _hand(side), side.seat if face_down else None))


def take_out(game: Game, *cards: int) -> None:
    """Cards leave the game before the first shuffle."""
    for card in cards:
        game.deck.discard.remove(card)
        _move(game, (card,), "discard", "removed")
        forgo_removal(game, card)


def bring_back(game: Game, card: int, side: Side | None = None) -> None:
    """A card that was taken out comes to this side's hand, or else to the table."""
    game.deck.removed.remove(card)
    if side:
        side.hand.append(card)
    game.events.append(cards_moved("2.4", [card], "removed", _hand(side) if side else "table", None))


def forgo_removal(game: Game, card: int) -> None:
    """A card that will never be in the deck counts as one of the scenario's removals (16.1)."""
    if due := removal(game, card):
        game.deck.to_remove[due] -= 1
        game.deck.to_remove = {kind: count for kind, count in game.deck.to_remove.items() if count}


def put_back(game: Game, side: Side, cards: Sequence[int]) -> None:
    """Return cards unseen, even one that is due for removal."""
    for card in cards:
        side.hand.remove(card)
        _move(game, (card,), _hand(side), "discard", side.seat)


def clear_group(game: Game, group: Group) -> None:
    """All the cards on a group leave the table."""
    lift_terrain(game, group.terrain)
    lift_terrain(game, group.offered)
    discard_from_table(game, *(step.card for step in group.moves), *(smoke.card for smoke in group.smoke), *group.wire)
    group.terrain, group.offered, group.moves, group.smoke, group.wire = None, None, [], [], []


def clear_side(game: Game, side: Side) -> None:
    """A side leaves the table, and all its cards are discarded."""
    put_back(game, side, [*side.hand])
    side.hand, side.discarding = [each.card for each in side.discarding], []
    put_back(game, side, [*side.hand])
    for group in (*side.groups, *side.forming):
        clear_group(game, group)
        for man in (*group.men, *group.leaving):
            if man.hull:
                void_credit(game, man.hull)
        group.men, group.leaving = [], []
    side.groups, side.forming, side.reserves = [], [], []


def discard_from_table(game: Game, *cards: int) -> None:
    """Face-up cards leave the table."""
    if real := [card for card in cards if card != NO_CARD]:
        _move(game, real, "table", "discard")


def lift_terrain(game: Game, laid: Laid | None) -> None:
    """A terrain card leaves the table."""
    if laid and laid.card != NO_CARD:
        _move(game, (laid.card,), "table", "removed" if laid.spent else "discard", laid.hidden_by)  # 24.6


def void_credit(game: Game, hull: Hull) -> None:
    discard_from_table(game, *hull.credit_cards)
    hull.credit, hull.credit_cards = 0, []


def clear_smoke(game: Game, group: Group, rule: str, least_above: int = 0) -> None:
    gone = [smoke for smoke in group.smoke if smoke.above >= least_above]
    if gone:
        group.smoke = [smoke for smoke in group.smoke if smoke.above < least_above]
        discard_from_table(game, *(smoke.card for smoke in gone))
        game.tell(SmokeClearsEvent(rule, group=group, count=len(gone)))


def removal(game: Game, card: int) -> str:
    """The scenario's removal that this card is still due for, if any (16.1)."""
    to_remove = game.deck.to_remove
    if not to_remove:
        return ""
    face = game.cards[card].faces[0]
    if (kind := game.deck.removed_as.get(face.kind, face.kind)) in to_remove:
        return kind
    exact = f"{face.kind} -{face.value}"
    return exact if exact in to_remove else ""


def _count_removal(game: Game, card: int, due: str) -> None:
    to_remove = game.deck.to_remove
    to_remove[due] -= 1
    game.tell(RemovedEvent("16.1", card=card, what=due, left=to_remove[due]))
    if not to_remove[due]:
        del to_remove[due]


def _breeze(game: Game) -> None:
    game.breeze = True
    for group in game.groups():
        clear_smoke(game, group, "13.243")


def _run_out(game: Game) -> None:
    deck = game.deck
    if game.stopped:
        return
    last = deck.number >= game.terms.scenario.decks
    game.tell(DeckEndsEvent("16.3" if last else "16.2", number=deck.number, last=last))
    if last:
        game.stopped = ("time", "16.3")
        return
    deck.number += 1
    if kept := game.modify(Reshuffle()).kept_out:
        for card in kept:
            deck.discard.remove(card)
        _move(game, kept, "discard", "table")
    shuffle(game)
    discard_from_table(game, *kept)
    game.reach(Stage.NEW_DECK)


def _hand(side: Side) -> str:
    return f"hand:{side.seat}"


def _move(game: Game, cards: Sequence[int], source: str, to: str, hidden_by: int | None = None) -> None:
    if to != "table":
        (game.deck.discard if to == "discard" else game.deck.removed).extend(cards)
    game.events.append(cards_moved("4.4", list(cards), source, to, hidden_by))


def cards_moved(rule: str, cards: list[int], source: str, to: str, hidden_by: int | None) -> Event:
    """The logged move of some cards: face up, or face down and known to the seat `hidden_by`."""
    up, down = (cards, None) if hidden_by is None else (None, cards)
    return CardsMovedEvent(rule, source=source, to=to, count=len(cards), face_up=up, face_down=down).to_log(hidden_by)
