"""The automatic player: it scores each legal order, and plays the set that gains the most.

There is no search. A score is a gain over doing nothing, on a scale where a rifleman is worth about 4. The scoring
functions are in scorers/ and in the scenarios' own auto.py, and scorer_list.py lists them. Only cached arithmetic is
kept between decisions, so games may share the player across threads.
"""
