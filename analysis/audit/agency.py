"""Rules 1 and 2: what villagers do and say is their own."""

from analysis.audit.indexes import RecentDict
from analysis.audit.menus import split_label
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.calls import CallKey
from ledgers.events import Event, notes, percepts, records
from ledgers.events.notes import Mused

_AIMED = ("attack", "gift", "burial")


class ActionsAreChosen(Rule):
    """Each choice is on its menu and is the recorded answer's, and its intent names that option and person. Its goal
    and gift are the answer's. Each action repeats one decision. Each walk, block, building and deed is caused by the
    villager's own action or conversation, and a blow, gift, knock or grave goes to the person chosen."""

    number = 1
    rule = "Every action and target traces to the villager's own answer."

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._acted_on: RecentDict[int, bool] = RecentDict()

    def on_decided(self, event: Event, data: notes.Decided) -> None:
        offered = self.village.menu_for(event)
        self.require(offered and data.choice in offered.menu, event, "the choice was not on the villager's open menu")
        answer = self.village.calls.answer(data.call, event)
        self.require(answer.get("choice") == data.choice, event, "the choice is not the one in the recorded answer")
        option, target = split_label(data.choice)
        aimed_right = self._is_aimed_at(data.intent.person, option, target)
        self.require(data.intent.option == option and aimed_right, event, "the intent is not what was chosen")
        is_as_answered = (vars(data.goal) if data.goal else None) == answer.get("goal")
        self.require(is_as_answered, event, "the goal is not the one in the recorded answer", since=2)
        is_free = option == "put_in_chest" or (option == "give" and self.village.settings.goods.handover == "any")
        if is_free and "gift" in answer:
            is_as_answered = self._is_the_gift(event, data.intent.goods or {}, answer["gift"])
            self.require(is_as_answered, event, "the gift is not the one in the recorded answer", since=2)
        elif option == "give" and (food := answer.get("food")):
            self.require(data.intent.goods == {food: 1}, event, "the gift is not the one in the recorded answer")

    def _is_aimed_at(self, person: str | None, option: str, target: str | None) -> bool:
        names = self.village.names
        if option in self.village.worded_targets:
            return person is None or (person in names and names[person] in (target or ""))
        return names.get(person) == target if person else target not in self.village.ids

    def _is_the_gift(self, event: Event, goods: dict[str, int], answered: object) -> bool:
        """A villager who names more than it carries gives what it has."""
        if not isinstance(answered, dict):
            return not goods
        item, count = str(answered.get("item")), answered.get("count")
        carried = max(1, self.village.carried[event.actor][item])
        return isinstance(count, int) and goods == {item: min(count, carried)}

    def on_action_began(self, event: Event, data: percepts.ActionBegan) -> None:
        found = self.village.cause_of(event, notes.Decided)
        decided = found and found[0].actor == event.actor and found[1].intent == data.intent
        if self.require(decided, event, "the action is not what the villager decided"):
            self.require(self._acted_on.is_first(event.cause[0], True), event, "one decision began two actions")

    def on_walked(self, event: Event, _: object) -> None:
        if event.kind == "walked" and self.village.is_handing_over(event):
            return
        steps = self.village.script_steps
        if event.cause and self.village.is_own(event.actor, event.cause[0], steps):
            return
        action = self.village.latest_action.get(event.actor)
        self.require(action and action[0] in event.cause, event, "it is no part of the villager's latest action")

    on_placed = on_built = on_sign_written = on_talk_began = on_walked

    def on_knocked(self, event: Event, data: percepts.Knocked) -> None:
        action = self.village.latest_action.get(data.who)
        is_sought = action and action[0] in event.cause and action[1].intent.person == event.actor
        self.require(is_sought, event, "the one who knocked had not chosen to seek this villager", since=2)

    def on_deed(self, event: Event, data: records.Deed) -> None:
        if event.kind == "gift" and self.village.is_handing_over(event):
            return
        if event.kind not in ("death", "staged") and event.kind not in self.village.joint_deeds:
            if spoken := self.village.cause_of(event, percepts.Said):
                self.require(spoken[0].actor == event.actor, event, "it was done by someone else's words")
            else:
                self.on_walked(event, data)
        if event.kind in _AIMED:
            require_chosen_target(self, event, data)


def require_chosen_target(rule: Rule, event: Event, deed: records.Deed) -> None:
    """Check that a deed was done to the person whom the villager's latest action names."""
    action = rule.village.latest_action.get(event.actor)
    rule.require(action and action[1].intent.person == deed.victim, event, "its target was not the one chosen")


class WordsComeFromTheModel(Rule):
    """Speech, signs, epitaphs, thoughts, plans, summaries, notes, views, cards and the words of a strategy's modules
    are in the recorded answer to the villager's own call, and no answer is spoken twice. What is heard or read is what
    was said or written."""

    number = 2
    rule = "Words credited to a villager came from its model."

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._used: RecentDict[CallKey, bool] = RecentDict()
        self._signs: dict[int, int] = {}

    def on_said(self, event: Event, data: percepts.Said) -> None:
        written = self.village.calls.answer(data.call, event).get("words")
        # A cut may leave a few characters fewer, where it falls on white space.
        cut = len(data.words) >= self.village.settings.talk.max_characters - 2
        same = isinstance(written, str) and (
            starts_with(written, data.words) if cut else bare(written) == bare(data.words)
        )
        self.require(same, event, "the words are not those of the recorded answer")
        self.require(self._used.is_first(data.call, True), event, "one answer was spoken twice")

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        found = self.village.cause_of(event, percepts.Said)
        same = found and (found[0].actor, found[1].words) == (data.speaker, data.words)
        self.require(same, event, "the speaker did not say these words")

    def on_sign_written(self, event: Event, data: records.SignWritten) -> None:
        self._signs[event.seq] = hash((data.at, data.words))
        self._require_answered(event, data.call, data.words)

    def on_sign_read(self, event: Event, data: percepts.SignRead) -> None:
        same = event.cause and self._signs.get(event.cause[0]) == hash((data.at, data.words))
        self.require(same, event, "these words were not written there")

    def on_decided(self, event: Event, data: notes.Decided) -> None:
        self._require_answered(event, data.call, data.thought, data.role or "")
        self._require_under("plan", event, data.call, data.plan)

    def on_summary(self, event: Event, data: notes.Summary) -> None:
        self._require_answered(event, data.call, data.words)
        self._require_under("note", event, data.call, data.note)
        self._require_under("plan", event, data.call, data.plan)
        people = self.village.calls.answer(data.call, event).get("people")
        written = [each for each in people if isinstance(each, dict)] if isinstance(people, list) else []
        for who, view in data.views.items():
            of_them = (each.get("view") for each in written if each.get("name") == self.village.names.get(who))
            is_written = any(starts_with(each, view) for each in of_them)
            self.require(is_written, event, "the view is not the recorded answer's of that person", since=2)

    def on_mused(self, event: Event, data: Mused) -> None:
        written = self.village.calls.answer(data.call, event).get(data.call.purpose, "")  # none, if unanswered
        self.require(starts_with(written, data.words), event, "the words are not those of the recorded answer")

    def on_card(self, event: Event, data: notes.Card) -> None:
        fields = ("values", "taboo", "manner", "flaw", "virtue")
        people = (*self.village.settings.people, *self.village.settings.strangers)
        fixed = {getattr(person, field) for person in people for field in fields}
        phrases = [phrase for field in fields if (phrase := getattr(data, field)) not in fixed]
        self._require_answered(event, data.call, *phrases)

    def _require_under(self, key: str, event: Event, call: CallKey, words: str | None) -> None:
        if words:
            is_written = starts_with(self.village.calls.answer(call, event).get(key), words)
            self.require(is_written, event, f"the {key} is not that of the recorded answer", since=2)

    def _require_answered(self, event: Event, call: CallKey | None, *phrases: str) -> None:
        answer = self.village.calls.answer(call, event) if call else {}
        texts = [value for value in answer.values() if isinstance(value, str)]
        found = all(
            not phrase or phrase in texts or any(starts_with(text, phrase) for text in texts) for phrase in phrases
        )
        self.require(found, event, "the words are not those of the recorded answer")


def bare(words: str) -> str:
    """The words without white space and control characters, which the engine may tidy."""
    words = "".join(words.split())
    return words if words.isprintable() else "".join(filter(str.isprintable, words))


def starts_with(whole: object, part: str) -> bool:
    """Whether a value in an answer is text, and these words are all of it or what a cut left."""
    return isinstance(whole, str) and bare(whole).startswith(bare(part))
