#!/usr/bin/env python3
"""A second opinion on an Up Front audit file, or a slip of dice or envelopes: python verify_audit.py FILE

Needs only Python and cryptography, and shares no code with the referee.
It follows docs/developers/audit-format.md and docs/developers/slip-format.md.
Exits 0 only if the chain, signature, commitments, shuffles and card movements all hold.
"""

import hashlib
import itertools
import json
import re
import sys
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

LIMIT = 16 * 2**20
ENTRY = {"index": int, "time": int, "turn": int, "kind": str, "rule": str, "facts": dict, "check": str}
OPTIONAL = {"seat": int, "sealed": str, "private": dict}
HEAD = {"game": str, "count": int, "hash": str, "over": bool, "signature": str}
INVITE = {"game": str, "format": int, "rules": str, "seats": list, "terms": dict}
PLAY = ("shuffle", "draw", "deal", "cards", "turn", "order")
LEAVES = {"resign": "seat", "claim": "late", "broken": "seat"}
SLIP = "referee-slip/1"
UNDER = {
    "dice": ("roll",),
    "secret dice": ("secret roll",),
    "envelopes": ("deposit", "opening"),
    "plots": ("slots", "meeting", "whole"),
    "parts": ("slots", "part", "whole"),
}


def need(holds, reason):
    if not holds:
        raise AssertionError(reason)


def get(source, key, kind):
    need(type(source.get(key)) is kind, f'"{key}" is missing or of the wrong type')
    return source[key]


def shape(value, types):
    need(type(value) is dict and value.keys() <= types.keys(), "an object is missing, or has a key too many")
    return [get(value, key, kind) for key, kind in types.items()]


def hexed(value, digits):
    need(type(value) is str and re.fullmatch(f"[0-9a-f]{{{digits}}}", value), "a hex value is malformed")
    return value


def plain(value, depth=1):
    if type(value) in (dict, list):
        items = value.values() if type(value) is dict else value
        return depth <= 32 and all(plain(item, depth + 1) for item in items)
    return value is None or type(value) in (str, bool) or (type(value) is int and abs(value) < 2**53)


def message(*parts, domain="upfront-audit/1"):
    return json.dumps([domain, *parts], sort_keys=True, separators=(",", ":")).encode()


def digest(*parts, domain="upfront-audit/1"):
    return hashlib.sha256(message(*parts, domain=domain)).hexdigest()


def signed_by(key, signature, signed):
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(hexed(signature, 128)), signed)
    except (InvalidSignature, ValueError):
        return False
    return True


def shuffle(secret, seeds, number):
    key, cards = bytes.fromhex(digest("shuffle", secret, seeds, number)), list(range(1, 163))
    stream = (b for n in itertools.count() for b in hashlib.sha256(key + n.to_bytes(4, "big")).digest())
    for n in range(162, 1, -1):
        pick = next(b for b in stream if b < 256 - 256 % n) % n
        cards[n - 1], cards[pick] = cards[pick], cards[n - 1]
    return cards


def load(data):
    need(len(data) <= LIMIT, "the file is larger than 16 MiB")
    try:  # A repeated key or an odd number becomes a float, which plain() refuses in its own entry.
        file = json.loads(
            data,
            object_pairs_hook=lambda pairs: dict(pairs) if len(dict(pairs)) == len(pairs) else 0.5,
            parse_int=lambda text: 0.5 if text == "-0" or len(text) > 17 else int(text),
        )
    except (ValueError, RecursionError):
        raise AssertionError("the file is cut short, nested too deeply or not JSON") from None
    return file


def shaped(file):
    need(type(file) is dict and file.get("format") == "upfront-audit", "this is not an audit file")
    need(get(file, "version", int) == 1, 'the file\'s "version" is not 1')
    need(file.keys() == {"format", "version", "seat", "entries", "head"}, "the file has the wrong keys")
    need(file["seat"] is None or type(file["seat"]) is int, 'the file\'s "seat" is not a number')
    need(get(file, "entries", list), "the file has no entries")
    return file


class Audit:
    def __init__(self):
        self.where, self.hash, self.turn, self.secret = "", "", 0, None
        self.seeds, self.seen, self.shuffles, self.promised, self.hashes = {}, set(), 0, [], []
        self.changes = []
        self.asked, self.allowed, self.gone, self.starts, self.undone = None, [], [], [], 0

    def at(self, index, turn):
        self.where = f"entry {index}, turn {turn}: "

    def run(self, file):
        entries, seat = file["entries"], file["seat"]
        for index, entry in enumerate(entries):
            self.at(index, self.turn)
            self.link(index, entry)
            self.hashes.append(self.hash)
        self.at(0, entries[0]["turn"])
        self.invitation(entries[0])
        self.at(len(entries) - 1, self.turn)
        end = next((entry for entry in entries if (entry["kind"], entry["rule"]) == ("end", "")), None)
        self.head(file["head"], len(entries), end is not None)
        self.where = ""
        need(seat is None or (not end and any("private" in e for e in entries)), 'the "seat" is wrong')
        if end:
            self.at(end["index"], end["turn"])
            self.secret = hexed(end["facts"].get("secret"), 64)
            need(digest("secret", self.game, self.secret) == self.commitment, "the secret was changed")
        for entry in entries:
            self.at(entry["index"], entry["turn"])
            due = "sealed" in entry and (end is not None or (seat is not None and entry.get("seat") == seat))
            need(due == ("private" in entry), "a private part is withheld, or opened to the wrong seat")
            self.follow(entry, entry["kind"], entry["facts"])

    def link(self, index, entry):
        need(type(entry) is dict and plain(entry), "it has a repeated key, an odd number or too many levels")
        proof = {"proof": list} if entry.get("kind") in ("shuffle", "draw") else {}
        shape(entry, ENTRY | proof | {key: kind for key, kind in OPTIONAL.items() if key in entry})
        public = {k: v for k, v in entry.items() if k not in ("private", "check")}
        self.hash = digest("entry", self.hash, public)
        need(entry["index"] == index and entry["check"] == self.hash[:16], "it was changed, added or moved")
        if "sealed" in entry:
            hexed(entry["sealed"], 64)
        if "private" in entry:
            proof = {"proof": list} if entry["kind"] == "deal" else {}
            hexed(shape(entry["private"], {"salt": str, "facts": dict} | proof)[0], 32)
            need(digest("private", entry["private"]) == entry.get("sealed"), "its private part was changed")
        if entry["kind"] == "turn":
            self.turn += 1
            need(get(entry["facts"], "number", int) == self.turn, "a turn is skipped or repeated")
        need(entry["turn"] == self.turn, "it names the wrong turn")

    def invitation(self, entry):
        need((entry["kind"], entry["rule"]) == ("invite", ""), "the log does not begin with the invitation")
        self.game, version, _, seats, _ = (get(entry["facts"], *item) for item in INVITE.items())
        need(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", self.game) and version == 1, "bad id or format")
        self.commitment, self.key = (hexed(entry["facts"].get(key), 64) for key in ("commitment", "key"))
        self.holders = [shape(seat, {"name": str, "holder": str})[1] for seat in seats]
        need(2 <= len(seats) <= 32 and set(self.holders) <= {"player", "host", "auto"}, "the seats are wrong")
        self.seats = range(len(seats))
        self.places = ["table", "discard", "removed", *(f"hand:{seat}" for seat in self.seats)]
        self.count = dict.fromkeys([*self.places, "pile"], 0) | {"discard": 162}
        self.may = {place: set() for place in self.count} | {"discard": set(range(1, 163))}

    def head(self, head, entries, ended):
        *stated, signature = shape(head, HEAD)
        need(
            signed_by(self.key, signature, message("head", *stated)),
            "the head is not signed by the key in the invitation",
        )
        need(stated[:3] == [self.game, entries, self.hash], "the head is for a different or longer history")
        need(head["over"] == ended, "the ending is withheld, or the head denies it")

    def follow(self, entry, kind, facts):
        need(entry.get("seat", 0) in self.seats, "there is no such seat")
        milestone = not entry["rule"] and kind in ("invite", "seed", "begin", "end")
        need("end" not in self.seen or not (milestone or entry["rule"] or kind in PLAY), "play after the end")
        self.undo(kind, facts)
        if milestone and kind == "seed":
            self.seed(entry, get(facts, "seat", int))
        elif milestone:
            need(kind not in self.seen, f'this is a second "{kind}"')
            need(kind != "end" or type(facts.get("result")) is dict, "the end has no result")
            self.seen.add(kind)
        elif kind == "substitute" and not entry["rule"]:
            self.substitute(get(facts, "seat", int), get(facts, "allowed", list), get(facts, "name", str))
        elif kind in ("turn", "order"):
            need(get(facts, "seat", int) in self.seats, "there is no such seat")
            need(kind == "order" or "begin" in self.seen, "a turn is played before the game has begun")
        elif kind == "shuffle":
            self.reshuffle(entry, facts)
        elif kind in ("draw", "deal"):
            self.take(entry, facts)
        elif kind == "cards":
            count = get(facts, "count", int)
            cards = get(facts, "cards", list) if "cards" in facts else hidden(entry, "cards", list)
            self.move(self.place(facts, "from"), self.place(facts, "to"), count, cards)

    def undo(self, kind, facts):
        """A turn is taken back only if every other player allows it, and then every card must go back."""
        if kind == "undo asked":
            self.asked, self.allowed = (get(facts, "seat", int), get(facts, "turn", int)), []
        elif kind == "undo allowed" and self.asked:
            self.allowed.append(get(facts, "seat", int))
        elif kind in ("undo refused", "order"):
            self.asked = None
        elif kind == "undo":
            seat, self.undone = get(facts, "seat", int), get(facts, "turn", int)
            need(self.asked == (seat, self.undone), "a turn is taken back, but no request for that is open")
            silent = [other for other in self.seats if other not in (seat, *self.allowed, *self.gone)]
            need(all(self.holders[other] == "auto" for other in silent), "a player did not allow this undo")
            need(1 <= self.undone <= len(self.starts), "there is no such turn to take back")
            self.asked = None
        elif kind == "turn":
            where = {place: set(cards) for place, cards in self.may.items() if self.secret}
            self.starts.append((get(facts, "seat", int), dict(self.count), where))
            need(
                not self.undone or self.starts[-1] == self.starts[self.undone - 1], "the undo did not restore the cards"
            )
            self.undone = 0
        elif kind in LEAVES and len(self.seats) > 2:
            self.gone.append(facts.get(LEAVES[kind]))

    def substitute(self, seat, allowed, name):
        need("begin" in self.seen and "end" not in self.seen, "a substitute comes into a game that is not in play")
        need(seat in self.seats and self.holders[seat] != "auto", "a substitute takes a seat where no person plays")
        silent = [other for other in self.seats if other not in (seat, *allowed, *self.gone)]
        need(all(self.holders[other] == "auto" for other in silent), "a player did not allow this substitute")
        self.changes.append(f"In turn {self.turn} a substitute, {json.dumps(name)}, took seat {seat}.")

    def seed(self, entry, seat):
        need(seat in self.seats and seat not in self.seeds, "a second seed, or a seed for no seat")
        if self.holders[seat] == "player":
            need(all(s in self.seeds or self.holders[s] == "player" for s in self.seats), "a late host seed")
            need(entry.get("seat") == seat and "seed" not in entry["facts"], "the seed is shown")
            self.seeds[seat] = hidden(entry, "seed", str)
        else:
            self.seeds[seat] = get(entry["facts"], "seed", str)

    def reshuffle(self, entry, facts):
        self.shuffles += 1
        need(len(self.seeds) == len(self.seats), "the cards are shuffled before all the seeds are in")
        need(get(facts, "number", int) == self.shuffles and "seat" not in entry, "misnumbered, or shown")
        self.move("discard", "pile", self.count["discard"], None)
        self.promised = [hexed(item, 64) for item in entry["proof"]]
        need(get(facts, "size", int) == len(self.promised) == self.count["pile"], "its size is wrong")
        self.pile = hidden(entry, "pile", list)
        if self.secret:
            fair = shuffle(self.secret, [self.seeds[seat] for seat in self.seats], self.shuffles)
            struck = [card for card in fair if card in self.may["pile"]]
            need(message(self.pile) == message(struck), "the pile is not what the secret and seeds give")

    def take(self, entry, facts):
        top, to = len(self.promised) - self.count["pile"], self.place(facts, "to")
        claimed = get(facts, "shuffle", int), get(facts, "position", int)
        need(claimed == (self.shuffles, top), "a position is skipped or repeated")
        if entry["kind"] == "draw":
            count, cards, salts = 1, [get(facts, "card", int)], entry["proof"]
        else:
            need(not to.startswith("hand:") or to == f"hand:{entry.get('seat')}", "opened to the wrong seat")
            count, cards = get(facts, "count", int), hidden(entry, "cards", list)
            salts = entry.get("private", {}).get("proof", [])
        self.move("pile", to, count, cards)
        need(len(salts) == len(cards or []), "there is not one salt for each card")
        for at, (card, salt) in enumerate(zip(cards or [], salts, strict=True), top):
            opened = digest("position", self.shuffles, at, card, hexed(salt, 32))
            need(opened == self.promised[at], f"card {card} was not committed to at position {at}")
            need(not self.secret or card == self.pile[at], f"the shuffle did not put card {card} at {at}")

    def place(self, facts, key):
        need(get(facts, key, str) in self.places, "there is no such place")
        return facts[key]

    def move(self, source, target, count, cards):
        """Keep each place's count, and the cards that may be there. Unseen cards are None."""
        need(0 <= count <= self.count[source], f"{source} does not hold {count} cards")
        need(cards is None or len(cards) == count, "the count is wrong")
        for card in cards or []:
            need(type(card) is int and card in self.may[source], f"a card is not in {source}")
            for possible in self.may.values():
                possible.discard(card)
        self.may[target] |= self.may[source] if cards is None and count else set(cards or [])
        self.count[source] -= count
        self.count[target] += count
        if not self.count[source]:
            self.may[source].clear()


def hidden(entry, key, kind):
    need("sealed" in entry, "its private part is not committed to")
    return get(entry["private"]["facts"], key, kind) if "private" in entry else None


def campaign(file, audit):
    """Its own log, and each game that the log binds. The rosters need the rules, so they are not checked here."""
    need(get(file, "version", int) == 1, 'the file\'s "version" is not 1')
    need(file.keys() == {"format", "version", "log", "games"}, "the file has the wrong keys")
    audit.run(shaped(file["log"]))
    bound = [entry for entry in file["log"]["entries"] if (entry["kind"], entry["rule"]) == ("fought", "")]
    audit.where = ""
    need(len(bound) == len(get(file, "games", list)), "it does not hold the games that its log binds")
    for number, (entry, held) in enumerate(zip(bound, file["games"], strict=True), 1):
        game, facts = Audit(), entry["facts"]
        try:
            need(held is not None, "it is left out of this file: use `referee verify`, and name its own file too")
            game.run(shaped(held))
        except AssertionError as failure:
            raise AssertionError(f"game {number}: {game.where}{failure}") from None
        signed = (facts.get("game"), audit.key, facts.get("count"), facts.get("hash"))
        heads = [(game.game, game.key, count, chain) for count, chain in enumerate(game.hashes, 1)]
        need(game.secret and signed in heads, f"game {number} is not the one that the campaign's log binds")


def objects(source, key):
    need(all(type(each) is dict for each in get(source, key, list)), f'"{key}" holds something that is no object')
    return source[key]


def slip(file):
    """A line for each entry of a slip that holds. Gaps between slips are for `referee verify`."""
    need(get(file, "version", int) == 1, 'the file\'s "version" is not 1')
    need(plain(file), "it has a repeated key, an odd number or too many levels")
    signed = message("slip", {k: v for k, v in file.items() if k != "signature"}, domain=SLIP)
    need(
        signed_by(hexed(file.get("key"), 64), file.get("signature"), signed), "the slip was changed after it was signed"
    )
    need(objects(file, "pages"), "the slip is empty")
    for page in file["pages"]:
        heading, entries = get(page, "heading", dict), objects(page, "entries")
        kind, numbers = get(heading, "kind", str), [get(entry, "number", int) for entry in entries]
        need(kind in UNDER and all(entry.get("kind") in UNDER[kind] for entry in entries), "an unknown kind")
        named = [get(file, "reader", str), *(get(entry, "by", str) for entry in entries)]
        need(all(each in get(heading, "people", list) for each in named), "it names someone who has no part in it")
        due = sorted(set(numbers) & set(range(1, 1001))) if "dice" in kind else list(range(1, len(numbers) + 1))
        need(numbers == due, "an entry is missing or out of place")
        if "dice" in kind:
            dice(heading, entries, file["reader"])
        else:
            (envelopes if kind == "envelopes" else slots)(heading, entries)
        yield from (f"{kind} {json.dumps(heading.get('id'))}, {each['number']}: {told(each)}" for each in entries)


def told(entry):
    """What a checked entry says, as JSON, which is harmless in a terminal."""
    said = [entry["by"], entry["kind"]]
    if "roll" in entry["kind"]:
        shown = entry if entry["kind"] == "roll" else entry.get("proof") or {}
        said += [entry.get("purpose"), entry.get("dice"), shown.get("faces"), shown.get("total")]
    elif entry["kind"] not in ("deposit", "slots"):
        said += [entry["asked"]] if entry["kind"] == "part" else []
        said += [entry["text"] if entry["kind"] == "opening" else {s["label"]: s["text"] for s in entry["slots"]}]
    return json.dumps(said)


def dice(heading, rolls, reader):
    before, number = hexed(heading.get("commitment"), 64), 0
    for roll in rolls:
        if roll["kind"] == "roll":
            shown, node = roll, hexed(roll.get("link"), 64)
            for _ in range(roll["number"] - number):
                node = hashlib.sha256(bytes.fromhex(node)).hexdigest()
            holds, before, number = node == before, roll["link"], roll["number"]
        elif roll.get("revealed") or roll["by"] == reader:
            shown = get(roll, "proof", dict)
            node = digest("leaf", roll["number"], hexed(shown.get("link"), 64), domain=SLIP)
            for height, other in enumerate(get(shown, "path", list)):
                node = digest(
                    "pair", *((other, node) if (roll["number"] - 1) >> height & 1 else (node, other)), domain=SLIP
                )
            holds = node == before
        else:
            need(roll.get("proof") is None, "a secret roll is shown to the wrong person")
            continue
        need(holds, f"roll {roll['number']} is not the one that was committed to")
        term, faces, total = r"([+-])([0-9]{1,6})(?:d([1-9][0-9]{0,3}))?", [], 0
        need(re.fullmatch(f"({term}){{1,10}}", written := "+" + get(roll, "dice", str)), "there are no such dice")
        for sign, count, sides in re.findall(term, written):
            places = range(len(faces), len(faces) + int(count) * bool(sides))
            need(places.stop <= 100, "there are no such dice")
            faces += (
                rolled := [int(digest("die", shown["link"], at, domain=SLIP), 16) % int(sides) + 1 for at in places]
            )
            total += int(f"{sign}1") * (sum(rolled) if sides else int(count))
        stated = message(shown.get("faces"), shown.get("total"))
        need(stated == message(faces, total), f"roll {roll['number']} does not show what its link gives")


def envelopes(heading, entries):
    deposited, sealed = [], {}
    for entry in entries:
        late = heading.get("at") is not None and get(entry, "time", str) >= get(heading, "at", str)
        if entry["kind"] == "deposit":
            need(entry["by"] not in deposited and not late, "an envelope was deposited twice, or too late")
            deposited.append(entry["by"])
            sealed[entry["by"]] = entry.get("commitment")
        else:
            opened = digest(
                "envelope", heading.get("id"), entry["by"], entry.get("salt"), get(entry, "text", str), domain=SLIP
            )
            need(sealed.pop(entry["by"], None) == opened, "an envelope does not hold what was committed to")
            all_in = heading.get("when_all") is True and all(each in deposited for each in heading["people"])
            need({"word": True, "all": all_in, "time": late}.get(get(entry, "why", str)), "it was opened too soon")


def slots(heading, entries):
    plots, most, sealed, whole, answers = heading["kind"] == "plots", get(heading, "most", int), {}, {}, []
    for entry in entries:
        if entry["kind"] == "slots":
            need(entry["by"] not in sealed and entry["number"] == len(sealed) + 1 <= 1 + plots, "a deposit too many")
            sealed[entry["by"]] = hashes = sorted(hexed(each, 64) for each in get(entry, "commitments", list))
            need(len(set(hashes)) == len(hashes) == (most if plots else 50), "a deposit has the wrong number of slots")
            continue
        opened = [
            shape(slot, dict.fromkeys(("owner", "salt", "label", "text"), str)) for slot in get(entry, "slots", list)
        ]
        hashes = [digest("slot", heading.get("id"), *slot, domain=SLIP) for slot in opened]
        holds = all(each in sealed.get(slot[0], []) for slot, each in zip(opened, hashes, strict=True))
        need(holds, "a slot does not hold what was committed to")
        if entry["kind"] == "whole":
            whole[entry["by"]] = labels = [slot[2] for slot in opened if slot[2]]
            need(
                sorted(hashes) == sealed.get(entry["by"]) and len(set(labels)) == len(labels), "it is not opened whole"
            )
        else:
            answers.append((entry, opened))
    if plots:
        once = [entry["number"] for entry, _ in answers] == [3] * (len(sealed) == 2)
        need(once and len(heading["people"]) == 2, "two plots are not compared once, as soon as both are in")
    else:
        need(sum(entry["by"] not in sealed for entry, _ in answers) <= most * len(sealed), "too many parts were opened")
    for entry, opened in answers:
        known = (
            set.intersection(*map(set, whole.values())) if len(whole) == len(sealed) else {slot[2] for slot in opened}
        )
        due = known - {""} if plots else [label for label in (get(entry, "asked", str), "*") if label in known][:1]
        told = sorted((slot[0], slot[2]) for slot in opened)
        need(told == sorted(itertools.product(sealed, due)), "what was opened is not what applies")


def check(data):
    """Whether the file holds, and what to tell the reader."""
    audit = Audit()
    try:
        file = load(data)
        if type(file) is dict and file.get("format") == "referee-slip":
            lines = [*slip(file), "The signature and the commitments hold. Compare with your earliest mail:"]
            return True, "\n".join([*lines, f"key {file['key']}"])
        if type(file) is dict and file.get("format") == "upfront-campaign":
            campaign(file, audit)
        else:
            audit.run(shaped(file))
    except AssertionError as failure:
        return False, f"FAILED: {audit.where}{failure}"
    state = "Finished: the shuffles and every card's path hold too."
    if not audit.secret:
        state = "NOT FINISHED: the shuffles and hidden hands can be proved only at the end."
    state = "\n".join([state, *audit.changes])
    return True, (
        f"Game {audit.game}, turn {audit.turn}: the chain, signature and draws hold.\n{state}\n"
        f"Compare with your invitation:\nkey {audit.key}\ncommitment {audit.commitment}"
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python verify_audit.py FILE")
    try:
        with Path(sys.argv[1]).open("rb") as source:
            holds, text = check(source.read(LIMIT + 1))
    except OSError as error:
        holds, text = False, f"FAILED: the file cannot be read: {error.strerror}"
    print(text, file=sys.stdout if holds else sys.stderr)
    sys.exit(0 if holds else 1)
