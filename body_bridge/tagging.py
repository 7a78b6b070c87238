"""Stores a primitive as JSON, tagged with its class name because some primitives have the same fields."""

from typing import Annotated, Any, get_args

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from body_bridge.body import Primitive

_ADAPTERS: dict[str, TypeAdapter[Any]] = {kind.__name__: TypeAdapter(kind) for kind in get_args(Primitive)}


def _dump(primitive: Any) -> list[Any]:
    name = type(primitive).__name__
    return [name, _ADAPTERS[name].dump_python(primitive, mode="json")]


def _load(stored: Any) -> Any:
    name, fields = stored
    return _ADAPTERS[name].validate_python(fields)


StoredPrimitive = Annotated[Primitive, PlainValidator(_load), PlainSerializer(_dump)]
