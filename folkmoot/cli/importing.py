"""Commands that turn other people's logs into runs."""

from collections.abc import Callable
from typing import Annotated

import typer

from folkmoot.cli import options
from folkmoot.cli.terminal import columns, command, counted, show, tell


def import_(
    source: Annotated[str, typer.Argument(metavar="will|aiwolf", help="Whose logs they are.", show_default=False)],
    path: Annotated[
        str, typer.Argument(metavar="PATH", help="Project Will's folder or zip, or a game's log.", show_default=False)
    ],
    out: options.Out = None,
) -> None:
    """Turn another project's logs into a run. Every line is kept, with the logs' credit and licence."""
    from folkmoot.api.importing import import_logs

    run = import_logs(source, path, out)
    standing = run.status()
    tell(*(notice["text"] for notice in standing["notices"]))
    tries = [(command("stats", run.folder), "# every figure"), (command("report", run.folder), "# one page to read")]
    show(
        f"Imported {standing['source']}.",
        f"Wrote {counted(standing['events'], 'event')} to {run.folder}.",
        "",
        "Try next:",
        *columns(tries, "<<"),
    )


COMMANDS: tuple[Callable[..., None], ...] = (import_,)
