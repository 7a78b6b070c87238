"""Codebooks: what to look for in what villagers said, wrote and thought."""

import math
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self, TypeAlias

import regex
from pydantic import BeforeValidator, Field, ValidationError, model_validator

from ledgers.errors import SetupError, quoted, suggestion
from world_configs.base import SettingsTable
from world_configs.faults import explain
from world_configs.files import SettingsFile, read_settings_file
from world_configs.studies import Label, as_list

Source: TypeAlias = Literal["speech", "play", "signs", "epitaphs", "thoughts", "answers"]
MOST_CODES = 50
_SHIPPED = Path(__file__).with_name("codebooks")
_LONGEST_REPEAT = 1000
"""The library writes a counted repeat out in full, so a large one would exhaust memory."""


class Code(SettingsTable):
    pattern: Annotated[str, Field(min_length=1, max_length=2000)] | None = None
    """A regular expression. A text has the code if it matches anywhere."""
    means: Annotated[str, Field(min_length=1, max_length=2000)] | None = None
    """When a text has the code, for a model to judge."""
    on: Annotated[list[Source], BeforeValidator(as_list), Field(min_length=1)] = ["speech"]
    """The texts that it applies to."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.pattern is None) == (self.means is None):
            raise ValueError('a code takes either "pattern" or "means". Give one of them')
        least_counts = regex.findall(r"(?<!\\)\{(\d+)", self.pattern or "")
        if math.prod(max(1, int(count)) for count in least_counts) > _LONGEST_REPEAT:
            raise ValueError(f"the counts in the pattern's braces come to over {_LONGEST_REPEAT:,}. Use smaller ones")
        try:
            regex.compile(self.pattern or "")
        except (regex.error, RecursionError) as error:
            raise ValueError(f"the pattern is not valid ({error}). Write a plain bracket as \\( or \\[") from None
        return self


class Codebook(SettingsTable):
    codebook_format: Literal[1] = 1
    codes: Annotated[dict[Label, Code], Field(min_length=1, max_length=MOST_CODES)]


def shipped_codebooks() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.toml"))}


def read_codebooks(names: Iterable[str], folder: Path = Path()) -> dict[str, Code]:
    """Each is a file, or the name of one that comes with Folkmoot."""
    codes: dict[str, Code] = {}
    for name in names:
        shipped, path = shipped_codebooks(), folder / os.path.expanduser(name)  # noqa: PTH111 - pathlib's can raise
        if name not in shipped and not os.path.exists(path):  # noqa: PTH110 - as above
            hint = suggestion(name, shipped) or f" Give a TOML file, or one of: {', '.join(shipped)}."
            raise SetupError(f"There is no codebook {quoted(name)}.{hint}")
        for label, code in codes_in(read_settings_file(shipped.get(name, path))).items():
            if codes.setdefault(label, code) != code:
                raise SetupError(f"Two codebooks define {quoted(label)} differently. Rename one of the two codes.")
    return codes


def codes_in(file: SettingsFile, keys: Iterable[str] | None = None) -> dict[str, Code]:
    """With `keys`, only those of the file's keys are read."""
    try:
        return Codebook.model_validate({key: file.values[key] for key in keys or file.values}).codes
    except ValidationError as error:
        fault = explain(error.errors()[0], Codebook)
        raise SetupError(f"{file.place(fault.keys[0])}: {fault.words}") from None
