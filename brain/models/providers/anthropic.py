"""Claude, through Anthropic's SDK with its retries off."""

import json
import re
from contextlib import suppress

import anthropic

from brain.models.provider import Outage, Reply, Tuning, Usage
from brain.models.providers import schemas, wire
from brain.models.providers.adapting import NO_SEED, NO_THINKING_SETTING, THINKING_LOW, Asking, HttpProvider
from brain.models.providers.failures import HttpError
from brain.models.verdict import LONGEST_REPLY, parse
from ledgers.calls import Json, Request
from ledgers.errors import SetupError

_ANTHROPIC = "https://api.anthropic.com"
_THINKING_BUDGET = "thinking by budget"
_THINKING_TOKENS = {"on": 4096, "minimal": 1024, "low": 1024, "medium": 2048, "high": 4096}
_HIDDEN_PROMPT_TOKENS = 500
"""Room for the instructions that the service adds, and bills, when it is given a schema."""


class Anthropic(HttpProvider):
    def __init__(self, name: str, tuning: Tuning) -> None:
        super().__init__(name, tuning)
        key, token = wire.key_from("ANTHROPIC_API_KEY"), wire.key_from("ANTHROPIC_AUTH_TOKEN")
        if not (key or token):
            raise SetupError(f"anthropic/{name} needs a key. Make one in the Claude Console and set ANTHROPIC_API_KEY.")
        self.key_variable = "ANTHROPIC_API_KEY" if key else "ANTHROPIC_AUTH_TOKEN"
        self._url = wire.address_from("ANTHROPIC_BASE_URL", _ANTHROPIC)
        self.secrets = [key, token, wire.secret_in(self._url), *wire.header_values("ANTHROPIC_CUSTOM_HEADERS")]
        self.changes |= {NO_SEED}  # the API has none
        self._client = anthropic.Anthropic(
            api_key=key or None,
            auth_token=None if key else token,
            base_url=self._url,
            timeout=tuning.timeout,
            max_retries=0,
            http_client=wire.client_for(self._url, tuning.timeout),
        )

    @classmethod
    def vendors(cls) -> list[dict[str, str]]:
        return [{"provider_id": "anthropic"}]

    @classmethod
    def thinks_unasked(cls, name: str) -> bool:
        """Up to Claude 4, a model thinks only when it is asked to."""
        return not re.match(r"claude-([a-z]+-)?[34]\b", name)

    def added_bytes(self, request: Request) -> int:
        return super().added_bytes(request) + _HIDDEN_PROMPT_TOKENS

    def send(self, request: Request, asking: Asking) -> Reply:
        content: list[Json] = [{"type": "text", "text": asking.prompt}]
        if request.picture:
            source = {"type": "base64", "media_type": "image/png", "data": request.picture.png_in_base64()}
            content.insert(0, {"type": "image", "source": source})
        thinking, output = self._thinking(asking)
        if asking.schema is not None:
            output["format"] = {"type": "json_schema", "schema": _schema_for(asking.schema)}
        body: Json = {"model": self.name, "max_tokens": asking.limit}
        body["messages"] = [{"role": "user", "content": content}]
        optional = {"system": asking.system, "thinking": thinking, "output_config": output}
        body |= {name: value for name, value in optional.items() if value}
        if self.tuning.temperature is not None:  # the SDK has no argument for it, since newer models refuse it
            body["extra_body"] = {"temperature": self.tuning.temperature}
        with wire.through_sdk(anthropic, self._url):
            # The time-out is repeated, or the SDK refuses a long reply that is not streamed.
            reply = _reply_in(self._client.messages.create(**body, timeout=self.tuning.timeout))
        return _with_enums_as_spelt(reply, request.schema)

    def thinking_changes(self, asking: Asking) -> list[str]:
        if self.tuning.thinking is None:
            return [NO_THINKING_SETTING] if THINKING_LOW in asking.changes else []
        return [THINKING_LOW if self.tuning.thinking == "off" else _THINKING_BUDGET]

    def check(self) -> list[str]:
        try:
            with wire.through_sdk(anthropic, self._url):
                self._client.models.retrieve(self.name, timeout=wire.CHECK_SECONDS)
        except Outage as outage:
            raise SetupError(f"anthropic/{self.name}: {outage}. Check the network and ANTHROPIC_BASE_URL.") from outage
        except HttpError as error:
            trouble = error.trouble(self.key_variable)
            if trouble.kind != "no_model":
                raise trouble from error
            if (offered := self._offered()) and self.name not in offered:
                raise wire.unknown_model(f"anthropic/{self.name}", self.name, offered) from error
            return [f"{wire.shown(self._url)} does not describe its models, so {self.name} could not be checked."]
        return []

    def takes_images(self) -> bool:
        return True

    def close(self) -> None:
        self._client.close()

    def _offered(self) -> list[str]:
        with suppress(Outage, HttpError), wire.through_sdk(anthropic, self._url):
            return [model.id for model in self._client.models.list(limit=1000, timeout=wire.CHECK_SECONDS).data]
        return []

    def _thinking(self, asking: Asking) -> tuple[Json | None, Json]:
        """The request's `thinking`, and what goes with it in `output_config`. Older models take a number of tokens."""
        level = "low" if THINKING_LOW in asking.changes else self.tuning.thinking
        if level is None or NO_THINKING_SETTING in asking.changes:
            return None, {}
        if level == "off":
            return {"type": "disabled"}, {}
        if _THINKING_BUDGET in asking.changes:
            return {"type": "enabled", "budget_tokens": max(1024, min(_THINKING_TOKENS[level], asking.limit // 2))}, {}
        effort = {} if level == "on" else {"effort": "low" if level == "minimal" else level}
        return {"type": "adaptive", "display": "summarized"}, effort


def _schema_for(schema: Json) -> Json:
    """The SDK moves what the service cannot enforce, such as bounds, into descriptions."""
    try:
        return anthropic.transform_schema(schema)
    except ValueError:  # a part with no type, which the service is left to take or refuse
        return schema


def _reply_in(message: anthropic.types.Message) -> Reply:
    text = "".join(block.text for block in message.content if block.type == "text")
    thinking = "".join(block.thinking for block in message.content if block.type == "thinking")
    reply, stop = Reply(text, _usage_in(message), thinking, served=wire.name_of(message.model)), message.stop_reason
    if stop == "refusal":
        why = message.stop_details
        reasons = [why.category, why.explanation] if why else []
        return reply._replace(fault="blocked", detail=": ".join(filter(None, ["refusal", *reasons])))
    if stop in ("max_tokens", "model_context_window_exceeded"):
        return reply._replace(fault="cut_off", detail=stop)
    return reply if stop == "end_turn" else reply._replace(detail=f"the reply ended with {stop}")


def _usage_in(message: anthropic.types.Message) -> Usage | None:
    """Anthropic's count of input leaves out what was read from or written to the cache."""
    counts = message.usage
    if not counts or type(counts.input_tokens) is not int:
        return None
    cached, written = counts.cache_read_input_tokens or 0, counts.cache_creation_input_tokens or 0
    return wire.usage_of(counts.input_tokens + cached + written, counts.output_tokens, cached, written)


def _with_enums_as_spelt(reply: Reply, schema: Json) -> Reply:
    """Anthropic documents that a choice from an enum may come back with other capitals."""
    with suppress(ValueError, RecursionError):
        value = parse(reply.text[: LONGEST_REPLY + 1])
        if (respelt := schemas.respelt(value, schema)) != value:
            return reply._replace(text=json.dumps(respelt, ensure_ascii=False), adapted=("capitals of a choice",))
    return reply
