"""Every form of order, by topic: how it is read, and below that how it is written.

A form is a pattern, and the orders that words of that pattern could mean: one for each way of choosing the cards
and men that were left unnamed. reading.py keeps the legal ones. The patterns are regular expressions rather than
a Lark grammar because a refusal has to name the nearest whole order, not the token at which a parser stopped.

The first form that fits is taken, so a narrow form stands above a wider one, in its module and in TOPICS:
`rally all with B` above `rally all Beck`, `choose pillbox` above a chosen hand, and `enter as A` above `enter as Beck`.
"""
