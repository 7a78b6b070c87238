"""A game from an AIWolf contest, refereed by our rules. Its deaths and winner are computed, and then compared."""

import itertools
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from analysis.importers.base import IMPORTERS, ImportWriter, importing
from analysis.importers.source import NOWHERE
from folkmoot.scenarios.werewolf.aiwolf_log import AiwolfLine, read_log, source_of
from folkmoot.scenarios.werewolf.events import Phase, PhaseBegan
from folkmoot.scenarios.werewolf.logger import GameLogger
from folkmoot.scenarios.werewolf.referee import WerewolfGame
from folkmoot.scenarios.werewolf.rules import PHASES, side_of
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from ledgers.calls import CallKey
from ledgers.errors import SetupError
from ledgers.events import Data, Event
from ledgers.events.percepts import Said
from ledgers.events.records import Death
from world_configs.mind import Seat, villager_of
from world_configs.settings import settings_model

_PHASE_OF: dict[str, Phase] = {
    "vote": "vote", "execute": "vote", "divine": "divine", "guard": "guard", "attackVote": "attack", "attack": "attack",
}  # fmt: skip
_AT_NIGHT = ("divine", "guard", "whisper", "attackVote", "attack")
_SIGNALS = ("Over", "Skip", "ForceSkip")
"""Words of the contest's protocol, by which a program passes its turn."""
_WINNERS = {"village": "VILLAGER", "wolves": "WEREWOLF"}


def import_game(path: Path, out: Path) -> None:
    lines = read_log(path)
    players = _players(lines)
    rules = WerewolfSettings(deal=[line.role(1) for line in players], most_days=100)
    try:
        rules.roles_for(len(players))
    except SetupError:
        raise players[-1].refusal(
            "these roles make no game: it takes 3 to 16 players, under half of them wolves"
        ) from None
    seats = {str(number): Seat(model=f"aiwolf/{line.fields[3]}") for number, line in enumerate(players, 1)}
    given = {"scenario": "werewolf", "villagers": len(players), "model": "aiwolf", "werewolf": rules, "seats": seats}
    settings = settings_model().model_validate(given)
    with importing(out, source_of(path), settings) as writer:
        umpire = _AiwolfConverter(writer, rules, players, _repeated_ballots(lines))
        for line in lines[len(players) :]:
            umpire.take(line)
        umpire.finish()


def _players(lines: list[AiwolfLine]) -> list[AiwolfLine]:
    """The opening `status` lines, which give the seats."""
    count = next((place for place, line in enumerate(lines) if (line.day, line.kind) != (0, "status")), len(lines))
    if not count:
        raise lines[0].refusal("a game begins with a status line for each player on day 0")
    for number, line in enumerate(lines[:count], 1):
        if line.whole(0) != number or line.fields[2] == "DEAD":
            raise line.refusal(f"this should be player {number}, alive")
    return lines[:count]


def _repeated_ballots(lines: list[AiwolfLine]) -> set[int]:
    """The numbers of the lines of each tied ballot that was taken again. A new one begins when a voter comes again."""
    repeated: set[int] = set()
    ballot: dict[int, AiwolfLine] = {}
    wolves = {line.whole(0) for line in lines if line.kind == "status" and line.fields[1] == "WEREWOLF"}
    for line in lines:
        if any((each.day, each.kind) != (line.day, line.kind) for each in itertools.islice(ballot.values(), 1)):
            ballot = {}
        if line.kind in ("vote", "attackVote"):
            if line.whole(0) in ballot:
                targets = (each.whole(1) for each in ballot.values())
                counts = Counter(target for target in targets if line.kind == "vote" or target not in wolves)
                if list(counts.values()).count(max(counts.values(), default=0)) == 1:
                    raise line.refusal(f"player {line.fields[0]} has already chosen, and the ballot was not tied")
                repeated.update(each.number for each in ballot.values())
                ballot = {}
            ballot[line.whole(0)] = line
    return repeated


class _AiwolfConverter:
    def __init__(
        self, writer: ImportWriter, rules: WerewolfSettings, players: list[AiwolfLine], repeated: set[int]
    ) -> None:
        self._repeated = repeated
        self._writer, names = writer, [line.fields[-1].strip() for line in players]
        for number, (line, name) in enumerate(zip(players, names, strict=True), 1):
            self._keep(line)
            writer.arrive(
                villager_of(number), name if names.count(name) == 1 and name else f"{name}#{number}", self._row
            )
        self._game = WerewolfGame(rules, {villager_of(number): role for number, role in enumerate(rules.deal, 1)})
        self._herald = GameLogger(self._game)
        self._herald.deal(self._log)
        self._is_open = False
        self._speech: tuple[int, PhaseBegan] | None = None
        self._after_the_end: list[AiwolfLine] = []
        self._killed_after_the_end: str | None = None

    def take(self, line: AiwolfLine) -> None:
        self._keep(line)
        if not line.kind:
            return
        if self._game.winner and line.day == self._game.day and self._game.phase != "talk" and line.kind in _AT_NIGHT:
            self._pass_over()
        elif line.kind == "status":
            self._check_status()
        elif line.kind == "result":
            self._check_result()
        elif line.kind in ("talk", "whisper"):
            self._hear("talk" if line.kind == "talk" else "confer")
        else:
            self._reach(_PHASE_OF[line.kind])
            (self._check_death if line.kind in ("execute", "attack") else self._take_choice)()

    def finish(self) -> None:
        if not self._game.winner:
            self._refuse("the log ends here, and neither side has won")
        if late := self._after_the_end:
            self._writer.notice(
                f"{late[0].file}, line {late[0].number}: the night after the deciding vote is kept, not counted."
            )
        if self._repeated:
            self._writer.notice(
                f"{self._line.file}, line {min(self._repeated)}: only the last ballot after a tie is counted."
            )

    def _pass_over(self) -> None:
        """The contest plays out the night after a deciding vote. It cannot change the winner, and our game is over."""
        line, game = self._line, self._game
        if line.kind == "attack" and line.whole(0) != -1 and line.fields[1].lower() == "true":
            victim = self._player(0)
            if game.winner != "wolves" or self._killed_after_the_end or victim in game.dead + game.living_as("wolf"):
                self._refuse(f"the wolves cannot kill player {line.fields[0]}")
            self._killed_after_the_end = victim
        self._after_the_end.append(line)

    def _keep(self, line: AiwolfLine) -> None:
        self._line, self._row = line, self._writer.keep(line.file, line.number, line.text, line.number)

    def _log(self, actor: str | None, data: Data, *cause: int) -> Event:
        cause = (*cause, self._row) if self._row not in cause else cause
        return Event(self._writer.add(actor, data, *cause), self._writer.t, actor, cause, data)

    def _refuse(self, why: str) -> NoReturn:
        raise self._line.refusal(why)

    def _player(self, place: int) -> str:
        if not 1 <= self._line.whole(place) <= len(self._game.roles):
            self._refuse(f"there is no player {self._line.fields[place]}")
        return villager_of(self._line.whole(place))

    def _reach(self, phase: Phase) -> None:
        """Close the phases up to this one of the line's day. None of them may end in a death that has no line."""
        game, goal = self._game, (self._line.day, PHASES.index(phase))
        while not game.is_over and (game.day, PHASES.index(game.phase)) < goal:
            if game.phase in ("vote", "attack") and self._herald.choices:
                self._refuse(f"the {game.phase} of day {game.day} has no outcome before this line")
            self._close(None)
        if game.is_over:
            self._refuse("the game was already won")
        if (game.day, game.phase) != (self._line.day, phase):
            self._refuse("it is out of order: a day runs talk, vote, execution, divination, guard, attack")
        if phase != "talk":
            self._open()

    def _open(self) -> None:
        if not self._is_open and self._game.phase not in ("talk", "confer"):
            self._herald.open_phase(self._log)
            self._is_open, self._speech = True, None

    def _close(self, logged: str | None) -> None:
        def draw_lot(tied: Sequence[str]) -> str:
            return logged if logged in tied and logged else tied[0]

        herald, game = self._herald, self._game
        self._open()
        silent = [who for who in game.turns() if who not in herald.choices] if self._is_open else []
        for who in silent:
            herald.abstain(self._log, who)
        if dead := herald.close_phase(self._log, draw_lot):
            how, cause = herald.doom
            self._log(dead, Death(victim=dead, at=NOWHERE, by=None, how=how, lost={}), cause)
        self._outcome = herald.news[1] if herald.news else None
        herald.announce(self._log)
        herald.choices, self._is_open = {}, False

    def _take_choice(self) -> None:
        line, game, who, target = self._line, self._game, self._player(0), self._player(1)
        if who not in game.turns():
            self._refuse(f"player {line.fields[0]} is dead, or has not the role for this")
        if line.number in self._repeated:
            return
        if who in self._herald.choices:
            self._refuse(f"player {line.fields[0]} has already chosen")
        if game.phase == "divine" and target == who:
            return  # some servers let this pass, and our rules take it for an abstention
        if game.phase == "attack" and target in game.living_as("wolf"):
            return  # the contest takes a wolf's vote for a wolf, and does not count it
        if target not in game.targets_of(who):
            self._refuse(f"player {line.fields[1]} is dead, or is the chooser")
        species = "WEREWOLF" if game.roles[target] == "wolf" else "HUMAN"
        if (game.phase == "divine" and line.fields[2] != species) or (
            game.phase == "guard" and line.role(2) != game.roles[target]
        ):
            self._refuse(f"player {line.fields[1]} is a {game.roles[target]}")
        self._herald.point(self._log, who, target)

    def _check_death(self) -> None:
        line = self._line
        logged = None if line.whole(0) == -1 else self._player(0)
        self._close(logged)
        assert self._outcome
        chosen, guarded = self._outcome.chosen, self._outcome.guarded
        if chosen != logged:
            self._refuse(f"the votes chose {f'player {int(chosen[1:])}' if chosen else 'nobody'}")
        if logged and line.kind == "execute" and line.role(1) != self._game.roles[logged]:
            self._refuse(f"player {line.fields[0]} is a {self._game.roles[logged]}")
        if logged and line.kind == "attack" and line.fields[1].lower() != ("false" if guarded else "true"):
            self._refuse(f"player {line.fields[0]} was {'' if guarded else 'not '}guarded")

    def _hear(self, phase: Phase) -> None:
        """The contest has its own turns of speech, some of them on day 0, so only the speaker is checked."""
        line, game, who = self._line, self._game, self._player(2)
        if line.day != game.day or game.is_over or (phase == "talk" and line.day):
            self._reach("talk")
        company = game.living if phase == "talk" else game.living_as("wolf")
        if who not in company:
            self._refuse(f"player {line.fields[2]} is dead" + (", or is no wolf" if phase == "confer" else ""))
        began = PhaseBegan(day=line.day, phase=phase)
        if self._speech is None or self._speech[1] != began:
            self._speech = self._log(None, began).seq, began
        words, others = line.fields[3].strip(), tuple(other for other in company if other != who)
        call, template = CallKey(who, "imported", self._row), words in _SIGNALS
        self._log(who, Said(talk=self._speech[0], words=words, call=call, at=NOWHERE, to=others, template=template))

    def _check_status(self) -> None:
        line, game, who = self._line, self._game, self._player(0)
        if not game.is_over:
            self._reach("talk")
        is_dead = who in (*game.dead, self._killed_after_the_end)
        if line.role(1) != game.roles[who] or (line.fields[2] == "DEAD") != is_dead:
            self._refuse(f"player {line.fields[0]} is a {'dead' if is_dead else 'living'} {game.roles[who]}")

    def _check_result(self) -> None:
        line, game = self._line, self._game
        if not game.winner or line.fields[2] != _WINNERS[game.winner]:
            self._refuse(f"the winner is {_WINNERS[game.winner]}" if game.winner else "neither side has won")
        # Some servers count the madman with the wolves here.
        living = [who for who in game.living if who != self._killed_after_the_end]
        wolves = len(game.living_as("wolf")), sum(side_of(game.roles[who]) == "wolves" for who in living)
        if (line.whole(0), line.whole(1)) not in [(len(living) - count, count) for count in wolves]:
            self._refuse(f"{len(living)} players live, {wolves[0]} of them wolves")


IMPORTERS.add("aiwolf", import_game, order=10)
