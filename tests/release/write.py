"""Write the files that pin a release: python -m tests.release.write [NAME ...]

Run this only on the commit of a release, with `kept.FOLDER` named after it. The files are worth keeping because that
release's code wrote them, so they are never written again. The keys are the tests' own, and guard nothing.
"""

import json
import lzma
import sqlite3
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from typer.testing import CliRunner

from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from referee.cli import app
from referee.desk.games.stored_game import StoredGame
from referee.play.held import AutoSpan
from referee.rules.model.terms import SCENARIOS
from tests.desk.campaigning import THREE, settle, start
from tests.desk.post import TERMS, Post
from tests.release.kept import CIPHER, DATABASE, FOLDER, position, reports, stored
from tests.release.typist import asides, typed
from tests.rules.written import FORD

NAMES = "alice", "bob", "carol"
TABLES = "person", "game", "seat", "page", "rating", "record"
HEADERS = "Subject", "Reply-To", "Message-ID", "References", "X-Referee-Status", "X-Referee-Game", "X-Referee-Turn"
MAIN = "deploy", "place", "terrain", "turn"
UNCHECKED = "automatic player", "bids and purchases", "its campaign"
ANSWERS = {"conceal": "no conceal", "hero": "no hero"}
LONGEST = 1500  # entries, after which a game is given up to keep its file small
EVERY = "house rules fischer, editor's reshuffle, hidden deployment, urrah"


def stub(mail):
    """What is needed to reply to it, and its signed head."""
    heads = "\n".join(head.text() for head in audit.find_heads(mail.text))
    return "".join(f"{name}: {mail[name]}\n" for name in HEADERS) + f"\n{heads}\n"


def unsealed(value):
    if not isinstance(value, bytes):
        return value
    return {"header": value[:24].hex(), "plain": CIPHER.decrypt(value[24:36], value[36:], value[:24]).decode()}


class Recording:
    """One database, with the saves and the audit files that are taken from it."""

    def __init__(self, name, post):
        self.name, self.post, self.chance = name, post, Random(name)
        self.players = [post.player(each) for each in NAMES]
        self.alice, self.bob, self.carol = self.players
        self.saves, self.files, self.moments, self.game = {}, {}, [], ""

    def snapshot(self, first=()):
        """`first` are the mails, each a name and a text, that must come before play goes on."""
        with closing(sqlite3.connect(self.post.state / DATABASE)) as database:
            database.row_factory = sqlite3.Row
            tables = {table: [*map(dict, database.execute(f"SELECT * FROM {table}"))] for table in TABLES}
        return {
            "game": self.game,
            "now": self.post.now.isoformat(),
            "mail": {each.name.lower(): [*reports(each).values()] for each in self.players if each.box},
            "positions": {row["id"]: position(self.post, row["id"]) for row in tables["game"]},
            "first": list(first),
            "tables": tables,
        }

    def save(self, label, first=()):
        self.saves[label] = self.snapshot(first)

    def file(self, label, content):
        """With the kinds of thing that this release cannot check in it, or None if it fails."""
        try:
            campaign = json.loads(content)["format"] == "upfront-campaign"
            found = verify_campaign(content).findings if campaign else audit.check_rulings(audit.verify(content))
            unchecked = [next(words for words in UNCHECKED if words in each) for each in found.unchecked]
        except audit.AuditError as error:
            print(f"{self.name} {label} FAILS: {error}")
            unchecked = None
        self.files[label] = {"content": content.decode(), "unchecked": unchecked}

    def reply(self, player, text, game=None):
        before = len(player.box)
        player.reply(text, reports(player)[game or self.game], quote=False)
        return all(mail.status != "refused" for mail in player.box[before:])

    def challenge(self, terms, opponents=None):
        others = [] if opponents else self.players[1 : 3 if terms.count(" vs ") == 2 else 2]
        answer = self.alice.ask(f"challenge {opponents or ' '.join(each.address for each in others)} {terms}")
        assert answer.status != "refused", answer
        self.game = answer.game
        return others

    def begin(self, terms, opponents=None):
        for player in self.challenge(terms, opponents):
            assert self.reply(player, "accept")

    def mover(self, game=None):
        latest = ((each, reports(each).get(game or self.game)) for each in self.players)
        return next((each for each, report in latest if report and report.status == "your-move"), None)

    def play(self, turns=1000, entries=LONGEST, game=None):
        """Returns whoever is to move then. Each moment on the way is noted, with what is special about it."""
        name = game or self.game
        while player := self.mover(name):
            game = stored(self.post, name)
            table = game.play.match.table
            if table.game.turn >= turns or game.log.tip.count > entries:
                break
            kind, held = table.asked.kind, any(chair.lines for chair in game.play.match.held.seats)
            marks = {f"note {key} {bool(value)}" for key, value in table.game.notes.items()}
            marks |= {f"asked {kind}"} if kind not in (*MAIN, *ANSWERS) else set()
            save = self.snapshot()
            self.moments.append((save, marks, kind, table.game.turn))
            automatic = any(
                chair.automatic or chair.auto == AutoSpan(table.game.turn) for chair in game.play.match.held.seats
            )
            if held and kind in ANSWERS and not automatic and not any("then" in each[0] for each in self.moments[-30:]):
                save["first"] = [(player.name.lower(), ANSWERS[kind])]
                assert self.reply(player, ANSWERS[kind], name)
                save["then"] = position(self.post, name)
                continue
            lines = typed(game, self.chance)
            extra = asides(self.chance) if table.game.turn else []
            if not self.reply(player, "\n".join([*extra, *lines]), name):
                assert self.reply(player, "auto", name), player.last
        return player

    def pick(self, set_up=False, most=3):
        """Save a question with held lines, the moments that cover most notes and rare questions, and a plain turn."""
        moments, self.moments, seen = self.moments, [], set()
        chosen = [each for each in moments if "then" in each[0]][-1:]
        chosen += [each for each in moments if each[2] == "design"][-1:]
        if set_up:
            chosen.append(self.chance.choice([each for each in moments if not each[3]]))
        for _ in range(most):
            seen = seen.union(*(each[1] for each in chosen))
            best = max(reversed(moments[: max(len(moments) - 4, 1)]), key=lambda each: len(each[1] - seen))
            if best[1] - seen:
                chosen.append(best)
        turns = [each for each in moments if each[2] == "turn"]
        if turns and not any(each[2] == "turn" for each in chosen):
            chosen.append(turns[len(turns) * 2 // 3])
        for save, _, kind, turn in chosen:
            label = f"turn{turn}-{kind.replace(' ', '-')}"
            self.saves[f"{label}-{len(self.saves)}" if label in self.saves else label] = save

    def end(self, how):
        if not (mover := self.mover()):
            return
        people = [each for each in self.players if each.box]
        others = [each for each in people if each is not mover]
        if how == "resign":
            for player in people:
                if self.mover():
                    self.reply(player, "say Well played\nresign")
        elif how == "draw":
            assert self.reply(mover, "offer draw") and all(self.reply(each, "accept draw") for each in others)
        elif how == "claim":
            self.post.wait(days=3)
            self.post.wait(days=7)
            self.save("overdue")
            assert self.reply(others[0], "claim")
        else:
            assert self.reply(mover, "dispute turn 1: that cannot be right")
            if how == "agreed void":
                self.save("disputed", [(each.name.lower(), "go on") for each in people])
                assert all(self.reply(each, "void") for each in people)
            else:
                self.rule(how, mover.address if how == "award" else "")

    def rule(self, outcome, winner=""):
        with self.post.database.transaction() as tx:
            assert not self.post.desk.rule(tx, self.game, outcome, winner, "I have read the log", self.post.now)
        self.post.send()

    def finished(self):
        self.file("finished", reports(self.alice)[self.game].log)

    def bundle(self):
        for save in self.saves.values():
            save["mail"] = {name: [*map(stub, mails)] for name, mails in save["mail"].items()}
            for rows in save["tables"].values():
                rows[:] = [{column: unsealed(value) for column, value in row.items()} for row in rows]
        return {"files": self.files, "saves": self.saves}


def game(it, terms, turns=1000, end="resign", opponents=None, ask="", set_up=False, entries=LONGEST, most=3):
    it.begin(terms, opponents)
    if ask:
        it.play(1)
        assert it.reply(it.alice, ask) and it.reply(it.bob, "ask conceal at 3\nstanding hero anyone")
    it.play(turns, entries)
    it.pick(set_up, most)
    it.end(end)
    it.finished()


def invitation(it, end):
    it.challenge(f"{TERMS} clock 5 days")
    assert it.reply(
        it.alice, "seed my own words\nstanding conceal at 4\ngroup A: 4, 5, 6, 7, 1\ngroup B: 3, 8, 9, 10, 2"
    )
    if end == "accept":
        it.save("early-lines", [("bob", "accept")])
        assert it.reply(it.bob, "accept\ndeploy")
        it.play(4)
        it.end("resign")
    elif end == "decline":
        assert it.reply(it.bob, "decline")
    else:
        it.post.wait(days=60)
    with it.post.database.transaction() as tx, it.post.desk.on_behalf(tx, "test", it.post.now) as errand:
        it.file("finished", StoredGame.find(errand, it.game).audit_file(None).content)


def resigned_in_set_up(it):
    it.begin("scenario C german vs american")
    assert it.reply(it.mover(), "deploy")
    it.end("resign")
    it.finished()


def seat_file(it):
    """Also a dispute after which play goes on."""
    it.begin("scenario B british vs japanese")
    it.play(5)
    assert it.reply(it.bob, "dispute turn 2: why")
    it.rule("go on")
    it.play(9)
    assert it.reply(it.bob, "audit")
    it.file("seat", it.bob.last.log)
    it.end("resign")
    it.finished()


def one_of_three_resigns(it):
    it.begin("scenario J german vs american vs russian")
    it.play(5)
    assert it.reply(it.carol, "resign")
    it.play(9)
    it.save("two-left")
    assert it.reply(it.alice, "resign")
    it.finished()


def campaign(it, terms, endings):
    (it.post.state / "scenarios" / "three.toml").write_text(THREE)
    alice, bob = start(it.post, terms)
    it.game = alice.page.game
    assert alice.choose("namesake Zander with rifle").status == "waiting"
    it.save("choice-held")
    for number, (turns, *words) in enumerate(endings, 1):
        settle(alice, bob)
        if it.play(turns, game=alice.battle.game):
            if number == 2:
                it.save("in-battle")
            for player, text in zip((alice, bob), words, strict=True):
                player.order(text)
        if "between-battles" not in it.saves and it.mover():
            it.save("between-battles")
    if alice.page.status != "finished":
        alice.choose("resign campaign")
    it.finished()


def backup(it):
    """A game of the host's own scenario, a ladder with a match, dice, an envelope and a campaign."""
    post, alice, bob = it.post, it.alice, it.bob
    (post.state / "scenarios" / "ford.toml").write_text(FORD)
    names = "alice", "bob", "eve", "fay", "gus", "hal", "ida", "jo", "kim"
    eve, fay, gus, hal, ida = map(post.player, names[2:7])
    for name in names:
        assert post.player(name).ask("text only").status != "refused"
    it.begin("scenario ford german vs russian")
    it.play(4)
    for player in eve, fay, gus:
        player.ask("ladder join")
    for challenger, defender in (gus, eve), (fay, gus):
        challenger.ask(f"ladder challenge {defender.name} {TERMS}")
        defender.reply("accept")
        if defender is eve:
            eve.reply("resign")
    hal.ask(f"roll 2d6+1 to {ida.address} for the attack")
    ida.reply(f"roll d20 to {hal.address}\nroll d% to {hal.address}")
    hal.reply(f"seal to {ida.address} for a bid:\n12 points\nend seal")
    hal.reply("open envelope")
    hal.reply(f"seal to {ida.address} for spring, open when all have deposited:\nnorth\nend seal")
    jo, kim = start(post, "moscow german vs russian", ("jo", "kim"))
    settle(jo, kim)
    mail = {name: [*map(stub, reports(post.player(name)).values())] for name in names}
    mail |= {each.name.lower(): [mail.raw.decode() for mail in each.box if mail.files] for each in (hal, ida)}
    result = CliRunner().invoke(app, ["backup", str(FOLDER / "backup.zip"), "--state", str(post.state)])
    assert result.exit_code == 0, result.output
    games = [*reports(alice), *reports(bob), *reports(gus), *reports(jo.player)]
    return {"now": post.now.isoformat(), "mail": mail, "positions": {name: position(post, name) for name in games}}


# What some of the scenarios' games have beyond their nations.
BESIDES = {
    "A": (f"german vs american {EVERY}", {}),
    "B": ("russian vs german at night", {}),
    "C": ("elite german vs second line american", {}),
    "D": ("british vs italian in the desert", {}),
    "E": ("russian vs german house rules russian urrah", {}),
    "F": ("german vs french in muddy ground", {"turns": 20, "end": "draw"}),
    "G": ("american vs german in light precipitation", {"turns": 20, "end": "claim"}),
    "H": ("german defender vs american", {}),
    "J": ("german vs american vs russian", {}),
    "K": ("", {"entries": 2200}),
    "L": ("german vs russian in extreme temperatures", {"turns": 20, "end": "award"}),
    "M": ("japanese vs american in the jungle", {}),
    "P": ("german vs british in heavy precipitation", {"turns": 20, "end": "void"}),
    "T": ("", {"turns": 20, "end": "agreed void"}),
    "ponte": ("", {"entries": 10_000}),
}


def scenario(it, name, number):
    sides, how = BESIDES.get(name, ("", {}))
    sides = sides or " vs ".join(it.chance.choice(SCENARIOS[name].pairings()))
    ask = ("ask conceal\nask hero", "", "ask all", "")[number % 4]
    game(it, f"scenario {name} {sides}", ask=ask, set_up=number % 5 == 1, **how)


def chosen(terms):
    return partial(game, terms=terms, turns=5, most=1)


BUNDLES = {
    **{
        f"{'official' if name.isupper() else 'newsletter'}-{name.lower()}": partial(scenario, name=name, number=number)
        for number, name in enumerate(SCENARIOS)
    },
    "design-bids": chosen("scenario C german vs american with bids"),
    "design-rebuy": chosen("scenario A german vs russian rebuy"),
    "design-drawn": chosen("scenario DYO"),
    "chosen-ano": chosen("by Ano"),
    "chosen-random": chosen("random scenario"),
    "chosen-sealed-bids": chosen("scenario C german vs american with sealed bids"),
    "solo-auto": partial(game, terms="scenario A russian vs german", opponents="solo", turns=12),
    "solo-nagel": partial(game, terms="scenario C american vs german", opponents="nagel", turns=24, set_up=True),
    "ponte-resigned": partial(game, terms="scenario ponte french vs german", turns=3, most=0),
    "invitation-accepted": partial(invitation, end="accept"),
    "invitation-declined": partial(invitation, end="decline"),
    "invitation-expired": partial(invitation, end="expire"),
    "resigned-in-set-up": resigned_in_set_up,
    "seat-file": seat_file,
    "three-seats": one_of_three_resigns,
    "campaign-short": partial(
        campaign,
        terms="three german vs american with personal",
        endings=[(24, "status", "resign"), (6, "offer draw", "accept draw"), (3, "resign", "status")],
    ),
    "campaign-moscow": partial(
        campaign,
        terms="moscow german vs russian with personal",
        endings=[(20, "status", "resign"), (6, "resign", "status")],
    ),
    **{
        f"campaign-{name}": partial(
            campaign,
            terms=f"{name} {nations} with personal",
            endings=[(0, "status", "resign"), (8, "resign", "status")],
        )
        for name, nations in [("ardennes", "german vs american"), ("berlin", "russian vs german")]
    },
    "backup": backup,
}


def write(name):
    with TemporaryDirectory() as folder:
        state = Path(folder)
        (state / "scenarios").mkdir()
        with closing(Post(state, scenarios=state / "scenarios")) as post:
            recording = Recording(name, post)
            content = BUNDLES[name](recording) or recording.bundle()
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "pb": 0, "lc": 4}]
    packed = lzma.compress(json.dumps(content).encode(), filters=filters)
    (FOLDER / f"{name}.json.xz").write_bytes(packed)
    print(name, len(packed), *recording.saves, flush=True)


def write_schema():
    with TemporaryDirectory() as folder:
        Post(Path(folder)).close()
        with closing(sqlite3.connect(Path(folder) / DATABASE)) as database:
            lines = [line for line in database.iterdump() if line not in ("BEGIN TRANSACTION;", "COMMIT;")]
    (FOLDER / "schema.sql").write_text("".join(f"{' '.join(line.split())}\n" for line in lines))


def write_index():
    """So that the tests can be listed without unpacking each bundle."""
    lines = []
    for file in sorted(FOLDER.glob("*.json.xz")):
        content = json.loads(lzma.decompress(file.read_bytes()))
        name = file.name.removesuffix(".json.xz")
        lines += [f"{kind} {name} {label}\n" for kind in ("files", "saves") for label in content.get(kind, ())]
    (FOLDER / "index.txt").write_text("".join(lines))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    write_schema()
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(write, name) for name in sys.argv[1:] or BUNDLES]
    write_index()
    for job in jobs:
        job.result()
