"""Michael P. Nagel's "Solo UP FRONT" (Relative Range 2), as a rule object that plays the side that it belongs to.

His system draws cards to choose, and allows what the rulebook does not, so it is part of the rules and no player:
an audit checks each of its choices. The defender's seat is still asked the four main questions, which keeps the
game's rhythm, but its only answer is to decline and leave them to the system. Our readings follow.
"""

# The newsletter prints no errata for the article. Where the text is silent or allows two readings, these choices are
# ours:
# - any list: Each test narrows the candidates, unless none passes it. In play, a draw between equals runs the deck
#   down.
# - 49.12: He draws only where a Concealed card could be played: not for a Pillbox or a vehicle, and not in close
#   combat. Against ordnance and artillery it does what the card would do.
# - 49.22: A vehicle is a group by itself (28.11), and counts among the groups drawn.
# - 49.23: The weakest man is the weakest who has no automatic or crew-served weapon.
# - 49.24: After his four corrections, automatic weapons are parted (46.4) and a commissar joins the largest group
#   (15.51). A line-up that is still illegal is drawn again; after five he takes the one that the referee suggests.
# - 49.241: It does not apply if the Pillbox or a vehicle already makes a second group.
# - 49.242: The last men drawn are the ones who move.
# - 49.27: A mortar or other crew-served weapon is crewed and placed as a machine gun is.
# - 49.28: A radio goes to a man who can use it: in a leader's group, and not an assistant.
# - 49.29: The scenario's Cower cards are passed over, and so is terrain that the group may not enter. A vehicle or gun
#   does not start in a Stream. Terrain and trenches that the scenario gives him stand.
# - 49.32: He places no terrain on you.
# - 49.42: The initiative is found afresh after each action, and a group that has passed is not asked again that turn.
#   Firepower is what the group would fire with now.
# - 49.51 (1): Open Ground takes the discard steps from last to first, each in its own order. Terrain that you discard
#   on him is accepted if this step lists it, and otherwise rejected.
# - 49.51 (4): Pinned men rally, as in 45.41, and the Banzai ends with that one fight. Of several targets he takes the
#   largest. The Pillbox's garrison stays in.
# - 49.51 (5): The Hero is played on the man, and helps him as usual.
# - 49.51 (6): It includes taking up a crew-served weapon that lies on the ground. The assistant is chosen as in 49.27.
# - 49.51 (7): The target is chosen among the groups that he can fire at, and then gets the greatest sum of Fire cards,
#   with one Hero at most. He wastes no bullets on a closed vehicle. Ordnance does not fire from a Stream either.
# - 49.51 (8): A card that cannot rally everyone goes to leaders first, then to the men who are worth most. Rally All
#   serves one group.
# - 49.51 (15): The Pillbox's garrison never moves, since that would lose the game. A group that already flanks stays
#   where it is. "In range" means that it has some firepower there.
# - 49.52: If 4.6 forbids a pass and no step applies, he plays the first legal discard or order. A Hero is played only
#   in steps 4, 5 and 7. Any other question gets the referee's usual answer.
# - 49.61: He discards as many cards as his nation may, and keeps a card that no step names. A Fire card is unusable if
#   none of his groups has the firepower for it against any of yours but a closed vehicle; so too in step 7. A Pillbox
#   card goes with the Cower cards.
# - 49.71: #158 stays in a British hand that holds a plain Movement or Smoke card.
# - 49.81: H and V have reinforcements, and he has no step for them. They are tried for, and enter, as soon as they can,
#   before any group acts.

from dataclasses import dataclass, replace

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import Discard
from referee.rules.combat.attack import concealment
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import ConcealmentOffer, TurnBegins
from referee.rules.model.hooks import Special, at, check_order, modify, on
from referee.rules.model.questions import Decline, Illegal, Order, Procedure, Question, allows, options
from referee.rules.model.state import Game, Side
from referee.rules.model.terms import BadTerms, Clause, Terms
from referee.rules.movement.terrain_cards import Respond, offered
from referee.rules.sequence.cleanup import clean_up
from referee.rules.sequence.setup import FirstTurn, Place
from referee.rules.sequence.turn import EndTurn
from referee.rules.variants.nagel import wording
from referee.rules.variants.nagel.acting import COVER, NagelMove, PassedGroups, next_action, reinforce
from referee.rules.variants.nagel.discarding import next_discard
from referee.rules.variants.nagel.events import NagelAsideEvent, NagelConcealsEvent, NagelHandEvent
from referee.rules.variants.nagel.first_terrain import BorrowedTerrain, draw_first_terrain, settle_borrowed
from referee.rules.variants.nagel.forming import deployment

MAIN = ("deploy", "place", "terrain", "turn")
LISTED = "A, C, H, L, M, O, S, T, U, V or W"  # Nagel 49.81
CANNOT_PLAY = {
    "evacuation": "its defender must fall back",
    "fall back": "its defender must fall back",
    "twice over": "its defender sets up twice",
    "hidden groups": "its defender hides",
    "lurking tank": "its defender hides",
}


@dataclass(frozen=True)
class Nagel(Special):
    name = "nagel"
    holds = ""
    states = (PassedGroups, BorrowedTerrain)
    about = wording.ABOUT
    news = wording.NEWS

    @at(Stage.BEFORE_SET_UP)
    def set_cards_and_order(self, game: Game) -> None:
        defender = self.side(game)
        (attacker,) = game.rivals(defender.seat)
        attacker.cower += ["marsh", "minefield"]  # Nagel 49.11
        defender.cower += ["gully", "concealed"]
        game.order = [attacker.seat, defender.seat]  # Nagel 49.21
        game.active = game.notes.of(FirstTurn).seat = attacker.seat

    @at(Stage.BEFORE_DEAL)
    def draw_terrain(self, game: Game) -> Procedure:
        return draw_first_terrain(game, self.side(game))

    @check_order(Place)
    def refuse_enemy_terrain(self, game: Game, side: Side, order: Place) -> None:
        if order.target.seat == self.seat:
            raise Illegal("Nagel 49.32", "you place no terrain on the defender")

    @modify(ConcealmentOffer)
    def draw_for_concealment(self, game: Game, offer: ConcealmentOffer) -> None:
        group = offer.group
        if group.seat != self.seat or offer.against == "close combat":
            return
        card = deck.draw(game, number=False)
        position = card.position(3)
        offer.value = value = 0 if 3 in card.red_columns else concealment(game, group, position)
        game.tell(NagelConcealsEvent("Nagel 49.12", group=group, drawn=card, position=position, worth=value))

    @on(TurnBegins)
    def show_hand(self, game: Game, turn: TurnBegins) -> None:
        game.notes.of(PassedGroups).ids = []
        game.tell(NagelHandEvent("Nagel 49.31", seat=turn.side.seat, cards=sorted(turn.side.hand)))

    @at(Stage.CLEANUP)
    def remove_borrowed_terrain(self, game: Game) -> None:
        settle_borrowed(game)

    def wrap_step(self, game: Game, step: Procedure) -> Procedure:
        answer: Order | None = None
        while True:
            try:
                asked = step.send(answer)
            except StopIteration:
                return
            if asked.side.seat != self.seat:
                answer = yield asked
                continue
            if asked.kind in MAIN:
                yield replace(asked, accepts=(Decline,))
            move = _answer(game, asked)
            if isinstance(move, Order):
                answer = move
            else:  # the step starts again, with his move in the place of an order
                step, answer = _then_clean_up(game, move), None


def _then_clean_up(game: Game, move: Procedure) -> Procedure:
    yield from move
    yield from clean_up(game)


def _answer(game: Game, asked: Question) -> NagelMove:
    match asked.kind:
        case "deploy":
            return deployment(game, asked)
        case "terrain":
            return _respond(game, asked)
        case "turn":
            acting = not asked.side.discarding and (reinforce(game, asked) or next_action(game, asked))
            return acting or next_discard(game, asked) or _end_turn(game, asked)
    # He plays no card but by a step, and on anything else gives the usual answer, which is the first.
    return Decline() if allows(game, asked, Decline()) else next(options(game, asked, asked.accepts))


def _respond(game: Game, asked: Question) -> Order:
    group = offered(asked.side)[0]
    assert group.offered
    wanted = game.cards[group.offered.card].faces[0].kind in COVER and allows(game, asked, Respond(group.letter, True))
    game.tell(NagelAsideEvent("Nagel 49.51", what="accept" if wanted else "reject"))
    return Respond(group.letter, wanted)


def _end_turn(game: Game, asked: Question) -> Order:
    if allows(game, asked, EndTurn()):
        return EndTurn()
    game.tell(NagelAsideEvent("Nagel 49.52", what="owed"))  # 4.6
    return next(options(game, asked, (Discard, *asked.accepts)))


def played_by_nagel(terms: Terms, seat: int) -> bool:
    return any(clause.name == Nagel.name for clause in terms.armies[seat].specials)


def with_nagel(terms: Terms, seat: int) -> Terms:
    """Raises BadTerms, whose message says what would work."""
    scenario = terms.scenario
    if played_by_nagel(terms, seat):
        return terms
    if terms.design:
        raise BadTerms(f"Nagel's system neither bids, buys nor chooses: name a scenario, such as {LISTED}")
    named = [clause.name for part in scenario.sides for clause in part.specials]
    why = "it has three sides" if len(terms.armies) > 2 else next(filter(None, map(CANNOT_PLAY.get, named)), "")
    if why:
        raise BadTerms(f"Nagel's system cannot play scenario {scenario.id}, since {why}: try {LISTED}")
    if scenario.sides[seat].role == "attacker" or played_by_nagel(terms, 1 - seat):
        raise BadTerms(
            f"Nagel's system only defends, and never advances: the attack in scenario {scenario.id} is yours"
        )
    for rule in terms.house:
        if not scenario.sides[seat].role and any(clause.name == "drawn for first" for clause in rule.specials):
            raise BadTerms(f'against Nagel you go first (Nagel 49.21): leave out the house rule "{rule.name}"')
    armies = list(terms.armies)
    armies[seat] = armies[seat].model_copy(update={"specials": (*armies[seat].specials, Clause(name=Nagel.name))})
    return terms.model_copy(update={"armies": tuple(armies)})
