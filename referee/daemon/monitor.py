"""`/health` and Prometheus `/metrics` over HTTP. Neither names a player or a game."""

import asyncio
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http.server import ThreadingHTTPServer

from prometheus_client import MetricsHandler, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from referee.daemon.runtime import Runtime, now
from referee.daemon.settings import SettingsError
from referee.store import downtime, inbox, key_values, outbox

ANSWER_WITHIN = 5.0


class Monitor(Collector):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._loop = asyncio.get_running_loop()

    def _look(self) -> tuple[dict[str, float], dict[str, int]]:
        with self._runtime.database.reading() as session:
            touched = key_values.moment(session, downtime.IN_TOUCH)
            gauges = {
                "inbox_mails": inbox.count(session, aside=False),
                "set_aside_mails": inbox.count(session, aside=True),
                "outbox_mails": outbox.count(session),
                "mailbox_unread_seconds": (now() - touched).total_seconds() if touched else float("inf"),
            }
            return gauges, dict(self._runtime.desk.figures(session))

    def _survey(self) -> tuple[list[str], dict[str, float], dict[str, int]]:
        """It goes through the event loop and the desk's thread, so that either being stuck shows."""
        troubles = [f"{part}: {trouble}" for part, trouble in self._runtime.troubles.copy().items()]
        looking = asyncio.run_coroutine_threadsafe(self._runtime.run(self._look), self._loop)
        try:
            gauges, figures = looking.result(ANSWER_WITHIN)
        except Exception:
            looking.cancel()
            return [*troubles, "The database or the desk does not answer."], {}, {}
        if gauges["mailbox_unread_seconds"] > downtime.GRACE.total_seconds():
            troubles.append("The mailbox has not been read lately.")
        return troubles, gauges, figures

    def troubles(self) -> list[str]:
        return self._survey()[0]

    def collect(self) -> Iterable[GaugeMetricFamily]:
        troubles, gauges, figures = self._survey()
        for name, value in {"healthy": float(not troubles), **gauges}.items():
            yield GaugeMetricFamily(f"referee_{name}", name.replace("_", " "), value)
        desk = GaugeMetricFamily("referee_desk", "The desk's own counts", labels=["figure"])
        for name, value in figures.items():
            desk.add_metric([name], value)
        yield desk


@contextmanager
def monitoring(runtime: Runtime) -> Iterator[None]:
    monitor, address = Monitor(runtime), (runtime.settings.metrics_host, runtime.settings.metrics_port)
    runtime.registry.register(monitor)
    ProcessCollector(registry=runtime.registry)

    class HealthHandler(MetricsHandler):
        registry = runtime.registry
        timeout = 10

        def do_GET(self) -> None:
            if self.path != "/health":
                return super().do_GET()
            troubles = monitor.troubles()
            self.send_response(503 if troubles else 200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write("\n".join([*(troubles or ["ok"]), ""]).encode())
            return None

    try:
        server = ThreadingHTTPServer(address, HealthHandler)
    except OSError as error:
        raise SettingsError(f"metrics_port {address[1]} cannot be opened ({error.strerror}).") from None
    with server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
