"""`referee ladder`: what the Keeper of the Ladder decides, and the club's lists in and out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Concatenate, ParamSpec

import typer

from referee import limits
from referee.cli.state import DEFAULT_STATE, State, opened_desk, plain_failures

if TYPE_CHECKING:
    from referee.desk.context import Context

P = ParamSpec("P")

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="His name or address.")]
ladder = typer.Typer(help="Keep the club's ladder: import, export, rulings and votes.", no_args_is_help=True)


def _fail(why: str) -> typer.Exit:
    typer.echo(f"{why}\nNothing was changed.", err=True)
    return typer.Exit(1)


@contextmanager
def _context(state: Path) -> Iterator["Context"]:
    from referee.desk.reply import MailRefused

    with opened_desk(state) as (desk, tx), desk.on_behalf(tx, "keeper", datetime.now(UTC)) as context:
        try:
            yield context
        except MailRefused as refusal:
            raise _fail(context.words(refusal.key, **refusal.values)) from None


def _do(state: Path, duty: Callable[Concatenate["Context", P], str], *given: P.args, **named: P.kwargs) -> None:
    with _context(state) as context:
        said = duty(context, *given, **named)
    typer.echo(said)


def _short(text: str, what: str) -> str:
    text = " ".join(text.split())
    if len(text) > limits.MAX_MOTION:
        raise typer.BadParameter(f"keep {what} to {limits.MAX_MOTION} characters")
    return text


@ladder.command()
def show(state: State = DEFAULT_STATE) -> None:
    """List the rungs, the matches with their time limits, and any open vote."""
    from referee.desk.club import ladder_admin

    _do(state, ladder_admin.summary)


@ladder.command("import")
def import_(
    file: Annotated[
        Path, typer.Argument(help=".xlsx or CSV, with a column Email, and perhaps Name, Rung, AREA and Status.")
    ],
    state: State = DEFAULT_STATE,
    check: Annotated[bool, typer.Option("--check", help="Show the outcome, and change nothing.")] = False,
) -> None:
    """Make members of all in a spreadsheet, and put those with a rung on the ladder. Only a welcome text is mailed."""
    from referee.daemon.settings import Settings
    from referee.desk.host import members

    with plain_failures(), file.open("rb") as opened:
        content, closes = opened.read(limits.MAX_SHEET_BYTES + 1), Settings.load(state).access != "open"
    _do(state, members.import_list, content, closes=closes, check=check)


@ladder.command()
def export(folder: Path, state: State = DEFAULT_STATE) -> None:
    """Write standings.html and standings.csv, with names and no addresses."""
    from referee.desk.club.standings import standings

    with _context(state) as context:
        files = standings(context)
    with plain_failures():
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
            typer.echo(folder / name)


@ladder.command()
def place(who: Who, rung: int, state: State = DEFAULT_STATE) -> None:
    """Put a player on a rung: to seed the ladder (rule 12), or to settle a dispute (rule 18)."""
    from referee.desk.club import ladder_admin

    _do(state, ladder_admin.place, who, rung)


@ladder.command()
def remove(who: Who, state: State = DEFAULT_STATE) -> None:
    """Take a player off the ladder."""
    from referee.desk.club import ladder_admin

    _do(state, ladder_admin.remove, who)


@ladder.command()
def inactive(who: Who, state: State = DEFAULT_STATE) -> None:
    """Make a player inactive, which drops him (rule 20)."""
    from referee.desk.club import ladder_admin

    _do(state, ladder_admin.set_active, who, False)


@ladder.command()
def active(who: Who, state: State = DEFAULT_STATE) -> None:
    """End a player's inactive status."""
    from referee.desk.club import ladder_admin

    _do(state, ladder_admin.set_active, who, True)


@ladder.command()
def settle(
    game: str,
    winner: Annotated[str, typer.Option(metavar="PLAYER", help="Who is given the match.")] = "",
    void: Annotated[bool, typer.Option("--void", help="End it as if it had not been played.")] = False,
    panel: Annotated[str, typer.Option(metavar="NAMES", help="Who decided, with commas between (rule 4).")] = "",
    why: Annotated[str, typer.Option(help="The reason, for the players and the log.")] = "",
    state: State = DEFAULT_STATE,
) -> None:
    """End a match that is over its time (rule 4), forfeited by delay (rule 8) or disputed (rule 18)."""
    from referee.desk.club import ladder_admin

    if bool(winner) == void:
        raise typer.BadParameter("give either --winner PLAYER or --void")
    _short(f"{panel} {why}", "--panel and --why together")
    panellists = [" ".join(name.split()) for name in panel.split(",") if name.strip()]
    _do(state, ladder_admin.settle, game, winner, panellists, _short(why, "--why"))


@ladder.command()
def keeper(
    who: Annotated[str, typer.Argument(metavar="[PLAYER]", help="Left out: the host.")] = "",
    state: State = DEFAULT_STATE,
) -> None:
    """Name the next Keeper of the Ladder (rule 19)."""
    from referee.desk.club import ladder_admin

    _do(state, ladder_admin.appoint, who)


@ladder.command()
def propose(motion: str, state: State = DEFAULT_STATE) -> None:
    """Put a change to the players' vote (rule 14)."""
    from referee.desk.club import ladder_admin

    if not motion.strip():
        raise typer.BadParameter('give the motion in words, such as "Allow four months for a match"')
    _do(state, ladder_admin.propose, _short(motion, "the motion"))


@ladder.command()
def count(state: State = DEFAULT_STATE) -> None:
    """Close the vote, and tell the players its outcome."""
    from referee.desk.club import ladder_admin

    _do(state, ladder_admin.count)
