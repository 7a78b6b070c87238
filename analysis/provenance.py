"""A run's stretches, in words."""

import itertools
from collections.abc import Sequence

from analysis.report.wording import clock
from ledgers import behaviour
from ledgers.runfile.stretches import Stretch, changes_between


def makers(stretches: Sequence[Stretch]) -> list[str]:
    """What made the run, and from when. Resumes that changed nothing are left out."""
    firsts = [(words, next(group).t) for words, group in itertools.groupby(stretches, maker_of)]
    return [f"{words}, from {clock(t)}" if len(firsts) > 1 else words for words, t in firsts]


def maker_of(stretch: Stretch) -> str:
    return f"{stretch.made_by}, behaviour {stretch.behaviour}"


def changes(stretches: Sequence[Stretch]) -> list[str]:
    """A sentence for each change of behaviour or wording within the run, or of behaviour since it."""
    told = [f"At {clock(t)}, {what}." for t, what in changes_between(stretches)]
    if stretches and (last := stretches[-1].behaviour) != behaviour.BEHAVIOUR:
        told.append(f"The run is of behaviour {last}, and this Folkmoot has behaviour {behaviour.BEHAVIOUR}.")
    return told
