"""How much one mail, one player or one file may ask of the referee. Each limit is above what people really send.

docs/reference/limits.md is written from the headings and from the comment after each number.
"""

# A mail as it arrives
MAX_BYTES = 40_000_000  # bytes, which holds a provider's 25 MB of photos once they are encoded
MAX_HEADER_BYTES = 200_000  # bytes of headers, of the mail and its parts together
MAX_FIELD = 2_000  # characters read of a subject, a name or a Content- field
MAX_RAW_LINES = 700_000  # lines, photos included
MAX_PARTS = 200  # parts
MAX_DEPTH = 12  # levels of parts within parts
MAX_MARKUP = 2_000_000  # bytes of text and HTML in one version of a mail, pictures aside
MAX_TAGS = 30_000  # HTML tags, opening and closing
MAX_NESTING = 500  # levels of HTML blocks within blocks
MAX_TEXT = 500_000  # characters of plain text, quotes included
MAX_LINES = 10_000  # lines of text, quotes included

# What its sender wrote and asks
MAX_OWN_LINES = 200  # lines, without quotes, empty lines and an envelope's text
MAX_OWN_TEXT = 20_000  # characters in those lines
MAX_OWN_WORDS = 1_200  # words; a figure or a punctuation mark counts as one, since it takes as long to read
MAX_LINE = 10_000  # characters in one line
MAX_OWN_PHRASES = 300  # phrases in reply to a report
MAX_GAME_PHRASES = 32  # of those that name something or hold a verb
MAX_SET_UP_PHRASES = 80  # such phrases in a line-up
MAX_ORDERS = 60  # orders; the longest turn has about twenty
MAX_COMMANDS = 30  # commands
MAX_NEW_GAMES = 3  # commands that start a game
MAX_ACCOUNTS = 3  # requests to explain a turn
MAX_SLIPS = 20  # mails that its rolls and envelopes bring, the sender's own copies included
MAX_COMMAND = 1_000  # characters in a command that holds no free text
MAX_SAYING = 2_000  # characters in a line of talk or a comment
MAX_REPLAY_NOTES = 200  # comments by one person in one game

# The search for orders that were typed into a quote
MAX_SEARCHED_LINES = 400  # lines, from both its ends
MAX_SEARCHED_WORDS = 3_000  # words
MAX_FOOTER_WORDS = 1_500  # words of a footer, or of a quote that is not the referee's own mail

# The answer
MAX_NOTICES = 40_000  # bytes of text that commands bring; if one command alone brings more, its text is cut
MAX_ANSWER = 300_000  # bytes as sent, without attachments; a larger answer loses its HTML part

# A game's log
# A whole game is about 1 MB. A verifier takes 16 MiB, with a campaign's 6.5 MB of battles.
MAX_TALK = 300_000  # bytes of talk by one player
MAX_ADDED = 1_500_000  # bytes added by one player's mails; then only short ones that move or end the game are taken
MAX_SHORT_MAIL = 1_500  # characters in such a short mail
MAX_LOG = 9_000_000  # bytes in all; then the game is void, while it can still be verified

# Tournaments
MAX_ENTRANTS = 100  # entrants, since one roll of the dice seeds them all
MAX_ORGANISED = 3  # tournaments open or in play for one organiser
MAX_TOURNAMENTS = 30  # open or in play in all
MAX_STEP_GAMES = 4  # games opened before other mail has its turn
MAX_STEP_MAILS = 12  # mails written before other mail has its turn

# What the host sends
MAX_REASON = 200  # characters in the reason for a ruling
MAX_MOTION = 300  # characters in a motion, a ladder ruling or a call for an opponent
MAX_ANNOUNCEMENT = 5_000  # characters in an announcement or a welcome
MAX_SHEET_BYTES = 2_000_000  # bytes in a list of members
MAX_SHEET_UNPACKED = 10_000_000  # bytes in an .xlsx file, unpacked
MAX_SHEET_PARTS = 200  # parts in it
MAX_SHEET_TAGS = 200_000  # XML tags; a member with five columns takes about 40
MAX_SHEETS = 20  # sheets
MAX_SHEET_ROWS = 5_000  # rows
MAX_SHEET_COLUMNS = 100  # columns read

# A file of rules cases
MAX_CASE_FILE = 1_000_000  # bytes
MAX_CASE_STEPS = 1_000  # lines in a case
MAX_CASE_LINE = 2_000  # characters in a line


class UnreadableMail(Exception):
    """A mail whose text cannot be read. The message tells its sender why, and what to do."""


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnreadableMail(
            f"Your mail has more than {limit:,} {what}. Send your orders again in a short reply, without attachments."
        )
