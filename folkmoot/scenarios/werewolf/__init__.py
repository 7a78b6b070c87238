"""Werewolf, played by villagers in a circle or imported from AIWolf logs, and the reading of a game."""
