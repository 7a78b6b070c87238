"""A checkpoint: the engine, the world and every mind, as JSON."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from folkmoot.engine.state import EngineState
from ledgers.calls import CallKey, Json
from ledgers.errors import SetupError

FORMAT = 2
_HEADER = b"folkmoot checkpoint %d"


@dataclass
class Snapshot:
    engine: EngineState
    world: dict[str, Any]
    minds: dict[str, str]

    @property
    def open_keys(self) -> set[CallKey]:
        return {pending.request.key for pending in self.engine.pending.values()}


_ENGINE, _WORLD = TypeAdapter(EngineState), TypeAdapter(dict[str, Any])


def pack(snapshot: Snapshot) -> bytes:
    """A line for the format, the engine and the world, then one for each mind."""
    for life in snapshot.engine.lives.values():
        if life.action:
            life.action.performance.seal()
    minds = [f"{who} {saved}".encode() for who, saved in snapshot.minds.items()]
    return b"\n".join([_HEADER % FORMAT, _ENGINE.dump_json(snapshot.engine), _WORLD.dump_json(snapshot.world), *minds])


def unpack(packed: bytes) -> Snapshot:
    header, *lines = packed.split(b"\n")
    if header not in (_HEADER % 1, _HEADER % FORMAT):
        raise SetupError("This run's checkpoint was written by a later Folkmoot. Upgrade Folkmoot to continue it.")
    try:
        engine, world, *minds = lines
        saved = dict(line.decode().split(" ", 1) for line in minds)
        if header == _HEADER % 1:
            engine = json.dumps(_engine_from_format_1(json.loads(engine))).encode()
            saved = {who: json.dumps(_mind_from_format_1(json.loads(mind))) for who, mind in saved.items()}
        return Snapshot(_ENGINE.validate_json(engine), _WORLD.validate_json(world), saved)
    except (ValidationError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise SetupError("This run's checkpoint is damaged. Use `folkmoot fork` to go on from its log.") from error


# Format 1 kept the state of scenarios and mechanisms in fields of their own, and had no fingerprints of skills.


def _engine_from_format_1(engine: Json) -> Json:
    engine["features"] = {name: engine[name] for name in ("scenario", "probes") if engine.get(name)}
    for life in engine["lives"].values():
        life["features"] = {"agreements": {"open": life["agreements"]}}
        if life["action"]:
            life["action"]["performance"]["fingerprint"] = ""
    for talk in engine["talks"].values():
        talk["features"] = {"offers": {"heard": talk["offers"]}}
    return engine


def _mind_from_format_1(mind: Json) -> Json:
    mind["features"] = {name: mind[name] for name in ("notebook", "hand", "climb") if mind.get(name)}
    mind["features"]["requests"] = {"by_option": mind["pleas"]}
    if talk := mind["talk"]:
        talk["features"] = {"offer": {"latest": talk["offer"]}}
    return mind
