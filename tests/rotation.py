"""Choose which cases of the long sweeps run on this commit. See "Checks" in docs/architecture.md."""

import hashlib
import os
from collections import defaultdict
from pathlib import Path

import pytest

SLICES = 24
QUARTERS = 4
SETTING = "TEST_SLICE"
ROOT = Path(__file__).parents[1]


def slice_of(root):
    """From a hash of the source, so that a rebase, a merge or an unpacked archive of it runs the same cases."""
    source = b"".join(path.read_bytes() for path in sorted(root.glob("referee/**/*.py")))
    return int(hashlib.sha256(source).hexdigest(), 16) % SLICES


def chosen():
    """The slice as text: a number, or `all`."""
    wanted = os.environ.get(SETTING) or str(slice_of(ROOT))
    if wanted not in ("all", *map(str, range(SLICES))):
        raise pytest.UsageError(f"{SETTING} is {wanted!r}. Give a number from 0 to {SLICES - 1}, or all.")
    return wanted


def share(cases, number, slices=SLICES):
    """The cases of one slice: never none, and the slices together hold them all."""
    step = min(len(cases), slices)
    return cases[number % step :: step]


def left_out(items, number):
    """The tests marked `rotated` that belong to other slices. Each test function is shared out by itself.

    The quarters are shared out like cases, so a test that is selected alone always runs.
    """
    sweeps = defaultdict(list)
    for item in items:
        if mark := item.get_closest_marker("rotated"):
            each = item.callspec.params[mark.kwargs["each"]] if "each" in mark.kwargs else None
            sweeps[mark.kwargs.get("quarter"), item.parent.nodeid, item.originalname, each].append(item)
    quarters = sorted({quarter for quarter, *_ in sweeps} - {None})
    kept = set()
    for (quarter, *_), cases in sweeps.items():
        if quarter is None:
            kept.update(share(cases, number))
        elif quarter in share(quarters, number):
            kept.update(share(cases, number // QUARTERS, SLICES // QUARTERS))
    return {item for cases in sweeps.values() for item in cases} - kept
