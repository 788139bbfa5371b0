"""A turn in the player's own words, by mail: the receipt, the question, and its answer."""

from referee import audit
from referee.judge import read_cases
from referee.judge.run_case import CaseRun
from tests.desk.post import begin, mover


def test_the_receipt_shows_each_reading_and_what_was_left_aside(game):
    first, _ = game
    report = first.reply("Lovely weather here.\n\nThe lads in A get their shovels out.")
    assert report.status == "waiting"
    text = " ".join(report.text.split())
    assert '"The lads in A get their shovels out." was read as: A: entrench' in text
    assert '"Lovely weather here."' in text


def test_a_question_is_a_refusal_and_yes_plays_it_once(game):
    first, second = game
    count = len(second.box)
    question = first.reply("A digs in with Fire 9")
    assert question.status == "refused" and "\n  A: entrench\n" in question.text.replace("    ", "  ")
    assert len(second.box) == count
    assert first.reply("yes", question).status == "waiting"
    second.reply("auto")
    assert first.reply("yes", question).status == "refused"
    assert "held no order" in first.reply("yes")
    audit_file = next(content for name, content in first.reply("resign").files.items() if name.endswith(".json"))
    findings = audit.check_rulings(audit.verify(audit_file))
    assert not findings.remarks


def test_talk_in_a_mail_that_is_asked_about_goes_with_the_yes(game):
    first, second = game
    assert "It goes with your" in first.reply("A digs in with Fire 9\nsay Good luck!")
    assert not any("Good luck!" in mail for mail in second.box)
    assert first.reply("yes").status == "waiting"
    assert sum("says:" in mail and "Good luck!" in mail for mail in second.box) == 1


def test_but_not_with_a_mail_that_takes_its_place(game):
    first, second = game
    first.reply("A digs in with Fire 9\nsay Watch me dig")
    assert first.reply("pass").status == "waiting"
    assert not any("Watch me dig" in mail for mail in second.box)


def test_a_later_refusal_withdraws_the_question(game):
    first, _ = game
    first.reply("A digs in with Fire 9")
    assert first.reply("D: advance").status == "refused"
    assert "held no order" in first.reply("yes")


def test_every_error_is_in_one_answer(game):
    answer = game[0].reply("D advances\nDiscard the Fire 9\nA: order Nobody\nE: entrench")
    assert answer.status == "refused" and all(line in answer for line in ("D advances", "E: entrench", "order Nobody"))


def test_check_says_when_it_understood_nothing(game):
    assert "no order was understood" in game[0].reply("Lovely weather\ncheck")


def test_a_line_up_by_surname_may_come_before_it_is_asked_for(alice, bob):
    begin(alice, bob)
    later = bob if mover(alice, bob) is alice else alice
    assert "was read as: group A:" in " ".join(later.reply("A: the sergeant, 4, 5, 6\nB: everyone else").text.split())


def test_the_judge_reads_a_line_as_mail_is_read():
    def fault(line):
        position = "german vs american\ngerman A: Wolff, Beck\namerican A: Fox\ngerman hand: movement"
        return CaseRun(read_cases(f"case: x\n{position}\ngerman> {line}\nexpect german A: chit 1")[0]).decide().fault

    assert fault("Beck's group moves up") == ""
    assert "passed over" in fault("Good morning")
    assert "not sure" in fault("A moves")
    assert "refused" in fault("A takes the woods")
