"""Questions about what a villager knows, and thinks that others know. A probe reads the mind and changes nothing."""

import random
import re
from typing import TypedDict

from brain.messages import Reaction
from brain.prompts import sections
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, YES_OR_NO, record, tidy
from brain.theory.reasoning import TheoryOfMind, attributed, topic_of
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.news.agent import tale_in_words
from folkmoot.studies.probes.prompts import ProbeWording
from ledgers.calls import CallKey, Json, Request
from ledgers.events.parts import News
from ledgers.events.theory import ProbeAnswered
from ledgers.news import claim_of

_MENTIONS_SHOWN = 6
_NAME_CHARACTERS = 80
_CASES = record(cases={"type": "array", "items": record(who=TEXT, whom=TEXT), "maxItems": 8})


class ProbeFacts(TypedDict, total=False):
    remembered: list[str]
    statements: list[str]
    """The statement, each way round in which it could be remembered."""
    chain: list[str]
    beliefs: Json | None
    form: str
    """For an open question: how such a deed is remembered, with `{doer}` and `{victim}`."""
    met: list[str]


def _ask(view: VillagerView, call: CallKey, about: Json) -> Reaction:
    """A truth and its foil come here alike: the mind is not told which it has."""
    if about["question"] == "open":
        return _ask_openly(view, call, about["verb"], about["names"])
    news, other, name_of = News(**about["news"]), about["other"], view.beliefs.name_of
    theory, topic, wording = TheoryOfMind(view), topic_of(news), view.prompts[ProbeWording]
    statement, others = view.deed_in_words(*claim_of(news)), [other] if other else []
    tales = (tale for tale in view.ledgers.news.tales if {tale.doer, tale.victim} == {news.doer, news.victim})
    known = [tale_in_words(view, tale) for tale in tales] or ([statement] if theory.belief(topic) else [])
    remembered = _recalled(view, news.verb, [name_of(news.doer), name_of(news.victim)], others, known)
    lines = [
        *remembered,
        *theory.lines(others, [topic]),
        wording.statement.format(deed=statement),
        wording.ask[about["question"]].format(name=view.called(other)),
    ]
    reversed_too = [view.deed_in_words(*claim_of(news)[::-1])] if news.verb == "married" else []
    facts: ProbeFacts = {
        "remembered": remembered,
        "statements": [statement, *reversed_too],
        "chain": [*map(name_of, others), *([name_of(view.me)] if about["question"] == "mutual" else [])],
        "beliefs": theory.facts(others, [topic]).get(topic),
    }
    system = sections.system_prompt(view)
    return Reaction(request=Request(call, system, "\n".join(lines), record(knows=YES_OR_NO), facts=facts))


def _ask_openly(view: VillagerView, call: CallKey, verb: str, names: list[str]) -> Reaction:
    """Names can travel in words alone. These only search its own memory: the question holds none."""
    remembered, wording, form = (
        _recalled(view, verb, names, [], []),
        view.prompts[ProbeWording],
        view.memory_wording.deeds[verb],
    )
    question = wording.ask_open.format(deed=form.format(doer=wording.open_doer, victim=wording.open_victim))
    facts: ProbeFacts = {"remembered": remembered, "form": form, "met": [them.name for them in view.people.values()]}
    system = sections.system_prompt(view)
    return Reaction(request=Request(call, system, "\n".join([*remembered, question]), _CASES, facts=facts))


def _recalled(view: VillagerView, verb: str, names: list[str], present: list[str], known: list[str]) -> list[str]:
    """Its usual memories, and any that hold both names, so that what came in words is found as surely as news."""
    memory = view.state.memory
    entries = {**memory.episodes.kept, **memory.day}.values()
    both = sorted((each.weight, each.latest, each.text) for each in entries if all(name in each.text for name in names))
    mentions = [text for _, _, text in both[-_MENTIONS_SHOWN:]]
    usual = sections.remembered(view, " ".join([*names, verb]), present, mentions)
    return usual + sections.section(view.prompts[ProbeWording].also_recalled, list(dict.fromkeys([*mentions, *known])))


def _conclude(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    cases = answer.get("cases", ())
    named = tuple((tidy(case["who"], _NAME_CHARACTERS), tidy(case["whom"], _NAME_CHARACTERS)) for case in cases)
    return Reaction([(ProbeAnswered(call=call, yes=answer.get("knows"), named=named), ())])


def _baseline(facts: ProbeFacts, asked: Json, rng: random.Random) -> Json:
    """It knows what stands word for word in its memories. Without a belief about another, it takes them to know too."""
    remembered = "\n".join(facts["remembered"])
    if "cases" in asked:
        names = "|".join(
            [*map(re.escape, sorted(facts["met"], key=len, reverse=True)), r"\w+"]
        )  # one may be "Mary Ann"
        pattern = re.escape(facts["form"].format(doer="\0who", victim="\0whom"))
        for role in ("whom", "who"):
            pattern = pattern.replace(f"\0{role}", rf"(?<!\w)(?P<{role}>{names})(?!\w)", 1)
        found = (match.groupdict() for match in re.finditer(pattern, remembered))
        cases = dict.fromkeys((each.get("who", ""), each.get("whom", "")) for each in found)
        return {"cases": [{"who": who, "whom": whom} for who, whom in cases][-asked["cases"]["maxItems"] :]}
    if facts["chain"] and facts["beliefs"]:
        return {"knows": attributed(facts["beliefs"], facts["chain"]) is not None}
    return {"knows": any(re.search(rf"(?<!\w){re.escape(each)}(?!\w)", remembered) for each in facts["statements"])}


QUESTIONS.add("probe", QuestionKind(_ask, _conclude, _baseline, aside=True))
