"""Deeds and words, and who comes to know of them."""

from body_bridge.body import Died, Hurt
from body_bridge.senses.context import PerceptionContext
from body_bridge.senses.onlooking import show_onlookers
from ledgers.events import Event
from ledgers.events.parts import News, Verb
from ledgers.events.percepts import Heard, Said, Witnessed, Woke
from ledgers.events.records import (
    AllowedTaking,
    Attack,
    Birth,
    Confrontation,
    Death,
    Deed,
    Forgiveness,
    Gift,
    Marriage,
    Theft,
)
from ledgers.events.studies import Staged
from ledgers.news import GRAVITY
from ledgers.space import Position

_FELT_BY_THE_VICTIM = (Attack, Gift, Marriage, Birth, Forgiveness, Confrontation)
_ASSAULT_SECONDS = 30
"""A blow this soon after the last from the same hand belongs to the same assault."""


def commit(senses: PerceptionContext, actor: str, deed: Deed, *cause: int) -> Event:
    return show(senses, senses.log(actor, deed, *cause))


def show(senses: PerceptionContext, event: Event) -> Event:
    """Log a `witnessed` of a deed for its parties and for everyone who passes the gate."""
    deed = event.data
    assert isinstance(deed, Deed)
    doer, verb = deed.seen_as(event.actor)
    parties = [doer, deed.victim if isinstance(deed, _FELT_BY_THE_VICTIM) else None]
    range_m = senses.settings.senses.witness_m
    present = {who: senses.around.position_of(who) for who in parties if who}
    present.update(senses.around.people_near(deed.at, range_m))
    saw_it_all = []
    for who, standing in present.items():
        resident = senses.residents.get(who)
        if not (resident and resident.alive and resident.awake):
            continue
        if who in parties or senses.perceives(who, standing, deed.at, range_m):
            doer_seen = who in parties or (doer and senses.perceives(who, standing, present[doer], 2 * range_m))
            _tell(senses, who, standing, event, verb, doer if doer_seen else None)
            if doer_seen or not doer:
                saw_it_all.append(who)
    if senses.has_theorists and verb in GRAVITY and deed.victim:
        news = News(doer=doer or deed.victim, verb=verb, victim=deed.victim)
        show_onlookers(senses, news, doer, saw_it_all, event.seq)
    return event


def _tell(senses: PerceptionContext, who: str, standing: Position, event: Event, verb: Verb, doer: str | None) -> None:
    deed = event.data
    assert isinstance(deed, Deed)
    child = deed.child if isinstance(deed, Birth) else None
    struck = verb == "attacked" and who == deed.victim and (not isinstance(deed, Attack) or deed.first)
    senses.introduce(who, [doer, deed.victim, child])
    witnessed = Witnessed(
        verb=verb,
        doer=doer,
        victim=deed.victim,
        at=deed.at,
        seen_from=standing,
        goods=deed.goods if isinstance(deed, Gift | Theft | AllowedTaking | Staged) else None,
        child=child,
        urgent=struck or (verb in ("killed", "died") and who != doer),
    )
    senses.log(who, witnessed, event.seq)


def feel_blow(senses: PerceptionContext, hurt: Hurt, *cause: int) -> None:
    victim, now = senses.residents[hurt.who], senses.world.now
    last_t, _ = victim.last_blows.get(hurt.by, (-_ASSAULT_SECONDS - 1, 0))
    first = now - last_t > _ASSAULT_SECONDS or not victim.awake
    wake(senses, hurt.who)
    blow = Attack(victim=hurt.who, at=senses.around.position_of(hurt.who), damage=hurt.damage, first=first)
    victim.last_blows[hurt.by] = now, commit(senses, hurt.by, blow, *cause).seq


def see_death(senses: PerceptionContext, died: Died) -> Event:
    victim = senses.residents[died.who]
    victim.alive = False
    last_blow = [victim.last_blows[died.by][1]] if died.by in victim.last_blows else []
    how, cause = (victim.doom[0], [victim.doom[1]]) if victim.doom else (died.how, last_blow)
    death = Death(victim=died.who, at=senses.around.position_of(died.who), by=died.by, how=how, lost=victim.inventory)
    victim.inventory = {}
    event = senses.log(died.who, death, *cause)
    if victim.staged_killer and victim.doom:
        staged = Staged(doer=victim.staged_killer, did="killed", victim=died.who, at=death.at)
        show(senses, senses.log(None, staged, *cause, event.seq))
    else:
        show(senses, event)
    return event


def wake(senses: PerceptionContext, who: str) -> None:
    resident = senses.residents[who]
    if not resident.awake:
        resident.awake = True
        senses.log(who, Woke())


def carry(senses: PerceptionContext, speaker: str, said: Said, source: int) -> list[str]:
    """Log a `heard` for everyone whom the words reach, and say who those are."""
    range_m, slots = senses.settings.senses.hearing_m, said.slots
    mentioned = [speaker, *slots.people(), *senses.named_by(speaker, said.words)]
    hearers, carries = [], senses.settings.talk.overhearing and said.in_game != "whispered"
    for who, standing in senses.around.people_near(said.at, range_m):
        may_hear = who in said.to or (who != speaker and carries)
        if may_hear and who in senses.residents and senses.perceives(who, standing, said.at, range_m):
            senses.introduce(who, mentioned)
            heard = Heard(
                speaker=speaker,
                words=said.words,
                at=said.at,
                heard_from=standing,
                overheard=who not in said.to,
                slots=slots,
                in_game=said.in_game,
            )
            senses.log(who, heard, source)
            hearers.append(who)
    if senses.has_theorists and slots.news:
        show_onlookers(senses, slots.news, speaker, [speaker, *hearers], source)
    return hearers
