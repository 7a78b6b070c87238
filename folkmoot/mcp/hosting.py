"""A run in which an outside agent plays one seat: the engine on the main thread, and the MCP server on another."""

import threading
from pathlib import Path
from typing import TextIO

from brain.models.providers.outside import Outside
from brain.models.routes import routes_of
from brain.prompts.asking import OutsideWording
from folkmoot.engine import history, launch
from folkmoot.engine.progress import Progress
from folkmoot.engine.session import Stopped
from folkmoot.mcp.outside_agent import OutsideAgent
from folkmoot.mcp.server import serve
from ledgers.errors import FolkmootError, RunPaused, SetupError
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import make_room
from world_configs.mind import villager_of
from world_configs.settings import Settings
from world_configs.wording import Prompts

_LEFT = "The client left."


class HostedRun:
    """The run behind `folkmoot mcp`, which makes one and calls `run`.

    The constructor checks the settings. The simulation does not begin until the agent first calls `observe`, since
    clients also start a server only to list its tools.
    """

    def __init__(self, settings: Settings, seat: int, folder: Path) -> None:
        self._settings, self._who, self._folder = settings, villager_of(seat), folder
        routes = routes_of(settings)
        if [asker for asker, route in routes.items() if route.kind is Outside] != [self._who]:
            raise SetupError("An outside agent plays one seat, which --seat names. Give the others a model.")
        if (spec := routes[self._who].spec) in settings.models:
            raise SetupError(f'An outside agent has no price, limit or tuning. Remove [models."{spec}"].')
        self.agent = OutsideAgent(routes[self._who], self._who, folder)
        self._earlier_run()
        self.notices = launch.check(settings, self.agent)

    def run(self, output: TextIO) -> None:
        """Serve until the client leaves. Raises `RunPaused` if the run has begun and is not over by then."""
        wording = Prompts(self._settings.prompts)[OutsideWording]
        server = threading.Thread(target=serve, args=(self.agent, output, wording), name="folkmoot-mcp", daemon=True)
        server.start()
        try:
            if self.agent.wait_for_client():
                self._launch_or_resume()
                self.agent.finish()
        except Stopped:
            raise
        except FolkmootError as error:
            self.agent.reject(f"The run cannot go on until its server is started again. {error}")
            server.join()
            raise
        server.join()

    def _launch_or_resume(self) -> None:
        earlier = self._earlier_run()
        if earlier is None:
            launch.launch(self._settings, self._folder, self._pause_if_client_left, self.agent)
        elif (
            earlier.meta["status"] != "finished" or self._settings.duration > history.settings_of(earlier.meta).duration
        ):
            launch.resume(self._folder, self._settings, self._pause_if_client_left, self.agent)

    def _pause_if_client_left(self, _: Progress) -> None:
        if self.agent.has_left:
            self.agent.reject(_LEFT)
            raise RunPaused(_LEFT)

    def _earlier_run(self) -> RunReader | None:
        """The run to resume, if the folder holds one. Clients restart a server with the same command line."""
        try:
            run = RunReader(self._folder)
        except SetupError:
            make_room(self._folder)
            return None
        was = history.settings_of(run.meta)
        others = [f'"{key}"' for key in history.differences(was, self._settings) if history.is_a_rule(key)]
        if not ((seat := was.seat_of(self._who)) and (seat.model or "").startswith("mcp/")):
            raise SetupError(f"{self._folder} holds a run in which no outside agent has this seat. Give another --out.")
        if others:
            raise SetupError(f"{self._folder} holds a run with another {', '.join(others[:3])}. Give another --out.")
        return run
