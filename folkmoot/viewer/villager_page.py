"""A villager's page: who it is, what it last decided, and what it holds in mind."""

from collections.abc import Iterable

from brain.memory.episodes import Episode
from brain.memory.store import Memory
from brain.rebuilding import RebuiltMind
from folkmoot.viewer.features import EVENT_WORDINGS, ledger_line
from folkmoot.viewer.feed import THOUGHTS
from folkmoot.viewer.log_query import LogQuery, by, of_kind
from folkmoot.viewer.wording import WRONGS, Narrator
from ledgers.calls import Json
from ledgers.events.notes import Offered
from ledgers.events.percepts import Arrived
from ledgers.items import FULL
from ledgers.private import Ledgers
from world_configs.durations import format_duration

_CARD = ("values", "taboo", "manner", "flaw", "virtue")
_LEARNT = {"seen": "seen", "told": "was told", "grave": "from a grave"}


def persona(arrived: Arrived, narrator: Narrator) -> list[tuple[str, str]]:
    """An imported run leaves out what its source does not tell."""
    one = arrived.persona
    levels = {"cooperation": one.cooperation, "calm": one.calm, "ambition": one.ambition}
    facts = {
        "persona": ", ".join(filter(None, (one.sex, one.mbti, one.trait))),
        "levels": ", ".join(f"{name} {level}/5" for name, level in levels.items() if level),
        "parents": " and ".join(map(narrator.name_of, arrived.parents)),
    }
    return [(name, fact) for name, fact in facts.items() if fact]


def last_decision(log: LogQuery, narrator: Narrator, who: str, after: int, upto: int) -> Json | None:
    for event in log.last(after, upto, by(who), of_kind(*THOUGHTS)):
        data = event.data
        if own := next(filter(None, (each.menu_and_choice(narrator, event) for each in EVENT_WORDINGS.values())), None):
            menu, choice = own
        else:
            offers = log.last(after, event.seq, by(who), of_kind(Offered.kind))
            menus = [
                each.data for each in offers if type(each.data) is Offered and each.data.call == vars(data)["call"]
            ]
            menu, choice = list(menus[0].menu) if menus else [], vars(data).get("choice")
        return {**narrator.entry(event), "menu": menu, "choice": choice}
    return None


def inner_life(rebuilt: RebuiltMind, narrator: Narrator, t: float) -> Json:
    state = rebuilt.mind.state
    beliefs, goal = state.beliefs, state.feelings.goal
    facts = {
        "last felt": f"health {beliefs.health}/{FULL}, food {beliefs.food}/{FULL}",
        "married": beliefs.spouse and narrator.name_of(beliefs.spouse),
        "goal": goal and narrator.spelt(goal),
        "own title": state.role,
        "plan": state.plan,
    }
    return {
        "facts": [(name, fact) for name, fact in facts.items() if fact],
        "card": [(name, getattr(state.card, name)) for name in _CARD] if state.card else [],
        "inventory": dict(sorted(beliefs.inventory.items(), key=lambda held: -held[1])),
        "memories": _memories(state.memory, narrator, rebuilt.settings.memory.notes),
        "ledgers": {
            **_ledgers(state.ledgers, narrator, t, rebuilt.settings.grudges.affinity_cost),
            **dict(part for each in EVENT_WORDINGS.values() for part in each.ledgers(narrator, state).items()),
        },
    }


def _episodes(episodes: Iterable[Episode]) -> list[Json]:
    latest_first = sorted(episodes, key=lambda each: -each.latest)
    return [
        ledger_line(each.text, format_duration(each.t) + f", {each.times} times" * (each.times > 1), each.latest)
        for each in latest_first
    ]


def _memories(memory: Memory, narrator: Narrator, keeps_notes: bool) -> Json:
    views = reversed(memory.views.items())
    notes = {
        "Standing note": [ledger_line(memory.note)] if memory.note else [],
        "Views of people": [
            ledger_line(f"{narrator.name_of(who)}: {view}", f"day {memory.view_days[who]}") for who, view in views
        ],
    }
    return {
        **(notes if keeps_notes or any(notes.values()) else {}),
        "Nightly summaries": [ledger_line(words, f"day {day}") for day, words in reversed(memory.summaries)],
        "Since the last summary": _episodes(memory.day.values()),
        "Episodes": _episodes(memory.episodes.kept.values()),
        "Signs read": [ledger_line(sign.text, None, sign.source) for sign in reversed(memory.signs)],
    }


def _ledgers(ledgers: Ledgers, narrator: Narrator, t: float, grudge_cost: float) -> Json:
    name, goods, grudges = narrator.name_of, narrator.goods, ledgers.grudges
    affinities = {who: grudges.affinity(who, t, grudge_cost) for who in (*grudges.goodwill, *grudges.held)}
    return {
        "Grudges": [
            ledger_line(f"{name(who)}, for {WRONGS[each.wrong]}", f"until {format_duration(each.until)}", each.source)
            for who in grudges.held
            for each in grudges.against(who, t)
        ],
        "Affinity": [
            ledger_line(f"{name(who)} {level:+g}") for who, level in sorted(affinities.items(), key=lambda a: -a[1])
        ],
        "Grief": [
            ledger_line(
                narrator.deed(loss.by, "killed" if loss.by else "died", loss.who), _LEARNT[loss.how], loss.source
            )
            for loss in ledgers.grief.losses.values()
        ],
        "Agreements": [
            ledger_line(
                f"Owes {name(each.partner)} {goods(each.to_give)}, and is owed {goods(each.to_get)}",
                f"by {format_duration(each.deadline)}",
                each.source,
            )
            for each in ledgers.agreements.open
        ],
        "Invitations": [
            ledger_line(
                f"{name(each.guest)} may use {name(each.owner)}’s {each.thing}",
                f"until {format_duration(each.until)}" if each.until else None,
                each.source,
            )
            for each in ledgers.leave.current(t)
        ],
        "News": [
            ledger_line(
                narrator.deed(tale.doer, tale.verb, tale.victim),
                "; ".join(
                    [
                        f"from {name(tale.teller)}" if tale.teller else "seen",
                        *(f"{name(who)} {stance} it" for who, stance in tale.disputed.items()),
                    ]
                ),
                tale.source,
            )
            for tale in ledgers.news.tales
        ],
        "Place names": [
            ledger_line(known.name, f"first from {name(known.teller)}, in cell {cell}", known.source)
            for cell, names in ledgers.places.cells.items()
            for known in names.values()
        ],
    }
