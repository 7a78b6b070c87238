"""What `doctor` says about Minecraft. It installs nothing and starts no server."""

from collections.abc import Callable

from body_bridge.minecraft import node_install
from body_bridge.minecraft.bundled_server import choose_port
from body_bridge.minecraft.server_ping import ServerAddress, check_server
from body_bridge.minecraft.world import check_villager_limit
from ledgers.errors import SetupError
from world_configs.settings import Settings


def check_minecraft(settings: Settings) -> list[tuple[bool, str]]:
    """Whether each check passed, with its message. The message of a failed check names the fix."""
    return [_finding(check, settings) for check in (_node, _server)]


def _finding(check: Callable[[Settings], str], settings: Settings) -> tuple[bool, str]:
    try:
        return True, check(settings)
    except SetupError as error:
        return False, str(error)


def _node(settings: Settings) -> str:
    node, folder = node_install.find_node(settings.minecraft.node), node_install.packages_folder()
    if node_install.is_installed(folder):
        return f"Node.js {node.version}, with Minecraft's packages in {folder}."
    node_install.find_npm(node)
    return f"Node.js {node.version}. The first run in Minecraft will install about 600 MB into {folder}."


def _server(settings: Settings) -> str:
    check_villager_limit(settings)
    if settings.server is None:
        choose_port(settings.minecraft.port)
        return "The bundled Minecraft server has a free port on 127.0.0.1."
    version = check_server(ServerAddress.parse(settings.server), settings.villagers + 1)
    return f'The server at {settings.server} runs "{version}" in offline mode, and has room.'
