"""Rules 8 and 11: slots, and who talks with whom."""

from analysis.audit.indexes import RecentDict
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.calls import CallKey
from ledgers.events import Event, notes, percepts, records
from ledgers.events.notes import Mused

_ANSWER_KEYS = {
    "place_name": ("place_name", "place"),
    "place_at": ("place",),
    "request": ("request",),
    "news": ("news",),
    "disputes": ("news",),
    "offer": ("offer",),
    "accepts": ("accept",),
    "releases": ("release",),
    "extends": ("more_time",),
    "invites": ("invite", "request"),
    "withdraws": ("withdraw",),
    "meeting": ("meeting",),
    "attends": ("attend",),
    "joint": ("together",),
    "hands": ("hand_over",),
    "free_news": ("tell",),
    "rule": ("rule",),
    "stance": ("stance",),
}
"""For each of a village's slots, the keys of an answer that can fill it."""
_VOICES_AT_A_GATHERING = 8


class SlotsRegisterOnce(Rule):
    """Each hearer gets an utterance once, with the slots that were spoken, and bystanders only if overhearing is on.
    An utterance has only slots that its recorded answer filled, and none that was logged as unspoken."""

    number = 8
    rule = "A slot registers once, for those who heard it. A place name must occur in the words."

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._registered: RecentDict[tuple[str | None, int], bool] = RecentDict()
        self._unspoken: RecentDict[tuple[CallKey, str], bool] = RecentDict()

    def on_unspoken(self, event: Event, data: notes.Unspoken) -> None:
        is_filled = self.village.calls.answer(data.call, event).get(data.slot) is not None
        self.require(is_filled, event, "the recorded answer did not fill that slot", since=2)
        self._unspoken.put((data.call, data.slot), True)

    def on_said(self, event: Event, data: percepts.Said) -> None:
        for slot in filter(vars(data.slots).get, _ANSWER_KEYS):
            answer = self.village.calls.answer(data.call, event)
            # A no to a meeting is spoken. A no to an offer leaves its slot empty.
            keys = [key for key in _ANSWER_KEYS[slot] if answer.get(key) or (key, answer.get(key)) == ("attend", False)]
            if self.require(keys, event, "the recorded answer did not fill that slot", since=2):
                is_spoken = not all(self._unspoken.get((data.call, key)) for key in keys)
                self.require(is_spoken, event, "an unspoken slot was heard: it is in the utterance", since=2)

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if found := self.village.cause_of(event, percepts.Said):
            said = found[1]
            self.require(vars(said.slots) == vars(data.slots), event, "the slots are not those that were spoken")
            self.require(self._registered.is_first((event.actor, found[0].seq), True), event, "it registered twice")
            self.require(said.in_game == data.in_game, event, "it was not heard as it was spoken", since=2)
            bystander, carries = event.actor not in said.to, self.village.settings.talk.overhearing
            entitled = data.overheard == bystander and ((carries and said.in_game != "whispered") or not bystander)
            self.require(entitled and event.actor != data.speaker, event, "the words were not for this villager's ears")


class TalkDependsOnTheWorld(Rule):
    """Those in a conversation were awake, within hailing distance of its starter and not behind a wall. Only they
    speak, within the limits of size and turns. One who chose to address a gathering may have any number in earshot,
    with a turn for up to eight of them and one more. A confrontation takes in only those in earshot who chose to back
    its starter up. In the embedded world every choice and utterance takes effect exactly `think_time` after it was
    asked for, so a slow or busy model cannot have changed who met whom."""

    number = 11
    rule = "Who talks with whom depends on the world, never on free API slots."
    unseen = "whether a conversation that could have begun was held back"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._turns: RecentDict[int, int] = RecentDict()
        self._most_turns: RecentDict[int, int] = RecentDict()
        self._mused_from: RecentDict[CallKey, float] = RecentDict()

    def on_talk_began(self, event: Event, data: records.TalkBegan) -> None:
        village, talk = self.village, self.village.settings.talk
        starter, size = data.members.get(event.actor or ""), len(data.members)
        is_gathering = data.purpose == "address" and village.intent_of(event.actor).option == "address"
        backers = list(data.members)[2:] if data.purpose == "confront" else []
        in_earshot, hearing_m = data.members if is_gathering else backers, village.settings.senses.hearing_m
        near = starter and all(
            village.can_perceive(who, at, starter, hearing_m if who in in_earshot else talk.start_m)
            for who, at in data.members.items()
        )
        self.require(near, event, "someone in it could not have been hailed")
        self.require(
            size >= 2 and (is_gathering or size <= talk.group_size), event, "it has too few or too many members"
        )
        for intent in map(village.intent_of, backers):
            is_backing = (intent.option, intent.person) == ("back_up", event.actor)
            self.require(is_backing, event, "someone in the confrontation had not chosen to back it up", since=2)
        if data.purpose == "address":
            self.require(is_gathering, event, "the starter had not chosen to address anyone", since=2)
        if is_gathering:
            self._most_turns.put(event.seq, max(talk.turns, min(size, _VOICES_AT_A_GATHERING) + 1))

    def on_said(self, event: Event, data: percepts.Said) -> None:
        self.on_decided(event, data)
        if self.village.has_fixed_turns or (data.in_game and event.actor in self.village.at_a_game):
            return
        joined = self.village.talking.get(event.actor)
        self.require(
            joined and vars(joined.data)["talk"] == data.talk, event, "the speaker is not in that conversation"
        )
        self._turns.put(data.talk, turns := (self._turns.get(data.talk) or 0) + 1)
        most = self._most_turns.get(data.talk) or self.village.settings.talk.turns
        self.require(turns <= most, event, "the conversation has too many turns")

    def on_mused(self, event: Event, data: Mused) -> None:
        """A strategy's calls share one `think_time` with the question that they serve."""
        if self._mused_from.get(data.serves) is None and (call := self.village.calls.find(data.call, event)):
            self._mused_from.put(data.serves, call.t)

    def on_decided(self, event: Event, data: notes.Decided | percepts.Said) -> None:
        if not self.village.lag_seconds and (call := self.village.calls.find(data.call, event)):
            mused_from = self._mused_from.get(data.call)
            asked = call.t if mused_from is None else mused_from
            on_time = abs(event.t - asked - self.village.settings.think_time) < 0.002
            self.require(on_time, event, "the answer did not take effect think_time after its question")
