"""One self-contained page from a template. It runs no script and fetches nothing, and its policy holds it to that."""

import base64
import functools
import hashlib
import importlib.metadata
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from analysis.keys import refuse_keys
from analysis.report import plots, wording
from analysis.report.markup import prose, quoted, showable
from ledgers.errors import SetupError
from ledgers.folders import whole_file

_SHARED_TEMPLATES = Path(__file__).with_name("templates")


def render(template: Path, /, **facts: object) -> Markup:
    """Fill in a template. It can name the others in its folder, and the shared `page.html` and `macros.html`."""
    return Markup(showable(_environment(template.parent).get_template(template.name).render(facts)))


def refuse_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise SetupError(f"{path} already exists. Give --out the name of a new file.")


def save(page: str, path: Path) -> None:
    """Never overwrites, leaves no half-written file, and refuses text that holds an API key."""
    refuse_taken(path)
    refuse_keys(str(path), content := page.encode())
    with whole_file(path) as draft:
        draft.write_bytes(content)


@functools.cache
def _environment(folder: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, _SHARED_TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style = "".join((_SHARED_TEMPLATES / name).read_text(encoding="utf-8") for name in ("page.css", "plots.css"))
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; base-uri 'none'; form-action 'none'"
    version = importlib.metadata.version("folkmoot")
    environment.globals.update(plots=plots, stylesheet=Markup(style), policy=policy, folkmoot_version=version)
    for name in ("number", "percent", "clock", "moment", "dollars", "counted", "spaced"):
        environment.filters[name] = getattr(wording, name)
    environment.filters.update(prose=prose, quoted=quoted, picked=_picked)
    environment.tests["figure"] = _is_figure
    return environment


@jinja2.pass_environment
def _picked(
    environment: jinja2.Environment, records: Sequence[Mapping[str, object]], columns: Mapping[str, str]
) -> tuple[list[str], list[tuple[object, ...]]]:
    cells = {}
    for head, wanted in columns.items():
        key, _, filter_name = wanted.partition("|")
        values = [record[key] for record in records]
        if any(value is not None for value in values):
            cells[head] = [
                environment.call_filter(filter_name, v) if filter_name and v is not None else v for v in values
            ]
    return list(cells), list(zip(*cells.values(), strict=True))


def _is_figure(cell: object) -> bool:
    """Whether a table's cell belongs in a column that is set flush right."""
    if isinstance(cell, str):
        return len(cell) < 32 and not cell.replace(" to ", " ").strip("0123456789.,:%$<>+-–−×hms ")
    return cell is None or (isinstance(cell, int | float) and not isinstance(cell, bool))
