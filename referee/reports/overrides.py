"""The host's own template files: reading them, finding which one made a text fail, and recording that.

An error's message may quote a card. So a failure is described only by its file, its line and the type of the error.
"""

import json
import logging
import traceback
from collections.abc import Iterator, Set
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from jinja2 import BaseLoader, Environment, FunctionLoader, TemplateSyntaxError, UndefinedError, nodes

SUFFIXES = (".txt", ".html", ".js")
FAILURES_FILE = "template-failures.txt"  # beside the folder; a line of JSON for each, for `referee doctor`

log = logging.getLogger(__name__)


class Overrides:
    def __init__(self, folder: Path | None, shipped: Environment) -> None:
        self.folder, self._shipped = folder or Path(), shipped
        self.sources: dict[str, str] = {}  # of the files that compile
        self.unusable: dict[str, str] = {}  # the other files, each with the cause
        self._logged: set[tuple[str, str]] = set()
        for path in sorted(folder.rglob("*")) if folder else ():
            if path.suffix in SUFFIXES and not path.name.startswith(".") and not path.is_dir():
                self._read(path.relative_to(self.folder).as_posix())
        for name, cause in self.unusable.items():
            log.warning("The template %s is ignored: %s.", self.folder / name, cause)

    def _read(self, name: str) -> None:
        try:
            source = (self.folder / name).read_text("utf-8-sig")
            self._shipped.compile(source, name)
        except TemplateSyntaxError as error:
            self.unusable[name] = f"line {error.lineno} has a syntax error: {str(error.message).rstrip('.')}"
        except UnicodeError:
            self.unusable[name] = "it is not saved as UTF-8"
        except OSError as error:
            self.unusable[name] = f"it cannot be read ({error.strerror})"
        else:
            self.sources[name] = source

    def loader(self, names: Set[str]) -> BaseLoader:
        return FunctionLoader(
            lambda name: (self.sources[name], str(self.folder / name), None) if name in names else None
        )

    def macro_faults(self, name: str) -> Iterator[str]:
        """The shipped file's macros that this override lacks, or defines with other parameters."""
        if name not in self._shipped.list_templates():
            return
        assert self._shipped.loader
        own = self._macros(self.sources[name])
        for macro, shipped in self._macros(self._shipped.loader.get_source(self._shipped, name)[0]).items():
            given = [each.name for each in shipped.args]
            if macro not in own:
                yield f'it has no macro "{macro}"'
            elif len(own[macro].args) < len(given) or len(own[macro].args) - len(own[macro].defaults) > len(given):
                yield f'its macro "{macro}" must take ({", ".join(given)})'

    def _macros(self, source: str) -> dict[str, nodes.Macro]:
        return {macro.name: macro for macro in self._shipped.parse(source).find_all(nodes.Macro)}

    def blame(self, error: Exception, start: str, using: Set[str]) -> dict[str, str]:
        """Which of the overrides in use to leave out after this error, each with the cause. There is at least one."""
        paths = {str(self.folder / name): name for name in using}
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        misfits = {name: fault for name in sorted(using) if (fault := next(self.macro_faults(name), ""))}
        for path, line in reversed(frames):
            if path in paths:
                unknown = "uses an unknown variable, field or macro" if isinstance(error, UndefinedError) else "failed"
                return {paths[path]: f"line {line} {unknown} ({type(error).__name__})"}
        if start in misfits:
            return {start: misfits[start]}
        # The fault is in a macro that a shipped file imports, or in the outline that was written.
        folder = start.partition("/")[0]
        suspects = sorted(name for name in using if name.startswith(f"{folder}/")) or sorted(using)
        which = "it" if len(suspects) == 1 else f"one of {', '.join(suspects)}"
        near = {name: misfits[name] for name in suspects if name in misfits}
        return near or dict.fromkeys(suspects, f"{which} made {start} fail ({type(error).__name__})")

    def record(self, faults: dict[str, str]) -> None:
        """Log each fault once, and keep it for `referee doctor`."""
        for name, cause in faults.items():
            if (name, cause) not in self._logged:
                self._logged.add((name, cause))
                log.warning("The template %s was ignored: %s. Run `referee doctor`.", self.folder / name, cause)
                with suppress(OSError), (self.folder.parent / FAILURES_FILE).open("a", encoding="utf-8") as file:
                    print(json.dumps([name, self._hash(name), cause]), file=file)

    def recorded(self) -> Iterator[tuple[str, str]]:
        """The name and cause of each recorded failure whose file has not been edited since."""
        path = self.folder.parent / FAILURES_FILE
        for line in path.read_text("utf-8").splitlines() if self.sources and path.exists() else ():
            with suppress(ValueError):  # a line that a full disk cut short
                name, digest, cause = json.loads(line)
                if name in self.sources and digest == self._hash(name):
                    yield name, cause

    def _hash(self, name: str) -> str:
        return sha256(self.sources[name].encode()).hexdigest()
