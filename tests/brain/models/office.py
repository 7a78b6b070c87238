"""A gateway and its run file, without a village."""

from contextlib import contextmanager

import pytest

from brain.models.gateway import Gateway
from brain.schemas import TEXT, one_of, or_null, record, whole
from ledgers.calls import CallKey, Request
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter
from tests.stubs import GEMINI, OLLAMA, OPENAI
from world_configs.settings import Settings

SCHEMA = record(inner_thought=TEXT, choice=one_of(["eat", "sleep", "さくらを訪ねる"]), how_many=or_null(whole(1, 64)))
each_provider = pytest.mark.parametrize("model", [GEMINI, OLLAMA, OPENAI], ids=["gemini", "ollama", "openai"])


def question(ordinal=1, prompt=None, schema=SCHEMA, strong=False):
    return Request(
        CallKey("v001", "decide", ordinal), "You are Ada.", prompt or f"It is hour {ordinal}.", schema, strong
    )


def questions(count, start=1):
    return [question(ordinal) for ordinal in range(start, start + count)]


def settings_for(
    model=GEMINI, *, gateway=None, models=None, budget=None, strong_model=None, seed=1, shared=False, **cheap
):
    """Other keywords are settings of the cheap model."""
    gateway = {"first_retry": 0.001, "longest_retry": 0.02} | (gateway or {})
    models = {"cheap": cheap} | (models or {})
    return Settings(
        model=model,
        strong_model=strong_model,
        budget=budget,
        seed=seed,
        shared_sampling_seed=shared,
        models=models,
        gateway=gateway,
    )


def answers_of(gateway, requests, t=0.0):
    for request in requests:
        gateway.submit(request, t)
    return [gateway.result(request.key).value for request in requests]


class Office:
    """Each use after the first is a resume."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def open(self, model=GEMINI, *, reuse=None, **settings):
        resumed = self.folder.exists()
        with (
            RunWriter.reopen(self.folder) if resumed else RunWriter.create(self.folder, {}) as self.writer,
            Gateway(settings_for(model, **settings), self.writer, **(reuse or {})) as gateway,
        ):
            yield gateway

    def ask(self, requests, model=GEMINI, **settings):
        with self.open(model, **settings) as gateway:
            return answers_of(gateway, requests)

    def ask_one(self, model=GEMINI, **settings):
        return self.ask([question()], model, **settings)[0]

    def beside(self, name):
        return Office(self.folder.with_name(name))

    @property
    def reader(self):
        return RunReader(self.folder)

    @property
    def attempts(self):
        return list(self.reader.attempts())

    @property
    def faults(self):
        return [attempt.fault for attempt in self.attempts]

    @property
    def notices(self):
        return [notice.kind for notice in self.reader.notices()]

    def holds(self, text):
        return any(text.encode() in path.read_bytes() for path in self.folder.iterdir())
