"""Keeps the bots' process and the bundled server running, and passes orders to the bots and updates back."""

import itertools
import math
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, NoReturn, Protocol

from body_bridge.minecraft import node_install
from body_bridge.minecraft.bridge import BridgeLost, NodeBridge
from body_bridge.minecraft.bundled_server import BundledServer, Journal, ServerLost
from body_bridge.minecraft.server_ping import ServerAddress, check_server
from body_bridge.minecraft.text import OPERATOR
from ledgers import items
from ledgers.crafting import RECIPES
from ledgers.errors import RunPaused
from world_configs.conflicts import ITEMS
from world_configs.minecraft_versions import PROTOCOLS
from world_configs.settings import Settings

POLL_SECONDS = 0.025
_MAX_RESTARTS, _RESTARTS_WITHIN_SECONDS = 5, 120
_HUNG_SERVER_SECONDS, _FIRST_LOGIN_SECONDS = 15, 75
"""The bundled server is restarted when it has let nobody in for this long. A first login is slow."""
_COMMAND_TRIES = 3


class UpdateListener(Protocol):
    """What the supervisor needs from the world."""

    def apply_update(self, update: dict[str, Any]) -> None: ...

    def restore_orders(self) -> list[dict[str, Any]]: ...


class MinecraftSupervisor:
    """Starts Node and the bundled server, restarts them when they fail, and pauses the run if they keep failing.

    `MinecraftWorld` makes it. The world, its bodies and its stage send everything to the bots through it.
    """

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        journal: Journal,
        listener: UpdateListener,
        notice: Callable[[str], None],
    ) -> None:
        self._settings, self._listener, self._notice = settings, listener, notice
        self._node = node_install.find_node(settings.minecraft.node)
        self._protocol = PROTOCOLS[settings.minecraft.version]
        if settings.server:
            players = 1 + (len(listener.restore_orders()) or settings.villagers)
            _, self._protocol = check_server(ServerAddress.parse(settings.server), players)
        self._scripts = node_install.install(self._node, notice)
        folder.mkdir(parents=True, exist_ok=True)
        self._log = folder / "bots.log"
        self.server = (
            None if settings.server else BundledServer(settings, self._node.program, self._scripts, folder, journal)
        )
        self.address = self.server.address if self.server else ServerAddress.parse(str(settings.server))
        self.lost_seconds = 0.0
        """The time spent on restarting and rejoining, which the run's clock leaves out."""
        self._bridge: NodeBridge | None = None
        self._orders: list[dict[str, Any]] = []
        self._tickets = itertools.count(1)
        self._awaited: dict[str, Any] | None = None
        self._answer: dict[str, Any] | None = None
        self._away_since: dict[str, float] = {}
        self._restarts: list[float] = []
        self._hung_after = _FIRST_LOGIN_SECONDS

    def order(self, kind: str, **fields: Any) -> None:
        """Queue an order for the next `exchange`."""
        self._orders.append({"kind": kind, **fields})

    @property
    def has_orders(self) -> bool:
        return bool(self._orders)

    def command(self, cue: str, **fields: Any) -> Any:
        """Have the operator bot carry out a command (a "cue" in the JavaScript), and wait for its result."""
        for tries in range(_COMMAND_TRIES):
            self._awaited = {"kind": "cue", "cue": cue, "ticket": next(self._tickets), "again": tries > 0, **fields}
            self._answer = None
            self._orders.append(self._awaited)
            try:
                answer = self._await_answer()
            finally:
                self._awaited = None
            if "error" not in answer:
                return answer.get("result")
        raise RunPaused(f"In Minecraft at {self.address}, {answer['error']}. See whether a plugin or rule forbids it.")

    def _await_answer(self) -> dict[str, Any]:
        self.exchange()
        while self._answer is None:
            time.sleep(POLL_SECONDS / 2)
            self.exchange()
        return self._answer

    def exchange(self) -> None:
        """Send the queued orders and apply the update. If Node or the server is down, wait until it is back."""
        began = time.monotonic()
        if self._try_exchange() and OPERATOR not in self._away_since:
            return
        try:
            while not self._try_exchange() or self._away_since:
                time.sleep(POLL_SECONDS)
        finally:
            self.lost_seconds += time.monotonic() - began

    def close(self) -> None:
        try:
            if self._bridge:
                self._bridge.close()
        finally:
            self._bridge = None
            if self.server:
                self.server.stop()

    def _try_exchange(self) -> bool:
        """Returns whether the exchange succeeded without anything being restarted."""
        try:
            was_running = self._start_what_is_missing()
            assert self._bridge
            orders, self._orders = self._orders, []
            update = self._bridge.exchange(orders)
        except BridgeLost as loss:
            self._drop_bridge()
            self._count_restart(f"The Node process of the bots {loss}", self._log)
            return False
        except ServerLost as loss:
            raise RunPaused(str(loss)) from None
        except BaseException:
            # After Ctrl-C an answer may be on its way, which the next call would take for its own.
            self._drop_bridge()
            raise
        self._listener.apply_update(update)
        for report in update["reports"]:
            if self._awaited and report.get("ticket") == self._awaited["ticket"]:
                self._answer = report
        self._track_absences(update["away"])
        return was_running

    def _drop_bridge(self) -> None:
        bridge, self._bridge = self._bridge, None
        if bridge:
            bridge.close()

    def _start_what_is_missing(self) -> bool:
        if self._bridge and (self.server is None or self.server.is_running()):
            return True
        if self.server and not self.server.is_running():
            if self.server.has_started:
                self._count_restart("The bundled server stopped", self.server.log)
            self.server.start()
            self._hung_after = _FIRST_LOGIN_SECONDS
        if self._bridge is None:
            self._bridge = NodeBridge(self._node.program, self._scripts / "crew", self._log)
            # The restore orders cover every order to begin or stop, sent or not, so the queue is replaced.
            opening = {"kind": "open", "charter": self._bot_config(), "living": self._listener.restore_orders()}
            is_new = self._awaited in self._orders
            self._orders = [opening, *([{**self._awaited, "again": not is_new}] if self._awaited else [])]
        self._away_since = {OPERATOR: time.monotonic()}
        return False

    def _count_restart(self, what: str, log: Path) -> None:
        now = time.monotonic()
        self._restarts = [*(then for then in self._restarts if now - then < _RESTARTS_WITHIN_SECONDS), now]
        if len(self._restarts) > _MAX_RESTARTS:
            raise RunPaused(f"{what}, after {_MAX_RESTARTS} restarts in two minutes. Its output is in {log}.")
        self._notice(f"{what}, and is being restarted.")

    def _track_absences(self, away: dict[str, str | None]) -> None:
        """`away` maps each absent player to the reason, or to None if it has not yet tried to join."""
        now = time.monotonic()
        for name, trouble in away.items():
            is_news = name not in self._away_since and OPERATOR not in {*away, *self._away_since} - {name}
            if trouble and is_news and not (self.server and self.server.is_ending()):
                self._notice(f"{name} is out of the game ({trouble}), and is rejoining.")
        self._away_since = {name: self._away_since.get(name, now) for name in away}
        for name, since in self._away_since.items():
            if away[name] and now - since > self._settings.minecraft.patience:
                self._give_up(name, str(away[name]))
        if OPERATOR not in away:
            self._hung_after = _HUNG_SERVER_SECONDS
        elif self.server and away[OPERATOR] and now - self._away_since[OPERATOR] > self._hung_after:
            self.server.stop()

    def _give_up(self, name: str, trouble: str) -> NoReturn:
        raise RunPaused(
            f"{name} could not join the Minecraft server at {self.address} "
            f"for {self._settings.minecraft.patience:g} s ({trouble}). See that it is running and lets the bots in."
        )

    def _bot_config(self) -> dict[str, Any]:
        return {
            "host": self.address.host,
            "port": self.address.port,
            "protocol": self._protocol,
            "operator": OPERATOR,
            "goods": sorted(ITEMS),
            "viewChunks": max(3, math.ceil(self._settings.senses.search_m / 16)),
            "reach": items.REACH_M,
            "blowReach": items.BLOW_REACH_M,
            "smeltSeconds": items.SMELT_SECONDS,
            "tools": {name: asdict(tool) for name, tool in items.TOOLS.items()},
            "diggable": {name: asdict(block) for name, block in items.DIGGABLE.items()},
            "recipes": {name: asdict(recipe) for name, recipe in RECIPES.items()},
            "foods": list(items.FOOD_POINTS),
            "smeltsInto": items.SMELTS_INTO,
            "fuelItems": items.FUEL_ITEMS,
            "animals": list(items.MEAT),
        }
