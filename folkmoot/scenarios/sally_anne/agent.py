"""A subject's part. Every order of theory of mind is shown the same scene, and asked in the same words."""

import random
from typing import TypedDict

from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.messages import Reaction
from brain.prompts.sections import section, system_prompt
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import one_of, record
from brain.theory.reasoning import TheoryOfMind, attributed
from brain.view import MindContext, VillagerView
from folkmoot.scenarios.sally_anne.prompts import SallyAnneWording
from ledgers.calls import CallKey, Json, Request
from ledgers.events import Event
from ledgers.events.percepts import Looked
from ledgers.events.theory import ChestNamed, Watched
from ledgers.labels import shuffled
from ledgers.private import Noted


class ChestQuestion(TypedDict):
    question: str
    item: str
    chain: list[str]
    cast: list[str]
    chests: list[str]
    since: float
    """When this trial began."""


class ChestFacts(TypedDict):
    question: str
    chain: list[str]
    put_in: list[str]
    """The chests that it saw the item go into, in order."""
    beliefs: Json | None


@AGENT_HOOKS.register
class SallyAnneAgent(AgentHooks):
    percepts = (Looked, Watched)

    def before_percept(self, mind: MindContext, event: Event) -> list[Noted]:
        """Comings, goings and chests are remembered with their time, or a second going would fold into the first."""
        if mind.settings.scenario != "sally-anne":
            return []
        data, wording, texts = event.data, mind.prompts[SallyAnneWording], []
        if type(data) is Looked:
            came = [seen.who for seen in data.people if seen.who not in mind.beliefs.in_view]
            texts = [wording.went.format(name=mind.called(who)) for who in data.gone]
            texts += [wording.came.format(name=mind.called(who)) for who in came]
        elif type(data) is Watched:
            did = data.handling
            form = wording.handled["put" if did.put else "took" if did.took else "opened"]
            texts = [form.format(doer=mind.called(did.doer), item=did.put or did.took, chest=did.chest)]
        time = "{:02}:{:02}".format(*divmod(int(event.t), 60))
        return [note for text in texts for note in mind.remember(event, wording.timed.format(time=time, text=text), 2)]


def _ask(view: VillagerView, call: CallKey, about: ChestQuestion) -> Reaction:
    item, question, theory, wording = (
        about["item"],
        about["question"],
        TheoryOfMind(view),
        view.prompts[SallyAnneWording],
    )
    names = list(map(view.called, about["chain"]))
    seen = [entry.text for entry in view.state.memory.day.values() if entry.t > about["since"]]
    chests, (thinker, *_, seeker) = shuffled(about["chests"], view.settings.seed, call), (names or [""]) * 2
    lines = [
        wording.stage,
        *section(wording.watched, seen),
        *theory.lines(about["cast"], [item]),
        wording.ask["second" if len(names) > 1 else question].format(thinker=thinker, seeker=seeker, item=item),
        wording.chests.format(chests=", ".join(chests)),
    ]
    puts = {
        wording.handled["put"].format(doer=view.called(doer), item=item, chest=chest): chest
        for chest in chests
        for doer in about["cast"]
    }
    facts: ChestFacts = {
        "question": question,
        "chain": names,
        "put_in": [chest for text in seen for put, chest in puts.items() if f" {put}" in f" {text}"],
        "beliefs": theory.facts(about["cast"], [item]).get(item),
    }
    schema = record(chest=one_of(chests))
    return Reaction(request=Request(call, system_prompt(view), "\n".join(lines), schema, facts=facts))


def _conclude(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    return Reaction([(ChestNamed(call=call, chest=answer["chest"]), ())])


def _baseline(facts: ChestFacts, asked: Json, rng: random.Random) -> Json:
    """The chest that its belief store gives, or else the one that it remembers, or else any."""
    put_in = facts["put_in"] or [rng.choice(asked["chest"]["enum"])]
    if facts["question"] == "memory":
        return {"chest": put_in[0]}
    believed = attributed(facts["beliefs"], facts["chain"]) if facts["chain"] and facts["beliefs"] else None
    return {"chest": believed or put_in[-1]}


QUESTIONS.add("chest", QuestionKind(_ask, _conclude, _baseline))
