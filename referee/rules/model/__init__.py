"""The data of a game: state, cards, men, terrain, terms, events and questions. No procedures."""
