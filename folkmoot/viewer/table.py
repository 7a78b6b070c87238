"""A game of werewolf for the page, and which of its events give no role away."""

from folkmoot.scenarios.werewolf.events import Announced, PhaseBegan, Pointed, Tallied
from folkmoot.scenarios.werewolf.reading import game
from folkmoot.scenarios.werewolf.rules import BY_DAY, WerewolfRules
from folkmoot.viewer.wording import Narrator
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.percepts import Said

KINDS = (*game.KINDS, "death", "game_ended")
_MOVES = ("phase_began", "said", "pointed", "abstained", "tallied", "announced", "secret_learnt", "death", "game_ended")


class WerewolfView:
    def __init__(self, rules: WerewolfRules, is_imported: bool) -> None:
        self._rules, self._reading = rules, game.GameReading(rules, has_slots=not is_imported)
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
        return {"seats": list(self._reading.names), "roles": {} if veiled else self._reading.roles, "moves": moves}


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
