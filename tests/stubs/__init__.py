"""A local stand-in for Gemini, Anthropic, Ollama and OpenAI-compatible servers, for tests and benchmarks.

`Stub` serves from threads of this process. `StubProcess`, or `python -m tests.stubs`, serves from another.
"""

from tests.stubs.dialects import ERROR_MARK
from tests.stubs.process import StubProcess
from tests.stubs.stub import (
    ANSWER_FAULTS,
    ANTHROPIC,
    FAULTS,
    GEMINI,
    GEMINI_STRONG,
    KEY,
    OLLAMA,
    OPENAI,
    PRICES,
    TRANSPORT_FAULTS,
    Stub,
)

__all__ = [
    "ANSWER_FAULTS",
    "ANTHROPIC",
    "ERROR_MARK",
    "FAULTS",
    "GEMINI",
    "GEMINI_STRONG",
    "KEY",
    "OLLAMA",
    "OPENAI",
    "PRICES",
    "TRANSPORT_FAULTS",
    "Stub",
    "StubProcess",
]
