"""Settings for runs in real Minecraft."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from world_configs.base import Seconds, SettingsTable
from world_configs.minecraft_versions import known_version

_Coordinate = Annotated[int, Field(ge=-29_000_000, le=29_000_000)]


class MinecraftSettings(SettingsTable):
    node: Annotated[str, Field(min_length=1)] = "node"
    """The Node.js program, version 20 or later: a path, or a name on `PATH`."""
    port: Annotated[int, Field(ge=0, le=65535)] | None = None
    """The bundled server's port on 127.0.0.1. The default is 25565 if that is free, and 0 is any free port."""
    version: Annotated[str, BeforeValidator(known_version)] = "1.21.4"
    """The bundled server's, from 1.20.4 to 26.1. Give that of the client that you will watch with."""
    land: Annotated[str, Field(min_length=1)] | None = None
    """The folder of a saved world, for the bundled server to use as its land. It is only ever read."""
    origin: tuple[_Coordinate, _Coordinate] | None = None
    """The x and z at which the village begins. The default is the server's spawn point, or a fit spot in `land`."""
    patience: Annotated[Seconds, Field(ge=5)] = 90
    """How long a bot may be unable to join the server before the run pauses."""
