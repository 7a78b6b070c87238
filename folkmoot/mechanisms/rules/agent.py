"""A mind's part in rules: what it keeps and is shown, and putting one on a sign."""

from collections.abc import Sequence
from typing import TypedDict

from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.prompts.sections import section
from brain.schemas import one_of, or_null, quotable
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.rules.ledger import RULES, KnownRule, shown
from folkmoot.mechanisms.rules.prompts import RuleWording
from folkmoot.mechanisms.rules.slots import IN_TALK, NEW
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.percepts import Heard, Said, SignRead
from ledgers.events.proposals import RuleTold
from ledgers.private import Noted

_NAMES_SHOWN = 6


class PostingFacts(TypedDict, total=False):
    own_rule: tuple[str, str]
    """The number and words of one that it proposed."""


@AGENT_HOOKS.register
class RuleAgent(AgentHooks):
    order, percepts = 29, (Heard, Said, SignRead)

    def before_percept(self, mind: MindContext, event: Event) -> list[Noted]:
        """Before the words are remembered, which call a rule by its number."""
        data, talk, noted = event.data, mind.state.talk, []
        if isinstance(data, SignRead):
            if data.rule and data.author:
                return RULES.of(mind.state).enter(mind.me, event, event.cause[0], data.rule, data.author, True)
            return []
        assert isinstance(data, Heard | Said)
        told, stance = data.slots.rule, data.slots.stance
        speaker, said = (data.speaker, event.cause[0]) if type(data) is Heard else (mind.me, event.seq)
        if told:
            noted = RULES.of(mind.state).enter(mind.me, event, said, told, speaker, False)
            if talk:
                IN_TALK.of(talk).heard.append(told.id or said)
        if stance and (known := RULES.of(mind.state).known.get(stance.to)):
            known.stances[speaker] = stance.yes
        return noted

    def about_company(self, view: VillagerView, described: Sequence[str]) -> list[str]:
        rules = sorted(shown(view), key=lambda each: each.number)
        return section(view.prompts[RuleWording].heading, [_in_words(view, each) for each in rules])

    def ask_about_sign(self, view: VillagerView, facts: Json) -> tuple[Json, list[str]]:
        if not view.settings.talk.rule_slot:
            return {}, []
        rules = shown(view)
        if own := next((each for each in rules if each.terms.proposer == view.me), None):
            facts["own_rule"] = str(own.number), own.terms.words
        schema = or_null(one_of([NEW, *(str(each.number) for each in rules)]))
        return {"rule": schema}, [view.prompts[RuleWording].ask_sign]

    def rule_on_sign(self, mind: MindContext, words: str, answer: Json) -> RuleTold | None:
        if not (answer.get("rule") and words and mind.settings.talk.rule_slot):
            return None
        known = RULES.of(mind.state).numbered(answer["rule"])
        return known.retold(words) if known else RuleTold(words=words, proposer=mind.me)

    def baseline_sign(self, facts: PostingFacts) -> Json | None:
        """A rule of its own, if it has one."""
        return {"rule": facts["own_rule"][0], "words": facts["own_rule"][1]} if "own_rule" in facts else None


def _in_words(view: VillagerView, known: KnownRule) -> str:
    wording, terms, details = view.prompts[RuleWording], known.terms, []
    if terms.leader:
        details.append(wording.leader.format(name=view.called(terms.leader)))
    if known.on_a_sign or known.teller != terms.proposer:
        details.append((wording.read if known.on_a_sign else wording.told).format(name=view.called(known.teller)))
    for form, stance in ((wording.agreed, True), (wording.refused, False)):
        people = sorted((who for who, yes in known.stances.items() if yes == stance), key=lambda who: who != view.me)
        if names := [view.called(who) for who in people[:_NAMES_SHOWN]]:
            more = [f"+{len(people) - len(names)}"] if len(people) > len(names) else []
            details.append(form.format(names=", ".join(names + more)))
    return wording.known.format(
        number=known.number,
        words=quotable(terms.words),
        proposer=view.called(terms.proposer),
        details="".join(f"; {each}" for each in details),
    )
