"""A mind's part in news: the slot, and the rumours that it recalls on meeting someone."""

import random
from itertools import islice

from brain.facts import SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.prompts.sections import section
from brain.schemas import one_of, or_null, record
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.news.prompts import NewsWording
from ledgers.calls import Json
from ledgers.events.parts import News, Slots
from ledgers.news import GRAVITY, Tale
from world_configs.settings import Settings

_VERBS = one_of(GRAVITY)
_TALES_SHOWN = 3
_NAMES_IN_NEWS = 8


class NewsFacts(SpeechFacts):
    tales: list[list[str]]
    """Who, did and whom of each piece that it has not yet shared with this company."""


def tale_in_words(view: VillagerView, tale: Tale) -> str:
    deed, wording = view.deed_in_words(tale.doer, tale.verb, tale.victim), view.prompts[NewsWording]
    if tale.teller is None:
        return deed if view.me in (tale.doer, tale.victim) else wording.seen.format(deed=deed)
    return wording.heard.format(deed=deed, teller=view.beliefs.name_of(tale.teller))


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
        anyone = one_of(sorted(map(name_of, _newsworthy(view, form.company, tales))))
        return or_null(record(who=anyone, did=_VERBS, whom=anyone)), wording.ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        id_of = draft.mind.beliefs.id_of
        doer, victim = id_of(value["who"]), id_of(value["who" if value["did"] == "died" else "whom"])
        news = draft.slots["news"] = News(doer=doer, verb=value["did"], victim=victim)
        if tale := draft.mind.ledgers.news.source_of(news):
            draft.sources.append(tale.source)
            draft.news_source = tale.source

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        if (news := slots.news) is None:
            return None
        return mind.prompts[NewsWording].told.format(deed=mind.deed_in_words(news.doer, news.verb, news.victim))

    def baseline_topic(self, facts: NewsFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str] | None:
        """The gravest untold tale. One time in twenty the least cooperative make up a theft instead."""
        me = facts["name"]
        absent = [name for name in schema["properties"]["who"]["enum"] if name != me and name not in facts["people"]]
        tales = [tale for tale in facts["tales"] if tale[0] != me or tale[1] in ("married", "forgave")]
        if facts["levels"][0] == 1 and absent and rng.random() < 0.05:
            tales = [[rng.choice(absent), "stole_from", me]]
        if not tales:
            return None
        who, did, whom = tales[0]
        words = f"Have you heard? {who} {did.replace('_', ' ')}{'' if did == 'died' else f' {whom}'}."
        return {"who": who, "did": did, "whom": whom}, words


def _newsworthy(view: VillagerView, company: list[str], tales: list[Tale]) -> list[str]:
    """Whom news can be about. Any of them can be joined by any verb, so a villager can be wrong, or lie."""
    told_of = [who for tale in tales for who in (tale.doer, tale.victim)]
    grudged = islice(reversed(view.ledgers.grudges.held), 2)
    lately = islice(reversed(view.people), _NAMES_IN_NEWS)
    first = dict.fromkeys([view.me, *told_of, *company])
    return list(dict.fromkeys([*first, *grudged, *lately]))[: max(_NAMES_IN_NEWS, len(first))]


@AGENT_HOOKS.register
class NewsAgent(AgentHooks):
    order = 40

    def about_person(self, view: VillagerView, who: str) -> list[str]:
        tale = view.ledgers.news.gravest_of(who)
        if not (tale and tale.teller) or tale.verb in ("married", "forgave"):
            return []
        deed = view.deed_in_words(tale.doer, tale.verb, tale.victim)
        return [view.prompts[NewsWording].rumour.format(teller=view.beliefs.name_of(tale.teller), deed=deed)]
