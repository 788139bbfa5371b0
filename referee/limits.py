"""How much one mail, one player or one file may ask of the referee. Each limit is above what people really send.

docs/mail.md lists them.
"""

# A mail as it arrives
MAX_BYTES = 40_000_000  # a provider's 25 MB of photos, once encoded
MAX_HEADER_BYTES = 200_000  # of the mail and its parts together
MAX_FIELD = 2_000  # characters decoded of a subject, a name or a Content- field
MAX_RAW_LINES = 700_000  # photos included
MAX_DEPTH = 12  # parts within parts
MAX_PARTS = 200
MAX_TEXT = 500_000  # characters of plain text, quotes included
MAX_MARKUP = 2_000_000  # bytes of text and HTML in one version of a mail, pictures aside
MAX_TAGS = 30_000  # opening and closing
MAX_NESTING = 500  # HTML blocks within blocks
MAX_LINES = 10_000  # quotes included
MAX_LINE = 10_000  # characters in a line of the sender's own

# What its sender wrote and asks
MAX_OWN_LINES, MAX_OWN_TEXT = 200, 20_000  # without quotes, empty lines and an envelope's text
MAX_OWN_WORDS = 1_200  # a figure or a punctuation mark counts as one, since it takes as long to read
MAX_OWN_PHRASES = 500  # in reply to a report, on any subject
MAX_GAME_PHRASES, MAX_SET_UP_PHRASES = 50, 80  # of those, that name something or hold a verb
MAX_ORDERS = 60  # the longest turn has about twenty
MAX_SEARCHED_LINES, MAX_SEARCHED_WORDS = 400, 3_000  # of a quote, from both its ends, for orders typed into it
MAX_FOOTER_WORDS = 1_500  # the same, of a footer or of a quote that is not our own mail
MAX_COMMAND = 1_000  # characters in a command that holds no free text
MAX_COMMANDS = 30
MAX_NEW_GAMES = 3
MAX_ACCOUNTS = 3  # of turns
MAX_SAYING = 2_000  # characters in a line of talk
MAX_REPLAY_NOTES = 200  # by one person in one game, each as long as a line of talk

# The answer, in bytes
MAX_NOTICES = 40_000  # of the text that commands bring
MAX_ANSWER = 300_000  # as sent, without attachments

# A game's log, in bytes. A whole game is about 1 MB. A verifier takes 16 MiB, with a campaign's 6.5 MB of battles.
MAX_TALK = 300_000  # by one player
MAX_ADDED = 1_500_000  # by one player's mails; then only short ones that move the game are taken
MAX_SHORT_MAIL = 1_500  # characters
MAX_LOG = 9_000_000  # then the game is void

# Tournaments
MAX_ENTRANTS = 100  # one roll of the dice seeds them all
MAX_ORGANISED, MAX_TOURNAMENTS = 3, 30  # open or in play: by one member, and by all
MAX_STEP_GAMES, MAX_STEP_MAILS = 4, 12  # opened and written before other mail has its turn

# What the host sends
MAX_REASON = 200  # characters, for a ruling
MAX_MOTION = 300  # and for a motion, a ladder ruling or a call for an opponent
MAX_ANNOUNCEMENT = 5_000
MAX_SHEET_BYTES = 2_000_000  # of a list of members
MAX_SHEET_UNPACKED = 10_000_000  # bytes of an .xlsx file's parts together
MAX_SHEET_PARTS, MAX_SHEET_TAGS = 200, 200_000  # a member with five columns takes about 40 tags
MAX_SHEETS, MAX_SHEET_ROWS, MAX_SHEET_COLUMNS = 20, 5_000, 100

# A file of rules cases
MAX_CASE_FILE = 1_000_000  # bytes
MAX_CASE_STEPS = 1_000
MAX_CASE_LINE = 2_000  # characters


class UnreadableMail(Exception):
    """A mail whose text cannot be read. The message tells its sender why, and what to do."""


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnreadableMail(
            f"Your mail has more than {limit:,} {what}. Send your orders again in a short reply, without attachments."
        )
