"""Tournaments through the desk."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee import audit, limits
from referee.saved_mail import slips
from referee.store import club
from tests.tournament.cup import GAME


def verified(mail):
    verdict = audit.verify(mail.log)
    audit.check_rulings(verdict)
    return verdict


def rated_games(cup):
    return cup.look(lambda context: {at[:3]: each.games for at, each in club.ratings(context.tx.session).items()})


def test_a_member_holds_a_knockout_on_an_open_club(cup, tmp_path):
    ann, bob, cat = map(cup.player, ("ann", "bob", "cat"))
    cup.named = {"Ann": ann, "Bob": bob}
    created = cat.ask(f"tournament create Spring Cup: knockout, {GAME}")
    assert "needs two players" in cat.ask("tournament start Spring Cup") and not ann.box
    ann.ask("tournament join Spring Cup")
    bob.ask("Tournament join spring cup, please.")
    assert "Entered: Ann, Bob" in cat.write("tournament Spring Cup")
    assert "Only its organiser, Cat, or the host" in ann.ask("tournament start Spring Cup")
    assert cat.ask("tournament start Spring Cup").status == "info"
    assert {ann.last.status, bob.last.status} == {"your-move", "waiting"}
    assert "Spring Cup, round 1: you play Bob" in ann.last and "Fair shuffles" in ann.last
    (game,) = cup.games
    cup.play(game, until_turn=2)
    assert "You are knocked out" in cup.write("Bob", game, "resign") and "You win the match" in ann.last
    assert verified(ann.last) and rated_games(cup) == {"ann": 1, "bob": 1}
    cup.catch_up()
    assert all("Winner: Ann" in each.last for each in (ann, bob, cat))
    assert ann.write("tournament Spring Cup").status == "info" and "Final - Ann beat Bob" in ann.last
    ((name, slip),) = bob.write("tournament lots Spring Cup").files.items()
    (tmp_path / name).write_bytes(slip)
    (dice,) = slips.check([tmp_path / name]).runs.values()
    assert f"Lots {dice.heading.commitment}" in created and b"players.test" not in slip
    ann_rolled, bob_rolled = dice.entries[1].faces
    assert [row.seed for row in cup.division.rows] == ([1, 2] if ann_rolled <= bob_rolled else [2, 1])


@pytest.mark.slow
def test_a_swiss_with_a_cut_ends_through_a_drop_out_a_no_show_and_a_time_out(cup):
    ann, _, _, _, _, fay, gus, hal = players = cup.start(f"swiss, 3 rounds, cut to 4, {GAME}", 8)
    games = {min(game.names): game for game in cup.games}
    assert [sorted(games[name].names) for name in ("Ann", "Dan")] == [["Ann", "Eve"], ["Dan", "Hal"]]
    cup.write("Eve", games["Ann"], "resign")
    cup.play(games["Bob"])
    assert "You have left Cup" in fay.ask("tournament withdraw Cup")
    cup.play(games["Cat"], until_turn=1)
    if cup.mover(games["Cat"]) != "Gus":
        cup.play(games["Cat"], until_turn=2)
    if cup.mover(games["Dan"]) == "Dan":
        cup.write("Dan", games["Dan"], "auto")
    cup.catch_up()
    assert cup.games == [games["Cat"], games["Dan"]]
    cup.catch_up(days=3)
    cup.catch_up(days=7)
    assert "you are out of Cup" in hal.last and "You score 0" in cup.report("Gus", games["Cat"])
    assert "hal" not in rated_games(cup) and rated_games(cup)["gus"] == rated_games(cup)["fay"] == 1
    heard = len(fay.box), len(hal.box)
    assert {name for game in cup.games for name in game.names} == {"Ann", "Bob", "Cat", "Dan", "Eve", "Gus"}
    while cup.sheets[0].phase == "playing":
        cup.resign_round()
    division = cup.division
    assert [each.title for each in division.rounds] == ["", "", "", "semi-finals", "final"]
    assert [row.name for row in division.rows[:2]] == ["Ann", "Bob"] and division.rows[0].points == 3
    pairs = [frozenset(match.names) for each in division.rounds[:3] for match in each.matches]
    assert len(set(pairs)) == len(pairs) == 4 + 3 + 3
    assert "Winner: Ann" in gus.last and (len(fay.box), len(hal.box)) == heard
    assert any("missed the cut" in mail for mail in gus.box)
    logs = {mail.game: mail for each in players for mail in each.box if mail.status == "finished"}
    assert len(logs) == 10 + 3 and all(map(verified, logs.values()))
    table = ann.write("tournament table Cup").text
    assert "L*4\n" in table and max(map(len, table.splitlines()[4:])) < 250


def test_at_the_deadline_the_slower_player_loses(cup):
    ann, bob = cup.start(f"knockout, 4 days a round, clock 30 days, {GAME}", 2)
    (game,) = cup.games
    slow = cup.mover(game)
    cup.catch_up(days=3)
    assert "must be over by 6 Mar" in ann.last and "you have used 3 days" in cup.named[slow].last
    cup.write(slow, game, "auto")
    assert "only the host can do that now" in ann.ask("tournament extend Cup: 1 day")
    assert "more time" in cup.player("host").ask("tournament extend Cup: 1 day")
    cup.catch_up(days=1, hours=12)
    assert cup.games and any("more time" in mail for mail in bob.box)
    cup.catch_up(hours=13)
    assert cup.division.winner != slow and verified(cup.report(slow, game))


def test_two_games_with_sides_swapped_are_played_off_when_level(cup):
    cup.start("knockout, two games, scenario C german attacker vs american", 2)
    first, second = cup.games
    assert first.names == second.names[::-1]
    cup.write("Ann", first, "resign")
    assert "a play-off follows" in cup.write("Bob", second, "resign")
    cup.catch_up()
    (play_off,) = cup.games
    cup.write("Ann", play_off, "offer draw")
    assert "a lot was drawn" in cup.write("Bob", play_off, "accept draw")
    cup.catch_up()
    assert f"{cup.division.winner} takes the match by lot" in cup.players[0].last


@pytest.mark.slow
def test_each_round_has_its_own_game_and_sides_may_be_bid_for(cup):
    ann, *_ = cup.start(f"round robin, {GAME} with sealed bids, then scenario B german vs russian", 3)
    (game,) = cup.games
    assert any("You have a bye in round 1" in mail for mail in ann.box)
    for name, bid in zip(game.names, (0, 10), strict=True):
        cup.write(name, game, f"bid {bid} for german")
    cup.play(game)
    cup.resign_round()
    assert cup.division.rounds[0].matches[0].games[0].nations == ("american", "german")
    assert "City Fight" in cup.report("Ann", cup.games[0])


@pytest.mark.slow
@pytest.mark.parametrize("terms", ["random scenario", f"{GAME} house rules fischer"])
def test_a_game_that_opens_with_a_draw_waits_for_the_second_seed(cup, terms):
    cup.start(f"knockout, {terms}", 2)
    (game,) = cup.games
    assert cup.mover(game) == game.names[1] and 'reply "accept"' in cup.report(game.names[1], game)
    cup.write(game.names[1], game, "accept")
    cup.play(game)
    assert verified(cup.write("Bob", game, "resign"))


@pytest.mark.slow
def test_such_a_game_is_forfeited_by_silence_by_declining_or_by_leaving(cup):
    cup.start("knockout, random scenario", 7)
    silent, declined, left = cup.games
    cup.write(declined.names[1], declined, "decline")
    cup.named[left.names[0]].ask("tournament withdraw Cup")
    cup.catch_up()
    assert cup.games == [silent]
    cup.catch_up(days=7)
    assert "you are out of Cup" in cup.named[silent.names[1]].last and not rated_games(cup)
    winners = [match.goes_on for match in cup.division.rounds[0].matches]
    assert winners == ["Ann", silent.names[0], declined.names[0], left.names[1]]


@pytest.mark.slow
def test_michicon_plays_a_second_game_if_both_wish(cup):
    ann, bob = cup.start("michicon", 2)
    cup.write("Ann", cup.games[0], "tournament again")
    assert "would like a second game" in bob.last and "both want" in bob.reply("tournament again Cup", bob.last)
    cup.resign_round()
    cup.resign_round(min)
    assert [(row.name, row.points) for row in cup.division.rows] == [("Ann", 1 + 0), ("Bob", -1 + 2)]
    assert "Cup is over" in ann.last


@pytest.mark.slow
def test_two_divisions_begin_with_a_teaching_game_at_close_range(cup):
    ann, _, cat, dan = cup.open("divisions, seeded by ladder", 4)
    for each in cat, dan:
        assert "Junior division" in each.ask("tournament join Cup: junior")
    ann.ask("tournament start Cup")
    varsity, junior = cup.games
    assert (varsity.names, junior.names) == (("Ann", "Bob"), ("Cat", "Dan"))
    assert "starts at range chit 2" in cup.report("Bob", varsity)
    cup.play(junior)
    assert "A at A: RR 2" in cup.report(cup.mover(junior), junior)
    cup.resign_round(min)
    assert verified(cup.report("Cat", junior)) and not rated_games(cup)
    cup.resign_round()
    cup.resign_round()
    assert [(each.winner, each.rows[0].points) for each in cup.sheets[0].divisions] == [("Ann", 1), ("Cat", 1)]


@pytest.mark.slow
def test_a_game_that_is_played_out_scores_by_how_it_was_won(cup):
    cup.start(f"variety, {GAME}", 2)
    (game,) = cup.games
    cup.play(game, until_turn=1000)
    result = json.loads(cup.report("Ann", game).log)["entries"][-1]["facts"]["result"]
    expected = [50 if result["why"] == "broken" else 100, 0] if result["winners"] else [25, 25]
    assert [row.points for row in cup.division.rows] == expected


def test_a_bad_command_names_its_cause_and_changes_nothing(cup):
    ann, bob = cup.open(f"swiss, {GAME}", 2)
    before = cup.sheets
    for line, cause in {
        f"create cup: knockout, {GAME}": "already open",
        f"create Shield knockout, {GAME}": "needs a colon",
        f"create Shield: knokout, {GAME}": '"knokout" is no format or option',
        "create Shield: knockout": "names no game",
        "create Shield: knockout, scenario A german vs martian": '"martian" is not one nation',
        "create Shield: knockout, scenario J german vs american vs russian": "for two players",
        f"create Join In: knockout, {GAME}": "cannot begin with",
        f"create {'x' * 41}: knockout, {GAME}": "up to 40 characters",
        "join Cupp": "Did you mean Cup?",
        "join": "Name the tournament",
        "join Cup": "already entered",
        "join Cup: cat@players.test": "each player enters himself",
        "again Cup": "no optional second game",
        "extend Cup: 3 days": "has not started",
        "table Cup": "has not started",
        "remove Cup: Zed": "Zed",
        "format zed": "Choose from: avaloncon",
        "withdraw Cup\ntournament withdraw Cup": "not playing in Cup",
    }.items():
        assert ann.reply(f"tournament {line}", ann.last, quote=False).status == "refused" and cause in ann.last, line
    assert "Only its organiser" in bob.ask("tournament cancel Cup") and cup.sheets == before
    for number in range(limits.MAX_ORGANISED):
        ann.ask(f"tournament create No. {number}: knockout, {GAME}")
    assert "already run 3" in ann.last


def test_a_line_that_a_client_broke_is_read_whole(cup):
    (ann,) = cup.seed(["ann"])
    line = f"tournament create Cup: swiss, 4 rounds, cut to 4, {GAME} at night, then scenario B german vs russian"
    breaks = [line.replace(f" {word}", f"\n{word}", 1) for word in ("swiss", "cut", "american", "at night", "then")]
    for number, text in enumerate([line, *breaks, line.replace(" scenario", "\nscenario")]):
        answer = ann.ask(f"{text}\nclock 3 days\nSee you there\ntournament cancel Cup")
        assert "Swiss of 4 rounds, cut to 4" in answer and "3 days a turn" in answer, (number, answer)
        assert f"- {GAME} at night - scenario B german vs russian Seeding" in answer and "See you there" in answer
        assert answer.text.count("at night") == 1


def test_a_remark_about_a_tournament_costs_no_orders(cup):
    cup.start(f"knockout, {GAME}", 2)
    (game,) = cup.games
    assert cup.write(cup.mover(game), game, "auto\nTournament nerves!").status == "waiting"
    assert all("Final - " in cup.write("Ann", game, line) for line in ("tournament", "Tournament cup please"))


def test_a_substitute_takes_the_entrant_s_place(cup):
    ann, _, cat = cup.start(f"knockout, {GAME}", 3)
    (game,), zed = cup.games, cup.player("zed")
    assert "has a place of his own" in cup.write("Cat", game, f"substitute {ann.address}")
    cup.write("Cat", game, f"substitute {zed.address}")
    assert "his place in the tournament" in zed.last
    zed.reply("yes", zed.last)
    cup.write("Bob", game, "allow substitute")
    assert "Zed" in zed.last["Subject"]
    heard = len(cat.box)
    cup.resign_round(min)
    assert "round 2: you play Ann" in zed.last and len(cat.box) == heard


@pytest.mark.slow
@pytest.mark.parametrize("meanwhile", ["nothing", "he moves", "no agreement"])
def test_the_host_has_a_substitute_stand_by_for_a_time_out(cup, meanwhile):
    cup.start(f"knockout, {GAME}", 2)
    (game,), zed, host = cup.games, cup.player("zed"), cup.player("host")
    cup.play(game)
    late = cup.mover(game)
    (other,) = set(game.names) - {late}
    cup.catch_up(days=7)
    assert "LATE IN A TOURNAMENT" in host.last and game.id in host.last
    assert "waits for him" in host.ask(f"host substitute {game.id}: {zed.address} for {other}")
    assert "only when" in host.ask(f"host substitute {game.id}: {zed.address} for {late}")
    assert "just make your move" in cup.named[late].last
    zed.reply("yes", zed.last)
    if meanwhile != "no agreement":
        assert "All have agreed" in cup.write(other, game, "allow substitute")
    if meanwhile == "he moves":
        cup.play(game, until_turn=3)
    cup.catch_up(days=1)
    assert not any(mail.game for mail in zed.box)
    cup.catch_up(days=9)
    if meanwhile == "nothing":
        assert zed.last.status == "your-move" and "Zed" in cup.games[0].names
        assert zed.reply("auto").status != "refused"
        audit.check_rulings(audit.verify(cup.write(other, game, "resign").log))
        cup.catch_up()
    assert cup.division.winner == ("Zed" if meanwhile == "nothing" else other)


@pytest.mark.slow
def test_the_host_changes_a_format_and_sends_it_back_by_mail(cup):
    host, (ann,) = cup.player("host"), cup.seed(["ann"])

    def send(player, text):
        mail = player.draft("host format")
        mail.add_attachment(text.encode("utf-8-sig"), maintype="application", subtype="octet-stream", filename="a.toml")
        cup.deliver(mail.as_bytes())
        return player.reply("yes", player.last) if player.last.status == "confirm" else player.last

    shipped = host.ask("tournament format michicon").files["michicon.toml"]
    ours = shipped.replace('id = "michicon"', 'id = "ours"\nround_days = 21')
    assert send(ann, ours).status == "refused" and "Attach the format" in host.ask("host format")
    assert "is taken" in send(host, shipped) and "no tournament format" in send(host, "Name,Email")
    assert "line 1: " in send(host, f"round_dayz = 3\n{ours}")
    assert "21 days a round" in send(host, ours) and "28 days a round" in send(host, ours.replace("= 21", "= 28"))
    assert "28 days a round" in ann.ask("tournament create Cup: ours")
    assert "is removed" in host.ask("host format remove ours")
    assert ann.ask("tournament create Plate: ours").status == "refused" and cup.sheets[0].rules.round_days == 28


@pytest.mark.slow
def test_an_annulled_game_is_played_again_unless_its_round_is_over(cup):
    cup.start(f"swiss, 2 rounds, {GAME}", 4)
    first, _ = cup.games
    cup.write(max(first.names), first, "resign")
    for name in first.names:
        answer = cup.write(name, first, "annul")
    assert "It will be played again" in answer and not rated_games(cup)
    cup.catch_up()
    again, other = cup.games
    assert again.names == first.names and again.id != first.id
    cup.resign_round()
    assert cup.player("host").ask(f"host annul {other.id}: a slip").status == "info"
    cup.catch_up()
    assert [row.points for row in cup.division.rows] == [1, 0, 0, 0] and len(cup.games) == 2


def test_cancelling_leaves_the_games_as_ordinary_ones(cup):
    ann, bob = cup.start(f"knockout, {GAME}", 2)
    (game,) = cup.games
    assert "only the host" in ann.ask("tournament cancel Cup")
    cup.player("host").ask("tournament cancel Cup")
    cup.catch_up()
    assert "goes on as an ordinary one" in bob.last and not cup.sheets
    cup.catch_up(days=10)
    assert any('may reply "claim"' in each.last for each in (ann, bob))
    assert cup.write("Bob", game, "resign").status == "finished"


def test_one_that_is_never_started_lapses(cup):
    ann, bob = cup.open(f"knockout, {GAME}", 2)
    cup.catch_up(days=181)
    assert "has lapsed" in ann.last and "has lapsed" in bob.last and "There are none" in ann.write("tournaments")


@pytest.mark.slow
def test_the_blocked_and_the_forgotten_drop_out_and_a_new_address_stays_in(cup):
    ann, bob, cat, dan = cup.start(f"knockout, {GAME}", 4)
    moved = cup.named["Ann"] = cup.player("annie")
    ann.reply("yes", ann.ask(f"change address {moved.address}"))
    moved.reply("yes", moved.last)
    assert cup.host("block", cat.address).exit_code == cup.host("forget", dan.address, "--yes").exit_code == 0
    heard = len(ann.box), len(cat.box), len(dan.box)
    cup.catch_up(days=1)
    assert [sorted(game.names) for game in cup.games] == [["Ann", "Bob"]] and "round 2: you play Bob" in moved.last
    assert "Ann beat a former member by forfeit" in bob.write("tournament Cup")
    assert (len(ann.box), len(cat.box), len(dan.box)) == heard
    assert not cup.look(lambda context: club.tournaments_holding(context.tx.session, "dan@"))


def test_a_start_opens_only_a_few_games_before_other_mail_has_its_turn(cup, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEP_GAMES", 1)
    ann, *_ = cup.open(f"swiss, {GAME}", 4)
    ann.ask("tournament start Cup")
    assert [bool(game.id) for game in cup.games] == [True, False]
    cup.wait()
    assert all(game.id for game in cup.games)


@pytest.mark.slow
def test_on_postgresql_a_step_does_not_wait_for_a_game_and_results_that_come_together_all_count(new_cup, postgres):
    cup = new_cup(url=postgres.new_database())
    ann, *_ = cup.start(f"swiss, {GAME}", 8)
    hers, *others = cup.games
    ann.ask("tournament withdraw Cup")
    with cup.database.transaction(hers.id):  # another worker has a mail of her game in hand
        cup.catch_up()
    assert hers in cup.games
    cup.sending, cup.send = False, lambda: None
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(lambda game: cup.write(max(game.names), game, "resign"), others))
    del cup.send
    cup.sending = True
    cup.catch_up(minutes=5)
    assert [row.won for row in cup.division.rows] == [1] * 4 + [0] * 4 and len(cup.division.rounds) == 2


def test_a_host_who_plays_may_remove_anyone_but_his_own_opponent(new_cup):
    cup = new_cup(host="ann@players.test")
    ann, *_ = cup.start(f"swiss, 2 rounds, {GAME}", 4)
    own, other = sorted(cup.games, key=lambda game: "Ann" not in game.names)
    (opponent,) = set(own.names) - {"Ann"}
    table = ann.ask("tournament Cup")
    assert "cannot remove him" in ann.reply(f"tournament remove Cup: {opponent}", table, quote=False)
    assert ann.reply(f"tournament remove Cup: {other.names[0]}", table, quote=False).status == "info"
