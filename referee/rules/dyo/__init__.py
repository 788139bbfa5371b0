"""Design your own (43): `tables` and `prices` are what is printed, `limits` what may be bought, `forms` how."""
