"""A provider by itself, and ways to make the stub behave as a particular service does."""

import json

from brain.models.routes import route_for
from tests.brain.models.office import settings_for

GOOD = {"inner_thought": "Hungry.", "choice": "eat", "how_many": None}
FREE = {"input_price": 0, "output_price": 0}


def connect(stub, model, **settings):
    stub.prices.setdefault(model.partition("/")[2], (0, 0))
    return route_for(settings_for(model, **settings), strong=False).connect()


def error(message, **more):
    return {"error": {"message": message, **more}}


def completion(message, finish="stop", **more):
    usage = {"prompt_tokens": 50, "completion_tokens": 20}
    return {"choices": [{"message": message, "finish_reason": finish, **more}], "usage": usage}


def always(stub, *reply):
    stub.intercept = lambda sent: reply if sent.is_question else None


def refuses(stub, sign, *reply):
    """Gives this reply to each question whose settings, as JSON, hold `sign`."""

    def intercept(sent):
        settings = {name: value for name, value in sent.body.items() if name not in ("messages", "contents")}
        return reply if sent.is_question and sign in json.dumps(settings) else None

    stub.intercept = intercept
