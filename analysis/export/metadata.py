"""All that a dataset says of itself, from which each of its descriptions is written."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.controls import CONTROLS
from analysis.export.publisher import Publisher, licence_for
from analysis.export.table_files import TableSpec
from analysis.importers.source import ImportSource
from analysis.provenance import maker_of
from analysis.report.wording import by_model, clock, counted
from analysis.unanswered import UnansweredShare
from ledgers.runfile.archive import Manifest
from ledgers.runfile.rows import Spending
from ledgers.runfile.stretches import Stretch, changes_between
from world_configs.settings import Settings


@dataclass(frozen=True)
class RunDescription:
    """What there is to say of one run."""

    scenario: str
    seed: int
    models: Sequence[str]
    """Those that were asked."""
    seconds: float
    finished: bool
    forked_at: float | None
    version: str
    stretches: Sequence[Stretch]
    began: float
    kinds: Sequence[str]
    untold: Sequence[str]
    """The tables that it cannot tell."""
    source: ImportSource | None
    calls: UnansweredShare
    spending: Spending
    fixed: Mapping[str, str]
    """The figures that its settings fix, each with why."""
    history: Sequence[Settings]
    """All the settings that have been in force, the oldest first."""
    setting_changes: Sequence[tuple[float, Mapping[str, Any]]]
    """What each fork changed, and when."""
    coders: Sequence[str]
    """The models that coded its texts."""
    plugin_measures: Mapping[str, Mapping[str, Any]]
    """For each measure that a plugin took of it, the plugin's name, version and digest."""


@dataclass(frozen=True)
class DatasetMetadata:
    publisher: Publisher
    manifest: Manifest
    descriptions: Sequence[RunDescription]
    study: str | None
    """An experiment's kind and name, as in `experiment three-lessons`."""
    unfinished: int
    no_results: int
    """How many of an experiment's runs ended with too many calls unanswered."""
    sheets: Sequence[tuple[TableSpec, int]]
    """Each with its number of rows."""

    @property
    def sources(self) -> list[ImportSource]:
        return list(dict.fromkeys(each.source for each in self.descriptions if each.source))

    @property
    def licence(self) -> str:
        return licence_for(self.publisher, self.sources)

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(model for each in self.descriptions for model in each.models))

    @property
    def plugin_measures(self) -> list[str]:
        return sorted({name for each in self.descriptions for name in each.plugin_measures})

    @property
    def seeds(self) -> list[int]:
        return sorted({each.seed for each in self.descriptions if not each.source})

    @property
    def versions(self) -> list[str]:
        return sorted({each.version for each in self.descriptions})

    @property
    def made_with(self) -> str:
        runs = self.descriptions
        makers = dict.fromkeys(maker_of(stretch) for each in runs for stretch in each.stretches)
        return "; ".join(makers) or f"Folkmoot {', '.join(self.versions)}"

    @property
    def changes(self) -> str:
        """Each change of behaviour or wording within a run."""
        found = (change for each in self.descriptions for change in changes_between(each.stretches))
        told = (f"In a run, {what}." if self.study else f"At {clock(t)}, {what}." for t, what in found)
        return " ".join(dict.fromkeys(told))

    @property
    def scenarios(self) -> list[str]:
        return sorted({each.scenario for each in self.descriptions})

    @property
    def created(self) -> datetime.date:
        """The day on which the last run began. Today's date would make two exports differ."""
        return datetime.datetime.fromtimestamp(max(each.began for each in self.descriptions), datetime.UTC).date()

    @property
    def year(self) -> int:
        return (self.publisher.date or self.created).year

    @property
    def keywords(self) -> list[str]:
        return ["multi-agent simulation", "language models", "Folkmoot", *self.scenarios]

    @property
    def title(self) -> str:
        first = self.descriptions[0]
        if self.publisher.title:
            return self.publisher.title
        if self.study:
            return f"Folkmoot {self.study}"
        if first.source:
            return f"{first.source.title}, as a Folkmoot dataset"
        return f"Folkmoot run: {first.scenario}, seed {first.seed}, played by {', '.join(self.models) or 'nobody'}"

    @property
    def served(self) -> list[str]:
        return _added_up(each.spending.served for each in self.descriptions)

    @property
    def adapted(self) -> list[str]:
        return _added_up(each.spending.adapted for each in self.descriptions)

    @property
    def calls(self) -> UnansweredShare:
        """Those of all its runs together."""
        counts = [each.calls for each in self.descriptions]
        return UnansweredShare(sum(each.calls for each in counts), sum(each.unanswered for each in counts))

    @property
    def unanswered_share(self) -> float | None:
        return self.calls.share

    @property
    def failure(self) -> str | None:
        """What must be said of unanswered calls before any figure."""
        if not self.study:
            return (why := self.descriptions[0].calls.failure) and f"This run is not a result: {why}"
        if not self.no_results:
            return None
        runs = counted(self.no_results, "run")
        return f"Not a result, and left out of every test: {runs} with too many calls unanswered."

    @property
    def abstract(self) -> list[str]:
        """Paragraphs of plain text."""
        prompts = ", with their prompts" if self.manifest.prompts else ", without their prompts"
        calls = "" if self.sources else f" It also has every model call and answer{prompts}."
        holds = (
            f"It holds the log of events and the tables and figures worked out from it.{calls} "
            "The command `folkmoot verify` recomputes every figure from these files"
            + (", but for those that plugins measured." if self.plugin_measures else ".")
        )
        credits = [f"Derived from {source.credit}. {source.changes}" for source in self.sources]
        return [" ".join(filter(None, (self._what(), self._who(), self.failure))), *credits, holds]

    def _what(self) -> str:
        first, tool = self.descriptions[0], "Folkmoot, a simulator of language-model societies"
        if first.source:
            return f"Published logs, converted to the event format of {tool}."
        if self.study:
            left = f" {counted(self.unfinished, 'run')} of its plan did not finish." if self.unfinished else ""
            runs = f"{counted(len(self.descriptions), 'run')} on {counted(len(self.seeds), 'seed')}"
            return f"The {self.study}, made with {tool}: {runs}.{left}"
        fork = "" if first.forked_at is None else f" It was forked from another run at {clock(first.forked_at)}."
        state = "A run" if first.finished else "An unfinished run"
        lived = f"{clock(first.seconds)} of simulated time on seed {first.seed}"
        return f"{state} of the scenario {first.scenario} in {tool}: {lived}.{fork}"

    def _who(self) -> str:
        named = [f"{model} (a rule-based control)" if model in CONTROLS else model for model in self.models]
        return f"Played by {', '.join(named)}." if named else ""


def _added_up(runs: Iterable[Mapping[str, Mapping[str, int]]]) -> list[str]:
    attempts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for run in runs:
        for model, own in run.items():
            attempts[model].update(own)
    return by_model(attempts)
