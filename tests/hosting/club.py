"""Players who have only smtplib and imaplib over TLS, and who check all that they were sent when their games end."""

import imaplib
import re
import secrets
import smtplib
from collections import Counter, defaultdict
from contextlib import suppress
from email.parser import BytesHeaderParser
from itertools import cycle, permutations

from referee import audit
from tests.daemon.tiny import Player, mail, until
from tests.desk.post import TERMS, Mail

_ADDED_ON_THE_WAY = re.compile(rb"\A(?:(?:Return-Path|Delivered-To|Received):.*\n(?:[ \t].*\n)*)*")


class Member(Player):
    """Keeps his connections, and makes new ones when they break."""

    def __init__(self, server, address, referee):
        super().__init__(address, server.smtp, server.imaps, referee, server.ca)
        self.server, self.box, self.repeats = server, {}, []
        self._imap, self._smtp, self._read = None, None, 0

    def hang_up(self):
        with suppress(OSError):
            if self._imap:
                self._imap.shutdown()
        if self._smtp:
            self._smtp.close()
        self._imap = self._smtp = None

    def _again_if_cut(self, work):
        try:
            return work()
        except (OSError, imaplib.IMAP4.abort):
            self.hang_up()
            return work()

    def post(self, message):
        def submit():
            if not self._smtp:
                self._smtp = smtplib.SMTP_SSL("127.0.0.1", self.server.smtps, "player.test", context=self.tls)
                self._smtp.login(self.address, "secret")
            self._smtp.send_message(message)

        self._again_if_cut(submit)

    def reply(self, letter, text):
        message = mail(self.address, letter["Reply-To"], text, f"Re: {letter['Subject']}")
        message["In-Reply-To"] = letter["Message-ID"]
        self.post(message)
        return message["Message-ID"]

    def _fetch(self):
        if not self._imap:
            self._imap = imaplib.IMAP4_SSL("127.0.0.1", self.imap_port, ssl_context=self.tls, timeout=60)
            self._imap.login(self.address, "secret")
            self._imap.select(readonly=True)
        self._imap.noop()
        new = [
            uid for uid in self._imap.uid("SEARCH", f"UID {self._read + 1}:*")[1][0].split() if int(uid) > self._read
        ]
        parts = self._imap.uid("FETCH", b",".join(new), "(BODY.PEEK[])")[1] if new else []
        self._read = max(map(int, new), default=self._read)
        return [_ADDED_ON_THE_WAY.sub(b"", part[1]) for part in parts if isinstance(part, tuple)]

    def news(self):
        """The referee's mail to him that he has not had before."""
        for raw in self._again_if_cut(self._fetch):
            headers = BytesHeaderParser().parsebytes(raw)
            if "X-Referee-Status" in headers and headers["To"] == self.address != self.referee:
                letter = Mail(raw, False)
                if letter["Message-ID"] in self.box:
                    self.repeats.append(letter)
                else:
                    self.box[letter["Message-ID"]] = letter
                    yield letter


class Club:
    def __init__(self, site, addresses=()):
        self.site, self.games = site, 0
        addresses = addresses or [f"{name}{secrets.token_hex(3)}@game.test" for name in ("ann", "ben", "cy")]
        self.members = [Member(site.server, address, site.address) for address in addresses]
        self.orders = defaultdict(list)  # by game: the Message-ID of each
        self.results = defaultdict(list)  # by game: each player's audit file
        self.resigned, self.to_the_end, self.resigning = set(), set(), False

    def challenge(self, games):
        pairs = cycle(permutations(self.members, 2))
        for _ in range(games):
            challenger, other = next(pairs)
            challenger.send(f"challenge {other.address} {TERMS}")
        self.games += games

    def play(self, done, patience=180):
        def answered():
            assert "set aside" not in self.site.log
            self._answer()
            return done()

        until(answered, patience)

    def _answer(self):
        for member, letter in [(each, letter) for each in self.members for letter in each.news()]:
            assert letter.status != "refused", letter
            if letter.status == "your-move":
                self._move(member, letter)
            elif letter.status in ("confirm", "invited"):
                member.reply(letter, "yes" if letter.status == "confirm" else "accept")
            elif letter.status == "finished":
                self.results[letter.game].append(letter.files[f"{letter.game}.audit.json"])

    def _move(self, member, letter):
        if self.resigning and letter.game not in self.to_the_end:
            self.resigned.add(letter.game)
            member.reply(letter, "resign")
        else:
            self.orders[letter.game].append(member.reply(letter, "auto"))

    @property
    def moves(self):
        return sum(map(len, self.orders.values()))

    @property
    def over(self):
        return sum(len(files) == 2 for files in self.results.values())

    def play_on(self, moves):
        wanted = self.moves + moves
        self.play(lambda: self.moves >= wanted or self.over == self.games)

    def finish(self, whole=0):
        """Play `whole` games to their result, resign the rest, and check them all."""
        self.play(lambda: len(self.orders) >= whole)
        self.resigning, self.to_the_end = True, set(list(self.orders)[:whole])
        self.play(lambda: self.over == self.games, patience=600)
        self.site.settle()
        self.play(lambda: not self._missing())
        for game in self.results:
            self._check(game)
        for member in self.members:
            assert all(letter.raw == member.box[letter["Message-ID"]].raw for letter in member.repeats)
        assert self.over - len(self.resigned) >= whole

    def _numbers(self, member, game):
        found = (re.search(r"-(\d+)\.", name) for name, letter in member.box.items() if letter.game == game)
        return sorted(int(number[1]) for number in found if number[1] != "0")

    def _missing(self):
        """The mail server may deliver an earlier report after the last."""
        lists = (self._numbers(member, game) for member in self.members for game in self.results)
        return any(numbers and numbers[-1] > len(numbers) for numbers in lists)

    def _check(self, game):
        file, other_file = self.results[game]
        verdict = audit.verify(file)
        assert file == other_file and verdict.head.over
        logged = [sent["id"] for event in verdict.events for sent in (event.private or {}).get("mails", ())]
        assert logged == self.orders[game]
        letters = [letter for member in self.members for letter in member.box.values() if letter.game == game]
        answers = Counter(letter["In-Reply-To"] for letter in letters if letter.status != "info")
        assert [answers[order] for order in logged] == [1] * len(logged)
        for head in (head for letter in letters for head in audit.find_heads(letter.text)):
            assert head.signed_by(verdict.key) and verdict.entries[head.count - 1].hash == head.hash
        for member in self.members:
            numbers = self._numbers(member, game)
            assert numbers == list(range(1, len(numbers) + 1))
