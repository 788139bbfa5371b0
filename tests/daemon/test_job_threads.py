"""Long work gives way to the desk."""

import asyncio
import sys
from contextlib import closing

import pytest

from referee.daemon import job_threads


@pytest.fixture
def threads(monkeypatch):
    monkeypatch.setattr(job_threads, "LEAST_RUN", -1)
    monkeypatch.setattr(job_threads, "LONGEST_PAUSE", 60)
    with closing(job_threads.JobThreads()) as made:
        yield made


async def test_a_job_waits_while_the_desk_is_busy_but_the_desk_itself_does_not(threads):
    usual = sys.getswitchinterval()
    with threads.desk_busy():
        threads.pause()  # as when a job is run on the spot
        job = asyncio.create_task(threads.run(threads.pause))
        await asyncio.wait([job], timeout=0.05)
        assert not job.done() and sys.getswitchinterval() < usual
    await job
    assert sys.getswitchinterval() == pytest.approx(usual, rel=0.01)


async def test_a_job_goes_on_although_the_desk_is_never_idle(threads, monkeypatch):
    monkeypatch.setattr(job_threads, "LONGEST_PAUSE", 0.001)
    with threads.desk_busy():
        assert await threads.run(lambda: [threads.pause(), "done"][1]) == "done"
