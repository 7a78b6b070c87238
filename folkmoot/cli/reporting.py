"""The command that writes a report."""

from collections.abc import Callable
from typing import Annotated

import folkmoot
from folkmoot.cli import options
from folkmoot.cli.terminal import show


def report(
    run: options.RunFolder,
    out: Annotated[
        str | None, options.option("--out", "FILE", "A new file. The default is report.html in the run's folder.")
    ] = None,
) -> None:
    """Write a run's report as one HTML file. It needs no network. Its path is printed."""
    show(str(folkmoot.report(run, out=out)))


COMMANDS: tuple[Callable[..., None], ...] = (report,)
