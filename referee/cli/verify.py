"""`referee verify` and `referee replay`: an audit file, or a player's rolls and envelopes, offline."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from referee import audit
from referee.audit.campaign import campaign_file
from referee.audit.dice import slips
from referee.audit.log.encoding import quoted
from referee.cli.verify_campaign import verify_campaign_files
from referee.cli.verify_output import print_findings, print_stamps, printing_two_histories, section
from referee.replay import account, replay_page
from referee.reports import Templates
from referee.text_files import decode

File = Annotated[Path, typer.Argument(help="The <game>.audit.json from the referee.")]


def kind_of(path: Path) -> str:
    """The "format" that a file names. Saved mail, in a file or a folder, counts as slips."""
    with suppress(OSError), path.open("rb") as file:
        start = decode(file.read(4096))
        if re.match(r"From |[\w-]+:", start):
            return slips.FORMAT
        if named := re.search(r'"format"\s*:\s*"([\w-]+)"', start):
            return named[1]
    return slips.FORMAT if path.is_dir() or path.name.endswith(slips.SUFFIX) else ""


@contextmanager
def _one_line_failure() -> Iterator[None]:
    try:
        yield
    except audit.AuditError as error:
        typer.echo(f"FAILED: {error}", err=True)
        raise typer.Exit(1) from None


def verify(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="An audit file; or rolls and envelopes, as slips, mail or a folder."),
    ],
    turn: Annotated[int | None, typer.Option(metavar="N", help="Also explain this turn; 0 is the set-up.")] = None,
    mail: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also compare with the mail you got and sent (.eml, mbox).")
    ] = None,
) -> None:
    """Check a game, a campaign, or rolls and envelopes, offline. Exits 0 only if all of it holds."""
    kind = kind_of(files[0])
    is_game = kind not in (slips.FORMAT, campaign_file.FORMAT)
    with _one_line_failure():
        if is_game and files[1:]:
            raise audit.AuditError("an audit file is checked by itself: name one, and any mail with --mail")
        if not is_game and turn is not None:
            raise audit.AuditError("only a game's audit file has turns: leave out --turn")
        paths = [*files, mail] if mail else files
        if is_game:
            _verify_game(files[0], turn, mail)
        elif kind == slips.FORMAT:
            _verify_slips(paths)
        else:
            mail = paths.pop() if paths[1:] and kind_of(paths[-1]) == slips.FORMAT else None
            verify_campaign_files(paths, mail)


def _verify_slips(paths: list[Path]) -> None:
    from referee.saved_mail.slips import check  # it reads mail as the desk does, which is slow to load

    record = check(paths)
    typer.echo("\n".join(["OK: these rolls and envelopes hold.", *record.listing()]))
    section("Take note", record.remarks())
    section("Proved", record.proved())
    section("Not proved by this check", record.unproved())
    typer.echo("\nAnyone can make a key. This must be the same as in your first mail from the referee that gave one:")
    typer.echo(audit.fingerprint_text(record.key))


def _verify_game(file: Path, turn: int | None, mail: Path | None) -> None:
    verdict = audit.verify(audit.read_file(file))
    if turn is not None:  # first, since he may want it most when a ruling fails
        typer.echo(account(verdict, turn, Templates()))
    findings = audit.check_rulings(verdict)
    begun = audit.terms_of(verdict)
    terms = begun and audit.headline(begun, verdict.events)
    if mail:
        from referee import saved_mail  # it reads mail as the desk does, which is slow to load

        with printing_two_histories(verdict):
            saved_mail.check_mail(verdict, mail, findings)
    typer.echo(verdict.summary())
    findings.proved[:0], findings.pending[:0] = verdict.proved(), verdict.pending()
    print_findings(findings, with_mail=bool(mail))
    if terms:
        sides = " vs ".join(f"{army.troops} {army.nation}" for army in terms.armies)
        conditions = "".join(f", {quoted(each)}" for each in terms.conditions)
        typer.echo(f"\nThe game is scenario {quoted(terms.scenario.id)}, {sides}{conditions}.")
    print_stamps(verdict)


def replay(
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path("game.html"),
    seat: Annotated[int, typer.Option(min=0, help="Whose side of the table to see a finished game from.")] = 0,
) -> None:
    """Make one offline page that steps through a game."""
    with _one_line_failure():
        verdict = audit.verify(audit.read_file(file))
        audit.check_rulings(verdict)
        if seat >= len(verdict.seats):
            raise audit.AuditError(f"there is no seat {seat}: choose from 0 to {len(verdict.seats) - 1}")
        page = replay_page(verdict, seat if verdict.seat is None else verdict.seat, Templates())
        if output.exists() and output.samefile(file):
            raise audit.AuditError("the page would overwrite the audit file: give it another name")
        try:
            output.write_text(page, encoding="utf-8", errors="replace")
        except OSError as error:
            raise audit.AuditError(f"the page cannot be written: {error.strerror}") from None
    typer.echo(f"Open {output} in a browser.")
