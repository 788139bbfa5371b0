"""`page`, the link in a report, and the replay of a game in progress."""

import html
import re

from referee.desk.upfront import seat_page
from referee.pages.packing import unpack
from tests.desk.post import begin, mover, play
from tests.pages.browsing import data_in


def hands(table):
    return {seat: [card[0] for card in side["hand"]] for seat, side in enumerate(table["sides"]) if "hand" in side}


def hand_in(report):
    listed = report.text.partition("== YOUR HAND")[2].partition("\n==")[0]
    return [int(number) for number in re.findall(r"(?m)^- .*? #(\d+)", listed)]


def test_page_attaches_his_table_whose_address_takes_his_orders(game):
    first, other = game
    data = data_in(first.reply("page").files[f"{first.report.game}.table.html"])
    assert hands(data["table"]) == {data["table"]["seat"]: hand_in(first.report)}
    waiting = data_in(*other.reply("Send me the page, please").files.values())
    assert waiting["stages"] == [] and waiting["prompt"] == f"Waiting for {first.name}."
    assert first.write("pass", data["subject"], data["to"]).status == "waiting"


def test_the_replay_so_far_has_each_turns_table_and_only_his_hand(game):
    first = play(*game, until_turn=3)
    frames = data_in(*first.reply("replay").files.values())["frames"]
    seat = frames[0]["table"]["seat"]
    assert [frame["turn"] for frame in frames] == [0, 1, 2, 3]
    assert all(list(hands(frame["table"])) == [seat] for frame in frames)
    assert hands(frames[-1]["table"]) == {seat: hand_in(first.report)}


def test_a_report_links_to_the_site_and_quoting_the_link_does_no_harm(new_post):
    post = new_post(site_url="https://club.test/upfront/")
    alice, bob = post.player("alice"), post.player("bob")
    begin(alice, bob)
    first = play(alice, bob, until_turn=1)
    (link,) = re.findall(r"(?m)^<(https://club.test/upfront/table.html#\S+)>$", first.report.text)
    assert f'href="{html.escape(link)}"' in first.report.html
    assert list(hands(unpack(link.partition("#")[2])["table"]).values()) == [hand_in(first.report)]
    assert first.reply("pass").status == "waiting"
    other = mover(alice, bob)
    unmarked = "".join(
        line[at : at + 72] + "\n" for line in other.report.text.splitlines() for at in range(0, len(line), 72)
    )
    assert other.reply(f"auto\n\n{unmarked}", quote=False).status == "waiting"


def test_without_a_site_a_turn_makes_no_page(game, monkeypatch):
    monkeypatch.delattr(seat_page, "seat_data")
    assert game[0].reply("pass").status == "waiting" and "table.html" not in game[1].report.text
