"""What `doctor` says about Minecraft. It installs nothing and starts no server."""

from collections.abc import Callable

from body_bridge.minecraft import node_install
from body_bridge.minecraft.bundled_server import choose_port
from body_bridge.minecraft.saved_land import saved_world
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
    is_early = int(node.version.partition(".")[0]) < node_install.WANTED_NODE
    advice = f" It will do, though mineflayer asks for Node.js {node_install.WANTED_NODE}." * is_early
    if node_install.is_installed(folder):
        return f"Node.js {node.version}, with Minecraft's packages in {folder}.{advice}"
    node_install.find_npm(node)
    return f"Node.js {node.version}. The first run in Minecraft will install about 600 MB into {folder}.{advice}"


def _server(settings: Settings) -> str:
    check_villager_limit(settings)
    world = saved_world(settings)
    if settings.server is None:
        choose_port(settings.minecraft.port)
        land = f" Its land is in {world['folder']}." if world else ""
        return f"The bundled server, for Minecraft {settings.minecraft.version}, has a free port on 127.0.0.1.{land}"
    version, _ = check_server(ServerAddress.parse(settings.server), settings.villagers + 1)
    return (
        f'The server at {settings.server} runs "{version}" in offline mode, and has room. See also that it has '
        "enforce-secure-profile=false, spawn-protection=0, allow-flight=true, no monsters and no white list."
    )
