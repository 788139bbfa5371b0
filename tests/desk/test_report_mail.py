"""The subject, the receipt, the last mail, and the choice between brief and full reports."""

from tests.desk.post import begin, play


def test_the_subject_says_whose_move_what_happened_and_when(game):
    first, second = game
    receipt, name = first.reply("pass"), second.box[0]["Subject"]
    assert receipt["Subject"].startswith(f"Waiting for {second.name}: you passed - ")
    assert second.last["Subject"] == f"Your move by Wed 4 Mar: {first.name} passed - {name}"  # 2 days from Monday
    assert second.reply("auto", keep=("subject",)).status == "waiting"


def test_long_names_leave_the_token_within_what_outlook_keeps(post):
    alice, bob = post.player("a" * 60), post.player("b" * 60)
    begin(alice, bob)
    play(alice, bob, until_turn=2).reply("pass")
    assert max(len(f"Re: {mail['Subject']}") for mail in (*alice.box, *bob.box)) <= 255


def test_a_receipt_has_the_orders_and_the_hand_and_the_table_only_if_asked(game):
    first, second = game
    receipt = first.reply("pass")
    assert "Played: pass" in receipt and "YOUR HAND" in receipt and "THE TABLE" not in receipt
    assert "THE TABLE" in first.reply("status")
    assert "THE TABLE" in second.reply("auto\nstatus") and second.last.status == "waiting"


def test_report_full_is_remembered_until_report_brief(game):
    first, second = game
    assert "Words to add" not in first.report
    assert "Words to add" in first.reply("report full") and first.last.status == "info"
    assert "THE TABLE" in first.reply("pass") and "Words to add" not in second.last
    second.reply("auto")
    assert "Words to add" in first.last
    assert "Words to add" not in first.reply("report brief") and "WHAT YOU CAN DO" in first.last


def test_only_the_first_report_says_how_to_change_standing_orders(game):
    for player in game:
        reports = [mail for mail in player.box if "Proof of fair play," in mail]
        assert ["help standing" in mail for mail in reports] == [True, *[False] * (len(reports) - 1)]


def test_the_last_mail_opens_with_the_result_and_gives_the_rating_after_the_offers(game):
    first, second = game
    first.reply("resign")
    assert second.last["Subject"].startswith("Game over: you won - ")
    text = " ".join(second.last.text.partition("\n\n")[2].split())
    assert text.startswith("Game over. You won: resignation.")
    places = [text.index(words) for words in (".replay.html", "referee verify", "rematch", "Your rating")]
    assert places == sorted(places)
