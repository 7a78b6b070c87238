"""The official client, against the real server process."""

import base64
import json
import random
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

import anyio
import pytest
from mcp import Client, StdioServerParameters

import folkmoot
from brain.models.providers.rules import draw
from ledgers.runfile import packing
from ledgers.runfile.reader import RunReader


def command(*arguments):
    return [sys.executable, "-m", "folkmoot", "mcp", *map(str, arguments)]


@asynccontextmanager
async def connected(*arguments):
    program, *rest = command(*arguments)
    async with Client(StdioServerParameters(command=program, args=rest)) as client:
        yield client


async def observe(client):
    while True:
        result = await client.call_tool("observe")
        assert not result.is_error, result.content
        seen = result.structured_content
        assert list(seen) == ["situation", "schema", "finished", "score"] and json.loads(result.content[0].text) == seen
        if seen["schema"] or seen["finished"]:
            return seen | {"images": [base64.b64decode(part.data) for part in result.content[1:]]}


async def play(client, decisions=None):
    """Returns all that it saw. The last of that is not answered."""
    seen, rng = [], random.Random(1)
    while True:
        seen.append(await observe(client))
        if seen[-1]["finished"] or sum("goal" in each["schema"]["properties"] for each in seen[:-1]) == decisions:
            return seen
        taken = await client.call_tool("act", {"answer": draw(seen[-1]["schema"], rng)})
        assert not taken.is_error, taken.content


def sent_to(folder, who):
    """What a built-in mind's model would have got."""
    sent = [spelt for row, spelt in RunReader(folder).requests() if row.villager == who]
    return [
        (f"{words.system}\n\n{words.prompt}", words.schema, [picture.png()] if picture else [])
        for words, picture in zip(map(packing.read_back, sent), map(packing.picture_in, sent), strict=True)
    ]


def shown(seen):
    return [(each["situation"], each["schema"], each["images"]) for each in seen]


def assert_sound(folder):
    assert folkmoot.open_run(folder).audit().passed and folkmoot.replay(folder)["identical"]


@pytest.mark.werewolf
def test_a_whole_game_of_werewolf(tmp_path):
    async def game():
        async with connected("werewolf", "--out", tmp_path, "--seat", 2, "--agent", "dice") as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == ["observe", "act"]
            assert list(tmp_path.iterdir()) == []
            seen = await play(client)
            assert "over" in (await client.call_tool("act", {"answer": {}})).content[0].text
            return seen

    *asked, last = anyio.run(game)
    run = folkmoot.open_run(tmp_path)
    (score,) = [event["data"]["score"] for event in run.events(villager="v002", kind="scored")]
    assert (run.status()["state"], last["schema"], last["score"]) == ("finished", None, score)
    assert asked and shown(asked) == sent_to(tmp_path, "v002") and {each["score"] for each in asked} == {None}
    models = {(call.key.villager == "v002", call.model) for call in RunReader(tmp_path).calls()}
    assert models == {(True, "mcp/dice"), (False, "baseline")}
    assert_sound(tmp_path)


def test_ten_village_decisions_with_maps_by_a_client_that_leaves_and_comes_back(tmp_path):
    folder = tmp_path / "run"
    arguments = ("village", "--out", folder, "--villagers", 4, "--set", "seats.1.input=both")

    async def session(decisions):
        async with connected(*arguments) as client:
            return await play(client, decisions)

    first = anyio.run(session, 4)
    assert folkmoot.open_run(folder).status()["state"] == "paused"
    with pytest.raises(folkmoot.SetupError, match="folkmoot mcp"):
        folkmoot.resume(folder)
    second = anyio.run(session, 7)
    assert second[0] == first[-1]
    seen = shown(first[:-1] + second)
    assert seen == sent_to(folder, "v001")[: len(seen)] and sum(bool(images) for _, _, images in seen) >= 10
    assert len(list(folkmoot.open_run(folder).events(villager="v001", kind="decided"))) >= 10
    assert_sound(folder)


@pytest.mark.parametrize("stop", ["close", signal.SIGTERM])
def test_only_the_protocol_reaches_standard_output_and_leaving_pauses(tmp_path, stop):
    """The other player's provider prints as it is loaded and as it answers."""
    info = tmp_path / "noisy-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: noisy\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[folkmoot.providers]\nnoisy = noisy:Noisy\n")
    (tmp_path / "noisy.py").write_text(
        "from brain.models.providers.rules import Random\nprint('loaded')\nclass Noisy(Random):\n"
        "    def ask(self, *given):\n        print('asked')\n        return super().ask(*given)\n"
    )
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "pipe", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "observe"}},
    ]
    arguments = command(
        "village", "--out", "run", "--villagers", 2, "--seat", 2, "--model", "noisy", "--minds", "inline"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen(arguments, cwd=tmp_path, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as server:
        server.stdin.writelines(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
        server.stdin.flush()
        assert [json.loads(server.stdout.readline())["id"] for _ in range(2)] == [1, 2]
        server.stdin.close() if stop == "close" else server.send_signal(stop)
        assert (server.wait(60), server.stdout.read()) == (3, "")
        told = server.stderr.read()
    assert "loaded" in told and "asked" in told and "start the same command again" in told and "Traceback" not in told
    assert folkmoot.open_run(tmp_path / "run").status()["state"] == "paused"
