"""From the settings to the model that answers a request."""

import difflib
import functools
import json
import re
import time
from dataclasses import dataclass, field

from brain.models.prices import Price, price_of
from brain.models.provider import PLAIN_OUTPUT_TOKENS, THINKING_OUTPUT_TOKENS, Provider, Tuning
from ledgers.errors import SetupError
from ledgers.features import Catalog
from world_configs.mind import villager_of
from world_configs.models import ModelSettings
from world_configs.settings import Settings

RULE_BASED = ("baseline", "random")
_BUILT_IN = {
    "baseline": "brain.models.providers.rules:Baseline",
    "random": "brain.models.providers.rules:Random",
    "anthropic": "brain.models.providers.anthropic:Anthropic",
    "gemini": "brain.models.providers.gemini:Gemini",
    "ollama": "brain.models.providers.ollama:Ollama",
    "openai": "brain.models.providers.openai:OpenAI",
    "mcp": "brain.models.providers.outside:Outside",
}
_SPECS = "Write baseline, random, gemini/ID, anthropic/ID, ollama/NAME or openai/NAME."
_MAKERS = {"gemini": "gemini", "google": "gemini", "claude": "anthropic", "gpt": "openai"}
_PROMPT_ROOM = 6144


@dataclass(frozen=True)
class Route:
    """The cheap model, the strong one, or a seat's own. Making one needs no key and no network."""

    spec: str
    kind: type[Provider]
    given: ModelSettings
    seed: int
    role: str | None = field(compare=False)
    """The table under `models`, besides the spec's, that a message should send the user to."""
    shares_seed: bool = False
    _prices: dict[int, Price] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def name(self) -> str:
        return self.spec.partition("/")[2]

    @functools.cached_property
    def tuning(self) -> Tuning:
        given = self.given
        thinking = ("on" if given.thinking else "off") if isinstance(given.thinking, bool) else given.thinking
        thinks = thinking not in (None, "off") or self.kind.thinks_unasked(self.name)  # many cannot be turned off
        limit = given.max_output_tokens or (THINKING_OUTPUT_TOKENS if thinks else PLAIN_OUTPUT_TOKENS)
        context = given.context or limit + _PROMPT_ROOM
        named = frozenset(given.model_dump(exclude_none=True))
        return Tuning(given.temperature, limit, thinking, context, given.timeout or self.kind.timeout, named)

    @functools.cached_property
    def sampling(self) -> str:
        """What shapes an answer besides model and request. An answer made under other sampling is not reused."""
        shaping = self.given.model_dump(include={"temperature", "max_output_tokens", "thinking"}, exclude_none=True)
        shaping |= {"shared_seed": True} if self.shares_seed else {}
        return json.dumps({"seed": self.seed, **shaping}, separators=(",", ":"), sort_keys=True)

    @property
    def price(self) -> Price:
        """The price now."""
        return self.price_at(time.time())

    def price_at(self, when: float) -> Price:
        """The price at a Unix time, since list prices change by date and hour. It is looked up once a minute."""
        minute = int(when // 60)
        if (price := self._prices.get(minute)) is None:
            price = price_of(self.spec, self.kind, self.given, self.role, minute * 60)
            self._prices.clear()
            self._prices[minute] = price
        return price

    def connect(self, guest: Provider | None = None) -> Provider:
        """`guest` is an outside agent that is already there."""
        return guest if isinstance(guest, self.kind) else self.kind(self.name, self.tuning)


def route_for(settings: Settings, strong: bool) -> Route:
    """A strong model that is the cheap one takes the cheap one's settings, where it has none of its own."""
    spec = (strong and settings.strong_model) or settings.model
    roles = ["cheap"] if not strong else ["cheap", "strong"] if spec == settings.model else ["strong"]
    return _route(settings, spec, roles)


def routes_of(settings: Settings) -> dict[bool | str, Route]:
    """The cheap model under False, the strong one under True, and each seat's own under its villager's id."""
    routes: dict[bool | str, Route] = {strong: route_for(settings, strong) for strong in (False, True)}
    for number, seat in settings.seats.items():
        if spec := seat.model:
            roles = ["cheap"] if spec == settings.model else ["strong"] if spec == settings.strong_model else []
            routes[villager_of(number)] = _route(settings, spec, roles)
    return routes


def _route(settings: Settings, spec: str, roles: list[str]) -> Route:
    merged: dict[str, object] = {}
    for name in (spec, *roles):
        merged |= settings.models.get(name, ModelSettings()).model_dump(exclude_none=True)
    given, role = ModelSettings.model_validate(merged), next(iter(roles), None)
    return Route(spec, provider_for(spec), given, settings.seed, role, settings.shared_sampling_seed)


def provider_for(spec: str) -> type[Provider]:
    prefix, slash, name = spec.partition("/")
    kind = PROVIDERS.find(prefix)
    if kind is None:
        raise SetupError(f"Unknown model {json.dumps(spec)}. {_suggestion(spec)}{_SPECS}")
    if (kind.needs_name and not re.fullmatch(r"[^\s?#]+", name)) or not spec.isprintable():
        raise SetupError(f"{json.dumps(spec)} does not name a model. Write {prefix}/NAME, without spaces.")
    if slash and not kind.needs_name:
        raise SetupError(f'{json.dumps(spec)} is not a model. Write just "{prefix}".')
    return kind


def _checked(prefix: str, kind: object) -> type[Provider]:
    if not (isinstance(kind, type) and issubclass(kind, Provider)):
        raise SetupError(f'The provider "{prefix}" must be a subclass of Provider.')
    return kind


PROVIDERS: Catalog[type[Provider]] = Catalog("a provider", group="folkmoot.providers", accept=_checked, lazy=_BUILT_IN)


def _suggestion(spec: str) -> str:
    prefix, slash, name = spec.partition("/")
    if not slash and (maker := _MAKERS.get(spec.partition("-")[0])):
        return f"Did you mean {json.dumps(f'{maker}/{spec}')}? "
    if prefix.startswith("vertex"):
        return f"For Vertex AI, write {json.dumps(f'gemini/{name}')} and set GOOGLE_GENAI_USE_VERTEXAI=true. "
    known = PROVIDERS.names()
    close = [_MAKERS[prefix]] if prefix in _MAKERS else difflib.get_close_matches(prefix.lower(), known, n=1)
    return f"Did you mean {json.dumps(close[0] + slash + name)}? " if close else ""
