"""Each of the desk's macros that takes only plain values renders with every combination of them.

Those that take a game, a seat or the ladder are rendered by test_every_state.py and the tests of each command.
"""

from datetime import timedelta
from itertools import product
from types import SimpleNamespace

from jinja2 import nodes

from referee.desk.wording import DeskWording
from tests.desk.post import START

ANN = SimpleNamespace(name="Ann", won=2, lost=1, drawn=0)
SAMPLES = {
    "name": ["Ann"],
    "example": ["record of %s"],
    "outcome": ["go on", "void", "award"],
    "wish": ["go on", "void"],
    "why": ["", "expired", "undeliverable", "closed", "declined"],
    "winners": [[ANN]],
    "figure": ["1500", "1500?"],
    "time": [timedelta(), timedelta(minutes=5), timedelta(hours=25), timedelta(days=2)],
}
for names, values in {
    "address arbiter fault file game line meant new old rule sender spelling text word": ["x"],
    "addresses alike ignored lines names players said settings": [[], ["x"], ["x", "y"] * 6],
    "change characters current days drawn last longest lost most number turn wanted won words": [0, 1, 2, 11],
    "agreed begun broken campaign checked clock closed host html in_game known orders seeded shared solo weekly": [
        False,
        True,
    ],
    "now since soon until when": [START],
}.items():
    SAMPLES |= dict.fromkeys(names.split(), values)
# Where a name means something else.
OWN_SAMPLES = {
    "campaigns.gains": {"change": [SimpleNamespace(gains={"elan": 1, "survivals": 1})]},
    "campaigns.refused": {"why": ["x"], "rule": ["", "42.1"]},
    "scenarios.unknown": {"why": ["x"]},
    "campaigns.sentence": {"text": ["x"]},
    "clocks.time_left": {"name": ["", "Ann"], "turn": SAMPLES["time"], "bank": SAMPLES["time"]},
    "clocks.away": {"until": [None, START]},
    "endings.stopped": {"winners": [[], ["Ann"], ["Ann", "Bob"]]},
    "game.checked": {"outcome": [None]},
    "intake.old_report": {"old": [0, 1]},
    "ladder.new_keeper": {"name": ["", "Ann"]},
    "limits.too_long": {"lines": [200]},
    "slots.long_label": {"words": ["x"]},
    "slots.one_or_more": {"words": ["x"]},
    "ratings.table": {"rows": [[], [("Ann", "1500", ANN)]], "named": [False, True], "provisional": [5]},
}


def plain_macros(templates):
    for file in templates.names("desk"):
        tree = templates.shipped.parse(templates.shipped.loader.get_source(templates.shipped, file)[0])
        for macro in (each for each in tree.body if isinstance(each, nodes.Macro)):
            key = f"{file.removeprefix('desk/').removesuffix('.txt')}.{macro.name}"
            samples, takes = SAMPLES | OWN_SAMPLES.get(key, {}), [each.name for each in macro.args]
            opens_game = any(getattr(each.node, "name", "") == "game" for each in macro.find_all(nodes.Getattr))
            if set(takes) <= set(samples) and not opens_game and key != "game.refusal":  # that takes an Outcome
                yield key, {name: samples[name] for name in takes}


def test_every_plain_macro_renders_with_every_kind_of_value():
    words, faults = DeskWording(None), {}
    macros = dict(plain_macros(words.templates))
    for key, samples in macros.items():
        try:
            texts = [words(key, **dict(zip(samples, each, strict=True))) for each in product(*samples.values())]
        except Exception as error:
            faults[key] = repr(error)
        else:
            assert any(texts) and not any("None" in text.replace("None of", "") for text in texts), key
    assert faults == {} and len(macros) > 250


def test_every_help_page_renders():
    words = DeskWording(None)
    pages = [words.page(name, address="referee@club.test") for name in words.templates.names("help")]
    assert len(pages) > 15 and all(pages)
