"""Serving the page on loopback: in this process for `watch`, and in another beside a run in progress."""

import gc
import os
import socket
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from folkmoot.child_process import ChildProcess, wait_for_parent
from ledgers.errors import SetupError

USUAL_PORT = 8642
"""Tried first, so that links to moments still work the next time."""
_LOOPBACK = "127.0.0.1"


def listen(port: int | None) -> socket.socket:
    """With no port given, the usual one or else any that is free."""
    try:
        return socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        reason = os.strerror(error.errno or 0)
        raise SetupError(f"Cannot listen on port {port}: {reason}. Give another --port, or leave it out.") from None


def address_of(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def serve(run: Path | str, listener: socket.socket, on_open: Callable[[], None] = lambda: None) -> None:
    """Serve until Ctrl-C. `on_open` is called once the run proves readable, so that a browser can start meanwhile."""
    gc.disable()  # importing makes many objects and no garbage
    try:
        from folkmoot.viewer.watched_run import WatchedRun

        watched = WatchedRun(run)
        on_open()
        import uvicorn

        from folkmoot.viewer.app import app_for

        gc.freeze()
    finally:
        gc.enable()
    config = uvicorn.Config(
        app_for(watched), log_level="error", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])


def open_browser(address: str) -> None:
    """Only for someone at a terminal with a desktop: a browser in the terminal would take it over."""
    has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_desktop and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


class ViewerProcess:
    """A viewer in a process of its own, so that its failures cannot harm the run. It ends with its parent."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self.was_started = False
        self.address: str | None = None
        """None if it could not start."""
        self._process: ChildProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.close()

    def start(self) -> None:
        """The run file must be there."""
        self.was_started = True
        code = f"from {__name__} import serve_for_parent; serve_for_parent(sys.argv[1])"
        with suppress(OSError):
            self._process = ChildProcess(code, self._folder, quiet=True)
            self.address = (self._process.read_line() or b"").decode().strip() or None
        if self.address:
            open_browser(self.address)

    def wait(self) -> None:
        """Until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while self._process and self._process.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(0.5)  # on Windows, a wait without a limit does not hear Ctrl-C


def serve_for_parent(folder: str) -> None:
    """Run in the viewer's process. Ctrl-C is meant for the run, and uvicorn heeds signals only in the main thread."""
    listener = listen(None)
    print(address_of(listener), flush=True)
    threading.Thread(target=serve, args=(folder, listener), daemon=True).start()
    wait_for_parent()
