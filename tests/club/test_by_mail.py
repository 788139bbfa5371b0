"""The ladder's rules that need a game, a mail or a person."""

import pytest

from referee import audit
from referee.club.ladder_settings import LadderSettings
from tests.club.clubhouse import HOST, match
from tests.desk.post import TERMS, play
from tests.servers import postgres  # noqa: F401

slow = pytest.mark.slow


def test_rules_1_11_21_a_match_is_refereed_entered_and_rated(club, players):
    _, bob, _, dan, *_ = players
    match(dan, bob, TERMS)
    last = bob.reply("resign")
    assert audit.verify(last.log).head.over
    assert club.rungs == "Ann Dan Bob Cat Eve Fay Gus"
    assert "Dan from 4 to 2, Bob from 2 to 3, Cat from 3 to 4" in last and "1658? (+158)" in dan.last
    assert "Dan (German) beat Bob (American) in scenario A: resignation" in players[2].write("ladder history")
    assert "3 to 4, as Dan climbed (Ladder 3)" in players[2].last
    assert "(Ladder 10)" in bob.ask("ladder challenge Dan") and "ladder challenge Ann" in bob.last


def test_rules_12_22_joining(club):
    ann, bob = club.player("ann"), club.player("bob")
    assert ann.write("ladder join").status == "confirm" and club.rungs == ""
    assert "bottom rung, 1" in ann.reply("yes")
    assert "ladder join AREA 1650" in bob.ask("ladder join as Bobby") and bob.last.status == "refused"
    shown = bob.reply("name Bob Ray\nLadder join, AREA rating 1710, I own Banzai!")
    assert "2. Bob Ray (you)" in shown and "ladder challenge Ann" in shown and "players.test" not in shown
    assert (club.book.members[2].area, club.book.members[2].lacks) == (1710, ("desert war",))


@slow
def test_rule_6_the_ano_method_leaves_out_what_either_lacks(club, players):
    ann, bob, *_ = players
    ann.ask("ladder join without Desert War")
    match(bob, ann)
    assert "Japanese" in bob.report and "French" not in bob.report
    assert bob.reply("choose french").status == "refused"
    bob.reply("choose scenario C")
    assert "choose scenario" not in ann.report and ann.report.status == "your-move"
    ann.reply("choose defender")
    bob.reply("choose german")
    ann.reply("choose russian")
    bob.reply("resign")
    assert "Ann (Russian) beat Bob (German) in scenario C" in ann.write("ladder history")


def test_rules_6_7_a_vulnerable_player_can_refuse_the_game_but_not_the_match(club, players):
    ann, bob, *_ = players
    bob.ask("ladder challenge Ann scenario DYO")
    assert "only if both agree (Ladder 7)" in ann.last
    proposal, by_ano = ann.last, ann.reply("decline")
    assert by_ano.status == "invited" and by_ano.game == bob.last.game != proposal.game
    assert "Ano method" in by_ano and "(Ladder 7)" not in by_ano and '"decline"' not in by_ano
    assert ann.reply("accept", proposal).status == "refused"
    for word in "decline", "cancel":
        assert "must accept this challenge (Ladder 6, 15)" in ann.reply(word)
    bob.reply("cancel")
    assert not club.book.matches and not club.book.results


@slow
def test_rule_17_one_who_is_not_vulnerable_may_decline_or_say_nothing(club):
    ann, bob, cat, dan, eve = club.seed(["ann", "bob", "cat", "dan", "eve"])
    match(dan, bob)
    dan.reply("resign")
    assert "(Ladder 17)" in cat.ask("ladder challenge Bob") and "(Ladder 15)" in cat.last
    match(eve, ann)
    cat.ask("ladder challenge Bob")
    assert "may decline" in bob.last and "declined" in bob.reply("decline")
    cat.ask("challenge Bob on the ladder")
    club.wait(days=8)
    assert "lapsed" in cat.last and club.rungs == "Ann Bob Cat Dan Eve"


def test_rules_9_15_silence_forfeits_unless_he_gave_notice(club, players):
    _, bob, cat, dan, eve, fay, _ = players
    dan.ask("ladder challenge 2")
    eve.ask("ladder challenge Cat")
    cat.reply("vacation 20 days")
    club.wait(days=8)
    assert club.rungs == "Ann Dan Bob Cat Eve Fay Gus"
    assert "forfeited" in bob.last and "forfeited" in dan.last and "forfeited" not in eve.last
    assert "Cat is away until 22 Mar 2026 (Ladder 9)" in fay.ask("ladder challenge Cat")
    assert "away until 22 Mar" in club.host("ladder", "show").said
    assert "No rated game" in dan.write("record")


@slow
def test_rule_8_delay_forfeits_by_the_clock_or_by_the_keeper(club, players):
    ann, bob, cat, dan, *_ = players
    assert "2 days a turn (Ladder 8)" in bob.ask("ladder challenge Ann\nno clock")
    match(bob, ann)
    game = match(dan, cat, TERMS)
    club.wait(days=10)
    assert ann.reply("claim").status == "finished" and "No rungs change" in ann.last
    assert "--why" in club.host("ladder", "settle", game, "--winner", "Dan").said
    assert club.host("ladder", "settle", game, "--winner", "Ann", "--why", "Slow").exit_code == 1
    assert club.host("ladder", "settle", game, "--winner", "Dan", "--why", "No move in ten days").exit_code == 0
    assert "No move in ten days" in cat.last and audit.verify(cat.last.log).head.over
    assert club.rungs == "Ann Bob Dan Cat Eve Fay Gus"


def test_rule_4_a_panel_assigns_the_winner_after_three_months(club, players):
    _, bob, cat, *_ = players
    game = match(cat, bob)
    settle = "ladder", "settle", game, "--winner", "cat"
    assert "until 2 Jun 2026" in club.host(*settle, "--panel", "Eve, Fay").said
    club.wait(days=93)
    assert "impartial panel" in cat.last and "impartial panel" in bob.last and game in club.boxes[HOST][-1]
    assert "--panel" in club.host(*settle, "--why", "Ahead").said
    assert "impartial" in club.host(*settle, "--panel", "Eve, Bob").said
    assert club.host(*settle, "--panel", "Eve, Fay").exit_code == 0
    assert "a panel of Eve, Fay" in bob.last and audit.verify(bob.last.log).head.over
    assert club.rungs.startswith("Ann Cat Bob")


@slow
def test_rules_18_19_the_keeper_settles_disputes_but_not_his_own(club, players):
    ann, bob, cat, dan, *_ = players
    own, other = match(bob, ann, TERMS), match(dan, cat, TERMS)
    assert club.host("ladder", "keeper", "Ann").exit_code == 0 and "Ann is now the Keeper" in dan.last
    for player in bob, dan:
        player.reply("dispute turn 0: the set-up")
    assert "(Ladder 18)" in dan.reply("ladder arbiter Eve") and dan.last.status == "refused"
    assert club.host("ruling", other, "void").exit_code == 0 and "match is void" in dan.last
    ruling = "ruling", own, "award", "--to", bob.address
    assert bob.reply("ladder arbiter Ann").status == "refused"
    bob.reply("ladder arbiter Eve")
    ann.reply("ladder arbiter Fay")
    assert "(Ladder 18)" in club.host(*ruling).said
    assert "(Ladder 18)" in club.host("ladder", "settle", own, "--void", "--why", "I say so").said
    assert "both named" in ann.reply("ladder arbiter eve")
    assert club.host(*ruling).exit_code == 0 and club.rungs == "Bob Cat Ann Dan Eve Fay Gus"
    assert len(club.book.results) == 1
    club.host("ladder", "keeper")
    assert club.book.keeper == ""


def test_rule_14_a_vote(club):
    ann, bob, cat = club.seed(["ann", "bob", "cat"])
    assert "No vote is open" in ann.ask("ladder vote yes")
    club.host("ladder", "propose", "Allow four months")
    assert "still open" in club.host("ladder", "propose", "Another").said
    for player, vote in (ann, "yes"), (bob, "no"), (bob, "yes"), (cat, "no"):
        assert "Allow four months" in player.last
        player.reply(f"ladder vote {vote}")
    assert club.player("zed").ask("ladder vote no").status == "refused"
    assert "is carried: 2 for and 1 against" in club.host("ladder", "count").said and "is carried" in cat.last


@slow
def test_rules_13_20_what_time_brings(club, players):
    ann, bob, cat, dan, *_ = players
    assert "from rung 1 to 3" in ann.ask("ladder inactive")
    assert "(Ladder 20)" in dan.ask("ladder challenge Ann") and "ladder active" in ann.ask("ladder challenge Bob")
    match(cat, bob)
    cat.reply("offer draw")
    assert "No rungs change" in bob.reply("accept draw") and "1500? (+0)" in bob.last
    club.wait(days=185)
    assert "from rung 3 to 5" in ann.last and "on rung 5" in ann.reply("ladder active")
    club.wait(days=130)
    assert "ended 2026 in 1st place" in bob.last and "3rd place" in dan.last
    assert "Honours: 2nd in 2026" in ann.write("record of Cat") and "drawn 1" in ann.last


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ladder challenge Ann", "reach only to rung 2 (Ladder 2)"),
        ("ladder challenge Gus", "yourself"),
        ("ladder challenge Fey", "ladder challenge"),
        ("ladder challenge 99", "ladder challenge NAME"),
        ("ladder challenge Fay scenario J german vs american vs russian", "for two"),
        ("ladder challenge Fay scenario ZZ german vs american", "no scenario"),
        ("ladder challenge", "Did you mean"),
        ("ladder jion", "ladder join"),
    ],
)
@slow
def test_a_bad_challenge_is_refused_with_a_way_forward(club, players, line, words):
    assert words in players[-1].ask(line) and players[-1].last.status == "refused"
    assert not club.book.matches and not any(each.box for each in players[:-1])


def test_a_refused_mail_leaves_the_ladder_as_it_was(club, players):
    before = club.book
    assert players[2].ask("ladder challenge Bob\nladder inactive").status == "refused"
    assert club.book == before and not players[1].box


@slow
def test_stop_and_the_caps_hold(new_club):
    club = new_club(limited=True, ladder=LadderSettings(ladder_reach_least=1))
    ann, bob, cat = club.seed(["ann", "bob", "cat"])
    bob.write("stop")
    heard = len(bob.box)
    assert "out of touch" in cat.ask("ladder challenge Bob")
    club.host("ladder", "propose", "Anything")
    for _ in range(5):
        cat.reply("cancel", cat.reply("ladder challenge Ann", cat.last))
    assert "cannot write to Ann today" in cat.reply("ladder challenge Ann") and ann.address not in cat.last
    assert len(bob.box) == heard and [mail.status for mail in ann.box].count("invited") == 5


@slow
def test_a_closed_club_shows_strangers_nothing(new_club):
    club = new_club(members_only=True)
    (ann, _) = club.seed(["ann", "bob"])
    assert "1. Ann" in ann.write("ladder")
    club.host("member", ann.address, "--remove")
    for line in "ladder", "ratings", "record of Bob", "seeks", "ladder history":
        assert "members only" in ann.write(line)


@slow
def test_a_change_of_address_takes_rung_name_rating_and_match_along(club, players):
    ann, bob, cat, *_ = players
    match(cat, bob, TERMS)
    cat.reply("resign")
    match(bob, ann, TERMS)
    moved = club.player("moved")
    bob.ask("seek")
    bob.reply("yes", bob.reply(f"change address {moved.address}"))
    moved.reply("yes")
    ann.reply("resign")
    assert club.rungs.startswith("Bob ") and "won 2" in moved.write("record") and "German: won 1" in moved.last
    assert "No rated game" in bob.write("record") and "seek take Bob" in ann.write("seeks")


@slow
def test_forget_erases_him_from_all_of_it(club, players):
    ann, bob, cat, *_ = players
    bob.ask("name Zebedee\nseek")
    club.host("ladder", "keeper", "Zebedee")
    bob.name = "Zebedee"
    match(cat, bob, TERMS)
    bob.reply("resign")
    match(bob, ann, TERMS)
    assert club.host("forget", bob.address, "--yes").exit_code == 0
    assert club.rungs == "Ann Cat Dan Eve Fay Gus" and not club.book.matches
    assert "beat a former member" in cat.write("ladder history") and "won 1" in cat.write("record")
    with club.database.engine.connect() as connection:
        dump = "\n".join(connection.connection.driver_connection.iterdump())
    assert cat.address in dump and bob.address not in dump and "Zebedee" not in dump


@slow
def test_the_keeper_lapses_and_time_move_the_rungs_together(club, players):
    ann, bob, cat, dan, eve, fay, gus = players
    for player in players:
        player.ask("help")
    club.host("ladder", "place", "Gus", 4)
    eve.ask("ladder inactive")
    dan.ask("ladder challenge Cat")
    fay.ask("seek")
    gus.ask("seek take Fay")
    club.wait(days=8)
    cat.ask("seek take Fay")
    game = match(dan, ann, TERMS)
    play(dan, ann, until_turn=2)
    club.wait(days=200)
    club.host("ladder", "settle", game, "--winner", "Dan", "--panel", "Zoë, Fay")
    club.host("ladder", "propose", "ü" * 300)
    bob.ask("ladder vote yes")
    assert club.rungs == "Dan Bob Ann Cat Gus Fay Eve"


@slow
def test_the_books_on_postgresql(new_club, postgres, monkeypatch):  # noqa: F811
    monkeypatch.setenv("REFEREE_DATABASE_URL", url := postgres.new_database())
    club = new_club(url=url)
    ann, bob, cat = club.seed(["ann", "bob", "cat"])
    cat.ask("seek\nladder inactive")
    match(bob, ann, TERMS)
    ann.reply("resign")
    club.wait(days=310)
    assert ann.ask(f"challenge Bob {TERMS}").status == "waiting"
    assert club.host("forget", cat.address, "--yes").exit_code == 0
    assert club.rungs == "Bob Ann" and "Rating 1658?" in bob.write("record") and "1st in 2026" in bob.last


def test_a_challenge_that_a_client_broke_is_whole(club, players):
    assert "German: you" in players[1].ask("ladder challenge Ann scenario A german\nvs american")


def test_history_names_a_newcomer_who_was_imported_above_him(club, players):
    club.seed(["hal"])
    assert "1 to 2, as Hal joined higher up" in players[0].ask("ladder history")
