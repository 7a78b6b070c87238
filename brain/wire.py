"""What passes between the engine and a mind in another process: one line of JSON each way."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from brain.messages import Cue, Reaction, Speech
from ledgers.calls import Answer, CallKey, Request
from ledgers.errors import FolkmootError, RunPaused
from ledgers.events import KINDS, Data, Event, Note
from ledgers.events.parts import Intent
from ledgers.events.proposals import RuleTold
from ledgers.plugins import PluginFile, given_files
from world_configs.people import Person

SAVE = b"save"


@dataclass(frozen=True)
class Opening:
    """The first line that a mind's process gets."""

    settings: dict[str, Any]
    lacks: list[str]
    fixed: Person
    saved: str | None
    plugin_files: list[PluginFile] = field(default_factory=given_files)


OPENING = TypeAdapter(Opening)
_Stored = tuple[str, dict[str, Any]]
_Reacted = tuple[
    list[tuple[_Stored, tuple[int, ...]]],
    Request | None,
    Intent | None,
    Speech | None,
    str | None,
    float | None,
    RuleTold | None,
]
_REACTION: TypeAdapter[_Reacted] = TypeAdapter(_Reacted)


def _store(data: Data) -> _Stored:
    return data.kind, data.model_dump(mode="json", exclude_defaults=True)


def _restore(stored: _Stored) -> Data:
    return KINDS[stored[0]].model_validate(stored[1])


def pack_stimulus(t: float, percepts: Sequence[Event], cue: Cue | Answer | None) -> bytes:
    events = [(event.seq, event.t, event.actor, event.cause, _store(event.data)) for event in percepts]
    prompted = {"purpose": cue.purpose, "about": cue.about} if isinstance(cue, Cue) else cue and (cue.key, cue.value)
    return json.dumps((t, events, prompted)).encode()


def unpack_stimulus(line: bytes) -> tuple[float, list[Event], Cue | Answer | None]:
    t, events, prompted = json.loads(line)
    percepts = [Event(seq, when, actor, tuple(cause), _restore(data)) for seq, when, actor, cause, data in events]
    if isinstance(prompted, list):
        return t, percepts, Answer(CallKey(*prompted[0]), prompted[1])
    return t, percepts, prompted and Cue(**prompted)


def pack_reaction(reaction: Reaction) -> bytes:
    notes = [(_store(note), causes) for note, causes in reaction.notes]
    return _REACTION.dump_json(
        (notes, reaction.request, reaction.intent, reaction.speech, reaction.writing, reaction.wait, reaction.posted)
    )


def pack_pause(error: FolkmootError) -> bytes:
    """In place of a reaction. The engine has checked the set-up, so any fault in that is this process's alone."""
    if isinstance(error, RunPaused):
        return json.dumps(str(error)).encode()
    return json.dumps(f"In a mind's process: {error} Or resume with --minds inline.").encode()


def unpack_reaction(line: bytes) -> Reaction:
    if line.startswith(b'"'):
        raise RunPaused(json.loads(line))
    stored, request, intent, speech, writing, wait, posted = _REACTION.validate_json(line)
    notes = [(note, causes) for data, causes in stored if isinstance(note := _restore(data), Note)]
    return Reaction(notes, request, intent, speech, writing, wait, posted)
