"""People who join a game that others began: substitutes, watchers, a commentator, and the site's readers."""
