"""One call on its way to an answer, and what each attempt adds to its record."""

import json
from dataclasses import dataclass

from brain.models.provider import Provider, Refusal, Reply, Trouble, Usage
from brain.models.routes import Route
from brain.models.verdict import LONGEST_REPLY, judge
from ledgers import pictures
from ledgers.calls import Answer, Request, estimate_tokens
from ledgers.draws import seed_for
from ledgers.errors import RunPaused
from ledgers.runfile.packing import storable
from ledgers.runfile.rows import ADAPTED_SEPARATOR, Attempt, CallRow

_LONGEST_DETAIL = 400
_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(eq=False)
class PendingCall:
    """The gateway makes one for each request that has no recorded answer, and the dispatcher sees it through."""

    request: Request
    spelt: bytes
    """All of the request that is sent."""
    route: Route
    provider: Provider
    row: CallRow
    order: int
    """Its place among all that were submitted."""
    bad_answers: int = 0
    answer: Answer | None = None
    failures: int = 0
    """Outages since the model last replied to it."""
    failing_since: float = 0.0
    last_failure: str | None = None
    not_before: float = 0.0

    @property
    def seed(self) -> int:
        """The same after an outage, so that one never changes the answer; another after a bad answer."""
        key = () if self.route.shares_seed else self.request.key
        return seed_for(self.route.seed, "call", *key, self._chances_used)

    @property
    def _chances_used(self) -> int:
        """A call that was reopened starts again with the same seeds, so that the pause itself changes no answer."""
        return int(self.bad_answers % self.provider.chances)

    def worst_case_usd(self, when: float) -> float:
        """The most that an attempt sent at that Unix time can cost."""
        most_read = len(self.spelt) + self.provider.added_bytes(self.request)
        most_read += pictures.MOST_TOKENS if self.request.picture else 0
        return self.route.price_at(when).worst_case(most_read, self.provider.max_output_tokens)

    def reopen(self) -> None:
        """Take back `unanswered`, so that the call is asked again when the run is resumed."""
        self.row, self.answer = self.row._replace(state="pending"), None

    def ask(self, seed: int) -> Reply | Trouble:
        """One attempt. A bug in the provider counts as a refusal."""
        try:
            return self.provider.ask(self.request, seed)
        except Trouble as trouble:
            return trouble
        except Exception as error:
            refusal = Refusal("provider_error", f"{type(error).__name__}: {error}", "Mend or change the provider")
            refusal.__cause__ = error
            return refusal

    def pause_for(self, trouble: Trouble) -> RunPaused:
        fix = trouble.fix if isinstance(trouble, Refusal) else "Wait for it"
        detail = one_line(str(trouble), self.provider)
        needs = self._another_model() if trouble.kind == "no_model" else {}
        return RunPaused(f"{self.route.spec} cannot be used ({detail}). {fix}, then resume.", needs=needs)

    def _another_model(self) -> dict[str, object]:
        """The setting that names this call's model, left for the user to choose."""
        if self.route.role:
            return {"model" if self.route.role == "cheap" else "strong_model": None}
        return {"settings": {f"seats.{int(self.request.key.villager[1:])}.model": None}}

    def take_reply(self, reply: Reply, attempt: Attempt, latency: float) -> Attempt:
        """Take a reply, and return the finished attempt. Sets `answer` unless the model has another chance."""
        verdict = judge(reply, self.request.schema)
        if verdict.value is not None:
            self.row = self.row._replace(state="answered", answer=_compact(verdict.value))
            self.answer = Answer(self.request.key, verdict.value)
        else:
            self.bad_answers += 1
            if not self._chances_used:
                self.row = self.row._replace(state="unanswered")
                self.answer = Answer(self.request.key, None)
        self.failures = 0
        usage, price = reply.usage or self._estimate(reply), self.route.price_at(attempt.began)
        return Attempt(
            attempt.id,
            attempt.call,
            attempt.began,
            latency,
            verdict.fault,
            detail=verdict.detail and one_line(verdict.detail, self.provider),
            raw=self._kept(reply.text) if verdict.fault else None,
            thinking=verdict.thinking and self._kept(verdict.thinking),
            tokens_in=usage.tokens_in,
            tokens_out=usage.tokens_out,
            counted=reply.usage is not None,
            cost_usd=price.of(usage) if reply.usage else 0.0,
            held_usd=0.0 if reply.usage else attempt.held_usd,
            tokens_cached=usage.tokens_cached,
            input_price=price.input,
            output_price=price.output,
            cached_price=price.cached,
            tokens_written=usage.tokens_written,
            written_price=price.written,
            served=one_line(reply.served or "", self.provider) or None,
            adapted=ADAPTED_SEPARATOR.join(one_line(change, self.provider) for change in reply.adapted) or None,
        )

    def take_trouble(self, trouble: Trouble, attempt: Attempt, latency: float) -> Attempt:
        """The finished attempt, when no reply came. It keeps its reservation if it may have been billed."""
        held_usd = attempt.held_usd if trouble.billed else 0.0
        detail = one_line(str(trouble), self.provider)
        return attempt._replace(latency=latency, fault=trouble.kind, detail=detail, held_usd=held_usd)

    def _estimate(self, reply: Reply) -> Usage:
        return Usage(tokens_in(self.request, self.spelt), estimate_tokens(reply.text + (reply.thinking or "")))

    def _kept(self, text: str) -> str:
        return storable(_without_secrets(text, self.provider)[:LONGEST_REPLY])


def tokens_in(request: Request, spelt: bytes) -> int:
    """For where no provider counts."""
    if request.picture is None:
        return estimate_tokens(spelt.decode(errors="ignore"))
    return estimate_tokens(spelt.decode(errors="ignore").removesuffix(request.picture.as_text())) + pictures.TOKENS


def one_line(text: str, provider: Provider) -> str:
    """A server's words, made fit for a terminal and a published run."""
    text = _without_secrets(text, provider)
    if len(text) > _LONGEST_DETAIL:  # what to do about it tends to come last
        text = f"{text[: _LONGEST_DETAIL // 2]} ... {text[-_LONGEST_DETAIL // 2 :]}"
    return " ".join("".join(character if character.isprintable() else " " for character in text).split()).rstrip(".")


def _without_secrets(text: str, provider: Provider) -> str:
    for secret in provider.secrets:
        if len(secret) >= 4:  # local servers are given keys such as "x"
            text = text.replace(secret, "[key]")
    return text
