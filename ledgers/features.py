"""How a scenario, a mechanism or a plugin adds to the packages below it, which know none of them by name.

A package declares a `Catalog` of the things that it can use, and a feature's modules add to it as they are imported.
`folkmoot.registry` does the importing, the first time that the catalog is read.
"""

import functools
import importlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from pydantic import TypeAdapter

from ledgers.errors import SetupError, quoted, suggestion
from ledgers.plugins import ADDED

T = TypeVar("T")


class Finder(Protocol):
    """What `folkmoot.registry` does for a catalog."""

    def import_part(self, part: str) -> None: ...

    def entry_points(self, catalog: "Catalog[Any]") -> Mapping[str, str]: ...

    def load(self, catalog: "Catalog[Any]", name: str, target: str) -> object: ...

    def plugin_meanings(self, names: Sequence[str]) -> dict[str, dict[str, str]]: ...

    def activate_plugins(self, names: Sequence[str]) -> None: ...

    def changes_a_village(self, plugin: str) -> bool: ...


def registry() -> Finder:
    """The one place where a lower package reaches up, and only by this protocol."""
    return cast(Finder, importlib.import_module("folkmoot.registry"))


class Catalog(Mapping[str, T]):
    """Things of one kind by name, sorted by `order` and then by name, so never by the order of imports.

    `part` is the module of each feature's folder that adds to it. `group` is the entry point group under which other
    packages do, and `accept` checks what they give. `lazy` has built-in ones that are imported only when named.
    """

    def __init__(
        self,
        what: str,
        part: str | None = None,
        *,
        group: str | None = None,
        accept: Callable[[str, Any], T] = lambda name, loaded: loaded,
        lazy: Mapping[str, str] | None = None,
    ) -> None:
        self.what, self.part, self.group, self._accept, self.lazy = what, part, group, accept, lazy or {}
        self._added: dict[str, tuple[float, T]] = {}
        self._sorted: dict[str, T] | None = None

    def add(self, name: str, item: T, order: float = 0) -> T:
        if name in self._added:
            raise SetupError(f"There is already {self.what} called {quoted(name)}. Choose another name.")
        self._added[name], self._sorted = (order, item), None
        return item

    def all(self) -> dict[str, T]:
        if self._sorted is None:
            if self.part:
                registry().import_part(self.part)
            ranked = sorted(self._added.items(), key=lambda entry: (entry[1][0], entry[0]))
            self._sorted = {name: item for name, (_, item) in ranked}
        return self._sorted

    def in_force(self) -> dict[str, T]:
        """With what the plugins of the run under way add, which comes last."""
        added = ADDED.get()
        return self.all() | dict(added.get(self.what, {})) if added else self.all()

    def names(self) -> list[str]:
        """With those that other packages offer."""
        return list(dict.fromkeys([*self.all(), *registry().entry_points(self)]))

    def find(self, name: str) -> T | None:
        """A built-in one wins over another package's."""
        if name in self.all():
            return self[name]
        target = self.lazy.get(name) or registry().entry_points(self).get(name)
        return self._accept(name, registry().load(self, name, target)) if target else None

    def named(self, name: str) -> T:
        """Like `find`, for a name that a user gave."""
        if (found := self.find(name)) is None:
            hint = suggestion(name, self.names()) or f" Choose from: {', '.join(self.names())}."
            raise SetupError(f"Unknown {self.what.partition(' ')[2]} {quoted(name)}.{hint}")
        return found

    def __getitem__(self, name: str) -> T:
        try:
            return self.all()[name]
        except KeyError:
            return self.in_force()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.all())

    def __len__(self) -> int:
        return len(self.all())


class Hooks:
    """A class whose public methods are there to be overridden. Any other in a subclass is refused as misspelt.

    A subclass that offers further hooks says so: `class Turns(Scenario, new_hooks=True)`.
    """

    order: ClassVar[float] = 0
    """Where several answer the same hook, the lowest goes first."""

    def __init_subclass__(cls, new_hooks: bool = False) -> None:
        if new_hooks or Hooks in cls.__bases__:
            return
        known = {name for base in cls.__mro__[1:] for name in vars(base) if not name.startswith("_")}
        for name, value in vars(cls).items():
            if callable(value) and not name.startswith("_") and name not in known:
                hint = suggestion(name, known) or " Begin a helper's name with _."
                raise TypeError(f"{cls.__name__}.{name} is not a hook, and would never be called.{hint}")


H = TypeVar("H", bound=Hooks)
_Registered = TypeVar("_Registered", bound=type[Hooks])


class HookCatalog(Catalog[H]):
    """One instance of each class that is decorated with `register`."""

    def __init__(self, what: str, part: str) -> None:
        super().__init__(what, part)
        self._overriding: dict[object, list[H]] = {}

    def register(self, hooks: _Registered) -> _Registered:
        self.add(hooks.__name__, hooks(), hooks.order)  # type: ignore[arg-type]
        self._overriding.clear()
        return hooks

    def overriding(self, hook: Callable[..., object]) -> list[H]:
        """Those that have their own version of this method of the base class."""
        if (found := self._overriding.get(hook)) is None:
            found = [each for each in self.all().values() if getattr(type(each), hook.__name__) is not hook]
            self._overriding[hook] = found
        return found


class HasFeatures(Protocol):
    features: dict[str, Any]


class StateKey(Generic[T]):
    """Typed access to the dataclass that a feature keeps in some state's `features`, where checkpoints save it."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self._name, self._kind = name, kind

    @functools.cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._kind)

    def get(self, holder: HasFeatures) -> T | None:
        value: T | None = holder.features.get(self._name)
        if type(value) is dict:  # as a checkpoint gave it back
            value = self.set(holder, self._adapter.validate_python(value))
        return value

    def of(self, holder: HasFeatures) -> T:
        """Where there is none yet, one is made from the dataclass's defaults."""
        return self.get(holder) or self.set(holder, self._kind())

    def set(self, holder: HasFeatures, value: T) -> T:
        holder.features[self._name] = value
        return value

    def drop(self, holder: HasFeatures) -> None:
        holder.features.pop(self._name, None)
