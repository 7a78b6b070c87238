"""Where villagers got in each other's way, and what they believed at the time."""

from collections import defaultdict
from typing import Any, NamedTuple

from analysis.metrics.base import MetricGroup, MetricScope
from analysis.metrics.games import GameHistory
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, T, goods_in_words, table, text, whole
from analysis.profiles import profile_of
from ledgers.events import Event
from ledgers.events.games import GameMove, GameTold, GameTurn
from ledgers.events.notes import AgreementSettled, Decided
from ledgers.events.percepts import ActionBegan, Agreed
from ledgers.events.records import Death

_NOT_AT_THE_PERSON = (
    *("raise_grave", "enter_house", "visit_house", "sleep_as_guest", "put_in_chest", "take_from", "harvest_from"),
    *("use_chest_of", "use_farm_of", "use_furnace_of"),
)
"""These name a person, but are aimed at its grave, house, chest, farm or furnace, which outlast it."""
_BLOWS = ("strike", "fight", "attack")
"""Project Will logs an `attack` when it is over, and so after the death that it caused."""


class _Part(NamedTuple):
    """One villager's part in a case, and what it then believed."""

    who: str | None
    knew: str | None
    thought: str | None
    move: str | None = None
    expected: str | None = None
    beliefs: str | None = None


class _Case(NamedTuple):
    t: float
    turn: int | None
    kind: str
    what: str
    parts: list[_Part]


class MiscoordinationTables(MetricGroup):
    order = 155
    kinds = ("game_move", "game_told", "game_turn", "decided", "action_began", "death", "agreed", "agreement_settled")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._games = scope.shared(PopulationMetrics), scope.shared(GameHistory)
        self._cases: dict[object, _Case] = {}
        self._moves: dict[str | None, GameMove] = {}
        self._topics: defaultdict[str | None, list[str]] = defaultdict(list)
        self._thoughts: dict[str | None, str] = {}
        self._terms: dict[int, Agreed] = {}
        self._killer_of: dict[str | None, str | None] = {}

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Decided:
            self._thoughts[who] = data.thought
        elif type(data) is ActionBegan:
            sought = data.intent.person
            if counts and self._seeks_the_dead(who, sought, data.intent.option):
                name = self._name(sought)
                # A mind of ours is offered only those whom it takes to be alive. Another simulator's log cannot tell.
                knew = None if self.scope.logbook.imported else f"{name} is alive"
                part = _Part(who, knew, self._thoughts.get(who), data.intent.option)
                self._cases[event.seq] = _Case(event.t, None, "sought_the_dead", f"{name} was dead", [part])
        elif type(data) is Death:
            self._killer_of[who] = data.by
        elif type(data) is Agreed:
            self._terms[data.agreement] = data
        elif type(data) is AgreementSettled and counts and data.outcome == "broken":
            self._enter_breach(event, data)
        elif type(data) is GameMove:
            self._moves[who] = data
        elif type(data) is GameTold and data.topic:
            self._topics[who].append(data.topic)
        elif type(data) is GameTurn:
            mistakes = profile_of(self._games.game).mistakes(self._games.all_turns[:-1], data)
            for kind, what, players in mistakes if counts else ():
                parts = [self._part(player, data) for player in players]
                self._cases[event.seq, what] = _Case(event.t, data.turn, kind, what, parts)

    def _seeks_the_dead(self, who: str | None, sought: str | None, option: str) -> bool:
        if sought not in self._killer_of or option in _NOT_AT_THE_PERSON:
            return False
        return not (option in _BLOWS and self._killer_of[sought] == who)

    def _enter_breach(self, event: Event, settled: AgreementSettled) -> None:
        terms = self._terms[settled.agreement]
        what = (
            f"{self._name(terms.proposer)} was to give {goods_in_words(terms.offer.gives)}, "
            f"and {self._name(terms.offer.partner)} {goods_in_words(terms.offer.gets)}"
        )
        case = self._cases.setdefault(settled.agreement, _Case(event.t, None, "broken_agreement", what, []))
        knew = " and ".join(map(self._name, settled.defaulters)) + " did not deliver"
        case.parts.append(_Part(event.actor, knew, self._thoughts.get(event.actor)))

    def _part(self, who: str, played: GameTurn) -> _Part:
        move, knew = self._moves[who], profile_of(self._games.game).still_known(self._topics[who])
        expected = [
            f"{self._name(other)}: {_spelt(guess)} (was {_spelt(played.moves[other])})"
            for other, guess in self._games.predictions[played.turn].get(who, {}).items()
            if other in played.moves
        ]
        said = ("; ".join(knew), move.thought, _spelt(move.choice), "; ".join(expected), " ".join(move.beliefs))
        return _Part(who, *(each or None for each in said))

    def _name(self, who: str | None) -> str:
        return self._lives.names[who]

    @table(
        on=("game_turn", "action_began", "agreement_settled"),
        case=whole("Counts the cases, from 1. A case has a row for each villager in it."),
        t=T,
        turn=whole("The game's turn."),
        kind=text("`duplication`, `revisit`, `overshoot`, `wrong_way`, `broken_agreement` or `sought_the_dead`."),
        what=text("What went wrong."),
        villager=text("Who had a part in it."),
        villager_name=NAME,
        knew=text("What it then took to be so."),
        thought=text("The thought behind its latest choice."),
        move=text("What it chose."),
        expected=text("What it predicted of each other player, and what they did."),
        beliefs=text("What its prompt said of the others' beliefs."),
    )
    def miscoordination(self) -> Rows:
        """Each failure to coordinate, with what those involved believed at the time. In `tokens`, several players went
        to one chest, or one went to an emptied chest. In `group-sum`, the sum moved but came no nearer, and the players
        who moved it that way are listed. In a village, either party's ledger recorded an agreement as broken, or
        someone began an action aimed at a dead villager.
        An action on that villager's grave or property does not count, nor does a killer's own attack on its victim."""
        for number, case in enumerate(self._cases.values(), 1):
            for part in case.parts:
                yield number, *case[:4], *self._lives.named(part.who), *part[1:]


def _spelt(move: Any) -> str:
    return str(move).removeprefix("take: ")
