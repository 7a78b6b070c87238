"""The stretches of a run: which Folkmoot, behaviour, wording and plugins made each part of its log.

They are kept in the run's meta, under `stretches`. Each distinct wording is kept once, under `wordings`.
"""

import functools
import hashlib
import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from ledgers.errors import SetupError
from ledgers.events.parts import Axis

FullWording: TypeAlias = dict[str, str]
"""Every fixed text of the prompts, by its dotted key under `[prompts]`."""
_FIRST_RELEASE = "898a54b"


class Stretch(BaseModel):
    """The events from one start, resume or fork up to the next."""

    model_config = ConfigDict(frozen=True, extra="allow")

    seq: int
    """Its first event."""
    t: float
    began_by: Literal["start", "resume", "fork"]
    behaviour: int
    version: str
    commit: str | None
    """It ends in `-modified` if the source differed from that commit."""
    wording: FullWording
    plugins: list[dict[str, Any]] = []
    """The `name`, `version` and `digest` of each."""
    axes: list[str] = [*get_args(Axis)]
    """The kinds of discontent, in the order in which events list them."""

    @property
    def made_by(self) -> str:
        return f"Folkmoot {self.version}" + (f" (commit {self.commit})" if self.commit else "")


_STRETCHES = TypeAdapter(list[Stretch])


def stretches_in(meta: Mapping[str, Any]) -> list[Stretch]:
    """The oldest first. An imported run has none, and a run of the first release, which recorded none, has one."""
    if "imported" in meta:
        return []
    try:
        if "stretches" in meta:
            wordings = meta["wordings"]
            return _STRETCHES.validate_python([s | {"wording": wordings[s["wording"]]} for s in meta["stretches"]])
        made_by = {"behaviour": 1, "version": meta.get("version", "unknown"), "commit": _FIRST_RELEASE}
        return _STRETCHES.validate_python([{"seq": 1, "t": 0, "began_by": "start", "wording": _first()} | made_by])
    except (ValidationError, LookupError, TypeError):
        raise SetupError("The run's record of its stretches is damaged. Use another copy of the run.") from None


def behaviours_in(meta: Mapping[str, Any]) -> list[tuple[int, int]]:
    """The first event and the behaviour of each stretch. An imported run's events have the shape of its importer's."""
    return [(each.seq, each.behaviour) for each in stretches_in(meta)] or [(1, meta.get("behaviour", 1))]


def as_meta(stretches: Sequence[Stretch]) -> dict[str, Any]:
    return {
        "wordings": {_digest(each.wording): each.wording for each in stretches},
        "stretches": [as_json(each) for each in stretches],
    }


def as_json(stretch: Stretch) -> dict[str, Any]:
    """With a digest in place of the wording."""
    return stretch.model_dump(mode="json") | {"wording": _digest(stretch.wording)}


def reworded(before: FullWording, after: FullWording) -> list[str]:
    """The keys whose text differs. A key that only one has belongs to a feature that the other lacked."""
    return [key for key, text in after.items() if before.get(key, text) != text]


def changes_between(stretches: Sequence[Stretch]) -> Iterator[tuple[float, str]]:
    """When the behaviour or the wording changed, and how."""
    for before, after in itertools.pairwise(stretches):
        if before.behaviour != after.behaviour:
            yield after.t, f"behaviour {before.behaviour} gave way to behaviour {after.behaviour}"
        if keys := reworded(before.wording, after.wording):
            more = f" and {len(keys) - 3} more" if len(keys) > 3 else ""
            yield after.t, f"the prompts were reworded ({', '.join(keys[:3])}{more})"


def _digest(wording: FullWording) -> str:
    return hashlib.sha256(json.dumps(wording, sort_keys=True).encode()).hexdigest()[:12]


@functools.cache
def _first() -> FullWording:
    wording: FullWording = json.loads(Path(__file__).with_name("first_release_wording.json").read_bytes())
    return wording
