"""Applies every rule to a log in one pass."""

import difflib
import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from analysis.audit.agency import ActionsAreChosen, WordsComeFromTheModel
from analysis.audit.bills import TrueBills
from analysis.audit.conversation import SlotsRegisterOnce, TalkDependsOnTheWorld
from analysis.audit.memory import ForgettingIsLogged
from analysis.audit.menus import FairMenus
from analysis.audit.outcomes import ActionsEndOnce, OutcomesAreTrue, UrgentPerceptsInterrupt
from analysis.audit.people_and_goods import PeopleAndGoodsAddUp
from analysis.audit.perception import PerceptionWasPossible
from analysis.audit.prompts import KnowledgeIsPerceived, PromptsHoldNoIds
from analysis.audit.rule import EXTENSIONS, Rule, Verdict
from analysis.audit.village import VillageState
from analysis.logbook import Logbook
from ledgers.errors import SetupError
from ledgers.events import KINDS, Data, Event, Note
from ledgers.events.records import Deed

RULES: tuple[type[Rule], ...] = (
    *(
        ActionsAreChosen,
        WordsComeFromTheModel,
        PromptsHoldNoIds,
        FairMenus,
        PerceptionWasPossible,
        KnowledgeIsPerceived,
        OutcomesAreTrue,
    ),
    *(
        SlotsRegisterOnce,
        UrgentPerceptsInterrupt,
        ActionsEndOnce,
        TalkDependsOnTheWorld,
        ForgettingIsLogged,
        PeopleAndGoodsAddUp,
        TrueBills,
    ),
)


_GENERAL_HOOKS = ("on_event", "on_deed", "on_thought", "on_time", "on_prompt")


def _refuse_unknown_hooks(rule: type[Rule]) -> None:
    """A misspelt hook would never be called, and its rule would seem to hold."""
    hooks = [*_GENERAL_HOOKS, *(f"on_{kind}" for kind in KINDS)]
    for name in dir(rule):
        if name.startswith("on_") and name not in hooks:
            close = difflib.get_close_matches(name, hooks, n=1)
            advice = f'Did you mean "{close[0]}"?' if close else f"Use on_KIND or one of {', '.join(_GENERAL_HOOKS)}."
            raise SetupError(
                f'The audit rule {rule.__name__} has "{name}", which names no kind of event or hook. {advice}'
            )


@dataclass(frozen=True)
class Audit:
    """The verdicts on one log, for each of the fourteen rules in order."""

    passed: bool
    """Whether no rule was breached."""
    events: int
    """How many were checked."""
    rules: tuple[Verdict, ...]


class Auditor:
    """Audits one log. Call `see` with each of its events in order, then `close` for the result.

    `fixed_text` is what prompts hold besides the wording that the run recorded. `added` are the rules of scenarios and
    mechanisms, by default those of this package.
    """

    def __init__(self, logbook: Logbook, fixed_text: str, added: Iterable[type[Rule]] | None = None) -> None:
        rules = (*RULES, *(list(EXTENSIONS.values()) if added is None else added))
        for rule in rules:
            _refuse_unknown_hooks(rule)
        self._logbook = logbook
        self._village = village = VillageState(logbook, fixed_text)
        # Another apparatus made an imported log, and did not record what the rules are checked by.
        applied = () if "imported" in logbook.meta else rules
        self._rules = [rule(village) for rule in applied if rule.scenario in (None, village.settings.scenario)]
        self._on_kind: dict[str, list[Callable[..., None]]] = {}
        self._on_time, self._on_prompt = self._checks("on_time"), self._checks("on_prompt")
        self._t, self._events = 0.0, 0
        self._to_come = deque(logbook.stretches[1:])
        self._behaviours_now = [village.behaviour]
        """Those of the current instant's events."""

    def see(self, event: Event) -> None:
        if event.t > self._t:
            self._move_to(event.t)
        while self._to_come and self._to_come[0].seq <= event.seq:
            self._village.behaviour = self._to_come.popleft().behaviour
            self._behaviours_now.append(self._village.behaviour)
        data = event.data
        kind = data.kind
        if kind not in self._on_kind:
            self._on_kind[kind] = self._checks_for(data)
        for check in self._on_kind[kind]:
            check(event, data)
        if self._rules:
            self._village.observe(event, kind)
        self._events += 1

    def close(self) -> Audit:
        # An unfinished log may break off in the middle of an instant, so its last one is not held to account.
        if self._logbook.finished:
            self._move_to(math.nextafter(self._logbook.end, math.inf))
        self._village.behaviour = min((each.behaviour for each in self._logbook.stretches), default=1)
        for rule in self._rules:
            rule.close()
        verdicts = tuple(map(self._verdict_on, RULES))
        return Audit(not any(verdict.breaches for verdict in verdicts), self._events, verdicts)

    def _verdict_on(self, rule: type[Rule]) -> Verdict:
        verdict = rule.verdict([each for each in self._rules if each.number == rule.number])
        if not self._rules:
            return replace(verdict, unseen="anything, since the log is imported")
        if hasattr(rule, "on_prompt") and not self._logbook.reader.has_prompts:
            return replace(verdict, unseen=f"the prompts, which this dataset leaves out, nor {verdict.unseen}")
        return verdict

    def _move_to(self, t: float) -> None:
        self._t, self._village.behaviour = t, min(self._behaviours_now)
        for call, sent in self._village.calls.asked_before(t):
            for check in self._on_prompt:
                check(call, sent)
        for check in self._on_time:
            check(t)
        del self._behaviours_now[:-1]
        self._village.behaviour = self._behaviours_now[0]

    def _checks_for(self, data: Data) -> list[Callable[..., None]]:
        general = {"on_deed": isinstance(data, Deed), "on_thought": isinstance(data, Note) and hasattr(data, "thought")}
        return self._checks("on_event", *(hook for hook, applies in general.items() if applies), f"on_{data.kind}")

    def _checks(self, *names: str) -> list[Callable[..., None]]:
        return [getattr(rule, name) for name in names for rule in self._rules if hasattr(rule, name)]
