"""Notices to a phone, a chat or a mailbox, through Apprise: a pause, a long outage, and the end.

A URL holds a password, so Apprise runs only in a child process, which is handed the URLs on its standard input and
whose output is dropped. Nothing that it or its HTTP client logs can then reach the user's logs, and it can be killed
when a server hangs.
"""

import json
import logging
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, Protocol, Self, TypeAlias, TypeVar

from folkmoot.child_process import ChildProcess
from folkmoot.engine.progress import OutageNews
from ledgers.errors import FolkmootError, RunPaused, SetupError

Urls: TypeAlias = str | Iterable[str] | None
_Level: TypeAlias = Literal["info", "success", "warning", "failure"]

VARIABLE = "FOLKMOOT_NOTIFY"
SEND_SECONDS = 20.0
"""The longest that one notice may take, with the start of its process."""
_ORDER_SECONDS = 5.0
"""The longest that a notice waits for the one before it."""
_CHECK_SECONDS = 60.0
_MENTION = re.compile(r"(?<!\w)@(?=[\w&])|<(?=[!@#])")


class _HasOutages(Protocol):
    @property
    def outages(self) -> tuple[OutageNews, ...]: ...


_Report = TypeVar("_Report", bound=_HasOutages)


class Notifier:
    """Tells of one run, experiment or arena. Use it in a `with`, which reports any error that passes through it.

    With no `urls` it takes those in FOLKMOOT_NOTIFY, and with none there it does nothing. Making one raises
    `SetupError` for a URL that Apprise cannot use. After that it never raises, and only leaving the `with` waits.
    """

    def __init__(self, urls: Urls, folder: Path) -> None:
        self.are_urls_given = urls is not None
        given = os.environ.get(VARIABLE, "").split() if urls is None else urls
        self._urls = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        self._folder = folder.absolute()
        self._senders: list[threading.Thread] = []
        self._models_down: set[str] = set()
        self._has_told_the_end = False
        if self._urls:
            self._check()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error and not self._has_told_the_end:
            if isinstance(error, RunPaused | KeyboardInterrupt):
                self._send("paused", _defused(str(error) or "Stopped by the user."), "warning")
            else:
                # Only our own messages are known to hold no key.
                words = str(error) if isinstance(error, FolkmootError) else f"It crashed with {type(error).__name__}."
                self._send("failed", _defused(words), "failure")
        for sender in self._senders:
            sender.join()

    def listening(self, onward: Callable[[_Report], None] | None) -> Callable[[_Report], None]:
        """A progress callback that tells of the outages in each report, and passes the report on."""

        def on_progress(report: _Report) -> None:
            self._tell_of(report.outages)
            if onward:
                onward(report)

        return on_progress

    def _tell_of(self, news: Iterable[OutageNews]) -> None:
        """A model's long outage is told once, however many runs meet it, and so is its end."""
        for model, is_over, text in news:
            if is_over and model in self._models_down:
                self._models_down.remove(model)
                self._send("goes on", _defused(text), "info")
            elif not is_over and model not in self._models_down:
                self._models_down.add(model)
                self._send("is waiting", _defused(text), "warning")

    def paused(self, reason: str, how_to_go_on: str) -> None:
        self._has_told_the_end = True
        self._send("paused", f"{_defused(reason)}\n{how_to_go_on}", "warning")

    def ended(self, words: str, *, passed: bool) -> None:
        self._has_told_the_end = True
        self._send("finished" if passed else "failed", _defused(words), "success" if passed else "failure")

    def _check(self) -> None:
        source = "--notify" if self.are_urls_given else VARIABLE
        if not all(isinstance(url, str) for url in self._urls):
            raise SetupError("notify= takes a URL as text, or a list of them.")
        usable = _ask_apprise({"urls": self._urls}, _CHECK_SECONDS)
        if usable is None:
            raise SetupError(f"{source} needs Apprise, which could not be started. Install Folkmoot again.")
        if not all(usable):
            raise SetupError(
                f"{source}: URL {usable.index(False) + 1} of {len(usable)} is not one that Apprise can use. It is not "
                "shown, since it may hold a password. Write it as Apprise's manual does, such as ntfys://TOPIC."
            )

    def _send(self, state: str, words: str, level: _Level) -> None:
        if self._urls:
            title = _defused(f"Folkmoot: {self._folder.name} {state}")
            notice = {"title": title, "body": f"{words}\nFolder: {_defused(str(self._folder))}", "notify_type": level}
            sender = threading.Thread(target=self._deliver, args=(notice, self._senders[-1:]), daemon=True)
            sender.start()
            self._senders.append(sender)

    def _deliver(self, notice: dict[str, str], earlier: list[threading.Thread]) -> None:
        for sender in earlier:
            sender.join(_ORDER_SECONDS)
        if not _ask_apprise({"urls": self._urls, "notice": notice, "seconds": SEND_SECONDS}, SEND_SECONDS):
            logging.getLogger("folkmoot").warning("A notice could not be sent. Check the URL and its server.")


def _defused(words: str) -> str:
    """Without control characters, and with a zero-width space in whatever a chat would take for a mention."""
    printable = "".join(each if each.isprintable() or each == "\n" else " " for each in words)
    return _MENTION.sub("\\g<0>\u200b", printable)


def _ask_apprise(task: dict[str, object], seconds: float) -> list[bool] | None:
    """What `serve` answers, or None if it fails or takes too long."""
    try:
        # Detached, because the hang-up that pauses a run must not stop the notice of it.
        with ChildProcess(f"from {__name__} import serve; serve()", quiet=True, detached=True) as child:
            output, _ = child.communicate(json.dumps(task).encode(), seconds)
        return None if child.returncode else list(json.loads(output))
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def serve() -> None:
    """The child's side. It prints whether each URL is usable, and exits with 1 if a notice did not reach them all."""
    import apprise

    task = json.load(sys.stdin)
    asset = apprise.AppriseAsset(storage_mode=apprise.PersistentStoreMode.MEMORY)
    services = apprise.Apprise(asset=asset)
    print(json.dumps([services.add(url) for url in task["urls"]]), flush=True)
    sent = "notice" not in task or services.notify(
        **task["notice"], body_format=apprise.NotifyFormat.TEXT, timeout=task["seconds"]
    )
    os._exit(0 if sent else 1)  # a normal exit would wait for the thread of a server that hangs
