"""Figures, verdicts and a run's standing, laid out for a person."""

import itertools
from typing import TYPE_CHECKING, Any

from analysis.metrics.base import FIXED, Figure
from analysis.metrics.count import FIGURES, TABLES, MetricPass
from analysis.report.wording import by_model, percent
from brain.models.budget import DEFAULT_BUDGET_USD, dollars
from folkmoot.cli.sheets import figure_in_words, titled_table_lines, wrapped
from folkmoot.cli.terminal import columns, counted, json_line
from world_configs.durations import format_duration
from world_configs.settings import Settings

if TYPE_CHECKING:
    from analysis.audit.auditor import Audit
    from analysis.audit.rule import Verdict
    from folkmoot.engine.launch import Estimate

_IN_OPTIONS = ("options_offered", "options_chosen", "actions_done")
_NOTICES_SHOWN = 5
_ROWS_SHOWN = 10


def no_result(failure: str | None) -> list[str]:
    return [f"NOT A RESULT: {failure}"] if failure else []


def figures_table(found: MetricPass) -> list[str]:
    """Choices and coordination are left to their tables, which set each beside what chance would give."""
    lines, figures = [], found.figures()
    for topic, group in itertools.groupby(filter(found.has_a_place, FIGURES), key=lambda figure: figure.topic):
        shown = [figure for figure in group if figure.key not in _IN_OPTIONS and topic != "Coordination"]
        rows = [row for figure in shown for row in _figure_rows(figure, figures)]
        lines += [topic, *rows, ""] if rows else []
    return lines


def findings_tables(found: MetricPass) -> list[str]:
    lines, tables = [], found.tables()
    for name, table in tables.items():
        lines += titled_table_lines(table, None if name == "options" else _ROWS_SHOWN) if table.rows else []
    groups = {
        "Findings with no rows": [name for name, table in tables.items() if table.told and not table.rows],
        "Findings that this run cannot tell": [
            name for name, table in tables.items() if not table.told and found.has_a_place(table.layout)
        ],
        "More for --table": [name for name, layout in TABLES.items() if name not in tables and found.tells(layout)],
    }
    return [
        *lines,
        *(line for words, names in groups.items() if names for line in wrapped(f"{words}: {', '.join(names)}.")),
    ]


def _figure_rows(figure: Figure, figures: dict[str, Any]) -> list[str]:
    value, key = figures[figure.key], f"  {figure.key:34}"
    hours = figures["agent_hours"] if figures["scenario"] == "village" else 0  # a game goes by turns
    if value is None:
        return [f"{key}{'-':>12}  needs {figure.needs}"] if figure.needs and not figures["source"] else []
    if figure.key in (FIXED, "reach_times"):  # the first is marked on each line, and `hearsay` draws the second
        return []
    if why := figures[FIXED].get(figure.key):
        start = f"{key}{figure_in_words(value):>12}  "
        return wrapped(f"Fixed by the settings. {why}", start, " " * len(start))
    if isinstance(value, dict):
        parts = ", ".join(f"{name} {figure_in_words(each)}" for name, each in value.items())
        return wrapped(parts, key, " " * len(key))
    if isinstance(value, bool):
        return [f"{key}{'yes' if value else 'no':>12}"]
    rate = f"{figure_in_words(value / hours)} a villager-hour" if figure.per_hour and hours and value else ""
    return [f"{key}{value if figure.key == 'seed' else figure_in_words(value):>12}  {rate}".rstrip()]


def models_in(told: dict[str, Any]) -> str:
    """From a run's figures or its standing."""
    seats = [f"{spec} in seat {number}" for number, spec in told["seat_models"].items()]
    return " and ".join((*dict.fromkeys((told["model"], told["strong_model"])), *seats))


def audit_in_brief(audit: "Audit") -> str:
    def numbers(word: str) -> list[str]:
        return [str(verdict.number) for verdict in audit.rules if verdict.verdict == word]

    if not audit.passed:
        return f"FAILED: breaches of rule {', '.join(numbers('breached'))} in {counted(audit.events, 'event')}"
    untested = f"; nothing bore on rule {', '.join(numbers('untested'))}" if numbers("untested") else ""
    return f"passed: no breach in {counted(audit.events, 'event')}{untested}"


def audit_table(audit: "Audit") -> list[str]:
    lines = [line for verdict in audit.rules for line in _verdict_lines(verdict)]
    unseen = [(str(verdict.number), verdict.unseen) for verdict in audit.rules if verdict.unseen]
    return [
        *lines,
        "",
        "What a log cannot show, by rule:",
        *columns(unseen, "><"),
        "",
        f"Audit {audit_in_brief(audit)}.",
    ]


def _verdict_lines(verdict: "Verdict") -> list[str]:
    word = verdict.verdict.upper() if verdict.breaches else verdict.verdict
    tally = f"{verdict.breaches:,} of " * bool(verdict.breaches) + counted(verdict.checks, "check")
    lines = [f"{verdict.number:2}  {word:8}  {verdict.rule} ({tally})"]
    for breach in verdict.examples:
        where = f"event {breach.event['seq']}: " if breach.event else ""
        lines += [f"      {where}{breach.why}", *([f"        {json_line(breach.event)}"] if breach.event else [])]
    if more := verdict.breaches - len(verdict.examples):
        lines.append(f"      and {more:,} more")
    return lines


def status_table(status: dict[str, Any]) -> list[str]:
    money = [f"{dollars(status['spent_usd'])} spent"]
    money += [f"{dollars(status['held_usd'])} held for unreported usage"] if status["held_usd"] else []
    money += [] if status["budget"] is None else [f"budget {dollars(status['budget'])}"]
    faults = ", ".join(f"{name} {count:,}" for name, count in status["faults"].items())
    share = f" ({percent(status['unanswered_share'])} unanswered)" if status["unanswered_share"] else ""
    spending = [
        ("Calls", f"{status['calls']:,}, of which {status['calls_failed']:,} failed{share}"),
        *([("Faults", faults)] if faults else []),
        *(("Served", line) for line in by_model(status["served"])),
        *(("Adapted", line) for line in by_model(status["adapted"])),
        ("Money", ", ".join(money)),
    ]
    rows = [
        ("State", status["state"] + (f": {status['reason']}" if status["reason"] else "")),
        ("Time", f"{format_duration(status['t'])} of {format_duration(status['duration'])}, day {status['day']}"),
        ("Village", f"{status['alive']:,} alive, {counted(status['events'], 'event')}"),
        ("Model", models_in(status)),
        *([("Source", status["source"])] if status["source"] else spending),
        *(("Made by", line) for line in status["made_by"]),
        *(("Changed", line) for line in status["changes"]),
        *(("Notice", notice["text"]) for notice in status["notices"][-_NOTICES_SHOWN:] if notice["kind"] != "paused"),
    ]
    return [*columns(rows, "<<", indent=0), *no_result(status["why_no_result"])]


def estimate_table(estimate: "Estimate", settings: Settings) -> list[str]:
    def rough(value: float) -> float:
        return float(f"{value:.2g}")

    budget = DEFAULT_BUDGET_USD if settings.budget is None else settings.budget
    cap = f"the {'default ' * (settings.budget is None)}budget of {dollars(budget)}"
    against = f"which is within {cap}" if estimate.cost_usd <= budget else f"so the run would pause at {cap}"
    rows = [
        ("Calls", f"about {rough(estimate.calls):,.0f}"),
        ("Tokens", f"about {rough(estimate.tokens_in):,.0f} in and {rough(estimate.tokens_out):,.0f} out"),
        ("Cost", f"about {dollars(rough(estimate.cost_usd))}, {against}" if estimate.cost_usd else "nothing"),
        ("Time", f"about {format_duration(max(1, rough(estimate.wall_seconds / 60) * 60))}"),
    ]
    return [*columns(rows, "<<"), estimate.basis, "No model was asked, and nothing was written."]
