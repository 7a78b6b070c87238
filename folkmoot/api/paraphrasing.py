"""Paraphrasing instructions for training samples. Calls go through the gateway, for its budget, retries and record."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from brain.models.gateway import Gateway
from brain.models.preflight import preflight
from brain.models.routes import RULE_BASED
from brain.schemas import TEXT, record
from ledgers.calls import CallKey, Request
from ledgers.errors import RunPaused, SetupError
from ledgers.runfile import database
from ledgers.runfile.writer import RunWriter
from world_configs.loading import DEFAULT_PRESET, Override, load_settings
from world_configs.settings import Settings

_POLL_SECONDS = 0.5

_SYSTEM = "You reword instructions. You answer with one JSON object."
_ASK = (
    "Instructions:\n{instructions}\n\n"
    "paraphrase: the same instructions in other words and in the same language, with every name, number and fact "
    "kept and none added. This is wording {number} of {count}."
)


def settings_for(overrides: list[Override], report: Callable[[str], None]) -> Settings:
    """The settings of the paraphrasing model, checked like a run's before any work is done."""
    settings = load_settings(DEFAULT_PRESET, overrides)
    if settings.model in RULE_BASED:
        raise SetupError(f"{settings.model} cannot reword anything. Name a language model with --model.")
    settings = settings.model_copy(update={"strong_model": settings.model})
    for line in preflight(settings):
        report(line)
    return settings


def reword(
    texts: Iterable[str], count: int, settings: Settings, record_folder: Path, report: Callable[[str], None]
) -> tuple[dict[str, list[str]], float]:
    """Ask for `count` paraphrases of each text. Returns them by text, and their cost.

    Answers that are already in `record_folder` are not paid for again.
    """
    requests = {text: [_request(text, number, count) for number in range(1, count + 1)] for text in texts}
    is_begun = (record_folder / database.FILE_NAME).is_file()
    writer = (
        RunWriter.reopen(record_folder)
        if is_begun
        else RunWriter.create(record_folder, settings.model_dump(mode="json"))
    )
    report(f"Asking {settings.model} for {len(requests) * count:,} paraphrases.")
    with writer, Gateway(settings, writer) as gateway:
        for request in (each for several in requests.values() for each in several):
            gateway.submit(request, 0.0)
        try:
            found = {
                text: [_wait_for_wording(gateway, each.key, report) for each in several]
                for text, several in requests.items()
            }
        except (RunPaused, KeyboardInterrupt) as stop:
            again = "Give the same command again to go on: the answers so far are kept."
            raise RunPaused(f"{str(stop) or 'Stopped by the user.'}\n{again}") from None
        return found, gateway.cost_usd


def _request(text: str, number: int, count: int) -> Request:
    key = CallKey(hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16], "paraphrase", number)
    prompt = _ASK.format(instructions=text, number=number, count=count)
    return Request(key, _SYSTEM, prompt, record(paraphrase=TEXT))


def _wait_for_wording(gateway: Gateway, key: CallKey, report: Callable[[str], None]) -> str:
    while (answer := gateway.result(key, _POLL_SECONDS)) is None:
        for notice in gateway.notices():
            report(notice.text)
    return str(answer.value["paraphrase"]).strip() if answer.value else ""
