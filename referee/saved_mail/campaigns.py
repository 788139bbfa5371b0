"""Holding a campaign's audit file against a player's mail: the campaign's own, and that of each battle."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from referee import audit
from referee.audit.campaign import campaign_file
from referee.audit.campaign.verifier import CampaignVerdict
from referee.audit.log.encoding import quoted
from referee.saved_mail import sent, signed
from referee.saved_mail.folder import NoMail, Saved, Sent, read_folder


def check_campaign_mail(found: CampaignVerdict, folder: Path) -> None:
    """Raises AuditError where the two disagree; else adds to the findings."""
    saved, findings = read_folder(folder, found.log), found.findings
    for mail in saved.received:
        mail.files = _logs(mail.files)
    signed.check(found.log, saved.received, findings)
    in_battles: list[Sent] = []
    for game in found.games:
        try:
            own = read_folder(folder, game)
            signed.check(game, own.received, audit.Findings())
            sent.check(game, own, of_game := audit.Findings())
        except NoMail:
            findings.unchecked.append(f"That game {game.head.game} is the one you played: none of its mail is there.")
        except audit.AuditError as error:
            error.args = (f"game {game.head.game}, {error}",)
            raise
        else:
            in_battles += own.sent
            findings.remarks += [f"Game {game.head.game}: {remark}" for remark in of_game.remarks]
            what = "The signed heads, seed and orders" if own.sent else "The signed heads"
            findings.proved.append(f"{what} of game {game.head.game} are as in your mail.")
    for seat in sorted({mail.seat for mail in saved.sent}):
        _check_sent(found.log, seat, saved, in_battles)
        findings.proved.append(f"Seat {seat}'s seed, choices and offers, as far as this file opens them, are his own.")
    if not saved.sent:
        findings.unchecked.append("Your seed and choices: add the mail that you sent.")


def _logs(files: Sequence[bytes]) -> list[bytes]:
    logs = []
    for file in files:
        with suppress(audit.AuditError):
            logs.append(campaign_file.parse(file)[0])
    return logs


def _check_sent(log: audit.Verdict, seat: int, saved: Saved, in_battles: Sequence[Sent]) -> None:
    mails = [mail for mail in saved.sent if mail.seat == seat]
    said = {command.name for mail in (*mails, *in_battles) if mail.seat == seat for command, _ in sent.asks(mail)}
    for entry in (entry for entry in log.entries if entry.event.facts.get("seat") == seat and not entry.event.rule):
        kind, private, unsent = entry.event.kind, entry.event.private, ""
        if kind == "seed" and private and private["seed"] not in map(sent.seed_given, mails):
            unsent = f"the seed {quoted(private['seed'])}"
        elif kind == "answer" and private and not any(_holds(mail, private["lines"]) for mail in mails):
            unsent = f"the choices {quoted('; '.join(private['lines']))}"
        elif kind == "resign" and "resign campaign" not in said:
            unsent = '"resign campaign"'
        elif kind == "draw offered" and said.isdisjoint(("offer draw", "accept draw")):
            unsent = '"offer draw"'
        if unsent:
            raise audit.AuditError(f"the campaign's entry {entry.index}: the log has you write {unsent}, {sent.UNSENT}")


def _holds(mail: Sent, lines: Sequence[str]) -> bool:
    written = " ".join(" ".join(mail.letter.lines).split())
    return all(" ".join(line.split()) in written for line in lines)
