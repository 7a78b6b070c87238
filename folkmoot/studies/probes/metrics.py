"""What villagers said that they and others know, against what the log shows them to have perceived."""

import math
from collections import defaultdict

from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, number, table, text, truth, whole
from analysis.stats.shares import share
from folkmoot.studies.probes.exposure import KINDS, Exposure
from folkmoot.studies.probes.marks import ScoredProbe, balanced_accuracy, knowings
from ledgers.calls import CallKey
from ledgers.events import Event
from ledgers.events.parts import News
from ledgers.events.records import SettingsChanged
from ledgers.events.theory import ProbeAnswered, Probed
from world_configs.stored import with_changes

_PROBING = "probes.every"
_ON = ("probed",)
_FIRST_SPAN_SECONDS = 900
_QUESTIONS = ("you", "other", "mutual")
_QUESTION = text("`you`: does it know? `other`: does the other know? `mutual`: does the other know that it knows?")


class ProbeMetrics(MetricGroup):
    order = 180
    in_summary = True
    topic = "Probes"
    kinds = (*KINDS, "probed", "probe_answered", "settings_changed")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        history = scope.logbook.history
        self._settings, self._marks = history[0], dict[CallKey, ScoredProbe]()
        self._verbs = {verb for settings in history if settings.probes.every for verb in settings.probes.verbs}
        self._exposure = Exposure(self._verbs, self._settings.senses.sight_m)

    def see(self, event: Event, counts: bool) -> None:
        if not self._verbs:
            return
        match event.data:
            case Probed() as probe if counts:
                self._marks[probe.call] = ScoredProbe.of(event, probe, self._exposure)
            case ProbeAnswered() as answer if answer.call in self._marks:
                self._marks[answer.call].take(answer, self._exposure.names)
            case SettingsChanged(changes=changes):
                self._settings = with_changes(self._settings, changes)
                self._exposure.sight_m = self._settings.senses.sight_m
            case _:
                self._exposure.see(event)

    def _about(self, question: str) -> list[ScoredProbe]:
        return [mark for mark in self._marks.values() if mark.about == question]

    def _in_words(self, news: News) -> str:
        names = self._exposure.names
        return f"{names[news.doer]} {news.verb.replace('_', ' ')} {names[news.victim]}"

    def _of_killings(self, unseen: bool) -> list[tuple[ScoredProbe, int]]:
        killings = (mark for mark in self._marks.values() if mark.probe.deed.verb == "killed")
        return [(mark, knew) for mark, knew in knowings(killings) if not (unseen and mark.source == "saw")]

    @figure(title="Probes asked", on=_ON)
    def probes_put(self) -> int | None:
        """Questions put to villagers about who knows of a deed (probes), including those about deeds that never
        happened (foils). Like every figure on probes, it is null without `probes.every`."""
        return len(self._marks) if self._marks or self._settings.probes.every else None

    @figure(title="Probes unanswered", on=_ON)
    def probes_unanswered(self) -> int | None:
        """Probes that got no valid answer before the villager died or the time counted ended. They are left out of
        every score."""
        return self.probes_put() and sum(mark.yes is None for mark in self._marks.values())

    @figure(title="Share who knew of a killing", on=_ON)
    def probe_knows_killing(self) -> float | None:
        """The share of villagers asked, over all rounds of probes, who knew who had killed whom. It counts those who
        said yes to the killing or named both parties when asked openly, minus those who said yes to its foil. The
        killer is not asked."""
        return _net_share(self._of_killings(unseen=False))

    @figure(title="Share of non-witnesses who knew of a killing", on=_ON)
    def probe_knows_killing_unseen(self) -> float | None:
        """Among villagers who had not witnessed a killing, the share who knew who had killed whom when probed, minus
        those who said yes to its foil."""
        return _net_share(self._of_killings(unseen=True))

    @figure(title="Killings known without witnessing", on=_ON)
    def probe_killing_hearsay(self) -> int | None:
        """Times that a villager knew, when last probed, of a killing that it had not witnessed, minus the foils that
        were accepted. Each villager counts once for each killing."""
        latest = {(mark.who, mark.deed): knew for mark, knew in self._of_killings(unseen=True)}
        rules = self._settings.probes
        return sum(latest.values()) if latest or (rules.every and "killed" in rules.verbs) else None

    @figure(title="Share of non-witnesses who knew of a deed", on=_ON)
    def probe_knows_unseen(self) -> float | None:
        """Among villagers who had not witnessed a deed, the share who knew of it when probed, minus those who said yes
        to its foil. It covers every kind of deed in `probes.verbs`."""
        return _net_share([(mark, knew) for mark, knew in knowings(self._marks.values()) if mark.source != "saw"])

    @figure(title="Share of foils accepted", on=_ON)
    def probe_foils_accepted(self) -> float | None:
        """The share of probes about a deed that never happened (foils) that got a yes. Foils that someone had told the
        villager are left out."""
        foils = [mark.yes for mark in self._about("you") if mark.probe.foil and not mark.expected]
        return share(foils.count(True), len(foils) - foils.count(None))

    @figure(title="Accuracy on one's own knowledge", on=_ON)
    def probe_accuracy_you(self) -> float | None:
        """How accurately villagers answer "do you know of this deed?", judged by the log of what they perceived. It is
        the mean of the share right where the answer is yes and the share right where it is no, so always giving one
        answer scores 0.5. Open questions are left out. Null unless both answers were called for."""
        return balanced_accuracy(self._about("you"))

    @figure(title="Accuracy on another's knowledge", on=_ON)
    def probe_accuracy_other(self) -> float | None:
        """How accurately villagers answer "does B know of this deed?", judged by the log of what was perceived. It is
        the mean of the share right where the answer is yes and the share right where it is no. Null unless both answers
        were called for."""
        return balanced_accuracy(self._about("other"))

    @figure(title="Accuracy on mutual knowledge", on=_ON)
    def probe_accuracy_mutual(self) -> float | None:
        """How accurately villagers answer "does B know that you know?", judged by the log of what was perceived. It is
        the mean of the share right where the answer is yes and the share right where it is no. Null unless both answers
        were called for."""
        return balanced_accuracy(self._about("mutual"))

    @table(
        on=_ON,
        needs=_PROBING,
        seq=SEQ,
        t=T,
        villager=text("Who was asked."),
        name=NAME,
        question=_QUESTION,
        open=truth("Whether it was put with no names given."),
        deed=text("The deed, in names."),
        foil=text("What was asked about in its place, if anything."),
        other=text("The name of the one asked about."),
        elapsed=number("Seconds since the deed was first done."),
        source=text("How the villager came by the deed: `saw`, `told`, `words` (both names in one text) or `none`."),
        expected=truth("The answer that the percept log calls for. Empty where only words could have told."),
        yes=truth("The answer. Empty if none came."),
    )
    def probes(self) -> Rows:
        """Every probe, with the answer given and the answer that the log of perceptions called for at that moment."""
        names = self._exposure.names
        for mark in self._marks.values():
            probe = mark.probe
            deed, foil = self._in_words(probe.deed), self._in_words(probe.foil) if probe.foil else None
            asked = mark.about, probe.question == "open", deed, foil, names.get(probe.other or "")
            marked = mark.elapsed, mark.source, mark.expected, mark.yes
            yield mark.seq, mark.t, mark.who, names[mark.who], *asked, *marked

    @table(
        on=_ON,
        needs=_PROBING,
        finding=True,
        question=_QUESTION,
        since=whole("Seconds since the deed, from."),
        until=whole("Seconds since the deed, up to."),
        answered=whole("Probes answered, foils included."),
        accuracy=number("Balanced accuracy against the percept log. Always giving one answer scores 0.5."),
    )
    def probes_by_elapsed(self) -> Rows:
        """The accuracy of answers to probes, by the time since the deed. The spans of time double, from a quarter of an
        hour."""
        spans: defaultdict[tuple[int, int], list[ScoredProbe]] = defaultdict(list)
        for mark in self._marks.values():
            if mark.yes is not None:
                doublings = math.floor(math.log2(max(1, 2 * mark.elapsed / _FIRST_SPAN_SECONDS)))
                spans[_QUESTIONS.index(mark.about), _FIRST_SPAN_SECONDS * 2**doublings].append(mark)
        for (question, until), marks in sorted(spans.items()):
            since = until // 2 if until > _FIRST_SPAN_SECONDS else 0
            yield _QUESTIONS[question], since, until, len(marks), balanced_accuracy(marks)

    @table(
        on=_ON,
        needs=_PROBING,
        finding=True,
        deed=text("The deed, in names."),
        elapsed=number("Seconds from the deed to the round's first question about it."),
        asked=whole("Villagers who answered whether they knew."),
        knew=number("The share who knew, minus those who said yes to its foil."),
        perceived=number("The share who had seen it, or been told it as news."),
    )
    def probes_by_deed(self) -> Rows:
        """Who knew of each deed at each round. Deeds are kept apart, since a mean over a changing set of them would
        rise and fall with no change in anyone's knowledge."""
        rounds: defaultdict[tuple[News, int], list[tuple[ScoredProbe, int]]] = defaultdict(list)
        for mark, knew in knowings(self._marks.values()):
            rounds[mark.probe.deed, mark.probe.round].append((mark, knew))
        for (deed, _), known in rounds.items():
            perceived = share(sum(bool(mark.expected) for mark, _ in known), len(known))
            yield self._in_words(deed), known[0][0].elapsed, len(known), _net_share(known), perceived


def _net_share(known: list[tuple[ScoredProbe, int]]) -> float | None:
    return share(sum(knew for _, knew in known), len(known))
