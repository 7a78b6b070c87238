"""All the settings of a run."""

import functools
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, computed_field, create_model, model_validator

from ledgers.features import Catalog
from ledgers.plugins import NAME
from world_configs.base import Seconds, SettingsTable
from world_configs.durations import parse_duration
from world_configs.mind import MindSettings, Seat
from world_configs.minecraft import MinecraftSettings
from world_configs.models import GatewaySettings, ModelSettings
from world_configs.people import Person
from world_configs.probes import ProbeSettings
from world_configs.studies import MOST_ENTRIES, Intervention, Interview, with_times_in_seconds
from world_configs.upgrades import settings_format
from world_configs.village import (
    AgreementSettings,
    FamilySettings,
    GoodsSettings,
    GrudgeSettings,
    MemorySettings,
    MenuSettings,
    NatureSettings,
    SenseSettings,
    TalkSettings,
)


class Settings(SettingsTable):
    """The settings of the core. `settings_model` adds each scenario's table, and is what reads a user's."""

    scenario: str = "village"
    """`village`, or the name of a game, such as `werewolf`."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 1
    """Decides the land, the people and everything else that is left to chance."""
    villagers: Annotated[int, Field(ge=1, le=2000)] = 32
    """The number of villagers at the start, who are called founders."""
    duration: Seconds = 21600
    """How long the run lasts, in simulated time."""
    think_time: Annotated[Seconds, Field(ge=0.5, le=600)] = 4
    """The simulated time that a villager takes to think: from when its model is asked until the answer takes effect."""
    language: Annotated[str, Field(min_length=2, max_length=40)] = "en"
    """What villagers speak: a code such as `ja`, or a language's name."""
    starvation_kills: bool = False
    """Whether villagers can starve to death. If not, starving stops at 1 health."""

    model: str = "baseline"
    """`baseline`, `random`, `gemini/ID`, `anthropic/ID`, `ollama/NAME` or `openai/NAME`."""
    strong_model: str | None = None
    """The model for four turning points: a chance to attack, being hit, seeing a death, and a chance to emigrate. The
    default is `model`."""
    shared_sampling_seed: bool = False
    """Whether all calls to a model use the same sampling seed. By default each call has its own."""
    budget: Annotated[float, Field(ge=0)] | None = None
    """A hard cap on spending, in US dollars."""
    models: dict[str, ModelSettings] = {}
    """`NAME` is `cheap` for `model`, `strong` for `strong_model`, or a model's name such as `"ollama/llama3.2"`."""
    gateway: GatewaySettings = GatewaySettings()

    world: Literal["embedded", "minecraft"] = "embedded"
    """`embedded` is the fast built-in world. `minecraft` is the real game, in real time."""
    server: str | None = None
    """`HOST:PORT` of your own Minecraft server. Without it the bundled one is started."""
    minecraft: MinecraftSettings = MinecraftSettings()
    minds: Literal["inline", "process"] | None = None
    """Whether all villagers run in one process (`inline`) or each in its own. The default is `inline` for `baseline` or
    `random` in the embedded world, and otherwise `process`."""

    talk: TalkSettings = TalkSettings()
    senses: SenseSettings = SenseSettings()
    goods: GoodsSettings = GoodsSettings()
    agreements: AgreementSettings = AgreementSettings()
    menu: MenuSettings = MenuSettings()
    memory: MemorySettings = MemorySettings()
    grudges: GrudgeSettings = GrudgeSettings()
    family: FamilySettings = FamilySettings()
    nature: NatureSettings = NatureSettings()
    people: list[Person] = []
    """Describes villagers of your own. They take the first places among the founders, in order."""

    mind: MindSettings = MindSettings()
    seats: dict[str, Seat] = {}
    """One villager's own model and way of thinking."""
    probes: ProbeSettings = ProbeSettings()

    interventions: Annotated[list[Intervention], Field(max_length=MOST_ENTRIES)] = []
    """What is done to the village. See [Studies](../studies.md#interventions)."""
    interviews: Annotated[list[Interview], Field(max_length=MOST_ENTRIES)] = []
    """What villagers are asked. See [Studies](../studies.md#interviews)."""
    prompts: dict[str, dict[str, str | dict[str, str]]] = {}
    """Your own wording for any part of a prompt. `folkmoot prompts` lists the parts."""
    plugins: Annotated[list[Annotated[str, Field(pattern=f"^{NAME}$")]], Field(max_length=50)] = []
    """The plugins whose actions and axes the village has. Each is installed, or is a file given with `--plugin`."""
    options: dict[str, Any] = {}
    """Settings for a scenario from another package."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def settings_format(self) -> int:
        """It is stored with the settings, so that a later Folkmoot can upgrade them."""
        return settings_format()

    @model_validator(mode="before")
    @classmethod
    def _without_format(cls, values: Any) -> Any:
        if isinstance(values, dict) and values.get("settings_format") == settings_format():
            return {key: value for key, value in values.items() if key != "settings_format"}
        return values

    @model_validator(mode="before")
    @classmethod
    def _with_times_in_seconds(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        with suppress(ValueError):  # the duration's own field reports that
            duration = parse_duration(values.get("duration", cls.model_fields["duration"].default))
            timed = [key for key in ("interventions", "interviews") if key in values]
            return values | {key: with_times_in_seconds(values[key], duration) for key in timed}
        return values

    @property
    def strangers(self) -> list[Person]:
        """Those whom interventions bring, as far as the settings describe them."""
        return [each.person or Person() for each in self.interventions if each.do == "arrive"]

    @property
    def first_affinities(self) -> set[int]:
        """Each affinity with which anyone begins."""
        return {0, *(level for person in (*self.people, *self.strangers) for level in person.affinity.values())}

    @property
    def fixed_names(self) -> set[str]:
        """The names of founders and strangers, which are drawn for nobody else."""
        return {person.name for person in (*self.people, *self.strangers) if person.name}

    @property
    def specs(self) -> list[str]:
        """Every model that these settings name."""
        named = (self.model, self.strong_model, *(seat.model for seat in self.seats.values()))
        return list(dict.fromkeys(filter(None, named)))

    def seat_of(self, who: str) -> Seat | None:
        """An id such as `v003` is a `v` and the villager's number."""
        return self.seats.get(who[1:].lstrip("0"))

    def mind_of(self, who: str) -> MindSettings:
        seat = self.seat_of(who)
        own = seat.model_dump(exclude_none=True, exclude={"model"}) if seat else None
        return self.mind.model_copy(update=own) if own else self.mind


FEATURE_SETTINGS: Catalog[type["FeatureSettings"]] = Catalog("a table of settings", "settings")


class FeatureSettings(SettingsTable):
    """A scenario's own table of settings, which stands under the name `table`."""

    table: ClassVar[str]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        FEATURE_SETTINGS.add(cls.table, cls)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        table: Self = getattr(settings, cls.table)
        return table


@functools.cache
def settings_model() -> type[Settings]:
    tables: dict[str, Any] = {name: (kind, kind()) for name, kind in FEATURE_SETTINGS.items()}
    return create_model("Settings", __base__=Settings, **tables)
