from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import exc, text

from referee.store import backup, downtime, inbox, key_values, outbox, rotation, sent_mail, table_list
from referee.store.database import Database, is_outage
from referee.store.files import StoreError
from referee.store.keys import KEY_FILE, RootKeys, SealError
from referee.store.locks import alone
from referee.store.outbox import Outgoing

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


def test_models_and_migrations_agree(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), table_list.METADATA) == []


@pytest.mark.parametrize(
    ("revision", "why"),
    [("9999", "from a newer release"), ("0002", "from before the first"), ("ae10", "which no release")],
)
def test_a_database_of_an_unknown_revision_is_refused(database, tmp_path, url, revision, why):
    with database.transaction() as tx:
        tx.session.execute(text("UPDATE alembic_version SET version_num = :revision"), {"revision": revision})
    with pytest.raises(StoreError, match=f"format {revision}, {why}"):
        Database.open(tmp_path, url)


def test_lost_keys_are_not_replaced_by_new_ones(database, tmp_path, url):
    (tmp_path / KEY_FILE).unlink()
    with pytest.raises(StoreError, match="other keys"):
        Database.open(tmp_path, url, create=True)
    assert not (tmp_path / KEY_FILE).exists()


def test_a_sealed_column_refuses_plain_text_without_repeating_it(database):
    with pytest.raises(exc.StatementError, match="not sealed") as refusal, database.transaction() as tx:
        outbox.add(tx.session, "ann@a.test", b"Rally 3", lane="g1", tag="", low=False)
    assert "Rally" not in str(refusal.value)


def test_a_wrong_query_is_no_outage(database):
    with pytest.raises(exc.DBAPIError) as failure, database.transaction() as tx:
        tx.session.execute(text("SELECT * FROM nowhere"))
    assert not is_outage(failure.value)


def drain(tx):
    while mail := outbox.first(tx.session):
        outbox.remove(tx.session, mail)
        yield mail.tag


@pytest.mark.parametrize(
    ("queued", "sent"),
    [
        ("a1 a2 a3 b1 b2 c1", "a1 b1 c1 a2 b2 a3"),
        ("a1-solo b1 b2", "b1 b2 a1-solo"),
        ("a1-solo c1-solo a2 b1", "a1-solo b1 a2 c1-solo"),
    ],
)
def test_recipients_take_turns_and_solo_games_come_last(database, queued, sent):
    with database.transaction() as tx:
        for tag in queued.split():
            tx.queue(tag[0], b"mail", tag=tag, low="solo" in tag)
        assert list(drain(tx)) == sent.split()


def test_mail_that_is_put_off_holds_back_only_its_recipient(database):
    with database.transaction() as tx:
        tx.queue("a", b"mail", tag="a1")
        outbox.put_off(tx.session, outbox.first(tx.session), NOON, failed=True)
        tx.queue("a", b"mail", tag="a2")
        tx.queue("b", b"mail", tag="b1")
        assert outbox.bring_back(tx.session, NOON - MINUTE) == NOON
        assert list(drain(tx)) == ["b1"]
        assert outbox.bring_back(tx.session, NOON) is None
        assert list(drain(tx)) == ["a1", "a2"]


def steps_for_a_turn(database):
    """Counted in SQLite's own instructions, which no other load on the machine can change."""
    steps = []
    with database.transaction() as tx:
        sqlite = tx.session.connection().connection.driver_connection
        sqlite.set_progress_handler(lambda: steps.append(1), 1)
        inbox.add(tx, b"mail", lane="g", sender="a", arrived=NOON, size=4)
        inbox.remove(tx.session, inbox.head(tx.session, inbox.waiting(tx.session)[0][1]))
        tx.queue("b", b"mail")
        assert not sent_mail.to_resend(tx.session)
        outbox.remove(tx.session, outbox.first(tx.session))
        sqlite.set_progress_handler(None, 1)
    return len(steps)


def test_a_turn_costs_the_same_whatever_is_waiting(tmp_path):
    costs, sent = [], Outgoing(recipient="a", lane="g", tag="", low=False)
    with closing(Database.open(tmp_path, create=True)) as database:
        for backlog in (100, 1000):
            with database.transaction() as tx:
                for n in range(backlog):
                    inbox.add(tx, b"mail", lane=f"g{n % 7}", sender="a", arrived=NOON, size=4)
                    tx.queue("abc"[n % 3], b"mail")
                    sent_mail.keep(tx.session, tx.keys, sent, f"<{n}>", b"mail", NOON)
                outbox.put_off(tx.session, outbox.first(tx.session), NOON, failed=True)
            costs.append(steps_for_a_turn(database))
    assert costs[1] <= 1.1 * costs[0]


@pytest.mark.parametrize(
    ("start", "end", "lost"), [(0, 2, 0), (0, 62, 58), (30, 40, 10), (61, 64, 0), (50, 72, 20), (70, 80, 10)]
)
def test_downtime(database, start, end, lost):
    with database.transaction() as tx:
        for minute in (0, 2, 60, 62):
            downtime.note_in_touch(tx.session, NOON + minute * MINUTE)
        assert downtime.downtime(tx, NOON + start * MINUTE, NOON + end * MINUTE) == lost * MINUTE


def fill(database):
    with database.transaction() as tx:
        inbox.add(tx, b"order", lane="g1", sender="a", arrived=NOON, size=5)
        for name in "abcde":
            tx.queue(name, b"report")


def test_rotation_reseals_everything_and_drops_the_old_key(database, tmp_path, url, monkeypatch):
    monkeypatch.setattr(rotation, "PAGE", 2)
    fill(database)
    old = database.keys
    assert rotation.rotate(database, tmp_path) == 6
    new = RootKeys.load(tmp_path)
    with database.transaction() as tx:
        assert new.open(inbox.head(tx.session, "g1").raw, "incoming", "g1") == b"order"
        with pytest.raises(SealError):
            old.open(outbox.first(tx.session).raw, "outgoing", "a")
    with pytest.raises(SealError):
        new.open(old.seal(b"x"))
    assert new.derive("mark") == old.derive("mark")
    old.save(tmp_path, replace=True)
    with pytest.raises(StoreError, match="other keys"):
        Database.open(tmp_path, url)


def test_rotation_is_refused_while_the_store_is_in_use(database, tmp_path):
    with alone(database.engine), pytest.raises(StoreError, match="Stop"):
        rotation.rotate(database, tmp_path)


@pytest.mark.parametrize("to_sqlite", [False, True])
def test_a_backup_restores_to_either_database(database, tmp_path, new_url, to_sqlite):
    fill(database)
    (tmp_path / "note").write_text("kept")
    backup.back_up(database, tmp_path, [tmp_path / "note"], tmp_path / "backup.zip")
    state, url = tmp_path / "new", None if to_sqlite else new_url()
    taken = backup.restore(tmp_path / "backup.zip", state, url)
    with closing(Database.open(state, url)) as restored, restored.transaction() as tx:
        mail = inbox.head(tx.session, "g1")
        assert (inbox.read(tx, mail), mail.arrived) == (b"order", NOON)
        tx.queue("f", b"report")
        assert len(list(drain(tx))) == 6
        assert key_values.moment(tx.session, key_values.RESTORED) == taken
    assert (state / "note").read_text() == "kept"
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0


def test_restore_overwrites_nothing_and_refuses_a_damaged_file(database, tmp_path):
    file = tmp_path / "backup.zip"
    backup.back_up(database, tmp_path, [], file)
    with pytest.raises(StoreError, match="in use"):
        backup.restore(file, tmp_path, None)
    file.write_bytes(file.read_bytes()[:-30])
    with pytest.raises(StoreError, match="damaged"):
        backup.restore(file, tmp_path / "new", None)
    assert not (tmp_path / "new").exists()
