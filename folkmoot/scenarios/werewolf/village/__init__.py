"""Werewolf within a village's life: the intervention that calls a game, and what comes of it."""
