"""Taking a seat's bid or purchase (43)."""

import re
from collections.abc import Sequence

from referee import limits
from referee.desk.games.stored_game import Seat
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused, Reply
from referee.desk.request import Request
from referee.desk.upfront import dyo_pages
from referee.desk.upfront.host_figures import load_figures
from referee.desk.upfront.stored_match import stored_match
from referee.orders.buying import OPENING, is_design, read_design, write_design
from referee.orders.errors import Unreadable
from referee.orders.terms import read_side
from referee.orders.words import tidy, without_courtesy
from referee.play import Match, looks_like_order
from referee.play.parsing.script import AUTO
from referee.rules.dyo.orders import Bargain, Buy
from referee.rules.dyo.prices import Purchase, Shop, bill
from referee.rules.model.events import Facts
from referee.rules.model.forces import NATIONS
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.terms import SCENARIOS, BadTerms, agree


def _designing(request: Request) -> bool:
    stored = stored_match(request.seat.game) if request.seat else None
    return bool(stored and stored.designing)


@command("buy 1-10", f"({OPENING})", applies=_designing, in_game=True, binding=True, free_text=True, everyday=True)
def hand_in(request: Request, line: str) -> None:
    """Put a purchase among the orders, so that it is played after all that could refuse the mail."""
    request.orders.append(line)


def refuse_early(orders: Sequence[str]) -> None:
    if line := next((line for line in orders if is_design(line) or looks_like_order(line)), ""):
        raise MailRefused("design.too_early", line=line)


def submit(seat: Seat, match: Match, orders: Sequence[str], reply: Reply) -> bool:
    """Play a bid or a purchase. Returns whether one was played."""
    words = [tidy(line) for line in orders]
    lines = [line for line in orders if is_design(_plain(line))]
    for line, word in zip(orders, words, strict=True):
        if word not in (AUTO, "check") and line not in lines and looks_like_order(line):
            raise MailRefused("design.not_yet", show_report=True, line=line)
    if not lines and AUTO not in words:
        return False
    if match.waiting_for != seat.number:
        raise MailRefused("design.not_asked", show_report=True)
    order = (
        _read(match, [*map(_plain, lines), *[AUTO] * (AUTO in words)]) if lines else match.any_bargain(seat.game.luck())
    )
    ignored = [line for line, word in zip(orders, words, strict=True) if line not in lines and word != AUTO]
    if isinstance(order, Buy) and (stray := next((line for line in ignored if _sells(match, line)), "")):
        raise MailRefused("design.stray", show_report=True, line=stray)
    if "check" in words:
        reply.notice("game.checked")
        reply.notice("design.receipt", **_receipt(match, order), ignored=[], played=False)
        return False
    reply.notice("design.receipt", **_receipt(match, order), ignored=ignored, played=True)
    mail = {"id": seat.game.context.message_id, "lines": [line for line in orders if line not in ignored]}
    note: Facts = {"by": "mail", "line": "; ".join(map(_plain, lines))} if lines else {"by": "auto", "line": AUTO}
    match.bargain(order, note | {"mails": [mail]}, luck=None)
    terms = match.table.game.terms
    secret = terms.scenario.market and terms.scenario.market.secret
    if not terms.design and terms.scenario.id != "DYO" and not secret:
        seat.game.row.about = seat.game.context.words("invitations.about", terms=terms)
    return True


def _plain(line: str) -> str:
    """Without "I'd like to" and the like. Only a figure or a choice shows that "I'll buy ..." is no small talk."""
    rest = without_courtesy(line)
    meant = not is_design(line) and is_design(rest) and re.search(r"(?i)\d|^(?:choose|agree)", rest)
    return rest if meant else line


def _sells(match: Match, line: str) -> bool:
    assert match.table.asked
    try:
        return read_design([f"buy {line}"], match.table.asked) != Buy(Purchase())
    except Unreadable:
        return False


def _read(match: Match, lines: list[str]) -> Order:
    assert match.table.asked
    try:
        if len(lines) > limits.MAX_ORDERS:
            raise Unreadable(f"a mail may hold {limits.MAX_ORDERS} orders at most")
        order = read_design(lines, match.table.asked)
    except Unreadable as error:
        raise MailRefused("design.refused", show_report=True, why=error.why, rule="", bill=None, shop=None) from None
    try:
        match.table.check(order)
    except Illegal as error:
        receipt = _receipt(match, order)
        values = {"why": error.why, "rule": error.rule, "bill": receipt["bill"], "shop": receipt["shop"]}
        raise MailRefused("design.refused", show_report=True, **values) from None
    return order


def _receipt(match: Match, order: Order) -> dict[str, object]:
    asked = match.table.asked
    shop = asked.shop if isinstance(asked, Bargain) else None
    total = bill(shop, order.purchase) if shop and isinstance(order, Buy) else None
    return {"lines": write_design(order), "bill": total, "shop": shop}


@command("prices german", r"(?:prices|price list)(?: for)?(?: ([a-z]+))?", proof=False)
def prices(request: Request, nation: str) -> None:
    try:
        nation = read_side(nation)[0]
    except BadTerms:
        raise MailRefused("design.whose_prices", nations=NATIONS) from None
    enemy = next(other for other in ("japanese", "german") if other != nation)  # Marines have the longest list
    terms = agree(SCENARIOS["A"], (nation, enemy), data=load_figures(request.context.config.corrections).data)
    request.reply.notices.append(dyo_pages.price_list(request.context, Shop("43.2", terms, 0)))
