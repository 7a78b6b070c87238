"""Games of werewolf on the real engine, with scripted answers. The players are P1, P2 and so on.

A script maps (player, phase, day) to a target, to fields of a speech, or to SILENCE. Unscripted, a player says "Hm."
and chooses the first by name. Under the phase "beliefs" are fields of what it states beside a vote or an attack.
"""

import json
import random
from unittest import mock

import folkmoot
from brain.models import baseline
from brain.models.provider import Reply
from brain.models.providers.rules import Baseline
from folkmoot.scenarios.werewolf.rules import BELIEFS, PURPOSES
from ledgers.calls import Answer
from tests.folkmoot.engine.rehearsal import Rehearsal

SILENCE = object()
FIVE = ["villager", "bodyguard", "seer", "wolf", "madman"]
NINE = ["villager", "bodyguard", "seer", "wolf", "madman", "wolf", "medium", "villager", "villager"]
PHASES = {purpose: phase for phase, purpose in PURPOSES.items()}


def id_of(name):
    return f"v{int(name[1:]):03}"


def votes(day, target, players=9):
    return {(f"P{seat}", "vote", day): target for seat in range(1, players + 1)}


def settings_for(deal, rules):
    given = {key.rstrip(".") if "." in key else f"werewolf.{key}": value for key, value in rules.items()}
    people = [{"name": f"P{seat}"} for seat in range(1, len(deal) + 1)]
    return {"villagers": len(deal), "people": people, "werewolf.deal": list(deal), **given}


def answer(script, request):
    phase, asked = PHASES.get(request.key.purpose), request.schema["properties"]
    if phase is None:
        stated = request.key.purpose == BELIEFS and script.get((request.facts["name"], "beliefs", request.facts["day"]))
        value = baseline.answer(request, random.Random(0)) | (stated or {})
        return {key: value[key] for key in asked}
    given = script.get((request.facts["name"], phase, request.facts["day"]))
    if given is SILENCE:
        return None
    if phase in asked:
        assert given is None or given in asked[phase]["enum"], f"{given} is not among {asked[phase]['enum']}"
        return {"thought": "So.", phase: given or min(asked[phase]["enum"])}
    plain = {"thought": "So.", "words": "Hm.", "coming_out": None, "results": [], "suspect": None} | (given or {})
    return {key: plain[key] for key in asked}


class Table(Rehearsal):
    """A whole game in memory. `script` may also be a function from a request to its answer."""

    def __init__(self, script=(), deal=FIVE, **rules):
        self._answer = script if callable(script) else lambda request: answer(dict(script), request)
        super().__init__("werewolf", **settings_for(deal, rules))
        self.lives(self.settings.duration)

    def result(self, key, timeout=None):
        return Answer(key, self._answer(self._open.pop(key)))

    def logged(self, kind, name=None):
        return [event for event in self.events if event.kind == kind and (not name or event.actor == id_of(name))]

    def asked(self, name, phase=None):
        mine = [each for each in self.requests if each.key.villager == id_of(name) and each.key.purpose in PHASES]
        return [each for each in mine if phase in (None, PHASES[each.key.purpose])]

    @property
    def deaths(self):
        return [(f"P{int(event.actor[1:])}", event.data.how) for event in self.logged("death")]

    @property
    def winner(self):
        return self.logged("game_ended")[0].data.winner


def recorded(folder, script=(), deal=FIVE, **rules):
    """The same, as a run on disk."""

    def ask(_, request, seed):
        value = answer(dict(script), request)
        return Reply("" if value is None else json.dumps(value))

    with mock.patch.object(Baseline, "ask", ask):
        return folkmoot.run("werewolf", out=folder, settings=settings_for(deal, rules))
