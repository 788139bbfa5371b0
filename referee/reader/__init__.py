"""Reading orders in a player's own words. The result is always lines of the exact notation.

    tokens -> mentions -> phrases -> segments -> plans -> choice

`mentions` finds what a line names: groups, men, cards, numbers and verbs. `phrases` cuts it at its joints, and marks
what is only talk. `segments` joins neighbouring phrases into clauses, each of which one of the `intents` can explain.
An intent turns a clause into plans: every exact line that it could mean. `choice` keeps the plans that are legal.

A plan is sure only if it accounts for every mention in its clause. Nothing here looks at a hidden card.
"""
