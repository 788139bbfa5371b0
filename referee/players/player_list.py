"""The automatic players, by name."""

from referee.players.auto.deciding import auto
from referee.players.nagel import nagel
from referee.players.player import Player
from referee.players.random_player import choose_at_random

PLAYERS: dict[str, Player] = {"auto": auto, "random": choose_at_random, "nagel": nagel}
