"""A worker's own process. It reads errands and writes news, a line of JSON each. When its input ends, so does it."""

import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from pydantic import TypeAdapter

from analysis.logbook import Logbook
from brain.models.budget import OverBudget
from folkmoot.api.review import review
from folkmoot.engine import launch
from folkmoot.engine.progress import Progress
from folkmoot.engine.session import Stopped
from folkmoot.experiments.amending import first_difference
from folkmoot.experiments.workers.jobs import Job, JobOutcome, News
from ledgers.errors import RunPaused, SetupError
from ledgers.plugins import using
from ledgers.runfile.database import FILE_NAME
from ledgers.runfile.reader import RunReader
from world_configs.stored import read_back


def serve() -> None:
    errands: SimpleQueue[bytes] = SimpleQueue()
    output, as_json = os.fdopen(os.dup(1), "wb"), TypeAdapter[News](News).dump_json
    os.dup2(2, 1)  # what a provider from another package prints is not news

    def listen() -> None:
        for line in os.fdopen(0, "rb"):
            errands.put(line)
        signal.raise_signal(signal.SIGTERM)  # a run pauses at this, and anything else ends
        errands.put(b"")

    def tell(news: News) -> None:
        with suppress(OSError):  # the runner may have been killed
            output.write(as_json(news) + b"\n")
            output.flush()

    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=listen, daemon=True).start()
    while line := errands.get():
        tell(carry_out(TypeAdapter(Job).validate_json(line), tell))
    os._exit(0)


def carry_out(errand: Job, on_progress: Callable[[Progress], None]) -> JobOutcome:
    try:
        with using(file for file in errand.plugin_files if file.name in errand.settings.get("plugins", ())):
            return _live(errand, on_progress)
    except OverBudget as pause:
        return JobOutcome("over_budget", needs=pause.needs)
    except Stopped:
        return JobOutcome("stopped")
    except RunPaused as pause:
        return JobOutcome("paused", str(pause), needs=pause.needs)
    except SetupError as error:
        return JobOutcome("failed", str(error))
    except Exception as error:  # one run's fault must not end the others
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return JobOutcome(
            "failed", f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})."
        )


def _live(errand: Job, on_progress: Callable[[Progress], None]) -> JobOutcome:
    folder, settings = Path(errand.folder), read_back(errand.settings)
    if errand.branch and not (folder / FILE_NAME).exists():
        launch.fork(*errand.branch, settings, folder, on_progress)
    elif not (folder / FILE_NAME).exists():
        launch.launch(settings, folder, on_progress)
    else:
        begun = Logbook(RunReader(folder))
        if difference := first_difference(settings, begun.settings):
            raise SetupError(f"It was changed outside the experiment: {difference}. Remove its folder to run it anew.")
        if not begun.finished:
            launch.resume(folder, settings, on_progress)
    logbook = Logbook(RunReader(folder))
    with logbook.reader:
        reviewed = review(logbook, logbook.events())
    return JobOutcome(
        "finished", None, reviewed.figures, [rule.number for rule in reviewed.audit.rules if rule.breaches]
    )
