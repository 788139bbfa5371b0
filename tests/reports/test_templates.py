import pytest
from jinja2 import UndefinedError

from referee.reports.templates import Templates


def test_a_host_overrides_one_file_and_keeps_the_rest(tmp_path):
    (tmp_path / "host").mkdir()
    (tmp_path / "host/quota.txt").write_text("{{ name }}")
    templates = Templates(tmp_path)
    assert templates.render("host/quota.txt", name="<Ann>") == "<Ann>"
    assert templates.render("host/probe.txt").startswith("Referee: test mail")
    with pytest.raises(UndefinedError):
        templates.render("host/quota.txt")


def test_html_is_escaped(tmp_path):
    (tmp_path / "page.html").write_text("{{ name }}")
    assert Templates(tmp_path).render("page.html", name="<Ann>") == "&lt;Ann&gt;"
