"""Ollama, through its native API. Only there can it be told not to cut a prompt, and its SDK cannot tell it so."""

import re
from contextlib import suppress
from typing import Any

from brain.models.provider import PLAIN_OUTPUT_TOKENS, Outage, Reply, Tuning
from brain.models.providers import schemas, wire
from brain.models.providers.adapting import NO_JSON_MODE, Asking, HttpProvider
from brain.models.providers.failures import HttpError
from ledgers.calls import Json, Request
from ledgers.errors import SetupError

_THINK: dict[str, bool | str] = {"off": False, "on": True, "minimal": "low"}
_FIRST_NOT_TO_CUT = (0, 12, 6)


class Ollama(HttpProvider):
    free = True
    concurrency = 2
    timeout = 600
    key_variable = "the password in OLLAMA_HOST"
    less_thinking = "thinking off"

    @classmethod
    def adds_schema_to_prompt(cls) -> bool:
        """Ollama never shows it to the model, and does not always enforce it."""
        return True

    def __init__(self, name: str, tuning: Tuning) -> None:
        super().__init__(name, tuning)
        self._url = wire.address_from("OLLAMA_HOST", "http://127.0.0.1:11434", port=11434)
        self.secrets = [wire.secret_in(self._url)]
        self._client = wire.client_for(self._url, tuning.timeout, base_url=self._url)
        self._sees = self._is_sized = False
        self._context = tuning.context

    @classmethod
    def thinks_unasked(cls, name: str) -> bool:
        """Any model may, until the server says that this one cannot."""
        return True

    def ask(self, request: Request, seed: int) -> Reply:
        if not self._is_sized:
            self._size()
        return super().ask(request, seed)

    def send(self, request: Request, asking: Asking) -> Reply:
        options: Json = {"num_ctx": self._context, "num_predict": asking.limit}
        optional = {"seed": asking.seed, "temperature": self.tuning.temperature}
        options |= {name: value for name, value in optional.items() if value is not None}
        body: Json = {"model": self.name, "messages": asking.messages, "options": options}
        body |= {"stream": False, "truncate": False, "shift": False}
        if NO_JSON_MODE not in asking.changes:
            body["format"] = "json" if asking.schema is None else schemas.for_ollama(asking.schema)
        if request.picture:
            body["messages"][-1]["images"] = [request.picture.png_in_base64()]
        if thinking := "off" if self.less_thinking in asking.changes else self.tuning.thinking:
            body["think"] = _THINK.get(thinking, thinking)
        with wire.over_the_wire(self._url):
            reply = self._send("POST", "api/chat", json=body)
            if error := reply.get("error"):
                raise HttpError.inside_a_reply(error, after_work=True)
            return Reply(
                wire.text_of(reply["message"].get("content")),
                wire.usage_of(reply.get("prompt_eval_count"), reply.get("eval_count")),
                wire.text_of(reply["message"].get("thinking")),
                "cut_off" if reply.get("done_reason") == "length" or reply.get("done") is False else None,
                served=wire.name_of(reply.get("model")),
            )

    def check(self) -> list[str]:
        try:
            with wire.over_the_wire(self._url):
                _check_version(self._send("GET", "api/version", timeout=wire.CHECK_SECONDS)["version"])
                return self._limits(self._show())
        except (Outage, HttpError) as error:
            trouble = error if isinstance(error, Outage) else error.trouble(self.key_variable)
            if isinstance(trouble, Outage):
                raise SetupError(f"Ollama: {error}. Start it with `ollama serve`, or set OLLAMA_HOST.") from error
            if trouble.kind != "no_model":
                raise trouble from error
        fix = f"Fetch it with `ollama pull {self.name}`."
        raise wire.unknown_model(f"ollama/{self.name}", self.name, self._offered(), fix)

    def takes_images(self) -> bool:
        return self._sees

    def close(self) -> None:
        self._client.close()

    def _limits(self, shown: Json) -> list[str]:
        able = shown.get("capabilities")
        self._sees = "vision" in (able or ())
        if able and "completion" not in able:
            raise SetupError(f"ollama/{self.name} does not write text. Name a chat model.")
        if able and "thinking" not in able and self.tuning.thinking not in (None, "off"):
            raise SetupError(f"ollama/{self.name} cannot think. Leave its `thinking` setting out.")
        return [
            f"ollama/{self.name} has a context of only {length} tokens. A longer prompt pauses the run."
            for name, length in (shown.get("model_info") or {}).items()
            if name.endswith(".context_length") and length < min(self.tuning.context, 4096)
        ]

    def _size(self) -> None:
        """A model that cannot think needs a shorter reply, and so a smaller context, which saves memory."""
        # If the server does not say, the call that follows reports what is wrong, and the next one asks again.
        with suppress(Outage, HttpError), wire.over_the_wire(self._url):
            able, given = self._show().get("capabilities"), self.tuning.given
            if able and "thinking" not in able and "max_output_tokens" not in given:
                self.max_output_tokens = PLAIN_OUTPUT_TOKENS
                if "context" not in given:
                    self._context = self.tuning.context - self.tuning.max_output_tokens + PLAIN_OUTPUT_TOKENS
            self._is_sized = True

    def _show(self) -> Any:
        return self._send("POST", "api/show", json={"model": self.name}, timeout=wire.CHECK_SECONDS)

    def _offered(self) -> list[str]:
        with suppress(Outage, HttpError), wire.over_the_wire(self._url):
            models = self._send("GET", "api/tags", timeout=wire.CHECK_SECONDS)["models"]
            return [model["name"].removesuffix(":latest") for model in models]
        return []

    def _send(self, method: str, path: str, **options: Any) -> Any:
        response = self._client.request(method, path, **options)
        if not response.is_success:
            raise HttpError.of(response)
        return response.json()


def _check_version(version: str) -> None:
    numbers = tuple(map(int, re.findall(r"\d+", version)[:3]))
    if any(numbers) and numbers < _FIRST_NOT_TO_CUT:  # one built from source calls itself 0.0.0
        needed = ".".join(map(str, _FIRST_NOT_TO_CUT))
        raise SetupError(f"Ollama {version} cuts a long prompt without saying so. Upgrade it to {needed} or later.")
