"""What tokens cost."""

import functools
import json
from typing import NamedTuple

from brain.models.budget import dollars
from brain.models.provider import Provider, Usage
from ledgers.errors import SetupError
from world_configs.models import ModelSettings

_FRAMING_TOKENS = 200
_SAMPLE = 10_000  # below any long-context tier, as our prompts are


class Price(NamedTuple):
    """US dollars for a million tokens."""

    input: float = 0.0
    output: float = 0.0
    cached: float = 0.0

    @property
    def paid(self) -> bool:
        return any(self)

    def of(self, usage: Usage) -> float:
        fresh = usage.tokens_in - usage.tokens_cached
        return (fresh * self.input + usage.tokens_cached * self.cached + usage.tokens_out * self.output) / 1e6

    def __str__(self) -> str:
        return f"{dollars(self.input)} in and {dollars(self.output)} out a million tokens"

    def worst_case(self, request_bytes: int, max_output_tokens: int) -> float:
        """No tokeniser makes more than one token of a byte."""
        return self.of(Usage(request_bytes + _FRAMING_TOKENS, max_output_tokens))


def price_of(spec: str, provider: type[Provider], given: ModelSettings, role: str | None) -> Price:
    """The settings' price, else the list price."""
    if provider.in_process:
        return Price()
    listed: Price | None = Price()
    if not provider.free and (given.input_price is None or given.output_price is None):
        listed = list_price(spec, provider)
    if listed is None:
        flags = f", or use --set models.{role}.input_price=USD --set models.{role}.output_price=USD" if role else ""
        raise SetupError(
            f"No price is known for {spec}, so no budget could hold. Under [models.{json.dumps(spec)}] set "
            f"input_price and output_price in US dollars a million tokens (0 if it is free){flags}."
        )
    if given.input_price is not None:
        listed = listed._replace(input=given.input_price, cached=given.input_price)
    return listed if given.output_price is None else listed._replace(output=given.output_price)


def list_price(spec: str, provider: type[Provider]) -> Price | None:
    name = (spec.partition("/")[2] or spec).removeprefix("models/")
    return next(filter(None, (_listed(name, **vendor) for vendor in provider.vendors())), None)


@functools.cache
def _listed(name: str, provider_id: str | None = None, provider_api_url: str | None = None) -> Price | None:
    import genai_prices

    def per_million(**tokens: int) -> float:
        usage = genai_prices.Usage(**tokens)
        if provider_api_url:
            found = genai_prices.calc_price(usage, name, provider_api_url=provider_api_url)
        else:
            found = genai_prices.calc_price(usage, name, provider_id=provider_id)
        return float(found.total_price * 1_000_000 / _SAMPLE)

    try:
        price = Price(
            per_million(input_tokens=_SAMPLE),
            per_million(output_tokens=_SAMPLE),
            per_million(input_tokens=_SAMPLE, cache_read_tokens=_SAMPLE),
        )
    except LookupError:
        return None
    return price
