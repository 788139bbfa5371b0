import asyncio
import logging
from itertools import islice

import pytest
from jinja2 import TemplateNotFound, UndefinedError

from referee.daemon.doctor import WRONG, Doctor
from referee.reports import Reports, Templates
from referee.reports.override_check import override_faults
from referee.reports.overrides import FAILURES_FILE
from referee.reports.templates import SHIPPED
from tests.games import swept
from tests.reports.playing import REPORTS, briefing_of, random_game, report_of, terms_of


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "templates"


@pytest.fixture(scope="module")
def report():
    table, events = next(islice(random_game(terms_of("A", "german", "american"), 1), 12, None))
    return report_of(briefing_of(table, table.asked.side.seat), events)


def override(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_a_host_overrides_one_file_and_keeps_the_rest(folder):
    override(folder, "host/quota.txt", "\ufeff{{ address }}\r\n")  # as Notepad saves it
    templates = Templates(folder)
    assert templates.render("host/quota.txt", address="<Ann>") == "<Ann>\n"
    assert templates.render("host/probe.txt").startswith("Referee: test mail")
    assert override_faults(folder) == {}


def test_html_is_escaped(folder):
    override(folder, "page.html", "{{ name }}")
    assert Templates(folder).render("page.html", name="<Ann>") == "&lt;Ann&gt;"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    swept(
        [
            ("report/score.txt", "@p\n{% if %}", "line 2 has a syntax error"),
            ("report/score.txt", "@p Zähler".encode("cp1252"), "not saved as UTF-8"),
            ("report/score.txt", "@p {{ spielstand }}", '"spielstand" is an unknown variable'),
            ("report/score.txt", "@p\n\n{{ view.spielstand }}", "line 3 uses an unknown variable, field or macro"),
            ("report/score.txt", "@order a|b|c", "it made report/report.txt fail"),
            ("report/words.txt", "{% macro who(seat) %}Du{% endmacro %}", 'it has no macro "player"'),
        ],
        2,
    ),
)
def test_a_report_falls_back_to_the_shipped_file(folder, report, caplog, name, text, cause):
    override(folder, name, text)
    assert Reports(Templates(folder)).report(report) == REPORTS.report(report)
    assert name in caplog.text
    assert cause in "; ".join(override_faults(folder)[name])


def test_only_the_file_that_fails_is_left_out_and_no_card_is_logged(folder, report, caplog):
    override(folder, "report/hand.txt", "@p {{ {}['secret' ~ view.hand[0].name] }}")
    override(folder, "report/score.txt", "@title Spielstand")
    reports = Reports(Templates(folder))
    with caplog.at_level(logging.DEBUG):
        assert reports.report(report) == reports.report(report)
    assert "== SPIELSTAND ==" in reports.report(report).text and "== YOUR HAND" in reports.report(report).text
    assert [record.args[0].name for record in caplog.records] == ["hand.txt"]
    assert "secret" not in caplog.text + (folder.parent / FAILURES_FILE).read_text()


def test_a_macro_falls_back_for_one_call_and_doctor_hears_of_it(folder):
    shipped = (SHIPPED / "desk/chat.txt").read_text()
    override(
        folder, "desk/chat.txt", shipped + "{% macro said(name, said) %}{{ name }} sagt {{ said[1] }}{% endmacro %}"
    )
    templates = Templates(folder)
    assert override_faults(folder) == {}
    assert "Ann says:" in templates.macro("desk/chat.txt", "said", name="Ann", said=["a"])
    assert templates.macro("desk/chat.txt", "said", name="Ann", said=["a", "b"]) == "Ann sagt b"
    assert override_faults(folder)["desk/chat.txt"][0].startswith(f"line {shipped.count(chr(10)) + 1} uses an unknown")
    override(folder, "desk/chat.txt", shipped)
    assert override_faults(folder) == {}


@pytest.mark.parametrize("text", ["", "{% macro said(name) %}{% endmacro %}"])
def test_a_macro_that_is_missing_or_takes_other_arguments(folder, text):
    override(folder, "desk/chat.txt", text)
    assert "Ann says:" in Templates(folder).macro("desk/chat.txt", "said", name="Ann", said=["a"])
    assert any('macro "said"' in cause for cause in override_faults(folder)["desk/chat.txt"])


def test_help_pages_fall_back_and_a_page_of_the_hosts_own_is_then_missing(folder, caplog):
    override(folder, "help/clocks.txt", "{{ 1 // 0 }}")
    override(folder, "help/our_evenings.txt", "{{ 1 // 0 }}")
    templates = Templates(folder)
    assert templates.render("help/clocks.txt", address="a") == Templates().render("help/clocks.txt", address="a")
    with pytest.raises(TemplateNotFound):
        templates.render("help/our_evenings.txt", address="a")
    assert "help/clocks.txt" in caplog.text and "help/our_evenings.txt" in caplog.text


def test_a_fault_of_the_referees_own_is_raised_and_blames_no_override(folder, caplog):
    override(folder, "host/probe.txt", "Probe")
    with pytest.raises(UndefinedError):
        Templates(folder).render("host/quota.txt")
    assert not caplog.records


def test_a_file_that_replaces_nothing_is_reported_unless_another_uses_it(folder):
    override(folder, "desk/misspelt.txt", "")
    override(folder, "club/motto.txt", "Up and at them")
    override(folder, "help/our_evenings.txt", '{% include "club/motto.txt" %}')
    assert override_faults(folder) == {"desk/misspelt.txt": ["no shipped template has that name, so it is never used"]}


def test_doctor_names_the_file_and_the_cause(folder, monkeypatch):
    override(folder, "help/start.txt", "{{ clubname }} {{ motto | default('') }}")
    monkeypatch.setenv("REFEREE_ADDRESS", "referee@club.test")
    monkeypatch.setenv("REFEREE_IMAP_URL", "imaps://referee:secret@127.0.0.1")
    monkeypatch.setenv("REFEREE_SMTP_URL", "smtps://referee:secret@127.0.0.1")
    said = []
    asyncio.run(Doctor(folder.parent, lambda *line: said.append(line), 0)._templates())  # connects to nothing
    assert [verdict for verdict, _ in said] == [WRONG]
    assert 'help/start.txt does not fit: "clubname" is an unknown variable. ' in said[0][1]
