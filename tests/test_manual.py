"""The walk-throughs can be followed, the reference is fresh and the links hold. tests/club has the keeper's pages."""

import re
from contextlib import closing

from typer.testing import CliRunner

from referee.cli import app
from tests.desk.post import Post
from tests.manual import ROOT, follow, page, shows
from tools import reference


def test_a_player_plays_and_a_doubter_checks(tmp_path, monkeypatch):
    with closing(Post(tmp_path / "state")) as post:
        follow(post, "first-game.md", "checking.md")
    last = post.boxes["bob@example.org"][-1]
    (tmp_path / f"{last.game}.audit.json").write_bytes(last.log)
    monkeypatch.chdir(tmp_path)
    command, output = re.search(r"(?s)\$ referee (.*?)\n(.*?)```", page("checking.md")).groups()
    result = CliRunner().invoke(app, command.split())
    assert result.exit_code == 0 and shows(result.output, output), result.output


def test_a_host_gets_his_first_answer_and_is_shown_only_real_commands(tmp_path):
    with closing(Post(tmp_path / "state")) as post:
        follow(post, "setting-up.md")
    commands = set(re.findall(r"(?m)(?:^|`)referee ([a-z -]+)(?:$|`)", page("setting-up.md")))
    assert {"init", "doctor", "serve"} < commands
    for command in commands:
        assert CliRunner().invoke(app, [*command.split(), "--help"]).exit_code == 0, command


def test_the_walk_throughs_are_short():
    assert sum(len(page(name).split()) for name in ("first-game.md", "checking.md", "setting-up.md", "club.md")) < 4000


def test_the_reference_is_fresh():
    committed = {file.name: file.read_text(encoding="utf-8") for file in reference.FOLDER.iterdir()}
    assert committed == reference.pages(), "run `make docs`"


def test_the_index_names_every_page():
    named = {ROOT / link for link in re.findall(r"\]\((docs/[^)#]+)", _prose(ROOT / "README.md"))}
    assert set(ROOT.glob("docs/**/*.md")) - named == set()


def _prose(path):
    return re.sub(r"(?s)```.*?```", "", path.read_text(encoding="utf-8"))


def _anchors(path):
    headings = re.findall(r"(?m)^#+ (.+)", _prose(path))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", _prose(path)):
            file, _, anchor = link.partition("#")
            target = path.parent / file if file else path
            if not target.exists() or (anchor and anchor not in _anchors(target)):
                broken.append(f"{path.name}: {link}")
    assert broken == []
