"""Look-ups, private notes and the rematch."""

import re
from unittest.mock import Mock

import pytest

from referee import audit
from referee.desk.registry import COMMANDS
from referee.desk.wording import DeskWording
from referee.rules.combat.firepower import firers, total
from referee.rules.movement.ranges import relative_range
from referee.rules.shipped import CARDS, ROSTER
from tests.audit.toy import holds
from tests.desk.post import TERMS, begin, mover, play
from tests.desk.test_promises import peek
from tests.redealing import revealed


def command_for(line):
    call = COMMANDS.recognise(line, Mock())
    return call and call.command.name


@pytest.mark.parametrize(
    ("name", "lines"),
    {
        "card 111": ["card 111", "Card #7.", "What does card 30 do?", "what's #111?"],
        "card Puma": ["card Puma", "card Panzer IV", "show me card german 12", "card Sgt Diettinger"],
        "rule gully": ["rule gully", "rule close combat", "What's the rule for gullies?", "rules on smoke"],
        "how does it work": ["How does smoke work?"],
        "firepower": ["firepower", "What's my firepower?", "how much firepower do I have?"],
        "seen": ["seen", "cards seen", "Which cards have I seen?"],
        "hint": ["hint", "Hint please", "Can I have a hint?", "What should I do?"],
        "replay": ["replay", "send me the replay"],
        "note: TEXT": ["note: A: fire 3 at B", "Note to self, keep the Hill", "note keep the Hill"],
        "rematch": ["rematch", "Rematch?", "How about a rematch?"],
        "undo": ["undo", "Undo please", "Can I take back my last turn?", "takeback"],
        None: [
            "card 111 at B", "card 4 on A", "card woods on B", "card B", "play card 111", "discard card 111", "#111",
            "A: card 4", "firepower 6 at B", "Note that I fire A at B", "rule of thumb", "seen it all",
            "take back the hill", "refuse the woods",
        ],
    }.items(),
)  # fmt: skip
def test_ordinary_words_find_a_command_and_orders_do_not(name, lines):
    assert {line: command_for(line) for line in lines} == dict.fromkeys(lines, name)


def test_cards_and_rules_outside_a_game(alice):
    answer = alice.ask("card 111\ncard Puma\ncard panzer iv\nrule gully\ncard Pumma\ncard 163")
    assert answer.status == "info"
    for words in (
        "Fire 7: needs firepower 15", "black 0", "Puma (PSW 234/2 Puma), German card 42", "PzKw IV",
        "8.21 Attacks on a group in a Gully are -2", "Did you mean Puma?", "There is no card 163",
    ):  # fmt: skip
        assert words in answer
    assert alice.write("rule zebra").status == alice.write("firepower").status == "refused"


def test_every_card_can_be_looked_up():
    words, request = DeskWording(None), Mock(seat=None)
    request.context.config.corrections = None
    request.reply.notice = lambda key, **values: said.append(words(key, **values))

    lines = [f"card {number}" for number in CARDS]
    lines += [f"card {nation} {number}" for nation, men in ROSTER.items() for number in men]
    lines += [f"card {man.name}" for men in ROSTER.values() for man in men.values()]
    for line in lines:
        said = []
        call = COMMANDS.recognise(line, request)
        call.command.action(request, *call.words)
        assert said and line.split()[-1] in said[0], line


def test_a_card_has_the_figures_of_the_hosts_corrections(new_post, tmp_path):
    file = tmp_path / "corrections.toml"
    file.write_text('[cards]\n111 = { rnc = "R3" }\n')
    alice = new_post(corrections=file).player("alice")
    alice.ask(f"challenge solo {TERMS}")
    file.write_text("")
    assert "Random number: red 3" in alice.reply("card 111")
    assert "Random number: black 0" in alice.ask("card 111")


def test_look_ups_play_nothing_and_tell_nobody(game):
    first, second = game
    entries, mails = peek(first)[0].log.tip.count, len(second.box)
    answer = first.reply("card 3\nfirepower\nrule gully\nseen\nhint\nreplay\nnote: wait")
    assert answer.status == "info" and "hints are off" in answer
    assert (peek(first)[0].log.tip.count, len(second.box), mover(*game)) == (entries, mails, first)


def test_they_ride_along_with_orders_played_or_refused(game):
    first, _ = game
    refused = first.reply("rule gully\nA: fire 99 at B\ncard 999\nreplay")
    assert refused.status == "refused" and "8.21" in refused and "no card 999" in refused and refused.files
    assert "Nothing else in your mail was done" not in refused
    old, mails = first.report, len(first.box)
    played = first.reply("firepower\nreplay\nauto")
    assert (played.status, len(first.box)) == ("waiting", mails + 1) and "before the orders" in played
    assert "Turn 2" in played.files[f"{played.game}.replay.html"]
    late = first.reply("rule gully\nauto", old)
    assert late.status == "refused" and "8.21" in late and not late.files


def test_firepower_is_what_an_attack_would_have_and_seen_what_was_shown(game):
    player = play(*game, until_turn=8)
    stored, seat = peek(player)
    table, text = stored.play.match.table.game, player.reply("firepower\nseen").text
    for group in table.sides[seat].groups:
        row = re.search(rf"(?m)^- {group.letter}: ([\d /]+)", text)[1].split("/")
        for enemy in table.enemies(seat):
            assert int(row[relative_range(group, enemy)]) == total(firers(table, group, enemy))
    listed = {int(n) for cards in re.findall(r"(?m)^- [A-Z][a-z ]+: ([\d, ]+)\.$", text) for n in cards.split(",")}
    assert listed == revealed(stored.events(seat)) - {None, *table.sides[seat].hand} != set()


def test_hints_need_both_players_in_a_rated_game(game):
    first, second = game
    assert "hints are off" in first.reply("allow hints\nhint") and "allows hints" in second.last
    second.reply("allow hints")
    assert "only when the game waits for you" in second.reply("hint")
    mails = len(second.box)
    assert "would write" in first.reply("hint") and len(second.box) == mails
    second.reply("refuse hints")
    assert "hints are off" in first.reply("hint")


def test_a_solo_game_can_be_played_by_its_hints(alice):
    alice.ask(f"challenge solo {TERMS}")
    for _ in range(14):
        lines = re.findall(r"(?m)^  (\S.*)", alice.reply("hint", quote=False).text)
        assert alice.reply("\n".join(lines), quote=False).status == "your-move", lines
        if int(alice.report["X-Referee-Turn"]) > 12:  # the game may be won soon after
            break
    assert int(alice.report["X-Referee-Turn"]) > 12


def test_notes_come_back_to_their_writer_alone(game):
    first, second = game
    wrapped = "note: if the pelican is still in the open when my next turn comes, then\nfire everything at him"
    assert first.reply(f"{wrapped}\nauto").status == "waiting"
    second.reply("auto")
    assert "comes, then fire everything at him" in first.report
    assert "was not kept" in first.reply("note: " + "long " * 190)
    last = first.reply("resign")
    files = "".join(each if isinstance(each, str) else each.decode() for each in last.files.values())
    assert "pelican" not in files + "".join(mail.text + mail.html for mail in second.box)
    first.reply("clear notes")
    assert "pelican" not in first.reply("status")


def nations(player):
    game, seat = peek(player)
    terms = game.play.terms
    return terms.armies[seat].nation, terms.scenario.sides[seat].role


@pytest.mark.parametrize("asker", [0, 1])
def test_a_rematch_swaps_the_sides(alice, bob, asker):
    begin(alice, bob, "scenario C german attacker vs american, clock 5 days")
    was = nations(alice), nations(bob)
    assert "not over" in alice.reply("rematch")
    alice.reply("resign")
    one, other = (alice, bob)[:: 1 - 2 * asker]
    ended = other.report
    one.reply("rematch")
    assert other.last.status == "invited" and "challenges you" in other.last and "5 days" in other.last
    invitation = other.last
    assert "already been asked" in other.reply("rematch", ended)
    other.reply("accept", invitation)
    assert (nations(bob), nations(alice)) == was
    assert not audit.check_rulings(holds(one.reply("resign").log)).remarks


@pytest.mark.parametrize(
    ("challenge", "nation", "words"),
    [
        (f"solo {TERMS}", "american", ""),
        (f"nagel {TERMS}", "american", ""),
        ("nagel scenario L german attacker vs american", "german", "only defends"),
        ("solo by Ano", None, "chosen afresh"),
    ],
)
def test_a_solo_rematch(alice, challenge, nation, words):
    old = alice.ask(f"challenge {challenge}").game
    alice.reply("rematch\nresign")
    answer = next(mail for mail in alice.box if mail.game not in ("", old))
    assert answer.status == "your-move" and any(words in mail for mail in alice.box)
    game, seat = peek(Mock(post=alice.post, report=answer, address=alice.address))
    assert nation in (None, game.play.terms.armies[seat].nation)
    assert game.seats[1].state.nagel == ("nagel" in challenge)
