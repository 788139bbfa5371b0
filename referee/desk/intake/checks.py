"""The checks that every mail passes, in order, before anything that it asks is done.

A check returns True to pass the mail on, returns False when it has dealt with the mail, or raises MailRefused.
What a check changes stands even if the mail is refused afterwards.
"""

from collections.abc import Callable

from referee.desk.hooks import check_unique
from referee.desk.host.checks import hold_officers_command
from referee.desk.intake import content_checks, look_ups, sender_checks, sizes
from referee.desk.request import Request

CHECKS: tuple[Callable[[Request], bool], ...] = (
    # Is the sender to be believed?
    sender_checks.drop_automatic_mail,
    sender_checks.drop_unwelcome_sender,
    sender_checks.refuse_wrong_sender,
    sender_checks.hold_other_spelling,
    sender_checks.refuse_forged_sender,
    sender_checks.refuse_old_token,
    sender_checks.refuse_lost_game,
    sender_checks.hold_unproved_mail,
    # These apply to proved mail only.
    sender_checks.drop_second_copy,
    sender_checks.warn_of_exposed_token,
    sender_checks.enrol_sender,
    sender_checks.release_held_request,
    sender_checks.drop_mail_loop,
    sender_checks.refuse_too_fast,
    sender_checks.accept_sender,
    sender_checks.refuse_former_player,
    # Can the text be acted on?
    content_checks.update_game,
    sizes.end_full_game,
    content_checks.refuse_unreadable,
    sizes.refuse_too_many_commands,
    hold_officers_command,
    look_ups.answer_look_ups,
    content_checks.refuse_reply_to_old_report,
    content_checks.refuse_order_in_quote,
    content_checks.refuse_end_of_sentence,
    content_checks.refuse_near_miss,
    content_checks.list_what_is_left_out,
)
check_unique("checks", (check.__name__ for check in CHECKS))
