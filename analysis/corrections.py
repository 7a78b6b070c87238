"""Figures and tables whose rule has been corrected. `verify` notes them in a dataset that was exported before."""

from typing import NamedTuple


class Correction(NamedTuple):
    why: str
    """A sentence that says what is now counted otherwise."""
    figures: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()


CORRECTIONS: list[Correction] = []
"""The oldest first. Only ever add to the end: a dataset records how many there were when it was exported."""
