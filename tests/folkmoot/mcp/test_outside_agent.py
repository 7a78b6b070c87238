"""A guest and its run, without the protocol between them."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest import mock

import pytest

import folkmoot
from brain.models.providers.rules import draw
from folkmoot.mcp import hosting
from folkmoot.mcp.outside_agent import ToolError
from folkmoot.mcp.server import call_named_tool
from ledgers.runfile.reader import RunReader
from tests.stubs import OPENAI
from tests.stubs.fixtures import stub  # noqa: F401
from world_configs.loading import load_settings

ONE_RUNG = {"craft_ladder.rungs": ["crafting_table", "stick"], "craft_ladder.decisions": 3}


def host(folder, preset="craft-ladder", given=ONE_RUNG):
    return hosting.HostedRun(load_settings(preset, {"seats.1.model": "mcp/agent", **given}), 1, folder)


@contextmanager
def seated(*arguments):
    """The guest, and the future of its run."""
    the_host = host(*arguments)
    with mock.patch.object(hosting, "serve"), ThreadPoolExecutor() as threads:
        run = threads.submit(the_host.run, None)
        try:
            yield the_host.agent, run
        finally:
            the_host.agent.leave()


def answer(guest, **given):
    seen = guest.observe(60)
    guest.act(draw(seen.schema, random.Random(1)) | given)
    return seen


def test_a_bad_answer_is_explained_recorded_and_may_be_tried_again_without_limit(tmp_path):
    with seated(tmp_path) as (guest, _):
        with pytest.raises(ToolError, match="Call observe first"):
            guest.act({})
        answer(guest)
        question = guest.observe(60)
        good = draw(question.schema, random.Random(1))
        for bad, complaint in [
            (good | {"choice": "fly"}, r'choice: "fly" is not one of .* must fit .*"gather_wood"'),
            (good | {"thought": 0, "role": 5}, r"(?s)thought: 0 is not .*role: 5"),
            ({"choice": "wait"}, '"thought" is a required property'),
            ("I would wait", "not one JSON object"),
            ([good], "not one JSON object"),
            (None, "not one JSON object"),
        ]:
            with pytest.raises(ToolError, match=complaint):
                guest.act(bad)
        with pytest.raises(ToolError, match="takes one argument"):
            call_named_tool(guest, "act", good)
        assert guest.observe(60) == question
        guest.act(good)
        with pytest.raises(ToolError, match="Call observe first"):
            guest.act(good)
        guest.observe(60)
    run = RunReader(tmp_path)
    assert next(run.calls(purpose="decide")).answer == good and not list(run.events(["unanswered"]))
    assert [run.spending().faults[fault] for fault in ("wrong_shape", "invalid_json")] == [5, 1]


def test_the_score_follows_the_game_and_a_finished_one_is_never_touched_again(tmp_path):
    with seated(tmp_path) as (guest, run):
        answer(guest)
        choices = ("gather_wood", "craft: crafting_table", "wait", "wait", "wait")
        assert [answer(guest, choice=choice).score for choice in choices] == [0, 0, 0.5, 0.5, 0.5]
        last = guest.observe(60)
    assert (last.finished, last.score, run.result()) == (True, 0.5, None)
    stored = RunReader(tmp_path).path.read_bytes()
    with seated(tmp_path) as (guest, _):
        assert guest.observe(60) == last
    assert RunReader(tmp_path).path.read_bytes() == stored
    with pytest.raises(folkmoot.SetupError, match='another "seed"'):
        host(tmp_path, "craft-ladder", ONE_RUNG | {"seed": 2})


def test_a_pause_is_told_to_the_agent_with_its_reason(stub, tmp_path):  # noqa: F811
    poor = {"villagers": 2, "model": OPENAI, "budget": 0, "minds": "inline"}
    with seated(tmp_path, "village", poor) as (guest, run), pytest.raises(ToolError, match="budget"):
        while True:
            answer(guest)
    assert isinstance(run.exception(), folkmoot.RunPaused)


def test_a_folder_that_holds_anything_else_is_refused_before_serving(tmp_path):
    folkmoot.run("craft-ladder", out=tmp_path / "run", duration=10)
    with pytest.raises(folkmoot.SetupError, match="no outside agent"):
        host(tmp_path / "run")
    with pytest.raises(folkmoot.SetupError, match="not empty"):
        host(tmp_path)


def test_an_agent_plays_one_seat_and_only_through_the_command(tmp_path):
    with pytest.raises(folkmoot.SetupError, match="one seat"):
        host(tmp_path, "village", {"model": "mcp/agent"})
    with pytest.raises(folkmoot.SetupError, match="no price, limit or tuning"):
        host(tmp_path, "village", {"models.mcp/agent.concurrency": 2})
    with pytest.raises(folkmoot.SetupError, match="folkmoot mcp"):
        folkmoot.run(out=tmp_path, model="mcp/agent")
