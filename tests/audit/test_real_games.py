"""Honest real games hold; cheating referees, who sign with the real key, are caught with the turn named."""

import hashlib
import json
import re
from dataclasses import replace

import pytest

import verify_audit
from referee import audit
from referee.audit.log.shuffles import position_commitment
from referee.rules.model.events import Event
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.shipped import CARDS
from tests.audit.real import PATROL, Real, check, note, short_game
from tests.audit.toy import fails, holds, keys_for, signed_file
from tests.games import swept, varied_terms

KEYS = keys_for()


def find(events, kind, test=lambda event: True, turn=3):
    return next(at for at, e in enumerate(events) if e.kind == kind and test(e) and turn_of(events, at) >= turn)


def turn_of(events, index):
    return sum(event.kind == "turn" for event in events[: index + 1])


def written(event):
    return event.private["by"] == "mail" and event.facts["question"] == "turn"


def caught_by_both(events, index, reason, seat=None):
    error = fails(signed_file(KEYS, events, seat))
    assert (error.entry, error.turn) == (index, turn_of(events, index)) and reason in error.reason


def caught(events, index, reason, seat=None):
    """By the rules alone: the chain and the cards are in order."""
    verdict = holds(signed_file(KEYS, events, seat))
    with pytest.raises(audit.AuditError, match=re.escape(reason)) as found:
        audit.check_rulings(verdict)
    assert (found.value.entry, found.value.turn) == (index, turn_of(events, index))


def honest(number, turns=10_000):
    game = Real(number, varied_terms(number), automatic=(1,) * (number % 5 == 4))
    events = game.play(turns, "random" if number % 3 else "auto")
    if not game.match.result:
        events += game.resignation()
    findings = audit.check_rulings(holds(signed_file(game.keys, events)))
    assert not findings.remarks and any("give every ruling." in line for line in findings.proved)
    middle = audit.check_rulings(holds(signed_file(game.keys, events[: len(events) // 2], number % 2)))
    assert middle.pending and not any("every ruling" in line for line in middle.proved)


@pytest.mark.parametrize("number", swept(range(0, len(SCENARIOS), 4), 4))
def test_the_opening_of_an_honest_game_holds(number):
    honest(number, turns=10)


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("number", range(100))
def test_both_verifiers_accept_a_whole_honest_game(number):
    honest(number)


def test_a_seat_may_retire_from_a_game_of_three():
    scenario = next(each for each in SCENARIOS.values() if len(each.sides) == 3)
    game = Real(0, agree(scenario, scenario.pairings()[0]))
    events = game.play(4)
    while game.match.table.asked.kind != "turn" or game.match.held.seats[game.match.waiting_for].lines:
        game.mail(game.match, game.match.waiting_for)
    events, seat = [*events, *game.match.take_events()], game.match.waiting_for
    game.match.retire(seat)
    rest = [*game.match.take_events()]
    game.match.stop([], "void")
    rest += [note("ruling", outcome="void", winners=[]), *game.match.take_events(), *game.ending()]
    assert check(signed_file(KEYS, [*events, note("resign", seat=seat), *rest])).proved
    caught([*events, *rest], len(events), "breaks rule 4.2")


def test_a_stacked_deck():
    class Stacker(Real):
        def stack(self, number):
            return sorted(super().stack(number), key=lambda card: -CARDS[card].signed)

    events = Stacker().resigned(4)
    caught_by_both(events, find(events, "shuffle", turn=0), "secret and seeds")


def test_a_secret_chosen_after_the_seeds():
    events = Real(keys=replace(KEYS, secret=bytes(32))).resigned(4)
    events[0] = short_game()[0]
    caught_by_both(events, len(events) - 1, "not the one committed to in the invitation")


@pytest.mark.parametrize("cut", [None, -3], ids=["at the end", "in mid-game"])
def test_a_swapped_card(cut):
    events = short_game()
    at = find(events, "draw")
    events[at].facts["card"] = events[find(events, "shuffle", turn=0)].private["pile"][-1]
    caught_by_both(events[:cut], at, "not the one committed to", seat=0)


def test_a_skipped_draw():
    class Skipper(Real):
        def cheat(self, match):
            deck = match.table.game.deck
            if match.turn == 5 and not self.taken:
                self.taken, deck.drawn = deck.pile.pop(), deck.drawn + 1

        taken = None

    events = Skipper().play(9)
    at = next(at for at, e in enumerate(events) if e.kind in ("draw", "deal") and turn_of(events, at) >= 5)
    caught_by_both(events, at, "the next card is at position", seat=1)


def test_a_card_dealt_twice():
    fair = short_game()
    first, second = fair[find(fair, "deal", turn=0)], find(fair, "deal", lambda event: event.seat == 0)
    doubled, replaced = first.private["cards"][0], fair[second].private["cards"][0]

    class Doubler(Real):
        def stack(self, number):
            return [doubled if card == replaced else card for card in super().stack(number)]

    events = Doubler().play(turn_of(fair, second) + 1)
    caught_by_both(events, second, "is not in the draw pile", seat=first.seat)


def test_a_dropped_order():
    events = short_game()
    at = find(events, "order", lambda event: written(event) and event.private["order"]["is"] != "Discard")
    del events[at]
    caught(events, at, "where the rules ask seat")


def test_an_order_that_is_not_what_his_mail_says():
    events = short_game()
    at = find(events, "order", lambda event: written(event) and event.private["order"]["is"] != "EndTurn")
    mail = events[at].private["mails"][-1]
    mail["lines"] = ["pass"]
    caught(events, at, "no line of his logged mail")
    caught(events[:-3], at, "no line of his logged mail", seat=events[at].seat)
    mail["read"] = [mail["read"][0] | {"typed": ["pass"]}]
    caught(events, at, 'does not follow from his line "pass"')


@pytest.mark.parametrize(
    ("mail", "reason"),
    [
        ({"lines": [], "read": []}, "holds none"),
        ({"lines": []}, "no line of his logged mail"),
        ({"lines": ["auto", "check"]}, '"check"'),
        ({"lines": ["pass"], "read": [{"role": "auto", "exact": "auto", "words": "auto", "typed": ["pass"]}]}, "taken"),
    ],
)
def test_a_turn_given_to_the_automatic_player_unasked(mail, reason):
    events = short_game()
    at = find(events, "order", lambda event: [each["id"] for each in event.private.get("mails", [])] == ["<auto>"], 5)
    events[at].private["mails"][0] |= mail
    caught(events, at, reason)


def test_a_concealed_card_held_back_against_his_standing_orders():
    class Meddler(Real):
        def mail(self, match, seat):
            match.submit(seat, ["standing conceal always", "auto"], mail="<his>")
            match.held.seats[seat].standing.conceal[""] = 99

    game = Meddler()
    events = game.play(40)
    events += [] if game.match.result else game.resignation()
    with pytest.raises(audit.AuditError, match="does not follow from his mail and standing orders") as found:
        check(signed_file(KEYS, events))
    assert events[found.value.entry].facts["question"] == "conceal"


def test_a_rewritten_turn():
    events = short_game()
    at = find(events, "shot", lambda event: event.facts["effect"] == "none")
    events[at].facts["effect"] = "kill"
    caught(events, at, 'has "effect" "kill" where the rules give "none"')


def test_a_misread_or_invented_draw_is_caught_in_mid_game():
    events = short_game()[:-3]
    at = find(events, "shot")
    events[at].facts["drawn"]["red"] ^= True
    caught(events, at, "misreads card")
    events[at].facts["drawn"]["card"] = events[find(events, "deal", turn=0)].private["cards"][0]
    caught(events, at, "not turned up")


def test_a_withheld_ending():
    events = short_game()[:-1]
    caught(events, len(events) - 1, "withheld", seat=0)


@pytest.mark.parametrize(
    ("notes", "winners"),
    [
        ([], [0]),
        ([note("resign", seat=0)], [0]),
        ([note("draw offered", seat=0)], []),
        ([note("draw offered", seat=0), note("draw declined", seat=1), note("draw offered", seat=1)], []),
        ([note("void offered", seat=1)], []),
        ([note("ruling", outcome="award", winners=[1])], [0]),
        ([note("claim", seat=0, late=1)], [0]),
    ],
)
def test_a_result_that_nothing_accounts_for(notes, winners):
    *played, _, result, end = short_game()
    result.facts["winners"] = end.facts["result"]["winners"] = winners
    events = [*played, *notes, result, end]
    caught(events, len(events) - 1, "by no rule, resignation")


def test_an_ending_that_names_another_winner():
    events = short_game()
    events[-1].facts["result"]["winners"] = [1]
    caught(events, len(events) - 1, "does not give the result")


def test_terms_that_are_not_the_invitations_or_not_as_shipped():
    events = short_game()
    events[0].facts["terms"]["conditions"] = ["night"]
    caught(events, 3, "not those of the invitation")
    army = PATROL.armies[0]
    braver = army.model_copy(update={"men": army.men | {1: army.men[1].model_copy(update={"morale": 6})}})
    events = Real(terms=PATROL.model_copy(update={"armies": (braver, PATROL.armies[1])})).resigned(2)
    (remark,) = check(signed_file(KEYS, events)).remarks
    assert "german man 1." in remark


@pytest.mark.parametrize("junk", [None, "x", [[]], {"is": "Fire"}, {"men": "1-99999999999"}, -1])
def test_signed_nonsense_gets_one_line(junk):
    fair = short_game()
    order = find(fair, "order", written)
    for at, part, key in [(order, "private", "order"), (order, "private", "mails"), (3, "facts", "terms"),
                          (-2, "facts", "winners"), (-3, "facts", "seat"), (0, "facts", "rules")]:  # fmt: skip
        events = list(fair)
        events[at] = replace(fair[at], **{part: getattr(fair[at], part) | {key: junk}})
        with pytest.raises(audit.AuditError) as found:
            check(signed_file(KEYS, events))
        assert str(found.value).isprintable()


def test_redealing_the_other_hand_changes_only_hashes_in_a_mid_game_file():
    class Passive(Real):
        swaps = {}  # noqa: RUF012

        def stack(self, number):
            return [self.swaps.get(card, card) for card in super().stack(number)]

        def mail(self, match, seat):
            if seat == 0 or match.table.game.phase == "deploy":
                match.submit(seat, ["standing conceal never", "auto"], mail="<a>")
            else:
                lines = {"place": "no terrain", "terrain": "accept"}.get(match.table.asked.kind, "pass")
                standing = "standing conceal at 40" if self.swaps else "standing conceal never"
                assert not match.submit(seat, [standing, "standing hero nobody", lines], mail="<b>").refusal

    one, other = Passive(), Passive()
    events = one.play(12)
    hand, pile = one.match.table.game.sides[1].hand, one.match.table.game.deck.pile
    other.swaps = dict(zip(hand, pile, strict=False)) | dict(zip(pile, hand, strict=False))
    redealt = other.play(12)

    def bare(events, seat):
        return re.sub(rb'"[0-9a-f]{16,}"', b"", signed_file(KEYS, events, seat))

    assert bare(events, 0) == bare(redealt, 0) and bare(events, 1) != bare(redealt, 1)


def test_trying_all_162_cards_opens_nothing_hidden():
    """With every salt that the file holds, and with none. The seat's own and face-up cards show that the try works."""
    events = short_game()[:-3]
    data = signed_file(KEYS, events, 0)
    entries = json.loads(data)["entries"]
    salts = {"", "0" * 32, *re.findall(r'"([0-9a-f]{32})"', data.decode())}
    promised = {each: at for at, each in enumerate(entries[find(events, "shuffle", turn=0)]["proof"])}
    known = {c for e in events if e.kind == "deal" and e.seat == 0 for c in e.private["cards"]}
    known |= {e.facts["card"] for e in events if e.kind == "draw"}
    hidden = [e.facts["position"] + n for e in events if e.kind == "deal" and e.seat for n in range(e.facts["count"])]
    places = [*hidden[:6], len(promised) - 1, events[find(events, "draw")].facts["position"]]
    opened = {c for at in places for c in CARDS for salt in salts if position_commitment(1, at, c, salt) in promised}
    assert len(opened) == 1 and opened <= known
    sealed = {entry["sealed"] for entry in entries if "sealed" in entry and "private" not in entry}
    guesses = (verify_audit.message("private", {"facts": {"cards": [c]}, "salt": s}) for c in CARDS for s in salts)
    assert any(e.kind == "cards" and e.seat == 1 for e in events)
    assert sealed.isdisjoint(hashlib.sha256(guess).hexdigest() for guess in guesses)


def test_play_before_the_beginning():
    events = short_game()
    caught([*events[:3], Event("shot", "6.5", {})], 3, "before the game has begun")
