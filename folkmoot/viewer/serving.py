"""Serving the viewer on loopback: in this process for `watch`, and in a child process for `run --watch`."""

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
    """Open the listening socket. With no port given, it takes the usual one, or else any that is free."""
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
    config.load()
    watched.begin_warm_up()
    uvicorn.Server(config).run([listener])


def open_browser(address: str) -> None:
    """Open the page, but only at a terminal with a desktop: a text browser would take the terminal over."""
    has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_desktop and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


class ViewerProcess:
    """The viewer of `--watch`, in a child process so that its failures cannot affect the run.

    The run commands call `start` at the first progress report, and `wait` when the run has ended or paused.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self.was_started = False
        self.address: str | None = None
        """None if it could not start, or has been closed."""
        self._process: ChildProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = self.address = None

    def start(self) -> None:
        """Start the viewer and open a browser. The run file must exist by now."""
        self.was_started = True
        code = f"from {__name__} import serve_for_parent; serve_for_parent(sys.argv[1])"
        with suppress(OSError):
            self._process = ChildProcess(code, self._folder, quiet=True)
            self.address = (self._process.read_line() or b"").decode().strip() or None
        if self.address:
            open_browser(self.address)

    def wait(self) -> None:
        """Keep the viewer up until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while self._process and self._process.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(0.5)  # on Windows, a wait without a limit does not hear Ctrl-C


def serve_for_parent(folder: str) -> None:
    """The child's side. It serves from a second thread, where uvicorn installs no handler for Ctrl-C."""
    listener = listen(None)
    print(address_of(listener), flush=True)
    threading.Thread(target=serve, args=(folder, listener), daemon=True).start()
    wait_for_parent()
