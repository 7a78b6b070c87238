"""How many texts have each code, which they are, and how far two coders agree."""

import itertools

from analysis.annotations import Coding
from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, number, table, text, whole
from analysis.stats.shares import share
from folkmoot.studies.coding.texts import KINDS_OF, Text, TextReader
from ledgers.events import Event

_LABELLED = {"pattern": "by pattern", "model": "model-labelled", "user": "the user's labels"}
_ON = ("said",)


def kappa(both: int, first: int, second: int, neither: int) -> float | None:
    """Cohen's. None where chance alone gives full agreement, as when neither coder ever gives the code."""
    spread = (both + first) * (first + neither) + (both + second) * (second + neither)
    return round(2 * (both * neither - first * second) / spread, 6) if spread else None


class CodeMetrics(MetricGroup):
    order = 174
    topic = "Codes"
    kinds = tuple(dict.fromkeys(itertools.chain(*KINDS_OF.values())))

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._reader = scope.shared(PopulationMetrics), TextReader(scope.logbook)
        self._annotations = scope.logbook.annotations
        self._sources = {source for each in self._annotations.codings for source in each.definition.get("on", ())}
        self._texts: dict[int, Text] = {}

    def see(self, event: Event, counts: bool) -> None:
        if self._sources and counts and (found := self._reader.text_in(event)).words and found.source in self._sources:
            self._texts[event.seq] = found

    def _whole(self) -> list[Coding]:
        return [each for each in self._annotations.codings if self.scope.logbook.has_whole(each, self.scope.stop)]

    def _judged(self, coding: Coding) -> set[int]:
        if coding.by == "user":
            return self._texts.keys() & {*coding.hits, *coding.misses}
        applies = (seq for seq, each in self._texts.items() if each.source in coding.definition["on"])
        return set(applies).difference(coding.unanswered)

    @figure(title="Texts given the code", on=_ON)
    def codes(self) -> dict[str, int | None] | None:
        """For each code, by its label, the number of texts that its first coder gave that code. The texts are
        utterances unless the code names others. An entry is null if the run has gone on since it was coded, or if the
        coding model left more than a tenth of the texts unanswered."""
        whole_ones, leading = self._whole(), self._annotations.leading()
        found = {
            label: len(self._texts.keys() & each.hits) if each in whole_ones else None
            for label, each in leading.items()
        }
        return found or None

    @figure(title="Coders", on=_ON)
    def coders(self) -> dict[str, str] | None:
        """For each code, by its label, its first coder: `pattern`, or `model-labelled` and the model."""
        leading = self._annotations.leading().items()
        return {
            label: "pattern" if it.by == "pattern" else f"model-labelled: {it.coder}" for label, it in leading
        } or None

    @figure(title="Cost of coding and later interviews", on=_ON)
    def annotation_cost_usd(self) -> float | None:
        """What coding and interviews after the run have cost in US dollars, for the whole run. `cost_usd` does not
        include it."""
        added = self._annotations
        return round(added.cost_usd, 9) if added.codings or added.interviews else None

    @table(
        on=_ON,
        seq=SEQ,
        t=T,
        label=text("The code."),
        labelled=text("`by pattern`, `model-labelled`, or `the user's labels`."),
        coder=text("`pattern`, the model, or the user's file."),
        source=text("`speech`, `signs`, `epitaphs`, `thoughts` or `answers`."),
        villager=text("Whose text it is."),
        villager_name=NAME,
        words=text("The text."),
    )
    def coded(self) -> Rows:
        """Each text that a coder gave a code."""
        for coding in self._whole():
            for found in filter(None, map(self._texts.get, coding.hits)):
                given = coding.label, _LABELLED[coding.by], coding.coder
                yield found.seq, found.t, *given, found.source, *self._lives.named(found.who), found.words

    @table(
        on=_ON,
        label=text("The code."),
        first=text("One coder."),
        second=text("The other."),
        texts=whole("The texts that both judged."),
        both=whole("Those to which both gave the code."),
        first_only=whole("Those to which only the first did."),
        second_only=whole("Those to which only the second did."),
        share=number("The share on which they agree."),
        kappa=number("Cohen's kappa: 1 is full agreement, and 0 is what chance gives. Null if neither ever varies."),
    )
    def code_agreement(self) -> Rows:
        """How far each two coders of one code agree."""
        for one, other in itertools.combinations(self._whole(), 2):
            if one.label == other.label:
                judged = self._judged(one) & self._judged(other)
                ones, others = judged.intersection(one.hits), judged.intersection(other.hits)
                counts = len(ones & others), len(ones - others), len(others - ones), len(judged - ones - others)
                agreed = share(counts[0] + counts[3], len(judged))
                yield one.label, one.coder, other.coder, len(judged), *counts[:3], agreed, kappa(*counts)
