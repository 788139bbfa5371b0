"""A table laid out as in a rules case."""

from referee.judge import read_cases
from referee.judge.run_case import CaseRun


def position(*lines):
    trial = CaseRun(read_cases("\n".join(["case: a position", "rule: 4.2", *lines]))[0])
    trial.lay_out()
    while trial.steps:
        trial._step(trial._next())
    return trial.table
