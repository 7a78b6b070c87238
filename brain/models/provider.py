"""What a provider is: one method, `ask`. Everything else about a call is the gateway's business."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from ledgers.calls import Request

PLAIN_OUTPUT_TOKENS, THINKING_OUTPUT_TOKENS = 2048, 8192
"""The default limits on a reply, for a model that does not think and for one that may."""
_NEVER_BILLED = ("unreachable", "rate_limit", "adapted", "bad_key", "no_credit", "no_model", "too_long", "rejected")


@dataclass(frozen=True)
class Tuning:
    """A model's settings, with the defaults filled in."""

    temperature: float | None
    max_output_tokens: int
    thinking: str | None
    """`off`, `on`, `minimal`, `low`, `medium`, `high`, or None for the model's own way."""
    context: int
    timeout: float
    given: frozenset[str] = frozenset()
    """The names of the settings that the user gave. The rest are defaults, which a provider may adapt."""


class Usage(NamedTuple):
    tokens_in: int
    """Those read from a cache and those written to one included."""
    tokens_out: int
    """Thinking included."""
    tokens_cached: int = 0
    tokens_written: int = 0
    """Input tokens written to the service's prompt cache, which can cost more than others."""


class Reply(NamedTuple):
    text: str
    usage: Usage | None = None
    thinking: str | None = None
    fault: Literal["blocked", "cut_off", "invalid_json"] | None = None
    served: str | None = None
    """The model version that the service says it served."""
    detail: str | None = None
    """The server's own words about the fault."""
    adapted: tuple[str, ...] = ()
    """Short, stable labels for each way in which this attempt was adapted to the server, such as "no seed"."""


class Trouble(Exception):
    """The model was not heard from. The message says what the server or the network said.

    `billed` is false where the request was refused before anything was generated, so that it cost nothing. It is true
    where the request may have been billed. Left out, it follows from `kind`.
    """

    def __init__(self, kind: str, detail: str, *, billed: bool | None = None) -> None:
        super().__init__(detail)
        self.kind = kind
        self.billed = kind not in _NEVER_BILLED if billed is None else billed


class Outage(Trouble):
    """It may pass, so the same request is sent again. Of kind `unreachable` only if nothing was sent.

    The kind `adapted` is no outage: the provider has changed how it asks, and the request should be sent again at once.
    Its message says what was changed, and the server's words. It cannot recur without end, because a provider has a
    fixed number of changes, never undoes one, and raises it only for an attempt that was made without the change.
    """

    def __init__(self, kind: str, detail: str, retry_after: float | None = None, *, billed: bool | None = None) -> None:
        super().__init__(kind, detail, billed=billed)
        self.retry_after = retry_after


class Refusal(Trouble):
    """It will not pass until somebody acts, so the run pauses at once."""

    def __init__(self, kind: str, detail: str, fix: str, *, billed: bool | None = None) -> None:
        super().__init__(kind, detail, billed=billed)
        self.fix = fix


class Provider(ABC):
    """Built once for each model and its settings. `ask` is called from many threads at once."""

    in_process: ClassVar[bool] = False
    """It answers at once and for nothing, so it is asked on the engine's own thread."""
    free: ClassVar[bool] = False
    concurrency: ClassVar[int] = 32
    timeout: ClassVar[float] = 120
    chances: ClassVar[float] = 2
    """How many bad answers it takes for a call to be `unanswered`."""
    needs_name: ClassVar[bool] = True
    """Whether its specs read `provider/NAME`."""

    def __init__(self, name: str, tuning: Tuning) -> None:
        self.name = name
        self.tuning = tuning
        self.max_output_tokens = tuning.max_output_tokens
        """The most that the next attempt will ask for. The gateway reserves the budget by it before it calls `ask`.

        It may fall, where a server refuses so much, but it never rises once the provider is built. So no attempt is
        sent with a larger limit than was reserved, and the gateway has nothing to do after a reply is cut off.
        """
        self.secrets: list[str] = []
        """Struck from whatever is recorded or shown."""

    @abstractmethod
    def ask(self, request: Request, seed: int) -> Reply:
        """Make one attempt, without retries. Raises `Outage` or `Refusal`."""

    def added_bytes(self, request: Request) -> int:
        """The most that `ask` adds to the request, such as a copy of the schema. The gateway reserves for this too."""
        return 0

    @classmethod
    def vendors(cls) -> list[dict[str, str]]:
        """Where genai-prices should look for list prices, as `provider_id` or `provider_api_url`."""
        return []

    @classmethod
    def thinks_unasked(cls, name: str) -> bool:
        """Whether the model may think by default, and so needs more room for a reply."""
        return False

    @classmethod
    def adds_schema_to_prompt(cls) -> bool:
        """Whether it always writes the schema after the prompt, besides sending it. An estimate counts both copies."""
        return False

    def check(self) -> list[str]:
        """Spend nothing, and raise `SetupError` or `Trouble` if asking cannot work. Returns things to tell the user."""
        return []

    def takes_images(self) -> bool:
        """Whether `ask` shows the model a request's `picture`. It is called after `check`."""
        return False

    def close(self) -> None:  # noqa: B027
        """Let go of connections."""
