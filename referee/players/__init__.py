"""The automatic players. Each gets a seat's view and its legal orders, never the game."""

from referee.players.auto import auto
from referee.players.nagel import nagel
from referee.players.player import Player
from referee.players.random_player import haphazard

PLAYERS: dict[str, Player] = {"auto": auto, "random": haphazard, "nagel": nagel}
