"""The base of everything that is shown some kinds of event during one shared pass over a log."""

from collections.abc import Iterable
from typing import ClassVar

from ledgers.errors import quoted, suggestion
from ledgers.events import KINDS


class EventReader:
    """A subclass lists its `kinds` and defines `see`. A slip in either would give a silent zero, so it is refused.

    So is a public name that no base class knows, unless the class is declared with `shared=True` for others to call.
    """

    order: ClassVar[float] = 1000
    """Its place in the output, the lowest first."""
    kinds: ClassVar[tuple[str, ...]] = ()
    """The only kinds of event that it is shown."""

    def __init_subclass__(cls, shared: bool = False) -> None:
        if EventReader in cls.__bases__:
            return
        known = {name for base in cls.__mro__[1:] for name in (*vars(base), *vars(base).get("__annotations__", ()))}
        for name, value in vars(cls).items():
            if not (shared or name in known or name.startswith("_") or {"figure", "table"} & {*dir(value)}):
                hint = suggestion(name, known) or " Begin a helper's name with _."
                raise TypeError(f"{cls.__name__}.{name} is not a hook, and would never be used.{hint}")
        if bool(cls.kinds) != (sum("see" in vars(base) for base in cls.__mro__) > 1):
            raise TypeError(f"{cls.__name__} must have both `kinds` and `see`, or neither.")
        require_kinds(f"{cls.__name__}.kinds", cls.kinds)


def require_kinds(place: str, kinds: Iterable[str]) -> None:
    for kind in kinds:
        if kind not in KINDS:
            raise TypeError(f"{place} names {quoted(kind)}, which is no kind of event.{suggestion(kind, KINDS)}")
