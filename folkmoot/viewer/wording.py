"""Events in words. A kind with no sentence here, such as another package's, is shown by its name and its fields."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from brain.prompts.memory import MemoryWording
from folkmoot.viewer.daily_wording import action_sentence, sense_sentence, talk_sentence
from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from folkmoot.viewer.hearsay import key_of, keys_in
from folkmoot.viewer.overview import RunOverview
from ledgers.agreements import terms_for
from ledgers.calls import CallKey, Json
from ledgers.events import Event
from ledgers.events import notes as noted
from ledgers.events import percepts as perceived
from ledgers.events import records as recorded
from ledgers.events.imports import Named, SourceRow
from ledgers.events.parts import Goal, Invitation, News, Slots
from ledgers.events.scores import GameEnded
from world_configs.durations import format_duration

WRONGS = {
    "trespass": "a trespass",
    "theft": "a theft",
    "attack": "an attack",
    "attack_seen": "an attack that was seen",
    "killing_seen": "a killing that was seen",
    "broken_agreement": "a broken agreement",
}
_SENTENCES = {
    "run_began": "The run began",
    "arrived": "{actor} arrived",
    "grew_up": "{actor} grew up",
    "card": "{actor} put their character into words",
    "decided": "{actor} chose {choice}",
    "unanswered": "{actor}’s model gave no valid answer",
    "summary": "{actor} summed up day {day}",
    "mused": "{actor} mused",
    "heard": "{actor} heard {speaker}",
    "talk_began": "{actor} began a conversation",
    "sign_read": "{actor} read a sign",
    "sign_written": "{actor} wrote",
    "deadline": "An agreement of {actor}’s fell due",
    "knocked": "{who} knocked at {actor}’s door",
    "woke": "{actor} woke",
    "placed": "{actor} placed a block of {block}",
    "company_left": "{who} left {actor}’s conversation",
    "superseded": "Something happened to {actor} before their model’s answer could take effect",
    "restored": "The run was resumed by a different version of Folkmoot, which cut short what was under way",
    "scored": "{actor}’s score is {score}",
}
_DETAILS = {
    "attack": ("damage",),
    "theft": ("goods",),
    "allowed_taking": ("goods",),
    "gift": ("goods",),
    "birth": ("child",),
    "decided": ("goal", "role", "plan"),
    "settings_changed": ("changes",),
}
_WHY_UNSPOKEN = {
    "people_not_named": "the people in it were not named aloud",
    "unknown_name": "it names someone whom the speaker has not heard of",
    "goods_not_named": "the goods were not named aloud",
    "work_not_named": "the work was not named aloud",
    "name_not_said": "the name was not said aloud",
    "not_in_words": "the words do not say it",
    "way_unknown": "the speaker does not know where the place lies",
    "too_late": "its time is over",
    "not_carried": "the speaker does not carry that",
    "repeats": "it repeats a deal",
}
_QUOTED = ("words", "thought", "text", "rules")
_LONGEST_NOTE = 400


class Narrator:
    """Turns an event into an entry of the page: a sentence, any words spoken, and a note. `RunIndex` makes it."""

    def __init__(self, overview: RunOverview) -> None:
        self._overview = overview
        self.name_of = overview.name_of
        self._sentences, self._details = dict(_SENTENCES), dict(_DETAILS)
        for wording in EVENT_WORDINGS.values():
            self._sentences |= wording.sentences
            self._details |= wording.details

    def entry(self, event: Event) -> Json:
        fields = vars(event.data)
        call, source = fields.get("call"), event.data.text if type(event.data) is SourceRow else None
        words = next((fields[name] for name in _QUOTED if isinstance(fields.get(name), str)), None)
        return {
            "seq": event.seq,
            "t": event.t,
            "kind": event.kind,
            "who": event.actor if event.actor in self._overview.people and event.kind != "announced" else None,
            "text": (sentence := self._sentence(event)) or self._heading(event),
            "words": words if source is None else None,
            "source": source,
            "note": self._note(event, is_worded=bool(sentence))[:_LONGEST_NOTE] or None,
            "call": call if isinstance(call, CallKey) and call.purpose != "imported" else None,
            "spreads": self._spreads(event),
        }

    def spelt(self, value: Any) -> str:
        """A field's value as text, with names in place of ids."""
        if isinstance(value, News):
            return self.deed(value.doer, value.verb, value.victim)
        if isinstance(value, Goal):
            return self.goods({value.what: value.count})
        if isinstance(value, BaseModel):
            return self.spelt({name: each for name, each in vars(value).items() if each is not None})
        if isinstance(value, Mapping):
            return ", ".join(f"{self.spelt(name)} {self.spelt(each)}" for name, each in value.items())
        if isinstance(value, list | tuple):
            return ", ".join(map(self.spelt, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, float):
            return str(round(value, 3)).removesuffix(".0")
        return self.name_of(value) if value in self._overview.people else str(value).replace("_", " ")

    def deed(self, doer: str | None, verb: str, victim: str | None) -> str:
        return MemoryWording.deeds[verb].format(doer=self.name_of(doer), victim=self.name_of(victim))

    def goods(self, goods: Mapping[str, int]) -> str:
        return ", ".join(f"{count} {self.spelt(item)}" for item, count in goods.items()) or "nothing"

    def _spreads(self, event: Event) -> dict[str, str]:
        data = event.data
        if type(data) is Named:
            return {"name": key_of(data.name)}
        if type(data) is perceived.Said and not data.template and (name := self._overview.name_used_in(event)):
            return {"name": key_of(name)}
        return keys_in(event, slots) if isinstance(slots := vars(data).get("slots"), Slots) else {}

    def _heading(self, event: Event) -> str:
        kind = self.spelt(event.kind)
        return f"{self.name_of(event.actor)}: {kind}" if event.actor else kind.capitalize()

    def _sentence(self, event: Event) -> str | None:
        data, actor = event.data, self.name_of(event.actor)
        if sentence := self._sentences.get(event.kind):
            fields = {name: self.spelt(value) for name, value in vars(data).items() if f"{{{name}}}" in sentence}
            return sentence.format(actor=actor, **fields)
        for wording in EVENT_WORDINGS.overriding(EventWording.sentence):
            if sentence := wording.sentence(self, event):
                return sentence
        match data:
            case perceived.Said(to=to):
                return f"{actor} to {self.spelt(to)}" if 0 < len(to) < 4 else f"{actor} said"
            case recorded.Death(by=None, how=how):
                return f"{actor} died ({self.spelt(how)})"
            case recorded.Death(by=killer):
                return self.deed(killer, "killed", event.actor)
            case recorded.Deed():
                return self.deed(event.actor, data.verb, data.victim)
            case perceived.Witnessed():
                return f"{actor} witnessed that {self.deed(data.doer, data.verb, data.victim)}"
            case recorded.Built(structure=built):
                return f"{actor} {'built' if built.finished else 'began'} a {built.what}"
            case noted.Offered(menu=menu):
                return f"{actor} was offered {len(menu)} options"
            case noted.GoalReached(goal=goal):
                return f"{actor} reached a goal of {self.spelt(goal)}"
            case noted.GrudgeFormed():
                return f"{actor} formed a grudge against {self.name_of(data.against)}, for {WRONGS[data.wrong]}"
            case perceived.Agreed():
                partner, gives, gets = terms_for(event.actor or "", data)
                return f"{actor} agreed to give {self.name_of(partner)} {self.goods(gives)} for {self.goods(gets)}"
            case noted.AgreementSettled() if deal := self._overview.deals.get(data.agreement):
                partner = self.name_of(terms_for(event.actor or "", deal.terms)[0])
                return f"{actor} counts an agreement with {partner} as {self._ending(data)}"
            case perceived.Eased() if deal := self._overview.deals.get(data.agreement):
                by, debtor = self.name_of(data.by), self.name_of(terms_for(data.by, deal.terms)[0])
                if data.seconds:
                    return f"{by} gave {debtor} {format_duration(data.seconds)} more to deliver"
                return f"{by} released {debtor} from {'their agreement' if data.ends else 'a debt'}"
            case noted.AgreementSettled():
                return f"{actor} counts an agreement as {self._ending(data)}"
            case perceived.Eased():
                return f"{self.name_of(data.by)} eased an agreement"
            case recorded.SettingsChanged():
                return "The run goes on from here under other settings"
            case noted.Unspoken():
                return f"Nobody heard {actor}’s {self.spelt(data.slot)}: {_WHY_UNSPOKEN[data.why]}"
            case GameEnded(winner=winner):
                return f"The {winner} won" if winner else "The game ended"
        return action_sentence(self, event) or sense_sentence(self, event) or talk_sentence(self, event)

    def _ending(self, settled: noted.AgreementSettled) -> str:
        idle = " and ".join(self.name_of(who) for who in settled.defaulters if who not in settled.tried)
        ending = f"{settled.outcome} by {idle}" if idle else "unmet" if settled.tried else settled.outcome
        tried = " and ".join(map(self.name_of, settled.tried))
        return f"{ending}: {tried} tried to deliver, and could not" if tried else ending

    def _note(self, event: Event, is_worded: bool) -> str:
        data, fields = event.data, vars(event.data)
        if type(data) is perceived.Said or type(data) is perceived.Heard:
            return "; ".join(
                [*self._slots(data.slots), *["a template, not a model’s words"] * fields.get("template", 0)]
            )
        if type(data) is noted.Summary:
            views = [f"of {self.name_of(who)}: {view}" for who, view in data.views.items()]
            kept = [f"{name}: {fields[name]}" for name in ("note", "plan") if fields[name]]
            return "; ".join([*kept, *views])
        names = (
            self._details.get(event.kind, ()) if is_worded else [n for n in fields if n not in (*_QUOTED, "call", "at")]
        )
        told = ((name, fields[name]) for name in names if fields[name] not in (None, (), {}))
        return "; ".join(
            self.goods(value) if name == "goods" else f"{self.spelt(name)}: {self.spelt(value)}" for name, value in told
        )

    def _slots(self, slots: Slots) -> list[str]:
        offer, request = slots.offer, slots.request
        dispute, freed, later = slots.disputes, slots.releases, slots.extends
        told = [
            slots.place_name and f"names the place {slots.place_name}",
            slots.news and f"news: {self.spelt(slots.news)}",
            dispute and f"{dispute.stance} that {self.spelt(dispute.news)}",
            request and f"asks {self.name_of(request.person)} to {self.spelt(request.option)}",
            offer and f"offers {self.name_of(offer.partner)} {self.goods(offer.gives)} for {self.goods(offer.gets)}",
            slots.accepts and "accepts the offer",
            freed and f"releases {self.name_of(freed.partner)} from what is owed",
            later and f"gives {self.name_of(later.partner)} {format_duration(later.seconds or 0)} more",
            slots.withdraws and f"no longer lets {self._leave(slots.withdraws)}",
            slots.invites and f"lets {self._leave(slots.invites)}",
            slots.consent is not None and ("says yes" if slots.consent else "says no"),
            *(note for each in EVENT_WORDINGS.values() for note in each.slot_notes(self, slots)),
        ]
        return [each for each in told if isinstance(each, str) and each]

    def _leave(self, terms: Invitation) -> str:
        span = f" for {format_duration(terms.seconds)}" if terms.seconds else ""
        return f"{self.spelt(terms.guests)} use the {self.spelt(terms.things)}{span}"
