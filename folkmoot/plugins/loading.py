"""Finding a plugin by its name, and turning what it declares into the actions, skills and axes of one run."""

import hashlib
import inspect
import math
import sys
import traceback
import types
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from brain.actions.base import ACTIONS, Action, towards
from brain.discontent import AXES, DiscontentAxis
from brain.state import Choice
from brain.view import VillagerView
from folkmoot.plugins.interface import Body, Plugin, PluginAction, Step, Villager, number_within
from ledgers.errors import FolkmootError, RunPaused, SetupError, quoted, suggestion
from ledgers.plugins import ADDED, GIVEN, LOADED, PluginFile
from ledgers.runfile.stretches import stretches_in
from world_configs.conflicts import unknown_names
from world_configs.loading import given_plugins
from world_configs.settings import Settings

if TYPE_CHECKING:
    from body_bridge.skills.base import SkillContext, Steps
    from folkmoot.api.reading import Run

GROUP = "folkmoot.plugins"
_RESERVED = ("tied", "all", "idle", "busy", "talking", "asleep")
"""Words that stand in place of an action or an axis in the log and its tables."""


@dataclass(frozen=True)
class LoadedPlugin:
    """A plugin with its origin. Its functions are called only through here, where a fault becomes a pause."""

    name: str
    declared: Plugin
    path: str
    digest: str
    version: str | None = None
    """That of its package. A file has none."""

    def record(self) -> dict[str, str | None]:
        """What a run keeps of it."""
        return {"name": self.name, "version": self.version, "digest": self.digest}

    def actions(self) -> dict[str, Action]:
        def action(name: str, declared: PluginAction) -> Action:
            return Action(lambda view: self._offer(name, view), declared.meaning, declared.weight, None, 0, None, None)

        return {name: action(name, declared) for name, declared in self.declared.actions.items()}

    def axes(self) -> dict[str, DiscontentAxis]:
        def axis(name: str, meaning: str) -> DiscontentAxis:
            return DiscontentAxis(meaning, lambda view: self._level(name, view))

        return {name: axis(name, meaning) for name, (meaning, _) in self.declared.axes.items()}

    def skills(self) -> dict[str, Any]:
        from body_bridge.skills.base import Skill

        return dict.fromkeys(self.declared.actions, Skill(self._script, "busy", "at_work"))

    def measure(self, name: str, run: "Run") -> float | None:
        with self._pausing(f"the measure {name}"):
            value = self.declared.measures[name](run)
            return None if value is None else number_within(value, -math.inf, math.inf, "its value")

    def _offer(self, name: str, view: VillagerView) -> list[Choice]:
        action, me = self.declared.actions[name], Villager(view)
        with self._pausing(f"the offer of {name}"):
            if action.when and not action.when(me):
                return []
            if action.targets is None:
                return [Choice()]
            in_view, targets = {view.people[who].name: who for who in view.in_view}, list(action.targets(me))
            for stranger in (each for each in targets if each not in in_view):
                raise SetupError(f"{quoted(stranger)} is not in view. Give a list of names from `in_view`")
            return [towards(view, in_view[each]) for each in targets]

    def _level(self, name: str, view: VillagerView) -> float:
        with self._pausing(f"the axis {name}"):
            return number_within(self.declared.axes[name][1](Villager(view)), 0, 100, "its level")

    def _script(self, context: "SkillContext") -> "Steps[None]":
        for step in self._steps(context):
            yield from step._steps

    def _steps(self, context: "SkillContext") -> Iterator[Step]:
        with self._pausing(f"the skill of {context.intent.option}"):
            for step in self.declared.actions[context.intent.option].skill(Body(context)):
                if not isinstance(step, Step):
                    raise SetupError("it must yield steps of its body, as in `yield body.wait(10)`")
                yield step

    @contextmanager
    def _pausing(self, what: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            why = _explained(error, self.path)
            raise RunPaused(f"The plugin {quoted(self.name)} failed in {what}: {why}. Mend it to go on.") from error


def plugin_named(name: str) -> LoadedPlugin:
    """A file that the user gave wins over an installed package."""
    loaded = LOADED.get()
    if loaded is None:
        return _load(name)
    if name not in loaded:
        loaded[name] = _load(name)
    plugin: LoadedPlugin = loaded[name]
    return plugin


def plugins_named(names: Sequence[str]) -> list[LoadedPlugin]:
    """Raises `SetupError` unless all are there and can live in one village."""
    plugins = [plugin_named(name) for name in names]
    for catalog, kind in ((ACTIONS, "actions"), (AXES, "axes")):
        owners = dict.fromkeys([*catalog, *_RESERVED], "Folkmoot")
        for plugin in plugins:
            for name in getattr(plugin.declared, kind):
                if name in owners:
                    raise SetupError(
                        f"The plugin {quoted(plugin.name)} adds {catalog.what} called {quoted(name)}, a name that "
                        f"{owners[name]} has taken. Choose another."
                    )
                owners[name] = f"the plugin {quoted(plugin.name)}"
    return plugins


def activate(names: Sequence[str], *, with_skills: bool = True) -> None:
    """Make these the plugins of the run that this thread is about to live."""
    added: dict[str, dict[str, Any]] = {ACTIONS.what: {}, AXES.what: {}, "a skill": {}}
    for plugin in plugins_named(names):
        added[ACTIONS.what] |= plugin.actions()
        added[AXES.what] |= plugin.axes()
        added["a skill"] |= plugin.skills() if with_skills else {}
    ADDED.set(added if names else None)


def activate_as_recorded(settings: Settings, meta: Mapping[str, Any]) -> None:
    """For a run that goes on. Its plugins may have been mended, but its log lists discontent by position."""
    recorded = meta["settings"].get("plugins", [])
    for name in given_plugins():
        if name not in recorded:
            raise SetupError(f"The run was not begun with the plugin {quoted(name)}. Start a new run to add it.")
    activate(recorded)
    for fault in unknown_names(settings, may_load_plugins=settings.plugins == recorded):
        raise SetupError(fault.words)
    if "stretches" in meta and (had := stretches_in(meta)[-1].axes) != (has := [*AXES.in_force()]):
        raise SetupError(
            f"The run has the axes {', '.join(had)}, but with these plugins it would have {', '.join(has)}. "
            "Give them the same axes as before, in the same order."
        )


def digests_of(names: Iterable[str]) -> Iterator[str]:
    """Of those of these plugins that are at hand."""
    for name in sorted(names):
        with suppress(SetupError):
            yield plugin_named(name).digest


def meanings_of(names: Sequence[str]) -> dict[str, dict[str, str]]:
    """The wording that these plugins add, by the table of `[prompts]` whose `meaning` it joins."""
    declared = [plugin.declared for plugin in plugins_named(names)]
    return {
        "actions": {name: action.meaning for each in declared for name, action in each.actions.items()},
        "axes": {name: meaning for each in declared for name, (meaning, _) in each.axes.items()},
    }


def _load(name: str) -> LoadedPlugin:
    file = next((each for each in GIVEN.get() if each.name == name), None)
    found, path, text, version = _run_file(file) if file else _import_installed(name)
    declared = getattr(found, "plugin", found)
    if not isinstance(declared, Plugin):
        raise SetupError(f"{path} is no plugin. It needs `plugin = Plugin()`, with Plugin from folkmoot.plugins.")
    for unused in declared.unused:
        raise SetupError(f"{path}: {unused} has no skill or function. Put its line, with an @, above one.")
    return LoadedPlugin(name, declared, path, hashlib.sha256(text.encode()).hexdigest()[:16], version)


def _run_file(file: PluginFile) -> tuple[object, str, str, None]:
    module = types.ModuleType(f"folkmoot_plugin_{file.name}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module  # dataclasses look their module up
    with _refusing(file.name, file.path):
        exec(compile(file.text, file.path, "exec", dont_inherit=True), vars(module))
    return module, file.path, file.text, None


def _import_installed(name: str) -> tuple[object, str, str, str | None]:
    from importlib import metadata  # slow to import, and most runs have no plugin

    points = metadata.entry_points(group=GROUP)
    if name not in points.names:
        hint = suggestion(name, [*points.names, *(each.name for each in GIVEN.get())])
        raise SetupError(
            f"The plugin {quoted(name)} is needed. Add --plugin {quoted(f'{name}.py') if ' ' in name else f'{name}.py'}"
            f" with the path of its file (plugins= in Python), or install its package.{hint}"
        )
    point = points[name]
    with _refusing(name, point.module):
        found, module = point.load(), sys.modules[point.module]
        return found, str(module.__file__), inspect.getsource(module), point.dist.version if point.dist else None


@contextmanager
def _refusing(name: str, path: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise SetupError(f"The plugin {quoted(name)} cannot be loaded: {_explained(error, path)}.") from error


def _explained(error: BaseException, path: str) -> str:
    """It names the file without its folder, since a pause's reason is kept in the run."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines.append(error.lineno)
    words = error.msg if isinstance(error, SyntaxError) else str(error).rstrip(".")
    kind = "" if isinstance(error, FolkmootError) else f"{type(error).__name__}: "
    return f"{kind}{words}" + (f" ({Path(path).name}, line {lines[-1]})" if lines else "")
