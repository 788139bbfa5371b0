"""Files that only the host may read."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


class StoreError(Exception):
    """Stored data cannot be used. The message is for the host, and holds nothing secret."""


@contextmanager
def private_file(path: Path, *, replace: bool = True) -> Iterator[IO[bytes]]:
    """Write a file of mode 0600 that appears whole or not at all."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        (os.replace if replace else os.link)(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
    if hasattr(os, "O_DIRECTORY"):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY | os.O_DIRECTORY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def owned_by_root(folder: Path) -> list[Path]:
    """What root owns inside another user's folder. On Windows every owner is 0, so there is none."""
    if not folder.is_dir() or folder.stat().st_uid == 0:
        return []
    return [Path(parent, name) for parent, name, _, _ in _roots_entries(folder)]


@contextmanager
def keeping_owner(folder: Path) -> Iterator[None]:
    """Give the folder's owner whatever root writes there meanwhile, so that a service of his can still read it."""
    if not folder.is_dir() or (owner := folder.stat()).st_uid == 0 or os.geteuid() != 0:
        yield
        return
    before = {(parent, name, found.st_ino) for parent, name, _, found in _roots_entries(folder)}
    try:
        yield
    finally:
        for parent, name, handle, found in _roots_entries(folder):
            if (parent, name, found.st_ino) not in before:
                os.chown(name, owner.st_uid, owner.st_gid, dir_fd=handle, follow_symlinks=False)


def _roots_entries(folder: Path) -> Iterator[tuple[str, str, int, os.stat_result]]:
    """Links are left out, since they may lead outside the folder."""
    for parent, folders, files, handle in os.fwalk(folder.resolve()):
        for name in folders + files:
            try:
                found = os.stat(name, dir_fd=handle, follow_symlinks=False)
            except FileNotFoundError:  # a running referee has just removed it
                continue
            plain = stat.S_ISDIR(found.st_mode) or (stat.S_ISREG(found.st_mode) and found.st_nlink == 1)
            if plain and found.st_uid == 0:
                yield parent, name, handle, found
