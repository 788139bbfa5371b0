"""The desk with one player, whose mail is handed over in memory."""

import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import make_msgid

from referee.desk import Desk, HostConfig
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.upfront.match_reports import replay_files
from referee.desk.upfront.seat_page import current_data
from referee.mail.message import CLOSING, OPENING
from referee.mail.parse.read import read_letter
from referee.rules.model.events import Facts
from referee.rules.model.terms import SCENARIOS, Scenario
from referee.store import job_queue, key_values, outbox
from referee.store.database import Database

DOMAIN = "play.invalid"
REFEREE, PLAYER = f"referee@{DOMAIN}", f"player@{DOMAIN}"
FIRST_GAME = "scenario A german vs american"
_GAME_KEY = "game in the browser"
_MOST_SET_UP_MAILS = 20


def offers() -> list[tuple[str, str, list[str]]]:
    """Each scenario's id and name, and its sides as a challenge names them."""
    return [(each.id, each.name, _sides(each)) for each in SCENARIOS.values() if each.pairings()]


def _sides(scenario: Scenario) -> list[str]:
    found = [
        " vs ".join([f"{nations[seat]} {part.role}".strip(), *nations[:seat], *nations[seat + 1 :]])
        for nations in scenario.pairings()
        for seat, part in enumerate(scenario.sides)
    ]
    return list(dict.fromkeys(found))


class SoloDesk:
    """Each method that writes to the desk returns what the player must be told besides the table."""

    def __init__(self, database: Database) -> None:
        self._database, self._desk = database, Desk(HostConfig(REFEREE, limited=False), database.keys)
        self._set_up_story: dict[tuple[str, int], int] = {}  # by game and report: the event that its story begins at
        self._answers()  # it may have been stopped in the automatic player's turn
        if not self._game_id():
            self.begin(FIRST_GAME)

    def data(self) -> Facts | None:
        with self._seat() as seat:
            return current_data(seat, self._set_up_story.get((seat.game.id, seat.state.shown[0])))

    def replay(self) -> bytes:
        with self._seat() as seat:
            return b"".join(file.content for file in replay_files(seat.game, seat.number))

    def begin(self, terms: str) -> str:
        """Begin another game. Where forces are bought or bid for, the automatic player does that."""
        answer = self._write(REFEREE, "A game", f"challenge solo {terms}")
        if answer["X-Referee-Status"] == "confirm":
            answer = self._reply(answer, "yes")
        if not answer["X-Referee-Game"]:
            return _notice(answer)
        with self._database.transaction() as tx:
            key_values.put(tx.session, _GAME_KEY, str(answer["X-Referee-Game"]))
        while answer["X-Referee-Status"] == "your-move" and not self.data():
            answer = self._reply(answer, "auto")
        return ""

    def orders(self, to: str, subject: str, text: str) -> str:
        return _notice(self._write(to, subject, text))

    def set_up(self, to: str, subject: str, text: str) -> str:
        """Send these orders, and leave the rest of the set-up to the automatic player. The story then tells it all."""
        answer = self._write(to, subject, text)
        start = self._story_start()
        for _ in range(_MOST_SET_UP_MAILS):
            if (answer["X-Referee-Status"], answer["X-Referee-Turn"]) == ("your-move", "0"):
                answer = self._reply(answer, "auto")
        self._set_up_story = {(self._game_id(), self._story_start()): start}
        return _notice(answer)

    def _story_start(self) -> int:
        with self._seat() as seat:
            return seat.state.shown[0]

    def _game_id(self) -> str:
        with self._database.reading() as session:
            return key_values.get(session, _GAME_KEY) or ""

    @contextmanager
    def _seat(self) -> Iterator[Seat]:
        name = self._game_id()
        with self._database.transaction(name) as tx, self._desk.on_behalf(tx, "page", datetime.now(UTC)) as context:
            game = StoredGame.find(context, name)
            assert game
            yield game.people[0]

    def _reply(self, mail: EmailMessage, text: str) -> EmailMessage:
        return self._write(str(mail["Reply-To"]), str(mail["Subject"]), text)

    def _write(self, to: str, subject: str, text: str) -> EmailMessage:
        """Returns the desk's last answer, or an empty mail if it gave none."""
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = f"Player <{PLAYER}>", to, subject
        mail["Message-ID"] = make_msgid(domain=DOMAIN)
        mail.set_content(text)
        letter = read_letter(raw := mail.as_bytes())
        with self._database.transaction(self._desk.lane(letter)) as tx:
            self._desk.handle(tx, letter, raw, datetime.now(UTC))
        return email.message_from_bytes(self._answers(), EmailMessage, policy=email.policy.default)

    def _answers(self) -> bytes:
        """Let the automatic player move, empty the outbox, and return the last mail in it."""
        while lane := self._next_job():
            with self._database.transaction(lane) as tx:
                if think := self._desk.prepare_job(tx, datetime.now(UTC)):
                    self._desk.finish_job(tx, think(), datetime.now(UTC))
        last = b""
        with self._database.transaction() as tx:
            while mail := outbox.first(tx.session):
                outbox.remove(tx.session, mail)
                last = tx.keys.open(mail.raw, "outgoing", mail.recipient)
        return last

    def _next_job(self) -> str:
        with self._database.reading() as session:
            return next((job.game for job in job_queue.waiting(session)), "")


def _notice(mail: EmailMessage) -> str:
    """What an answer says before its table. A new report needs no words, unless the orders stopped part-way."""
    body = mail.get_body(("plain",))
    text = str(body.get_content()).replace("\r\n", "\n").replace(OPENING, "").replace(CLOSING, "") if body else ""
    if mail["X-Referee-Status"] in ("your-move", "finished"):
        text = "\n\n".join(re.findall(r"(?ms)^(?:Stopped at|Lapsed):.*?(?=\n\n)", text))
    return re.sub(r"(?<=\S)\n(?=[^\s-])", " ", text.partition("\n== ")[0].strip())
