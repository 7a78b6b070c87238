"""The figures of published studies, to set beside a run's."""

import functools
from importlib import resources
from typing import Literal

from analysis.importers.source import ImportSource
from ledgers.events.base import Plain


class ReferenceStudy(Plain):
    format: Literal[1]
    source: ImportSource
    model: str
    strong_model: str
    published: dict[str, int | float]
    """As its author reports them, under the keys of `stats`."""
    recounted: dict[str, int | float]
    """What `stats` gives for its whole logs."""
    recounted_6h: dict[str, int | float]
    """The same until 6h. The village froze soon after, so rates per living hour are taken from these."""
    why: dict[str, str]
    """Why a published figure differs from the recounted one."""
    unlike: dict[str, str]
    """How a figure of the study is not quite the same thing as that figure in a run of ours."""
    beyond: tuple[str, ...]
    """Published findings that its two logs cannot give."""

    @property
    def credit(self) -> str:
        return self.source.credit

    @property
    def first_six_hours(self) -> dict[str, int | float]:
        """As recounted, or as published where the logs cannot give a figure."""
        return self.published | self.recounted_6h


@functools.cache
def will_1() -> ReferenceStudy:
    return ReferenceStudy.model_validate_json(resources.files("analysis").joinpath("data/will-1.json").read_bytes())
