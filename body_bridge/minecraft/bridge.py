"""The connection to the Node process that runs the bots: one JSPyBridge call, which takes and returns JSON."""

import atexit
import contextlib
import importlib
import importlib.util
import itertools
import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

_START_SECONDS = 60
_ANSWER_SECONDS = 15
_POLL_SECONDS = 0.05
_copies = itertools.count(1)


class BridgeLost(Exception):
    """Node has died, failed or stopped answering. The message says which."""


class NodeBridge:
    """Starts the bots' Node process and calls it. `MinecraftSupervisor` makes a new one whenever the last is lost.

    A JSPyBridge call cannot be interrupted and goes on waiting after Node has died, so another thread makes the calls.
    """

    def __init__(self, node: str, crew: Path, log: Path) -> None:
        self._log = log.open("ab", buffering=0)
        self._calls: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._serve, name="minecraft-bridge", daemon=True).start()

        # The package keeps its Node in module globals, so each bridge loads a copy of the package for itself.
        # That leaves a user's own `import javascript` alone, and lets a dead bridge simply be dropped.
        self._alias = f"_folkmoot_javascript_{next(_copies)}"
        installed = importlib.util.find_spec("javascript")
        spec = importlib.util.spec_from_file_location(self._alias, installed.origin if installed else None)
        assert spec and spec.loader
        loader, package = spec.loader, importlib.util.module_from_spec(spec)
        sys.modules[self._alias] = package
        colour, excepthook, encode = os.environ.get("FORCE_COLOR"), sys.excepthook, json.JSONEncoder.default
        self._pipes: Any = importlib.import_module(f"{self._alias}.connection")
        vars(self._pipes).update(NODE_BIN=node, stdout=self._log, notebook=False, print=self._write_log)
        try:
            self._call(lambda: loader.exec_module(package), _START_SECONDS)
            # JSPyBridge's public `require` would hide an error in the module, and try to install it from npm instead.
            module = str(crew / "index.js")
            self._exchange = self._call(lambda: package.config.global_jsi._require(module).exchange, _START_SECONDS)
        except BaseException:
            self.close()
            raise
        finally:
            # Importing JSPyBridge changes these three for the whole process, so put them back.
            sys.excepthook, json.JSONEncoder.default = excepthook, encode  # type: ignore[method-assign]
            os.environ.pop("FORCE_COLOR", None)
            os.environ.update({} if colour is None else {"FORCE_COLOR": colour})

    @property
    def _process(self) -> "subprocess.Popen[bytes] | None":
        process: subprocess.Popen[bytes] | None = self._pipes.proc
        return process

    def exchange(self, orders: list[dict[str, Any]]) -> dict[str, Any]:
        # JSPyBridge's time-out only serves to free the calling thread, long after `_call` has given up.
        call = partial(self._exchange, json.dumps(orders), timeout=10 * _ANSWER_SECONDS)
        update: dict[str, Any] = json.loads(self._call(call, _ANSWER_SECONDS))
        return update

    def close(self) -> None:
        self._calls.put(None)
        if process := self._process:
            process.kill()
            process.wait()
        if loop := self._pipes.config.event_loop:
            atexit.unregister(loop.on_exit)
            loop.active = loop.callbackExecutor.running = False
            loop.queue.put("exit")
            loop.callbackExecutor.jobs.put([None, None, lambda _: None, None])
        atexit.unregister(self._pipes.stop)
        if self._pipes.com_thread:
            self._pipes.com_thread.join(1)
        for stream in (process and process.stdin, process and process.stderr, self._log):
            with contextlib.suppress(OSError):
                if stream:
                    stream.close()
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == self._alias]:
            del sys.modules[name]

    def _call(self, call: Callable[[], Any], seconds: float) -> Any:
        self._calls.put(call)
        # Count polls and not clock time, so that a laptop that slept is not mistaken for a hung Node.
        for _ in range(round(seconds / _POLL_SECONDS)):
            with contextlib.suppress(queue.Empty):
                answer = self._answers.get(timeout=_POLL_SECONDS)
                if isinstance(answer, Exception):
                    self._write_log(getattr(answer, "js", answer))
                    raise BridgeLost("failed")
                return answer
            if self._process and self._process.poll() is not None:
                raise BridgeLost("died")
        raise BridgeLost(f"did not answer for {seconds} s")

    def _serve(self) -> None:
        while call := self._calls.get():
            try:
                self._answers.put(call())
            except Exception as error:
                self._answers.put(error)
            # JSPyBridge can drop a call that is queued while its thread is still tidying up after the last.
            time.sleep(0.001)

    def _write_log(self, *words: object) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._log.write(" ".join(map(str, words)).rstrip().encode("utf-8", "replace") + b"\n")
