"""Settings as a run file holds them."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from ledgers.errors import SetupError
from world_configs.faults import explain
from world_configs.loading import Override, settings_from
from world_configs.settings import Settings, settings_model


def read_back(stored: Any) -> Settings:
    try:
        return settings_model().model_validate(stored)
    except ValidationError as error:
        fault = explain(error.errors()[0]).words
        raise SetupError(f"The run's settings cannot be read: {fault} A newer Folkmoot may have made it.") from None


def with_changes(settings: Settings, changes: Mapping[str, object] | Iterable[Override]) -> Settings:
    """Checked like any settings, and with no preset beneath them. Keys are dotted."""
    return settings_from([], changes, stored=settings.model_dump(mode="json"))
