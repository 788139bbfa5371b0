"""What a player is sent does not depend on who is in the enemy's hidden groups, or on where a tank lurks."""

import re

import pytest

from tests.desk.post import Post, begin, mover
from tests.games import SWEEP

BRITISH = (
    "group A: Vasey, Scarborough, Tresham with ATMM; "
    "group B: Barnard, Hodge with demo charge, Willis, Cottrell, Davis, Shaw, Ross, Shannon, Whitesell",
    "group A: Vasey, Hodge with demo charge, Willis with ATMM, Cottrell, Davis, Shaw, Ross, Shannon, Whitesell; "
    "group B: Barnard, Scarborough, Tresham",
)
GERMANS = (
    "group A: GunHalftrack; group B: Diettinger, Schüssel + Beck, Wolff with radio; "
    "group C: Hessel, Schumacher, Schultz, Bernhoff, Wollak, Streich",
    "group A: Hessel with radio, Schumacher; group B: GunHalftrack; "
    "group C: Diettinger, Schüssel + Beck, Wolff, Schultz, Bernhoff, Wollak, Streich",
)
PROBES = (
    "firepower", "report full", "hint", "check\nA: fire at A", "check\nA: fire at the halftrack",
    "check\nA: observe Davis", "check\nA: observe the big group", "check\nA: observe A\nA: fire at A",
    "if their A has 4 men: A: entrench\npass",
)  # fmt: skip


def unsigned(mail):
    """Its text without what follows from the log's hashes, which commit to the secret."""
    return re.sub(r"(?s)\[(?:head|commitment)\b.*?\]", "", mail.text)


def mail_to_the_seeker(folder, terms, secrets, probes):
    post = Post(folder)
    seeker, hider = post.player("alice"), post.player("bob")
    begin(seeker, hider, f"scenario {terms}")
    secrets = list(secrets)
    while not int((player := mover(seeker, hider)).report["X-Referee-Turn"]):
        asked = "place terrain before play" in player.report
        line = "no terrain" if asked else secrets.pop(0) if player is hider and secrets else "auto"
        assert player.reply(line, quote=False).status != "refused", line
    assert not secrets and player is seeker
    for probe in probes:
        seeker.reply(probe, quote=False)
    assert "HIDDEN" in seeker.report
    return [unsigned(mail) for mail in seeker.box]


@pytest.mark.parametrize(
    ("terms", "one", "other", "probes"),
    [
        pytest.param("jam german vs british", BRITISH[:1], BRITISH[1:], PROBES, marks=SWEEP),
        pytest.param(
            "bridgehead american vs german with hidden Germans",
            GERMANS[:1],
            GERMANS[1:],
            PROBES,
            marks=SWEEP,
        ),
        ("salerno american vs german", ["deploy", "hide at A chit 0"], ["deploy", "hide at B chit 2"], ["hint"]),
    ],
    ids=["jam", "bridgehead", "salerno"],
)
def test_his_mail_is_the_same_however_the_enemy_hid(tmp_path, terms, one, other, probes):
    first, second = (mail_to_the_seeker(tmp_path / str(n), terms, each, probes) for n, each in enumerate((one, other)))
    assert first == second
