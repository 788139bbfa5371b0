"""`referee play`: who may use it, resuming, and whole games by taps."""

import json
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count

import pytest
from typer.testing import CliRunner

from referee.cli import app
from referee.local_play import solo_desk
from referee.local_play.server import LOOPBACK, PlayServer
from referee.local_play.solo_desk import SoloDesk
from referee.pages.packing import unpack
from tests.desk.post import Post
from tests.pages.browsing import (  # noqa: F401
    IN_CHROMIUM,
    browser,
    data_in,
    opened,
    serious_findings,
    tap,
    tap_and_wait,
    tap_out_a_move,
)

LINE_UP = """group A: Diettinger, Wolff, Beck
group B: Schüssel + Streich, Hessel, Schultz, Wollak, Bernhoff, Schumacher"""


@pytest.fixture(autouse=True)
def the_same_games_each_time(monkeypatch):
    numbers = count()
    monkeypatch.setattr(solo_desk, "make_msgid", lambda domain: f"<{next(numbers)}@{domain}>")


@contextmanager
def serving(folder):
    with closing(Post(folder)) as post, PlayServer(SoloDesk(post.database)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def ask(server, path, body=None, token=None, **headers):
    with closing(HTTPConnection(LOOPBACK, server.port)) as connection:
        query = f"?token={server.token if token is None else token}"
        connection.request("GET" if body is None else "POST", path + query, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def post(server, path, data, text):
    status, answer = ask(server, path, json.dumps({"to": data["to"], "subject": data["subject"], "text": text}))
    assert status == 200
    return unpack(json.loads(answer)["packed"]), json.loads(answer)["notice"]


def test_it_answers_only_its_own_page_and_resumes_after_a_restart(tmp_path):
    with serving(tmp_path) as server:
        assert server.server_address[0] == "127.0.0.1"
        first = data_in(ask(server, "/")[1])
        orders = json.dumps({"to": first["to"], "subject": first["subject"], "text": "deploy"})
        for wrong in (
            {"token": ""},
            {"token": "x"},
            {"Host": "other.test"},
            {"Origin": "http://other.test"},
            {"Origin": "null"},
        ):
            assert (ask(server, "/", **wrong)[0], ask(server, "/orders", orders, **wrong)[0]) == (403, 403)
        assert ask(server, "/orders", "[")[0] == ask(server, "/orders", orders.replace("referee", "\\n"))[0] == 400
        assert ask(server, "/orders", "", **{"Content-Length": "99999999"})[0] == 413 and ask(server, "/keys")[0] == 404
        same, notice = post(server, "/new", first, "scenario A martian vs german")
        assert same == first and "martian" in notice
        begun, notice = post(server, "/set-up", first, LINE_UP)
        assert begun["table"]["turn"] >= 1 and not notice and ["Your A formed up: 3 men."] in begun["story"]
        assert [man[1] for man in begun["table"]["sides"][0]["groups"][0]["men"]] == ["Diettinger", "Wolff", "Beck"]
        late, notice = post(server, "/orders", first, "pass")
        assert late["table"] == begun["table"] and "It answered report 1" in notice
        later, _ = post(server, "/orders", begun, "auto")
        undone, _ = post(server, "/orders", later, "undo")
        assert undone["table"]["sides"] == begun["table"]["sides"] != later["table"]["sides"]
    with serving(tmp_path) as again:
        assert data_in(ask(again, "/")[1]) == undone and again.token != server.token
        taken = CliRunner().invoke(app, ["play", "--no-browser", "--state", str(tmp_path), "--port", str(again.port)])
        assert taken.exit_code == 2 and "already in use" in taken.output


@IN_CHROMIUM
@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.parametrize(("scenario", "sides"), [("A", "german vs american"), ("H", "german attacker vs american")])
def test_a_whole_game_by_taps_alone(browser, tmp_path, scenario, sides, width):  # noqa: F811
    with (
        serving(tmp_path) as server,
        opened(browser, server.address, width, "dark" if width > 900 else "light") as page,
    ):
        tap(page, "new-game")
        page.select_option("[data-key=scenario]", scenario)
        page.select_option("[data-key=sides]", sides)
        assert tap_and_wait(page, "begin") == "" and serious_findings(page) == []
        tapped, vehicles = [], 0
        while not page.inner_text(".prompt").startswith("Game over"):
            tapped += tap_out_a_move(page)
            vehicles += page.locator(".near .machine").count()
            assert tap_and_wait(page, "send").partition(":")[0] in ("", "Stopped at", "Lapsed"), tapped[-8:]
            assert len(tapped) < 2000
        assert any(": fire" in key for key in tapped) and any(": advance" in key for key in tapped)
        assert bool(vehicles) == (scenario == "H")
        last = data_in(ask(server, "/replay")[1])["frames"][-1]
        assert last["turn"] > 10 and all("hand" in side for side in last["table"]["sides"])
