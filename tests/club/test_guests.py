"""Substitutes, watchers, comments and publishing."""

import pytest
from typer.testing import CliRunner

import verify_audit
from referee import audit
from referee.cli import app
from referee.desk.games.stored_game import StoredGame
from referee.desk.guests import publishing, replay_notes
from referee.store.database import SQLITE_FILE
from tests.club.clubhouse import match
from tests.desk.post import Player, begin, mover, play
from tests.pages.browsing import data_in


def look(club, name, at):
    with club.database.transaction() as tx, club.desk.on_behalf(tx, "look", club.now) as context:
        return at(StoredGame.find(context, name))


def move_house(player, address):
    new = Player(player.post, player.name, address)
    player.reply("yes", player.reply(f"change address {address}", player.last))
    new.reply("yes", new.last)
    return new


@pytest.fixture
def three(club):
    ann, bob, cat = club.seed(["ann", "bob", "cat"])
    begin(ann, bob)
    return ann, bob, cat


def take_over(old, opponent, new):
    old.reply(f"substitute {new.address}")
    new.reply("yes", new.last)
    opponent.reply("allow substitute")


def test_an_officer_cannot_erase_his_own_game_by_forgetting_its_former_player(club):
    (ann, cat), host = club.seed(["ann", "cat"]), club.player("host")
    begin(ann, host)
    take_over(ann, host, cat)
    answer = host.ask("host forget Ann")
    assert answer.status == "refused" and f"once held a seat in your game {cat.report.game}" in answer


def test_a_substitute_finishes_the_game_and_the_log_shows_it(club, three):
    ann, bob, cat = three
    old = play(ann, bob, until_turn=1)
    other = bob if old is ann else ann
    old.reply("note: my secret plan")
    old.reply("substitute Cat")
    cat.reply("yes", cat.last)
    assert not any(mail.game or "YOUR HAND" in mail for mail in cat.box)
    other.reply("allow substitute")
    assert cat.last.status == "your-move" and "YOUR HAND" in cat.last and "secret plan" not in cat.last
    assert "no longer count" in old.reply("resign") and old.last.status == "refused" and "YOUR HAND" not in old.last
    assert cat.reply("auto").status != "refused"
    log = other.reply("resign").log
    verdict = audit.verify(log)
    audit.check_rulings(verdict)
    assert any('a substitute, "Cat"' in line for line in verdict.proved())
    holds, said = verify_audit.check(log)
    assert holds and 'a substitute, "Cat"' in said
    assert "Your rating is now" in cat.last and "No rated game" in old.ask("record")

    assert club.host("forget", old.address, "--yes").said.endswith("Games erased: 1.")


@pytest.mark.slow
def test_any_of_the_three_can_say_no(club, three):
    ann, bob, cat = three
    assert "plays in this game" in bob.reply("substitute Ann")
    bob.reply("substitute Cat")
    ann.reply("refuse substitute")
    assert "on offer" in cat.reply("yes", cat.last)
    bob.reply("substitute Cat")
    cat.reply("no thanks", cat.last)
    assert "has declined" in bob.last and ann.reply("allow substitute").status == "refused"
    match(cat, ann)
    assert "takes no substitute" in cat.reply("substitute Bob")


@pytest.mark.slow
def test_the_host_proposes_only_for_a_player_who_is_out_of_time(club, three):
    ann, bob, cat = three
    late, host = mover(ann, bob), club.player("host")
    line = f"host substitute {ann.report.game}: Cat for {late.name}"
    assert "still playing" in host.ask(line)
    club.wait(days=10)
    host.ask(line)
    assert "To keep your seat" in late.last
    (other := bob if late is ann else ann).reply("allow substitute")
    assert cat.reply("yes", cat.last).status == "your-move"
    assert other.reply("claim").status == "refused"


@pytest.mark.slow
def test_a_watcher_sees_the_table_and_at_the_end_the_replay_with_its_notes(club, three):
    ann, bob, cat = three
    game = ann.report.game
    assert f"watch {game}" in cat.ask("watch")
    cat.reply(f"watch {game}", cat.last)
    ann.reply("allow watchers")
    assert "are asked" in cat.last
    bob.reply("allow watchers")
    play(ann, bob, until_turn=2)
    assert "Group A" in cat.last and cat.last.low and "YOUR HAND" not in cat.last
    assert "Only the players" in cat.reply(f"comment {game}: Early", cat.last)
    ann.reply("comment turn 1: A <feint>\n\ncommentator Cat")
    cat = move_house(cat, "cat@moved.test")
    cat.reply(f"comment {game} turn 2: Too bold,\nI think", cat.last)
    assert "feint" not in str(data_in(bob.reply("replay").files[f"{game}.replay.html"]))
    bob.reply("audit")
    assert look(club, game, replay_notes.notes_of) == []
    assert not any(b"feint" in mail.raw or "feint" in str(mail.files) for mail in bob.box + cat.box)
    assert not any(b"feint" in file.read_bytes() for file in club.state.glob(f"{SQLITE_FILE}*"))
    bob.reply("resign")
    assert "Won by Ann" in cat.last and audit.verify(cat.last.files[f"{game}.audit.json"]).head.over
    for person in ann, cat:
        page = str(data_in(person.last.files[f"{game}.replay.html"]))
        assert "['Ann', 'A <feint>', False]" in page and "['Cat', 'Too bold, I think', True]" in page
    notes = [(each.turn, each.author, each.seat, each.text) for each in look(club, game, replay_notes.notes_of)]
    assert notes == [(1, "Ann", 0, "A <feint>"), (2, "Cat", None, "Too bold, I think")]
    club.host("forget", cat.address, "--yes")
    assert [each.author for each in look(club, game, replay_notes.notes_of)] == ["Ann"]


@pytest.mark.slow
def test_one_player_sends_the_watchers_away(three):
    ann, bob, cat = three
    for player in ann, bob:
        player.reply("allow watchers")
    assert "allow you to watch" in cat.ask(f"watch {ann.report.game}")
    bob.reply("refuse watchers")
    ann.reply("resign")
    assert "want no watchers" in cat.last and cat.ask(f"watch {ann.report.game}").status == "refused"


@pytest.mark.slow
def test_a_game_is_published_only_while_all_who_played_it_agree(club, three):
    ann, bob, cat = three
    game = ann.report.game

    def published():
        return look(club, game, lambda found: [each.id for each in publishing.published(found.context)])

    take_over(bob, ann, cat)
    ann.reply("allow publishing")
    cat.reply("allow publishing\nresign")
    assert published() == []
    bob.reply(f"allow publishing {game}", bob.last)
    assert published() == [game]
    ann.reply("refuse publishing")
    assert published() == []


@pytest.mark.slow
def test_an_earlier_battles_mail_gives_a_former_player_no_part_in_the_campaign(club):
    ann, bob, cat = club.seed(["ann", "bob", "cat"])
    ann.ask("challenge Bob campaign standard german vs american")
    whole = bob.reply("accept").game
    ann.reply("ok")
    while asked := [each for each in (ann, bob) if each.report.game == whole and each.report.status == "your-move"]:
        asked[0].reply("auto")
    battle = bob.report
    bob.reply("resign battle", battle)
    battle = next(mail for mail in reversed(bob.box) if mail.game == battle.game)
    bob.reply(f"substitute {cat.address}", next(mail for mail in reversed(bob.box) if mail.game == whole))
    cat.reply("yes", cat.last)
    ann.reply("allow substitute", next(mail for mail in reversed(ann.box) if mail.game == whole))
    assert look(club, whole, lambda game: game.seats[1].address) == cat.address
    answers = [bob.reply(line, battle) for line in ("roster", "allow watchers", "resign campaign")]
    assert look(club, whole, lambda game: game.row.phase) == "playing"
    assert all("no longer count" in answer for answer in answers)


@pytest.mark.slow
def test_a_substitute_and_a_watcher_stay_for_a_whole_campaign(club):
    ann, bob, cat, dan = club.seed(["ann", "bob", "cat", "dan"])
    ann.ask("challenge Bob campaign standard german vs american")
    whole = bob.reply("accept").game
    ann.reply("ok")
    while asked := [each for each in (ann, bob) if each.report.game == whole and each.report.status == "your-move"]:
        asked[0].reply("auto")
    take_over(bob, ann, cat)
    assert cat.report.game == ann.report.game != whole
    for player in ann, cat:
        player.reply("allow watchers")
    dan.ask(f"watch {whole}")
    cat.reply("resign")
    assert "Won by Ann" in dan.last and any(name.endswith(".replay.html") for name in dan.last.files)
    ann.reply("annul", last := next(mail for mail in reversed(ann.box) if mail.game == whole))
    cat.reply("annul", next(mail for mail in reversed(cat.box) if mail.game == whole))
    assert "No rated game" in ann.ask("record")
    file = next(mail for mail in reversed(ann.box) if mail.game == last.game and mail.files).log
    assert verify_audit.check(file)[0]
    (club.state / "campaign.json").write_bytes(file)
    result = CliRunner().invoke(app, ["verify", str(club.state / "campaign.json")])
    assert result.exit_code == 0, result.output
