import pytest

from referee.play import end_of_talk, looks_like_order, rejoin


@pytest.mark.parametrize(
    "line",
    [
        "A: advnace",
        "advance",
        "pas",
        "B fire 3",
        "please discard wire on B",
        "Then B: fire 3 at A",
        "fire 3 at B",
        "pass please",
        "I think B had better fire on that hill",
        "Let's have A advance",
        "A advances boldly",
        "I'll pass",
        "ask press never",
        "I will also discard my useless Pillbox",
    ],
)
def test_would_be_orders(line):
    assert looks_like_order(line)


@pytest.mark.parametrize(
    "line",
    [
        "Hi Bob,",
        "Sally",
        "Cheers",
        "A lovely move, that.",
        "No luck today",
        "If only I had a hill",
        "Fire away, my friend",
        "Carl",
        "John B. Smith",
        "I'll move tomorrow",
        "A good move",
        "Your B fired well",
    ],
)
def test_chatter(line):
    assert not looks_like_order(line)


@pytest.mark.parametrize(
    "lines",
    [
        ["group A: Diettinger, Bernhoff, Wolff, Schumacher, Streich, Schultz,", "Wollak"],
        ["group B: Sarducci, Nardo, Abruzzi, Marino, Paolini, Celozzi, Giorgio and", "Pasini"],
        ["A: infiltrate B with Bernhoff with movement + concealed -1, Schumacher", "with movement"],
        ["if their A has 2 pinned: B: advance,", "else B: fire 3 at A"],
        ["if their A has 2 or more pinned: A: advance with flank #23, else B: fire", "3 at A"],
        ["B: fire 3 +", "fire 1 at A"],
        ["say That should slow you down for a while, and give my poor riflemen a", "rest."],
        ["dispute turn 3: the wall should have counted for my riflemen, since they", "never left it."],
    ],
)
def test_a_broken_line_is_mended(lines):
    assert rejoin(lines) == [" ".join(lines)]


@pytest.mark.parametrize(
    "lines",
    [
        ["A: advance", "Bob"],
        ["A: advance,", "B: fire 3 at A"],
        ["say That should slow you down for a while, and give my poor men a rest.", "A: advance"],
        ["say That should slow you down for a while, and give my poor men a rest.", "", "Bob"],
        ["Hi Bob,", "pass"],
        ["say That should slow you down for a while, and give my poor men a rest", "I think B should fire again"],
        ["say" + " No client broke this line, so it cannot run on." * 2, "Ann"],
    ],
)
def test_separate_lines_stay_apart(lines):
    assert rejoin(lines) == [line for line in lines if line]


TALK = "say One more draw like that one, my friend, and I might just as well"


def test_a_command_is_never_the_rest_of_a_say():
    assert rejoin([TALK, "status"], "status".__eq__) == [TALK, "status"]


@pytest.mark.parametrize(
    ("lines", "doubtful"),
    [
        ([TALK, "resign."], "resign."),
        ([TALK, TALK[4:], "pass"], "pass"),
        ([f"{TALK} weep.", "resign"], ""),
        ([TALK, "", "resign"], ""),
        (["say Well played", "resign"], ""),
        ([TALK, "A: advance", "auto"], ""),
        ([TALK[4:], "resign."], "resign."),
        ([TALK[4:], "Pass"], ""),
        ([TALK[4:], "auto"], ""),
        ([f"{TALK[4:]} weep.", "pass"], ""),
    ],
)
def test_a_final_word_that_may_end_a_sentence(lines, doubtful):
    assert end_of_talk(lines) == doubtful
