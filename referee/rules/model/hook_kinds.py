"""What a hook can be attached to: a stage of the game, a number of the rules, or a class of object.

The classes that derive from the three bases here are in hook_objects.py.
"""

from enum import StrEnum, auto


class Stage(StrEnum):
    """A point in the sequence of play, for `at`. A method may ask a question only at one of ASKING_STAGES."""

    # Set-up, in this order.
    BEFORE_SET_UP = auto()
    BEFORE_LINE_UPS = auto()  # ask seat 0 something before drawing a card: his seed comes with his first reply
    AFTER_LINE_UPS = auto()  # the deck has not been shuffled yet
    BEFORE_DEAL = auto()
    AFTER_DEAL = auto()
    BEFORE_FIRST_TURN = auto()  # the terrain has been placed
    # After each action, in this order.
    CLEANUP = auto()  # end whatever no longer holds
    BEFORE_END_CHECK = auto()  # also between the attacks of one action
    AFTER_END_CHECK = auto()  # if the game is not over
    # At any time.
    NEW_DECK = auto()  # it has been shuffled, perhaps in the middle of an attack
    GAME_END = auto()  # the points are about to be counted; it may come twice


ASKING_STAGES = (
    Stage.BEFORE_LINE_UPS,
    Stage.AFTER_LINE_UPS,
    Stage.BEFORE_DEAL,
    Stage.BEFORE_FIRST_TURN,
    Stage.AFTER_END_CHECK,
)


class Value(StrEnum):
    """A number of the rules, for `modify` and `sets`; 1 and 0 are yes and no. Each comment begins with its usual value.

    A rule object changes one only for the side that it binds, unless the comment says "for all".
    """

    FEWEST_GROUPS = auto()  # 2 at set-up (3.2)
    MOST_GROUPS = auto()  # 4 at set-up (3.2)
    LARGEST_GROUP = auto()  # as many men as a group may hold, at set-up (3.2)
    SUGGESTED_GROUP_SIZE = auto()  # the same; the most that the suggested line-up puts in one group
    LETTERS_SKIPPED = auto()  # 0: groups set up from A; -1 is from Z (3.2)
    REAR_CHIT = auto()  # 0, or the chit of groups that set up behind the enemy
    HIDDEN_SET_UP = auto()  # 0: each side sees the groups that are already formed; for all (3.2)
    SETS_UP_HIDDEN = auto()  # 0: the enemy sees who is in each group (3.2)
    SECRET_FORCE = auto()  # 0: the enemy knows its whole force from the start (3.1)
    FIRST_DEAL = auto()  # a full hand (3.5)
    PINS_HALT = auto()  # 1: one group plays no Movement card while a man in it is pinned (5.1)
    RETREAT_LIMIT = auto()  # 1: the limits on retreating hold (5.51, 38.7)
    RETREAT_NEEDS_RED = auto()  # 1, from chit 0 or lower; for all (5.51)
    ENEMY_BLOCKS = auto()  # 1: no group passes the one opposite; for all (5.7)
    MIRED = auto()  # 0; 1 tells the automatic player that a sideways card comes before an advance
    DETOUR = auto()  # 0; 1 tells the automatic player that one group is held until it plays a sideways card
    MARSH_MOVES = auto()  # 2 Movement cards to leave (8.42)
    FORD = auto()  # whether the card is a Ford (8.53)
    CONCEALMENT = auto()  # what is printed on a Concealed card that one group plays (9.1)
    CONCEALED_TOGETHER = auto()  # 0, or the most that several Concealed cards may add up to (9.1)
    HERO_WANTED = auto()  # 0; 1 if a Hero helps one group though no man of it needs one (10.45)
    HAND_SIZE = auto()  # what is left after rule 15
    KILLED_POINTS = auto()  # 2 (16.4)
    ROUTED_POINTS = auto()  # 1 (16.4)
    CAPTURED_POINTS = auto()  # 5 (32.1)
    VEHICLES_SCORE = auto()  # 1 (16.4)
    OUTER_LETTERS = auto()  # whether an enemy is opposite Z or E, so that a group may go there (17.7)
    Z_BEYOND_E = auto()  # 0: the letter Z is beside A; for all (17.7)
    MOST_MEN = auto()  # 10 in a group (17.82)
    PICK_UP = auto()  # 0, the lowest black number with which one group's man takes up a weapon (18.2)
    RADIO_IN_PILLBOX = auto()  # 0: no man in a Pillbox takes up a radio (23.3)
    MALFUNCTION = auto()  # the weapon's lowest red number (19.1)
    JAM_RUINS = auto()  # 0: a weapon that malfunctions can be repaired (19.1)
    REPAIR = auto()  # the weapon's lowest black number (19.3)
    CLOSE_COMBAT_NUMBER = auto()  # the number drawn, negative if red (20.7)
    DEMOLITION = auto()  # 1: a charge goes off on infiltrating (21.2)
    OWN_BLAST = auto()  # 1: a charge can hurt its own side (21.3)
    MINES_RETURN = auto()  # 0: a Minefield that has been entered leaves the game; for all (24.6)
    ACQUIRES = auto()  # whether there is no Smoke (27.11)
    MEN_WITH_VEHICLE = auto()  # 0 may be in a vehicle's group (28.11)
    CLOSE_DEFENCE = auto()  # 0, or what one group's vehicle takes off close combat against it (28.81)
    HULL_DOWN = auto()  # whether one group's halted vehicle or gun is behind a Wall or a crest (28.9)
    UNBOG = auto()  # 0, the lowest black number that frees a vehicle (28.53)
    REMOBILISE = auto()  # 0; 1 if that draw also frees one group's immobilised vehicle (28.44)
    CLOSE_QUARTERS = auto()  # whether terrain or Smoke endangers an overrun (29.4)
    TAKEN_ALIVE = auto()  # 1: its men can be captured in close combat (32.11)
    TAKEN_ROUTING = auto()  # 1: a man who routs at Relative Range 5 can be captured (32.12)
    ENDURANCE = auto()  # 1: the wounded draw to stay alive (33.7)
    ENTRENCH = auto()  # 0, the number needed (36.1)
    ENTRENCH_ALSO = auto()  # the same; a second number that succeeds
    ARTILLERY_AIMED = auto()  # 1: it is the group named in a call that may play a Concealed card (40.2)
    ENTRENCH_BLACK = auto()  # whether the ground needs a black number (52.12)
    GUN_DUG_IN = auto()  # 0: a gun has nothing from its group's trench; with 1 it is also hull down there (36.4)
    AMBUSH = auto()  # 0: not allowed (37.5)
    TRAPS_RETURN = auto()  # 0: a Booby Trap leaves the game (37.6)
    IN_PLAIN_SIGHT = auto()  # 0: at night this group must be observed before it is attacked (38.2)
    GUNS_APART = auto()  # 1: machine guns and BARs are kept in different groups (46.4)
    SURRENDER = auto()  # 1: Italians may (50.41)


class OrderHook(StrEnum):
    """The hooks that are attached to a kind of order."""

    CHECK_ORDER = auto()
    CHECK_ACTION = auto()
    BEFORE_ACTION = auto()
    AFTER_ACTION = auto()


class Happening:
    """Something that has just happened, for `on`."""

    __slots__ = ()


class Proposal:
    """Something that a side means to do and that is not a whole order, for `check`."""

    __slots__ = ()


class Pending:
    """Something that is being worked out, for `modify`."""

    __slots__ = ()

    @property
    def decided(self) -> bool:
        """Whether a rule object has settled it, so that no later one is asked."""
        return False
