"""Figures and tables whose rule has been corrected. `verify` notes them in a dataset that was exported before."""

from typing import NamedTuple


class Correction(NamedTuple):
    why: str
    """A sentence that says what is now counted otherwise."""
    figures: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()


CORRECTIONS = [
    Correction(
        "In werewolf, a role claimed in words alone can be a false coming-out, a vote for oneself can be a missed "
        "deduction, and the tables have columns for the game's number and for beliefs.",
        figures=("werewolf_marks", "werewolf_occasions"),
        tables=("werewolf_model_marks", "werewolf_players", "werewolf_turns"),
    ),
    Correction(
        "Neither a killer's own attack on its victim, nor the use of a dead villager's house, chest, farm or furnace, "
        "counts as an action aimed at the dead.",
        tables=("miscoordination",),
    ),
]
"""The oldest first. Only ever add to the end: a dataset records how many there were when it was exported."""
