import json

from typer.testing import CliRunner

from referee.cli import app

ALICE, BOB, CAROL = (f"{name}@players.test" for name in ("alice", "bob", "carol"))


def known(post, name):
    player = post.player(name)
    player.ask("games")
    return player


def slip_file(mail):
    (data,) = (data for name, data in mail.files.items() if name.endswith(".slip.json"))
    return data


def slip(mail):
    return json.loads(slip_file(mail))


def heading(mail):
    return slip(mail)["pages"][0]["heading"]


def entries(mail, kind="roll"):
    return [entry for page in slip(mail)["pages"] for entry in page["entries"] if entry["kind"] == kind]


def numbers(mail):
    return [roll["number"] for roll in entries(mail)]


def opened(mail):
    return {entry["by"]: entry["text"] for entry in entries(mail, "opening")}


def seal(player, first_line, text="north"):
    return player.reply(f"seal {first_line}:\n{text}\nend seal")


def save(folder, mails):
    folder.mkdir(exist_ok=True)
    for number, mail in enumerate(mails):
        (folder / f"{number:03}.eml").write_bytes(mail.raw)
    return folder


def verify(*words):
    result = CliRunner().invoke(app, ["verify", *map(str, words)], catch_exceptions=False)
    return result.exit_code, result.output
