"""Bringing a folder up to date without touching the host's own files.

Each page ends with a line that names it. Only a file that has its own line is ever replaced or deleted, so there is no
list to lose, and a run that is cut short leaves nothing that the next cannot tell apart.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class FolderUpdate:
    written: list[str]
    removed: list[str]
    in_the_way: list[str]  # the host's own files, where pages should be


def _last_line(name: str) -> bytes:
    return f"<!-- referee site wrote {name}, and may replace or delete it. -->".encode(errors="replace")


def _is_ours(path: Path) -> bool:
    return not path.is_symlink() and path.is_file() and _last_line(path.name) in path.read_bytes()


def _write(path: Path, content: bytes) -> None:
    """A web server sees the old page or the new, and never half of one."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def update(folder: Path, pages: Mapping[str, str]) -> FolderUpdate:
    """If a page's name is taken in a folder that has no site yet, nothing is written: it may be the wrong folder."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {path.name: _is_ours(path) for path in folder.iterdir() if path.suffix.lower() == ".html"}
    ours = {name for name in present if present[name]}
    theirs = {name.lower() for name in present if not present[name]}  # some disks ignore case
    done = FolderUpdate([], sorted(ours - set(pages)), sorted(theirs & set(pages)))
    if done.in_the_way and not ours:
        return done
    for name in done.removed:
        (folder / name).unlink(missing_ok=True)
    for name, page in pages.items():
        content = page.encode(errors="replace") + _last_line(name) + b"\n"
        if name not in theirs and (name not in ours or (folder / name).read_bytes() != content):
            _write(folder / name, content)
            done.written.append(name)
    return done
