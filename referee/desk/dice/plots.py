"""Two secret plots, compared once. Both players are told where they meet, and nothing else."""

import re

from referee.audit.dice import slips
from referee.desk.dice.extract_envelope import PLOT
from referee.desk.dice.labels import read_plot
from referee.desk.dice.recipients import outside_games
from referee.desk.dice.sealed_round import enclosed_text, people_and_title
from referee.desk.dice.slot_round import SlotRound, split_limit
from referee.desk.dice.stored_round import NAME, topic_of, written
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request

USUAL_PLACES = 10  # without a limit, a player could plot the whole map and so read the other's plot
EXAMPLE = "plot to bob@example.org for turn 3, up to 5 places:\n  C4, C5, D6\n  end plot"


@command(
    "seal plot in ID:",
    rf"{PLOT}((?: (?:to|in|for|with|against)\b| \S*@).*|:|)",
    applies=outside_games,
    free_text=True,
    everyday=True,
)
@command("seal plot to ADDRESS:", rf"{PLOT} ((?:to|with|against):? .*@.*|in {NAME}:)", free_text=True, everyday=True)
def plot(request: Request, words: str) -> None:
    text = enclosed_text(request, words, MailRefused("slots.bad_form", example=EXAMPLE))
    deposit(request, _round(request, words.removesuffix(":").strip()), text)


def _round(request: Request, words: str) -> SlotRound:
    if named := re.fullmatch(r"(?i)in (?:plots? )?(\w{1,20})", words):
        return SlotRound.named(request, ["plots"], named[1])
    words, most = split_limit(words, slips.MOST_SLOTS)
    people, title = people_and_title(request, words, EXAMPLE)
    if people[2:]:
        raise MailRefused("slots.two_only")
    topic = topic_of(request.context, "plots", people, title)
    if not (running := SlotRound.about(request.context, topic)):
        return SlotRound.start(request, topic, "plots", people, title, most or USUAL_PLACES)
    # Whoever joins without the id may not have read the limit, and must not be held to a looser one than he expects.
    if running.heading.most != (most or USUAL_PLACES) and request.letter.sender not in running.depositors:
        raise MailRefused("slots.other_limit", heading=running.heading)
    return running


def deposit(request: Request, found: SlotRound, text: str) -> None:
    sender, places = request.letter.sender, read_plot(text)
    if not found.row.topic or sender in found.depositors:
        raise MailRefused("slots.second_plot" if found.row.topic else "slots.closed", name=found.row.id)
    if not 1 <= len(places) <= found.heading.most:
        raise MailRefused("slots.places", count=len(places), most=found.heading.most, first=not found.depositors)
    first, heard = found.row.count + 1, found.last_heard(sender)
    found.deposit(request, dict.fromkeys(places, ""))
    if len(found.depositors) == 2:
        common = set.intersection(*map(set, found.state.slots.values()))
        slots = [slot for owner in found.people for slot in found.slots(owner) if slot.label in common]
        found.row.topic, time = None, written(request.context.now)
        found.add(slips.SlotOpening(kind="meeting", number=first + 1, by=sender, time=time, slots=slots))
    found.tell(request, first, heard)
