"""The scenarios, campaigns and tournament formats on offer: those shipped, and the host's own files, read afresh."""

import hashlib
import logging
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from referee.campaign.plan import CAMPAIGNS, Plan
from referee.campaign.plan_file import is_campaign, read_campaign
from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.upfront.host_figures import load_figures
from referee.orders.terms import read_terms
from referee.rules.loading.scenario_file import BadScenario, Fault, located, read_scenario
from referee.rules.model.terms import SCENARIOS, BadTerms, Scenario, Terms, find_scenario
from referee.store import key_values
from referee.text_files import decode_toml
from referee.tournament.format_file import is_format, read_format, shipped_formats
from referee.tournament.formats import TournamentFormat

LONGEST_FILE = 20_000  # bytes; a shipped one has about 2,000
_TOLD = "scenario faults told"
log = logging.getLogger(__name__)


@dataclass
class ScenarioLibrary:
    scenarios: dict[str, Scenario] = field(default_factory=lambda: dict(SCENARIOS))
    faults: list[str] = field(default_factory=list)  # one for each file that is left out
    campaigns: dict[str, Plan] = field(default_factory=lambda: dict(CAMPAIGNS))
    # each with its file's text
    formats: dict[str, tuple[TournamentFormat, str]] = field(default_factory=lambda: dict(shipped_formats()))

    def find(self, name: str) -> Scenario:
        return find_scenario(name, self.scenarios)

    def add(self, name: str, content: bytes | str) -> Scenario | Plan | TournamentFormat | None:
        """`content` is what `contents` gave."""
        try:
            if _is_format(content):
                return self._add_format(_text(content))
            if _is_campaign(content):
                plan = read_campaign(_text(content), self.campaigns, self.scenarios)
                self.campaigns[plan.id] = plan
                return plan
            scenario = read_scenario(_text(content), self.scenarios)
        except BadScenario as bad:
            self.faults.append(f"{name}:{bad.line}: {bad.fault}")
        except Exception as error:  # whatever a file holds, the others must load
            self.faults.append(f"{name}:1: the rules cannot set this scenario up ({type(error).__name__})")
        else:
            self.scenarios[scenario.id] = scenario
            return scenario
        return None

    def _add_format(self, text: str) -> TournamentFormat:
        found = read_format(text, self.formats, self.scenarios)
        with located(text, TournamentFormat):
            for place, words in found.all_games():
                try:
                    check_for_tournament(read_terms(words, self.find))
                except BadTerms as bad:
                    raise Fault(place, str(bad)) from None
        self.formats[found.id] = found, text
        return found


def check_for_tournament(terms: Terms) -> None:
    """Raises BadTerms."""
    if len(terms.armies) != 2:
        raise BadTerms(f"a tournament's games are for two players, and scenario {terms.scenario.id} is not")


def _is_format(content: bytes | str) -> bool:
    return isinstance(content, bytes) and is_format(decode_toml(content))


def _is_campaign(content: bytes | str) -> bool:
    return isinstance(content, bytes) and is_campaign(decode_toml(content))


def _text(content: bytes | str) -> str:
    if isinstance(content, str):
        raise BadScenario(1, f"the file cannot be read: {content}")
    if len(content) > LONGEST_FILE:
        raise BadScenario(1, f"a scenario file has {LONGEST_FILE:,} bytes at most")
    return decode_toml(content)


def contents(file: Path) -> bytes | str:
    """Its bytes, or why there are none."""
    try:
        if not file.is_file():
            return "there is no such file"
        with file.open("rb") as opened:
            return opened.read(LONGEST_FILE + 1)
    except OSError as error:
        return str(error.strerror)


def load_library(folder: Path | None, but: Path | None = None) -> ScenarioLibrary:
    """Read the host's folder. Of two files with one id, the first by name holds."""
    files = sorted(folder.glob("[!.]*.toml")) if folder else []
    found = _load(tuple((file.name, contents(file)) for file in files if not but or file.resolve() != but.resolve()))
    return ScenarioLibrary(dict(found.scenarios), list(found.faults), dict(found.campaigns), dict(found.formats))


@lru_cache(maxsize=1)
def _load(files: tuple[tuple[str, bytes | str], ...]) -> ScenarioLibrary:
    found = ScenarioLibrary()
    # A campaign or a format may name a host's scenario.
    for name, content in sorted(files, key=lambda file: _is_campaign(file[1]) or _is_format(file[1])):
        found.add(name, content)
    return found


def tell_host(context: Context) -> None:
    """Tell the host of each faulty file, once for as long as the fault lasts."""
    config = context.config
    figures = load_figures(config.corrections).fault
    found = [*load_library(config.scenarios).faults, *[figures] * bool(figures)]
    faults = {hashlib.sha256(each.encode()).hexdigest()[:16]: each for each in found}
    told = (key_values.get(context.tx.session, _TOLD) or "").split()
    if list(faults) != told:
        key_values.put(context.tx.session, _TOLD, " ".join(faults))
    fresh = [fault for key, fault in faults.items() if key not in told]
    for fault in fresh:
        log.warning("A file is left out. %s", fault)
    scenarios = [fault for fault in fresh if fault != figures]
    notices = [context.words("scenarios.left_out", faults=scenarios)] if scenarios else []
    notices += [context.words("scenarios.corrections_left_out", fault=figures)] if figures in fresh else []
    if notices and config.host:
        mailer.write(context, config.host, "info", notices)
