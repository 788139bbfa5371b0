"""Reading orders in a player's own words. The result is always lines of the exact notation.

`mentions` finds what a line names: groups, men, cards, numbers and verbs. It draws on `tokens`, `lexicon`, `letters`,
`details` and the `scene`. `phrases` cuts the line at its joints, and `moods` marks what is only talk. `segments` joins
neighbouring phrases into clauses that one of the `intents` can explain, or hands them to `lineups`, `standing` or
`conditions`. An intent turns a `clause` into plans: every exact line that it could mean. `triage` decides what is an
order, a doubt or neither, and `choice` keeps the lines that are legal. A short mail that stays in doubt gets a
`second_reading`.

A plan is sure only if it accounts for every mention in its clause. Nothing here looks at a hidden card.
"""
