"""Crews, guards and the order of men in a group (3.3, 11, 32.2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.corrections import ASSISTANT_RELIEVED_FIRST, GUARD_STAYS_HALVED
from referee.rules.men.events import ArrangedEvent, CrewedEvent, GuardEvent, UncrewedEvent
from referee.rules.men.values import check_line, crews, line_up, names
from referee.rules.model.questions import Illegal, able, member
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.sequence.action import Action
from referee.stored import key


def check_crew(gunner: Man, assistant: Man) -> None:
    if assistant.machine:
        raise Illegal("34.1", "the crew of a gun serves no other weapon")
    if not gunner.weapon or gunner.weapon.spec.bracketed is None:
        raise Illegal("11.1", f"{gunner.name} has no crew-served weapon")
    if assistant.weapon and assistant.weapon.spec.bracketed is not None:
        raise Illegal("11.11", f"{assistant.name} has a crew-served weapon of his own")


@dataclass(frozen=True)
class Crew(Action, key="Crew"):
    gunner: Annotated[int, key("gunner")]
    assistant: Annotated[int, key("assistant")]
    line: Annotated[tuple[int, ...], key("line")] = ()

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        gunner, assistant = member(side, group, self.gunner), able(side, group, self.assistant, "11.3")
        check_crew(gunner, assistant)
        present = group.assistant(gunner.weapon)
        if present is assistant:
            raise Illegal("11.12", f"{assistant.name} is already {gunner.name}'s assistant")
        if present and present.pinned:
            raise Illegal("11.3", f"{present.name} is pinned and cannot be relieved")
        serving = present or (assistant if group.gunner(assistant) else None)
        if serving and game.corrected(ASSISTANT_RELIEVED_FIRST):
            raise Illegal("11.13", f'{serving.name} is an assistant: "uncrew" him first, which takes an action')
        if assistant.prisoners:
            raise Illegal("32.2", f"{assistant.name} is guarding prisoners")
        if assistant.infiltrates is not None or gunner.infiltrates is not None:
            raise Illegal("20.61", "an infiltrator cannot be part of a crew")
        if self.line:
            others = [pair for pair in crews(group) if gunner not in pair and assistant not in pair]
            check_line(group.men, self.line, [*others, (gunner, assistant)])

    def act(self, game: Game, side: Side, group: Group) -> None:
        gunner, assistant = member(side, group, self.gunner), member(side, group, self.assistant)
        assert gunner.weapon
        if present := group.assistant(gunner.weapon):
            present.serves = None
        assistant.serves = gunner.weapon.id
        line_up(group, self.line)
        game.tell(CrewedEvent("11.12", group=group, man=assistant, gunner=gunner, weapon=gunner.weapon))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for gunner in group.men:
            if gunner.weapon and gunner.weapon.spec.bracketed and not group.assistant(gunner.weapon):
                free = [man for man in group.unpinned if man is not gunner and man.serves is None]
                free.sort(key=lambda man: (bool(man.leads), -man.morale))
                yield from (cls(group.letter, gunner.number, man.number) for man in free[:2])


@dataclass(frozen=True)
class Uncrew(Action, key="Uncrew"):
    assistant: Annotated[int, key("assistant")]
    line: Annotated[tuple[int, ...], key("line")] = ()

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        man = able(side, group, self.assistant, "11.3")
        if man.serves is None:
            raise Illegal("11.13", f"{man.name} is nobody's assistant")
        if self.line:
            check_line(group.men, self.line, [pair for pair in crews(group) if man not in pair])

    def act(self, game: Game, side: Side, group: Group) -> None:
        man = member(side, group, self.assistant)
        man.serves = None
        line_up(group, self.line)
        game.tell(UncrewedEvent("11.13", group=group, man=man))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, man.number) for man in group.men if man.serves is not None)


@dataclass(frozen=True)
class Arrange(Action, key="Arrange"):
    line: Annotated[tuple[int, ...], key("line")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        check_line(group.men, self.line, crews(group))
        if list(self.line) == [man.number for man in group.men]:
            raise Illegal("3.3", "they already stand in that order")

    def act(self, game: Game, side: Side, group: Group) -> None:
        line_up(group, self.line)
        game.tell(ArrangedEvent("3.3", group=group, men=names(group.men)))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        yield cls(group.letter, tuple(man.number for man in reversed(group.men)))


@dataclass(frozen=True)
class ChangeGuard(Action, key="ChangeGuard"):
    man: Annotated[int, key("man")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        man = able(side, group, self.man, "32.2")
        if not any(other.prisoners for other in group.men if other is not man):
            raise Illegal("32.2", f"nobody else in group {group.letter} has prisoners")
        if man.machine:
            raise Illegal("32.3", "a gun takes no prisoners")
        if man.serves is not None:
            raise Illegal("32.2", f"{man.name} is an assistant")

    def act(self, game: Game, side: Side, group: Group) -> None:
        guard, prisoners = (
            member(side, group, self.man),
            [each for man in group.men for each in man.prisoners],
        )
        for man in group.men:
            man.was_guard |= bool(man.prisoners) and game.corrected(GUARD_STAYS_HALVED)  # 32.21
            man.prisoners = prisoners if man is guard else []
        game.tell(GuardEvent("32.2", group=group, man=guard, count=len(prisoners)))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if any(man.prisoners for man in group.men):
            yield from (cls(group.letter, man.number) for man in group.men[-2:])
