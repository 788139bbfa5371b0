"""The measures of docs/performance.md, side by side in one run. Needs the real servers, and so root."""

import shutil
import sys
import tempfile
from pathlib import Path

from bench import costly_mail, players, scale, wire, workers
from tests.servers import ROOT, MailServer, Postgres, started


def main() -> None:
    if not (ROOT and shutil.which("dovecot") and shutil.which("postfix")):
        sys.exit(
            "The benchmark starts Dovecot, Postfix and PostgreSQL. Install them as .ci/run does, and run it as root."
        )
    with started(MailServer) as server, tempfile.TemporaryDirectory(prefix="referee-") as name:
        folder = Path(name)
        turns, in_a_row, after_a_pause, behind_ending, behind_automatic = wire.measure(server, folder)
        large = scale.Store(folder / "large", scale.MANY)
        stored, late = scale.turn_costs(folder, large)
        megabytes = scale.memory(server, large)
        with started(Postgres) as postgres:
            two_workers = workers.measure(server, postgres, folder)
    costliest, largest = costly_mail.measure()
    rows = [
        ("Turns a second, against the bare bot", turns, 0.6, "or more"),
        ("Order to report, against the bot: in a run of mail", in_a_row, 1.5, "or less"),
        ("Order to report, against the bot: after a pause", after_a_pause, 1.5, "or less"),
        ("Turns waited behind a game's ending", behind_ending, 2, "or less"),
        ("Turns waited behind the automatic player", behind_automatic, 2, "or less"),
        ("Two workers on PostgreSQL, against one", two_workers, 1.5, "or more"),
        ("A turn among 10,000 games, against 100", stored, 1.2, "or less"),
        ("A game's last turns, against its first", late, 1.2, "or less"),
        ("Random decisions a second, against python-chess", players.speed(), 0.4, "or more"),
        ("MB with 10,000 games and 5,000 mails waiting", megabytes, 200, "or less"),
        ("The costliest mail, against an ordinary one", costliest, costly_mail.MOST_TIMES, "or less"),
        ("KB in the largest answer", largest, costly_mail.MOST_KB, "or less"),
    ]
    print()
    for measure, figure, target, side in rows:
        met = figure >= target if side == "or more" else figure <= target
        print(f"{measure:52}{figure:7.2f}   {f'{target} {side}':14}{'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
