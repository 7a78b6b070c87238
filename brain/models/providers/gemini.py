"""Gemini, on Google's developer API or on Vertex AI, through Google's SDK with its retries off."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import google.auth
from google import genai
from google.auth import exceptions as auth_errors
from google.genai import errors, types

from brain.models.provider import Outage, Refusal, Reply, Trouble, Tuning, Usage
from brain.models.providers import schemas, wire
from brain.models.providers.adapting import NO_JSON_MODE, NO_THINKING_SETTING, THINKING_LOW, Asking, HttpProvider
from brain.models.providers.failures import HttpError, delay_in
from ledgers.calls import Request
from ledgers.errors import SetupError

_GOOGLE, _VERTEX = "https://generativelanguage.googleapis.com", "https://aiplatform.googleapis.com"
_SIGN_IN = "Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS"
_BLOCKS = {"SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR", "ESCALATION"}
_LIMITS = {"MAX_TOKENS", "CONTINUATION"}
_THINKING_TOKENS = {"off": 0, "on": -1, "minimal": 512, "low": 1024, "medium": 2048, "high": 4096}
_LEAST_BUDGET = "thinking 128 tokens"
_ALWAYS_THINKS = re.compile(r"gemini-([\d.]+-pro|3\.[78]-flash(?!-lite))")
"""Models known to refuse the lowest setting. Any other is found out from its first refusal."""


class Gemini(HttpProvider):
    def __init__(self, name: str, tuning: Tuning) -> None:
        super().__init__(name.removeprefix("models/"), tuning)  # as Google's own list of models writes them
        self._on_vertex = _wants_vertex()
        self._address_variable = "GOOGLE_VERTEX_BASE_URL" if self._on_vertex else "GOOGLE_GEMINI_BASE_URL"
        self._url = wire.address_from(self._address_variable, _VERTEX if self._on_vertex else _GOOGLE)
        keys = {variable: wire.key_from(variable) for variable in ("GEMINI_API_KEY", "GOOGLE_API_KEY")}
        self.secrets = [*keys.values(), wire.secret_in(self._url)]
        self.key_variable = "GEMINI_API_KEY" if keys["GEMINI_API_KEY"] and not self._on_vertex else "GOOGLE_API_KEY"
        key = keys[self.key_variable]
        if not (key or self._on_vertex):
            raise SetupError(
                f"gemini/{name} needs a key. Make one in Google AI Studio and set GEMINI_API_KEY or GOOGLE_API_KEY "
                "to it, or set GOOGLE_GENAI_USE_VERTEXAI=true for Vertex AI."
            )
        identity: dict[str, Any] = _vertex_identity(key) if self._on_vertex else {"api_key": key}
        self._credentials = identity.get("credentials")
        self._http = wire.client_for(self._url, tuning.timeout)
        options = types.HttpOptions(
            base_url=None if self._url == _VERTEX else str(self._url),  # the SDK knows each region's address
            timeout=math.ceil(tuning.timeout * 1000),
            httpx_client=self._http,
            client_args={"verify": wire.trust()},  # or the SDK loads its own, for clients that are never used
            async_client_args={"verify": wire.trust(), "ssl": wire.trust()},
        )
        self._client = genai.Client(vertexai=self._on_vertex, http_options=options, **identity)
        if _ALWAYS_THINKS.match(self.name):
            self.changes |= set(self._lowest_thinking())

    @classmethod
    def vendors(cls) -> list[dict[str, str]]:
        return [{"provider_id": "google"}]

    @classmethod
    def thinks_unasked(cls, name: str) -> bool:
        name = name.removeprefix("models/")
        return (_can_think(name) and "lite" not in name) or name.startswith("gemma-4")

    def send(self, request: Request, asking: Asking) -> Reply:
        config = types.GenerateContentConfig(
            system_instruction=asking.system or None,
            response_mime_type=None if NO_JSON_MODE in asking.changes else "application/json",
            response_json_schema=asking.schema and schemas.for_gemini(asking.schema),
            temperature=self.tuning.temperature,
            max_output_tokens=asking.limit,
            seed=asking.seed,
            thinking_config=self._thinking(asking.changes),
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
            automatic_continuation=False,  # each further request would be billed without a reservation
        )
        parts = [types.Part.from_text(text=asking.prompt)]
        if request.picture:
            parts.append(types.Part.from_bytes(data=request.picture.png(), mime_type="image/png"))
        contents = types.Content(role="user", parts=parts)
        with self._talking():
            return _reply_in(self._client.models.generate_content(model=self.name, contents=contents, config=config))

    def thinking_changes(self, asking: Asking) -> list[str]:
        return self._lowest_thinking() + ([NO_THINKING_SETTING] if self.tuning.thinking in (None, "off") else [])

    def takes_images(self) -> bool:
        return True

    def check(self) -> list[str]:
        quickly, models = types.HttpOptions(timeout=wire.CHECK_SECONDS * 1000), self._client.models
        try:
            with self._talking():
                if self._on_vertex:  # counting is free, and a key for Vertex AI may not read a model's description
                    config = types.CountTokensConfig(http_options=quickly)
                    models.count_tokens(model=self.name, contents="Hello", config=config)
                else:
                    models.get(model=self.name, config=types.GetModelConfig(http_options=quickly))
        except Outage as outage:
            fix = f"Check the network and {self._address_variable}"
            raise SetupError(f"gemini/{self.name}: {outage}. {fix}.") from outage
        except HttpError as error:
            trouble = error.trouble(self.key_variable)
            if trouble.kind != "no_model":
                raise trouble from error
            fix = "Check its name and GOOGLE_CLOUD_LOCATION." if self._on_vertex else ""
            offered = [] if self._on_vertex else self._offered(quickly)
            raise wire.unknown_model(f"gemini/{self.name}", self.name, offered, fix) from error
        return [f"gemini/{self.name} is asked through Vertex AI."] if self._on_vertex else []

    def close(self) -> None:
        self._http.close()

    def _offered(self, options: types.HttpOptions) -> list[str]:
        with suppress(Trouble, HttpError), self._talking():
            page = self._client.models.list(config=types.ListModelsConfig(http_options=options, page_size=1000)).page
            return [model.name.removeprefix("models/") for model in page if model.name]
        return []

    def _lowest_thinking(self) -> list[str]:
        """The change for a model that cannot think as little as the user asked."""
        if self.name.startswith("gemini-2"):
            return [_LEAST_BUDGET] if self.tuning.thinking == "off" else []
        return [THINKING_LOW] if self.tuning.thinking in ("off", "minimal") else []

    def _thinking(self, changes: frozenset[str]) -> types.ThinkingConfig | None:
        """Gemini 2 takes a number of tokens. Later models take a level."""
        thinking = "low" if THINKING_LOW in changes else self.tuning.thinking
        if NO_THINKING_SETTING in changes:
            return None
        if thinking is None:
            # Asking a model that cannot think for its thoughts is an error.
            return types.ThinkingConfig(include_thoughts=True) if _can_think(self.name) else None
        if self.name.startswith("gemini-2") or thinking == "on":
            budget = 128 if _LEAST_BUDGET in changes else _THINKING_TOKENS[thinking]
            return types.ThinkingConfig(include_thoughts=budget != 0, thinking_budget=budget)
        level = types.ThinkingLevel("MINIMAL" if thinking == "off" else thinking.upper())
        return types.ThinkingConfig(include_thoughts=True, thinking_level=level)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        with wire.over_the_wire(self._url):
            try:
                yield
            except errors.APIError as error:
                refused = _http_error(error)
                if self._credentials and refused.trouble("").kind == "bad_key":
                    fix = f"{_SIGN_IN}, for an account that may use Vertex AI in GOOGLE_CLOUD_PROJECT"
                    raise Refusal("bad_key", str(refused), fix) from error
                raise refused from error
            except auth_errors.GoogleAuthError as error:
                detail = f"cannot sign in to Google Cloud ({error})"
                if isinstance(error, auth_errors.TransportError) or error.retryable:
                    raise Outage("unreachable", detail) from error
                raise Refusal("bad_key", detail, _SIGN_IN) from error
            finally:
                if (token := self._credentials and self._credentials.token) and token not in self.secrets:
                    self.secrets.append(token)


def _wants_vertex() -> bool:
    """By the SDK's own two variables, of which the first wins."""
    said = os.environ.get("GOOGLE_GENAI_USE_ENTERPRISE") or os.environ.get("GOOGLE_GENAI_USE_VERTEXAI", "")
    return said.strip().strip("\"'").lower() in ("true", "1")


def _vertex_identity(key: str) -> dict[str, Any]:
    """The SDK's arguments: a key where no project is named, and otherwise Google Cloud's default credentials."""
    project = os.environ.get("GOOGLE_CLOUD_PROJECT", "").strip()
    if key and not project:
        return {"api_key": key}
    try:
        credentials, own_project = google.auth.default(scopes=["https://www.googleapis.com/auth/cloud-platform"])
    except auth_errors.GoogleAuthError as error:
        raise SetupError(f"Vertex AI needs credentials ({str(error).rstrip('.')}). {_SIGN_IN}.") from error
    if not (project or own_project):
        raise SetupError("Vertex AI needs a project. Set GOOGLE_CLOUD_PROJECT to its id.")
    location = os.environ.get("GOOGLE_CLOUD_LOCATION", "").strip() or "global"
    return {"credentials": credentials, "project": project or own_project, "location": location}


def _can_think(name: str) -> bool:
    return name.startswith("gemini-") and not name.startswith(("gemini-1.", "gemini-2.0"))


def _http_error(error: errors.APIError) -> HttpError:
    """Which quota ran out, and how long to wait, are in the error's details."""
    words, delay = str(error.message or error.status), delay_in(getattr(error.response, "headers", {}))
    with suppress(LookupError, TypeError, AttributeError):
        for detail in error.details["error"]["details"]:
            if "retryDelay" in detail:
                delay = delay_in({"retry-after": detail["retryDelay"].removesuffix("s")})
            words += "".join(f" ({each['quotaId']})" for each in detail.get("violations", ()) if "quotaId" in each)
    return HttpError(error.code, words, delay)


def _reply_in(response: types.GenerateContentResponse) -> Reply:
    if not response.candidates:
        silence = Reply("", _usage_in(response, silent=True), served=response.model_version)
        if (feedback := response.prompt_feedback) and feedback.block_reason:
            reasons = [feedback.block_reason.value, feedback.block_reason_message]
            return silence._replace(fault="blocked", detail=_reasons(reasons, feedback.safety_ratings))
        if silence.usage is None:
            raise ValueError("neither an answer nor a reason")
        return silence._replace(fault="cut_off", detail="no candidates")  # thinking took all the room
    candidate = response.candidates[0]
    parts = (candidate.content and candidate.content.parts) or []
    text = "".join(part.text or "" for part in parts if not part.thought)
    thinking = "".join(part.text or "" for part in parts if part.thought)
    reply = Reply(text, _usage_in(response, silent=not text), thinking, served=response.model_version)
    finish = candidate.finish_reason.value if candidate.finish_reason else "STOP"
    if finish == "PUP_LIMITED_DISABLED":
        limited = "Google has limited the account under its use policy"
        raise Refusal("bad_key", limited, "Settle that with Google", billed=True)
    detail = None if finish == "STOP" else _reasons([finish, candidate.finish_message], candidate.safety_ratings)
    fault: Any = "blocked" if finish in _BLOCKS else "cut_off" if finish in _LIMITS else None
    return reply._replace(fault=fault, detail=detail)


def _reasons(reasons: list[str | None], ratings: list[types.SafetyRating] | None) -> str:
    categories = [rating.category.value for rating in ratings or () if rating.blocked and rating.category]
    return ", ".join(filter(None, [*reasons, *categories]))


def _usage_in(response: types.GenerateContentResponse, silent: bool) -> Usage | None:
    """A count of zero is left out, so a missing one means zero only where nothing was said."""
    counts = response.usage_metadata
    if counts is None or (counts.candidates_token_count is None and not silent):
        return None
    written = (counts.candidates_token_count or 0) + (counts.thoughts_token_count or 0)
    beyond_prompt = (counts.total_token_count or 0) - (counts.prompt_token_count or 0)  # thinking may be only here
    return wire.usage_of(counts.prompt_token_count, max(written, beyond_prompt), counts.cached_content_token_count)
