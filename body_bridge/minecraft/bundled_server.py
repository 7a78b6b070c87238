"""The bundled server: flying-squid with our plugins, on loopback, in a process of its own."""

import json
import re
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from body_bridge import terrain
from body_bridge.minecraft.saved_land import saved_world
from body_bridge.minecraft.server_ping import ServerAddress
from body_bridge.minecraft.text import OPERATOR
from ledgers import items
from ledgers.draws import stream
from ledgers.errors import SetupError
from world_configs.minecraft_versions import PROTOCOLS
from world_configs.settings import Settings

_HOST, _USUAL_PORT = "127.0.0.1", 25565
_START_SECONDS, _STOP_SECONDS, _DYING_SECONDS = 60, 3, 0.3
_PASTURE_M = 24
"""The land is divided into squares this wide, and most have one animal."""
_STOCKED_M = 120
"""How far from the origin a saved world is stocked with them."""
NODE_OPTIONS = ("--max-semi-space-size=8", "--max-old-space-size=1024")
_SPECIES = ("cow", "pig", "sheep", "sheep")

Journal = list[tuple[str, str, Any]]
"""Everything that differs from the untouched terrain, as `server/journal.js` writes it."""


class ServerLost(Exception):
    """The server would not start."""


def choose_port(wanted: int | None) -> int:
    for port in [_USUAL_PORT, 0] if wanted is None else [wanted]:
        try:
            with socket.create_server((_HOST, port)) as trial:
                return int(trial.getsockname()[1])
        except OSError as error:
            reason = error.strerror.partition(" (")[0] if error.strerror else error
    raise SetupError(
        f"The bundled server cannot listen on port {port} ({reason}). "
        "Choose another with --set minecraft.port=N, or 0 for any free one."
    )


class BundledServer:
    """Writes the server's rules and world to a folder, and starts and stops it for `MinecraftSupervisor`."""

    def __init__(self, settings: Settings, node: str, scripts: Path, folder: Path, journal: Journal) -> None:
        self.address = ServerAddress(_HOST, choose_port(settings.minecraft.port))
        self.log = folder / "server.log"
        self._command = [node, *NODE_OPTIONS, str(scripts / "server" / "main.js"), str(folder)]
        self._journal = folder / "world.jsonl"
        self._process: subprocess.Popen[bytes] | None = None
        (folder / "rules.json").write_text(json.dumps(_rules(settings, self.address.port)), "utf-8")
        self._journal.write_text("".join(json.dumps(line) + "\n" for line in journal), "utf-8")
        self.has_started = False

    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def is_ending(self) -> bool:
        """Waits a moment, since a dying process drops its connections before it is seen to have ended."""
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_DYING_SECONDS)
        return not self.is_running()

    def start(self) -> None:
        self.stop()
        self.has_started = True
        with self.log.open("ab") as log:
            earlier = log.tell()
            self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        deadline = time.monotonic() + _START_SECONDS
        while b"listening" not in self.log.read_bytes()[earlier:]:
            has_ended = not self.is_running()
            if unfit := re.search(rb"^unfit: (.*)", self.log.read_bytes()[earlier:], re.MULTILINE):
                raise ServerLost(f"minecraft.land cannot be used, since {unfit[1].decode(errors='replace').strip()}.")
            if has_ended or time.monotonic() > deadline:
                raise ServerLost(f"The bundled Minecraft server did not start. Its output is in {self.log}.")
            time.sleep(0.05)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            try:
                process.stdin.close()
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                pass
            finally:
                process.kill()
                process.wait()

    def journal(self) -> Journal:
        """The latest value of each entry. An unfinished last line is still being written, and is left out."""
        lines = map(json.loads, self._journal.read_bytes().split(b"\n")[:-1])
        latest = {(table, key): value for table, key, value in lines}
        return [(table, key, value) for (table, key), value in latest.items() if value is not None]


def _rules(settings: Settings, port: int) -> dict[str, Any]:
    land, nature, saved = terrain.terrain_for(settings), settings.nature, saved_world(settings)
    covers = zip(terrain.COVERS, terrain.COVER_HEIGHT, strict=True)
    return {
        "port": port,
        "protocol": PROTOCOLS[settings.minecraft.version],
        "savedWorld": saved,
        "operator": OPERATOR,
        "day": nature.day,
        "hungerInterval": nature.hunger_interval,
        "regrowth": nature.regrowth,
        "cropGrowth": nature.crop_growth,
        "deaths": nature.deaths,
        "starvationKills": settings.starvation_kills,
        "damage": {name: tool.damage for name, tool in items.TOOLS.items()},
        "smeltsInto": items.SMELTS_INTO,
        "fuelItems": items.FUEL_ITEMS,
        "smeltSeconds": items.SMELT_SECONDS,
        "animals": _animals(None if saved else land, settings.seed),
        "terrain": {
            "height": [] if saved else land.height.tolist(),
            "cover": [] if saved else land.cover.tolist(),
            "covers": [{"name": name, "height": height} for name, height in covers],
            "seaLevel": terrain.SEA_LEVEL,
            "origin": land.origin,
        },
    }


def _animals(land: terrain.Terrain | None, seed: int) -> list[dict[str, Any]]:
    """Without a terrain, places count from the origin, and the server leaves out any that is not on grass."""
    draws, animals = stream(seed, "minecraft", "herds"), []
    low, (width, depth) = (0, land.cover.shape) if land else (-_STOCKED_M, (_STOCKED_M, _STOCKED_M))
    for low_x in range(low, width, _PASTURE_M):
        for low_z in range(low, depth, _PASTURE_M):
            x, z = (low + int(draws.random() * _PASTURE_M) for low in (low_x, low_z))
            species = _SPECIES[int(draws.random() * len(_SPECIES))]
            if x < width and z < depth and not (land and land.cover[x, z] == terrain.WATER) and draws.random() < 0.85:
                body = {"health": items.ANIMAL_HEALTH[species], "meat": items.MEAT[species]}
                animals.append({"species": species, "x": x, "z": z, **body})
    return animals
