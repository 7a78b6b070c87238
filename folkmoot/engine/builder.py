"""Putting an engine together from its settings, new or from a snapshot."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, get_args

from body_bridge.body import Feature, World
from brain.models.routes import RULE_BASED
from folkmoot.engine import checkpoint
from folkmoot.engine.context import Answers, SimulationContext
from folkmoot.engine.loop import Engine
from folkmoot.engine.minds import InlineMinds, Minds
from folkmoot.engine.scenario import Scenario, scenario_named
from folkmoot.engine.state import EngineState
from folkmoot.plugins.loading import activate
from ledgers.events import Event
from ledgers.events.records import SettingsChanged
from world_configs.settings import Settings
from world_configs.stored import with_changes


def minds_mode(settings: Settings) -> str:
    by_rules = all(spec in RULE_BASED for spec in settings.specs if not spec.startswith("mcp/"))
    return settings.minds or ("inline" if by_rules and settings.world == "embedded" else "process")


class EngineBuilder:
    """Makes an engine with its world and minds, and makes it anew when a fork changes the settings.

    Close it, or use it in a `with`.
    """

    engine: Engine
    settings: Settings
    """As they were given. The engine's own also hold what interventions have set since."""

    def __init__(
        self,
        folder: Path,
        answers: Answers,
        record: Callable[[Event], None],
        notice: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._folder, self._answers, self._record, self._notice = folder, answers, record, notice
        self._closing = ExitStack()

    def start(
        self,
        settings: Settings,
        past: checkpoint.Snapshot | None = None,
        scenario: Scenario | None = None,
        *,
        behaviour_changed: bool = False,
    ) -> Engine:
        self.close()
        activate(settings.plugins)
        self.settings = settings
        if past and past.engine.changed_settings:
            settings = with_changes(settings, past.engine.changed_settings)
        world = self._open_world(settings, past.world if past else None)
        self._closing.callback(world.close)
        lacks = sorted(set(get_args(Feature)) - world.supports)
        minds = self._open_minds(settings, lacks)
        self._closing.callback(minds.close)
        context = SimulationContext(
            settings, past.engine if past else EngineState(), world, minds, self._answers, self._record
        )
        self.engine = Engine(context, scenario or scenario_named(settings.scenario))
        if past:
            self.engine.restore(past.minds, behaviour_changed)
        else:
            self.engine.begin(lacks)
        return self.engine

    def change(self, settings: Settings, changes: dict[str, Any]) -> Engine:
        """Live on under other settings. `changes` are those of them that can affect what happens."""
        past = checkpoint.unpack(checkpoint.pack(self.engine.snapshot()))
        for key in changes:
            past.engine.changed_settings.pop(key, None)
        engine = self.start(settings, past)
        if changes:
            engine.context.log(None, SettingsChanged(changes=changes))
            engine.apply_settings()
        return engine

    def close(self) -> None:
        self._closing.close()

    def __enter__(self) -> "EngineBuilder":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_world(self, settings: Settings, saved: dict[str, Any] | None) -> World:
        if settings.world == "minecraft":
            from body_bridge.minecraft.world import open_world as open_minecraft

            return open_minecraft(settings, self._folder, saved, self._notice)
        from body_bridge.embedded.world import open_world

        return open_world(settings, self._folder, saved, self._notice)

    def _open_minds(self, settings: Settings, lacks: list[str]) -> Minds:
        if minds_mode(settings) == "inline":
            return InlineMinds(settings, lacks)
        from folkmoot.engine.mind_processes import ProcessMinds

        return ProcessMinds(settings, lacks, self._notice)
