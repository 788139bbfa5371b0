"""Tournaments, with no I/O, clock or randomness. Players are numbers, in order of entry. See docs/tournaments.md.

formats     what a format says; `format_file` reads one from TOML, and `format_words` from a mail
state       what is stored
flow        starting, the games that a pairing needs, and going from round to round
pairing     who meets whom in a round robin or Swiss; `brackets` does so in a knock-out
sides       who takes which side
scoring     points for a game; `standings` has the tie-breaks and places
lots        dice from a committed chain of hashes
tables      standings, cross tables and brackets as plain data
"""
