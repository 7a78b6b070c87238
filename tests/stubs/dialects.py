"""How each of the four APIs words a question, an answer and an error."""

import base64
import json
import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from brain.models.providers.adapting import SHAPE_INTRO

ERROR_MARK = "STUB-FAULT"
"""It is in the text of every fault, so that a test can look for it where it must not be."""
_GEMINI_KEYWORDS = {
    *("$id", "$defs", "$ref", "$anchor", "type", "format", "title", "description", "enum", "items", "prefixItems"),
    *("minItems", "maxItems", "minimum", "maximum", "anyOf", "oneOf", "properties", "additionalProperties"),
    *("required", "propertyOrdering"),
}
_GEMINI_STATUS = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE"}


@dataclass
class Asked:
    """One attempt, as the server saw it."""

    model: str
    system: str
    prompt: str
    schema: dict
    seed: int | None
    limit: int
    body: dict
    context: float | None = None
    at: float = 0.0
    """When it came, on the monotonic clock."""
    fault: str | None = None
    usd: float = 0.0
    image: bytes | None = None
    shown: str = ""
    """The schema as it was written at the end of the prompt, if it was. `prompt` is what came before."""

    def __post_init__(self):
        """With no schema in the request, the model goes by the one that it is shown."""
        if SHAPE_INTRO in self.prompt:
            self.prompt, _, self.shown = self.prompt.rpartition(SHAPE_INTRO)
        if not isinstance(self.schema, dict):
            self.schema = json.loads(self.shown or '{"type": "object", "properties": {}}')


class Said(NamedTuple):
    text: str
    thinking: str
    ending: str
    """`stop`, `cut_off`, `blocked` or `unfinished`."""
    tokens: tuple[int, int, int] | None
    """Read, written and thought."""


class Rejected(Exception):
    def __init__(self, status, message, code=None):
        self.status, self.message, self.code = status, message, code


def _parts_of(schema):
    if not schema:
        return
    yield schema
    for part in (*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")):
        if part:
            yield from _parts_of(part)


def _roles(messages):
    said = {message["role"]: message["content"] for message in messages}
    return said.get("system", ""), said["user"]


def _png(text):
    image = base64.urlsafe_b64decode(text)
    if not image.startswith(b"\x89PNG"):
        raise Rejected(400, "The image is not valid.")
    return image


class Gemini:
    name = "gemini"
    wrong_key = (400, "API key not valid: {}")
    too_long = (400, "The input token count exceeds the maximum number of tokens allowed.")

    def key_in(self, headers):
        return headers.get("x-goog-api-key") or headers.get("Authorization", "").removeprefix("Bearer ")

    def read(self, path, body):
        config = body["generationConfig"]
        schema = config.get("responseJsonSchema")
        if schema and config.get("responseMimeType") != "application/json":
            raise Rejected(400, "A schema needs the MIME type application/json.")
        if strange := {keyword for part in _parts_of(schema) for keyword in part} - _GEMINI_KEYWORDS:
            raise Rejected(400, f"Unsupported schema keywords: {sorted(strange)}")
        system = body["systemInstruction"]["parts"][0]["text"] if "systemInstruction" in body else ""
        model, prompt = path.rpartition("/")[2].partition(":")[0], body["contents"][0]["parts"][0]["text"]
        blob = body["contents"][0]["parts"][-1].get("inlineData")
        if blob and (blob.get("mimeType") or blob.get("mime_type")) != "image/png":
            raise Rejected(400, "Unsupported MIME type.")
        image = blob and _png(blob["data"])
        return Asked(model, system, prompt, schema, config.get("seed"), config["maxOutputTokens"], body, image=image)

    def reply(self, asked, said):
        thinking = asked.body["generationConfig"].get("thinkingConfig", {})
        shown = said.thinking and (thinking.get("includeThoughts") or thinking.get("include_thoughts"))
        parts = [*([{"text": said.thinking, "thought": True}] if shown else []), {"text": said.text}]
        finish = {"stop": "STOP", "cut_off": "MAX_TOKENS", "blocked": "SAFETY", "unfinished": "CONTINUATION"}[
            said.ending
        ]
        reply = {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": finish}]}
        if said.ending == "unfinished":
            reply["candidates"][0]["continuationToken"] = "bW9yZQ=="
        if said.ending == "blocked":  # either the prompt is refused, or what the model began to say
            early = (asked.seed or 0) % 2
            reply = (
                {"promptFeedback": {"blockReason": "SAFETY"}} if early else {"candidates": [{"finishReason": finish}]}
            )
        if said.tokens:
            names = ("promptTokenCount", "candidatesTokenCount", "thoughtsTokenCount", "totalTokenCount")
            counts = zip(names, (*said.tokens, sum(said.tokens)), strict=True)
            reply["usageMetadata"] = {name: count for name, count in counts if count}
        return reply | {"modelVersion": f"{asked.model}-001"}

    def error(self, rejected, delay=None):
        status = rejected.status
        error = {"code": status, "message": rejected.message, "status": _GEMINI_STATUS.get(status, "INTERNAL")}
        if delay is not None:
            error["details"] = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{delay}s"}]
        return {"error": error}, {}


class Ollama:
    name = "ollama"
    wrong_key = None
    too_long = (400, "the input length exceeds the context length")

    def read(self, path, body):
        if body.get("stream", True):
            raise Rejected(400, "this server does not stream")
        options = body["options"]
        # As the real one does, it takes a prompt of any length unless it is told not to cut.
        context = options.get("num_ctx", 4096) if body.get("truncate") is False else math.inf
        system, prompt = _roles(body["messages"])
        seed, limit = options.get("seed"), options["num_predict"]
        image = next(map(_png, body["messages"][-1].get("images", ())), None)
        return Asked(body["model"], system, prompt, body.get("format"), seed, limit, body, context, image=image)

    def reply(self, asked, said):
        message = {"role": "assistant", "content": said.text} | ({"thinking": said.thinking} if said.thinking else {})
        reply = {"message": message, "done": True, "done_reason": "length" if said.ending == "cut_off" else "stop"}
        if said.tokens:
            reply |= {"prompt_eval_count": said.tokens[0], "eval_count": sum(said.tokens[1:])}
        return reply | {"model": asked.model}

    def error(self, rejected, delay=None):
        return {"error": rejected.message}, {} if delay is None else {"Retry-After": str(delay)}


class OpenAI:
    name = "openai"
    wrong_key = (401, "Incorrect API key provided: {}")
    too_long = (400, "This request is longer than the model's maximum context length.", "context_length_exceeded")

    def key_in(self, headers):
        return headers.get("Authorization", "").removeprefix("Bearer ")

    def read(self, path, body):
        if not body["messages"]:
            raise Rejected(400, "'messages' must not be empty.", "empty_array")
        shape = body.get("response_format", {}).get("json_schema", {"schema": None})
        for part in _parts_of(shape["schema"]):
            if shape.get("strict") and "properties" in part:
                closed = part.get("additionalProperties") is False
                if not closed or set(part.get("required", ())) != set(part["properties"]):
                    raise Rejected(400, "A strict schema must require every property and allow no others.")
        if body["model"].startswith("gpt-5") and "max_tokens" in body:
            raise Rejected(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.", "unsupported_parameter")
        limit = body.get("max_tokens") or body["max_completion_tokens"]
        (system, prompt), image = _roles(body["messages"]), None
        if isinstance(prompt, list):
            prompt, image = (
                prompt[0]["text"],
                _png(prompt[1]["image_url"]["url"].removeprefix("data:image/png;base64,")),
            )
        return Asked(body["model"], system, prompt, shape["schema"], body.get("seed"), limit, body, image=image)

    def reply(self, asked, said):
        message = {"role": "assistant", "content": said.text or None, "reasoning_content": said.thinking or None}
        finish = {"stop": "stop", "cut_off": "length", "blocked": "content_filter"}[said.ending]
        reply = {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}
        if said.tokens:
            read, written = said.tokens[0], sum(said.tokens[1:])
            reply["usage"] = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
        return reply | {"model": f"{asked.model}-001"}

    def error(self, rejected, delay=None):
        error = {"message": rejected.message, "type": "invalid_request_error", "code": rejected.code}
        return {"error": error}, {} if delay is None else {"Retry-After": str(delay)}


class Anthropic:
    name = "anthropic"
    wrong_key = (401, "invalid x-api-key {}")
    too_long = (400, "prompt is too long: more tokens than the maximum")

    def key_in(self, headers):
        return headers.get("x-api-key") or headers.get("Authorization", "").removeprefix("Bearer ")

    def read(self, path, body):
        schema = body.get("output_config", {}).get("format", {}).get("schema")
        for part in _parts_of(schema):
            if strange := part.keys() & {"minimum", "maximum", "maxItems", "minLength", "maxLength"}:
                raise Rejected(400, f"output_config.format.schema: {sorted(strange)} are not supported")
            if "properties" in part and part.get("additionalProperties") is not False:
                raise Rejected(400, "output_config.format.schema: 'additionalProperties' must be false")
        blocks = {block["type"]: block for block in body["messages"][0]["content"]}
        image = _png(blocks["image"]["source"]["data"]) if "image" in blocks else None
        system, prompt = body.get("system", ""), blocks["text"]["text"]
        return Asked(body["model"], system, prompt, _as_understood(schema), None, body["max_tokens"], body, image=image)

    def reply(self, asked, said):
        thinking = [{"type": "thinking", "thinking": said.thinking, "signature": "c2ln"}] if said.thinking else []
        stop = {"stop": "end_turn", "cut_off": "max_tokens", "blocked": "refusal"}[said.ending]
        reply = {"type": "message", "id": "msg_1", "role": "assistant", "model": f"{asked.model}-001"}
        reply |= {"content": [*thinking, {"type": "text", "text": said.text}], "stop_reason": stop}
        if said.tokens:
            reply["usage"] = {"input_tokens": said.tokens[0], "output_tokens": sum(said.tokens[1:])}
        return reply

    def error(self, rejected, delay=None):
        kind = {401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error"}.get(rejected.status)
        error = {"type": kind or "invalid_request_error", "message": rejected.message}
        return {"type": "error", "error": error}, {} if delay is None else {"Retry-After": str(delay)}


def _as_understood(schema):
    """Anthropic's SDK writes bounds into descriptions, where a model reads them."""
    if isinstance(schema, list):
        return [_as_understood(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    described = schema.get("description")
    bounds = re.findall(r"((?:min|max)\w+): (-?[\d.]+)", described) if isinstance(described, str) else []
    return {name: _as_understood(part) for name, part in schema.items()} | {name: json.loads(n) for name, n in bounds}
