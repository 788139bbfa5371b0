"""Annulled games, and campaigns in the club."""

import pytest

from referee import audit
from referee.store import club as stored
from tests.club.clubhouse import match
from tests.desk.post import begin, play


def figures(club):
    with club.database.reading() as session:
        rows = stored.ratings(session).values()
        records = {row.address: [each.model_dump() for each in stored.records(session, row.address)] for row in rows}
        return {row.address: (round(row.mean, 6), round(row.doubt, 6), row.won, row.lost) for row in rows}, records


def test_both_players_annul_a_finished_game_and_its_rating_is_undone(club):
    ann, bob = club.seed(["ann", "bob"])
    begin(ann, bob)
    ann.reply("resign")
    before = figures(club)
    begin(ann, bob)
    bob.reply("resign")
    ann.reply("annul")
    assert "asks to annul" in bob.last and figures(club) != before
    assert "rating is undone" in bob.reply("annul") and "rating is undone" in ann.last
    assert figures(club) == before and "annulled already" in ann.reply("annul")
    assert "annulled afterwards" in audit.verify(ann.reply("audit").log).summary()


@pytest.mark.slow
def test_a_game_in_play_is_annulled_but_not_by_an_old_offer(club):
    ann, bob = club.seed(["ann", "bob"])
    begin(ann, bob)
    ann.reply("annul")
    play(ann, bob, until_turn=3)
    assert bob.reply("annul").status == "info"
    assert ann.reply("annul").status == bob.last.status == "finished" and figures(club) == ({}, {})
    audit.check_rulings(audit.verify(bob.last.log))


@pytest.mark.parametrize(("since", "rungs"), [("", "Ann Bob Cat Dan Eve"), ("Eve", "Eve Dan Bob Ann Cat")])
@pytest.mark.slow
def test_an_annulled_ladder_match_gives_back_the_rungs_unless_they_have_moved(club, since, rungs):
    ann, _, _, dan, _ = club.seed(["ann", "bob", "cat", "dan", "eve"])
    game = match(dan, ann)
    ann.reply("resign")
    assert club.rungs == "Dan Bob Ann Cat Eve"
    if since:
        club.host("ladder", "place", since, 1)
    assert club.host("annul", game, "--why", "Wrong game").exit_code == 0 and "Wrong game" in dan.last
    assert club.rungs == rungs and not club.book.results and not any(m.last for m in club.book.members.values())
    club.wait(days=400)


@pytest.mark.slow
def test_a_campaign_is_found_through_seek(club):
    ann, bob = club.seed(["ann", "bob"])
    assert "Moscow" in ann.ask("seek the moscow campaign german vs russian")
    invitation = bob.ask("seek take Ann")
    assert "challenges you to a campaign" in invitation and ann.address not in invitation
    bob.reply("decline")
    assert "posted again" in ann.last


@pytest.mark.slow
def test_a_campaign_is_played_for_the_ladder_only_if_both_agree(club):
    ann, bob = club.seed(["ann", "bob"])
    line = "ladder challenge Ann campaign moscow german vs russian"
    bob.ask(line)
    assert "only if both agree (Ladder 7)" in ann.last
    assert "Ano method" in ann.reply("decline")
    bob.reply("cancel")
    bob.ask(line)
    ann.reply("accept")
    bob.reply("ok")
    ann.reply("resign campaign")
    assert club.rungs == "Bob Ann"
