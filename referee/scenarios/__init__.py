"""A folder for each newsletter scenario, and for each of the rulebook's that has rules of its own.

scenario.toml  its data; every .toml file here is a scenario. The rulebook's are in rules/data/scenarios.
rules.py       its rule objects, with their orders, state and wording; listed in rules/variants/registry.py
grammar.py     how its orders are read and written; listed in orders/grammar/topics.py
auto.py        how the automatic player values them; listed in players/auto/scorer_list.py

A folder's __init__.py imports nothing, since those three modules belong to three layers.
"""
