"""Handling the signals that ask a run to stop: Ctrl-C, a request to terminate, or a closed terminal."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_stop_signals(handler: Callable[..., None]) -> Iterator[None]:
    """Call `handler` on any of them during the block.

    This does nothing outside the main thread. A signal that was being ignored, as under nohup, stays ignored.
    """
    names = ("SIGINT", "SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    signals = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {each: signal.signal(each, handler) for each in signals if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        for each, earlier in before.items():
            signal.signal(each, earlier)
