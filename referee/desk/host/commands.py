"""The `host` mail commands about people, games and mail. Each reads its words and calls a duty."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from referee import limits
from referee.desk import long_text
from referee.desk.context import Context
from referee.desk.games import disputes
from referee.desk.guests import roles, substitutes
from referee.desk.host import announcements, digest, game_duties, listings, members, officers
from referee.desk.intake.commands import Action, Handler, Rank, command
from referee.desk.intake.confirmations import HeldRequest, hold
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import inbox, people
from referee.store.people import Person

GAME = r"(?:game )?(\w+)"
WHY = r"(?: ?[:,] ?(.*)|\.)?"


def host_command(
    example: str, pattern: str = "", rank: Rank = Rank.USUAL, **flags: bool
) -> Callable[[Action], Handler]:
    """Declare a command that follows the word `host`."""
    if flags.get("paragraph") or flags.get("to_the_end"):
        flags["free_text"] = True
    return command(
        f"host {example}", f"host:? (?:{pattern or example})", rank, None, "", official=True, everyday=True, **flags
    )


def say(request: Request, text: str) -> None:
    request.reply.notices.append(text)


def reason(text: str, longest: int = limits.MAX_REASON) -> str:
    """Words of the host's that the players will read."""
    return long_text.checked(text, longest).strip()


def _whom(context: Context, text: str, verb: str, among: Sequence[Person] | None = None) -> list[str]:
    """The addresses in a list of addresses and names."""
    found = []
    for part in filter(None, re.split(r"(?i)\s*(?:[,;]|\sand\s)\s*", text.strip(" ."))):
        if "@" in part:
            found += names.addresses_in(part)
        else:
            known = people.everyone(context.tx.session) if among is None else among
            found.append(names.find(part, known, f"host {verb} %s", by_address=True).address)
    if not found:
        raise MailRefused("account.not_an_address", text=text)
    return list(dict.fromkeys(found))


def _one(context: Context, text: str, verb: str, among: Sequence[Person] | None = None) -> str:
    address, *others = _whom(context, text, verb, among)
    if others:
        raise MailRefused("host.only_one", text=text)
    return address


@host_command("players", r"(?:list )?(?:players|members|people)\??", Rank.CLOSING)
def players(request: Request) -> None:
    say(request, listings.list_players(request.context.tx.session))


@host_command("games", r"(?:list )?games(?: (?:--)?(all))?\??", Rank.CLOSING)
def games(request: Request, everything: str) -> None:
    request.context.save()
    say(request, listings.list_games(request.context.tx.session, bool(everything)))


@host_command("health", r"(?:health|status|queue|digest)\??", Rank.CLOSING)
def health(request: Request) -> None:
    say(request, digest.health(request.context))


@host_command("digest when needed", r"digest:? ()(?:only )?(?:when|if|as) needed")
@host_command("digest weekly", r"digest:? (weekly|every week|always)")
def set_digest(request: Request, weekly: str) -> None:
    say(request, digest.set_weekly(request.context, bool(weekly)))


@host_command("log", r"(?:log|acts)(?: (\d{1,3}))?", Rank.CLOSING)
def log(request: Request, most: str) -> None:
    say(request, listings.list_acts(request.context.tx.session, int(most or 0) or listings.ACTS_SHOWN))


_STANDINGS = {"admit": members.admit, "member": members.admit, "dismiss": members.dismiss}
_STANDINGS |= {"block": members.block, "unblock": members.unblock}


@host_command("unblock ADDRESS", r"(unblock)\b:? ?(.*)", paragraph=True)
@host_command("block ADDRESS", r"(block)\b:? ?(.*)", paragraph=True)
@host_command("dismiss ADDRESS", r"(dismiss)\b:? ?(.*)", paragraph=True)
@host_command("admit ADDRESS", r"(admit|member)\b:? ?(.*)", paragraph=True)
def set_standing(request: Request, verb: str, text: str) -> None:
    context, duty = request.context, _STANDINGS[verb.lower()]
    say(request, "\n".join(duty(context, address) for address in _whom(context, text, verb.lower())))
    if duty in (members.admit, members.dismiss) and not context.config.members_only:
        request.reply.notice("host.open_club")


@host_command("forget ADDRESS", r"forget:? (.+)")
def forget(request: Request, text: str) -> None:
    """It cannot be taken back, so it is confirmed by itself."""
    context = request.context
    address = _one(context, text, "forget")
    if not context.tx.session.get(Person, address):
        raise MailRefused("host.is_not", address=address, what="known here", mail=True)
    if (line := f"host forget {address}") not in request.warned_of:
        members.check_may_forget(context, address)
        held = HeldRequest(lines=(line,), weighty=True, warned=True)
        hold(context, request.letter.sender, [context.words("host.confirm_forget", address=address)], held)
        request.reply.answered = True
        return
    request.reply.notice("host.forgotten", address=address, number=members.forget(context, address))


@host_command("deputies", r"deput(?:y|ies)\??", Rank.CLOSING)
def deputies(request: Request) -> None:
    say(request, members.list_deputies(request.context))


@host_command("deputy ADDRESS", r"deputy:? ()(?!remove )(.+)")
@host_command("deputy remove ADDRESS", r"(deputy remove|remove deputy):? (.+)")
def deputy(request: Request, remove: str, text: str) -> None:
    say(request, members.set_deputy(request.context, _one(request.context, text, "deputy"), not remove))


@host_command("import", r"(?:ladder )?import(?: members)?(?: (?:--)?(check))?", Rank.OPENING, with_file=True)
def import_(request: Request, check: str) -> None:
    if not request.file:
        raise MailRefused("host.no_file")
    config = request.context.config
    closes = bool(config.members_only or config.closes_with_list)
    say(request, members.import_list(request.context, request.file, closes=closes, check=bool(check)))


@host_command("announce TEXT", r"announce(?:ment)?\b:?\s*((?s:.*))", to_the_end=True)
def announce(request: Request, text: str) -> None:
    say(request, announcements.announce(request.context, text))


@host_command("cancel announcements", r"cancel announcements?", Rank.FIRST)
def call_back(request: Request) -> None:
    say(request, announcements.call_back(request.context))


@host_command("welcome TEXT", r"welcome\b:?\s*((?s:.*))", Rank.FIRST, to_the_end=True)
def welcome(request: Request, text: str) -> None:
    if text:
        off = text.partition("\n")[0].lower().strip(".") == "off"
        say(request, announcements.set_welcome(request.context, "" if off else text))
    else:
        request.reply.notice("host.welcome_is", text=announcements.welcome_text(request.context))


@host_command("pause GAME: WHY", rf"pause {GAME}{WHY}", paragraph=True)
def pause(request: Request, name: str, why: str) -> None:
    say(request, game_duties.pause(request.context, name, reason(why)))


@host_command("resume GAME", rf"(?:resume|unpause) {GAME}")
def resume(request: Request, name: str) -> None:
    game = roles.find(request.context, name)
    if not game_duties.resume(request.context, game.id):
        raise MailRefused("host.not_paused", game=game.id, disputed=bool(game.state.dispute and game.row.paused))
    request.reply.notice("host.resumed", game=game.id)


@host_command(
    "ruling GAME go on: WHY",
    rf"rul(?:e|ing)(?: on)? {GAME}:? (?:(go[ -]on|void)|award(?: it)?(?: to)? ([^:]+)){WHY}",
    paragraph=True,
)
def ruling(request: Request, name: str, outcome: str, winner: str, why: str) -> None:
    context = request.context
    game = roles.find(context, name)
    if winner and winner.lower() != "automatic":
        winner = _one(context, winner, f"ruling {game.id} award", [context.person(s.address) for s in game.people])
    disputes.rule(context, game.id, outcome.lower().replace("-", " ") or disputes.AWARD, winner.lower(), reason(why))
    request.reply.notice("host.ruled")


@host_command("annul GAME: WHY", rf"annull? {GAME}{WHY}", paragraph=True)
def annul(request: Request, name: str, why: str) -> None:
    say(request, game_duties.annul(request.context, name, reason(why)))


@host_command("substitute GAME: ADDRESS for NAME", rf"substitute {GAME}:? (.+?) for (.+)")
def substitute(request: Request, name: str, new: str, old: str) -> None:
    context = request.context
    game = game_duties.of_others(context, name)
    absent = _one(context, old, f"substitute {game.id}: {new} for", [context.person(s.address) for s in game.people])
    if not (seat := next((seat for seat in game.people if seat.address == absent), None)):
        raise MailRefused("host.is_not", address=absent, what=f"a player in game {game.id}", mail=True)
    address = _one(context, new, "substitute")
    substitutes.propose_for_absent(request, seat, address)
    officers.log_act(context, "substitute", game.id, address)


@host_command("discard NUMBER", r"(discard) (\d{1,15})")
@host_command("release NUMBER", r"(release) (\d{1,15})")
def release(request: Request, verb: str, number: str) -> None:
    if not inbox.release(request.context.tx, int(number), discard=verb.lower() == "discard"):
        raise MailRefused("host.not_aside", number=int(number))
    officers.log_act(request.context, f"{verb.lower()} mail", number)
    request.reply.notice("host.released", number=int(number), discarded=verb.lower() == "discard")


def _from_officer(request: Request) -> bool:
    return not request.seat and officers.is_officer(request.context, request.letter.sender)


@command(
    "host", r"host(?! (?:of|and|for|is|has)\b)(?::? (.*)|\?)?", applies=_from_officer, official=True, everyday=True
)
def other(request: Request, words: str) -> None:
    """List the host's commands, or name those that a line which is none may have been meant as."""
    context = request.context
    if words.lower() in ("", "help", "commands", "?"):
        say(request, context.words.page("help/host.txt", address=context.config.address))
        return
    examples = [each.example for each in context.services.commands if each.example.startswith("host ")]
    length = 2 if words.lower().startswith("ladder ") else 1
    verbs = {example: " ".join(example.split()[1 : length + 1]) for example in examples}
    near = get_close_matches(" ".join(words.lower().split()[:length]), set(verbs.values()), 1)
    raise MailRefused("host.unknown", line=f"host {words}", alike=[each for each in examples if verbs[each] in near])
