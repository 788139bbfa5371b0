"""Comparing the key, commitment and signed heads in the referee's mail with those of the audit file."""

from collections.abc import Sequence
from contextlib import suppress

from referee import audit
from referee.saved_mail.folder import Received


class TwoHistories(audit.AuditError):
    def __init__(self, reason: str, entry: audit.LogEntry, heads: Sequence[audit.Head]) -> None:
        super().__init__(reason, entry.index, entry.turn)
        self.heads = heads


def check(verdict: audit.Verdict, received: Sequence[Received], findings: audit.Findings) -> None:
    invitations = [mail for mail in received if mail.report == 1]
    for mail in invitations:
        _check_invitation(verdict, mail)
    if invitations:
        findings.proved.append("The key and the commitment are those in your invitation.")
    else:
        findings.unchecked.append("That the key and the commitment are your invitation's: it is not among the mail.")
    heads = _signed_heads(verdict, received)
    _check_heads(verdict, heads)
    _check_ending(verdict, received, heads)
    later = sum(head.count > verdict.head.count for head in heads)
    findings.proved.append(f"Each signed head in your mail ({len(heads) - later}) is of this same history.")
    if later:
        findings.unchecked.append(f'Signed heads that are later than this file ({later}). Reply "audit" for a new one.')


def _entry(verdict: audit.Verdict, index: int) -> audit.LogEntry:
    return verdict.entries[max(0, min(index, verdict.head.count - 1))]


def _check_invitation(verdict: audit.Verdict, mail: Received) -> None:
    """Check the invitation's last stamps. Any earlier ones may have been typed into table talk."""
    if audit.find_fingerprints(mail.text)[-1:] not in ([], [verdict.key]):
        raise audit.AuditError("the file is signed with another key than the one in your invitation", 0, 0)
    if audit.find_commitments(mail.text)[-1:] != [(verdict.head.game, verdict.commitment)]:
        raise audit.AuditError("the invitation was rewritten: yours does not commit to this secret", 0, 0)


def _signed_heads(verdict: audit.Verdict, received: Sequence[Received]) -> list[audit.Head]:
    signed = {head for head in {head for mail in received for head in mail.heads} if head.signed_by(verdict.key)}
    own = (mail.heads[-1] for mail in received if mail.report and mail.heads)
    if forged := [head.count for head in own if head not in signed]:
        entry = _entry(verdict, min(forged) - 1)
        raise audit.AuditError(
            "the key was changed: a report's head is not signed by this one", entry.index, entry.turn
        )
    return sorted(signed, key=lambda head: (head.count, head.hash, head.over))


def _check_heads(verdict: audit.Verdict, heads: Sequence[audit.Head]) -> None:
    end = next((e.index for e in verdict.entries if e.event.kind == "end" and not e.event.rule), None)
    agreed, before = 0, verdict.head
    for head in heads:
        known = head.count <= verdict.head.count
        if head.count == before.count and head.hash != before.hash:
            pair = [before, head]
        elif (known and head.hash != _entry(verdict, head.count - 1).hash) or (
            end is not None and head.over != (head.count > end)
        ):
            pair = [verdict.head, head]
        else:
            agreed, before = head.count if known else agreed, head
            continue
        last = _entry(verdict, head.count - 1)
        reason = f"the referee signed two histories, which part between here and entry {last.index}, turn {last.turn}"
        raise TwoHistories(reason, _entry(verdict, agreed), pair)


def _check_ending(verdict: audit.Verdict, received: Sequence[Received], heads: Sequence[audit.Head]) -> None:
    """Fail if he was told that the game is over, and neither this file nor one in his mail is finished."""
    told = any(head.over for head in heads) or any(mail.status == "finished" for mail in received)
    if told and not verdict.head.over and not any(_is_whole(file, verdict) for mail in received for file in mail.files):
        last = verdict.entries[-1]
        why = "the ending is withheld: you were told that the game is over, but no file gives the secret"
        raise audit.AuditError(why, last.index, last.turn)


def _is_whole(file: bytes, part: audit.Verdict) -> bool:
    with suppress(audit.AuditError):
        whole = audit.verify(file)
        return whole.head.over and _entry(whole, part.head.count - 1).hash == part.head.hash
    return False
