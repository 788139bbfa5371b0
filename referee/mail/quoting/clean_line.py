"""One line as its writer meant it, without what his client added."""

import re

# "-2" is a number, and "+ fire 1" the end of a wrapped order: neither begins with a bullet.
_BULLET = re.compile(
    r"[•◦▪▫■●○‣⁃·∙\uf0a7\uf0b7] ?|\* |- (?!\d)|[-*](?=[^\W\d]|#)(?!.*\*$)|[+o] (?=\w ?:)"
    r"|\(?\d{1,2}[.)](?: |(?=[^\W\d]|#))"
)
_BOLD = re.compile(r"\*([^*\s][^*]*+)\*")
_ADDED = re.compile(r" ?<mailto:[^<>\s]*+>|\[(?:cid|image):[^\[\]]*+\]|(?<!_)_{8,}+$")
_RULE = re.compile(r"[-_=*~ ]{3,}+")
_FOOTER = re.compile(
    r"--$|\W{0,9}(?:confidentiality (?:notice|note|statement)|(?:legal )?disclaimer ?(?::|$)|legal notice"
    r"|(?:(?:important|notice|confidential): )?"
    r"(?:this|the information (?:contained )?in this) (?:e-?mail|message|communication|transmission)\b"
    r".{0,120}(?:confidential|privileged|intended (?:only|solely))"
    r"|diese (?:e-?mail|nachricht)\b.{0,80}vertraulich|ce (?:message|courriel)\b.{0,120}confidentiel"
    r"|este (?:mensaje|correo)\b.{0,120}confidencial)",
    re.IGNORECASE,
)
_TAGLINE = re.compile(
    r"sent (?:from (?:my|yahoo|mail for|outlook|proton|gmail)|with|via) |get outlook for "
    r"|von meinem .{1,40} gesendet|envoyé (?:de|depuis) mon |enviado desde mi |inviato da "
    r"|sendt fra min |skickat från min |verstuurd vanaf mijn ",
    re.IGNORECASE,
)


def tidy(line: str) -> str:
    """Without bullet, list number, bold marks or link targets; empty for a row of dashes."""
    may_have_additions = "<" in line or "[" in line or "_" in line  # searching is slow, and a mail has many lines
    line = " ".join((_ADDED.sub("", line) if may_have_additions else line).split())
    if _RULE.fullmatch(line):
        return ""
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    bold = _BOLD.fullmatch(line)
    return bold[1].strip() if bold else line


def begins_footer(line: str) -> bool:
    """Whether a signature or a legal footer starts here."""
    return bool(_FOOTER.match(line))


def is_tagline(line: str) -> bool:
    """A phone's one-line signature. People write below it as well as above."""
    return bool(_TAGLINE.match(line))
