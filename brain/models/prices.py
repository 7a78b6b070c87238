"""What tokens cost."""

import functools
import json
import re
import time
from datetime import UTC, datetime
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
    written: float = 0.0
    """For input that is written to the service's prompt cache."""

    @property
    def paid(self) -> bool:
        return any(self)

    def of(self, usage: Usage) -> float:
        fresh = usage.tokens_in - usage.tokens_cached - usage.tokens_written
        read = fresh * self.input + usage.tokens_cached * self.cached + usage.tokens_written * self.written
        return (read + usage.tokens_out * self.output) / 1e6

    def __str__(self) -> str:
        return f"{dollars(self.input)} in and {dollars(self.output)} out a million tokens"

    def worst_case(self, request_bytes: int, max_output_tokens: int) -> float:
        """No tokeniser makes more than one token of a byte, and all of them may be written to the cache."""
        dearest = max(self.input, self.written)
        return ((request_bytes + _FRAMING_TOKENS) * dearest + max_output_tokens * self.output) / 1e6


def price_of(spec: str, provider: type[Provider], given: ModelSettings, role: str | None, when: float) -> Price:
    """The settings' price, else the list price at that Unix time."""
    if provider.in_process:
        return Price()
    listed: Price | None = Price()
    if not provider.free:
        is_priced = given.input_price is not None and given.output_price is not None
        listed = list_price(spec, provider, when) or (Price() if is_priced else None)
    if listed is None:
        flags = f", or use --set models.{role}.input_price=USD --set models.{role}.output_price=USD" if role else ""
        raise SetupError(
            f"No price is known for {spec}, so no budget could hold. Under [models.{json.dumps(spec)}] set "
            f"input_price and output_price in US dollars a million tokens (0 if it is free){flags}."
        )
    if given.input_price is not None:
        markup = max(1.0, listed.written / listed.input) if listed.input else 1.0
        listed = listed._replace(input=given.input_price, cached=given.input_price, written=given.input_price * markup)
    return listed if given.output_price is None else listed._replace(output=given.output_price)


def list_price(spec: str, provider: type[Provider], when: float | None = None) -> Price | None:
    minute = datetime.fromtimestamp((time.time() if when is None else when) // 60 * 60, UTC)
    name = (spec.partition("/")[2] or spec).removeprefix("models/")
    names = dict.fromkeys([name, re.sub(r":(nitro|floor|exacto)$", "", name)])  # OpenRouter's ways to pick a host
    listed = (_listed(each, minute, **vendor) for vendor in provider.vendors() for each in names)
    return next(filter(None, listed), None)


@functools.lru_cache(maxsize=64)
def _listed(
    name: str, when: datetime, provider_id: str | None = None, provider_api_url: str | None = None
) -> Price | None:
    import genai_prices

    def per_million(**tokens: int) -> float:
        usage = genai_prices.Usage(**tokens)
        if provider_api_url:
            found = genai_prices.calc_price(
                usage, name, provider_api_url=provider_api_url, genai_request_timestamp=when
            )
        else:
            found = genai_prices.calc_price(usage, name, provider_id=provider_id, genai_request_timestamp=when)
        return float(found.total_price * 1_000_000 / _SAMPLE)

    try:
        price = Price(
            per_million(input_tokens=_SAMPLE),
            per_million(output_tokens=_SAMPLE),
            per_million(input_tokens=_SAMPLE, cache_read_tokens=_SAMPLE),
            per_million(input_tokens=_SAMPLE, cache_write_tokens=_SAMPLE),
        )
    except LookupError:
        return None
    return price
