"""The MCP server, with its two tools `observe` and `act`."""

import json
from functools import partial
from typing import TextIO

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

import folkmoot
from brain.prompts.asking import OutsideWording
from folkmoot.mcp.outside_agent import OutsideAgent, ToolError
from ledgers.calls import Json

_OBSERVE_TIMEOUT_SECONDS = 45
"""Many clients give a tool a minute."""
_OBSERVED: Json = {
    "situation": {"type": "string"},
    "schema": {"type": ["object", "null"]},
    "finished": {"type": "boolean"},
    "score": {"type": ["number", "null"]},
}


def _tools(wording: OutsideWording) -> list[types.Tool]:
    return [
        types.Tool(
            name="observe",
            description=wording.observe,
            input_schema={"type": "object", "properties": {}},
            output_schema={"type": "object", "properties": _OBSERVED, "required": list(_OBSERVED)},
        ),
        types.Tool(
            name="act",
            description=wording.act,
            input_schema={
                "type": "object",
                "properties": {"answer": {"type": "object", "additionalProperties": True}},
                "required": ["answer"],
            },
        ),
    ]


def serve(agent: OutsideAgent, output: TextIO, wording: OutsideWording) -> None:
    """Serve until standard input closes."""

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=_tools(wording))

    async def call_tool(context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        work = partial(call_named_tool, agent, params.name, params.arguments or {})
        try:
            return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
        except ToolError as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)

    async def listen() -> None:
        async with stdio_server(stdout=anyio.wrap_file(output)) as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    server = Server(
        "folkmoot",
        version=folkmoot.__version__,
        instructions=wording.instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    try:
        anyio.run(listen)
    finally:
        agent.leave()


def call_named_tool(agent: OutsideAgent, tool: str, arguments: Json) -> types.CallToolResult:
    if tool == "observe":
        seen = agent.observe(_OBSERVE_TIMEOUT_SECONDS)
        result = _result({key: getattr(seen, key) for key in _OBSERVED})
        if seen.picture:
            result.content.append(types.ImageContent(data=seen.picture.png_in_base64(), mime_type="image/png"))
        return result
    if tool != "act":
        raise ToolError("There is no such tool. The tools are observe and act.")
    if "answer" not in arguments:
        raise ToolError(
            'act takes one argument, as in {"answer": {...}}. The answer fits the schema that observe gave.'
        )
    agent.act(arguments["answer"])
    return _result({"accepted": True})


def _result(facts: Json) -> types.CallToolResult:
    text = types.TextContent(text=json.dumps(facts, ensure_ascii=False))
    return types.CallToolResult(content=[text], structured_content=facts)
