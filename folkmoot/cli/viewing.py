"""The command that shows a run in a browser."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from folkmoot.cli import options
from folkmoot.cli.terminal import show, tell
from folkmoot.viewer.serving import address_of, listen, open_browser, serve

_PORT = typer.Option(
    "--port", metavar="N", min=0, max=65535, help="The default is 8642, or any free one if that is taken."
)


def watch(run: options.RunFolder, port: Annotated[int | None, _PORT] = None) -> None:
    """Show a run in your browser. It may be running or over. Ctrl-C stops the viewer. Only this machine can connect."""

    def announce() -> None:
        tell(f"Showing {run} at this address. Ctrl-C stops the viewer, and leaves the run as it is.")
        show(address_of(listener))
        sys.stdout.flush()
        open_browser(address_of(listener))

    with listen(port) as listener, suppress(KeyboardInterrupt):
        serve(run, listener, announce)


COMMANDS = (watch,)
