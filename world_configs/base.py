"""What every table of settings shares."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from world_configs.durations import parse_duration

Seconds = Annotated[float, BeforeValidator(parse_duration), Field(gt=0)]
Metres = Annotated[float, Field(gt=0, le=64)]


class SettingsTable(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)
