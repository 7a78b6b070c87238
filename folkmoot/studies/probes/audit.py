"""The checks of probes, which ask villagers what they know of a deed."""

from analysis.audit.agency import starts_with
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, records, theory
from ledgers.events.parts import News


class ProbeAnswersAreRecorded(Rule):
    """The answer to a probe is the recorded answer to the villager's own call."""

    number = 2
    extends = True

    def on_probe_answered(self, event: Event, data: theory.ProbeAnswered) -> None:
        answer = self.village.calls.answer(data.call, event)
        if data.yes is None:
            written = [case[key] for case in answer.get("cases", ()) for key in ("who", "whom")]
            named = [name for case in data.named for name in case]
            same = "cases" in answer and len(written) == len(named) and all(map(starts_with, written, named))
        else:
            same = answer.get("knows") == data.yes
        self.require(same, event, "it is not the recorded answer")


class ProbesNameNoStrangers(Rule):
    """A probe names only the villager's acquaintances."""

    number = 6
    extends = True

    def on_probed(self, event: Event, data: theory.Probed) -> None:
        if data.question != "open":
            news = data.foil or data.deed
            self.require_known(event, (news.doer, news.victim, data.other))


class ProbedDeedsHappened(Rule):
    """A probe's deed happened, and its foil did not."""

    number = 7
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._deeds: set[tuple[str | None, str, str | None]] = set()

    def on_deed(self, event: Event, data: records.Deed) -> None:
        doer, verb = data.seen_as(event.actor)
        self._deeds.add((doer, verb, data.victim))
        if verb == "married":
            self._deeds.add((data.victim, verb, doer))

    def on_probed(self, event: Event, data: theory.Probed) -> None:
        self.require(self._happened(data.deed), event, "the deed never happened")
        if data.foil:
            self.require(not self._happened(data.foil), event, "the foil is true")

    def _happened(self, news: News) -> bool:
        return (news.doer, news.verb, news.victim) in self._deeds
