"""The one table of everything that a mind can be asked."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from brain.messages import Reaction
from brain.view import MindContext, VillagerView
from ledgers.calls import CallKey, Json
from ledgers.features import Catalog


@dataclass(frozen=True)
class QuestionKind:
    ask: Callable[[VillagerView, CallKey, Any], Reaction]
    """Makes the request, given the cue's `about`. It may make none, where there is nothing to ask."""
    conclude: Callable[[MindContext, CallKey, Json], Reaction]
    """Takes an answer that fits the schema."""
    baseline: Callable[[Any, Json, random.Random], Json]
    """How `baseline` answers, given the request's facts and its schema's properties."""
    acting: bool = False
    """Strategies and maps apply to it."""
    aside: bool = False
    """It comes from outside the world: the scenario is not told of its answer, and the villager is not set going."""


QUESTIONS: Catalog[QuestionKind] = Catalog("a question", "agent")
"""By the purpose under which their calls are recorded."""
