"""The checks of the rules and leaders that villagers propose."""

from collections import defaultdict
from dataclasses import dataclass

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, notes, percepts, records
from ledgers.events.proposals import RuleTold


@dataclass
class _Known:
    terms: RuleTold
    percepts: list[int]
    """The villager's percepts of it since it last forgot it."""


class RulesWereHeardOf(Rule):
    """A villager passes on, or takes a stand on, only a rule that it proposed, heard or read, and has not forgotten. It
    puts on a sign only one that it has known. A rule keeps its proposer and its leader as it travels."""

    number = 6
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._known: defaultdict[str | None, dict[int, _Known]] = defaultdict(dict)

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if data.slots.rule and event.cause:
            self._learn(event, event.cause[0], data.slots.rule)

    def on_sign_read(self, event: Event, data: percepts.SignRead) -> None:
        if data.rule and event.cause:
            self._learn(event, event.cause[0], data.rule)

    def on_said(self, event: Event, data: percepts.Said) -> None:
        told, stance = data.slots.rule, data.slots.stance
        if stance:
            known = self._known[event.actor].get(stance.to)
            self.require(known and known.percepts, event, "the speaker takes a stand on a rule that it does not know")
        if told:
            self._check_retelling(event, told, must_remember=True)
            self._learn(event, event.seq, told)

    def on_sign_written(self, event: Event, data: records.SignWritten) -> None:
        if data.rule:  # its words were chosen some steps earlier
            self._check_retelling(event, data.rule, must_remember=False)

    def on_forgot(self, event: Event, data: notes.Forgot) -> None:
        if data.store == "rules":
            lost = [each for each in self._known[event.actor].values() if set(each.percepts) & set(data.sources)]
            self.require(len(lost) == len(data.sources), event, "what was forgotten was no rule that the villager knew")
            for known in lost:  # it may have heard it again since the percept that filled its memory
                known.percepts = [seq for seq in known.percepts if seq > max(event.cause, default=event.seq)]

    def _learn(self, event: Event, origin: int, told: RuleTold) -> None:
        self._known[event.actor].setdefault(told.id or origin, _Known(told, [])).percepts.append(event.seq)

    def _check_retelling(self, event: Event, told: RuleTold, must_remember: bool) -> None:
        if told.id is None:
            return
        known = self._known[event.actor].get(told.id)
        is_known = known and (known.percepts or not must_remember)
        if self.require(is_known, event, "the villager passes on a rule that it does not know") and known:
            is_same = (known.terms.proposer, known.terms.leader) == (told.proposer, told.leader)
            self.require(is_same, event, "the rule has another proposer or leader than the villager was told")


class RulesAreAsWorded(Rule):
    """A rule is told or posted, a stand is taken, and a sign is signed, only if that slot is on. A rule's words were
    said aloud or stand on the sign. It is new exactly if the recorded answer says so, and then its proposer is the one
    who gave that answer. A stand is that of the recorded answer. A reader gets the sign's own rule and writer."""

    number = 8
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._signs: dict[int, tuple[str | None, RuleTold | None]] = {}

    def on_said(self, event: Event, data: percepts.Said) -> None:
        village, told, stance = self.village, data.slots.rule, data.slots.stance
        if told or stance:
            self.require(village.settings.talk.rule_slot, event, "it fills a slot that is switched off")
        if told:
            is_spoken = told.words and told.words in data.words
            self.require(is_spoken, event, "an unspoken slot was heard: it is not in the words")
            answer = village.slot_answered(event, data, "rule")
            self._check_origin(event, told, answer.get("which", "new"))
            if told.id is None:
                is_as_answered = bool(told.leader) == bool(answer.get("leader"))
                self.require(is_as_answered, event, "the recorded answer says otherwise of a leader")
        if stance:
            is_as_answered = village.slot_answered(event, data, "stance").get("agrees") is stance.yes
            self.require(is_as_answered, event, "the stand is not that of the recorded answer")

    def on_sign_written(self, event: Event, data: records.SignWritten) -> None:
        self._signs[event.seq] = event.actor, data.rule
        if data.rule:
            # A fork may have switched it off while the writer looked for a spot.
            was_on = any(settings.talk.rule_slot for settings in self.village.logbook.history)
            self.require(was_on, event, "it posts a rule, which is switched off")
            self.require(data.rule.words == data.words, event, "the rule is not in the words of the sign")
            self._check_origin(event, data.rule, self.village.calls.answer(data.call, event).get("rule"))

    def on_sign_read(self, event: Event, data: percepts.SignRead) -> None:
        author, rule = self._signs.get(event.cause[0] if event.cause else 0, (None, None))
        signed = author if self.village.settings.talk.rule_slot else None
        if signed or rule or data.author or data.rule:
            self.require((data.author, data.rule) == (signed, rule), event, "the sign has another writer or rule")

    def _check_origin(self, event: Event, told: RuleTold, which: object) -> None:
        is_as_answered = str(which).isdigit() if told.id else which == "new"
        self.require(is_as_answered, event, "the recorded answer says otherwise of whether the rule is new")
        if told.id is None:
            self.require(told.proposer == event.actor, event, "a new rule is credited to someone else")
