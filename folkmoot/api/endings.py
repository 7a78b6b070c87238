"""What the command line and the Python API say when work pauses or ends: how to go on, and how it came out."""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ledgers.errors import RunPaused
from ledgers.plugins import given_files
from world_configs.durations import format_duration

if TYPE_CHECKING:
    from folkmoot.api.review import Review
    from folkmoot.experiments.publishing import Results
    from folkmoot.notify import Notifier

Needs: TypeAlias = Mapping[str, Any]
Spelling: TypeAlias = Callable[[Needs, bool], str]
"""Writes the command that goes on with these needs. With True, it must work from any working folder."""


def announced(pause: RunPaused, spell: Spelling, notifier: "Notifier") -> RunPaused:
    """Send the notice of a pause, and return the pause with the command that goes on as its last line."""
    again = ["Give the notification URL again to go on getting notices."] if notifier.are_urls_given else []
    here, anywhere = (
        "\n".join([*again, *how_to_go_on(pause.needs, spell(pause.needs, is_absolute))])
        for is_absolute in (False, True)
    )
    notifier.paused(str(pause), anywhere)
    return RunPaused(f"{pause}\n{here}", needs=pause.needs)


def how_to_go_on(needs: Needs, command: str) -> list[str]:
    return [*left_to_choose(needs), f"To go on: {command}"]


def left_to_choose(needs: Needs) -> list[str]:
    """A sentence about the values that only the user can give, if there are any."""
    blanks = dict.fromkeys(_blank(key) for key, value in _flat(needs) if value is None)
    return [f"Put your own choice in place of {' and '.join(blanks)}."] if blanks else []


def as_flags(needs: Needs) -> list[str]:
    """Such as `--budget 10`."""
    words = []
    for key, value in _flat(needs):
        text = _blank(key) if value is None else value if isinstance(value, str) else json.dumps(_short(value))
        words += [f"--{key.replace('_', '-')}", text] if key in needs else ["--set", f"{key}={text}"]
    return words


def as_call(function: str, folder: Path, needs: Needs, is_absolute: bool) -> str:
    """Such as `folkmoot.resume('r', budget=10)`."""
    values = {key: _blank(key) if value is None else _short(value) for key, value in _flat(needs)}
    named = {key: values.pop(key) for key in needs if key != "settings"}
    keywords = [f"{key}={value!r}" for key, value in (named | ({"settings": values} if values else {})).items()]
    if files := given_files():
        keywords.append(f"plugins={[str(Path(each.path).absolute()) if is_absolute else each.path for each in files]}")
    place = str(folder.absolute() if is_absolute or str(folder).startswith("~") else folder)
    return f"folkmoot.{function}({', '.join([repr(place), *keywords])})"


def announce_run(review: "Review", notifier: "Notifier") -> None:
    from brain.models.budget import dollars

    figures, breached = review.figures, [str(rule.number) for rule in review.audit.rules if rule.breaches]
    words = (
        f"Lived {format_duration(figures['sim_seconds'])}, with {figures['alive']:,} alive at the end. "
        f"{figures['calls_failed']:,} of {figures['calls']:,} calls went unanswered, and it cost "
        f"{dollars(figures['cost_usd'])}. "
    )
    verdict = f"It breaches rule {', '.join(breached)} of the audit." if breached else "The audit passed."
    notifier.ended("\n".join(filter(None, [words + verdict, review.failure])), passed=review.passed)


def announce_experiment(results: "Results", notifier: "Notifier") -> None:
    finished = sum(run["state"] == "finished" for run in results.runs)
    lines = [f"{finished:,} of {len(results.runs):,} runs finished.", *results.warnings]
    notifier.ended("\n".join(lines), passed=results.is_sound)


def _flat(needs: Needs) -> Iterator[tuple[str, object]]:
    for key, value in needs.items():
        yield from value.items() if key == "settings" else [(key, value)]


def _blank(key: str) -> str:
    return key.rpartition(".")[2].upper()


def _short(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
