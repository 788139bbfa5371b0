"""Positions in the judge's words (docs/cases.md), with Nagel's system holding the side that is named second."""

from referee.rules.cardplay.card_count import all_there
from referee.rules.cardplay.hand import card_name
from referee.rules.model.questions import Decline
from tests.games import table_at

ENEMY = "american A: 4, 5, 6"


def laid_out(*lines, nation="german", against="american"):
    return table_at("\n".join([f"{against} vs {nation}", f'{nation} with {{ name = "nagel" }}', *lines]))


class Turn:
    """One whole turn of his, in which the attacker gives the usual answers."""

    def __init__(self, *lines, nation="german"):
        enemy = [] if any(line.startswith("american") and ":" in line for line in lines) else [ENEMY]
        table = laid_out(f"{nation} to play", *enemy, *lines, nation=nation)
        self.game, self.side = table.game, table.game.sides[1]
        while table.asked and self.game.active == 1:
            table.answer(Decline() if table.allows(Decline()) else next(table.options()))
        self.events = table.take_events()
        assert all_there(self.game)

    def all(self, kind):
        return [event.facts for event in self.events if event.kind == kind]

    def one(self, kind):
        (facts,) = self.all(kind)
        return facts

    def name(self, card):
        return card_name(self.game, self.side, card).split(" / ")[0]

    @property
    def steps(self):
        """Each group in the order of its initiative, with its step; 0 is a pass."""
        return [(each["group"][1], each["step"]) for each in self.all("nagel_step")]

    @property
    def discards(self):
        return [(each["step"], self.name(each["card"])) for each in self.all("nagel_discard")]
