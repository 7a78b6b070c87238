"""Short stories on the real engine, world, minds and run file. Only the model's answers are scripted.

    ada, bo = scene.villagers("Ada", "Bo")
    ada.tells(bo, "Cy is dead.", news=(cy, "died", cy))

A villager with nothing scripted waits; spoken to, it says "I see." and walks away. Attacks are not gated.
"""

import json
import random
from collections import deque
from contextlib import ExitStack
from unittest import mock

import folkmoot
from body_bridge.senses.effects import change_items
from body_bridge.senses.looking import look
from brain.models import baseline
from brain.models.gateway import Gateway
from brain.models.provider import Reply
from brain.models.providers.rules import Baseline
from folkmoot.engine import actions
from folkmoot.engine.arrivals import arrive, draw_persona, introspect
from folkmoot.engine.builder import EngineBuilder
from folkmoot.engine.provenance import new_stretch
from folkmoot.engine.scenario import Scenario
from ledgers.runfile.writer import RunWriter
from world_configs.durations import parse_duration
from world_configs.loading import load_settings
from world_configs.people import Person

SILENCE = object()
"""In place of an answer: the model gives nothing usable."""


class _Empty(Scenario):
    def set_up(self, context, began):
        pass


class Scene:
    def __init__(self, folder, preset="village", **settings):
        """Settings are spelt with two underscores for a dot."""
        given = {key.replace("__", "."): value for key, value in settings.items()}
        self.settings = load_settings(preset, {"villagers": 8, "minds": "inline", "menu.attack_gate": "none", **given})
        self.folder, self.events, self.requests, self.cast = folder, [], [], {}
        self._closing = ExitStack()
        self._closing.enter_context(mock.patch.object(Baseline, "ask", self._answer))
        self._writer = self._closing.enter_context(RunWriter.create(folder, self.settings.model_dump(mode="json")))
        self._writer.set_stretches([new_stretch(self.settings, "start", 1, 0)])
        gateway = self._closing.enter_context(Gateway(self.settings, self._writer))
        self.builder = self._closing.enter_context(EngineBuilder(folder, gateway, self._record))
        self.builder.start(self.settings, scenario=_Empty())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closing.close()

    @property
    def context(self):
        return self.builder.engine.context

    def villagers(self, *names, within_m=3, east_m=0, south_m=0):
        """They stand in a row. The first is a woman, the second a man, and so on."""
        actors = []
        for place, name in enumerate(names):
            sex = "male" if len(self.cast) % 2 else "female"
            persona = draw_persona(self.settings.seed, len(self.cast) + 1, Person(name=name, sex=sex), ())
            near = self.context.world.origin.shifted(
                east_m + round(within_m * place / max(1, len(names) - 1)), 0, south_m
            )
            who = arrive(self.context, persona, near, 1, Person(), {})
            actors.append(self.cast.setdefault(who, Actor(self, who, name)))
        for actor in actors:
            introspect(self.context, actor.id)
        self.builder.engine.settle()
        self.until(lambda: all(self.context.lives[actor.id].last_action for actor in actors))
        return actors

    def passes(self, span):
        self.builder.engine.run_until(self.context.now + parse_duration(span))

    def until(self, happened, within=900):
        limit = self.context.now + within
        while not happened():
            assert self.context.now < limit and self.context.lives, "it never happened"
            self.passes(0.5)

    def logged(self, kind, actor=None):
        return [event for event in self.events if event.kind == kind and (actor is None or event.actor == actor.id)]

    def event(self, seq):
        return self.events[seq - 1]

    def audit(self):
        """It objects to `appears_at`, as it should."""
        self._writer.set_meta("t", self.context.now)
        return folkmoot.open_run(self.folder).audit()

    def _record(self, event):
        self.events.append(event)
        self._writer.append(event)

    def _answer(self, request, seed):
        self.requests.append(request)
        who = request.key.villager
        actor = self.cast.get(who) or self.cast.setdefault(who, Actor(self, who, self.context.residents[who].name))
        answer = actor.answer(request, random.Random(seed))
        return Reply("" if answer is SILENCE else json.dumps(answer))


class Actor:
    def __init__(self, scene, who, name):
        self.scene, self.id, self.name = scene, who, name
        self.choices, self.lines = deque(), deque()
        self.writes, self.posts = "Rest well.", None
        self.sums_up = "A quiet day."
        self.notes, self.views, self.plans = "", [], None
        self.is_mute = False
        self.otherwise = baseline.answer
        """How it answers a game's or a study's question."""

    def answer(self, request, rng):
        asked = request.schema["properties"]
        if self.is_mute:
            return SILENCE
        match request.key.purpose:
            case "decide":
                choice = self.choices.popleft() if self.choices else {"choice": "wait"}
                assert choice["choice"] in asked["choice"]["enum"], f"{self.name}'s menu is {asked['choice']['enum']}"
                return dict.fromkeys(asked) | {"thought": "So."} | choice
            case "speak":
                plain = {key: False if key in ("accept", "consent", "drop_work") else None for key in asked}
                line = self.lines.popleft() if self.lines else {"words": "I see.", "leave": True}
                return plain | {"leave": False} | {key: value for key, value in line.items() if key in asked}
            case "write":
                return dict.fromkeys(asked) | {"words": self.writes} | ({"rule": self.posts} if "rule" in asked else {})
            case "summary":
                night = {"words": self.sums_up, "note": self.notes, "people": self.views, "plan": self.plans}
                return {key: night[key] for key in asked}
            case purpose if purpose != "card":
                return self.otherwise(request, rng)
        return baseline.answer(request, rng) | {"weights": dict.fromkeys(asked["weights"]["properties"], 1)}

    # What it knows.

    @property
    def mind(self):
        return self.scene.context.minds.minds[self.id].state

    @property
    def grief(self):
        return list(self.mind.ledgers.grief.losses.values())

    @property
    def news(self):
        return self.mind.ledgers.news.tales

    @property
    def agreements(self):
        return self.mind.ledgers.agreements.open

    @property
    def carries(self):
        return self.scene.context.world.body(self.id).state().inventory

    def grudges_against(self, other):
        return [grudge.wrong for grudge in self.mind.ledgers.grudges.against(other.id, self.scene.context.now)]

    def requests(self, purpose):
        return [each for each in self.scene.requests if each.key[:2] == (self.id, purpose)]

    def ponders(self):
        """Its next request for a decision."""
        before = len(self.requests("decide"))
        self.scene.until(lambda: self._stop_waiting() or len(self.requests("decide")) > before)
        return self.requests("decide")[-1]

    def menu(self):
        return self.ponders().schema["properties"]["choice"]["enum"]

    def discontent(self):
        return self.ponders().facts["discontent"]

    # What the stage does to it.

    def has(self, **goods):
        context = self.scene.context
        context.world.stage.give(self.id, goods)
        change_items(context.senses, self.id, goods, "given", self.scene.logged("arrived", self)[0].seq)
        self.scene.builder.engine.settle()

    def appears_at(self, east_m=0, south_m=0):
        context = self.scene.context
        context.world.stage.seat(self.id, context.world.origin.shifted(east_m, 0, south_m))
        for who in context.lives:
            look(context.senses, who)
        self.scene.builder.engine.settle()

    # What it does.

    def begins(self, option, target=None, **answer):
        label = f"{option}: {getattr(target, 'name', target)}" if target else option
        self.choices.append({"choice": label, **answer})
        mark = len(self.scene.events)

        def began():
            self._stop_waiting()
            mine = (event for event in self.scene.events[mark:] if event.actor == self.id)
            return not self.choices and any(e.kind == "action_began" and e.data.intent.option == option for e in mine)

        self.scene.until(began)
        return self.scene.logged("action_began", self)[-1]

    def does(self, option, target=None, **answer):
        """Returns how the action ended."""
        began = self.begins(option, target, **answer)

        def endings():
            return [
                e.data for e in self.scene.events[began.seq :] if e.kind == "action_ended" and e.cause[0] == began.seq
            ]

        self.scene.until(endings)
        return endings()[0]

    def will_say(self, words, news=None, **slots):
        if news:
            stance = slots.pop("stance", "asserts")
            slots["news"] = {"who": news[0].name, "did": news[1], "whom": news[2].name, "stance": stance}
        if "place_name" in slots:
            slots["place"] = {"name": slots["place_name"], "lies": "here", "metres": 0}
        self.lines.append({"words": words, **slots})

    def tells(self, other, words, **slots):
        self.will_say(words, **slots)
        assert self.does("talk", other).result == "done"

    def bargains_with(self, other, gives, gets, minutes):
        other.will_say("Agreed.", accept=True, leave=True)
        terms = {"n_give": gives[0], "give": gives[1], "n_get": gets[0], "get": gets[1], "minutes": minutes}
        self.tells(other, f"My {gives[1]} for your {gets[1]}?", offer={"person": other.name, **terms})

    def invites(self, other, *things):
        self.tells(other, "Be my guest.", invite={"people": [other.name], "things": list(things or ["house"])})

    def gives(self, other, count, item):
        return self.does("give", other, gift={"item": item, "count": count})

    def marries(self, other):
        while f"court: {other.name}" not in self.menu():
            self.tells(other, "A fine day.")
        self.will_say("Marry me?")
        other.will_say("Yes.", consent=True, leave=True)
        return self.does("court", other)

    def sleeps(self):
        self.begins("sleep", "here")

    def kills(self, other):
        self.has(iron_axe=1)
        assert self.does("fight", other).result == "done"

    def _stop_waiting(self):
        """Cut an idle wait short, so that a story in real time is not mostly waiting."""
        life = self.scene.context.lives.get(self.id)
        if life and life.waiting and life.action and life.action.performance.intent.option == "wait":
            actions.end_pause(self.scene.context, self.id, life.waiting)
            self.scene.builder.engine.settle()
