"""What an experiment is to do, as its folder stores it."""

import re
import zlib
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, Field

from analysis.profiles import ScenarioProfile, profile_of
from world_configs.codebook import Code
from world_configs.settings import Settings
from world_configs.stored import read_back, with_changes

FORMAT = 1
"""Covers every file of an experiment's folder but the runs. A new field needs a default."""
REFERENCE_EDITION = 2
_LONGEST_FOLDER = 60
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Condition(BaseModel, frozen=True):
    name: str
    control: str | None = None
    """The condition that it is compared with."""
    settings: dict[str, Any]
    """All of them. The seed and the budget are set for each run."""
    by_seed: dict[int, dict[str, Any]] = {}
    """Changes for one seed alone, such as who sits where."""
    game: str | None = None
    """In an arena, the preset or file that is played."""
    players: list[str] = []
    """In an arena, the entrant that plays. In a game with sides, one for each side."""

    @property
    def profile(self) -> ScenarioProfile:
        return profile_of(self.settings["scenario"])

    @property
    def folder_name(self) -> str:
        name = re.sub(r"[^\w.-]+", "-", self.name).strip(".-") or "_"
        if len(name) > _LONGEST_FOLDER:
            name = f"{name[:_LONGEST_FOLDER]}-{zlib.crc32(name.encode()):08x}"
        return f"_{name}" if _WINDOWS_DEVICES.fullmatch(name) else name

    def settings_for(self, seed: int) -> Settings:
        settings = read_back(self.settings | {"seed": seed, "budget": None})
        return with_changes(settings, self.by_seed[seed]) if seed in self.by_seed else settings


class ExperimentPlan(BaseModel, frozen=True):
    format: int = FORMAT
    name: str
    question: str | None = None
    """What the experiment is to find out, in its author's words."""
    seeds: Annotated[list[int], Field(min_length=1)]
    conditions: Annotated[list[Condition], Field(min_length=1)]
    measures: list[str] = []
    measure_plugins: dict[str, str] = {}
    """For each figure in the measures that a plugin takes, the plugin's name."""
    codes: dict[str, Code] = {}
    """They are applied to each run once it has finished."""
    coder: str | None = None
    """The model that judges their meanings. Null is that of the first condition."""
    branch_at: float | None = None
    """Up to this time, all the runs of a seed share the past of `trunk`."""
    trunk: str | None = None
    budget: float | None = None
    reference: str | None = None
    """The published study whose figures the report shows beside ours."""
    reference_edition: int = 1
    """Edition 1 gave the study's 0 for news of killings as its `news_second_hand`, and its datasets still hold that."""
    entrants: list[str] = []
    """Only an arena has any."""
    amendments: list[str] = []
    """What was added once runs had finished, and so perhaps with their results in view."""

    @property
    def coding_model(self) -> str:
        return self.coder or str(self.conditions[0].settings["model"])

    @property
    def kind(self) -> str:
        return "arena" if self.entrants else "experiment"


def sharing_a_folder(names: Iterable[str]) -> tuple[str, str] | None:
    """Two names that would, on a system that ignores case."""
    taken: dict[str, str] = {}
    for name in names:
        folder = Condition(name=name, settings={}).folder_name.casefold()
        if folder in taken:
            return taken[folder], name
        taken[folder] = name
    return None


def dotted(table: dict[str, Any], above: str = "") -> dict[str, Any]:
    """Nested settings as one flat table."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        flat |= dotted(value, f"{above}{key}.") if isinstance(value, dict) else {f"{above}{key}": value}
    return flat
