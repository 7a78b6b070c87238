"""The words of a sign or an epitaph."""

import random

from brain.discontent import discontent
from brain.facts import SituationFacts, worst_discontent
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.messages import Reaction
from brain.prompts import sections
from brain.prompts.asking import WritingWording
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, record, tidy
from brain.view import MindContext, VillagerView
from ledgers.buildings import SIGN_CHARACTERS
from ledgers.calls import CallKey, Json, Request


class SignFacts(SituationFacts):
    grave_of: str | None


def ask_sign(view: VillagerView, call: CallKey, about: None) -> Reaction:
    dead, levels, described = view.state.grave_of, discontent(view), sections.foremost(view)
    name, wording = view.beliefs.name_of(dead) if dead else None, view.prompts[WritingWording]
    lines = [
        *sections.remembered(view, f"{name or ''} {sections.on_its_mind(view)}", [dead] if dead else described),
        *sections.intentions(view),
        *sections.own_state(view, levels),
        *sections.this_place(view),
        *sections.others(view, described),
        (wording.epitaph if name else wording.sign).format(name=name, characters=SIGN_CHARACTERS),
    ]
    facts: SignFacts = {**sections.as_facts(view, levels, described), "grave_of": name}
    properties, known = {"words": TEXT}, dict(facts)
    for hooks in () if dead else AGENT_HOOKS.overriding(AgentHooks.ask_about_sign):
        keys, questions = hooks.ask_about_sign(view, known)
        properties, lines = properties | keys, lines + questions
    system, schema = sections.system_prompt(view), record(**properties)
    return Reaction(request=Request(call, system, "\n".join(lines), schema, facts=known))


def conclude_sign(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    words = tidy(answer["words"], SIGN_CHARACTERS)
    rules = (hooks.rule_on_sign(mind, words, answer) for hooks in AGENT_HOOKS.overriding(AgentHooks.rule_on_sign))
    return Reaction(writing=words, posted=next(filter(None, rules), None))


def baseline_sign(facts: SignFacts, asked: Json, rng: random.Random) -> Json:
    if facts["grave_of"]:
        return {"words": f"Here lies {facts['grave_of']}, who is missed."}
    answers = (hooks.baseline_sign(facts) for hooks in AGENT_HOOKS.overriding(AgentHooks.baseline_sign))
    usual = {"words": f"{facts['name']} was here, minding {worst_discontent(facts)}."}
    return dict.fromkeys(asked) | next(filter(None, answers), usual)


QUESTIONS.add("write", QuestionKind(ask_sign, conclude_sign, baseline_sign))
