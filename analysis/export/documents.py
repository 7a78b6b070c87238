"""What a dataset tells its readers: the README, the licence and the data dictionary."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from analysis.export.metadata import DatasetMetadata
from analysis.export.publisher import LICENCES, licence_url
from analysis.metrics.count import FIGURES, TABLES
from analysis.report.wording import percent
from ledgers.calls import Json
from ledgers.events import KINDS
from ledgers.runfile.archive import MANIFEST, SUMS
from world_configs.settings import settings_model

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]")
_CELLS = """\
Text is UTF-8, and `t` is simulated seconds. A cell of type `object`, `array` or `any` is JSON: itself in JSON Lines,
and as text in CSV and Parquet. In CSV, null and empty text are both an empty cell, and text that a spreadsheet could
take for a formula, or that begins with an apostrophe, has an apostrophe put before it. JSON Lines and Parquet have the
exact words."""
_WITHHELD = """\
Servers' error messages, the words of the run's notices, servers' addresses and the folders in local paths are withheld.
No figure rests on them. There is no checkpoint, so a run cannot be resumed."""


class _TitledSchema(GenerateJsonSchema):
    """Gives every field a title, because the parts of a tuple have no other name."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return True


def readme(metadata: DatasetMetadata, others: dict[str, str]) -> str:
    publisher, manifest = metadata.publisher, metadata.manifest
    names = "; ".join(creator.name for creator in publisher.creators)
    cite = f"{names} ({metadata.year}). {metadata.title} (data set)." + (
        f" doi:{publisher.doi}" if publisher.doi else ""
    )
    facts = {
        "Creators": "; ".join(
            " · ".join(filter(None, (creator.name, creator.affiliation, creator.orcid_url)))
            for creator in publisher.creators
        ),
        "Licence": metadata.licence,
        "Scenario": ", ".join(metadata.scenarios),
        "Models": ", ".join(metadata.models),
        "Versions served": ". ".join(metadata.served),
        "Requests adapted": ". ".join(metadata.adapted),
        "Calls unanswered": "" if metadata.unanswered_share is None else percent(metadata.unanswered_share),
        "Seeds": ", ".join(map(str, metadata.seeds)),
        "Made with": metadata.made_with,
        "Changes": metadata.changes,
        "Exported by": f"Folkmoot {manifest.exported_by}, in dataset format {manifest.format}",
    }
    tables = [(f"`{spec.name}`", f"{rows:,}", ", ".join(spec.formats)) for spec, rows in metadata.sheets]
    absent = [name for name in TABLES if all(spec.name != name for spec, _ in metadata.sheets)]
    untold = [name for name in absent if all(name in each.untold for each in metadata.descriptions)]
    left_out = {"they have no rows": [name for name in absent if name not in untold], "the log cannot tell": untold}
    run = f"DATASET/{manifest.runs[0].name}".rstrip("/")
    return page(
        f"# {escaped(metadata.title)}",
        *map(escaped, metadata.abstract[:-1]),
        metadata.abstract[-1],
        markdown_table(("", ""), ((name, escaped(value)) for name, value in facts.items() if value)),
        f"Cite as: {escaped(cite)}",
        "## Using it",
        "With Folkmoot installed, where DATASET is the folder of these files or a zip of them:",
        f"```sh\nfolkmoot verify DATASET\nfolkmoot stats {run}\nfolkmoot report {run} --out report.html\n```",
        f"Without it, `sha256sum -c {SUMS}` checks the files, and any reader of CSV or Parquet opens the tables.",
        "## Tables",
        "`DICTIONARY.md` explains every column, event, figure and setting, and `METHODS.md` how the data were made.",
        markdown_table(("Table", "Rows", "Formats"), tables),
        *(f"Left out, since {why}: `{'`, `'.join(which)}`." for why, which in left_out.items() if which),
        *_fixed_figures(metadata),
        "## Other files",
        markdown_table(("File", "Holds"), ((f"`{name}`", about) for name, about in others.items())),
        "## Withheld",
        _WITHHELD,
    )


def _fixed_figures(metadata: DatasetMetadata) -> Iterator[str]:
    if runs := Counter(pair for each in metadata.descriptions for pair in each.fixed.items()):
        rows = (
            (f"`{key}`", escaped(why), f"{n:,} of {len(metadata.descriptions):,}") for (key, why), n in runs.items()
        )
        yield "## Figures fixed by the settings"
        yield "These could not have come out otherwise. They say nothing of the villagers: compare them with nothing."
        yield markdown_table(("Figure", "Why", "Runs"), rows)


def licence(metadata: DatasetMetadata) -> str:
    names = "; ".join(creator.name for creator in metadata.publisher.creators)
    sources = (
        f"It is derived from {source.credit}. What comes from there stays under that licence:\n"
        f"{licence_url(source.licence)}\nChanges: {source.changes}\n\n{source.notice}".strip()
        for source in metadata.sources
    )
    return page(
        f"{metadata.title}\nPublished in {metadata.year} by {names}",
        f"This dataset is made available under these terms: {LICENCES[metadata.licence]} ({metadata.licence})\n"
        f"{licence_url(metadata.licence)}",
        *sources,
    )


def dictionary(metadata: DatasetMetadata) -> str:
    kinds = sorted({kind for run_info in metadata.descriptions for kind in run_info.kinds})
    refs, shapes = models_json_schema([(KINDS[kind], "validation") for kind in kinds], schema_generator=_TitledSchema)
    events = shapes.get("$defs", {})
    kind_of = {_type_in_words(ref): kind for kind, ref in zip(kinds, refs.values(), strict=True)}
    settings = settings_model().model_json_schema()
    return page(
        "# Data dictionary",
        _CELLS,
        "## Tables",
        *(
            part
            for spec, _ in metadata.sheets
            for part in (
                f"### {spec.name}",
                spec.description,
                markdown_table(("Column", "Type", "Holds"), spec.fields),
            )
        ),
        "## Figures",
        "The table `figures` has each one's value, and the files that it rests on.",
        markdown_table(("Figure", "Rule"), ((f"`{figure.key}`", figure.rule) for figure in FIGURES)),
        "## Kinds of event",
        "The fields of `data`, for each kind that occurs here. A position is `[x, y, z]` in blocks.",
        *_schema_sections((kind, events[name]) for name, kind in kind_of.items()),
        "## Values within events",
        *_schema_sections((name, shape) for name, shape in events.items() if name not in kind_of),
        "## Settings",
        f"A run's settings are under `meta` in `{MANIFEST}`, after `earlier_settings` if it was resumed or forked.",
        *_schema_sections([("Settings", settings), *settings["$defs"].items()]),
    )


def escaped(text: str) -> str:
    """Escape Markdown in text from users and models."""
    return _MARKUP.sub(r"\\\g<0>", text)


def markdown_table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    heads = list(heads)
    lines = [heads, ["---"] * len(heads), *([" ".join(cell.split()) for cell in row] for row in rows)]
    return "\n".join("| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line) + " |" for line in lines)


def _schema_sections(shapes: Iterable[tuple[str, Json]]) -> Iterator[str]:
    for name, shape in shapes:
        fields = shape.get("properties") or {
            part.get("title", "").lower(): part for part in shape.get("prefixItems", ())
        }
        rows = [(f"`{key}`", _type_in_words(each), each.get("description", "")) for key, each in fields.items()]
        yield from (f"### {name}", shape.get("description", ""), "A list, in this order." * ("prefixItems" in shape))
        yield markdown_table(("Field", "Type", "Holds"), rows) if rows else ""


def _type_in_words(shape: Any) -> str:
    if not isinstance(shape, dict):
        return "any"
    if "$ref" in shape:
        return str(shape["$ref"]).rpartition("/")[2]
    if "anyOf" in shape:
        return " or ".join(map(_type_in_words, shape["anyOf"]))
    if "enum" in shape:
        return ", ".join(f"`{value}`" for value in shape["enum"])
    inner = shape.get("items") or shape.get("additionalProperties")
    return str(shape.get("type", "any")) + (f" of {_type_in_words(inner)}" if inner else "")


def page(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"
