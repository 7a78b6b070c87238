"""What a villager brings to a game, and what it remembers of one that it played or watched. No ledger is touched."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.prompts import sections
from brain.view import MindContext, VillagerView
from folkmoot.scenarios.werewolf.board import NOTEBOOK, Board, Notebook
from folkmoot.scenarios.werewolf.events import Announced, Dismissed, GameWatched, Role, RoleLearnt, RolesShown, Summoned
from folkmoot.scenarios.werewolf.prompts import EveningWording, WerewolfWording
from folkmoot.scenarios.werewolf.reading.words import role_named_in
from folkmoot.scenarios.werewolf.rules import RESULT_OF, side_of
from ledgers.events import Event
from ledgers.events.parts import Claim
from ledgers.private import Noted

_Memory: TypeAlias = tuple[str, int, Sequence[str]]
"""Its words, its weight and whom it is about."""


def brought_along(view: VillagerView, notebook: Notebook) -> list[str]:
    """Its memories, plan and feelings for the others. This game's words are left to the board."""
    wording, memory = view.prompts[EveningWording], view.state.memory
    others = [who for who in notebook.knowledge.dealt.seats if who != view.me]
    spoken = {remark.seq for remark in notebook.remarks}
    besides = {each.text for each in (*memory.day.values(), *memory.episodes.kept.values()) if each.latest in spoken}
    people = [
        "; ".join(
            [wording.player.format(name=view.called(who), affinity=view.affinity(who)), *sections.known_of(view, who)]
        )
        for who in others
    ]
    memories = sections.remembered(view, f"werewolf {sections.on_its_mind(view)}", others, besides, with_talks=True)
    return [
        *memories,
        *sections.intentions(view),
        *sections.commitments(view, others),
        wording.players,
        *people,
        wording.the_game,
    ]


@AGENT_HOOKS.register
class EveningAgent(AgentHooks):
    order, percepts = 101, (Summoned, Dismissed, RoleLearnt, RolesShown, GameWatched)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        memories = list(_memories(mind, event))
        if type(event.data) in (Dismissed, RolesShown):
            NOTEBOOK.drop(mind.state)
        return [note for text, weight, people in memories for note in mind.remember(event, text, weight, *people)]


def _memories(mind: MindContext, event: Event) -> Iterator[_Memory]:
    wording, notebook = mind.prompts[EveningWording], NOTEBOOK.get(mind.state)
    match data := event.data:
        case Summoned():
            yield wording.summoned[data.stakes], 1, ()
        case Dismissed():
            if notebook:
                yield from _course(mind, notebook)
                yield _own_part(mind, notebook, RolesShown(), wording.dismissed[data.why])
            else:
                yield wording.dismissed[data.why], 2, ()
        case RoleLearnt(stakes=str()):
            others = [who for who in data.seats if who != mind.me]
            yield wording.sat_down.format(names=_names(mind, others), role=data.role), 2, others
        case RolesShown() if notebook:
            yield from _course(mind, notebook)
            yield from _untruths(mind, notebook, data.roles)
            yield _own_part(mind, notebook, data, _ending(mind, data.winner, data.roles))
        case GameWatched(what="call"):
            yield wording.called.format(name=_names(mind, data.players)), 1, data.players
        case GameWatched(what="start"):
            yield wording.watched.format(names=_names(mind, data.players)), 2, data.players
        case GameWatched(what="end"):
            yield _ending(mind, data.winner, data.roles), 2, [*data.roles]
        case GameWatched(dead=str(dead)):
            line = wording.out[data.what].format(name=mind.called(dead))
            yield wording.with_role.format(out=line, role=data.roles[dead]) if data.roles else line, 2, [dead]
        case GameWatched():
            yield wording.nobody_out[data.what], 1, ()


def _course(mind: MindContext, notebook: Notebook) -> Iterator[_Memory]:
    """Its own choices and secrets, and which of the others went out."""
    wording = mind.prompts[EveningWording]
    forms = wording.dead if notebook.knowledge.dealt.stakes == "lives" else wording.out
    if private := list(Board(mind, notebook).private()):
        yield wording.own_moves.format(moves=" ".join(private)), 2, ()
    for told in notebook.knowledge.announcements:
        if told.dead and told.dead != mind.me:
            yield _with_votes(mind, forms[told.what].format(name=mind.called(told.dead)), told), 2, [told.dead]


def _own_part(mind: MindContext, notebook: Notebook, shown: RolesShown, ending: str) -> _Memory:
    """In one memory, so that none of it is recalled without the rest."""
    wording, me, role = mind.prompts[EveningWording], mind.me, notebook.knowledge.dealt.role
    parts, people = [wording.played.format(role=role)], list(notebook.knowledge.dealt.seats)
    for form, bases in ((wording.suspected, ["suspicion"]), (wording.named, RESULT_OF.values())):
        against = [Claim(basis=basis, person=me, wolf=True) for basis in bases]
        if accusers := [each.speaker for each in notebook.remarks if any(map(against.count, each.slots.claims))]:
            parts.append(form.format(names=_names(mind, list(dict.fromkeys(accusers)))))
    fates = (told for told in notebook.knowledge.announcements if told.dead == me)
    parts += [_with_votes(mind, wording.own_out[told.what], told) for told in fates]
    parts += [
        ending,
        *([wording.own_result["won" if side_of(role) == shown.winner else "lost"]] if shown.winner else []),
    ]
    return "; ".join(parts), 3, people


def _with_votes(mind: MindContext, line: str, told: Announced) -> str:
    wording = mind.prompts[EveningWording]
    if voters := [voter for voter, target in told.ballots.items() if target == told.dead]:
        return wording.by_votes.format(out=line, names=_names(mind, voters))
    counts = ", ".join(f"{mind.called(who)} {count}" for who, count in told.counts.items())
    return wording.by_counts.format(out=line, counts=counts) if counts else line


def _untruths(mind: MindContext, notebook: Notebook, roles: Mapping[str, Role]) -> Iterator[_Memory]:
    """What was declared by day, and the roles now show to have been untrue."""
    wording, species, lines = mind.prompts[EveningWording], mind.prompts[WerewolfWording].species, {}
    for remark in notebook.remarks if roles else ():
        who, claimed = remark.speaker, remark.slots.coming_out or role_named_in(remark.words)
        if claimed and claimed != roles[who] and not remark.at_night:
            lines[wording.posed.format(name=mind.called(who), claimed=claimed, role=roles[who])] = who
        for claim in remark.slots.claims:
            is_false = claim.wolf != (roles[claim.person] == "wolf") or claim.basis != RESULT_OF.get(roles[who])
            if claim.basis != "suspicion" and is_false:
                person, was = mind.beliefs.name_of(claim.person), species["wolf" if claim.wolf else "human"]
                lines[wording.misreported.format(name=mind.called(who), person=person, species=was)] = who
    yield from ((line, 2 if who == mind.me else 3, [who]) for line, who in lines.items())


def _ending(mind: MindContext, winner: str | None, roles: Mapping[str, Role]) -> str:
    wording = mind.prompts[EveningWording]
    shown = ", ".join(f"{mind.called(who)} {role}" for who, role in roles.items())
    return wording.ended.format(result=wording.results[winner or ""], roles=shown) if roles else wording.broken_off


def _names(mind: MindContext, people: Sequence[str]) -> str:
    return ", ".join(map(mind.called, people))
