"""The slots of speech that propose a rule, pass one on, and take a stand."""

import random
from dataclasses import dataclass, field

from brain.facts import SpeechFacts
from brain.hooks import SPEECH_SLOTS, SpeechDraft, SpeechForm, SpeechSlot
from brain.memory.episodes import telling_terms
from brain.naming import meant_by
from brain.schemas import TEXT, YES_OR_NO, one_of, or_null, record
from brain.view import MindContext
from brain.vocabulary import as_spoken, speaks_of
from folkmoot.mechanisms.rules.ledger import RULES, shown
from folkmoot.mechanisms.rules.prompts import RuleWording
from ledgers.calls import Json
from ledgers.events.parts import Slots
from ledgers.events.proposals import RuleTold, YesOrNo
from ledgers.features import StateKey
from ledgers.names import is_named
from world_configs.settings import Settings

NEW = "new"
_STOCK_RULES = (
    "Nobody takes what is another's",
    "Whoever has bread shares it",
    "Nobody strikes first",
    "Debts are paid",
)


@dataclass
class RulesInTalk:
    heard: list[int] = field(default_factory=list)


IN_TALK = StateKey("rules", RulesInTalk)


class RuleFacts(SpeechFacts):
    rules: dict[str, str]
    """Those that it agreed to, by number."""
    undecided: list[str]
    """Those told of in this talk on which it has taken no stand."""


class _RuleSlot(SpeechSlot):
    def is_on(self, settings: Settings) -> bool:
        return settings.talk.rule_slot


@SPEECH_SLOTS.register
class StanceSlot(_RuleSlot):
    key, order, remembered_order, baseline_rolls = "stance", 26, 80, (0, 1)

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        view, heard = form.view, IN_TALK.of(form.talk).heard
        if not (rules := shown(view)):
            return None
        form.facts["undecided"] = [
            str(each.number) for each in rules if each.id in heard and view.me not in each.stances
        ]
        schema = record(rule=one_of(str(each.number) for each in rules), agrees=YES_OR_NO)
        return or_null(schema), view.prompts[RuleWording].ask_stance

    def read(self, draft: SpeechDraft, value: Json) -> None:
        """A stand counts only on a rule that was spoken of in this talk."""
        known = RULES.of(draft.mind.state).numbered(value["rule"])
        is_told = isinstance(told := draft.slots.get("rule"), RuleTold) and known and told.id == known.id
        if known and (is_told or known.id in IN_TALK.of(draft.talk).heard or _is_alluded_to(draft, known.terms.words)):
            draft.slots["stance"] = YesOrNo(to=known.id, yes=value["agrees"])
            draft.sources.append(known.source)
        else:
            draft.refuse(self.key, "not_in_words")

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        if not (slots.stance and (known := RULES.of(mind.state).known.get(slots.stance.to))):
            return None
        return mind.prompts[RuleWording].stances["yes" if slots.stance.yes else "no"].format(number=known.number)

    def baseline_topic(self, facts: RuleFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str] | None:
        """On a rule that it has just heard of. It agrees the likelier the more cooperative it is."""
        if not facts["undecided"]:
            return None
        agrees = rng.random() < facts["levels"][0] / 6
        return {"rule": facts["undecided"][0], "agrees": agrees}, "I agree to that." if agrees else "I refuse that."


def _is_alluded_to(draft: SpeechDraft, rule: str) -> bool:
    words = draft.all_words
    return bool(telling_terms(rule) & telling_terms(words)) or speaks_of(words, "rule", draft.mind.settings.language)


@SPEECH_SLOTS.register
class RuleSlot(_RuleSlot):
    key, order, remembered_order, baseline_rolls, awaits_reply = "rule", 86, 78, (0.85, 0.88), True

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        view, wording, rules = form.view, form.view.prompts[RuleWording], shown(form.view)
        form.facts["rules"] = {str(each.number): each.terms.words for each in rules if each.stances.get(view.me)}
        which = {"which": one_of([NEW, *(str(each.number) for each in rules)])} if rules else {}
        schema = or_null(record(says=TEXT, leader=or_null(TEXT), **which))
        return schema, f"{wording.ask} {wording.ask_which}" if rules else wording.ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        mind = draft.mind
        if (words := as_spoken(value["says"], draft.words)) is None:
            return draft.refuse(self.key, "not_in_words")
        if known := RULES.of(mind.state).numbered(value.get("which")):
            draft.slots["rule"] = known.retold(words)
            return draft.sources.append(known.source)
        leader = meant_by(mind, value["leader"]) if value["leader"] else None
        if value["leader"] and leader is None:
            return draft.refuse(self.key, "unknown_name")
        if leader and leader not in draft.talk.members and not is_named(mind.called(leader), draft.all_words):
            return draft.refuse(self.key, "people_not_named")
        draft.slots["rule"] = RuleTold(words=words, proposer=mind.me, leader=leader)
        return None

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        told, wording = slots.rule, mind.prompts[RuleWording]
        if told is None:
            return None
        return wording.passes_on.format(name=mind.beliefs.name_of(told.proposer)) if told.id else wording.proposes

    def baseline_topic(self, facts: RuleFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str] | None:
        """One that it agreed to. With none, one time in five it proposes a stock rule.

        The most ambitious propose themselves as leader instead.
        """
        if facts["rules"]:
            which, words = rng.choice(list(facts["rules"].items()))
            return {"says": words, "leader": None, "which": which}, f"There is a rule here: {words}."
        if rng.random() >= 0.2:
            return None
        leader = facts["name"] if facts["levels"][2] == 5 else None
        words = f"{leader} leads us" if leader else rng.choice(_STOCK_RULES)
        return {"says": words, "leader": leader, "which": NEW}, f"Let this be our rule: {words}."
