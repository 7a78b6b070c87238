"""A mind's part in news: the slot, and the rumours that it recalls on meeting someone."""

import random
from itertools import islice
from typing import get_args

from brain.facts import SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.naming import meant_by
from brain.prompts.sections import section
from brain.schemas import TEXT, one_of, or_null, record
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.news.prompts import NewsWording
from ledgers.calls import Json
from ledgers.events.parts import Dispute, News, Slots, Stance
from ledgers.names import is_named
from ledgers.news import GRAVITY, Tale
from world_configs.settings import Settings

_SCHEMA = or_null(record(who=TEXT, did=one_of(GRAVITY), whom=TEXT, stance=one_of(get_args(Stance))))
"""Names are free text, so that nobody whom the speaker has heard of is left out, however large the village."""
_TALES_SHOWN, _TALES_IN_AN_INTERVIEW = 3, 200
_SEEN_LATELY = 8


class NewsFacts(SpeechFacts):
    tales: list[list[str]]
    """Who, did and whom of each piece that it has not yet shared with this company."""
    seen_lately: list[str]


def tale_in_words(view: VillagerView, tale: Tale) -> str:
    deed, wording = view.deed_in_words(tale.doer, tale.verb, tale.victim), view.prompts[NewsWording]
    if tale.teller is None:
        return deed if view.me in (tale.doer, tale.victim) else wording.seen.format(deed=deed)
    return _with_disputes(view, tale, wording.heard.format(deed=deed, teller=view.called(tale.teller)))


def _with_disputes(view: VillagerView, tale: Tale, news: str) -> str:
    latest = list(tale.disputed.items())[-2:]
    for stance, form in view.prompts[NewsWording].disputed.items():
        if names := [view.called(who) for who, theirs in latest if theirs == stance]:
            news = form.format(news=news, names=", ".join(names))
    return news


@SPEECH_SLOTS.register
class NewsSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls = "news", 50, 10, (0, 0.25)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.news_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        view, name_of, wording = form.view, form.view.beliefs.name_of, form.view.prompts[NewsWording]
        untold = (tale for tale in view.ledgers.news.tales if not all(who in tale.shared_with for who in form.company))
        tales = list(islice(untold, _TALES_SHOWN))
        form.lines += section(wording.known, [tale_in_words(view, tale) for tale in tales])
        form.facts["tales"] = [[name_of(tale.doer), tale.verb, name_of(tale.victim)] for tale in tales]
        form.facts["seen_lately"] = list(map(name_of, islice(reversed(view.people), _SEEN_LATELY)))
        return _SCHEMA, wording.ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        mind = draft.mind
        doer, victim = meant_by(mind, value["who"]), meant_by(mind, value["whom"])
        if value["did"] == "died":
            doer = victim = doer or victim
        if doer is None or victim is None:
            return draft.refuse(self.key, "unknown_name")
        absent = {doer, victim} - set(draft.talk.members)
        if not all(is_named(mind.beliefs.name_of(who), draft.all_words) for who in absent):
            return draft.refuse(self.key, "people_not_named")
        news = News(doer=doer, verb=value["did"], victim=victim)
        if value["stance"] == "asserts":
            draft.slots["news"] = news
        else:
            draft.slots["disputes"] = Dispute(news=news, stance=value["stance"])
        if tale := mind.ledgers.news.source_of(news):
            draft.sources.append(tale.source)
            draft.news_source = tale.source
        return None

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        news, stance = (slots.disputes.news, slots.disputes.stance) if slots.disputes else (slots.news, "asserts")
        if news is None:
            return None
        return mind.prompts[NewsWording].told[stance].format(deed=mind.deed_in_words(news.doer, news.verb, news.victim))

    def baseline_topic(self, facts: NewsFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str] | None:
        """The gravest untold tale. One time in twenty the least cooperative deny a wrong, or make up a theft."""
        me, stance = facts["name"], "asserts"
        absent = [name for name in facts["seen_lately"] if name not in facts["people"]]
        own = [tale for tale in facts["tales"] if tale[0] == me and tale[1] not in ("married", "forgave")]
        tales = [tale for tale in facts["tales"] if tale not in own]
        if facts["levels"][0] == 1 and absent and rng.random() < 0.05:
            tales, stance = (own, "denies") if own else ([[rng.choice(absent), "stole_from", me]], stance)
        if not tales:
            return None
        who, did, whom = tales[0]
        deed = f"{who} {did.replace('_', ' ')}{'' if did == 'died' else f' {whom}'}"
        words = f"Have you heard? {deed}." if stance == "asserts" else f"It is not true that {deed}."
        return {"who": who, "did": did, "whom": whom, "stance": stance}, words


@AGENT_HOOKS.register
class NewsAgent(AgentHooks):
    order = 40

    def knowledge(self, view: VillagerView) -> list[str]:
        tales = view.ledgers.news.tales[:_TALES_IN_AN_INTERVIEW]
        return section(view.prompts[NewsWording].known, [tale_in_words(view, tale) for tale in tales])

    def about_person(self, view: VillagerView, who: str) -> list[str]:
        tale = view.ledgers.news.gravest_of(who)
        if not tale or tale.verb in ("married", "forgave"):
            return []
        if not tale.teller:  # what was done to itself is there as a grudge, or has been forgiven
            return [] if view.me in (tale.doer, tale.victim) else [tale_in_words(view, tale)]
        deed = view.deed_in_words(tale.doer, tale.verb, tale.victim)
        rumour = view.prompts[NewsWording].rumour.format(teller=view.called(tale.teller), deed=deed)
        return [_with_disputes(view, tale, rumour)]
