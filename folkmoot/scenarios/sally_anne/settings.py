from typing import Annotated, Literal

from pydantic import Field

from world_configs.settings import FeatureSettings


class SallyAnneSettings(FeatureSettings):
    table = "sally_anne"
    variant: Literal["all", "plain", "long", "second-order"] = "all"
    """Each is played twice: with a false belief, and as a control with a true one."""
    distractions: Annotated[int, Field(ge=1, le=80)] = 10
    """In the long variant, how many times other things are moved before the question."""
