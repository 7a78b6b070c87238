"""OpenAI, and servers that copy its chat completions API, through OpenAI's SDK with its retries off."""

import re
from collections.abc import Iterator
from typing import Any

import openai

from brain.models.provider import Outage, Reply, Tuning
from brain.models.providers import schemas, wire
from brain.models.providers.adapting import (
    NO_JSON_MODE,
    NO_THINKING_SETTING,
    THINKING_LOW,
    Asking,
    HttpProvider,
)
from brain.models.providers.failures import HttpError, filters_in
from ledgers.calls import Json, Request
from ledgers.errors import SetupError

_OPENAI = "https://api.openai.com/v1"
_EFFORT = {"off": "none", "on": "medium"}
_NEWER_LIMIT = "max_completion_tokens"
_THINKING_MINIMAL = "thinking minimal"


def _is_official() -> bool:
    return str(wire.address_from("OPENAI_BASE_URL", _OPENAI)).rstrip("/") == _OPENAI


class OpenAI(HttpProvider):
    key_variable = "OPENAI_API_KEY"

    @classmethod
    def adds_schema_to_prompt(cls) -> bool:
        """Another server may ignore the schema, or enforce it without showing it to the model."""
        return not _is_official()

    def __init__(self, name: str, tuning: Tuning) -> None:
        super().__init__(name, tuning)
        self._url = wire.address_from("OPENAI_BASE_URL", _OPENAI)
        self._official = _is_official()
        key = wire.key_from("OPENAI_API_KEY")
        if self._official and not key:
            raise SetupError(f"openai/{name} needs a key. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another server.")
        self.secrets = [key, wire.secret_in(self._url), *wire.header_values("OPENAI_CUSTOM_HEADERS")]
        self._headers: dict[str, Any] = {} if key else {"Authorization": openai.omit}
        self._client = openai.OpenAI(
            api_key=key or "unused",
            admin_api_key="",  # or the SDK takes one from the environment
            base_url=self._url,
            timeout=tuning.timeout,
            max_retries=0,
            http_client=wire.client_for(self._url, tuning.timeout),
        )

    @classmethod
    def vendors(cls) -> list[dict[str, str]]:
        return [{"provider_api_url": str(wire.address_from("OPENAI_BASE_URL", _OPENAI))}, {"provider_id": "openai"}]

    @classmethod
    def thinks_unasked(cls, name: str) -> bool:
        """The API does not say, so any model may, except OpenAI's older ones."""
        return not re.match(r"(ft:|chat)?gpt-[34]", name.rpartition("/")[2])

    def send(self, request: Request, asking: Asking) -> Reply:
        body = self._body(request, asking)
        with wire.through_sdk(openai, self._url):
            return _reply_in(self._post(body))

    def changes_for(self, error: HttpError, asking: Asking) -> Iterator[str]:
        if _NEWER_LIMIT in error.words and not (self._official or error.is_too_long):
            yield _NEWER_LIMIT
        yield from super().changes_for(error, asking)

    def thinking_changes(self, asking: Asking) -> list[str]:
        if self.tuning.thinking is None:
            return [NO_THINKING_SETTING] if THINKING_LOW in asking.changes else []
        lowest = {"off": [_THINKING_MINIMAL, THINKING_LOW, NO_THINKING_SETTING], "minimal": [THINKING_LOW]}
        return lowest.get(self.tuning.thinking, [])

    def check(self) -> list[str]:
        """A server's list of models can be incomplete or closed, so only the chat route can rule a model out."""
        try:
            with wire.through_sdk(openai, self._url):
                listing = self._client.models.with_raw_response.list
                listed = listing(timeout=wire.CHECK_SECONDS, extra_headers=self._headers).http_response.json()
                models = listed if isinstance(listed, list) else listed.get("data") or []
                offered = [str(model["id"]) for model in models]
        except Outage as outage:
            raise SetupError(f"openai/{self.name}: {outage}. Start the server, or set OPENAI_BASE_URL.") from outage
        except HttpError as error:
            return self._check_unlisted(error)
        names = {self.name, self.name.rpartition(":")[0], f"{self.name}:latest", f"models/{self.name}"}
        if not names & set(offered):
            unknown = wire.unknown_model(f"openai/{self.name}", self.name, offered)
            if self._probe() in ("no_model", None):
                raise unknown
            return [f"{wire.shown(self._url)} does not list {self.name}. The run pauses if it does not serve it."]
        if any(model.get("owned_by") == "library" for model in models):
            return [f"That server seems to be Ollama, which cuts long prompts on this API. Use ollama/{self.name}."]
        return []

    def takes_images(self) -> bool:
        """The API cannot be asked whether this model does. A server that refuses one pauses the run."""
        return True

    def close(self) -> None:
        self._client.close()

    def _check_unlisted(self, error: HttpError) -> list[str]:
        if error.status in (404, 405, 501):
            return [f"{wire.shown(self._url)} lists no models. If calls fail, end OPENAI_BASE_URL with /v1."]
        trouble = error.trouble(self.key_variable)
        if isinstance(trouble, Outage) or (trouble.kind == "bad_key" and self._probe() in ("bad_key", None)):
            raise trouble from error
        return [f"{wire.shown(self._url)} does not list its models ({error}), so {self.name} could not be checked."]

    def _probe(self) -> str | None:
        """Send a request with no messages, which costs nothing. Returns how it was refused, or None with no reply."""
        try:
            with wire.through_sdk(openai, self._url):
                self._post({"model": self.name, "messages": [], "max_tokens": 1, "timeout": wire.CHECK_SECONDS})
        except HttpError as error:
            return error.trouble(self.key_variable).kind
        except Outage:
            return None
        return "taken"

    def _post(self, body: Json) -> Any:
        """The reply as plain JSON, since other servers add fields of their own."""
        create = self._client.chat.completions.with_raw_response.create
        return create(**body, extra_headers=self._headers).http_response.json()

    def _body(self, request: Request, asking: Asking) -> Json:
        messages, changes = asking.messages, asking.changes
        if request.picture:
            image = {"url": f"data:image/png;base64,{request.picture.png_in_base64()}"}
            messages[-1]["content"] = [
                {"type": "text", "text": asking.prompt},
                {"type": "image_url", "image_url": image},
            ]
        shape: Json | None = None if NO_JSON_MODE in changes else {"type": "json_object"}
        if asking.schema is not None:
            schema, strict = schemas.for_openai(asking.schema)
            shape = {"type": "json_schema", "json_schema": {"name": "answer", "strict": strict, "schema": schema}}
        thinking = "low" if THINKING_LOW in changes else "minimal" if _THINKING_MINIMAL in changes else None
        thinking = None if NO_THINKING_SETTING in changes else thinking or self.tuning.thinking
        body = {
            "model": self.name,
            "messages": messages,
            "response_format": shape,
            "seed": asking.seed,
            # OpenAI's reasoning models refuse the older name, and many other servers ignore the newer one.
            _NEWER_LIMIT if self._official or _NEWER_LIMIT in changes else "max_tokens": asking.limit,
            "temperature": self.tuning.temperature,
            "reasoning_effort": thinking and _EFFORT.get(thinking, thinking),
        }
        return {name: value for name, value in body.items() if value is not None}


def _reply_in(completion: Json) -> Reply:
    if error := completion.get("error"):
        raise HttpError.inside_a_reply(error, after_work=bool(completion.get("choices") or completion.get("usage")))
    choice, counts = completion["choices"][0], completion.get("usage") or {}
    finish = choice.get("finish_reason")
    if choice.get("error") or finish in ("error", "abort", "insufficient_system_resource"):
        raise HttpError.inside_a_reply(choice.get("error") or f"the reply ended with {finish}", after_work=True)
    cache = counts.get("prompt_tokens_details") or {}
    cached = cache.get("cached_tokens") or counts.get("prompt_cache_hit_tokens")
    written = cache.get("cache_write_tokens")
    usage = wire.usage_of(counts.get("prompt_tokens"), counts.get("completion_tokens"), cached, written)
    # Some servers count thinking only in the total.
    if usage and (whole := wire.usage_of(usage.tokens_in, counts.get("total_tokens"))):
        usage = usage._replace(tokens_out=max(usage.tokens_out, whole.tokens_out - usage.tokens_in))
    message = choice.get("message") or {} if finish == "content_filter" else choice["message"]
    text, thinking = _texts_in(message)
    reply = Reply(text, usage, thinking, served=wire.name_of(completion.get("model")))
    if (refusal := wire.text_of(message.get("refusal"))) or finish == "content_filter":
        reasons = ", ".join(filters_in(choice.get("content_filter_results")))
        detail = refusal or (f"content_filter ({reasons})" if reasons else "content_filter")
        return reply._replace(text=refusal or text, fault="blocked", detail=detail)
    return reply._replace(fault="cut_off", detail=finish) if finish in ("length", "model_length") else reply


def _texts_in(message: Json) -> tuple[str, str]:
    """The answer and the thinking. Mistral sends both as a list of parts."""
    content = message.get("content")
    if isinstance(content, list):
        thoughts = [thought for part in content for thought in part.get("thinking", ())]
        return "".join(part.get("text", "") for part in content), "".join(part.get("text", "") for part in thoughts)
    return wire.text_of(content), wire.text_of(message.get("reasoning_content") or message.get("reasoning"))
