"""The commands for before a run."""

import sys
from typing import Annotated

import typer

from folkmoot.cli import options
from folkmoot.cli.terminal import Exit, columns, command, show
from ledgers.errors import SetupError, quoted, suggestion
from world_configs import loading


def presets(
    name: Annotated[str | None, typer.Argument(metavar="PRESET", help="Print this preset's file.")] = None,
) -> None:
    """List the presets, or print one. A printed preset is a good start for a file of your own."""
    experiments = loading.experiment_presets()
    paths = loading.presets() | experiments
    files = {preset: path.read_text(encoding="utf-8").splitlines() for preset, path in paths.items()}
    if name is None:
        about = {preset: "An experiment. " * (preset in experiments) + lines[0][2:] for preset, lines in files.items()}
        show(*columns(list(about.items()), "<<", indent=0))
    elif name in files:
        show(*files[name])
    else:
        hint = suggestion(name, files) or f" The presets are: {', '.join(files)}."
        raise SetupError(f"There is no preset named {quoted(name)}.{hint}")


def prompts(
    preset: Annotated[
        str, typer.Argument(metavar="PRESET|FILE", help="The run whose wording to print.")
    ] = loading.DEFAULT_PRESET,
    sets: options.Sets = None,
    plugins: options.Plugins = None,
) -> None:
    """Print the wording of all prompts. The output is a settings file, which you can edit and give to `run`."""
    from folkmoot.plugins.loading import activate
    from world_configs.printing import prompts_file

    settings = loading.load_settings(preset, options.overrides(sets))
    activate(settings.plugins, with_skills=False)
    base = preset if preset in loading.presets() else loading.DEFAULT_PRESET
    sys.stdout.buffer.write(prompts_file(settings, base).encode())  # TOML is UTF-8, whatever the terminal is


def doctor(
    preset: Annotated[
        str, typer.Argument(metavar="PRESET|FILE", help="The run to check for.")
    ] = loading.DEFAULT_PRESET,
    sets: options.Sets = None,
    model: options.Model = None,
    strong_model: options.StrongModel = None,
    world: options.World = None,
    server: options.Server = None,
    plugins: options.Plugins = None,
) -> None:
    """Check what a run needs, without spending. Exits with 1 if that run could not start."""
    from folkmoot.cli.checkup import check_setup

    changes = options.overrides(sets, model=model, strong_model=strong_model, world=world, server=server)
    findings = check_setup(loading.load_settings(preset, changes))
    show(*columns(findings, "<<<", indent=0))
    if any(finding.mark == "FAIL" for finding in findings):
        show("", "This run cannot start until you fix what is marked FAIL.")
        raise typer.Exit(Exit.CHECK_FAILED)
    show("", f"This run can start. To check another model: {command('doctor', '--model', 'ollama/NAME')}")
