"""Checking a campaign: its own log, each of its games, and the rosters that lead from one game to the next.

The campaign is played again from its terms, the logged answers and the games' own debriefs. Each entry with a rule
must be the next that this gives, and each game must have been begun with the very terms that it asks for.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from referee.audit.campaign import battles, campaign_file
from referee.audit.campaign.answers import play_answer
from referee.audit.checks.rerun import same_event
from referee.audit.checks.results import DAY, check_result
from referee.audit.checks.rulings import ROSTERS, Findings, check_rulings, terms_of
from referee.audit.checks.terms import corrected_figures, refuse_spans
from referee.audit.checks.verifier import Verdict, verify
from referee.audit.checks.versions import check_versions, version_in
from referee.audit.log import encoding
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, digest, quoted
from referee.audit.log.milestones import is_milestone
from referee.audit.log.shuffles import CARDS, shuffle
from referee.campaign import CAMPAIGNS, Campaign, CampaignTerms, agree_campaign
from referee.campaign.events import CAMPAIGN_EVENTS
from referee.rules.model.events import Event, Facts
from referee.rules.model.terms import BadTerms, Terms


@dataclass
class CampaignVerdict:
    log: Verdict
    games: list[Verdict] = field(default_factory=list)
    campaign: Campaign | None = None  # as far as the log brings it
    findings: Findings = field(default_factory=Findings)


def offered_campaign(terms: CampaignTerms) -> Facts:
    """What an invitation says of the terms."""
    named = {"campaign": terms.plan.id, "nations": list(terms.nations), "options": list(terms.options)}
    return named | {
        "house": [rule.name for rule in terms.house],
        "hash": digest("campaign", terms.model_dump(mode="json")),
    }


def verify_campaign(data: bytes, loose: Iterable[bytes] = ()) -> CampaignVerdict:
    """Raises AuditError, and nothing else, unless all of it holds. `loose` are games that the file had no room for."""
    log, held = campaign_file.parse(data)
    replay = _Replay(verify(log), held, {each.head.game: each for each in map(verify, loose)})
    for entry in replay.log.entries:
        try:
            replay.follow(entry)
        except AuditError as error:
            raise AuditError(f"the campaign's entry {entry.index}: {error.reason}") from None
        except Exception:  # the terms and facts are a stranger's
            raise AuditError(f"the campaign's entry {entry.index} cannot be read as part of a campaign") from None
    replay.finish()
    return replay.found


class _Replay:
    def __init__(self, log: Verdict, held: Sequence[bytes | None], loose: dict[str, Verdict]) -> None:
        self.log, self.found, self._held, self._loose = log, CampaignVerdict(log), deque(held), loose
        check_versions(log.entries)
        self._offer = log.events[0].facts["terms"]
        self._due: deque[Event] = deque()
        self._opened: Facts | None = None
        self._late_seats: list[int | None] = []
        self._asked_at = 0
        self._ended = False

    def follow(self, entry: LogEntry) -> None:
        event = entry.event
        steps = {"begin": self._begin, "answer": self._answer, "opened": self._open, "fought": self._fought}
        if event.rule or event.kind == "version":
            self._ruling(event)
        elif step := (steps | {"end": self._end}).get(event.kind):
            if self._ended and event.kind != "fought":
                raise AuditError("the campaign goes on after its end")
            if not self.found.campaign and event.kind not in ("begin", "end"):
                raise AuditError("play comes before the campaign has begun")
            self._check_all_logged()
            if campaign := self.found.campaign:
                self._set_next_version(campaign, entry)
            step(entry)
            if campaign := self.found.campaign:
                self._due += campaign.take_events()
                self._asked_at = self._asked_at if campaign.state.answers else entry.time

    def _set_next_version(self, campaign: Campaign, entry: LogEntry) -> None:
        for later in self.log.entries[entry.index + 1 :]:
            if is_milestone(later.event, "version"):
                campaign.next_version = version_in(later)
            if not later.event.rule and later.event.kind in ("version", "answer", "fought"):
                return

    def _ruling(self, logged: Event) -> None:
        due = self._due.popleft() if self._due else None
        if not due or not same_event(logged, due, CAMPAIGN_EVENTS):
            gives = f"{_said(due)} [{due.rule}]" if due else "nothing more"
            raise AuditError(f"the log has {_said(logged)}, which is not as the rules give it: they give {gives}")

    def _check_all_logged(self) -> None:
        if self._due:
            raise AuditError(f"the log leaves out {_said(self._due[0])}")

    def _begin(self, entry: LogEntry) -> None:
        written = encoding.field(entry.event.facts, "campaign", dict)
        if digest("campaign", written) != self._offer.get("hash") or len(self.log.seats) != 2:
            raise AuditError("the campaign that was begun is not the one in the invitation")
        refuse_spans(written)
        terms = CampaignTerms.model_validate(written)
        if any(self._offer.get(key) != value for key, value in offered_campaign(terms).items() if key != "hash"):
            raise AuditError("the campaign, sides or options are not those of the invitation")
        self.found.findings.remarks += corrected_figures(terms.data) + _departures(terms)
        self.found.campaign = campaign = Campaign.prepare(terms, self._lots, version_in(self.log.entries[0]))
        self._set_next_version(campaign, entry)
        campaign.go_on()

    def _lots(self, number: int) -> list[int]:
        def notes(kind: str) -> list[Facts]:
            return [each.facts | (each.private or {}) for each in self.log.events if is_milestone(each, kind)]

        logged = [each["cards"] for each in notes("lots") if each["number"] == number]
        if len(logged) != 1 or sorted(logged[0]) != list(CARDS):
            raise AuditError(f"shuffle {number} is not logged, once and with every card")
        for end in notes("end"):
            seeds = {each["seat"]: each["seed"] for each in notes("seed")}
            if logged[0] != shuffle(bytes.fromhex(end["secret"]), [seeds[0], seeds[1]], number):
                raise AuditError(f"shuffle {number} does not follow from the secret and the seeds")
        return list(logged[0])

    def _answer(self, entry: LogEntry) -> None:
        seat, by, days = entry.event.facts["seat"], entry.event.facts["by"], self._offer["days"]
        if (by == "auto") != (self.log.seats[seat].holder == "auto") or (by == "mail") != entry.sealed:
            raise AuditError(f"seat {seat}'s choices are made by someone who may not make them")
        campaign = self.found.campaign
        assert campaign
        overdue = days and entry.time - self._asked_at >= days * DAY and seat in campaign.waiting
        if by not in ("mail", "auto") and not overdue:
            raise AuditError(f"the usual choices are made for seat {seat}, whose time had not run out")
        self.found.findings.remarks += play_answer(campaign, self.log.entries[entry.index :])

    def _open(self, entry: LogEntry) -> None:
        if self._opened or (self.found.campaign and not self.found.campaign.game):
            raise AuditError("a game is opened when no battle is due")
        self._opened = entry.event.facts

    def _fought(self, entry: LogEntry) -> None:
        facts, opened, self._opened = entry.event.facts, self._opened, None
        if not opened or opened["game"] != facts["game"]:
            raise AuditError(f"game {quoted(facts['game'])} is not the one that was opened")
        try:
            game = self._game(facts["game"])
            self._check_link(game, opened, facts)
            self._check_play(game)
        except AuditError as error:
            raise AuditError(f"game {quoted(facts['game'])}, of battle {int(opened['battle'])}: {error}") from None
        self.found.games.append(game)
        events = game.events[: facts["count"]]
        self._late_seats.append(battles.late(events))
        if battles.ending(events).facts.get("campaign") and not self._resigned(battles.ending(events).facts["seat"]):
            raise AuditError(f"game {game.head.game} is given up with the campaign, which that seat did not resign")
        if self._ended:
            return
        if not (debrief := battles.debrief(events)):
            self.found.findings.remarks.append(f"Game {game.head.game} was made void, and counts for nothing.")
        elif campaign := self.found.campaign:
            campaign.report(debrief)

    def _resigned(self, seat: int) -> bool:
        return self._ended and any(each.kind == "resign" and each.facts["seat"] == seat for each in self.log.events)

    def _game(self, name: str) -> Verdict:
        if not self._held:
            raise AuditError("it is missing from the file")
        if held := self._held.popleft():
            return verify(held)
        if name not in self._loose:
            raise AuditError("it is not in this file: name its own audit file too, from its last mail")
        return self._loose.pop(name)

    def _check_link(self, game: Verdict, opened: Facts, fought: Facts) -> None:
        if game.head.game != fought["game"]:
            raise AuditError(f"game {game.head.game} is in its place")
        if (game.key, game.commitment) != (self.log.key, opened["commitment"]):
            raise AuditError("its key or its commitment is not the one that the campaign logged")
        bound = game.entries[: max(fought["count"], 0)]
        if not any(is_milestone(each.event, "end") for each in bound) or bound[-1].hash != fought["hash"]:
            raise AuditError("it does not end at the head that the campaign logged")
        offer = game.events[0].facts["terms"]
        place = offer.get("campaign"), offer.get("battle"), offer.get("days")
        automatic = [[seat.holder == "auto" for seat in each.seats] for each in (game, self.log)]
        if place != (self.log.head.game, opened["battle"], self._offer["days"]) or automatic[0] != automatic[1]:
            raise AuditError("it was opened for another battle, clock or players")

    def _check_play(self, game: Verdict) -> None:
        begun, campaign = terms_of(game), self.found.campaign
        if not begun:
            raise AuditError("it was never begun")
        if campaign and campaign.game and begun != Terms.model_validate(campaign.game.model_dump(mode="json")):
            raise AuditError("it was not begun with the forces and rules that the rosters gave")
        theirs, ours = check_rulings(game), self.found.findings
        ours.remarks += [f"Game {game.head.game}: {remark}" for remark in theirs.remarks if remark not in ours.remarks]
        ours.unchecked += [each for each in theirs.unchecked if each != ROSTERS and each not in ours.unchecked]

    def _end(self, entry: LogEntry) -> None:
        self._ended, winners, campaign = True, entry.event.facts["result"]["winners"], self.found.campaign
        if campaign and campaign.winners is not None:
            if winners != campaign.winners:
                raise AuditError("the ending does not give the result that the points give")
        elif not any(self._late_seats[-2:] == [seat, seat] and winners == [1 - seat] for seat in (0, 1)):
            check_result([each for each in self.log.entries if each.event.kind != "claim"], self.log.seats)

    def finish(self) -> None:
        campaign, findings = self.found.campaign, self.found.findings
        self._check_all_logged()
        if extra := [*self._held, *self._loose]:
            raise AuditError(f"there are more games than the campaign's log binds ({len(extra)})")
        if self._opened and self._ended:
            raise AuditError("the campaign is over, but its last game is withheld")
        if campaign and campaign.winners is not None and not self._ended:
            raise AuditError("the campaign has its result, but the ending and secret are withheld")
        findings.proved.append("Every entry of the campaign's log is as the holder of the key signed it.")
        if self.found.campaign:
            findings.proved += [
                "The campaign that was begun is the one in the invitation.",
                f"Each finished game ({len(self.found.games)}) is the one that this log binds, in its place. "
                "Its shuffles, orders, rulings and result hold.",
                "Each of those was begun with the forces and rules that the rosters gave.",
                "Worked out again from the games and the choices, every roster and score is as logged.",
            ]
        if self._ended:
            findings.proved.append("The campaign's lots follow from its committed secret and both seeds.")
        else:
            findings.pending.append("That the campaign's lots follow from its committed secret and both seeds.")
        if self._opened:
            findings.pending.append(f"All of game {quoted(str(self._opened.get('game')))}, which is being played.")


def _said(event: Event) -> str:
    return quoted(": ".join(str(event.facts[key]) for key in ("man", "what") if key in event.facts) or event.kind)


def _departures(terms: CampaignTerms) -> list[str]:
    """Where the campaign's own copy is not what this release ships. Each game tells of its house rules."""
    name = f"campaign {quoted(terms.plan.id)}"
    if terms.plan.id not in CAMPAIGNS:
        return [f"This release does not ship {name}: ask the host for it, and compare it with the begin entry."]
    found = ["sides or options"]
    with suppress(BadTerms):
        shipped = agree_campaign(CAMPAIGNS[terms.plan.id], terms.nations, terms.options, terms.house).with_data(
            terms.data
        )
        found = [key for key, value in shipped if getattr(terms, key) != value]
    said = f"This copy of {name} differs from the one shipped in its {', '.join(found)}. "
    return [said + "The data may have been corrected since, or the host changed it: ask him."] * bool(found)
