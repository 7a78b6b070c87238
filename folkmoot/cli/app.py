"""The list of commands. Each imports the heavy machinery only when it runs, so that `--help` is quick."""

from collections.abc import Callable
from typing import Annotated

import typer

import folkmoot
from folkmoot.cli import (
    comparing,
    experimenting,
    findings,
    importing,
    mcp_command,
    publishing,
    reading,
    reporting,
    run_commands,
    setup,
    studying,
    viewing,
)
from folkmoot.cli.terminal import show
from ledgers.plugins import with_plugins

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Exit status: 0 done, 1 a check failed, 2 bad input or set-up, 3 paused.",
)


def _show_version(asked: bool) -> None:
    if asked:
        show(f"folkmoot {folkmoot.__version__}")
        raise typer.Exit


@app.callback()
def _folkmoot(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Language-model villagers in a Minecraft-style world, with a record that anyone can check."""


_COMMANDS: tuple[Callable[..., None], ...] = (
    *(run_commands.run, run_commands.resume, run_commands.fork, run_commands.replay),
    *(reading.status, reading.events, reading.stats, reading.audit),
    *comparing.COMMANDS,
    *findings.COMMANDS,
    *studying.COMMANDS,
    *reporting.COMMANDS,
    *viewing.COMMANDS,
    *importing.COMMANDS,
    *publishing.COMMANDS,
    *experimenting.COMMANDS,
    *mcp_command.COMMANDS,
    *(setup.presets, setup.prompts, setup.doctor),
)
for _command in _COMMANDS:
    app.command(_command.__name__.rstrip("_"))(with_plugins(_command))
