"""Rotate the long sweeps by commit, and pay once for what most tests share."""

import gc
import os

import pytest
from jinja2 import Environment

from tests import rotation


def pytest_configure(config):
    os.environ[rotation.SETTING] = rotation.chosen()  # xdist's workers inherit it, so they all collect the same tests


@pytest.hookimpl(trylast=True)  # after -m and -k, so that what they select is never cut to nothing
def pytest_collection_modifyitems(config, items):
    cases_named = any("[" in argument for argument in config.args)
    if (wanted := os.environ[rotation.SETTING]) != "all" and not cases_named:
        left_out = rotation.left_out(items, int(wanted))
        config.hook.pytest_deselected(items=[item for item in items if item in left_out])
        items[:] = [item for item in items if item not in left_out]


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr != "not slow":
        wanted = os.environ[rotation.SETTING]
        terminalreporter.write_line(f"Sweeps: {rotation.SETTING}={wanted} (0 to {rotation.SLICES - 1}, or all)")


def pytest_collection_finish():
    """Keep the garbage collector from walking through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def templates_are_compiled_once():
    """Each new desk or daemon would otherwise spend a second on the same templates."""
    compile_template, compiled = Environment.compile, {}

    def remembered(environment, source, *more, **named):
        if not isinstance(source, str):
            return compile_template(environment, source, *more, **named)
        settings = environment.lexer, environment.finalize, *environment.extensions, *environment.filters
        key = type(environment), settings, source, more, *named.items()
        if key not in compiled:
            compiled[key] = compile_template(environment, source, *more, **named)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Environment, "compile", remembered)
        yield
