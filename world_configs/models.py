"""Settings for models and for the gateway in front of them."""

from typing import Annotated, Literal

from pydantic import Field

from world_configs.base import Seconds, SettingsTable

_Dollars = Annotated[float, Field(ge=0, le=1e6)]


class ModelSettings(SettingsTable):
    """What `cheap` or `strong` leaves out is taken from the table with the model's name, and then from the default."""

    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    """The default is the model's own."""
    max_output_tokens: Annotated[int, Field(ge=16, le=1_000_000)] | None = None
    """The limit on a reply, thinking included: 8,192, or 2,048 for a model that is known not to think."""
    thinking: Literal["off", "on", "minimal", "low", "medium", "high"] | bool | None = None
    """How hard the model thinks before it answers. The default is the model's own."""
    context: Annotated[int, Field(ge=256, le=10_000_000)] | None = None
    """Ollama's context window, in tokens. The default is 6,144 more than the limit on a reply."""
    input_price: _Dollars | None = None
    """US dollars for a million input tokens. The default is the list price, where it is known."""
    output_price: _Dollars | None = None
    """US dollars for a million output tokens, thinking included."""
    concurrency: Annotated[int, Field(ge=0, le=2000)] | None = None
    """The most calls in flight at once; 0 for no limit. The default is 2 for Ollama and otherwise 32."""
    requests_per_minute: Annotated[float, Field(ge=0.01)] | None = None
    """Attempts are spaced evenly to stay within this. By default, a quota is found from the server's refusals."""
    timeout: Annotated[Seconds, Field(le=86400)] | None = None
    """How long one attempt may take. The default is 10m for Ollama and otherwise 2m."""


class GatewaySettings(SettingsTable):
    """What happens when calls to a model fail."""

    patience: Seconds | None = None
    """How long a call may go on failing, by the wall clock, before the run pauses: 12h, or 15m in Minecraft."""
    pause_on_unanswered: bool = True
    """Pause the run when a model gives no valid answer to nearly all of its recent calls."""
    first_retry: Seconds = 0.5
    """The wait after a call's first failure. It doubles with each further one."""
    longest_retry: Annotated[Seconds, Field(le=86400)] = 60
    """The longest wait between attempts, unless the server asks for more or the failed attempts may be billed."""
