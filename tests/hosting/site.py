"""The real `referee` command in processes of its own, forked from one that has already imported it."""

import multiprocessing
import os
import secrets
import signal

from tests.daemon.tiny import until

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [__name__, "referee.cli", "referee.daemon.serve", "referee.daemon.leader", "tests.hosting.warm", "alembic.command"]
)


def _referee(words, environment, output):
    from referee.cli import app

    os.environ.update(environment)
    file = os.open(output, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(file, 1)
    os.dup2(file, 2)
    app(words)


class Site:
    """A referee with a mailbox of its own."""

    def __init__(self, folder, server):
        folder.mkdir(exist_ok=True)
        self.folder, self.server, self.state = folder, server, folder / "state"
        self.address = f"referee{secrets.token_hex(3)}@game.test"
        self.environment = server.settings(self.address)
        self.workers, self._starts = [], 0
        (folder / "log").touch()

    def _start(self, words, output):
        words = [*map(str, words), "--state", str(self.state)]
        process = _FORKS.Process(target=_referee, args=(words, self.environment, output), daemon=True)
        process.start()
        return process

    def run(self, *words, code=0):
        """A command's output."""
        output = self.folder / "output"
        output.write_text("")
        process = self._start(words, output)
        process.join(90)
        assert process.exitcode == code, output.read_text()
        return output.read_text()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def serve(self, workers=1):
        self._starts = self.log.count("Refereeing as") + workers
        self.workers += [self._start(["serve"], self.folder / "log") for _ in range(workers)]

    def has_started(self):
        """Whether the latest workers have come as far as refereeing."""
        return self.log.count("Refereeing as") >= self._starts

    def kill(self, worker):
        assert worker.is_alive(), self.log
        os.kill(worker.pid, signal.SIGKILL)
        worker.join()
        self.workers.remove(worker)

    def stop(self):
        """SIGTERM, which must end every worker cleanly."""
        for worker in self.workers:
            worker.terminate()
        for worker in self.workers:
            worker.join(60)
        assert {worker.exitcode for worker in self.workers} == {0}, self.log
        self.workers = []

    def settle(self):
        until(lambda: "To handle: 0\nTo send: 0\nSet aside: 0" in self.run("queue"))
