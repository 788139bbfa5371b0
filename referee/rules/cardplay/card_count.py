"""Where all 162 cards are, for checking that none is lost or doubled."""

from referee.rules.model.cards import NO_CARD
from referee.rules.model.state import Game


def located_cards(game: Game) -> list[int]:
    cards = [*game.deck.pile, *game.deck.discard, *game.deck.removed, *game.deck.aside]
    for side in game.sides:
        cards += [*side.hand, *(declared.card for declared in side.discarding)]
        for group in (*side.groups, *side.forming):
            cards += [laid.card for laid in (group.terrain, group.offered) if laid]
            cards += [card for man in (*group.men, *group.leaving) if man.hull for card in man.hull.credit_cards]
            cards += [*(step.card for step in group.moves), *(smoke.card for smoke in group.smoke), *group.wire]
    return [card for card in cards if card != NO_CARD]


def all_there(game: Game) -> bool:
    return sorted(located_cards(game)) == list(game.cards)
