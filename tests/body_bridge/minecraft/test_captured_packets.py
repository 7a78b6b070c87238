"""Packets that vanilla servers really sent, from the package minecraft-packets. None is of a player's blow."""

import json
import subprocess
from pathlib import Path

import pytest

from body_bridge.minecraft import node_install
from body_bridge.minecraft.chunks import WET, ChunkCache

pytestmark = pytest.mark.minecraft


@pytest.fixture(scope="module", params=["1.19.4", "1.20.1"])
def read(request):
    if not (node_install.SOURCE / "node_modules" / "minecraft-packets").exists():
        pytest.skip("The captures come with `make lint-js`.")
    command = ["node", Path(__file__).with_name("captured.js"), node_install.SOURCE, request.param]
    return json.loads(subprocess.run(command, capture_output=True, check=True, timeout=60).stdout)


def test_chat_is_read_as_plain_text(read):
    assert read["chat"][0] == "chat.type.admin Server commands.op.success nmptestbot"
    assert read["chat"][-2:] == ["multiplayer.player.joined tempBot", "<nmptestbot> hi"]


def test_health_is_read_and_harm_without_a_cause_is_nobodys_blow(read):
    assert read["health"] == [it["health"] for it in read["known"]["update_health"]]
    assert read["hurt"] == [[it["entityId"], []] for it in read["known"]["damage_event"]]
    assert len(read["hurt"]) == len(read["health"]) == 5


def test_vanilla_chunks_have_ground_to_stand_on(read):
    land = ChunkCache()
    land.set_block_names(read["blocks"])
    land.apply(read["land"])
    feet = [land.feet_y(16 * x + step, 16 * z + step) for _, (x, z), _ in read["land"] for step in range(16)]
    dry = [y for y in feet if y != WET]
    assert len(dry) > len(feet) / 2
    assert all(63 <= y < 140 for y in dry)
