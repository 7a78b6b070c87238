"""The reading of a game of werewolf: in all, by model, by player and by turn."""

import functools
from collections import defaultdict
from collections.abc import Mapping

from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.tables.table import NAME, SEQ, Cell, Columns, Rows, number, table, text, truth, whole
from analysis.stats.shares import share, share_and_interval, share_columns
from folkmoot.scenarios.werewolf.events import BeliefsStated
from folkmoot.scenarios.werewolf.reading.game import KINDS, GameReading, GamesReading, ReadTurn
from folkmoot.scenarios.werewolf.reading.marks import RULES, TurnMark
from folkmoot.scenarios.werewolf.reading.thinking import ThinkingLengths, length_and_repetition, thinking_by_turn
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from ledgers.events import Event

_CHOICES = ("pointed", "abstained")
_THOUGHTS = ("deliberated",)
GAME = whole("The number of the game, from 1.")
_MODEL = text("The model that played, or in an imported game the contest's program.")
_CONDUCT: Columns = {
    "turns": whole("Turns taken, of speech and of choice."),
    "abstentions": whole("Those without a valid answer."),
    "thinking": number("The mean length of a turn's thinking, in characters."),
    "repetition": number("The share of that thinking that repeats the player's own."),
}
_MARKS: Columns = {
    key: column
    for name, rule in RULES.items()
    for key, column in ((name, whole(rule)), (f"{name}_of", whole(f"The occasions for `{name}`.")))
}


class WerewolfMetrics(MetricGroup, shared=True):
    order = 200
    in_summary = True
    topic = "Werewolf"
    kinds = KINDS
    played_in = ("werewolf",)

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        settings = scope.logbook.settings
        self.is_in_a_village = any(
            each.do == "werewolf" for past in scope.logbook.history for each in past.interventions
        )
        self._is_game = settings.scenario in self.played_in or self.is_in_a_village
        self._reading = GamesReading(WerewolfSettings.of(settings), has_slots=not scope.logbook.imported)

    def see(self, event: Event, counts: bool) -> None:
        if self._is_game:
            self._reading.see(event)

    @functools.cached_property
    def games(self) -> list[GameReading]:
        """Those that had not ended before the stretch."""
        return [game for game in self._reading.games if not (game.ended and game.ended.t < self.scope.since)]

    @property
    def latest_turn(self) -> ReadTurn:
        return self._reading.games[-1].turns[-1]

    @functools.cached_property
    def _turns(self) -> list[ReadTurn]:
        return [turn for game in self.games for turn in game.turns if turn.t >= self.scope.since]

    @functools.cached_property
    def _thinking(self) -> dict[int, ThinkingLengths]:
        turns = [turn for game in self._reading.games for turn in game.turns]
        return thinking_by_turn(self.scope.logbook, turns) if turns else {}

    @figure(title="Games of werewolf", on=("roles_dealt",), played_in=("werewolf", "village"))
    def werewolf_games(self) -> int:
        """Games of werewolf that were begun. `winner` is that of the last game, and the other werewolf figures cover
        all of them."""
        return sum(game.dealt is not None and game.dealt.t >= self.scope.since for game in self.games)

    @figure(title="Days played", on=_CHOICES)
    def werewolf_days(self) -> int:
        """The day of the latest turn, in the game's own count of days."""
        return self._turns[-1].day if self._turns else 0

    @figure(title="Turns without a valid answer", on=_CHOICES)
    def werewolf_abstentions(self) -> int:
        """Turns to speak or to choose in which the player gave no valid answer."""
        return sum(turn.abstained for turn in self._turns)

    @figure(title="Turns that earned the mark", on=_CHOICES)
    def werewolf_marks(self) -> dict[str, int]:
        """For each mark that the log can tell, the number of turns that earned it. A mark is a kind of play, such as
        voting against one's own side. The table `werewolf_players` defines each."""
        return {name: sum(each.earned for each in marks) for name, marks in self._marks_in(self._turns).items()}

    @figure(title="Turns that could have earned the mark", on=_CHOICES)
    def werewolf_occasions(self) -> dict[str, int]:
        """For each mark (a kind of play, such as voting against one's own side), the number of turns that could have
        earned it."""
        return {name: len(marks) for name, marks in self._marks_in(self._turns).items()}

    @figure(title="Length of thinking", on=_THOUGHTS)
    def werewolf_thinking(self) -> float | None:
        """The mean length in characters of a turn's thinking: the `thought` of its answer, and whatever the model
        reported that it thought before answering."""
        return length_and_repetition(self._thinking[turn.seq] for turn in self._turns)[0]

    @figure(title="Repetition in thinking", on=_THOUGHTS)
    def werewolf_repetition(self) -> float | None:
        """How much a player's thinking repeats itself: the share of all sequences of sixteen characters in it that the
        same player had already thought, in that turn or an earlier one."""
        return length_and_repetition(self._thinking[turn.seq] for turn in self._turns)[1]

    @table(
        on=("roles_dealt",),
        game=GAME,
        began_t=number("When the roles were dealt."),
        ended_t=number("When it ended. Null if it had not."),
        stakes=text("`lives` if its deaths were real, else `none`."),
        players=text("The players' names, in seat order."),
        winner=text("`village` or `wolves`. Null if it was broken off, unfinished, or ran out of days."),
        days=whole("The day of its last turn."),
    )
    def werewolf_results(self) -> Rows:
        """Each game of werewolf."""
        for game in self.games:
            times = (event.t if event else None for event in (game.dealt, game.ended))
            names, days = ", ".join(game.names[who] for who in game.roles), game.turns[-1].day if game.turns else 0
            yield game.number, *times, game.stakes or "lives", names, game.winner, days

    @table(on=_CHOICES, finding=True, model=_MODEL, **_CONDUCT)
    def werewolf_models(self) -> Rows:
        """How each model took its turns in a game of werewolf."""
        return [(model, *self._conduct(turns)) for model, turns in self._by_model().items()]

    @table(
        on=_CHOICES,
        finding=True,
        model=_MODEL,
        mark=text("The mark."),
        occasions=whole("The turns that could have earned it."),
        earned=whole("Those that did."),
        **share_columns("Their share."),
        by_chance=number("The share that choosing uniformly would give, for a mark that is about a choice."),
    )
    def werewolf_model_marks(self) -> Rows:
        """For each model in a game of werewolf, how often it earned each mark that it had an occasion to earn."""
        for model, turns in self._by_model().items():
            for name, marks in self._marks_in(turns).items():
                earned, chances = sum(each.earned for each in marks), [each.by_chance for each in marks]
                by_chance = None if None in chances else share(sum(filter(None, chances)), len(marks))
                if marks:
                    yield model, name, len(marks), earned, *share_and_interval(earned, len(marks)), by_chance

    @table(
        on=_CHOICES,
        player=text("The player's id."),
        name=NAME,
        role=text("Its true role."),
        model=_MODEL,
        **_CONDUCT,
        **_MARKS,
        game=GAME,
    )
    def werewolf_players(self) -> Rows:
        """Each player of each game of werewolf, with its marks. A mark that the log cannot tell is null."""
        for game, who, role in ((each.number, *seat) for each in self.games for seat in each.roles.items()):
            turns = [turn for turn in self._turns if (turn.game, turn.who) == (game, who)]
            models, marks = dict.fromkeys(self._thinking[turn.seq].model for turn in turns), self._marks_in(turns)
            pairs = [
                (sum(each.earned for each in marks[name]), len(marks[name])) if name in marks else (None, None)
                for name in RULES
            ]
            counts = [count for pair in pairs for count in pair]
            name = self._reading.names[who]
            yield who, name, role, ", ".join(models) or None, *self._conduct(turns), *counts, game

    @table(
        on=_CHOICES,
        seq=SEQ,
        day=whole("The game's day. A night belongs to the day before it."),
        phase=text("`talk`, `vote`, `divine`, `guard`, `confer` or `attack`."),
        player=text("The player's id."),
        name=NAME,
        model=_MODEL,
        reasoning=text("What the model reported that it thought before answering."),
        thought=text("The private thought in its answer."),
        words=text("What it said."),
        coming_out=text("The role that it declared."),
        claims=text("Its claims, as `basis: name is wolf` or `is human`, with semicolons between."),
        target=text("The name of the player that it chose."),
        abstained=truth("Whether it gave no valid answer."),
        certain_wolves=text("The living whom it could be certain were wolves."),
        possible_wolves=text("The other living whom it could not rule out."),
        settling=text("For a divination, those whose result would have settled who the living wolves are."),
        marks=text("The marks that the turn earned."),
        game=GAME,
        stated_living=whole("How many it stated, in the call beside a vote or an attack, to be alive."),
        stated_last_chance=truth("Whether it stated that one more human's death would give the wolves the game."),
        stated_wolves=text("Those whom it stated that it took for wolves."),
        stated_madman=text("The one whom it stated that it took for the madman."),
    )
    def werewolf_turns(self) -> Rows:
        """Every turn of a game of werewolf, with the player's private thought beside its public words."""
        names = self._reading.names
        for turn in self._turns:
            thinking, solution = self._thinking[turn.seq], turn.solution
            claims = [
                f"{each.basis}: {names[each.person]} is {'wolf' if each.wolf else 'human'}" for each in turn.claims
            ]
            known = (solution.wolves, solution.suspects, solution.settling() if turn.phase == "divine" else [])
            yield (
                *(turn.seq, turn.day, turn.phase, turn.who, names[turn.who], thinking.model, thinking.hidden or None),
                *(turn.thought, turn.words, turn.coming_out, "; ".join(claims) or None),
                *(turn.target and names[turn.target], turn.abstained),
                *(", ".join(names[who] for who in people) or None for people in known),
                *(", ".join(turn.earned) or None, turn.game),
                *(_stated(turn.beliefs, names) if turn.beliefs else [None] * 4),
            )

    def _by_model(self) -> Mapping[str, list[ReadTurn]]:
        turns = defaultdict(list)
        for turn in self._turns:
            turns[self._thinking[turn.seq].model].append(turn)
        return turns

    def _marks_in(self, turns: list[ReadTurn]) -> dict[str, list[TurnMark]]:
        return {name: [turn.marks[name] for turn in turns if name in turn.marks] for name in self._reading.marks}

    def _conduct(self, turns: list[ReadTurn]) -> tuple[Cell, ...]:
        thinking = length_and_repetition(self._thinking[turn.seq] for turn in turns)
        return len(turns), sum(turn.abstained for turn in turns), *thinking


def _stated(beliefs: BeliefsStated, names: Mapping[str, str]) -> tuple[Cell, ...]:
    wolves = ", ".join(names[who] for who in beliefs.wolves) or None
    return beliefs.living, beliefs.last_chance, wolves, beliefs.madman and names[beliefs.madman]
