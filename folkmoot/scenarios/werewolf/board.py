"""A player's notebook: all that it has of a game, as the lines of a prompt and as data."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypedDict

from brain.prompts.sections import latest_fitting, section
from brain.view import MindContext
from folkmoot.scenarios.werewolf.events import Announced, Phase, SecretLearnt
from folkmoot.scenarios.werewolf.knowledge import Knowledge
from folkmoot.scenarios.werewolf.prompts import WerewolfWording
from folkmoot.scenarios.werewolf.rules import BY_DAY
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from ledgers.events.parts import Slots
from ledgers.features import StateKey


@dataclass
class Remark:
    """A turn of speech that the player heard or took."""

    day: int
    at_night: bool
    speaker: str
    words: str
    slots: Slots
    seq: int = 0


@dataclass
class OwnTurn:
    day: int
    phase: Phase
    thought: str
    target: str | None


@dataclass
class Notebook:
    knowledge: Knowledge
    remarks: list[Remark] = field(default_factory=list)
    turns: list[OwnTurn] = field(default_factory=list)
    options: tuple[str, ...] = ()
    """Those of the question that awaits an answer."""


NOTEBOOK = StateKey("notebook", Notebook)


class BoardFacts(TypedDict):
    name: str
    role: str
    day: int
    living: list[str]
    allies: list[str]
    wolves: int
    """How many were dealt."""
    results: list[tuple[str, str, bool]]
    """How it learnt each, of whom, and whether that one is a wolf."""
    came_out: dict[str, str]
    claims: list[tuple[str, str, str, bool, int]]
    """The speaker, the basis, the person, whether a wolf, and the day."""


class Board:
    """Puts one player's notebook into words."""

    def __init__(self, mind: MindContext, notebook: Notebook) -> None:
        self._notebook, self._knowledge, self._name_of = notebook, notebook.knowledge, mind.beliefs.name_of
        self._wording, self._settings = mind.prompts[WerewolfWording], WerewolfSettings.of(mind.settings)

    def lines(self) -> list[str]:
        wording, knowledge, name_of = self._wording, self._knowledge, self._name_of
        spoken = []
        for each in filter(lambda remark: remark.words, self._notebook.remarks):
            form = wording.spoke["night" if each.at_night else "day"]
            line = form.format(name=name_of(each.speaker), words=_quoted(each.words))
            spoken.append(self._dated(each.day, each.at_night, line))
        turns = [turn for turn in self._notebook.turns if turn.thought]
        thoughts = [self._dated(turn.day, turn.phase not in BY_DAY, _quoted(turn.thought)) for turn in turns]
        return [
            wording.seats.format(names=", ".join(map(name_of, knowledge.dealt.seats))),
            *section(wording.words, self._fitted(spoken, self._settings.talk_characters)),
            *section(wording.board, list(self._public())),
            *section(wording.secrets, list(self.private())),
            *section(wording.thoughts, self._fitted(thoughts, self._settings.thought_characters)),
            wording.now.format(when=self._when(knowledge.day, knowledge.is_night)),
            wording.living.format(names=", ".join(map(name_of, knowledge.living))),
        ]

    def facts(self) -> BoardFacts:
        knowledge, remarks, name_of = self._knowledge, self._notebook.remarks, self._name_of
        return {
            "name": name_of(knowledge.me),
            "role": knowledge.dealt.role,
            "day": knowledge.day,
            "living": list(map(name_of, knowledge.living)),
            "allies": list(map(name_of, knowledge.dealt.allies)),
            "wolves": knowledge.dealt.mix["wolf"],
            "results": [(each.how, name_of(each.who), each.wolf) for each in knowledge.results],
            "came_out": {name_of(each.speaker): each.slots.coming_out for each in remarks if each.slots.coming_out},
            "claims": [
                (name_of(each.speaker), claim.basis, name_of(claim.person), claim.wolf, each.day)
                for each in remarks
                for claim in each.slots.claims
            ],
        }

    def declarations(self, remark: Remark, with_suspicion: bool = True) -> Iterator[str]:
        speaker = self._name_of(remark.speaker)
        if remark.slots.coming_out:
            yield self._wording.came_out.format(name=speaker, role=remark.slots.coming_out)
        for claim in remark.slots.claims:
            if with_suspicion or claim.basis != "suspicion":
                finding = self._finding(claim.person, claim.wolf)
                yield self._wording.claims[claim.basis].format(speaker=speaker, **finding)

    def _suspicions(self, day: int) -> Iterator[str]:
        """One line for each speaker, however often it has named a suspect that day."""
        suspects: dict[str, list[str]] = {}
        for remark in filter(lambda remark: remark.day == day, self._notebook.remarks):
            for claim in filter(lambda claim: claim.basis == "suspicion", remark.slots.claims):
                named = suspects.setdefault(remark.speaker, [])
                named += [] if named[-1:] == [claim.person] else [claim.person]
        for speaker, named in suspects.items():
            people = self._wording.and_then.join(map(self._name_of, named))
            yield self._wording.claims["suspicion"].format(speaker=self._name_of(speaker), person=people, species="")

    def secret(self, secret: SecretLearnt) -> str:
        return self._wording.learnt[secret.how].format(**self._finding(secret.who, secret.wolf))

    def _finding(self, who: str, is_wolf: bool) -> dict[str, str]:
        return {"person": self._name_of(who), "species": self._wording.species["wolf" if is_wolf else "human"]}

    def _public(self) -> Iterator[str]:
        for announced in self._knowledge.announcements:
            lines = list(self._announcement(announced))
            if announced.what == "dawn":
                today = (remark for remark in self._notebook.remarks if remark.day == announced.day)
                lines += [line for remark in today for line in self.declarations(remark, with_suspicion=False)]
                lines += self._suspicions(announced.day)
            yield from (self._dated(announced.day, False, line) for line in lines)

    def _announcement(self, announced: Announced) -> Iterator[str]:
        wording, name_of = self._wording, self._name_of
        dead = announced.dead and name_of(announced.dead)
        if announced.what == "verdict":
            for voter, target in announced.ballots.items():
                yield wording.ballot.format(voter=name_of(voter), name=name_of(target))
            counts = ", ".join(f"{name_of(who)} {count}" for who, count in announced.counts.items())
            yield wording.counts.format(counts=counts) if counts else wording.no_votes
            yield wording.executed.format(name=dead) if dead else wording.spared
        elif announced.day > 1:
            yield wording.dawn.format(name=dead) if dead else wording.quiet_dawn
        if announced.role:
            yield wording.revealed.format(name=dead, role=announced.role)

    def private(self) -> Iterator[str]:
        wording, knowledge, name_of = self._wording, self._knowledge, self._name_of
        yield from (wording.ally.format(name=name_of(who), role=role) for who, role in knowledge.dealt.allies.items())
        choices = [
            (turn.day, turn.phase != "vote", wording.chose[turn.phase].format(name=name_of(turn.target)))
            for turn in self._notebook.turns
            if turn.target and turn.phase in wording.chose
        ]
        secrets = [(each.day, True, self.secret(each)) for each in knowledge.secrets]
        yield from (self._dated(*entry) for entry in sorted(choices + secrets, key=lambda entry: entry[:2]))

    def _fitted(self, lines: list[str], characters: int) -> list[str]:
        shown = latest_fitting(lines, characters)
        return shown if shown == lines else [self._wording.left_out.format(count=len(lines) - len(shown)), *shown]

    def _when(self, day: int, at_night: bool) -> str:
        forms = self._wording.when_in_a_village if self._knowledge.dealt.stakes else self._wording.when
        return forms["night" if at_night else "day"].format(day=day)

    def _dated(self, day: int, at_night: bool, line: str) -> str:
        return self._wording.dated.format(when=self._when(day, at_night), line=line)


def _quoted(words: str) -> str:
    """A speaker cannot close the quotation, and so cannot pose as the board."""
    return json.dumps(words, ensure_ascii=False)
