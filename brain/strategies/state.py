"""What a strategy keeps between questions."""

from dataclasses import dataclass, field

from ledgers.calls import CallKey, Request


@dataclass
class ReasoningChain:
    """An acting question that waits for its modules."""

    request: Request
    due: float
    """When its answer takes effect."""
    calls: list[CallKey] = field(default_factory=list)
    """Those of its modules so far."""


@dataclass
class StrategyState:
    turns: int = 0
    last_answer: dict[str, str | int | bool] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    """The latest of each module."""
    trains: dict[str, ReasoningChain] = field(default_factory=dict)
    """The latest, by acting purpose."""
