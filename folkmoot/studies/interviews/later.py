"""Interviewing the villagers of a run from outside it. Each mind is made again from the log, as it stood."""

import hashlib
import heapq
from collections.abc import Callable, Sequence

from analysis.annotations import InterviewAnswer
from analysis.event_search import folded
from analysis.importers.source import refuse_imported
from analysis.logbook import Logbook
from brain.messages import Cue
from brain.rebuilding import REBUILT_FROM, RebuiltMind
from folkmoot.plugins.loading import activate, activate_as_recorded
from folkmoot.studies.interviews.agent import PURPOSE
from folkmoot.studies.side_calls import SideCalls, annotating, require_writable, settings_for
from ledgers.calls import Request
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.events.percepts import Arrived
from ledgers.events.records import RunBegan, SettingsChanged
from ledgers.events.studies import Briefed, Interviewed
from world_configs.durations import format_duration
from world_configs.loading import Override
from world_configs.studies import EVERYONE, Question


def interview(
    logbook: Logbook,
    asked: Question,
    label: str | None,
    who: Sequence[str],
    at: float | None,
    changes: list[Override],
    report: Callable[[str], None],
) -> list[tuple[str, InterviewAnswer]]:
    """Each villager's name and answer. They are also added to the run's annotations."""
    refuse_imported(logbook.meta, "interviewed")
    require_writable(logbook)
    if logbook.settings.scenario != "village":
        raise SetupError(f"Only villagers can be interviewed, and this run is of {logbook.settings.scenario}.")
    t = logbook.end if at is None else at
    if t > logbook.end:
        raise SetupError(f"The run has lived {format_duration(logbook.end)}. Give an earlier time to ask at.")
    names, settings = _living(logbook, who or [EVERYONE], t), settings_for(logbook.settings, changes)
    label = label or f"asked-{hashlib.sha256((asked.model_dump_json() + settings.model).encode()).hexdigest()[:6]}"
    _require_same_form(logbook, label, asked)
    activate_as_recorded(logbook.settings, logbook.meta)
    activate(logbook.settings.plugins)
    with SideCalls.beside(logbook, settings, report) as calls:
        requests = [_request(logbook, each, t, asked) for each in names]
        answers = []
        for villager, answer in zip(names, calls.ask(requests), strict=True):
            fields = {key: (answer or {}).get(key) for key in ("answer", "reason")}
            held = {"villager": villager, "t": t, "label": label, "model": calls.model_of(villager), **fields}
            answers.append(InterviewAnswer.model_validate(held | asked.model_dump()))
        with annotating(logbook) as annotations:
            again = {(label, each, t) for each in names}
            kept = [each for each in annotations.interviews if (each.label, each.villager, each.t) not in again]
            annotations.interviews, annotations.cost_usd = [*kept, *answers], calls.total_usd
    return [(names[each.villager], each) for each in answers]


def _living(logbook: Logbook, wanted: Sequence[str], t: float) -> dict[str, str]:
    """The names, by id, of those whom these names, ids and groups mean at that time."""
    names: dict[str, str] = {}
    groups: dict[str, str] = {}
    died: dict[str, float] = {}
    for event in logbook.reader.events(("arrived", "briefed", "death"), until=t, last_seq=logbook.last_seq):
        who, data = event.actor or "", event.data
        if type(data) is Arrived:
            names[who] = data.persona.name
        elif type(data) is Briefed:
            groups[who] = data.group
        else:
            died[who] = event.t
    living: dict[str, str] = {}
    for name in wanted:
        found = [who for who in names if name and name in (EVERYONE, who, names[who], groups.get(who))]
        if not (found := found or [who for who in names if folded(names[who]) == folded(name)]):
            hint = suggestion(name, [*names.values(), *groups.values()]) or " The table `people` lists them."
            raise SetupError(f"At {format_duration(t)} the run has no villager or group {quoted(name)}.{hint}")
        if died.keys() >= {*found}:
            last = format_duration(max(died[who] for who in found))
            raise SetupError(f"{name} had died by then, at {last}. Give an earlier time to ask at.")
        living |= {who: names[who] for who in found if who not in died}
    return living


def _require_same_form(logbook: Logbook, label: str, asked: Question) -> None:
    """Answers under one label are averaged together."""
    scheduled = [event.data for event in logbook.events([Interviewed.kind]) if type(event.data) is Interviewed]
    earlier: list[Interviewed | InterviewAnswer] = [*scheduled, *logbook.annotations.interviews]
    for each in earlier:
        if each.label == label and (list(each.choices or ()), each.scale) != (asked.choices or [], asked.scale):
            raise SetupError(f"The label {label} belongs to a question that takes other answers. Choose another.")


def _request(logbook: Logbook, who: str, t: float, asked: Question) -> Request:
    reader, began = logbook.reader, logbook.reader.event(1)
    own = reader.events(REBUILT_FROM, who, until=t, last_seq=logbook.last_seq)
    changes = reader.events([SettingsChanged.kind], until=t, last_seq=logbook.last_seq)
    rebuilt = RebuiltMind(logbook.history[0], began.data.lacks if began and type(began.data) is RunBegan else ())
    for event in heapq.merge(own, changes, key=lambda event: event.seq):
        rebuilt.observe(event)
    request = rebuilt.mind.react(t, (), Cue(PURPOSE, asked.model_dump())).request
    assert request
    return request
