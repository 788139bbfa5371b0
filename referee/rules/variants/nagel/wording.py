"""How a report tells what the system did. A step's number is its place in his list."""

from referee.rules.model.event_types import TypedEvent
from referee.rules.variants.nagel.events import (
    NagelAsideEvent,
    NagelConcealsEvent,
    NagelDareEvent,
    NagelDiscardEvent,
    NagelGroupsEvent,
    NagelHandEvent,
    NagelLotEvent,
    NagelMovedEvent,
    NagelPartedEvent,
    NagelSetUpEvent,
    NagelStepEvent,
    NagelTrenchEvent,
)

ABOUT = """Nagel's system plays the defender. The attacker sets up and moves first, and places no terrain on it.
Marsh and Minefield are Cower cards for the attacker, Gully and Concealed for the defender, who draws for
concealment instead [Nagel 49.1]. Write "help solo" for his steps."""

_STEPS = """["", "take terrain", "ford the Stream", "call artillery", "Banzai", "attack the vehicle", "crew a weapon",
"fire", "rally", "remove Wire", "entrench", "repair", "lay Smoke", "look for the sniper", "recover a weapon",
"flank"]"""

NEWS: dict[type[TypedEvent], str] = {
    NagelGroupsEvent: """@item {{ drawn(e.drawn) | capitalize }}
{{- ", modified by %+d," % e.change if e.change else "" }} gave the defender {{ e.count }} groups [{{ rule }}].
""",
    NagelLotEvent: """@detail For {{ e.why }}, #{{ e.drawn["card"] }} showed {{ e.position }} of
{{ e.column }}{{ ", " ~ e.chosen if e.chosen else "" }} [{{ rule }}]
""",
    NagelMovedEvent: """@detail {{ e.man }} changed groups [{{ rule }}]
""",
    NagelPartedEvent: """@detail The leaders were together: on {{ drawn(e.drawn) }}, {{ e.man }} left [{{ rule }}]
""",
    NagelSetUpEvent: """@item The rules forbid that line-up, so
{{ "it was drawn again" if e.what == "again" else "the defender took the one that the referee suggests" }} [{{ rule }}].
""",
    NagelTrenchEvent: """@item {{ G(e.group) }} drew for a trench, needing 0 or 1: {{ drawn(e.drawn) }},
{{ "dug in" if e.done else "failed" }}{{ ", and on red it starts at chit 1" if e.done and e.chit else "" }}
[{{ rule }}].
""",
    NagelConcealsEvent: """@detail {{ G(e.group) }} drew #{{ e.drawn["card"] }} for concealment, and column 3 showed
{{ "black %d: Concealed -%d" % (e.position, e.worth) if e.worth else "red: none" }} [{{ rule }}]
""",
    NagelHandEvent: """@item {{ whose(e.seat).title() }} hand was turned up:
{% for card in e.cards %}{{ eyes.card(card, e.seat) }}{{ "" if loop.last else ", " }}{% endfor %} [{{ rule }}].
""",
    NagelStepEvent: """{% if e.step %}
@item {{ G(e.group) }}, step {{ e.step }}: {{ STEPS[e.step] }} [{{ rule }}].
{% else %}
@item {{ G(e.group) }} could take no step, and passed [{{ rule }}].
{% endif %}
""".replace("STEPS", _STEPS.replace("\n", " ")),
    NagelDareEvent: """@item {{ G(e.group) }} needed red for step {{ e.step }},
and drew {{ drawn(e.drawn) }} [{{ rule }}].
""",
    NagelDiscardEvent: """@item Discard step {{ e.step }}:
{{ eyes.card(e.card, e.seat) }}{{ " on " ~ g(e.target) if e.target else "" }} [{{ rule }}].
""",
    NagelAsideEvent: """@item {{ {
"enter": "Reinforcements enter as soon as they can",
"summon": "A try for reinforcements is taken when it is earned",
"accept": "That terrain is on the list of step 1, so it is accepted",
"reject": "That terrain is not on the list of step 1, so it is rejected",
"owed": "No step applies, and the rules allow no pass: the first legal order is played",
}.get(e.what) }} [{{ rule }}].
""",
}
