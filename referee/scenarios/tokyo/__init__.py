"""Oh No! There Goes Tokyo!"""
