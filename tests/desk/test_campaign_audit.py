"""A campaign's audit file, tampered with by an outsider, and by a host who holds the key."""

import json
from contextlib import closing
from copy import deepcopy
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import verify_audit
from referee import audit
from referee.audit.campaign import campaign_file
from referee.audit.campaign.verifier import verify_campaign
from referee.campaign import Campaign
from referee.cli import app
from referee.desk.games.stored_game import StoredGame
from tests.desk.campaigning import THREE, settle, start
from tests.desk.post import Post


def play(folder):
    """Two drawn battles leave the sides level, so that a lot picks the attacker in the third."""
    (folder / "three.toml").write_text(THREE)
    with closing(Post(folder / "state", scenarios=folder)) as post:
        alice, bob = start(post, "three german vs american with personal")
        alice.choose("namesake Zander with rifle")
        for first, second in ("offer draw", "accept draw"), ("offer draw", "accept draw"), ("status", "resign"):
            settle(alice, bob)
            alice.order(first)
            bob.order(second)
        with post.database.transaction() as tx, post.desk.on_behalf(tx, "test", post.now) as context:
            keys = StoredGame.find(context, alice.page.game).log.keys
    sent = [raw for raw, _ in post.received if alice.address.encode() in raw.partition(b"\n")[0]]
    return SimpleNamespace(file=alice.page.log, keys=keys, mail=[*sent, *(mail.raw for mail in alice.box)])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("campaign"))


def signed_anew(played, change):
    log, games = campaign_file.parse(played.file)
    entries = deepcopy(audit.verify(log).entries)
    change(entries)
    writer = audit.Log(played.keys)
    lines = [line for each in entries for line in writer.append([each.event], datetime.fromtimestamp(each.time, UTC))]
    return campaign_file.export(audit.export(lines, writer.head(), None), games)


def first(entries, kind):
    return next(entry for entry in entries if entry.event.kind == kind)


def facts(kind, **changed):
    return lambda entries: first(entries, kind).event.facts.update(changed)


def answered(**changed):
    return lambda entries: first(entries, "answer").event.private.update(changed)


def timed_out(entries):
    event = first(entries, "answer").event
    event.facts["by"], event.seat, event.private = "time", None, None


def run(tmp_path, file, *more):
    (tmp_path / "campaign.json").write_bytes(file)
    return CliRunner().invoke(app, ["verify", str(tmp_path / "campaign.json"), *map(str, more)])


def test_an_honest_campaign_holds(played, tmp_path):
    result = run(tmp_path, signed_anew(played, lambda entries: None))
    assert result.exit_code == 0 and "Each finished game (3)" in result.output and "Points: 12 to 0" in result.output
    assert verify_audit.check(played.file)[0]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda file: file["games"].reverse(), "is in its place"),
        (lambda file: file["games"].pop(0), "is in its place"),
        (lambda file: file["games"].pop(), "missing from the file"),
        (lambda file: file["games"].append(file["games"][0]), "more games"),
        (lambda file: file["games"].__setitem__(1, None), "name its own audit file"),
        (lambda file: file["games"][1]["entries"][1].update(time=1), "of battle 2: entry 1"),
        (lambda file: next(e for e in file["log"]["entries"] if e["kind"] == "man")["facts"].clear(), "its hash"),
        (lambda file: file.update(version=2), "newer release"),
        (lambda file: file.update(games=[0.5]), "whole number"),
    ],
)
def test_a_changed_file_fails(played, tmp_path, change, why):
    file = json.loads(played.file)
    change(file)
    result = run(tmp_path, json.dumps(file).encode())
    assert result.exit_code == 1 and why in result.output
    assert not verify_audit.check(json.dumps(file).encode())[0]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (facts("man", changes={"morale": [1, 6]}), "not as the rules give it"),
        (facts("points", amount=13), "not as the rules give it"),
        (lambda entries: entries.remove(first(entries, "over")), "leaves out"),
        (lambda entries: entries.remove(first(entries, "fought")), "not as the rules give it"),
        (lambda entries: first(entries, "lots").event.facts["cards"].reverse(), "does not follow from the secret"),
        (lambda entries: first(entries, "answer").event.private.update(lines=[]), "do not follow from his mail"),
        (answered(lines=["namesake Zimmer with rifle"]), "do not follow from his mail"),
        (answered(lines=["namesake Zimmer"], read=["namesake Zimmer with rifle"]), "not as the rules give it"),
        (answered(read=["namesake Zander with rifle", "SL Beck"]), "not open to him"),
        (timed_out, "time had not run out"),
        (facts("answer", by="auto"), "may not make them"),
        (facts("fought", hash="0" * 64), "does not end at the head"),
        (facts("fought", count=1), "does not end at the head"),
        (facts("opened", commitment="0" * 64), "commitment"),
        (facts("opened", battle=2), "another battle"),
        (lambda entries: first(entries, "end").event.facts["result"].update(winners=[1]), "that the points give"),
        (lambda entries: entries.pop(), "secret are withheld"),
        (lambda entries: first(entries, "begin").event.facts["campaign"].update(options=[]), "in the invitation"),
        (facts("answer", seat="nobody"), "cannot be read"),
    ],
)
def test_a_host_who_signs_a_false_log_is_caught(played, change, why):
    with pytest.raises(audit.AuditError, match=why):
        verify_campaign(signed_anew(played, change))


@pytest.mark.slow
def test_a_battle_begun_with_other_forces_than_the_rosters_gave_is_caught(tmp_path, monkeypatch):
    def braver(campaign):
        terms = honest.fget(campaign)
        if terms and campaign.state.at == 1:
            men = terms.armies[0].men
            men[7] = men[7].model_copy(update={"morale": 6, "panic": 7})
        return terms

    honest = Campaign.game
    with monkeypatch.context() as patch:
        patch.setattr(Campaign, "game", property(braver))
        file = play(tmp_path).file
    with pytest.raises(audit.AuditError, match="of battle 2: it was not begun with the forces"):
        verify_campaign(file)


def test_a_game_that_the_file_has_no_room_for_is_named_beside_it(played, tmp_path, monkeypatch):
    log, games = campaign_file.parse(played.file)
    monkeypatch.setattr(campaign_file, "ROOM", len(games[0]) + len(games[1]))
    (tmp_path / "last.json").write_bytes(games[2])
    file = campaign_file.export(log, games)
    assert run(tmp_path, file).exit_code == 1 and run(tmp_path, file, tmp_path / "last.json").exit_code == 0


@pytest.mark.slow
def test_it_is_held_against_saved_mail(played, tmp_path):
    (saved := tmp_path / "mail").mkdir()
    for number, raw in enumerate(played.mail):
        (saved / f"{number}.eml").write_bytes(raw)
    result = run(tmp_path, played.file, "--mail", saved)
    assert result.exit_code == 0 and "Seat 0's seed, choices and offers" in result.output, result.output
    other = signed_anew(played, lambda entries: first(entries, "answer").event.private.update(mail="<other>"))
    assert "two histories" in run(tmp_path, other, "--mail", saved).output
    for file in saved.iterdir():
        file.write_bytes(file.read_bytes().replace(b"\nnamesake Zander", b"\nnamesake Zimmer"))
    assert "the log has you write the choices" in run(tmp_path, played.file, "--mail", saved).output
