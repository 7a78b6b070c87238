"""Rewrites the parts of the manual that come from the code. `make docs` runs it."""

import inspect
import itertools
import json
import re
import typing
from pathlib import Path

import typer.main
from pydantic import BaseModel

from analysis.audit.auditor import RULES
from analysis.audit.rule import EXTENSIONS
from analysis.metrics.count import FIGURES, TABLES, needs_of
from folkmoot.cli.app import app
from ledgers.events import KINDS, Data, Note, Percept, Record, parts
from world_configs.durations import format_duration
from world_configs.faults import table_in
from world_configs.loading import load_settings
from world_configs.people import Person
from world_configs.settings import settings_model

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = typer.main.get_command(app).commands
_PART = re.compile(r"(<!-- make docs: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_PLAIN = {int: "integer", float: "number", str: "text", bool: "boolean", type(None): "null", typing.Any: "any"}
_BOUNDS = {"gt": "> ", "ge": "≥ ", "lt": "< ", "le": "≤ ", "max_length": "length ≤ "}


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join("| " + " | ".join(flowed(cell).replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def flowed(text):
    return " ".join(str(text or "").split())


def in_words(annotation, marks=()):
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return in_words(inner[0], [*marks, *inner[1:]])
    if origin is typing.Literal:
        return ", ".join(f"`{value}`" for value in inner)
    if origin is dict:
        return f"table of {in_words(inner[1])}"
    if origin in (list, tuple):
        return f"list of {in_words(inner[0])}"
    if origin:
        return " or ".join(in_words(each, marks) for each in inner)
    marks = [each for mark in marks for each in getattr(mark, "metadata", [mark])]
    if any(getattr(getattr(mark, "func", None), "__name__", "") == "parse_duration" for mark in marks):
        name = "time"
    else:
        name = _PLAIN.get(annotation) or annotation.__name__
    limits = {key: getattr(mark, key) for mark in marks for key in _BOUNDS if hasattr(mark, key)}
    if "ge" in limits or name == "time":
        limits.pop("gt", None)
    bounds = ", ".join(f"{_BOUNDS[key]}{value:,.10g}" for key, value in limits.items() if value < 2**62)
    return f"{name} ({bounds})" if bounds and name != "null" else name


def commands():
    for name, command in COMMANDS.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        usage = [each.metavar if each.required else f"[{each.metavar}]" for each in arguments]
        rows = [
            (f"`{flowed(each.opts[0] + ' ' + (each.metavar or ''))}`", each.help)
            for each in command.params
            if each not in arguments
        ]
        yield f"### `{' '.join(['folkmoot', name, *usage])}`\n\n{flowed(command.help)}\n"
        if rows:
            yield table(["Option", "Meaning"], rows)


def settings(model=None, is_nested=False):
    model = model or settings_model()
    rows, tables = [], []
    for name, field in model.model_fields.items():
        if (inner := table_in(field.annotation)) and is_nested:
            keys = "" if inner is Person else f" Its keys are {', '.join(f'`{key}`' for key in inner.model_fields)}."
            rows.append((f"`{name}`", "table", "", field.description + keys))
            continue
        if inner:
            shape = {dict: "[{}.NAME]", list: "[[{}]]"}.get(typing.get_origin(field.annotation), "[{}]")
            tables.append((inner, f"`{shape.format(name)}`", field.description))
            continue
        kind = in_words(field.annotation, field.metadata).removesuffix(" or null")
        default = None if field.is_required() else field.default
        if kind.startswith("time") and default and default == int(default):
            default = format_duration(default)
        written = json.dumps(default, ensure_ascii=False, separators=(", ", " = "))
        rows.append((f"`{name}`", kind, "" if default is None else f"`{written}`", field.description))
    yield table(["Setting", "Takes", "Default", "Meaning"], rows) if rows else ""
    for inner, heading, about in tables:
        yield f"### {heading}\n"
        if about := flowed(f"{about or ''} {inner.__doc__ or ''}"):
            yield about + "\n"
        yield from settings(inner, is_nested=True)


def switches():
    def flat(values, above=""):
        for key, value in values.items():
            yield from flat(value, f"{above}{key}.") if isinstance(value, dict) else [(above + key, json.dumps(value))]

    village, will = (dict(flat(load_settings(name).model_dump(mode="json"))) for name in ("village", "will-1"))
    rows = [(f"`{key}`", f"`{value}`", f"`{will[key]}`") for key, value in village.items() if value != will[key]]
    yield table(["Setting", "`village`", "`will-1`"], rows)


def _fields(model):
    def one(name, field):
        words = f"`{name}`: {in_words(field.annotation)}."
        return f"{words} {field.description}" if field.description else words

    return "<br>".join(one(*each) for each in model.model_fields.items())


def events():
    for family in (Record, Percept, Note):
        rows = [(f"`{kind}`", data.__doc__, _fields(data)) for kind, data in KINDS.items() if issubclass(data, family)]
        yield f"### {family.__name__}s\n\n{flowed(family.__doc__)}\n"
        yield table(["Kind", "Meaning", "Fields of `data`"], rows)
    shared = [each for each in vars(parts).values() if inspect.isclass(each) and each.__module__ == parts.__name__]
    models = [each for each in shared if issubclass(each, BaseModel) and not issubclass(each, Data)]
    yield "### Shared values\n"
    yield table(["Name", "Meaning", "Fields"], [(each.__name__, each.__doc__, _fields(each)) for each in models])


def _needs(marked):
    return f" Needs `{'` or `'.join(needs_of(marked))}`." if marked.needs else ""


def _played_in(marked):
    return f" Only in {', '.join(f'`{name}`' for name in marked.played_in)}." if marked.played_in else ""


def figures():
    for topic, group in itertools.groupby(FIGURES, key=lambda each: each.topic):
        own = list(group)
        places = {_played_in(each) for each in own}
        shared = places.pop() if len(places) == 1 else ""
        rows = [(f"`{each.key}`", each.rule + _needs(each) + ("" if shared else _played_in(each))) for each in own]
        yield f"### {topic}\n"
        yield shared and shared.strip() + "\n"
        yield table(["Key", "Rule"], rows)


def tables():
    for name, layout in TABLES.items():
        yield f"### `{name}`\n\n{layout.description}{_needs(layout)}{_played_in(layout)}\n"
        yield table(["Column", "Type", "Meaning"], [(f"`{key}`", *rest) for key, *rest in layout.columns])


def marks():
    from folkmoot.scenarios.werewolf.reading import marks as werewolf_marks

    yield table(["Mark", "Rule"], [(f"`{name}`", rule) for name, rule in werewolf_marks.RULES.items()])


def rules():
    def checked(rule):
        return "<br>".join(each.__doc__ for each in (rule, *list(EXTENSIONS.values())) if each.number == rule.number)

    rows = [
        (rule.number, rule.rule, checked(rule), rule.unseen and rule.unseen[0].upper() + rule.unseen[1:] + ".")
        for rule in RULES
    ]
    yield table(["#", "Rule", "What is checked", "What a log cannot show"], rows)


def up_to_date(page):
    return _PART.sub(lambda part: part[1] + "\n".join(filter(None, globals()[part[2]]())) + "\n" + part[3], page)


if __name__ == "__main__":
    for path in sorted(DOCS.rglob("*.md")):
        old = path.read_text(encoding="utf-8")
        if (new := up_to_date(old)) != old:
            path.write_text(new, encoding="utf-8", newline="\n")
            print(f"Rewrote {path.name}")
