"""What the stub answers, how it fails, and what it charges."""

import hashlib
import json
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from brain.models.providers.rules import draw
from tests.stubs.dialects import ERROR_MARK, Asked, Rejected, Said
from tests.stubs.server import Sent, Server, status_of_failure

KEY = "stub-key-7f3a9c1e5b"
GEMINI, GEMINI_STRONG = "gemini/gemini-3.1-flash-lite", "gemini/gemini-3-flash-preview"
OLLAMA, OPENAI = "ollama/pebble", "openai/gpt-4.1-mini"
ANTHROPIC = "anthropic/claude-haiku-4-5"
PRICES = {
    "claude-haiku-4-5": (1.0, 5.0),
    "gemini-3.1-flash-lite": (0.25, 1.5),
    "gemini-3-flash-preview": (0.5, 3.0),
    "gpt-4.1-mini": (0.4, 1.6),
    "gpt-5-mini": (0.25, 2.0),
    "pebble": (0.0, 0.0),
    "boulder": (0.0, 0.0),
}
"""US dollars a million tokens, in and out. Written here so that the stub's count owes nothing to the gateway's."""

TRANSPORT_FAULTS = ("timeout", "rate_limit", "server_error", "dropped", "half_sent", "garbled")
"""The same request, sent again, gets the answer that it would have had."""
ANSWER_FAULTS = ("blocked", "cut_off", "fenced", "invalid_json", "wrong_shape", "no_usage")
FAULTS = TRANSPORT_FAULTS + ANSWER_FAULTS
_RAN_TO_THE_LIMIT = ("timeout", "trickle", "dropped", "half_sent", "garbled", "cut_off")


@dataclass
class Stub:
    """Use it in a `with`, and put `env` into the environment. Any field may be changed while it serves.

    An answer depends only on the model, prompt, schema and seed asked for. A fault depends on those, on how often they
    were asked before and on the stub's `seed`. Neither depends on timing.
    """

    latency: float = 0.0
    jitter: float = 0.0
    """Up to this many seconds more, drawn for each attempt, which shuffles the order of answers."""
    fault_share: float = 0.0
    faults: Sequence[str] = FAULTS
    """`timeout` hangs until the client gives up, so set a short `models.cheap.timeout` with it."""
    seed: int = 0
    retry_after: float = 0.01
    """The delay that a 429 asks for."""
    script: list[str | None] = field(default_factory=list)
    """Faults for the next attempts, in order; None is a clean answer. Two more can be had only here: `trickle` never
    ends, a byte at a time, and `unfinished` is Gemini's offer to go on in another request."""
    thinking: str = ""
    answer: Callable[[Asked, dict], dict] | None = None
    """Given the attempt and the answer drawn for it, returns the one to give."""
    intercept: Callable[[Sent], tuple | None] | None = None
    """Sees each request whose key is right. If it returns a status, a body and perhaps headers, that is the reply, and
    it is neither logged nor billed."""
    bytes_per_token: float = 4
    tokens_an_image: int = 1120
    """As Gemini 3 counts one at its default resolution."""
    context: int = 1_000_000
    key: str = KEY
    prices: dict[str, tuple[float, float]] = field(default_factory=lambda: dict(PRICES))
    """Take a model out to retire it."""
    ollama_version: str = "0.24.0"
    ollama_capabilities: Sequence[str] = ("completion", "thinking")
    keep_log: bool = True
    port: int = 0

    def __post_init__(self):
        self.log: list[Asked] = []
        self.gate = threading.Event()
        """While it is cleared, attempts are billed and then kept waiting."""
        self.gate.set()
        self.in_flight = 0
        self._turn = threading.Condition()
        self._times_asked, self._answered, self._faults, self._usd = Counter(), set(), Counter(), Counter()
        self._attempts = self._answered_again = self._most_in_flight = 0

    def __enter__(self):
        self._server = Server(self)
        self.port = self._server.server_port
        return self

    def __exit__(self, *_):
        self.gate.set()
        self._server.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def env(self):
        keys = dict.fromkeys(("GEMINI_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY"), KEY)
        hosts = ("GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "ANTHROPIC_BASE_URL", "OLLAMA_HOST")
        not_vertex = {"GOOGLE_GENAI_USE_ENTERPRISE": "false"}  # or a developer's own Google Cloud account might be used
        return keys | not_vertex | dict.fromkeys(hosts, self.url) | {"OPENAI_BASE_URL": f"{self.url}/v1"}

    def account(self):
        """The server's own count. All but a 429 or 503 is billed, and an attempt that broke off its whole limit."""
        with self._turn:
            return {
                "attempts": self._attempts,
                "answered_again": self._answered_again,
                "most_in_flight": self._most_in_flight,
                "faults": dict(self._faults),
                "spent_usd": sum(self._usd.values()),
                "spent_usd_by_model": dict(self._usd),
            }

    def wait_for_attempts(self, count):
        with self._turn:
            assert self._turn.wait_for(lambda: self._attempts >= count, 60), (
                f"{self._attempts} of {count} attempts came"
            )

    def find(self, model):
        if model not in self.prices:
            raise Rejected(404, f"model '{model}' not found", "model_not_found")

    def take(self, asked, dialect):
        """Bill an attempt, set its `fault`, and after its latency return what the model says."""
        self.find(asked.model)
        question = json.dumps([asked.model, asked.system, asked.prompt, asked.schema, asked.seed])
        digest = hashlib.blake2b(question.encode(), digest_size=12).digest()
        read = self._tokens(asked.system + asked.prompt + asked.shown + json.dumps(asked.schema, separators=(",", ":")))
        read += self.tokens_an_image if asked.image else 0
        if read > (asked.context or self.context):
            raise Rejected(*dialect.too_long)
        value = draw(asked.schema, random.Random(digest))
        text = json.dumps(self.answer(asked, value) if self.answer else value, ensure_ascii=False)
        with self._turn:
            luck = random.Random(f"{self.seed} {digest.hex()} {self._times_asked[digest]}")
            drawn = luck.choice(self.faults) if luck.random() < self.fault_share else None
            asked.at, asked.fault = time.monotonic(), self.script.pop(0) if self.script else drawn
            said = self._spoil(text, asked, read)
            self._enter(asked, digest, said)
        time.sleep(self.latency + self.jitter * luck.random())
        self.gate.wait()
        with self._turn:
            self.in_flight -= 1
        return said._replace(tokens=None) if asked.fault == "no_usage" else said

    def _spoil(self, text, asked, read):
        text = {
            "blocked": "",
            "cut_off": text[: len(text) // 2],
            "unfinished": text[: len(text) // 2],
            "fenced": f"```json\n{text}\n```",
            "invalid_json": f"{ERROR_MARK}: I would rather not say.",
            "wrong_shape": json.dumps({"error": ERROR_MARK}),
        }.get(asked.fault, text)
        thought = self._tokens(self.thinking)
        written = asked.limit - thought if asked.fault in _RAN_TO_THE_LIMIT else self._tokens(text)
        ending = asked.fault if asked.fault in ("blocked", "cut_off", "unfinished") else "stop"
        return Said(text, self.thinking, ending, (read, written, thought))

    def _enter(self, asked, digest, said):
        is_overloaded = asked.fault == "server_error" and status_of_failure(asked) == 503
        if asked.fault != "rate_limit" and not is_overloaded:
            price_in, price_out = self.prices[asked.model]
            asked.usd = (said.tokens[0] * price_in + sum(said.tokens[1:]) * price_out) / 1e6
        self._usd[asked.model] += asked.usd
        self._times_asked[digest] += 1
        if asked.fault:
            self._faults[asked.fault] += 1
        if asked.fault in (None, *ANSWER_FAULTS):
            self._answered_again += digest in self._answered
            self._answered.add(digest)
        if self.keep_log:
            self.log.append(asked)
        self._attempts += 1
        self.in_flight += 1
        self._most_in_flight = max(self._most_in_flight, self.in_flight)
        self._turn.notify_all()

    def _tokens(self, text):
        return int(-(-len(text.encode("utf-8", "replace")) // self.bytes_per_token))
