"""Rule 14: the record of calls."""

import math
from dataclasses import dataclass, field

from analysis.audit.agency import bare
from analysis.audit.indexes import describe
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, notes, percepts
from ledgers.runfile.rows import Attempt, Call
from world_configs.settings import Settings

_ALWAYS_PAID = ("gemini/", "anthropic/")


@dataclass
class _Tariff:
    """A model in one role, and the rates in and out that the run's settings have given it. None is the list price."""

    model: str
    given: list[tuple[float | None, float | None]] = field(default_factory=list)

    def allows(self, attempt: Attempt) -> bool:
        return any(
            self._fits(rate_in, attempt.input_price) and self._fits(rate_out, attempt.output_price)
            for rate_in, rate_out in self.given
        )

    def _fits(self, given: float | None, recorded: float) -> bool:
        return (recorded > 0 or not self.model.startswith(_ALWAYS_PAID)) if given is None else recorded == given


class TrueBills(Rule):
    """Every call that an event names is recorded, with an answer exactly if the event says so; blank words are none.
    Only a question that was superseded while a strategy's module was out has no call. Turning points, and no other
    decisions, went to the strong model. Each call names the model that the settings gave that seat, or else that role.
    Each finished call has its attempts and their tokens. Each attempt costs its tokens at its rates, which are those of
    the settings where they give any, and for Gemini and Anthropic never zero by default."""

    number = 14
    rule = "Every call and failure is recorded with its real model and price."
    unseen = "whether the recorded rates were the provider's list prices on the day"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._tariffs: dict[tuple[str, bool], dict[str, _Tariff]] = {}

    def on_superseded(self, event: Event, data: notes.Superseded | notes.Decided | notes.Unanswered) -> None:
        asked, menu = self.village.calls.find(data.call, event), self.village.menu_for(event)
        never_sent = event.cause and self.village.is_own(event.actor, event.cause[-1], notes.Superseded)
        if self.require(asked or never_sent, event, "its call is not recorded") and asked and menu:
            self.require(asked.strong == bool(menu.moment), event, "the menu went to the wrong one of the two models")

    def on_said(self, event: Event, data: percepts.Said | notes.Summary | notes.Decided) -> None:
        asked = self.village.calls.find(data.call, event)
        self.require(asked and asked.state == "answered", event, "its call is not recorded as answered")

    on_summary = on_said

    def on_decided(self, event: Event, data: notes.Decided) -> None:
        self.on_superseded(event, data)
        self.on_said(event, data)

    def on_unanswered(self, event: Event, data: notes.Unanswered) -> None:
        self.on_superseded(event, data)
        asked = self.village.calls.find(data.call, event)
        blank = asked and not bare(str(asked.answer.get("words", "none")))
        self.require(asked and (asked.state == "unanswered" or blank), event, "its call is not recorded as a failure")

    def close(self) -> None:
        reader = self.village.logbook.reader
        tariff_of: list[_Tariff | None] = []
        for call in reader.calls():
            tariff_of += [*[None] * (call.id - len(tariff_of)), self._check_call(call)]
        for attempt in reader.attempts():
            if attempt.counted and 0 <= attempt.call < len(tariff_of) and (tariff := tariff_of[attempt.call]):
                which = f"attempt {attempt.id}, to {tariff.model},"
                self.require(tariff.allows(attempt), None, f"{which} was not billed at that model's rates")
                adds_up = math.isclose(attempt.cost_usd, attempt.usd_at_its_rates, abs_tol=1e-12)
                self.require(adds_up, None, f"{which} does not cost its tokens at its rates")

    def _check_call(self, call: Call) -> _Tariff | None:
        tariff = self._tariffs_of(call.key.villager, call.strong).get(call.model)
        whole = call.state == "pending" or (call.attempts and call.tokens_in)
        fault = "names a model that the settings do not" if whole else "has no attempt or no tokens recorded"
        self.require(tariff and whole, None, "" if tariff and whole else f"{describe(call.key)} {fault}")
        return tariff

    def _tariffs_of(self, who: str, strong: bool) -> dict[str, _Tariff]:
        """By model, for all that have ever been set to answer this villager."""
        if (who, strong) not in self._tariffs:
            tariffs = self._tariffs[who, strong] = {}
            for settings in self.village.logbook.history:
                own = (seat := settings.seat_of(who)) and seat.model
                model = own or (strong and settings.strong_model) or settings.model
                as_strong = settings.strong_model == own != settings.model if own else strong
                tariffs.setdefault(model, _Tariff(model)).given.append(_rates_given(settings, model, as_strong))
        return self._tariffs[who, strong]


def _rates_given(settings: Settings, model: str, strong: bool) -> tuple[float | None, float | None]:
    names = ["strong"] * strong + ["cheap"] * (model == settings.model) + [model]
    tables = [settings.models[name] for name in names if name in settings.models]
    rate_in = next((table.input_price for table in tables if table.input_price is not None), None)
    rate_out = next((table.output_price for table in tables if table.output_price is not None), None)
    return rate_in, rate_out
