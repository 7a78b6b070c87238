"""What a server's error means. Servers word the same things differently, so both status and words are read."""

import email.utils
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import httpx2

from brain.models.provider import Outage, Refusal, Trouble

_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credit|funds)|credits? (balance|are depleted|is depleted)|out of credits"
    r"|spend(ing)? (cap|limit)|specified \w+ usage limits|billing[_ ](disabled|hard_limit|to be enabled)|key limit exce"
)
_DAILY = re.compile(r"per[ _-]day|daily")
_FILTERED = re.compile(
    r"content[_ ](filter|policy|management)|invalid_prompt|moderation|flagged|responsibleai|data_inspection_failed"
    r"|content exists risk|inappropriate content|prohibited_content|safety (filter|system|check)"
)
_BAD_GENERATION = re.compile(r"json_validate_failed|output_parse_failed|failed to (generate|validate) json")
_TOO_LONG = re.compile(r"context[_ ](length|size|window|limit)|number of tokens|(prompt|input) is too long")
_NO_MODEL = re.compile(
    r"model_not_found|decommissioned|not a valid model|(invalid|unknown)[_ ]model\b|model (\S+ )?(does )?not exist"
)
_UNSUPPORTED = re.compile(r"unsupported|not support|not implemented|conversion failed|invalid json schema")


class HttpError(Exception):
    """A server's refusal. `after_work` means that it came inside a reply that the model had begun."""

    def __init__(
        self, status: int, words: str, delay: float | None = None, generated: str = "", after_work: bool = False
    ) -> None:
        super().__init__(f"HTTP {status}: {words}")
        self.status, self.words, self.delay = status, words, delay
        self.generated, self.after_work = generated, after_work
        self._said = words.lower()

    @classmethod
    def of(cls, response: httpx2.Response) -> "HttpError":
        delay = delay_in(response.headers)
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            body = response.json()
            error = (body[0] if isinstance(body, list) else body)["error"]
            generated = str(error.get("failed_generation") or "") if isinstance(error, dict) else ""
            return cls(response.status_code, words_of(error), delay, generated)
        return cls(response.status_code, response.text or response.reason_phrase, delay)

    @classmethod
    def inside_a_reply(cls, error: Any, after_work: bool) -> "HttpError":
        """An error in the body of an HTTP 200. Without a status of its own, it counts as the server's failure."""
        code = str(error.get("code")) if isinstance(error, dict) else ""
        status = int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 502
        return cls(status, words_of(error), after_work=after_work)

    @property
    def is_filtered(self) -> bool:
        return self.status in (400, 403, 422, 451, 502) and bool(_FILTERED.search(self._said))

    @property
    def is_bad_generation(self) -> bool:
        return bool(self.generated or _BAD_GENERATION.search(self._said))

    @property
    def is_too_long(self) -> bool:
        """OpenAI answers 429 to a request that is larger than a whole minute's quota, which no wait can mend."""
        if self.status == 429:
            return "request too large" in self._said
        return self.status == 413 or (self.status < 500 and bool(_TOO_LONG.search(self._said)))

    @property
    def is_about_the_request(self) -> bool:
        """Whether a request of another form might be taken."""
        if self.status in (500, 501):
            return bool(_UNSUPPORTED.search(self._said))
        # Anthropic compiles only some dozens of new schemas a minute, and every menu is a new schema.
        return self.status in (400, 422) or self.is_too_long or "grammar compilation" in self._said

    def trouble(self, key_variable: str) -> Trouble:
        status, said, detail = self.status, self._said, str(self)
        billed = self.after_work or status in (408, 499) or (status >= 500 and status not in (501, 503, 529))

        def refusal(kind: str, fix: str) -> Refusal:
            return Refusal(kind, detail, fix, billed=billed)

        if status == 429 and re.search(r"limit: 0(?!\.?\d)", said):
            return refusal("no_quota", "The account has no quota for this model. Turn on billing or name another model")
        # Gemini names a delay of seconds even for a daily quota. Other services name the true one, or none.
        if status == 429 and ("perday" in said or (self.delay is None and _DAILY.search(said))):
            return refusal("no_quota", "The daily quota is used up. Raise it, or wait until it is renewed")
        if status == 402 or _NO_CREDIT.search(said):
            return refusal("no_credit", "Add credit to the account, or raise its spending limit")
        if self.is_too_long:
            return refusal(
                "too_long", "Give the model a larger context (for Ollama, the setting `context` under models)"
            )
        if status == 429:
            return Outage("rate_limit", detail, self.delay, billed=billed)
        if status >= 500 or status in (408, 409, 425, 498, 499):
            return Outage("server_error", detail, self.delay, billed=billed)
        if status in (401, 403) or "api key" in said or "api_key" in said:
            return refusal("bad_key", f"Set {key_variable} to a key that works")
        if status in (404, 410) or _NO_MODEL.search(said):
            return refusal("no_model", "Name another model with --model or --strong-model")
        return refusal("rejected", "Check the model's settings, such as thinking and temperature, and the address")


def words_of(error: Any) -> str:
    """An error object's message, then its code and the reasons that Azure and OpenRouter give beside it."""
    if not isinstance(error, dict):
        return str(error)
    notes = [error.get("code") or error.get("type"), error.get("param")]
    with suppress(TypeError, AttributeError):
        metadata = error.get("metadata") or {}
        notes += [metadata.get("error_type"), *(metadata.get("reasons") or ()), metadata.get("raw")]
        notes += filters_in((error.get("innererror") or {}).get("content_filter_result"))
    noted = ", ".join(str(note) for note in notes if note)
    return str(error.get("message") or error) + (f" ({noted})" if noted else "")


def filters_in(results: Any) -> list[str]:
    """Which of Azure's filters stopped a prompt or a reply."""
    return [
        f"{name}: {result.get('severity', 'detected')}"
        for name, result in (results.items() if isinstance(results, dict) else ())
        if isinstance(result, dict) and result.get("filtered")
    ]


def delay_in(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks us to wait."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(delay := float(headers[name]) * unit):
                return max(0, delay)
    with suppress(KeyError, ValueError, TypeError):
        return max(0, email.utils.parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
