"""The no-key control: simple seeded rules that answer the same requests from the same facts.

docs/baseline.md states the rules. They exist to exercise the machinery, and are never tuned toward published results.
Each stands with the question, the action or the slot of speech that it is for.
"""

import random

from brain.questions.base import QUESTIONS
from ledgers.calls import Json, Request


def answer(request: Request, rng: random.Random) -> Json:
    _, purpose, number = request.key
    if request.serves:  # its choices never read a module's words, so it plays alike under every strategy
        return {purpose: f"This is my {purpose.replace('_', ' ')}, number {number}. I go on by my rules."}
    return QUESTIONS[purpose].baseline(request.facts, request.schema["properties"], rng)
