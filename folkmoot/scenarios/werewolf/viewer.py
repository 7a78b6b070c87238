"""Werewolf in the viewer: its round table, which of its events give no role away, and its events in words."""

from typing import NamedTuple

from analysis.logbook import Logbook
from folkmoot.scenarios.werewolf.events import (
    Announced,
    Deliberated,
    PhaseBegan,
    Pointed,
    RolesDealt,
    SecretLearnt,
    Tallied,
)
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
_OF_A_MIND = ("summary", "mused", "interviewed")
"""What a player thinks during a game can give its role away."""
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


class _Move(NamedTuple):
    event: Event
    day: int
    phase: str


class WerewolfTable:
    """The `GameTable` of a run's games of werewolf."""

    kinds: tuple[str, ...] = (*game.KINDS, "death", "came_out", *_OF_A_MIND)

    def __init__(self, logbook: Logbook) -> None:
        self._rules = WerewolfSettings.of(logbook.history[0])
        self._reading = game.GamesReading(self._rules, has_slots=not logbook.imported)
        self._is_the_run = logbook.history[0].scenario == "werewolf"
        self._moves: list[list[_Move]] = []
        """For each game."""
        self._day, self._phase = 0, "night"
        self._phases: dict[int, str] = {}
        self._announced: set[tuple[int, str]] = set()
        self.public: set[int] = set()
        """What every player is told. Nothing is public unless it is named so here."""
        self.secret: set[int] = set()
        self.repeats: set[int] = set()
        """An announcement is logged once for each player, and shown once."""

    def observe(self, event: Event) -> None:
        data = event.data
        self._reading.see(event)
        if type(data) is RolesDealt:
            self._moves.append([])
            self._day, self._phase, self._announced = 0, "night", set()
        if not self._is_of_the_game(event):
            return
        if type(data) is PhaseBegan:
            self._day, self._phase, self._phases[event.seq] = data.day, data.phase, data.phase
        elif type(data) is Announced:
            if (data.day, data.what) in self._announced:
                self.repeats.add(event.seq)
                return
            self._announced.add((data.day, data.what))
            self._day, self._phase = data.day, "talk" if data.what == "dawn" else "night"
        elif event.kind == "game_ended" and (self._day, "verdict") in self._announced:
            self._end_by_day(event.t)
        is_move = event.kind in _MOVES
        (self.public if is_move and self._is_public(event) else self.secret).add(event.seq)
        if is_move:
            self._moves[-1].append(_Move(event, self._day, self._phase))

    def is_playing(self, who: str, t: float) -> bool:
        return any(
            who in each.roles and each.dealt and each.dealt.t <= t and not (each.ended and each.ended.t <= t)
            for each in self._reading.games
        )

    def _is_of_the_game(self, event: Event) -> bool:
        if not self._reading.games or event.kind == "arrived":
            return False
        latest = self._reading.games[-1]
        return latest.ended in (None, event) and event.actor in (None, *latest.roles)

    def _end_by_day(self, t: float) -> None:
        """A verdict brings on the night, unless it ends the game."""
        moves = self._moves[-1]
        if any(each.event.kind == "announced" and each.event.t == t for each in moves):
            moves[:] = [each._replace(phase="vote") if each.event.t == t else each for each in moves]
            self._phase = "vote"

    def _is_public(self, event: Event) -> bool:
        if event.kind in ("announced", "death", "game_ended"):
            return True
        data = event.data
        phase = self._phases.get(data.talk) if type(data) is Said else vars(data).get("phase")
        return phase in BY_DAY and (self._rules.public_votes or event.kind not in ("pointed", "abstained"))

    def as_json(self, narrator: Narrator, veiled: bool) -> list[Json]:
        games = zip(self._reading.games, self._moves, strict=True)
        waiting = {"seats": list(self._reading.names), "roles": {}, "moves": [], "headings": {}, "start": 0, "end": 0}
        return [self._table(each, moves, narrator, veiled) for each, moves in games] or [waiting] * self._is_the_run

    def _table(self, reading: game.GameReading, played: list[_Move], narrator: Narrator, veiled: bool) -> Json:
        turns = {} if veiled else {turn.seq: turn for turn in reading.turns}
        moves = []
        for event, day, phase in played:
            if veiled and event.seq not in self.public:
                continue
            move = narrator.entry(event) | _changes(event)
            move |= {"day": day, "phase": "night" if veiled and phase not in BY_DAY else phase}
            if turn := turns.get(event.seq):
                move |= {"thought": turn.thought, "marks": turn.earned}
            moves.append(move)
        return {
            "seats": list(reading.roles),
            "roles": {} if veiled else reading.roles,
            "moves": moves,
            "headings": {move["phase"]: _HEADINGS.get(move["phase"]) for move in moves},
            "start": reading.dealt and reading.dealt.t,
            "end": reading.ended and reading.ended.t,
        }


GAME_TABLES.add("werewolf", WerewolfTable)


def _changes(event: Event) -> Json:
    match data := event.data:
        case Said():
            return {"claimed": data.slots.coming_out}
        case Pointed():
            return {"target": data.target}
        case Tallied():
            return {"counts": data.counts}
        case Announced() if data.dead:
            return {"out": data.dead, **({"revealed": {data.dead: data.role}} if data.role else {})}
    return {}


@EVENT_WORDINGS.register
class WerewolfEventWording(EventWording):
    sentences = {
        "roles_dealt": "The roles were dealt",
        "role_learnt": "{actor} learnt their role: {role}",
        "phase_began": "Day {day}: the {phase} phase began",
        "abstained": "{actor} lost a turn, for want of a valid answer",
        "deliberated": "{actor} thought",
        "came_out": "{actor} claimed to be the {role}",
        "beliefs_stated": "{actor} was asked apart what they believed",
        "summoned": "{actor} was called to a game of werewolf",
        "dismissed": "{actor} was let go from the game",
        "roles_shown": "{actor} left the circle",
        "game_watched": "{actor} watched the game",
    }
    details = {
        "roles_dealt": ("roles",),
        "role_learnt": ("allies",),
        "tallied": ("counts",),
        "announced": ("ballots",),
        "came_out": ("true",),
        "beliefs_stated": ("living", "last_chance", "wolves", "madman"),
        "summoned": ("stakes",),
        "dismissed": ("why",),
        "roles_shown": ("roles",),
    }
    topics = {"phase_began": None, "dismissed": "deeds", "announced": "deeds", "secret_learnt": "deeds"}
    decisions = ("deliberated",)

    def sentence(self, narrator: Narrator, event: Event) -> str | None:
        name_of, actor = narrator.name_of, narrator.name_of(event.actor)
        match data := event.data:
            case Death(by=None, how="executed" | "attacked"):
                return f"{actor} was {data.how}"
            case Pointed():
                return f"{actor} {_POINTINGS.get(data.phase, 'pointed at')} {name_of(data.target)}"
            case Tallied():
                chosen = name_of(data.chosen) if data.chosen else "nobody"
                how = " by lot" * data.by_lot + ", who was guarded" * data.guarded
                return f"The {'vote' if data.phase == 'vote' else 'wolves’ choice'} fell on {chosen}{how}"
            case Announced():
                dead = f"{name_of(data.dead)} is out of the game" if data.dead else "Nobody is out"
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
