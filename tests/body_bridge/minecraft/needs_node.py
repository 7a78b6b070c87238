"""Whether this machine can run Minecraft."""

import os

import pytest

from body_bridge.minecraft import node_install
from ledgers.errors import SetupError


def require_minecraft():
    """Skip unless Node and the packages are there. With FOLKMOOT_REQUIRE_MINECRAFT=1, install them or fail."""
    if os.environ.get("FOLKMOOT_REQUIRE_MINECRAFT") == "1":
        return
    try:
        node_install.find_node("node")
    except SetupError as error:
        pytest.skip(str(error))
    if not node_install.is_installed(node_install.packages_folder()):
        pytest.skip("Minecraft's packages are not installed. FOLKMOOT_REQUIRE_MINECRAFT=1 installs them (600 MB).")
