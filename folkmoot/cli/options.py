"""The arguments that commands share. Values stay text until the settings check them, so that errors read alike."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer

from ledgers.plugins import given_files
from world_configs.loading import Override, parse_override


def option(flag: str, metavar: str, words: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=words, show_default=False)


RunFolder = Annotated[str, typer.Argument(metavar="RUN", help="A run's folder.", show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Since = Annotated[str | None, option("--from", "T", "Begin at this simulated time, such as 90m.")]
Until = Annotated[str | None, option("--until", "T", "Stop just before this simulated time.")]
Out = Annotated[str | None, option("--out", "DIR", "A new or empty folder. The default is a new one under runs/.")]
Sets = Annotated[list[str] | None, option("--set", "KEY=VALUE", "Change one setting. Repeat it for more.")]
Duration = Annotated[str | None, option("--duration", "T", "The whole run's simulated length, such as 6h or 1h30m.")]
Model = Annotated[
    str | None, option("--model", "SPEC", "baseline, random, gemini/ID, anthropic/ID, ollama/NAME or openai/NAME.")
]
StrongModel = Annotated[
    str | None,
    option("--strong-model", "SPEC", "A second model for turning points: attack, being hit, death, emigration."),
]
Budget = Annotated[str | None, option("--budget", "USD", "A hard cap on the whole run's spending.")]
World = Annotated[
    str | None, option("--world", "embedded|minecraft", "The fast built-in world (the default), or real Minecraft.")
]
Server = Annotated[str | None, option("--server", "HOST:PORT", "Your own Minecraft server, not the bundled one.")]
Minds = Annotated[
    str | None, option("--minds", "inline|process", "Run all villagers in one process, or each in its own.")
]
Plugins = Annotated[
    list[str] | None,
    option("--plugin", "FILE.py", "Load a Python file that adds actions or measures. Repeat it for more."),
]
Notify = Annotated[
    list[str] | None,
    option("--notify", "URL", "Send pauses, outages and the end to this Apprise URL. Or set FOLKMOOT_NOTIFY."),
]


def plugin_flags() -> list[str | Path]:
    """For a command that goes on with the same plugins."""
    return [word for file in given_files() for word in cast(list[str | Path], ["--plugin", Path(file.path)])]


def overrides(sets: list[str] | None, **flags: str | None) -> list[Override]:
    """A flag beats a `--set` of the same setting."""
    given = [Override(key, value, f"--{key.replace('_', '-')}") for key, value in flags.items() if value is not None]
    return [*map(parse_override, sets or ()), *given]
