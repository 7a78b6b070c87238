"""The command that lets an outside agent play."""

import os
import shlex
import sys
from collections.abc import Callable
from typing import Annotated, TextIO

import typer

from folkmoot.api.endings import as_flags, left_to_choose
from folkmoot.api.folders import folder_for
from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import tell
from ledgers.errors import RunPaused
from world_configs.loading import Override, load_settings


def mcp(
    preset: Annotated[str, typer.Argument(metavar="PRESET|FILE", help="A preset or a TOML file.", show_default=False)],
    out: Annotated[str, option("--out", "DIR", "A new or empty folder, or this game's folder to continue it.")],
    seat: Annotated[int, option("--seat", "N", "The number of the agent's villager. The default is 1.")] = 1,
    agent: Annotated[str, option("--agent", "NAME", "Its calls are recorded as made by mcp/NAME.")] = "agent",
    seed: Annotated[str | None, option("--seed", "N", "Decides the land, the people and all chance.")] = None,
    villagers: Annotated[str | None, option("--villagers", "N", "The number of villagers at the start.")] = None,
    duration: options.Duration = None,
    sets: options.Sets = None,
    model: options.Model = None,
    strong_model: options.StrongModel = None,
    budget: options.Budget = None,
    minds: options.Minds = None,
    plugins: options.Plugins = None,
) -> None:
    """Let your own agent play one villager over MCP. It uses standard input and output. --model plays the others."""
    changes = options.overrides(
        sets,
        seed=seed,
        villagers=villagers,
        duration=duration,
        model=model,
        strong_model=strong_model,
        budget=budget,
        minds=minds,
    )
    settings = load_settings(preset, [*changes, Override(f"seats.{seat}.model", f"mcp/{agent}", f"--seat {seat}")])
    from folkmoot.mcp.hosting import HostedRun

    output, folder = _take_standard_output(), folder_for(out, preset).absolute()
    host = HostedRun(settings, seat, folder)
    tell(
        *host.notices,
        f"Seat {seat} of {settings.scenario} waits for an MCP client on standard input. The run: {folder}",
    )
    try:
        host.run(output)
    except RunPaused as pause:
        more = f", with this at its end: {shlex.join(as_flags(pause.needs))}" if pause.needs else "."
        lines = [str(pause), *left_to_choose(pause.needs), f"To go on, start the same command again{more}"]
        raise RunPaused("\n".join(lines), needs=pause.needs) from None


def _take_standard_output() -> TextIO:
    """For the protocol alone. Whatever else prints, in this process or a child, goes to standard error from now on."""
    sys.stdout.flush()
    output = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
    os.dup2(2, 1)
    return output


COMMANDS: tuple[Callable[..., None], ...] = (mcp,)
