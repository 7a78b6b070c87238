"""Werewolf in the viewer: its round table, which of its events give no role away, and its events in words."""

from analysis.logbook import Logbook
from folkmoot.scenarios.werewolf.events import Announced, Deliberated, PhaseBegan, Pointed, SecretLearnt, Tallied
from folkmoot.scenarios.werewolf.reading import game
from folkmoot.scenarios.werewolf.rules import BY_DAY
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from folkmoot.viewer.features import EVENT_WORDINGS, GAME_TABLES, EventWording
from folkmoot.viewer.wording import Narrator
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.parts import Slots
from ledgers.events.percepts import Said
from ledgers.events.records import Death

_MOVES = ("phase_began", "said", "pointed", "abstained", "tallied", "announced", "secret_learnt", "death", "game_ended")
_HEADINGS = {
    "talk": "The village talks",
    "vote": "The vote",
    "night": "Night falls",
    "divine": "The seer divines",
    "guard": "The bodyguard keeps watch",
    "confer": "The wolves confer",
    "attack": "The wolves choose",
}
_POINTINGS = {"vote": "voted for", "divine": "divined", "guard": "guarded", "attack": "chose to attack"}


class WerewolfTable:
    """The `GameTable` of a game of werewolf."""

    kinds: tuple[str, ...] = (*game.KINDS, "death", "game_ended")

    def __init__(self, logbook: Logbook) -> None:
        self._rules = WerewolfSettings.of(logbook.history[0])
        self._reading = game.GameReading(self._rules, has_slots=not logbook.imported)
        self._moves: list[tuple[Event, int, str]] = []
        self._day, self._phase = 0, "night"
        self._phases: dict[int, str] = {}
        self._announced: set[tuple[int, str]] = set()
        self.public: set[int] = set()
        """What every player is told. Nothing is public unless it is named so here."""
        self.repeats: set[int] = set()
        """An announcement is logged once for each player, and shown once."""

    def observe(self, event: Event) -> None:
        data = event.data
        self._reading.see(event)
        if type(data) is PhaseBegan:
            self._day, self._phase, self._phases[event.seq] = data.day, data.phase, data.phase
        elif type(data) is Announced:
            if (data.day, data.what) in self._announced:
                self.repeats.add(event.seq)
                return
            self._announced.add((data.day, data.what))
            self._day, self._phase = data.day, "talk" if data.what == "dawn" else "night"
        if event.kind in _MOVES:
            self._moves.append((event, self._day, self._phase))
            if self._is_public(event):
                self.public.add(event.seq)

    def _is_public(self, event: Event) -> bool:
        if event.kind in ("announced", "death", "game_ended"):
            return True
        data = event.data
        phase = self._phases.get(data.talk) if type(data) is Said else vars(data).get("phase")
        return phase in BY_DAY and (self._rules.public_votes or event.kind not in ("pointed", "abstained"))

    def as_json(self, narrator: Narrator, veiled: bool) -> Json:
        turns = {} if veiled else {turn.seq: turn for turn in self._reading.turns}
        moves = []
        for event, day, phase in self._moves:
            if veiled and event.seq not in self.public:
                continue
            move = narrator.entry(event) | _changes(event)
            move |= {"day": day, "phase": "night" if veiled and phase not in BY_DAY else phase}
            if turn := turns.get(event.seq):
                move |= {"thought": turn.thought, "marks": turn.earned}
            moves.append(move)
        headings = {move["phase"]: _HEADINGS.get(move["phase"]) for move in moves}
        roles = {} if veiled else self._reading.roles
        return {"seats": list(self._reading.names), "roles": roles, "moves": moves, "headings": headings}


GAME_TABLES.add("werewolf", WerewolfTable)


def _changes(event: Event) -> Json:
    match data := event.data:
        case Said():
            return {"claimed": data.slots.coming_out}
        case Pointed():
            return {"target": data.target}
        case Tallied():
            return {"counts": data.counts}
        case Announced() if data.dead and data.role:
            return {"revealed": {data.dead: data.role}}
    return {}


@EVENT_WORDINGS.register
class WerewolfEventWording(EventWording):
    sentences = {
        "roles_dealt": "The roles were dealt",
        "phase_began": "Day {day}: the {phase} phase began",
        "abstained": "{actor} lost a turn, for want of a valid answer",
        "deliberated": "{actor} thought",
        "came_out": "{actor} claimed to be the {role}",
    }
    details = {
        "roles_dealt": ("roles",),
        "tallied": ("counts",),
        "announced": ("ballots",),
        "came_out": ("true",),
    }
    topics = {"phase_began": None, "announced": "deeds", "secret_learnt": "deeds"}
    decisions = ("deliberated",)

    def sentence(self, narrator: Narrator, event: Event) -> str | None:
        name_of, actor = narrator.name_of, narrator.name_of(event.actor)
        match data := event.data:
            case Death(by=None, how="executed" | "attacked"):
                return f"{actor} was {data.how}"
            case Pointed():
                return f"{actor} {_POINTINGS[data.phase]} {name_of(data.target)}"
            case Tallied():
                chosen = name_of(data.chosen) if data.chosen else "nobody"
                how = " by lot" * data.by_lot + ", who was guarded" * data.guarded
                return f"The {'vote' if data.phase == 'vote' else 'wolves’ choice'} fell on {chosen}{how}"
            case Announced():
                dead = f"{name_of(data.dead)} is dead" if data.dead else "Nobody died"
                dead += f", and was a {data.role}" if data.role else ""
                return f"Dawn of day {data.day}. {dead}" if data.what == "dawn" else f"The verdict: {dead}"
            case SecretLearnt(how="attack"):
                return f"{actor} learnt that the wolves attacked {name_of(data.who)}"
            case SecretLearnt():
                return f"{actor} learnt that {name_of(data.who)} is {'a wolf' if data.wolf else 'no wolf'}"
        return None

    def slot_notes(self, narrator: Narrator, slots: Slots) -> list[str]:
        coming_out = [f"claims to be the {slots.coming_out}"] if slots.coming_out else []
        return coming_out + [
            f"{each.basis}: {narrator.name_of(each.person)} is {'a' if each.wolf else 'no'} wolf"
            for each in slots.claims
        ]

    def menu_and_choice(self, narrator: Narrator, event: Event) -> tuple[list[str], str | None] | None:
        if type(data := event.data) is not Deliberated:
            return None
        return list(map(narrator.name_of, data.options)), data.target and narrator.name_of(data.target)
