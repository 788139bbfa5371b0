"""The copy in the mailbox, on the embedded server and with the tiny desk."""

import asyncio
import gzip
import shutil
from contextlib import contextmanager
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from referee.cli import app
from referee.daemon.backup import gate, pieces, restore, saver
from referee.daemon.backup.folder import BACKUP, CopyFolder
from referee.daemon.backup.recovery_key import RecoveryKey
from referee.daemon.backup.rivals import OtherReferee
from referee.daemon.fetcher import HANDLED
from referee.daemon.runtime import now
from referee.mail.transport.imap import Imap, ImapRefused, open_imap
from referee.store import key_values, outbox, sent_mail
from referee.store.database import Database
from referee.store.files import StoreError
from referee.store.journal import changes
from referee.store.keys import RootKeys
from tests.daemon.tiny import CARD, MARK, mail, until
from tests.games import swept

KEY = RecoveryKey(bytes(range(23)))


def command(site, *words, code=0):
    result = CliRunner().invoke(app, [*map(str, words), "--state", str(site.state)])
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture(autouse=True)
def quick(site, monkeypatch):
    monkeypatch.setattr(saver, "LOOK", 0.05)
    monkeypatch.setattr(saver, "POLL", 0.05)
    monkeypatch.setattr(restore, "open_imap", lambda *_: open_imap(site.server.imap()))  # no URL is without TLS
    site.set(imap_url="imaps://referee:any@127.0.0.1", recovery_key=command(site, "recovery-key").split()[-1])


@pytest.fixture
def ann(site):
    return site.player("ann")


@pytest.fixture
def referee(site):
    return site.player("referee")


def play(site, ann, *lines):
    """Each is answered and filed, and the referee is stopped."""
    referee = site.player("referee")
    with site.serving():
        for line in lines:
            answers, filed = len(ann.subjects()), len(referee.subjects(HANDLED))
            ann.send(line, MARK)
            ann.expect(answers + 1)
            referee.expect(filed + 1, HANDLED)


def lose_disk(site, *more, code=0):
    shutil.rmtree(site.state, ignore_errors=True)
    return command(site, "restore", *(more or ["--from-mailbox"]), code=code)


def losses(site):
    return [event[1:] for event in site.desk.events if event[0] == "mail lost"]


def delete(player, folder, which):
    with player.imap() as imap:
        imap.select(folder)
        imap.store(which, "+FLAGS", "\\Deleted")
        imap.expunge()


def leave_gap(player, folder):
    player.put(folder, mail("x@local.test", "x@local.test", ""))
    delete(player, folder, "*")


@contextmanager
def refusing(monkeypatch):
    async def refuse(*_):
        raise ImapRefused("The mailbox is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Imap, "append", refuse)
        yield


def test_a_lost_folder_comes_back_whole_and_waiting_mail_is_handled_once(site, ann, referee, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 700)
    (site.state / "settings.toml").write_text('name = "Zoë"\n')
    play(site, ann, "one")
    files = {"scenarios/é.toml": b"\xff\xfe", "templates/x/y.txt": b"y", "corrections.toml": b"# none"}
    for name, content in files.items():
        (site.state / name).parent.mkdir(parents=True, exist_ok=True)
        (site.state / name).write_bytes(content)
    with site.tx() as tx:  # as a host's command does while the referee is stopped
        key_values.put(tx.session, "count lobby", "10")
    play(site, ann, "two")
    command(site, "rotate-key")
    play(site, ann, "three")
    ann.send("four")
    keys = (site.state / "keys.json").read_bytes()
    lose_disk(site)
    assert {name: (site.state / name).read_bytes() for name in files} == files
    assert (site.state / "keys.json").read_bytes() == keys
    kept = (site.state / "settings.toml").read_text()
    assert "Zoë" in kept and "host@local.test" in kept
    with site.serving():
        until(lambda: any("four" in subject for subject in ann.subjects("INBOX")))
        # The last mail before the loss may go out again, if the copy was saved before it was struck off.
        assert list(dict.fromkeys(ann.subjects("INBOX"))) == ["1: one", "11: two", "12: three", "13: four"]
        assert site.player("host").expect(1) == ["Referee: restored from a backup"]
    assert losses(site) == []
    stored = [each.as_bytes() + each.get_content() for each in referee.mails(BACKUP)]
    assert stored and not [word for word in ("local.test", "three", CARD) if word.encode() in b"".join(stored)]


@pytest.mark.parametrize("snapshot", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_of_sent_mail_only_a_bounced_one_that_waits_comes_back(site, ann, snapshot):
    play(site, ann, "one")
    report = outbox.Outgoing(recipient=ann.address, lane="g", tag="", low=False)
    with site.tx() as tx:
        for name in "waits", "gone again", "arrived":
            sent_mail.keep(tx.session, tx.keys, report, name, name.encode(), now())
        for name in "waits", "gone again":
            sent_mail.sendings(tx.session, tx.keys, [name])[0].resend_at = now() + timedelta(hours=1)
    play(site, ann, "two")
    with site.tx() as tx:
        sent_mail.sendings(tx.session, tx.keys, ["gone again"])[0].resend_at = None
        if snapshot:
            changes.ask_for_snapshot(tx.session)
    play(site, ann, "three")
    lose_disk(site)
    with site.tx() as tx:
        assert [sent_mail.read(tx.keys, each) for each in sent_mail.to_resend(tx.session)] == [b"waits"]
        assert not sent_mail.sendings(tx.session, tx.keys, ["gone again", "arrived"])


def test_no_mail_leaves_or_is_filed_before_its_change_is_saved(site, ann, referee, monkeypatch):
    add, seen = CopyFolder.add, []

    async def watching(folder, record, label, **how):
        if b"1: one" in gzip.decompress(b"".join(record)) and not seen:
            await asyncio.sleep(0.5)  # longer than a round of filing
            seen.append(await asyncio.to_thread(ann.subjects))
        if b'"incoming"' in gzip.decompress(b"".join(record)) and not filed:
            filed.append(await asyncio.to_thread(referee.subjects, HANDLED))
        return await add(folder, record, label, **how)

    filed = []
    monkeypatch.setattr(CopyFolder, "add", watching)
    play(site, ann, "one")
    assert seen == filed == [[]]


def test_a_record_that_arrived_unconfirmed_is_not_taken_for_another_referees(site, ann, referee, monkeypatch):
    """As after a kill between the server's taking a record and the database's noting that."""
    add, cut_short = CopyFolder.add, asyncio.Event()

    async def never_answered(folder, record, label, **how):
        uids = await add(folder, record, label, **how)
        if b"2: two" in gzip.decompress(b"".join(record)):
            cut_short.set()
            await asyncio.Future()
        return uids

    play(site, ann, "one")
    with monkeypatch.context() as patch:
        patch.setattr(CopyFolder, "add", never_answered)
        with site.serving():
            ann.send("two")
            until(cut_short.is_set)
    assert ann.subjects() == ["1: one"]
    with site.serving():
        ann.expect(2)
        referee.expect(2, HANDLED)
    lose_disk(site)
    play(site, ann, "three")
    assert ann.subjects()[-1] == "3: three" and losses(site) == []


@pytest.mark.slow
def test_the_order_of_filed_mail_and_gaps_in_uids_do_not_matter(site, ann, referee, tmp_path):
    play(site, ann, "one")
    command(site, "backup", tmp_path / "backup.zip")
    for folder in HANDLED, BACKUP, "INBOX":
        leave_gap(referee, folder)
    (site.state / "corrections.toml").write_text("# later")
    play(site, ann, "two", "three")
    for folder in HANDLED, BACKUP:
        with referee.imap() as imap:
            count = int(imap.select(folder)[1][0])
            for number in range(count, 0, -1):
                imap.copy(str(number), folder)
        delete(referee, folder, f"1:{count}")
        leave_gap(referee, folder)
    lose_disk(site, tmp_path / "backup.zip")
    play(site, ann, "four")
    assert ann.subjects() == ["1: one", "2: two", "3: three", "4: four"] and losses(site) == []
    assert (site.state / "corrections.toml").read_text() == "# later"


@pytest.mark.slow
def test_a_wrong_key_and_a_missing_or_changed_piece_are_named(site, ann, referee, monkeypatch):
    play(site, ann, "one", "two")
    with monkeypatch.context() as patch:
        for key, said in (KEY.text(), "made with another key"), (KEY.text()[:-1], "mistyped"):
            patch.setenv("REFEREE_RECOVERY_KEY", key)
            assert said in lose_disk(site, code=1)
    delete(referee, BACKUP, "*")
    assert "The newest piece of the copy is missing" in lose_disk(site, code=1)
    second = referee.mails(BACKUP)[1]
    delete(referee, BACKUP, "2")
    assert "A piece of the copy is missing" in lose_disk(site, code=1)
    body = second.get_payload()
    second.set_payload(body[:30] + "AB"[body[30] == "A"] + body[31:])
    referee.put(BACKUP, second)
    assert "has been changed" in lose_disk(site, code=1)
    assert "pause them" in lose_disk(site, "--from-mailbox", "--partial")
    play(site, ann, "three")
    assert losses(site) == [(["one", "two"], [])] and ann.subjects()[2:] == ["1: three"]
    lose_disk(site)
    delete(referee, BACKUP, "1:*")
    assert "has no copy" in lose_disk(site, code=1)


@pytest.mark.slow
def test_when_the_mailbox_refuses_play_goes_on_and_a_restore_is_not_exact(site, ann, referee, monkeypatch):
    play(site, ann, "one")
    with refusing(monkeypatch):
        play(site, ann, "two", "three")
    assert site.player("host").subjects() == ["Referee: the mailbox does not take the backup"]
    with referee.imap() as imap:  # as if it had been answered, and not yet filed
        imap.select(HANDLED)
        imap.copy("*", "INBOX")
        imap.select("INBOX")
    delete(referee, HANDLED, "*")
    ann.send("four", MARK)
    assert "pause them" in lose_disk(site)
    with site.serving():
        resent = ann.expect(4)[3] == "1: one"  # if the last record was saved before that answer had left
        assert ann.expect(4 + resent)[3 + resent :] == ["2: four"]
    assert [letters for letters, _ in losses(site)] == [["two", "three"]]


@pytest.mark.slow
def test_the_copy_catches_up_when_the_mailbox_takes_it_again(site, ann, referee, monkeypatch):
    with site.serving():
        ann.send("one")
        ann.expect(1)
        with refusing(monkeypatch):
            ann.send("two")
            ann.expect(2)
            before = len(referee.subjects(BACKUP))
        referee.expect(before + 2, BACKUP)
    assert "pause them" not in lose_disk(site)
    play(site, ann, "three")
    assert ann.subjects()[-1] == "3: three" and losses(site) == []


@pytest.mark.parametrize(("harm", "suspects"), swept([("", []), ("deleted", None), ("jumps", [])]))
def test_a_file_with_no_copy_behind_it_goes_by_the_filed_mail(site, ann, referee, tmp_path, harm, suspects):
    site.set(mailbox_backup="false")
    play(site, ann, "zero")
    if harm == "jumps":
        leave_gap(referee, HANDLED)
    play(site, ann, "one")
    command(site, "backup", tmp_path / "backup.zip")
    if harm:
        leave_gap(referee, HANDLED)
    play(site, ann, "two")
    assert not referee.subjects(BACKUP)
    lose_disk(site, tmp_path / "backup.zip")
    play(site, ann, "three")
    assert losses(site) == [(["two"], suspects)] and ann.subjects()[-2:] == ["3: two", "3: three"]


@pytest.mark.slow
def test_the_copy_is_pruned_mended_and_replaced_on_request(site, ann, referee, monkeypatch):
    monkeypatch.setattr(saver, "LEAST_CHANGES", 3 * saver.LEAST_RECORD)
    monkeypatch.setattr(saver, "LOOK_AT_ALL", 0.05)
    play(site, ann, *"abcdef")
    assert len(referee.subjects(BACKUP)) <= 6
    old = set(referee.subjects(BACKUP))
    with site.tx() as tx:
        changes.ask_for_snapshot(tx.session)
    with site.serving():
        until(lambda: not old & set(referee.subjects(BACKUP)))
        delete(referee, BACKUP, "1:*")
        referee.expect(1, BACKUP)
    lose_disk(site)
    play(site, ann, "g")
    assert ann.subjects()[-1] == "7: g"
    site.set(mailbox_backup="false")
    with site.serving():
        until(lambda: not referee.subjects(BACKUP))


def test_a_state_folder_that_is_out_of_date_does_not_start(site, ann, tmp_path, caplog):
    play(site, ann, "one")
    shutil.copytree(site.state, tmp_path / "old")
    play(site, ann, "two")
    ann.send("three")
    site.state = tmp_path / "old"
    with pytest.raises(OtherReferee, match="out of date"), site.serving():
        until(lambda: "so this one stops" in caplog.text)
    assert len(ann.subjects()) == 2


@pytest.mark.slow
def test_a_restored_referee_takes_over_from_one_that_still_runs(site, ann, tmp_path, caplog):
    with pytest.raises(OtherReferee), site.serving():
        ann.send("one")
        ann.expect(1)
        site.player("referee").expect(1, HANDLED)
        site.state = tmp_path / "new"
        command(site, "restore", "--from-mailbox")
        with site.serving():
            until(lambda: "so this one stops" in caplog.text)
            ann.send("two")
            until(lambda: "2: two" in ann.subjects())
    assert ann.subjects().count("2: two") == 1


@pytest.mark.slow
def test_of_two_referees_with_their_own_keys_the_newer_stops(site, ann, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(saver, "ANSWER_WITHIN", 1.0)
    with site.tx() as tx:
        key_values.put(tx.session, key_values.BEGAN, now() - timedelta(hours=1))
    with site.serving():
        site.player("referee").expect(1, BACKUP)
        site.state = tmp_path / "second"
        Database.open(site.state, create=True).close()
        with pytest.raises(OtherReferee, match="set up before"), site.serving():
            ann.send("one")
            until(lambda: "so this one stops" in caplog.text)
        assert site.player("host").expect(1) == ["Referee: a second referee was started on this mailbox"]
    play(site, ann, "two")  # once the elder is gone, the newer may serve; it leaves the elder's copy alone
    assert ann.subjects() == ["1: one", "1: two"]
    lose_disk(site)


async def test_mail_is_held_while_the_mailbox_is_out_of_reach_but_a_notice_is_not(monkeypatch):
    monkeypatch.setattr(gate, "PATIENCE", 0)
    closed = gate.SaveGate()
    assert not await closed.may_send(1, "lobby") and await closed.may_send(2, gate.HOST_NOTICES)


def test_the_key_is_read_as_people_copy_it():
    typed = f' "{KEY.text().lower().replace("-", " ").replace("o", "0")}"\n'
    assert RecoveryKey.parse(typed).id == KEY.id


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=60), st.binary(max_size=200))
def test_fuzz_keys_and_pieces(text, junk):
    with pytest.raises(StoreError):
        RecoveryKey.parse(text)
    ((label, written),) = pieces.write([b"record"], pieces.PieceLabel("a", 1, KEY.id, 2, "b", "c"), KEY)
    assert pieces.PieceLabel.read(written, KEY) == label and pieces.read(written, label, KEY) == b"record"
    assert pieces.PieceLabel.read(f"{pieces.HEADER}: ".encode() + junk, KEY) is None
    assert pieces.read(written.partition(b"\r\n\r\n")[0] + b"\r\n\r\n" + junk, label, KEY) is None


@pytest.mark.parametrize("size", [1, 700, 701, 2100, 2500])
def test_a_record_is_cut_into_whole_pieces_and_none_waits_on_disk_unsealed(tmp_path, monkeypatch, size):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 700)
    spool = tmp_path / "spool"
    monkeypatch.setattr(pieces.tempfile, "TemporaryFile", lambda dir: spool.open("w+b"))
    record, data = pieces.CutRecord(tmp_path, RootKeys.generate()), (b"Fire 6 " * 400)[:size]
    record.write(data[:1500])
    record.write(data[1500:])
    assert list(record) == [data[start : start + 700] for start in range(0, size, 700)]
    assert len(record) == -(-size // 700)
    assert spool.exists() == (size > 700) and not (spool.exists() and b"Fire" in spool.read_bytes())
