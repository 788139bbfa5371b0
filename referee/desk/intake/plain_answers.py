"""Telling a plain yes or no, in a person's own words, from a question, a condition or chatter."""

import re
from collections.abc import Sequence
from typing import Literal

Answer = Literal["", "yes", "no", "unsure"]

_IT = r"(?: (?:it|that|this|(?:the|your|a) (?:challenge|invitation|invite|game|offer|draw)))?"
_YES = (
    r"y|yes|yeah|yea|yep|yup|aye|ja|oui|sure(?: thing)?|ok|okay|alright|all right|fine(?: by me| with me)?|absolutely"
    r"|definitely|certainly|of course|gladly|with pleasure|deal|agreed|why not|go for it|go ahead"
    r"|(?:challenge )?accepted"
    rf"|i?(?: will| ll)?(?: gladly| happily)? ?(?:accept|agree){_IT}|(?:you re|you are|it s|game|bring it) on"
    r"|let ?s (?:go|play|do (?:it|this)|roll|start|begin|get (?:started|going)|have a go|give it a (?:go|try|shot))"
    r"|(?:i m|i am|count me) in|(?:i m|i am) (?:game|ready|up for (?:it|that))|ready when you are"
    r"|(?:that |it )?(?:sounds (?:good|great|fun|fine|like fun|like a plan)(?: to me)?|works for me|suits me)"
    r"|(?:i d |i would |would )?(?:love|(?:be )?(?:happy|glad|delighted)) to(?: play)?"
)
_NO = (
    r"no|nope|nah|nein|not (?:now|today|this time|at the moment|right now|interested|for me)|no way|no chance"
    rf"|(?:i )?(?:must |have to |will |ll )*(?:decline|refuse){_IT}"
    r"|i (?:ll |will |must |have to )+pass(?: on (?:this|that)(?: one)?)?"
    r"|count me out|(?:i d |i would )?rather not|i (?:can t|cannot)(?: play)?"
    r"|(?:maybe |perhaps )?(?:some |an)?other time"
    r"|maybe (?:later|next time)|(?:i m |i am )?(?:too busy|not interested)|(?:let s |we |i ll )?(?:play|fight) on"
)
_POLITE = (
    r"thanks?(?: you)?(?: anyway| though| all the same| very much| for (?:asking|the \w+))?|please|sorry|i m sorry"
    r"|i m afraid|cheers|hi|hello|hey|well|oh|then|great|good|good (?:game|luck)|gg|well played|mate|ref|referee"
    r"|and|but"
    r"|right now|at the moment|just now|this (?:time|week|month)|for now"
)
_PHRASE = re.compile(rf"(?:(?P<yes>{_YES})|(?P<no>{_NO})|{_POLITE})(?: |$)")
_HEDGE = re.compile(
    r"(?i)\b(?:but|if|unless|provided|instead|however|only|maybe|perhaps|later|first|rather|not yet|wait a|hold on)\b"
)
_GREETING = re.compile(r"(?i)(?:hi|hello|hey|dear|good (?:morning|evening))\b(?: \w+){0,2}")
_NOT_MINE = re.compile(
    r"(?i)\b(?:(?:was|is) ?n[o']?t (?:from )?(?:me|mine)|^not me"
    r"|i (?:did ?n[o']?t|never) (?:send|sent|ask|writ|wrote))"
)
_MOST_WORDS = 12  # in a clause that is an answer


def answer_in(lines: Sequence[str], *, strict: bool = False) -> Answer:
    """What these lines say to a question. A no, or with `strict` a yes, is sure only if they say nothing else."""
    clauses = [each for line in lines for each in re.findall(r"[^,.;:!?()]+\??", line.replace(" - ", ","))]
    kinds = [_kinds(clause) for clause in clauses]
    said = {kind for each in kinds for kind in each or ()}
    others = [clause for clause, each in zip(clauses, kinds, strict=True) if each is None]
    if not said:
        return ""
    if len(said) > 1 or any(map(_HEDGE.search, others)) or (others and (strict or "no" in said)):
        return "unsure"
    return "yes" if "yes" in said else "no"


def disowns(lines: Sequence[str]) -> bool:
    """Whether the reply to a confirmation says that the request is not his, or not wanted."""
    return any(map(_NOT_MINE.search, lines)) or (bool(lines) and "no" in (_kinds(re.split("[,.!]", lines[0])[0]) or ()))


def _kinds(clause: str) -> set[str] | None:
    """The answers that a clause is made of, apart from polite words. None if it says anything else."""
    words = re.findall(r"\w+", clause.lower())
    if _GREETING.fullmatch(" ".join(words)) or not words:
        return set()
    if len(words) > _MOST_WORDS or (clause.endswith("?") and words[-2:] != ["why", "not"]):
        return None
    return _made_of(words)


def _made_of(words: list[str]) -> set[str] | None:
    for end in range(len(words), 0, -1):
        if (found := _PHRASE.fullmatch(" ".join(words[:end]))) and (rest := _made_of(words[end:])) is not None:
            return rest | {kind for kind in ("yes", "no") if found[kind]}
    return None if words else set()
