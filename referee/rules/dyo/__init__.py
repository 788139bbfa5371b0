"""Design your own (43): `tables` and `prices` are what is printed, `limits` what may be bought, `forms` how.

`ano`, `random_scenario` and `sealed_bids` are the newsletter's ways of choosing a game. `steps` is what all share.
"""
