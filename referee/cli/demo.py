"""`referee demo`: a whole game over SMTP and IMAP, and then its audit."""

import os

from referee.cli.state import plain_failures


def demo() -> None:
    """Play a whole game by mail on the embedded server, then verify it. Nothing leaves this machine."""
    for name in [name for name in os.environ if name.upper().startswith("REFEREE_")]:
        del os.environ[name]  # a host's own settings would send the demo to his real database
    with plain_failures():
        from referee.cli.demo_game import play_demo  # slow to import

        play_demo()
